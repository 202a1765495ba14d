"""The cards in a long table's rows, and who laid down or won."""

import re

from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.log import Log
from ladder_cli.match.names import NOBODY, match_player
from ladder_cli.match.recording import Draft, TypedRound
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.layout import Layout
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.values import is_blank
from ladder_cli.sheets.vocabulary import meaning, result_fields
from ladder_cli.words import NO, YES, read_yes

Seats = dict[str, Row]  # one round's rows, by player


class Results:
    """Reads each round's result from the columns that hold a game's fields."""

    def __init__(self, layout: Layout, log: Log) -> None:
        self._log = log
        self._sheet = layout.table.sheet
        self._points = layout.column(Role.POINTS)
        self._columns: dict[str, int] = {}  # by the name of the field
        for at in layout.columns(Role.CARDS):
            name = str(meaning(layout.table.header.cell(at)))
            if self._columns.setdefault(name, at) != at:
                raise InputError(f"two columns mean {name}; keep one.")

    def with_result(self, typed_round: TypedRound, seats: Seats) -> TypedRound:
        """Return a round with the result that its rows give."""
        self._check_game_has_fields(seats)
        draft = Draft(self._log)
        draft.seated = [
            player for player in seats if not _says_out(seats[player].cell(self._points))
        ]
        for field in self._log.game.result_fields:
            if field.name in self._columns:
                self._read_field(draft, field, self._columns[field.name], seats)
        return draft.typed_round()._replace(
            points=typed_round.points, date_and_note=typed_round.date_and_note
        )

    def _check_game_has_fields(self, seats: Seats) -> None:
        """Refuse anything that is written under a field of another game."""
        game = self._log.game
        known = [field.name for field in game.result_fields]
        scoring = [self._points]
        if game.hand_field:
            scoring.append(self._columns.get(game.hand_field.name))
        is_scored = any(row.cell(at) for row in seats.values() for at in scoring)
        for name, at in self._columns.items():
            # Beside points or hands, a column of winners is only a remark.
            if name in known or (result_fields()[name].names_one_player and is_scored):
                continue
            for row in seats.values():
                if row.cell(at):
                    error = InputError(
                        f"{game.title} has no {name}. Give the game with {option('game')}."
                    )
                    raise error.at(self._sheet.cell_name(row.line, at))

    def _read_field(self, draft: Draft, field: Field, at: int, seats: Seats) -> None:
        named: list[str] = []
        for player, row in seats.items():
            cell = row.cell(at)
            if is_blank(cell):
                continue
            with errors_at(self._sheet.cell_name(row.line, at)):
                if not field.names_players:
                    _set_cards(draft, field, player, cell)
                    continue
                if cell.casefold() == NOBODY[0] and not match_player(cell, self._log.players):
                    draft.set_named(field, named.copy())
                    continue
                name = self._named(cell, player)
                if name and name not in named:
                    named.append(name)
                    draft.set_named(field, named.copy())

    def _named(self, cell: str, player: str) -> str | None:
        """Return whom a cell names. A yes names the row's own player."""
        is_yes_or_no = cell.casefold() in YES | NO
        if not is_yes_or_no and (other := match_player(cell, self._log.players)):
            return other
        return player if read_yes(cell) else None


def _says_out(cell: str) -> bool:
    return bool(cell) and is_blank(cell)


def _set_cards(draft: Draft, field: Field, player: str, cell: str) -> None:
    typed = re.sub(r"^(\d+)[.,]0+$", r"\1", cell)  # a bare rank that was saved as 5.0
    if field.is_per_player:
        draft.set_cards(field, player, typed)
        return
    earlier = draft.result.get(field.key)
    draft.set_cards(field, None, typed)
    if earlier not in (None, draft.result[field.key]):
        raise InputError(f"the {field.name} is {earlier} earlier in this round.")
