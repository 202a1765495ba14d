"""A score sheet's header and cells, before its shape is known."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ladder_cli.errors import InputError, quote
from ladder_cli.games import find_game
from ladder_cli.games.game import Game
from ladder_cli.match.log import Log
from ladder_cli.match.names import read_players
from ladder_cli.match.reading import read_points
from ladder_cli.storage.cells import SAT_OUT, Row, read_table
from ladder_cli.words import MINUS_SIGNS, read_whole

HEADINGS = {
    word: column
    for column, words in {
        "round": "round rounds rnd rd # roundno roundnumber round#",
        "player": "player players name playername",
        "points": "points point score scores pts",
        "game": "game",
        "rules": "rules",
        "head": "head",
        "starter": "starter starters",
        "hand": "hand hands cards",
        "laid_down": "laiddown laydown laid",
        "winner": "winner won",
        "total": "total totals sum grandtotal",
        "notes": "note notes comment comments remark remarks date time dealer",
    }.items()
    for word in words.split()
}


def meaning(cell: str) -> str | None:
    """The column that a heading names, however it is spelt."""
    return HEADINGS.get(re.sub(r"[\s_\-.:?]", "", cell[:40].casefold()))


def is_blank(cell: str) -> bool:
    return cell.translate(MINUS_SIGNS).casefold() in ("", "-", SAT_OUT, "sat out", "n/a")


def _header_rank(cells: list[str]) -> int:
    columns = [meaning(cell) for cell in cells]
    if "round" in columns and len(cells) > 2:
        return 3 if "player" in columns else 2
    # A grid may leave its corner empty.
    names = [cell for cell in cells if cell]
    return int(not cells[0] and len(names) > 1 and all(any(map(str.isalpha, n)) for n in names))


class Sheet:
    def __init__(self, chunks: Iterable[str]) -> None:
        if (table := read_table(chunks, _header_rank)) is None:
            raise InputError(
                "this is neither a JSON log nor a score sheet. A sheet's header has Round and the "
                "players' names, or round, player and points."
            )
        self.header, rows, self._delimiter = table
        self.columns = [meaning(cell) for cell in self.header.cells]
        self.at = {"round": 0} | {column: at for at, column in enumerate(self.columns) if column}
        self.notes: list[str] = []
        self.rows = self._body(rows)

    def _body(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            if row.cells == self.header.cells or row.cells[0].startswith("# "):
                continue
            for at, cell in enumerate(row.cells):
                if cell and not self.header.cell(at) and at != self.at["round"]:
                    raise InputError(
                        f"{quote(cell)} is in a column with no heading. "
                        f"A cell that holds {self._delimiter!r} needs double quotes."
                    ).at(f"line {row.line}")
            yield row

    def cell(self, row: Row, column: str) -> str:
        return row.cell(self.at.get(column))

    def points(self, cell: str) -> int:
        # Accounting formats write a negative as (530) or 530-.
        text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", cell.translate(MINUS_SIGNS))
        # Where commas part the cells, one inside a number can only mark thousands.
        marks = " \xa0\u202f'’" + "," * (self._delimiter == ",")
        if re.fullmatch(rf"[-+]?\d{{1,3}}([{marks}]\d{{3}})+(\.0+)?", text):
            text = re.sub(f"[{marks}]", "", text)
        return read_points(text)

    def round_number(self, cell: str) -> int:
        try:
            return read_whole(re.sub(r"^(round|rnd|r|#)|\.$", "", cell.casefold()))
        except InputError:
            raise InputError(f"{quote(cell)} is neither a round's number nor Total.") from None

    def in_order(self, numbers: Iterable[int]) -> list[int]:
        ordered = sorted(numbers)
        for expected, number in enumerate(ordered, start=1):
            if number != expected:
                self.notes.append(f"the sheet's round {number} is counted as round {expected}.")
                break
        return ordered

    def night(self, game: Game | None, players: list[str], rules: Mapping[str, object]) -> Log:
        if len(players) < 2:
            raise InputError("the sheet names fewer than two players.")
        game = game or find_game()
        return Log(game, read_players(players), game.rules(rules), notes=self.notes)
