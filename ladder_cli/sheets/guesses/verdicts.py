"""The guesses at what a suspect row is. Each gives a verdict, or None to leave it to the next."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import IMPOSSIBLE, WON
from ladder_cli.sheets.columns import mostly
from ladder_cli.sheets.guesses.figures import WorkedOutAs, worked_out_from_game
from ladder_cli.sheets.guesses.suspect import Suspect
from ladder_cli.sheets.sums import add_up, agreeing
from ladder_cli.sheets.vocabulary import says_no_name, says_statistic, says_total

_OFTEN = 1 / 100  # a match that chance gives more often than this proves nothing
_NEAR_THE_END = 2  # rows at most stand below a game's final totals
_FEW_ROUNDS = 2  # may well add up to the next by chance


class TakenFor(Enum):
    ROUND = auto()
    TOTALS = auto()
    OTHER = auto()


class RowVerdict(NamedTuple):
    taken_for: TakenFor
    is_sure: bool = True
    reason: str = ""


SURE_ROUND = RowVerdict(TakenFor.ROUND)
_SURE_TOTALS = RowVerdict(TakenFor.TOTALS)
_SURE_OTHER = RowVerdict(TakenFor.OTHER)


def verdict_on(suspect: Suspect) -> RowVerdict:
    """Return the first verdict that any guess gives. With none, it is a round."""
    for guess in _GUESSES:
        if verdict := guess(suspect):
            return verdict
    return SURE_ROUND


def _by_its_label(suspect: Suspect) -> RowVerdict | None:
    """Believe a label such as Total or Average."""
    if says_total(suspect.label):
        return _SURE_TOTALS
    if says_statistic(suspect.label) or says_no_name(suspect.label):
        return _SURE_OTHER
    return None


def _as_the_last_totals_again(suspect: Suspect) -> RowVerdict | None:
    """Take a row for totals if it changes no running total, and is set apart or at the end."""
    if not suspect.walk.layout.is_running or not suspect.rounds_above:
        return None
    is_unchanged = not any(suspect.points.values())
    is_in_last_two = len(suspect.below) < 2
    if is_unchanged and (suspect.is_set_apart or is_in_last_two):
        return _SURE_TOTALS
    return None


def _as_totals(suspect: Suspect) -> RowVerdict | None:
    """Take a row for totals if it is the sum of the rounds above, and hardly by chance."""
    walk = suspect.walk
    if walk.layout.is_running or not suspect.adds_up:
        return None
    is_impossible = suspect.fit == IMPOSSIBLE
    if walk.is_numbered and (suspect.label or suspect.rounds_above > 1 or is_impossible):
        return _SURE_TOTALS
    if _is_carried_on(suspect):
        return _SURE_TOTALS
    if suspect.rounds_above == 1 or not any(suspect.numbers.values()):
        return None
    if is_impossible:
        is_near_the_end = len(suspect.below) <= _NEAR_THE_END
        is_likely = is_near_the_end or suspect.rounds_above > _FEW_ROUNDS or suspect.rounds_suit
        return _SURE_TOTALS if is_likely else None
    is_so_far = len(agreeing(suspect.numbers, walk.sums.so_far)) == len(suspect.numbers)
    if not is_so_far or not (walk.has_totals or suspect.is_at_foot):
        return None
    if suspect.is_set_apart:
        return _SURE_TOTALS
    return RowVerdict(TakenFor.OTHER, is_sure=False, reason="the totals")


def _is_carried_on(suspect: Suspect) -> bool:
    """Return whether the next row but one adds the next to it, as totals between rounds do."""
    walk = suspect.walk
    below = suspect.below
    if len(below) < 2 or walk.is_plainly_a_round(below[1]):
        return False
    points = walk.numbers(below[0])
    totals = walk.numbers(below[1])
    carried = {name: suspect.numbers.get(name, 0) + points.get(name, 0) for name in totals}
    return any(points.values()) and bool(totals) and totals == carried


def _as_a_usual_figure(suspect: Suspect) -> RowVerdict | None:
    """Leave out the places, the averages or the like, worked out from the rounds above."""
    walk = suspect.walk
    has_own_label = bool(suspect.label) and walk.is_numbered
    has_fractions = any(map(values.is_fraction, suspect.written.texts()))
    is_unlike_rounds = suspect.is_set_apart or suspect.rounds_suit or has_fractions
    if not (has_own_label or (suspect.is_at_foot and is_unlike_rounds)):
        return None
    what = worked_out_from_game(suspect.figures, walk.rounds, walk.arithmetic.possible)
    if what is None:
        return None
    if suspect.fit == WON and not has_fractions:
        if has_own_label:
            return RowVerdict(TakenFor.OTHER, is_sure=False, reason=what)
        # Only the wins are worth a doubt: a won round too often matches the others by chance.
        return RowVerdict(TakenFor.ROUND, is_sure=what is not WorkedOutAs.WINS)
    is_by_chance = walk.arithmetic.possible.coincidence ** len(suspect.numbers) > _OFTEN
    could_be_slip = is_by_chance and suspect.is_one_slip_out and what is not WorkedOutAs.PLACES
    if could_be_slip and not suspect.is_set_apart and not has_fractions:
        return RowVerdict(TakenFor.ROUND, is_sure=False)
    return RowVerdict(TakenFor.OTHER, reason=what)


def _as_fractions(suspect: Suspect) -> RowVerdict | None:
    """Leave out a row of fractions, which cannot be points."""
    if mostly(map(values.is_fraction, suspect.written.texts())):
        return _SURE_OTHER
    return None


def _as_totals_with_a_slip(suspect: Suspect) -> RowVerdict | None:
    """Take an impossible round for totals if it is their sum for at least half of the players."""
    if suspect.walk.layout.is_running or suspect.fit != IMPOSSIBLE:
        return None
    if len(suspect.agreeing) < len(suspect.numbers) / 2:
        return None
    if not any(_is_beyond_any_round(suspect, name) for name in suspect.agreeing):
        return None
    ends_a_game = len(suspect.below) <= _NEAR_THE_END and suspect.rounds_above > _FEW_ROUNDS
    return _SURE_TOTALS if suspect.is_set_apart or ends_a_game else None


def _is_beyond_any_round(suspect: Suspect, name: str) -> bool:
    """Return whether a player's number is larger than their rounds, and so no round's by chance."""
    largest = max(abs(scores.get(name, 0)) for scores in suspect.walk.recent_rounds)
    return abs(suspect.numbers[name]) > largest


def _as_counted_in_the_totals(suspect: Suspect) -> RowVerdict | None:
    """Count a row such as a bonus, if a row of totals below it takes it in."""
    walk = suspect.walk
    if not suspect.label or walk.layout.is_running or not any(suspect.points.values()):
        return None
    sums = add_up([walk.sums.so_far, suspect.points])
    for numbers in map(walk.numbers, suspect.below):
        if len(numbers) > 1 and len(agreeing(numbers, sums)) == len(numbers):
            return SURE_ROUND
        sums = add_up([sums, numbers])
    return None


def _as_a_won_round(suspect: Suspect) -> RowVerdict | None:
    """Count a row that has a winner; with a doubt, if the numbering leaves no room for it."""
    if suspect.fit != WON:
        return None
    if suspect.written.is_repeat:  # which gets a doubt of its own
        return SURE_ROUND
    walk = suspect.walk
    next_number = walk.last_number + 1 if walk.last_number else 0
    is_between = bool(suspect.below) and suspect.below[0].number == next_number
    is_above = suspect.is_on_top and bool(suspect.label) and walk.is_numbered
    return RowVerdict(TakenFor.ROUND, is_sure=not (is_above or is_between))


def _by_its_place(suspect: Suspect) -> RowVerdict | None:
    """Leave out a row that is above round 1, below the totals, or not among the rounds told."""
    walk = suspect.walk
    if len(walk.told_rounds) > 1:
        return _SURE_OTHER
    if not walk.is_numbered or suspect.written.is_repeat or len(suspect.numbers) < 2:
        return None
    follows_totals = walk.has_totals and not walk.sums.has_rounds_since_totals
    if (follows_totals and suspect.is_at_foot) or (suspect.is_on_top and suspect.label):
        return _SURE_OTHER
    return None


def _as_an_odd_one_out(suspect: Suspect) -> RowVerdict | None:
    """Doubt a row with a label and no winner, among rounds that have numbers or winners."""
    walk = suspect.walk
    if not suspect.label or suspect.written.is_repeat:
        return None
    if not walk.is_numbered and not walk.arithmetic.are_won(walk.recent_rounds):
        return None
    taken_for = TakenFor.ROUND if suspect.is_one_slip_out else TakenFor.OTHER
    return RowVerdict(taken_for, is_sure=False)


_GUESSES: Sequence[Callable[[Suspect], RowVerdict | None]] = (
    _by_its_label,
    _as_the_last_totals_again,
    _as_totals,
    _as_a_usual_figure,
    _as_fractions,
    _as_totals_with_a_slip,
    _as_counted_in_the_totals,
    _as_a_won_round,
    _by_its_place,
    _as_an_odd_one_out,
)
