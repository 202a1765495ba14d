"""Several names for one player, across a league's logs."""

from collections.abc import Sequence

from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.audit import Report
from ladder_cli.match.changes import renamed
from ladder_cli.match.names import name_key, read_name
from ladder_cli.words import split_pair


class Aliases:
    """The renamings that OLD=NEW pairs ask for."""

    def __init__(self, pairs: Sequence[str]) -> None:
        # Both are by the `name_key` of the old name.
        self._new_names: dict[str, str] = {}
        self.unused: dict[str, str] = {}  # each old name that no log has had so far
        with errors_at(option("alias")):
            for pair in pairs:
                self._add(pair)
            self._new_names = {key: self._final_name(old) for key, old in self.unused.items()}

    def _add(self, pair: str) -> None:
        old, new = map(read_name, split_pair(pair, "OLD=NEW, such as Tommy=Tom"))
        first_given = self._new_names.setdefault(name_key(old), new)
        if name_key(first_given) != name_key(new):
            raise InputError(f"{old} is given two new names.")
        self.unused[name_key(old)] = old

    def _final_name(self, name: str) -> str:
        """Return the end of a chain of names: with Tommy=Tom and Tom=Thomas, Tommy is Thomas."""
        for _ in range(len(self._new_names) + 1):
            new = self._new_names.get(name_key(name), name)
            if new == name:
                return name
            name = new
        raise InputError(f"the new names of {name} go round in a circle.")

    def applied(self, report: Report) -> Report:
        """Return a game with its players under their new names, and note the aliases as used."""
        for player in report.log.players:
            if new := self._new_names.get(name_key(player)):
                self.unused.pop(name_key(player), None)
                with errors_at(option("alias", f"{player}={new}")):
                    report = renamed(report, player, new)
        return report
