"""What in a grid is no player, and what is no round.

The same few things stand along either axis: a sum so far, a figure worked out from the points, a
label that says so, or numbers that the game cannot give. Each is left out only for a reason of its
own, and where the reason is not enough, with a doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ladder_cli.match.doubts import RARE
from ladder_cli.match.log import Doubt, Scores
from ladder_cli.match.names import MAX_PLAYERS, join_names, name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import (
    FIGURES_OF_A_ROUND,
    IMPOSSIBLE,
    PLACES,
    SUM,
    WINS,
    WON,
    Arithmetic,
    Sums,
    add_up,
    agreeing,
    among,
    points_from_totals,
)
from ladder_cli.sheets.grid import SURE_ROUND, Grid, Round, TakenFor, Verdict
from ladder_cli.sheets.headings import (
    Meaning,
    meaning,
    says_no_name,
    says_statistic,
    says_total,
    split_heading,
)
from ladder_cli.sheets.options import Role, quoted_option
from ladder_cli.sheets.shapes import Shape, extra_of, shown_name
from ladder_cli.sheets.tables import NEARLY_ALL, goes_up_by_one, mostly, share, unsure

MOST_NAMES = 2 * MAX_PLAYERS + 20  # each with a total beside it, and some other figures

_MOST_ROUNDS = 60  # are enough to tell a player by
_NEARBY_ROUNDS = 20  # are enough to compare a row with
_LONGEST_INITIALS = 2  # letters after a name, as in `Ann B`, which make another name
_MOST_BY_CHANCE = 2  # rounds may add up to the next, or figures agree with the points beside them
_OFTEN = 1 / 100  # a match that chance gives more often than this proves nothing
_MOST_ON_TOP = 3  # rows of other figures above a game's rounds
_MOST_AT_FOOT = 5  # and below them
_NEAR_THE_END = 2  # rows at most stand below a game's final totals

# How much one number weighs against its name.
_USUAL = 0
_RARE = 1
_WRONG = 2  # impossible, or a second winner's
_BEYOND_SLIPS = 5  # the weight that a slip or two cannot reach

_SURE_TOTALS = Verdict(TakenFor.TOTALS)
_SURE_OTHER = Verdict(TakenFor.OTHER)


class Seats:
    """Which names are players, going by a grid's first rounds. `apply` drops the others."""

    def __init__(self, grid: Grid, arithmetic: Arithmetic, *, is_running: bool) -> None:
        layout = grid.layout
        self._arithmetic = arithmetic
        self._is_running = is_running
        games = grid.numbers()
        points = map(points_from_totals, games) if is_running else games
        self._written = list(islice(chain(*games), _MOST_ROUNDS))  # each round's numbers
        self._rounds = list(islice(chain(*points), _MOST_ROUNDS))  # and what they are in points
        self._names = grid.names.copy()
        self._certain = set(filter(layout.is_told_player, self._names))  # who are never dropped
        self.dropped: dict[str, str] = {}  # each with its reason
        self._totals_beside: dict[str, str] = {}  # each with the player whose total it is
        self._unsure: list[str] = []  # whether it was dropped or kept
        self._wrong_sums: list[str] = []  # of those dropped
        if len(self._names) > MOST_NAMES:
            return  # no night has so many players, so it will be refused

        # Names that stand in a column of players are believed more readily than headings are.
        are_headings = layout.shape in (Shape.PLAYER_COLUMNS, Shape.PLAYER_ROWS)
        if are_headings:
            self._set_aside_totals()
            self._drop_extras()
        self._drop_by_label(are_headings=are_headings)
        if layout.told.options.players:
            self._drop_all_but(())
            return
        if are_headings:
            self._drop_counts()
            self._drop_misfits()
        if self._drop_worked_out() and are_headings:
            self._drop_misfits()
        if len(self._certain) > 1:  # once two are told, another must win a round to be a player too
            self._drop_all_but(self._winners() if self._suits(self._names) else ())
            self._unsure.clear()

    def apply(self, grid: Grid) -> None:
        """Drop the names from a grid of the same layout, which may have more of its rows."""
        table = grid.table
        dropped = dict(self.dropped)
        if grid.layout.told.columns(Role.POINTS):  # what has no name must then cause no refusal
            for name in grid.names:
                if shown_name(name) or name in dropped or name in self._totals_beside:
                    continue
                dropped[name] = "it has no name"
                where = grid.place_of(name).name(table)
                question = f"Whose are the points in {where}? They were not counted."
                grid.doubts.append(unsure(question))
        for name in dict.fromkeys(self._unsure):
            part = grid.place_of(name)
            everyone = quoted_option("players", join_names(map(shown_name, [*self._names, name])))
            told = everyone if part.column is None else table.told_as(Role.POINTS, part.column)
            grid.doubts.append(part.question(table, "a player's", told if name in dropped else ""))
        for name in self._wrong_sums:
            where = grid.place_of(name).name(table)
            question = f"Is a score mistyped? In most rounds but not all, {where} is their sum."
            grid.doubts.append(unsure(question))
        grid.drop(dropped, self._totals_beside)

    def _drop(self, name: str, reason: str = "") -> None:
        if name not in self._certain:
            self._names.remove(name)
            self.dropped[name] = reason

    def _drop_all_but(self, kept: Iterable[str]) -> None:
        for name in [name for name in self._names if name not in kept]:
            self._drop(name)

    def _of(self, names: Iterable[str]) -> list[Scores]:
        """Return the rounds, were these the only players."""
        names = list(names)
        return [among(names, scores) for scores in self._rounds]

    def _fit(self, names: Iterable[str]) -> float:
        return sum(map(self._arithmetic.fit, self._of(names)))

    def _suits(self, names: Iterable[str]) -> bool:
        return self._arithmetic.suits(self._of(names))

    def _winners(self) -> set[str]:
        """Return the names that alone have a winner's points in some round."""
        return {name for name, against in self._evidence(self._names).items() if against.has_won}

    def _set_aside_totals(self) -> None:
        """Set aside each name that is another's total so far, to be checked against it."""
        headings = Counter(map(shown_name, self._names))
        for left, name in pairwise(self._names.copy()):
            if name in self._certain:
                continue
            # As in `Ann, Σ, Bo, Σ`, or in `Ann, Ann Σ`.
            is_repeated = headings[shown_name(name)] > 1 and headings[shown_name(left)] == 1
            belongs_to_left = is_repeated or bool(extra_of(name, left))
            whose, meant = split_heading(shown_name(name))
            for player in dict.fromkeys([left, *self._names]):
                if player == name or player not in self._names:
                    continue
                is_named = name_key(whose) == name_key(shown_name(player))
                # The further a total stands from its points, the more it takes to show what it is.
                needed = 0 if belongs_to_left else 1
                if player != left:
                    needed = _MOST_BY_CHANCE
                if (meant == Meaning.TOTAL and is_named) or self._keeps_total(name, player, needed):
                    self._names.remove(name)
                    self._totals_beside[name] = player
                    break

    def _keeps_total(self, name: str, player: str, needed: int) -> bool:
        """Return whether one name is the other's total so far, with `needed` sums to show it."""
        if self._is_running:
            return False
        total = 0
        answers: list[bool] = []
        sums_shown = 0
        for numbers in self._written:
            points = numbers.get(player, 0)
            expected = total + points
            stated = numbers.get(name)
            if stated == expected:
                if points or not needed:  # two who are both away agree, and that proves nothing
                    answers.append(True)
                sums_shown += bool(total and points)
            elif stated is not None:
                if not answers:
                    return False
                if stated != points or not stated:  # or else a new game has begun
                    answers.append(False)
            total = expected if stated is None else stated
        return share(answers) >= NEARLY_ALL and sums_shown >= needed

    def _drop_extras(self) -> None:
        """Drop `Ann bid` and `Bo bid`, where there are also an Ann and a Bo."""
        extras = {}
        for name in self._names:
            for player in self._names:
                extra = extra_of(shown_name(name), player)
                if len(extra) > _LONGEST_INITIALS:
                    extras[name] = extra
        times = Counter(extras.values())
        for name, extra in extras.items():
            if times[extra] > 1:
                self._drop(name)

    def _drop_by_label(self, *, are_headings: bool) -> None:
        """Drop a name such as Total or Time, unless it wins a round like any player."""
        winners = self._winners()
        for name in self._names.copy():
            label = shown_name(name)
            is_doubtful = meaning(label) == Meaning.TOTAL
            if are_headings:
                is_doubtful = says_no_name(label) or says_total(label)
            if is_doubtful and not (name in winners and self._suits([name])):
                self._drop(name)

    def _drop_counts(self) -> None:
        """Drop each name whose numbers only count up, or never change, such as a year."""
        spared = self._winners() | self._certain
        for name in self._names.copy():
            own = [each[name] for each in self._written if name in each]
            if len(self._names) == 2 or len(own) < 2 or name in spared:
                continue
            if len(set(own)) == 1 and not self._could_score_always(own[0], len(own)):
                self._drop(name, "the same in every round")
                if self._is_running and self._arithmetic.has_zero:
                    self._unsure.append(name)  # it may be a slip in round 1, and nothing since
            elif goes_up_by_one(own):
                self._drop(name, "a count")

    def _could_score_always(self, number: int, rounds: int) -> bool:
        possible = self._arithmetic.possible
        is_by_chance = possible.coincidence ** (rounds - 1) > 2 * RARE
        # A running total stands still while its player sits out.
        return number == 0 or (possible.has(number) and (is_by_chance or self._is_running))

    def _drop_misfits(self) -> None:
        """Drop the names that suit the game far worse than the rest, which must then suit it."""
        found = dict(self._misfits())
        rest = [name for name in self._names if name not in found]
        if not self._suits(rest) or (found and not self._arithmetic.are_won(self._of(rest))):
            return
        for name in found:
            self._drop(name, f"it does not fit {self._arithmetic.game.title}")
        fit = self._fit(self._names)
        for name, against in found.items():
            # Whether it would do as well as a winner who was kept.
            swaps = (self._fit({*self._names, name} - {kept}) >= fit for kept in self._winners())
            what, is_exact = self._worked_out(name, rest)
            if what:
                self.dropped[name] = what
                if what == SUM and not is_exact:
                    self._wrong_sums.append(name)
            elif not against.is_sure or any(swaps):
                self._unsure.append(name)
        for name, against in self._evidence(rest).items():
            if against.is_worrying and len(rest) > 2 and name not in self._certain:
                self._unsure.append(name)

    def _misfits(self) -> Iterator[tuple[str, "_Evidence"]]:
        """Yield the worst name, then the worst of the rest, while there is enough against it."""
        remaining = self._names.copy()
        while len(remaining) > 2:
            against = self._evidence(remaining)
            most_seats = self._arithmetic.game.seats[-1]
            is_too_many = mostly(len(scores) > most_seats for scores in self._of(remaining))
            suspects = []
            for name in reversed(remaining):  # so that of equals, the last goes
                is_enough = against[name].is_enough or (is_too_many and against[name].is_worrying)
                if is_enough and name not in self._certain:
                    suspects.append(name)
            if not suspects:
                return
            worst = max(suspects, key=lambda name: (against[name].share, against[name].weight))
            remaining.remove(worst)
            yield worst, against[worst]

    def _evidence(self, names: Sequence[str]) -> dict[str, "_Evidence"]:
        """Return the evidence against each of these names, were they the only players."""
        possible = self._arithmetic.possible
        weights = defaultdict(list)
        winners = set()
        for scores in map(self._arithmetic.played, self._of(names)):
            high = [name for name, points in scores.items() if points in possible.winner]
            if len(high) == 1:
                winners.add(high[0])
            for name, points in scores.items():
                if points == 0:
                    continue  # which says nothing either way
                if not possible.has(points) or (name in high and len(high) > 1):
                    weights[name].append(_WRONG)
                else:
                    weights[name].append(_RARE if points in possible.rare else _USUAL)
        return {name: _Evidence(weights[name], name in winners) for name in names}

    def _drop_worked_out(self) -> bool:
        """Drop each name whose numbers follow from the others'. Return whether any did."""
        before = len(self._names)
        while len(self._names) > 2:
            found = {}
            for name in reversed(self._names):
                what, is_exact = self._worked_out(name, self._names)
                if is_exact and name not in self._certain:
                    found[name] = what
            # If one is the sum of two, either of those is a difference. The game says which.
            fits = {name: self._fit(set(self._names) - {name}) for name in found}
            if not found or max(fits.values()) < self._fit(self._names):
                break
            name = max(fits, key=fits.__getitem__)
            self._drop(name, found[name])
            self._unsure = [other for other in self._unsure if other != name]
        return len(self._names) < before

    def _worked_out(self, name: str, players: list[str]) -> tuple[str, bool]:
        """Return what figure of these players' points a name nearly always is, and if always."""
        others = [player for player in players if player != name]
        rows = [(each[name], among(others, each)) for each in self._written if name in each]
        in_order = [(figure, sorted(points.values())) for figure, points in rows if len(points) > 1]
        found = []
        for what, work_out in FIGURES_OF_A_ROUND.items():
            agreed = [figure for figure, points in in_order if figure == work_out(points)]
            if len(set(agreed)) > _MOST_BY_CHANCE and len(agreed) >= NEARLY_ALL * len(in_order):
                found.append((what, len(agreed) == len(in_order)))
        return max(found, key=lambda each: each[1], default=("", False))


def judge_rounds(grid: Grid, arithmetic: Arithmetic, *, is_running: bool) -> None:
    """Give each round its verdict. One with no number or date of its own may be something else."""
    for round in grid.every_round() if is_running else ():
        if round.is_adjustment:  # which may hold points or totals, and so is judged like any line
            round.verdict = SURE_ROUND
            round.is_plain = False
    if not all(round.is_plain for round in grid.every_round()):
        walk = _Walk(grid, arithmetic, is_running)
        for game in grid.games:
            walk.judge(game)


def question_about(round: Round, grid: Grid) -> Doubt:
    """Return what to ask about a round whose verdict is not sure."""
    column = grid.layout.column(Role.POINTS) if round.column is None else round.column
    to_count_it = "" if round.counts else grid.table.told_as(Role.POINTS, column or 0)
    return round.part.question(grid.table, "a round", to_count_it)


class _Evidence(NamedTuple):
    """What speaks against one name's being a player: the weight of each of its numbers."""

    weights: list[int]
    has_won: bool  # a round that nobody else could have

    @property
    def weight(self) -> int:
        return sum(self.weights)

    @property
    def share(self) -> float:
        """The share of its numbers that speak against it. A win outweighs them, unless all do."""
        against = sum(map(bool, self.weights))
        if not against or (self.has_won and against < len(self.weights) - 1):
            return 0
        return against / len(self.weights)

    @property
    def is_sure(self) -> bool:
        return self.share >= NEARLY_ALL and self.weight >= _BEYOND_SLIPS

    @property
    def is_enough(self) -> bool:
        """Whether it is enough to leave the name out; if it is not also sure, with a doubt."""
        is_always_odd = self.share == 1 and len(self.weights) > 1
        return self.is_sure or (is_always_odd and _WRONG in self.weights)

    @property
    def is_worrying(self) -> bool:
        """Whether it is enough for a doubt."""
        return self.share > 0.5 and self.weight > _WRONG


class _Walk:
    """Goes through a table's rounds, and judges each by those before it. A row may be a column."""

    def __init__(self, grid: Grid, arithmetic: Arithmetic, is_running: bool) -> None:
        self.arithmetic = arithmetic
        self.is_running = is_running
        self.is_numbered = grid.is_numbered
        self.told_rounds = grid.layout.told_rounds
        # Once told where the points are, it counts any line of which it is unsure.
        self.counts_if_unsure = bool(grid.layout.told.columns(Role.POINTS)) and not self.told_rounds
        self.sums = Sums()
        self.last_number: int | None = None
        self.rounds: list[Scores] = []  # of the game so far
        self.has_totals = False  # in the game so far

    def judge(self, game: list[Round]) -> None:
        self.sums.next_game()
        self.rounds = []
        self.has_totals = False
        on_top = self._count_on_top(game)
        # What stands on top is judged last, by the rounds below it.
        for at in (*range(on_top, len(game)), *range(on_top)):
            round = game[at]
            if round.is_adjustment:
                self.sums.add(self.points(round))
                continue
            round.verdict = SURE_ROUND
            is_at_an_end = at < on_top or at >= len(game) - _MOST_AT_FOOT
            if not round.is_plain and (is_at_an_end or self._stands_out(round)):
                below = [] if at < on_top else game[at + 1 : at + 1 + _MOST_AT_FOOT]
                verdict = _Suspect(self, round, below, is_on_top=at < on_top).verdict()
                if verdict.is_sure or not self.counts_if_unsure:
                    round.verdict = verdict
            if round.counts:
                self.rounds.append(self.points(round))
                self.sums.add(self.rounds[-1])
                self.last_number = round.number
            elif round.verdict.taken_for is TakenFor.TOTALS:
                self.sums.note_totals(round.numbers)
                self.has_totals = True

    def points(self, round: Round) -> Scores:
        """Return what a row would give each player, were it the next round."""
        if not self.is_running:
            return round.numbers
        return {name: total - self.sums.so_far[name] for name, total in round.numbers.items()}

    def agreeing(self, round: Round) -> list[str]:
        """Return the players for whom a row is a sum of the rounds above."""
        return agreeing(round.numbers, self.sums.nearest(round.numbers))

    def _stands_out(self, round: Round) -> bool:
        """Return whether a row among the rounds gives any reason to look at it twice."""
        is_odd = round.label or len(round.numbers) < len(round.cells)
        return bool(is_odd or self.is_numbered or self.told_rounds or self.agreeing(round))

    def _count_on_top(self, game: list[Round]) -> int:
        """Return how many of a game's first rows may be about all of it."""
        for at, round in enumerate(game[: _MOST_ON_TOP + 1]):
            below = game[at + 1 : at + _NEARBY_ROUNDS]
            if round.is_plain or not self._could_be_on_top(round, below):
                return at
        return 0

    def _could_be_on_top(self, round: Round, below: list[Round]) -> bool:
        if says_total(round.label) or says_statistic(round.label):
            return True
        if any(each.number == 1 for each in below[:_MOST_ON_TOP]):
            return True
        rounds: Iterable[Scores] = [each.numbers for each in below]
        if self.is_running:
            rounds = points_from_totals(rounds)
        return self.arithmetic.fit(round.numbers) == IMPOSSIBLE and self.arithmetic.suits(rounds)


class _Suspect:
    """A row that may be no round. Each guess gives a verdict, or None to leave it to the next."""

    def __init__(self, walk: _Walk, round: Round, below: list[Round], *, is_on_top: bool) -> None:
        self.walk = walk
        self.arithmetic = walk.arithmetic
        self.round = round
        self.below = below  # the next few rows
        self.is_on_top = is_on_top
        self.numbers = round.numbers
        self.points = walk.points(round)
        self.fit = walk.arithmetic.fit(self.points)
        self.above = walk.rounds[-_NEARBY_ROUNDS:]
        self.agreeing = walk.agreeing(round) if self.above else []
        # Whether the table itself marks it as unlike the rounds.
        self.is_set_apart = walk.is_numbered or walk.has_totals or bool(round.label)
        has_round_below = any(
            each.is_plain or walk.arithmetic.fit(walk.points(each)) == WON for each in below
        )
        self.is_at_foot = len(below) < _MOST_AT_FOOT and not has_round_below

    def verdict(self) -> Verdict:
        return (
            self._by_its_label()
            or (self._as_totals_again() if self.walk.is_running else self._as_totals())
            or self._as_a_figure()
            or self._as_totals_with_a_slip()
            or self._as_counted_in_the_totals()
            or self._as_a_won_round()
            or self._by_its_place()
            or self._as_an_odd_one_out()
            or SURE_ROUND
        )

    def _by_its_label(self) -> Verdict | None:
        label = self.round.label
        if says_total(label):
            return _SURE_TOTALS
        if not says_statistic(label) and not says_no_name(label):
            return None
        if self.fit == WON and not self._worked_out():  # as a round at `Bo's place` is
            return Verdict(TakenFor.ROUND, is_sure=False)
        return _SURE_OTHER

    def _as_totals_again(self) -> Verdict | None:
        """Take it for totals if it changes no running total, and is set apart or at the end."""
        is_unchanged = self.above and not any(self.points.values())
        return _SURE_TOTALS if is_unchanged and (self.is_set_apart or len(self.below) < 2) else None

    def _as_totals(self) -> Verdict | None:
        """Take it for totals if it is the sum of the rounds above, and hardly by chance."""
        walk = self.walk
        if not self.numbers or len(self.agreeing) < len(self.numbers):
            return None
        is_impossible = self.fit == IMPOSSIBLE
        is_unlike_a_round = self.round.label or len(self.above) > 1 or is_impossible
        if (walk.is_numbered and is_unlike_a_round) or self._is_carried_on():
            return _SURE_TOTALS
        if len(self.above) == 1 or not any(self.numbers.values()):
            return None
        if is_impossible:
            is_placed = len(self.below) <= _NEAR_THE_END or len(self.above) > _MOST_BY_CHANCE
            return _SURE_TOTALS if is_placed or self.arithmetic.suits(self.above) else None
        is_so_far = len(agreeing(self.numbers, walk.sums.so_far)) == len(self.numbers)
        if not is_so_far or not (walk.has_totals or self.is_at_foot):
            return None
        return _SURE_TOTALS if self.is_set_apart else Verdict(TakenFor.OTHER, False, "the totals")

    def _is_carried_on(self) -> bool:
        """Return whether the next row but one adds the next to it, as totals between rounds do."""
        if len(self.below) < 2 or self.below[1].is_plain:
            return False
        points = self.below[0].numbers
        totals = self.below[1].numbers
        carried = {name: self.numbers.get(name, 0) + points.get(name, 0) for name in totals}
        return any(points.values()) and bool(totals) and totals == carried

    def _as_a_figure(self) -> Verdict | None:
        """Leave out the places, the averages or the like, and any row of fractions."""
        texts = self.round.texts().values()
        has_fractions = any(map(values.is_fraction, texts))
        has_own_label = bool(self.round.label) and self.walk.is_numbered
        is_unlike_rounds = self.is_set_apart or has_fractions or self.arithmetic.suits(self.above)
        is_placed = has_own_label or (self.is_at_foot and is_unlike_rounds)
        what = self._worked_out() if is_placed and len(self.above) > 1 else ""
        if not what:
            return _SURE_OTHER if mostly(map(values.is_fraction, texts)) else None
        if has_fractions:
            return Verdict(TakenFor.OTHER, reason=what)
        if self.fit == WON and has_own_label:
            return Verdict(TakenFor.OTHER, is_sure=False, reason=what)
        if self.fit == WON:
            # Only the wins are worth a doubt: a won round too often matches the others by chance.
            return Verdict(TakenFor.ROUND, is_sure=what != WINS)
        is_by_chance = self.arithmetic.possible.coincidence ** len(self.numbers) > _OFTEN
        could_be_slip = is_by_chance and self.arithmetic.is_one_slip_out(self.points)
        if could_be_slip and what != PLACES and not self.is_set_apart:
            return Verdict(TakenFor.ROUND, is_sure=False)
        return Verdict(TakenFor.OTHER, reason=what)

    def _worked_out(self) -> str:
        """Return what figure of the rounds above it is, if it is one."""
        shown = {name: values.decimal_in(text) for name, text in self.round.texts().items()}
        figures = {name: figure for name, figure in shown.items() if figure is not None}
        if self.above and any(figures.values()):
            for what, true in self.arithmetic.figures_of_a_game(self.walk.rounds, figures):
                if all(_is_shown_as(true[name], figure) for name, figure in figures.items()):
                    return what
        return ""

    def _as_totals_with_a_slip(self) -> Verdict | None:
        """Take an impossible round for totals if it is their sum for half of the players."""
        is_half = len(self.agreeing) >= len(self.numbers) / 2
        if self.walk.is_running or self.fit != IMPOSSIBLE or not is_half:
            return None
        is_beyond_any_round = any(
            abs(self.numbers[name]) > max(abs(scores.get(name, 0)) for scores in self.above)
            for name in self.agreeing
        )
        ends_a_game = len(self.below) <= _NEAR_THE_END and len(self.above) > _MOST_BY_CHANCE
        return _SURE_TOTALS if is_beyond_any_round and (self.is_set_apart or ends_a_game) else None

    def _as_counted_in_the_totals(self) -> Verdict | None:
        """Count a row such as a bonus, if a row of totals below it takes it in."""
        if not self.round.label or self.walk.is_running or not any(self.points.values()):
            return None
        sums = add_up([self.walk.sums.so_far, self.points])
        for numbers in (each.numbers for each in self.below):
            if len(numbers) > 1 and len(agreeing(numbers, sums)) == len(numbers):
                return SURE_ROUND
            sums = add_up([sums, numbers])
        return None

    def _as_a_won_round(self) -> Verdict | None:
        """Count a row that has a winner; with a doubt, if the numbering leaves no room for it."""
        if self.fit != WON:
            return None
        if self.round.is_repeat:  # which gets a doubt of its own
            return SURE_ROUND
        next_number = self.walk.last_number + 1 if self.walk.last_number else 0
        is_between = bool(self.below) and self.below[0].number == next_number
        is_above = self.is_on_top and bool(self.round.label) and self.walk.is_numbered
        return Verdict(TakenFor.ROUND, is_sure=not (is_above or is_between))

    def _by_its_place(self) -> Verdict | None:
        """Leave out a row that is above round 1, below the totals, or not among the rounds told."""
        walk = self.walk
        if len(walk.told_rounds) > 1:
            return _SURE_OTHER
        if not walk.is_numbered or self.round.is_repeat or len(self.numbers) < 2:
            return None
        is_below_totals = walk.has_totals and not walk.sums.since_totals and self.is_at_foot
        if not is_below_totals and not (self.is_on_top and self.round.label):
            return None
        could_be_slip = not self.round.label and self.arithmetic.is_one_slip_out(self.points)
        return Verdict(TakenFor.OTHER, is_sure=not could_be_slip)

    def _as_an_odd_one_out(self) -> Verdict | None:
        """Doubt a row with a label and no winner, among rounds that have numbers or winners."""
        if not self.round.label or self.round.is_repeat:
            return None
        if not self.walk.is_numbered and not self.arithmetic.are_won(self.above):
            return None
        is_round = self.arithmetic.is_one_slip_out(self.points)
        return Verdict(TakenFor.ROUND if is_round else TakenFor.OTHER, is_sure=False)


def _is_shown_as(true: float, shown: float) -> bool:
    """Return whether a figure may be the true one, rounded either way or with the other sign."""
    tolerance = 1 if abs(true) > 2 else 0.1  # a small average would say nothing if it were rounded
    return abs(abs(true) - abs(shown)) < tolerance
