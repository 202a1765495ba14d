"""Weighs the guesses at a table's layout, by the game's arithmetic and the table's own."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from ladder_cli.errors import InputError
from ladder_cli.match.entries import Scores
from ladder_cli.match.names import MAX_PLAYERS
from ladder_cli.sheets.arithmetic import IMPOSSIBLE, NOT_WON, arithmetic_of, points_from_totals
from ladder_cli.sheets.columns import SAMPLE, mostly
from ladder_cli.sheets.guesses.players import MOST_NAMES, with_only_players
from ladder_cli.sheets.guesses.rounds import with_only_rounds
from ladder_cli.sheets.guesses.shapes import Proposal, proposals
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import add_up
from ladder_cli.sheets.tables import NO_HEADER, Table
from ladder_cli.sheets.tally import Tally, rounds_in, tally
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.values import is_date, is_figure
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_points, says_total
from ladder_cli.sheets.written import shown_name

_MOST_PROPOSALS = 16
_WIDE = 20  # columns of names, with which fewer rows tell as much
_WIDE_SAMPLE = 40
_RISING_ROUNDS = 8  # in which totals rise and none falls, look like running totals


class Support(NamedTuple):
    """What speaks for a layout, weightiest first, so that the greater is the likelier."""

    has_winners: bool  # in most rounds
    is_plain: bool
    fit: float  # from 0 to 1; and 0 unless the game can give most of its rounds
    names_kept: int  # 0, less one for each name that had to be left out to make it fit
    totals_agree: bool
    looks_right: bool  # as points, or as running totals
    is_numbered: bool


def candidates(table: Table, told: Told) -> list["Candidate"]:
    """Return the layouts that make a game, best supported first, and of equals the plainest."""
    _check_not_too_many(table)
    found: list[Candidate] = []
    for proposal in islice(proposals(table, told), _MOST_PROPOSALS):
        found += [each for each in _both_ways(proposal, told) if each.makes_a_game]
    # A column that could number the rounds does so, unless it is a player's.
    numbering = {each.layout.column(Role.ROUND) for each in found}
    found = [each for each in found if not each.leaves_unnumbered(numbering)]
    return sorted(found, key=lambda candidate: candidate.support, reverse=True)


def _check_not_too_many(table: Table) -> None:
    """Refuse a table that has too many players whichever way up it is, before any guess."""
    wide_rows = (row for row in table.rows[:SAMPLE] if len(row.cells) > MOST_NAMES)
    if sum(sum(map(is_figure, row.cells)) > MOST_NAMES for row in wide_rows) > MOST_NAMES:
        raise _too_many_players()


def _too_many_players() -> InputError:
    return InputError(f"it is over the limit of {MAX_PLAYERS} players a night.")


def _both_ways(proposal: Proposal, told: Told) -> Iterator["Candidate"]:
    """Yield a proposal as each round's points, and then as running totals if it could be those."""
    is_running = told.options.running_totals
    first = Candidate(proposal, told, is_running=bool(is_running))
    yield first
    if is_running is None and first.could_be_running:
        second = Candidate(proposal, told, is_running=True)
        if any(len(game) > 1 for game in second.points):
            yield second


class Candidate:
    """A proposed layout without its clutter, as far as the table's first rows can show it."""

    def __init__(self, proposal: Proposal, told: Told, *, is_running: bool) -> None:
        self._proposal, self._told = proposal, told
        layout = replace(proposal.layout, is_running=is_running)
        self._arithmetic = arithmetic = arithmetic_of(layout, told.options)
        sample = _WIDE_SAMPLE if len(layout.names) > _WIDE else SAMPLE
        # Rounds are known by their players, and players by their rounds. A rough sort comes first.
        games = tally(layout, sample)
        roughly = with_only_rounds(layout, games, arithmetic, told)
        self.layout = with_only_players(layout, rounds_in(games, roughly), arithmetic, told)
        self._games = tally(self.layout, sample)
        self._with_rounds = with_only_rounds(self.layout, self._games, arithmetic, told)
        self._counted = rounds_in(self._games, self._with_rounds)
        self._rounds = [each for game in self._counted for each in game]

    def completed(self) -> tuple[Layout, Tally]:
        """Return the layout with the whole table's rounds sorted out, and its tally."""
        if any(len(scores) > MAX_PLAYERS for game in self.points for scores in game):
            raise _too_many_players()
        games = tally(self.layout)
        layout = with_only_rounds(self.layout, games, self._arithmetic, self._told)
        names_its_games = layout.column(Role.GAME_NAME) is not None
        is_the_games = layout.is_running or names_its_games or self.support.has_winners
        return replace(layout, zero_sat_out=is_the_games), games

    @cached_property
    def _numbers(self) -> list[list[Scores]]:
        """Each game's rounds, as they are written."""
        games = self._counted
        return [[self.layout.players_numbers(each.numbers) for each in game] for game in games]

    @cached_property
    def points(self) -> list[list[Scores]]:
        if self.layout.is_running:
            return [list(points_from_totals(game)) for game in self._numbers]
        return self._numbers

    @property
    def totals(self) -> list[Scores]:
        return list(map(add_up, self.points))

    @cached_property
    def support(self) -> Support:
        fit = self._fit
        has_winners = fit > NOT_WON
        looks_running = self._looks_running
        if looks_running is None:  # then the arithmetic decides, or failing that they are points
            looks_running = self.layout.is_running and has_winners
        return Support(
            has_winners=has_winners,
            is_plain=self._proposal.is_plain,
            fit=fit,
            names_kept=-self._names_left_out if fit else 0,
            totals_agree=self._totals_agree,
            looks_right=looks_running == self.layout.is_running,
            is_numbered=self.layout.column(Role.ROUND) is not None,
        )

    @cached_property
    def _fit(self) -> float:
        if self._has_cards:
            return 1
        arithmetic = self._arithmetic
        fits = [
            arithmetic.fit(each) for game in self.points for each in game if arithmetic.played(each)
        ]
        if self.layout.is_running and not arithmetic.has_zero:
            fits += [IMPOSSIBLE] * sum(map(_returns_to_zero, self._numbers))
        # What was left out in doubt must not make the rest look better.
        has_dropped = len(self._with_rounds.left_out) > len(self.layout.left_out)
        doubtful_rounds = len(self._with_rounds.unsure) - len(self.layout.unsure)
        fits += [IMPOSSIBLE] * (doubtful_rounds if has_dropped else 0)
        return sum(fits) / len(fits) if mostly(fits) else 0

    @cached_property
    def _has_cards(self) -> bool:
        """Whether some player has cards, or has won, and no points."""
        cards = self.layout.columns(Role.CARDS)
        rows = self.layout.rows[:SAMPLE]
        points = self.layout.column(Role.POINTS)
        return any(row.cell(at) and not row.cell(points) for row in rows for at in cards)

    @property
    def _totals_agree(self) -> bool:
        """Whether some game of several rounds has a row that gives its totals."""
        if not any(each.label for game in self._games for each in game):
            return False  # with nothing to mark it, such a row is only our guess
        for game, rounds in zip(self._games, self.points, strict=True):
            stated = [each.numbers for each in game if each.part in self._with_rounds.totals]
            sums = add_up(rounds)
            if (
                rounds[1:]
                and any(sums.values())
                and sums in map(self.layout.players_numbers, stated)
            ):
                return True
        return False

    @property
    def _looks_running(self) -> bool | None:
        """Whether the headings or the numbers look like running totals; None if nothing shows."""
        header = self.layout.table.header
        headings = [header.cell(at) for at in self.layout.columns(Role.POINTS)]
        if all(map(says_total, headings)) or _keep_rising(self._numbers):
            return True
        return False if all(map(says_points, headings)) else None

    @property
    def could_be_running(self) -> bool:
        """Not if it has cards, or has totals that add up its numbers."""
        layout = self.layout
        players = {name for each in self._rounds for name in layout.players_numbers(each.numbers)}
        has_totals = players <= set(layout.totals_beside.values()) or layout.columns(Role.TOTAL)
        return not (has_totals or self._has_cards or self._totals_agree)

    def leaves_unnumbered(self, columns: set[int | None]) -> bool:
        """Return whether it numbers no rounds, yet has no plain use for one of these columns."""
        layout = self.layout
        if layout.shape is not Shape.PLAYER_COLUMNS or layout.column(Role.ROUND) is not None:
            return False
        is_unused = not columns.isdisjoint(layout.columns(Role.SKIP))
        ousts_others = not columns.isdisjoint(layout.player_columns()) and self._names_left_out > 0
        return is_unused or ousts_others

    @property
    def _names_left_out(self) -> int:
        return len(self.layout.left_out) - len(self._proposal.layout.left_out)

    @property
    def makes_a_game(self) -> bool:
        """Whether it has two players, and more for each than a figure that could be anything."""
        layout, rounds = self.layout, self._rounds
        is_numbered = layout.column(Role.ROUND) is not None
        if layout.shape is Shape.PLAYER_COLUMNS:
            names = [name for name in layout.player_columns().values() if shown_name(name)]
            return len(names) > 1 and (bool(rounds) or (is_numbered and self._is_blank))
        names = list({name for each in rounds for name in each.cells})
        # The first rows of a long table may all be one player's.
        if len(names) < (1 if len(layout.rows) > SAMPLE else 2):
            return False
        if is_numbered or self._has_cards or self._told.columns(Role.POINTS):
            return True
        if layout.shape is Shape.PLAYER_ROWS:
            is_headed = any(each.number is not None or is_date(each.label) for each in rounds)
            return is_headed or (
                len(rounds) > 1 and (self._fit > NOT_WON or layout.table.header is NO_HEADER)
            )
        heading = layout.table.header.cell(layout.column(Role.POINTS))
        return len(rounds) > 1 or (self._fit > 0 and meaning(heading) == Meaning.POINTS)

    @property
    def _is_blank(self) -> bool:
        """Whether nothing is written yet but what a sheet is drawn up with."""
        header = self.layout.table.header
        unused = [part.column for part in self.layout.left_out if part.column is not None]
        return all(meaning(header.cell(at)) for at in unused)


def _returns_to_zero(rounds: list[Scores]) -> int:
    """Return how often a number comes back to 0, which a running total hardly does."""
    pairs = pairwise(rounds)
    return sum(n == 0 != above.get(p, 0) for above, each in pairs for p, n in each.items())


def _keep_rising(games: list[list[Scores]]) -> bool:
    gains = [
        list(each.values()) for game in games for each in list(points_from_totals(game))[1:] if each
    ]
    rising = sum(max(each) > 0 for each in gains)
    return rising > 0 and rising + len(games) >= _RISING_ROUNDS and min(map(min, gains)) >= 0
