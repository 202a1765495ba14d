"""Which of a grid's columns of numbers are players, and which only follow from theirs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.match.names import name_key
from ladder_cli.sheets import columns as know
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.headings import owner, says_statistic

# Beside the players, these often hold numbers that would pass for points.
_RARELY_NAMES = ("total", "note", "date", "time", "dealer", "round")


@dataclass
class Seating:
    names: dict[Column, str]
    totals: dict[Column, Column] = field(default_factory=dict)  # a player's, kept beside them
    headed_total: bool = False  # as in `Ann total`, with no points beside it


def seat_named(columns: Sequence[Column], players: Sequence[str]) -> Seating:
    """The columns of the players that the caller named."""
    seats = {}
    for player in players:
        own = [c for c in columns if name_key(player) in map(name_key, (c.heading, _owner(c)))]
        if own:
            seat = min(own, key=lambda column: owner(column.heading)[1] == "total")
            seats[seat] = (
                seat.heading if name_key(seat.heading) == name_key(player) else _owner(seat)
            )
    others = [column for column in columns if column not in seats and know.holds_figures(column)]
    totals = {seat: total for total, seat in _running_totals(others, list(seats)).items()}
    return Seating(seats, totals, all(_is_headed_total(seat) for seat in seats))


def seat(columns: Sequence[Column], possible: PossiblePoints) -> Seating:
    """`columns` hold numbers, or nothing yet."""
    seats = [c for c in columns if not know.holds_fractions(c) and (c.filled or not c.meaning)]
    own = _one_for_each_name(seats)
    doubtful = [column for column in own if not column.heading or column.meaning in _RARELY_NAMES]
    headed_alike = len(own) < len(seats)
    seats = [column for column in own if column not in doubtful]
    if know.fit(seats, possible) < 1:
        seats = _without_derived(seats, possible)
    if know.fit(seats, possible) <= 0.6:
        seats = [column for column in seats if not _numbers_the_winner(column, seats)]
    seats += [column for column in doubtful if _plays(column, seats, possible)]
    seats.sort(key=lambda column: column.at)
    others = [c for c in columns if c not in seats and c.filled and c.meaning in (None, "total")]
    totals = {seat: total for total, seat in _running_totals(others, seats).items()}
    headed_total = all(map(_is_headed_total, seats))
    names = {c: _owner(c) if headed_total or headed_alike else c.heading for c in seats}
    return Seating(names, totals, headed_total)


def _owner(column: Column) -> str:
    return owner(column.heading)[0]


def _is_headed_total(column: Column) -> bool:
    return owner(column.heading)[1] == "total"


def _one_for_each_name(columns: list[Column]) -> list[Column]:
    """`Ann` or `Ann score`, and not the `Ann total` or `Ann tricks` that each player has."""
    owners = {_owner(c).casefold() for c in columns if c.heading and not _is_headed_total(c)}
    extras = {
        column: rest.strip(" _-")
        for column in columns
        for name in owners
        if (rest := column.heading.casefold().removeprefix(name))[:1] in (" ", "_", "-")
        and owner(column.heading)[1] is None
    }
    times = Counter(extras.values())
    return [
        column
        for column in columns
        if not (_is_headed_total(column) and _owner(column).casefold() in owners)
        and not (column in extras and times[extras[column]] > 1 and len(extras[column]) > 2)
    ]


def _without_derived(seats: list[Column], possible: PossiblePoints) -> list[Column]:
    """Less the columns that follow from the others, or that no player could have scored."""
    derived = list(_running_totals(seats, seats))
    for column in reversed(seats):
        others = [other for other in seats if other is not column and other not in derived]
        if column not in derived and len(others) > 1 and know.sums_up(column, others):
            derived.append(column)
            break
    rest = [column for column in seats if column not in derived]
    odd = [column for column in rest if know.is_never_points(column, possible)]
    playing = [column for column in rest if column not in odd]
    if know.fit(playing, possible) > max(0.6, know.fit(seats, possible)):
        return playing
    if know.fit(seats, possible) > 0.6:
        return seats
    # With no help from the game's arithmetic, a few rows may match by chance.
    headings = Counter(column.heading for column in seats)
    sure = [
        column
        for column in derived
        if len(column.filled) > 3 or headings[column.heading] > 1 or says_statistic(column.heading)
    ]
    return [column for column in seats if column not in sure] if len(rest) > 1 else seats


def _running_totals(columns: Sequence[Column], seats: Sequence[Column]) -> dict[Column, Column]:
    """Each column that is a running total, with the column that it adds up."""
    named = {name_key(_owner(seat)): seat for seat in seats if not _is_headed_total(seat)}
    headings = Counter(column.heading for column in columns)
    totals = {}
    for column in columns:
        repeated = headings[column.heading] > 1
        if _is_headed_total(column) and name_key(_owner(column)) in named:
            totals[column] = named[name_key(_owner(column))]
            continue
        for seat in sorted(seats, key=lambda seat: abs(column.at - 1 - seat.at)):
            beside = repeated and seat.at == column.at - 1 and headings[seat.heading] < 2
            if seat is not column and know.keeps_total_of(column, seat, must_grow=not beside):
                totals[column] = seat
                break
    # Where each player's total has the same heading, a column with its own is a player.
    alike = {column: seat for column, seat in totals.items() if headings[column.heading] > 1}
    return alike if len(alike) > 1 else totals


def _plays(column: Column, seats: list[Column], possible: PossiblePoints) -> bool:
    """Whether a column holds a player's points, though its heading means something else."""
    if not column.heading or know.sums_up(column, seats) or _running_totals([column], seats):
        return False
    fits = know.fit([*seats, column], possible) > 0.6
    return fits and know.wins_a_round(column, seats, possible)


def _numbers_the_winner(column: Column, columns: list[Column]) -> bool:
    seat_numbers = all(0 <= (number or 0) < len(columns) for number in column.numbers)
    return column.meaning == "winner" and seat_numbers
