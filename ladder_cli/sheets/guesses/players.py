"""Guesses at the names that are no players: sums, ranks and counts that stand among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from ladder_cli.match.doubts.repeats import RARE
from ladder_cli.match.entries import Scores
from ladder_cli.match.names import MAX_PLAYERS, join_names, name_key
from ladder_cli.sheets.arithmetic import Arithmetic, points_from_totals
from ladder_cli.sheets.columns import NEARLY_ALL, share
from ladder_cli.sheets.guesses.figures import SUM, WorkedOut, worked_out_from_round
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

_MOST_ROUNDS = 60  # are looked at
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


class _Seats:
    """The names that may still be players, and what has become of the others."""

    def __init__(self, layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> None:
        self.layout, self.arithmetic = layout, arithmetic
        numbers = [[each.numbers for each in game] for game in games]
        self.written: Sequence[Scores] = [each for game in numbers for each in game][:_MOST_ROUNDS]
        self.rounds: Sequence[Scores] = self.written
        if layout.is_running:
            self.rounds = [each for game in numbers for each in points_from_totals(game)][
                :_MOST_ROUNDS
            ]
        in_rounds = (name for game in games for each in game for name in each.cells)
        self.names = list(layout.names.values() or dict.fromkeys(in_rounds))
        told_names = [layout.names.get(at) for at in told.columns(Role.POINTS)]
        self.certain = set(filter(told.is_player, self.names))
        if not told.options.players:
            self.certain = {name for name in self.names if name in told_names}
        self.dropped: dict[str, str] = {}  # each with its reason
        self.totals_beside: dict[str, str] = {}
        self.unsure: list[str] = []  # whether it was dropped or kept
        self.wrong_sums: list[str] = []  # of those dropped

    def as_layout(self) -> Layout:
        places = places_of(self.layout, [*self.dropped, *self.unsure])
        parts = {places[name]: reason for name, reason in self.dropped.items()}
        doubts = [self._doubt(name, places[name]) for name in dict.fromkeys(self.unsure)]
        for name in self.wrong_sums:
            where = places[name].name(self.layout.table)
            doubts.append(f"Is a score mistyped? In most rounds but not all, {where} is their sum.")
        return replace(self.layout.without(parts), totals_beside=self.totals_beside).unsure_of(
            *doubts
        )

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
        return sum(map(self.arithmetic.fit, among(list(names), self.rounds)))

    def _winners(self) -> set[str]:
        """Return the names that alone have a winner's points in some round."""
        against = evidence(self.names, self.rounds, self.arithmetic)
        return {name for name in self.names if against[name].has_won}

    def set_aside_totals(self) -> None:
        """Set aside each name that is another's total so far, to be checked against it."""
        headings = Counter(map(shown_name, self.names))
        for left, name in pairwise(self.names.copy()):
            is_repeated = headings[shown_name(name)] > 1 and headings[shown_name(left)] == 1
            is_lefts = is_repeated or bool(extra_of(name, left))
            whose, kind = split_heading(shown_name(name))
            for player in dict.fromkeys([left, *self.names]):
                if player == name or player not in self.names or name in self.certain:
                    continue
                is_headed = kind == Meaning.TOTAL and name_key(whose) == name_key(
                    shown_name(player)
                )
                if is_headed or self._keeps_total(
                    name, player, must_grow=not is_lefts or player != left
                ):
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
            if stated is not None:
                if not answers and stated != expected:
                    return False
                is_new_game = stated != expected and stated == points
                answers += [] if is_new_game else [stated == expected]
                has_grown |= stated == expected and total != 0 and points != 0
            total = expected if stated is None else stated
        return share(answers) >= NEARLY_ALL and (has_grown or not must_grow)

    def drop_extras(self) -> None:
        """Drop `Ann bid` and `Bo bid`, where there are also an Ann and a Bo."""
        extras = {
            name: extra
            for name in self.names
            for player in self.names
            if len(extra := extra_of(shown_name(name), player)) > 2
        }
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
        winners = self._winners() if self.arithmetic.suits(among(self.names, self.rounds)) else ()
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
            elif len(own) > 3 and all(after == before + 1 for before, after in pairwise(own)):
                self._drop(name, "a count")

    def _could_score_always(self, number: int, rounds: int) -> bool:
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
                if worked_out.what == SUM and not worked_out.is_exact:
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
            found = {
                name: worked_out.what
                for name in reversed(self.names)
                if name not in self.certain
                and (worked_out := self._worked_out(name, self.names))
                and worked_out.is_exact
            }
            # If one is the sum of two, either of those is a difference. The game says which.
            fits = {name: self._fit(set(self.names) - {name}) for name in found}
            if not found or max(fits.values()) < self._fit(self.names):
                break
            name = max(fits, key=fits.__getitem__)
            self._drop(name, found[name])
            self.unsure = [other for other in self.unsure if other != name]
        return len(self.names) < before

    def _worked_out(self, name: str, players: list[str]) -> WorkedOut | None:
        others = among([player for player in players if player != name], self.written)
        rows = [
            (each[name], list(rest.values()))
            for each, rest in zip(self.written, others, strict=True)
            if name in each and len(rest) > 1
        ]
        return worked_out_from_round(rows)
