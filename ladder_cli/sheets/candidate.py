"""One guess at a table's layout, cleared of its clutter, and what speaks for it."""

from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from ladder_cli.errors import InputError
from ladder_cli.match.log import Scores
from ladder_cli.match.names import MAX_PLAYERS
from ladder_cli.sheets.arithmetic import IMPOSSIBLE, NOT_WON, WON, arithmetic_of, points_from_totals
from ladder_cli.sheets.columns import SAMPLE, mostly
from ladder_cli.sheets.dates import is_date
from ladder_cli.sheets.guesses.players import with_only_players
from ladder_cli.sheets.guesses.rounds import with_only_rounds
from ladder_cli.sheets.guesses.shapes import Proposal
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import add_up
from ladder_cli.sheets.tables import NO_HEADER
from ladder_cli.sheets.tally import Tally, rounds_in, tally
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_points, says_total
from ladder_cli.sheets.written import shown_name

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


class Candidate:
    """A proposed layout without its clutter, as far as the table's first rows can show it."""

    def __init__(self, proposal: Proposal, told: Told, *, is_running: bool) -> None:
        self._proposal = proposal
        self._told = told
        layout = replace(proposal.layout, is_running=is_running)
        arithmetic = arithmetic_of(layout, told.options)
        self._arithmetic = arithmetic
        sample = _WIDE_SAMPLE if len(layout.names) > _WIDE else SAMPLE
        # Rounds are known by their players, and players by their rounds. A rough sort comes first.
        games = tally(layout, sample)
        roughly = with_only_rounds(layout, games, arithmetic, told)
        self.layout = with_only_players(layout, rounds_in(games, roughly), arithmetic, told)
        self._games = tally(self.layout, sample)
        # `layout` leaves the rounds alone, since `completed` sorts them out for the whole table.
        self._sorted_out = with_only_rounds(self.layout, self._games, arithmetic, told)
        self._counted = rounds_in(self._games, self._sorted_out)
        self._rounds = [each for game in self._counted for each in game]

    def completed(self) -> tuple[Layout, Tally]:
        """Return the layout with the whole table's rounds sorted out, and its tally."""
        if any(len(scores) > MAX_PLAYERS for game in self.points for scores in game):
            raise too_many_players()
        games = tally(self.layout)
        layout = with_only_rounds(self.layout, games, self._arithmetic, self._told)
        names_its_games = layout.column(Role.GAME_NAME) is not None
        # Under a table's own scoring, a 0 may be a score.
        has_games_scoring = layout.is_running or names_its_games or self.support.has_winners
        return replace(layout, zero_sat_out=has_games_scoring), games

    @cached_property
    def _numbers(self) -> list[list[Scores]]:
        """Each game's rounds, as they are written."""
        games = self._counted
        return [[self.layout.players_numbers(each.numbers) for each in game] for game in games]

    @cached_property
    def points(self) -> list[list[Scores]]:
        """Each game's rounds, as points."""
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
        """The average fit of its rounds to the game, or 0 unless most of them are possible."""
        if self._has_cards:
            return WON
        arithmetic = self._arithmetic
        rounds = [scores for game in self.points for scores in game]
        fits = [arithmetic.fit(scores) for scores in rounds if arithmetic.played(scores)]
        if self.layout.is_running and not arithmetic.has_zero:
            fits += [IMPOSSIBLE] * sum(map(_returns_to_zero, self._numbers))
        # What was left out in doubt must not make the rest look better.
        if len(self._sorted_out.left_out) > len(self.layout.left_out):
            doubtful_rounds = len(self._sorted_out.unsure) - len(self.layout.unsure)
            fits += [IMPOSSIBLE] * doubtful_rounds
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
            stated = [each.numbers for each in game if each.part in self._sorted_out.totals]
            sums = add_up(rounds)
            is_telling = len(rounds) > 1 and any(sums.values())
            if is_telling and sums in map(self.layout.players_numbers, stated):
                return True
        return False

    @property
    def _looks_running(self) -> bool | None:
        """Whether the headings or the numbers look like running totals; None if nothing shows."""
        header = self.layout.table.header
        headings = [header.cell(at) for at in self.layout.columns(Role.POINTS)]
        if all(map(says_total, headings)) or _keep_rising(self._numbers):
            return True
        if all(map(says_points, headings)):
            return False
        return None

    @property
    def is_running_on_slight_grounds(self) -> bool:
        """Whether only the arithmetic speaks for running totals, and that needs a rare fall."""
        if not self.layout.is_running or self._looks_running or self._totals_agree:
            return False
        if any(points < 0 for points in self._arithmetic.game.usual_points):
            return False  # in this game, totals fall all the time
        later_rounds = [scores for game in self.points for scores in game[1:]]
        return any(points < 0 for scores in later_rounds for points in scores.values())

    @property
    def has_one_slip(self) -> bool:
        """Whether every round has a winner but one, which a single score makes impossible."""
        arithmetic = self._arithmetic
        rounds = [scores for game in self.points for scores in game if arithmetic.played(scores)]
        not_won = [scores for scores in rounds if arithmetic.fit(scores) != WON]
        return len(not_won) == 1 and arithmetic.is_one_slip_out(not_won[0])

    @property
    def could_be_running(self) -> bool:
        """Whether it has no cards, and no totals that add up its numbers."""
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
        layout = self.layout
        rounds = self._rounds
        is_numbered = layout.column(Role.ROUND) is not None
        if layout.shape is Shape.PLAYER_COLUMNS:
            headings = [name for name in layout.player_columns().values() if shown_name(name)]
            awaits_first_round = is_numbered and self._is_blank
            return len(headings) > 1 and (bool(rounds) or awaits_first_round)
        names = {name for each in rounds for name in each.cells}
        # The first rows of a long table may all be one player's.
        fewest_names = 1 if len(layout.rows) > SAMPLE else 2
        if len(names) < fewest_names:
            return False
        if is_numbered or self._has_cards or self._told.columns(Role.POINTS):
            return True
        if layout.shape is Shape.PLAYER_ROWS:
            if any(each.number is not None or is_date(each.label) for each in rounds):
                return True
            return len(rounds) > 1 and (self._fit > NOT_WON or layout.table.header is NO_HEADER)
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
    times = 0
    for above, numbers in pairwise(rounds):
        for player, number in numbers.items():
            if number == 0 and above.get(player, 0) != 0:
                times += 1
    return times


def _keep_rising(games: list[list[Scores]]) -> bool:
    """Return whether no number ever falls, and some rise in enough rounds to be totals."""
    rising = 0
    for game in games:
        for gains in islice(points_from_totals(game), 1, None):
            if any(gain < 0 for gain in gains.values()):
                return False
            if any(gains.values()):
                rising += 1
    first_rounds = len(games)  # which rise from nothing
    return rising > 0 and rising + first_rounds >= _RISING_ROUNDS


def too_many_players() -> InputError:
    return InputError(f"it is over the limit of {MAX_PLAYERS} players a night.")
