"""The detailed sheet: a row for each player and round, with cards, points or both."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from ladder_cli.errors import InputError, nearest, place, quote
from ladder_cli.games import find_game
from ladder_cli.games.game import Game
from ladder_cli.games.house_rules import read_pairs
from ladder_cli.games.referee import Field
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log
from ladder_cli.match.names import (
    MAX_PLAYERS,
    find_player,
    match_player,
    name_key,
    read_name,
    read_players,
)
from ladder_cli.match.reading import check_game, check_length
from ladder_cli.storage.cells import SAT_OUT, Row
from ladder_cli.storage.sheet import HEADINGS, Sheet, is_blank, meaning
from ladder_cli.words import NO, YES, read_yes, slug

Seats = dict[str, Row]  # one round's rows, by player


def read_rows(sheet: Sheet, game: Game | None, rules: Mapping[str, object]) -> Log:
    _check_columns(sheet)
    rounds, totals = _sort_rows(sheet)
    _check_spellings(rounds.values())
    rows = [row for seats in rounds.values() for row in seats.values()]
    if named := _only(sheet, "game", rows):
        check_game(find_game(named), game)
        game = find_game(named)
    own_rules = read_pairs(_only(sheet, "rules", rows).split())
    # Seats go by the earliest round, so that the order of the rounds does not matter.
    seated = dict.fromkeys(player for number in sorted(rounds) for player in rounds[number])
    log = sheet.night(game, list(seated), {**rules, **own_rules})
    log.stated_totals = {find_player(name, log.players): total for name, total in totals.items()}
    _check_game_has(sheet, log.game, rows)
    drafts = {number: _draft(sheet, log, seats) for number, seats in rounds.items()}
    for number in sheet.in_order(n for n, draft in drafts.items() if draft.result or draft.points):
        with place(f"round {number}"):
            log.rounds.append(drafts[number].entry(check=False))
    return log


def _check_columns(sheet: Sheet) -> None:
    for cell, column in zip(sheet.header.cells, sheet.columns, strict=True):
        if column not in (None, "notes") and sheet.columns.count(column) > 1:
            raise InputError(f"two columns mean {column}; keep one.")
        if cell and column is None:
            guess = HEADINGS.get(nearest(slug(cell), HEADINGS) or "")
            if guess not in (None, "total", "notes", *sheet.at):
                raise InputError(f"no column is called {quote(cell)}. Is it {guess}?")
            sheet.notes.append(f"the column {quote(cell)} is not used.")
    if not {"points", "hand", "winner"} & sheet.at.keys():
        raise InputError("the sheet has no column of points, hands or winners.")


def _sort_rows(sheet: Sheet) -> tuple[dict[int, Seats], dict[str, int]]:
    """The rows of each round, and any totals that the sheet states."""
    names: dict[str, str] = {}
    rounds: dict[int, Seats] = {}
    totals: dict[str, int] = {}
    number = None
    for row in sheet.rows:
        label, typed = sheet.cell(row, "round"), sheet.cell(row, "player")
        is_total = meaning(label) == "total"
        with place(f"line {row.line}"):
            if not typed and (is_total or row.cells == [label]):
                continue
            if not typed:
                raise InputError("the row names no player.")
            player = names.setdefault(name_key(typed), read_name(typed))
            if len(names) > MAX_PLAYERS:
                read_players(names.values())
            if is_total:
                totals[player] = sheet.points(sheet.cell(row, "points"))
                continue
            # An empty cell continues the round above, as merged cells are saved.
            number = sheet.round_number(label) if label or number is None else number
            if rounds.setdefault(number, {}).setdefault(player, row) is not row:
                raise InputError(f"{player} has two rows in round {number}.")
            check_length(len(rounds))
    return rounds, totals


def _check_spellings(rounds: Iterable[Seats]) -> None:
    """Refuse a name that appears once, is nearly another's, and never shares a round with it."""

    def letters(name: str) -> str:
        parts = unicodedata.normalize("NFKD", name)
        return "".join(char for char in parts if not unicodedata.combining(char))

    appearances = Counter(player for seats in rounds for player in seats)
    for seats in rounds:
        for player in (player for player in seats if appearances[player] == 1):
            others = {letters(other): other for other in appearances if other not in seats}
            guess = nearest(letters(player), others, cutoff=0.66)
            if guess and re.sub(r"\D", "", guess) == re.sub(r"\D", "", player):
                raise InputError(
                    f"are {player} and {others[guess]} one player? Spell the name one way, or give "
                    f"{others[guess]} a row in this round with the points '{SAT_OUT}'."
                ).at(f"line {seats[player].line}")


def _only(sheet: Sheet, column: str, rows: Iterable[Row]) -> str:
    values = {cell.casefold(): cell for row in rows if (cell := sheet.cell(row, column))}
    first, *others = list(values.values()) or [""]
    if others:
        raise InputError(f"the {column} is both {quote(first)} and {quote(others[0])}.")
    return first


def _check_game_has(sheet: Sheet, game: Game, rows: list[Row]) -> None:
    known = [field.name for field in game.result_fields]
    # Beside points or hands, a winner column is only a remark.
    columns = ["head", "starter", "hand", "laid_down"]
    columns += [] if any(sheet.cell(r, c) for r in rows for c in ("points", "hand")) else ["winner"]
    for row in rows:
        for column in columns:
            if column not in known and sheet.cell(row, column):
                error = InputError(f"{game.title} has no {column}. Give the game with -g.")
                raise error.at(f"line {row.line}")


def _draft(sheet: Sheet, log: Log, seats: Seats) -> Draft:
    draft = Draft(log)
    points = {player: sheet.cell(row, "points") for player, row in seats.items()}
    draft.seated = [player for player, cell in points.items() if not cell or not is_blank(cell)]
    for field in log.game.result_fields:
        cells = {
            p: cell for p, row in seats.items() if not is_blank(cell := sheet.cell(row, field.name))
        }
        named: list[str] = []
        for player, cell in cells.items():
            with place(f"line {seats[player].line}"):
                if field.names_players:
                    named = list(dict.fromkeys([*named, *_named(cell, player, log)]))
                    draft.set_named(field, named)
                else:
                    _set_cards(draft, field, player, cell)
        if field.names_players and not named:
            draft.result.pop(field.key, None)
    for player, cell in points.items():
        with place(f"line {seats[player].line}", player):
            if not is_blank(cell):
                draft.points[player] = sheet.points(cell)
    return draft


def _named(cell: str, player: str, log: Log) -> list[str]:
    """A yes names the row's own player. A name will also do."""
    other = None if cell.casefold() in YES | NO else match_player(cell, log.players)
    return [other] if other else [player] * read_yes(cell)


def _set_cards(draft: Draft, field: Field, player: str, cell: str) -> None:
    typed = re.sub(r"^(\d+)[.,]0+$", r"\1", cell)  # a bare rank that was saved as 5.0
    if field.scope == "player":
        draft.set_cards(field, player, typed)
        return
    earlier = draft.result.get(field.key)
    draft.set_cards(field, None, typed)
    if earlier not in (None, draft.result[field.key]):
        raise InputError(f"the {field.name} is {earlier} earlier in this round.")
