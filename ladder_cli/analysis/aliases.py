"""Several names for one player, across a league's logs."""

from collections.abc import Sequence

from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.changes import renamed
from ladder_cli.match.names import name_key, read_name
from ladder_cli.match.report import Report
from ladder_cli.words import split_pair


class Aliases:
    def __init__(self, pairs: Sequence[str]) -> None:
        self._names: dict[str, str] = {}
        self.unused: dict[str, str] = {}  # each old name that no log has had so far
        with errors_at(option("alias")):
            for pair in pairs:
                old, new = map(read_name, split_pair(pair, "OLD=NEW, such as Tommy=Tom"))
                if name_key(self._names.setdefault(name_key(old), new)) != name_key(new):
                    raise InputError(f"{old} is given two new names.")
                self.unused[name_key(old)] = old
            self._names = {key: self._last_name(old) for key, old in self.unused.items()}

    def _last_name(self, name: str) -> str:
        """Tommy=Tom and Tom=Thomas make Tommy Thomas."""
        for _ in range(len(self._names) + 1):
            if (new := self._names.get(name_key(name), name)) == name:
                return name
            name = new
        raise InputError(f"the new names of {name} go round in a circle.")

    def applied(self, report: Report) -> Report:
        for player in report.log.players:
            if new := self._names.get(name_key(player)):
                self.unused.pop(name_key(player), None)
                with errors_at(option("alias", f"{player}={new}")):
                    report = renamed(report, player, new)
        return report
