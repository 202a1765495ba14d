"""A long sheet's rows, sorted into games and rounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ladder_cli.errors import InputError, errors_at, quote
from ladder_cli.match.names import MAX_PLAYERS, name_key, read_name, read_players
from ladder_cli.match.reading import check_length
from ladder_cli.sheets import values
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.headings import says_statistic, says_total
from ladder_cli.sheets.long import Long, is_comment

Seats = dict[str, Row]  # one round's rows, by player


@dataclass
class Rounds:
    """One game."""

    by_number: dict[int, Seats] = field(default_factory=dict)
    totals: Seats = field(default_factory=dict)


class _Line(NamedTuple):
    row: Row
    player: str
    number: int | None  # None in a Total row


def sort_rows(long: Long, players: Sequence[str] | None, account: Account) -> list[Rounds]:
    marked: dict[tuple[str, ...], list[_Line]] = {}
    for mark, line in _lines(long, players, account):
        marked.setdefault(mark, []).append(line)
    groups = list(marked.values())
    if not long.rounds:
        # Where nobody has two rows in a game, "game" is this table's word for a round.
        if all(len({line.player for line in lines}) == len(lines) for lines in groups):
            groups = [[x._replace(number=n) for n, each in enumerate(groups, 1) for x in each]]
        else:
            groups = [_numbered(lines, long) for lines in groups]
    return [game for lines in groups for game in _games(lines, long)]


def _lines(
    long: Long, players: Sequence[str] | None, account: Account
) -> Iterator[tuple[tuple[str, ...], _Line]]:
    """Each row with the mark of its game. An empty cell continues the one above, as if merged."""
    table = long.block.table
    wanted = set(map(name_key, players or ()))
    marks = [column for column in (long.games, long.game_names) if column]
    names: dict[str, str] = {}
    spelt: dict[str, str] = {}
    mark = tuple(next(iter(column.filled), "").casefold() for column in marks)
    number = None
    for row in long.block.rows:
        label, typed = row.cell(long.rounds.at) if long.rounds else "", row.cell(long.players.at)
        if long.block.repeats_header(row):
            continue
        is_total = says_total(label)
        scored = long.points and values.is_figure(row.cell(long.points.at))
        if is_comment(row) or says_statistic(label) or (not typed and _is_remark(row, scored)):
            account.leave_row(table, row)
            continue
        with errors_at(table.cell_name(row, long.players.at)):
            if typed not in spelt:
                spelt[typed] = names.setdefault(name_key(typed), _read_player(typed))
                if len(names) > MAX_PLAYERS and not marks:
                    read_players(names.values())
        mark = tuple(
            row.cell(c.at).casefold() or above for c, above in zip(marks, mark, strict=True)
        )
        if long.rounds and not is_total and (label or number is None):
            with errors_at(table.cell_name(row, long.rounds.at)):
                number = _read_round(label)
        if wanted and name_key(typed) not in wanted:
            account.leave(f"the rows of {spelt[typed]}")
        else:
            yield mark, _Line(row, spelt[typed], None if is_total else number or 0)


def _is_remark(row: Row, scored: object) -> bool:
    lone = sum(map(bool, row.cells)) == 1 and not scored
    return lone or any(says_total(cell) for cell in row.cells if cell)


def _read_player(typed: str) -> str:
    if not typed:
        raise InputError("the row names no player.")
    if isinstance(typed, NoValue):
        raise values.no_value(typed)
    return read_name(typed)


def _read_round(label: str) -> int:
    if (number := values.round_number(label)) is not None:
        return number
    if values.has_no_value(label):
        raise values.no_value(label)
    raise InputError(f"{quote(label)} is neither a round's number nor Total.")


def _numbered(lines: list[_Line], long: Long) -> list[_Line]:
    """With no round numbers, a round ends when a name comes again or the date changes."""
    players = [line.player for line in lines]
    by_player = len(list(groupby(players))) == len(set(players))
    times: Counter[str] = Counter()
    seated: set[str] = set()
    number, day, numbered = 1, "", []
    for line in lines:
        date = (line.row.cell(long.dates.at) if long.dates else "") or day
        if line.player in seated or (seated and date != day):
            number, seated = number + 1, set()
        seated.add(line.player)
        times[line.player] += 1
        day = date
        numbered.append(line._replace(number=times[line.player] if by_player else number))
    return numbered


def _games(lines: list[_Line], long: Long) -> list[Rounds]:
    """A new game begins with a round 1 in which someone appears again."""
    games = [Rounds()]
    for number, run in groupby(lines, key=lambda line: line.number):
        for seats in _without_repeats(list(run), number, long):
            game = games[-1]
            table = game.totals if number is None else game.by_number.setdefault(number, {})
            if twice := [player for player in seats if player in table]:
                if number != 1 or (len(seats) == 1 and not _by_player(game, seats)):
                    raise _two_rows(long, seats[twice[0]], twice[0], number)
                games.append(Rounds({1: seats}))
            else:
                table |= seats
            check_length(len(game.by_number))
    return games


def _by_player(game: Rounds, seats: Seats) -> bool:
    """Whether each player's rounds stand together, so that a round 1 comes a row at a time."""
    lines = sorted(row.line for row in game.by_number[1].values())
    return len(lines) > 1 and lines[1] - lines[0] >= len(game.by_number) > 1


def _without_repeats(run: list[_Line], number: int | None, long: Long) -> Iterator[Seats]:
    seats: Seats = {}
    for line in run:
        if line.player in seats:
            if number != 1 or len(seats) == 1:
                raise _two_rows(long, line.row, line.player, number)
            yield seats
            seats = {}
        seats[line.player] = line.row
    yield seats


def _two_rows(long: Long, row: Row, player: str, number: int | None) -> InputError:
    where = "of totals" if number is None else f"in round {number}"
    return InputError(f"{player} has two rows {where}.").at(long.block.table.row_name(row))
