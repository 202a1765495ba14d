"""The account of a reading: every judgement that it took, told in one note."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ladder_cli.errors import option, quote
from ladder_cli.match.log import Log
from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import Row, Table
from ladder_cli.words import count, series

_MOST_NAMED = 8


@dataclass
class Account:
    judged: bool = False  # whether the sheet could have been read another way
    readings: dict[str, None] = field(default_factory=dict)  # points, running totals, or both
    options: dict[str, None] = field(default_factory=dict)  # what would change the reading
    remarks: dict[str, None] = field(default_factory=dict)
    left_out: dict[str, None] = field(default_factory=dict)

    def remark(self, text: str) -> None:
        self.remarks[text] = None

    def offer(self, setting: str) -> None:
        self.options[setting] = None

    def leave(self, what: str) -> None:
        self.left_out[what] = None

    def leave_row(self, table: Table, row: Row) -> None:
        self.leave(f"{table.row_name(row)} ({quote(next(filter(None, row.cells), ''))})")

    def note(self, logs: Sequence[Log]) -> str | None:
        if not (self.judged or self.remarks or self.left_out or len(logs) > 1):
            return None
        players = {name_key(player): player for log in reversed(logs) for player in log.players}
        seated = dict.fromkeys(players[name_key(p)] for log in logs for p in log.players)
        games = f"{len(logs):,} games, " if len(logs) > 1 else ""
        rounds = count(sum(len(log.rounds) for log in logs), "round")
        readings = series(self.readings or ["points"], "or")
        sentences = [f"read {games}{rounds} of {readings}, for {series(seated)}."]
        if self.left_out:
            sentences.append(f"Left out {some_of(self.left_out)}.")
        sentences += self.remarks
        sentences.append(f"To change this, use {series([option('players'), *self.options], 'or')}.")
        return " ".join(sentences)


def some_of(names: Iterable[str]) -> str:
    named = list(names)
    if len(named) > _MOST_NAMED + 1:
        named[_MOST_NAMED:] = [f"{len(named) - _MOST_NAMED:,} more"]
    return series(named)
