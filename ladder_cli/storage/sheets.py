"""Score sheets as nights: a row for each player and round, or a grid of points."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ladder_cli.errors import InputError, nearest, place, quote
from ladder_cli.games import find_game
from ladder_cli.games.game import Game
from ladder_cli.games.house_rules import read_pairs
from ladder_cli.games.referee import Field
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Entry, Log
from ladder_cli.match.names import (
    MAX_PLAYERS,
    find_player,
    match_player,
    name_key,
    read_name,
    read_players,
)
from ladder_cli.match.reading import check_game, check_length, read_points
from ladder_cli.storage.cells import SAT_OUT, Row, read_table
from ladder_cli.words import MINUS_SIGNS, NO, YES, read_yes, slug

_COLUMNS = {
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
        "notes": "note notes comment comments date time dealer",
    }.items()
    for word in words.split()
}
_BLANKS = ("", "-", SAT_OUT, "sat-out", "n/a")


def _column(cell: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[\s_\-.:?]", "", cell[:40].casefold()))


def _header_rank(cells: list[str]) -> int:
    columns = [_column(cell) for cell in cells]
    if "round" in columns and len(cells) > 2:
        return 3 if "player" in columns else 2
    # A grid may leave its corner empty.
    names = [cell for cell in cells if cell]
    return int(not cells[0] and len(names) > 1 and all(any(map(str.isalpha, n)) for n in names))


def _is_blank(cell: str) -> bool:
    return cell.translate(MINUS_SIGNS).casefold().replace(" ", "-") in _BLANKS


def read_sheet(chunks: Iterable[str], game: Game | None, rules: Mapping[str, object]) -> Log:
    table = read_table(chunks, _header_rank)
    if table is None:
        raise InputError(
            "this is neither a JSON log nor a score sheet. A sheet's header has Round and the "
            "players' names, or round, player and points."
        )
    sheet = _Sheet(*table)
    return sheet.by_player(game, rules) if "player" in sheet.columns else sheet.grid(game, rules)


class _Sheet:
    def __init__(self, header: Row, rows: Iterator[Row], delimiter: str) -> None:
        self.header, self.delimiter = header, delimiter
        self.columns = [_column(cell) for cell in header.cells]
        self.at = {column: at for at, column in enumerate(self.columns) if column}
        self.at.setdefault("round", 0)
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
                        f"A cell that holds {self.delimiter!r} needs double quotes."
                    ).at(f"line {row.line}")
            yield row

    def _points(self, cell: str) -> int:
        text = re.sub(r"^\((.*)\)$", r"-\1", cell).translate(MINUS_SIGNS)
        # Where commas part the cells, one inside a number can only mark thousands.
        marks = " \xa0\u202f'’" + "," * (self.delimiter == ",")
        if re.fullmatch(rf"[-+]?\d{{1,3}}([{marks}]\d{{3}})+(\.0+)?", text):
            text = re.sub(f"[{marks}]", "", text)
        return read_points(text)

    def _number(self, cell: str) -> int:
        found = re.fullmatch(r"(?:round|rnd|r|#)?\s*(\d{1,9})(?:[.,]0*)?", cell.casefold())
        if not found:
            raise InputError(f"{quote(cell)} is not a round's number.")
        return int(found[1])

    def _in_order(self, numbers: Iterable[int]) -> list[int]:
        ordered = sorted(numbers)
        for expected, number in enumerate(ordered, start=1):
            if number != expected:
                self.notes.append(f"the sheet's round {number} is counted as round {expected}.")
                break
        return ordered

    def _night(self, game: Game | None, players: list[str], rules: Mapping[str, object]) -> Log:
        game = game or find_game()
        return Log(game, read_players(players), game.rules(rules), notes=self.notes)

    def grid(self, game: Game | None, rules: Mapping[str, object]) -> Log:
        if self.columns.count("round") > 1 or {"points", "hand"} & set(self.columns):
            raise InputError("the header needs one round column, and a player column or names.")
        seats = [
            at
            for at, cell in enumerate(self.header.cells)
            if cell and self.columns[at] not in ("round", "total", "notes", "winner")
        ]
        with place(f"line {self.header.line}"):
            log = self._night(game, [self.header.cells[at] for at in seats], rules)
        rounds: dict[int, Entry] = {}
        for row in self.rows:
            scores = {}
            for player, at in zip(log.players, seats, strict=True):
                with place(f"line {row.line}", player):
                    if not _is_blank(row.cell(at)):
                        scores[player] = self._points(row.cell(at))
            label = row.cell(self.at["round"])
            with place(f"line {row.line}"):
                if scores and _column(label) == "total":
                    log.stated_totals = scores
                elif scores and not label:
                    raise InputError("the row has points, but no round number and no word Total.")
                elif scores and self._number(label) in rounds:
                    raise InputError(f"round {self._number(label)} appears twice.")
                elif scores:
                    rounds[self._number(label)] = {"scores": scores}
                check_length(len(rounds))
        log.rounds = [rounds[number] for number in self._in_order(rounds)]
        return log

    def by_player(self, game: Game | None, rules: Mapping[str, object]) -> Log:
        self._check_columns()
        names: dict[str, str] = {}
        rounds: dict[int, dict[str, Row]] = {}
        totals: dict[str, int] = {}
        number = None
        for row in self.rows:
            label, typed = row.cell(self.at["round"]), row.cell(self.at["player"])
            with place(f"line {row.line}"):
                if not typed and (_column(label) == "total" or row.cells == [label]):
                    continue
                if not typed:
                    raise InputError("the row names no player.")
                player = names.setdefault(name_key(typed), read_name(typed))
                if _column(label) == "total":
                    totals[player] = self._points(row.cell(self.at.get("points")))
                    continue
                # An empty cell continues the round above, as merged cells are saved.
                number = self._number(label) if label or number is None else number
                if rounds.setdefault(number, {}).setdefault(player, row) is not row:
                    raise InputError(f"{player} has two rows in round {number}.")
                check_length(len(rounds))
                if len(names) > MAX_PLAYERS:
                    read_players(names.values())
        rows = [row for seats in rounds.values() for row in seats.values()]
        if named := self._only("game", rows):
            check_game(find_game(named), game)
            game = find_game(named)
        own_rules = read_pairs(self._only("rules", rows).split())
        _check_spellings(list(rounds.values()))
        # Seats go by the earliest round, so that the order of the rounds does not matter.
        seated = [player for number in sorted(rounds) for player in rounds[number]]
        log = self._night(game, list(dict.fromkeys(seated)), {**rules, **own_rules})
        log.stated_totals = {find_player(name, log.players): n for name, n in totals.items()}
        drafts = {number: self._draft(log, seats) for number, seats in rounds.items()}
        for number in self._in_order(
            n for n, draft in drafts.items() if draft.result or draft.points
        ):
            with place(f"round {number}"):
                log.rounds.append(drafts[number].entry(check=False))
        return log

    def _check_columns(self) -> None:
        for cell, column in zip(self.header.cells, self.columns, strict=True):
            if column not in (None, "notes") and self.columns.count(column) > 1:
                raise InputError(f"two columns mean {column}; keep one.")
            guess = nearest(slug(cell), _COLUMNS) if cell and column is None else None
            if guess and _COLUMNS[guess] not in (*self.at, "total", "notes"):
                raise InputError(f"no column is called {quote(cell)}. Is it {_COLUMNS[guess]}?")
            if cell and column is None:
                self.notes.append(f"the column {quote(cell)} is not used.")
        if not {"points", "hand", "winner"} & self.at.keys():
            raise InputError("the sheet has no column of points, hands or winners.")

    def _only(self, column: str, rows: Iterable[Row]) -> str:
        values = list(dict.fromkeys(filter(None, (row.cell(self.at.get(column)) for row in rows))))
        if len({value.casefold() for value in values}) > 1:
            raise InputError(f"the {column} is both {quote(values[0])} and {quote(values[1])}.")
        return values[0] if values else ""

    def _draft(self, log: Log, seats: dict[str, Row]) -> Draft:
        draft = Draft(log)
        points = {player: row.cell(self.at.get("points")) for player, row in seats.items()}
        draft.seated = [
            player for player, cell in points.items() if not cell or not _is_blank(cell)
        ]
        fields = {field.name: field for field in log.game.result_fields}
        for column in ("head", "starter", "hand", "laid_down", "winner"):
            used = [row for row in seats.values() if row.cell(self.at.get(column))]
            if used and column not in fields and column != "winner":
                raise InputError(f"{log.game.title} has no {column}. Give the game with -g.").at(
                    f"line {used[0].line}"
                )
        for field in fields.values():
            self._fill(draft, field, seats)
        for player, cell in points.items():
            with place(f"line {seats[player].line}", player):
                if not _is_blank(cell):
                    draft.points[player] = self._points(cell)
        if not (draft.result or draft.points) and any(
            row.cell(self.at.get("winner")) for row in seats.values()
        ):
            raise InputError(f"{log.game.title} is not scored by a winner. Give the game with -g.")
        return draft

    def _fill(self, draft: Draft, field: Field, seats: dict[str, Row]) -> None:
        named: list[str] = []
        for player, row in seats.items():
            cell = row.cell(self.at.get(field.name))
            with place(f"line {row.line}", field.name if field.names_players else ""):
                if _is_blank(cell):
                    continue
                if field.names_players:
                    other = (
                        None
                        if cell.casefold() in YES | NO
                        else match_player(cell, draft.log.players)
                    )
                    named += [other] if other else [player] * read_yes(cell)
                elif field.scope == "player":
                    draft.set_cards(field, player, re.sub(r"^(\d+)[.,]0+$", r"\1", cell))
                else:
                    earlier = draft.result.get(field.key)
                    draft.set_cards(field, None, re.sub(r"^(\d+)[.,]0+$", r"\1", cell))
                    if earlier not in (None, draft.result[field.key]):
                        raise InputError(f"the {field.name} is {earlier} earlier in this round.")
        if named := list(dict.fromkeys(named)):
            with place(f"line {row.line}"):
                draft.set_named(field, named)


def _check_spellings(rounds: list[dict[str, Row]]) -> None:
    """Refuse a name that appears once, is nearly another's, and never shares a round with it."""

    def letters(name: str) -> str:
        return "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )

    appearances = Counter(player for seats in rounds for player in seats)
    for seats in rounds:
        for player in (player for player in seats if appearances[player] == 1):
            others = {letters(other): other for other in appearances if other not in seats}
            guess = nearest(letters(player), others, cutoff=0.66)
            if guess and re.sub(r"\D", "", guess) == re.sub(r"\D", "", player):
                raise InputError(
                    f"is {quote(player)} a misspelling of {others[guess]}? If they are two people, "
                    f"give {others[guess]} a row in this round, with the points '{SAT_OUT}'."
                ).at(f"line {seats[player].line}")
