"""Guesses at the names that are no players: sums, ranks and counts that stand among them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice, pairwise

from ladder_cli.match.doubts import RARE
from ladder_cli.match.log import Scores
from ladder_cli.match.names import MAX_PLAYERS, join_names, name_key
from ladder_cli.sheets.arithmetic import Arithmetic, points_from_totals
from ladder_cli.sheets.columns import NEARLY_ALL, goes_up_by_one, share
from ladder_cli.sheets.guesses.figures import WorkedOut, WorkedOutAs, worked_out_from_round
from ladder_cli.sheets.guesses.misfits import evidence, misfits
from ladder_cli.sheets.guesses.names import extra_of
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.options import quoted_option
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import among
from ladder_cli.sheets.tally import Tally, places_of
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_no_name, says_total, split_heading
from ladder_cli.sheets.written import shown_name

_MOST_ROUNDS = 60  # are enough to tell a player by
_LONGEST_INITIALS = 2  # letters after a name, as in `Ann B`, which make another name
MOST_NAMES = 2 * MAX_PLAYERS + 20  # each with a total beside it, and some other figures


def with_only_players(layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> Layout:
    """Return the layout without the names that have a reason of their own to be left out."""
    seats = _Seats(layout, games, arithmetic, told)
    if len(seats.names) > MOST_NAMES:
        return layout  # no night has so many players, so it will be refused
    # Names that stand in a column of players are believed more readily than headings are.
    are_headings = layout.shape in (Shape.PLAYER_COLUMNS, Shape.PLAYER_ROWS)
    if are_headings:
        seats.set_aside_totals()
        seats.drop_extras()
    seats.drop_by_heading()
    if told.options.players:
        seats.drop_unnamed()
        return seats.as_layout()
    if are_headings:
        seats.drop_counts()
        seats.drop_misfits()
    if seats.drop_worked_out() and are_headings:
        seats.drop_misfits()
    seats.drop_untold()
    return seats.as_layout()


def _first_rounds(games: Iterable[Iterable[Scores]]) -> list[Scores]:
    return list(islice(chain.from_iterable(games), _MOST_ROUNDS))


class _Seats:
    """The names that may still be players, and what has become of the others."""

    def __init__(self, layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> None:
        self.layout = layout
        self.arithmetic = arithmetic
        numbers = [[each.numbers for each in game] for game in games]
        self.written = _first_rounds(numbers)  # each round's numbers, as they stand
        self.rounds = self.written  # and as points
        if layout.is_running:
            self.rounds = _first_rounds(map(points_from_totals, numbers))
        in_rounds = (name for game in games for each in game for name in each.cells)
        self.names = list(layout.names.values() or dict.fromkeys(in_rounds))
        # Those whom the caller named, or whose columns were told, are never dropped.
        if told.options.players:
            self.certain = set(filter(told.is_player, self.names))
        else:
            told_names = [layout.names.get(at) for at in told.columns(Role.POINTS)]
            self.certain = {name for name in self.names if name in told_names}
        self.dropped: dict[str, str] = {}  # each with its reason
        self.totals_beside: dict[str, str] = {}  # each with the player whose total it is
        self.unsure: list[str] = []  # whether it was dropped or kept
        self.wrong_sums: list[str] = []  # of those dropped

    def as_layout(self) -> Layout:
        """Return the layout without the dropped names, and with the doubts about any."""
        places = places_of(self.layout, [*self.dropped, *self.unsure])
        parts = {places[name]: reason for name, reason in self.dropped.items()}
        doubts = [self._doubt(name, places[name]) for name in dict.fromkeys(self.unsure)]
        for name in self.wrong_sums:
            where = places[name].name(self.layout.table)
            doubts.append(f"Is a score mistyped? In most rounds but not all, {where} is their sum.")
        layout = self.layout.without(parts).unsure_of(*doubts)
        return replace(layout, totals_beside=self.totals_beside)

    def _doubt(self, name: str, part: Part) -> str:
        table = self.layout.table
        if name not in self.dropped:
            return part.question(table, "a player's")
        if part.column is None:
            everyone = join_names(map(shown_name, [*self.names, name]))
            return part.question(table, "a player's", quoted_option("players", everyone))
        return part.question(table, "a player's", part.points_option(table))

    def _drop(self, name: str, reason: str = "") -> None:
        if name not in self.certain:
            self.names.remove(name)
            self.dropped[name] = reason

    def _fit(self, names: Iterable[str]) -> float:
        """Return how well the rounds would fit the game, were these the only players."""
        return sum(map(self.arithmetic.fit, among(list(names), self.rounds)))

    def _winners(self) -> set[str]:
        """Return the names that alone have a winner's points in some round."""
        against = evidence(self.names, self.rounds, self.arithmetic)
        return {name for name in self.names if against[name].has_won}

    def set_aside_totals(self) -> None:
        """Set aside each name that is another's total so far, to be checked against it."""
        headings = Counter(map(shown_name, self.names))
        for left, name in pairwise(self.names.copy()):
            if name in self.certain:
                continue
            # As in `Ann, Σ, Bo, Σ`, or in `Ann, Ann Σ`.
            is_repeated = headings[shown_name(name)] > 1 and headings[shown_name(left)] == 1
            belongs_to_left = is_repeated or bool(extra_of(name, left))
            whose, meant = split_heading(shown_name(name))
            says_whose = meant == Meaning.TOTAL
            for player in dict.fromkeys([left, *self.names]):
                if player == name or player not in self.names:
                    continue
                is_headed = says_whose and name_key(whose) == name_key(shown_name(player))
                is_expected = belongs_to_left and player == left
                if is_headed or self._keeps_total(name, player, must_grow=not is_expected):
                    self.names.remove(name)
                    self.totals_beside[name] = player
                    break

    def _keeps_total(self, name: str, player: str, *, must_grow: bool) -> bool:
        """Return whether one name is the other's total so far. Until it grows, it proves little."""
        if self.layout.is_running:
            return False
        total = 0
        answers: list[bool] = []
        has_grown = False
        for numbers in self.written:
            points = numbers.get(player, 0)
            expected = total + points
            stated = numbers.get(name)
            if stated == expected:
                answers.append(True)
                if total and points:
                    has_grown = True
            elif stated is not None:
                if not answers:
                    return False
                if stated != points:  # or else a new game has begun
                    answers.append(False)
            total = expected if stated is None else stated
        return share(answers) >= NEARLY_ALL and (has_grown or not must_grow)

    def drop_extras(self) -> None:
        """Drop `Ann bid` and `Bo bid`, where there are also an Ann and a Bo."""
        extras = {}
        for name in self.names:
            for player in self.names:
                extra = extra_of(shown_name(name), player)
                if len(extra) > _LONGEST_INITIALS:
                    extras[name] = extra
        times = Counter(extras.values())
        for name, extra in extras.items():
            if times[extra] > 1:
                self._drop(name)

    def drop_by_heading(self) -> None:
        """Drop a name such as Total or Time, unless it wins a round like any player."""
        winners = self._winners()
        for name in self.names.copy():
            heading = shown_name(name)
            if self.layout.shape is Shape.LONG:
                is_doubtful = meaning(heading) == Meaning.TOTAL
            else:
                is_doubtful = says_no_name(heading) or says_total(heading)
            plays = name in winners and self.arithmetic.suits(among([name], self.rounds))
            if is_doubtful and not plays:
                self._drop(name)

    def drop_unnamed(self) -> None:
        """Drop all but the players whom the caller named."""
        for name in self.names.copy():
            self._drop(name)

    def drop_untold(self) -> None:
        """Once two columns are told to be points, another must win a round to be a player too."""
        if len(self.certain) < 2:
            return
        winners = set()
        if self.arithmetic.suits(among(self.names, self.rounds)):
            winners = self._winners()
        for name in self.names.copy():
            if name not in winners:
                self._drop(name)
        self.unsure.clear()

    def drop_counts(self) -> None:
        """Drop each name whose numbers only count up, or never change, such as a year."""
        winners = self._winners()
        for name in self.names.copy():
            own = [each[name] for each in self.written if name in each]
            if len(self.names) == 2 or len(own) < 2 or name in winners or name in self.certain:
                continue
            if len(set(own)) == 1 and not self._could_score_always(own[0], len(own)):
                self._drop(name, "the same in every round")
                if self.layout.is_running and self.arithmetic.has_zero:
                    self.unsure.append(name)  # it may be a slip in round 1, and nothing since
            elif goes_up_by_one(own):
                self._drop(name, "a count")

    def _could_score_always(self, number: int, rounds: int) -> bool:
        """Return whether a player could well have this same number in so many rounds."""
        possible = self.arithmetic.possible
        is_by_chance = possible.coincidence ** (rounds - 1) > 2 * RARE
        # A running total stands still while its player sits out.
        return number == 0 or (possible.has(number) and (is_by_chance or self.layout.is_running))

    def drop_misfits(self) -> None:
        """Drop the names that suit the game far worse than the rest, which must then suit it."""
        found = dict(misfits(self.names, self.certain, self.rounds, self.arithmetic))
        rest = [name for name in self.names if name not in found]
        kept = list(among(rest, self.rounds))
        if not self.arithmetic.suits(kept) or (found and not self.arithmetic.are_won(kept)):
            return
        for name in found:
            self._drop(name, f"it does not fit {self.arithmetic.game.title}")
        for name, against in found.items():
            if worked_out := self._worked_out(name, rest):
                self.dropped[name] = worked_out.what
                if worked_out.what is WorkedOutAs.SUM and not worked_out.is_exact:
                    self.wrong_sums.append(name)
            elif not against.is_sure or self._could_stand_in(name):
                self.unsure.append(name)
        for name, against in evidence(rest, self.rounds, self.arithmetic).items():
            if against.is_worrying and len(rest) > 2 and name not in self.certain:
                self.unsure.append(name)

    def _could_stand_in(self, name: str) -> bool:
        """Return whether a dropped name would do as well as a winner who was kept."""
        fit = self._fit(self.names)
        return any(self._fit({*self.names, name} - {kept}) >= fit for kept in self._winners())

    def drop_worked_out(self) -> bool:
        """Drop each name whose numbers follow from the others'. Return whether any did."""
        before = len(self.names)
        while len(self.names) > 2:
            found = self._exactly_worked_out()
            # If one is the sum of two, either of those is a difference. The game says which.
            fits = {name: self._fit(set(self.names) - {name}) for name in found}
            if not found or max(fits.values()) < self._fit(self.names):
                break
            name = max(fits, key=lambda each: fits[each])
            self._drop(name, found[name])
            self.unsure = [other for other in self.unsure if other != name]
        return len(self.names) < before

    def _exactly_worked_out(self) -> dict[str, WorkedOutAs]:
        """Return the names that follow from the others in every round, the last first."""
        found = {}
        for name in reversed(self.names):
            if name in self.certain:
                continue
            worked_out = self._worked_out(name, self.names)
            if worked_out and worked_out.is_exact:
                found[name] = worked_out.what
        return found

    def _worked_out(self, name: str, players: list[str]) -> WorkedOut | None:
        """Return how a name's numbers follow from these players', if they do."""
        others = [player for player in players if player != name]
        rows = []
        for numbers in self.written:
            points = [numbers[player] for player in others if player in numbers]
            if name in numbers and len(points) > 1:
                rows.append((numbers[name], points))
        return worked_out_from_round(rows)
