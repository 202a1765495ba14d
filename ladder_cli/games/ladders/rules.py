"""The rules of Ladders: its house rules, and how a hand falls into runs and what it scores.

Six cards are complete when all are in runs of three or more. With a seventh, which was just picked
up and always comes last, they can end the round. No run crosses suits, so each suit is grouped
alone, from a bit mask, and the answer is remembered.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypedDict

from ladder_cli.cards.deck import DECK, RANK, SUITS, Card
from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict("_Hyphenated", {"score-card": Literal["picked", "any"]})


class Rules(SharedRules, _Hyphenated):
    ace: Literal["high", "both"]
    gaps: bool


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule("ace", "high", ("high", "both"), "With both, A 2 3 is a run as well as Q K A."),
    HouseRule(
        "score-card",
        "picked",
        ("picked", "any"),
        "The leftover card that may score: the one just picked up, or the best of any.",
    ),
    HouseRule(
        "gaps",
        False,
        (False, True),
        "A card one rank clear of two or more consecutive cards of its suit is no stray.",
    ),
)

HAND_SIZE = 6
ALL_IN_RUNS = 20  # points for ending the round with all seven cards in runs
STRAY = -5  # points for each stray in the other hand
ACE = 14  # its value, when high

VALUE = {card: ACE if rank == 1 else rank for card, rank in RANK.items()}
SUIT = {card: SUITS.index(card[-1]) for card in DECK}
# By suit and value. An ace is there twice, as 1 and as 14.
_CARD = {(SUIT[card], value): card for card in DECK for value in (RANK[card], VALUE[card])}


class Grouping(NamedTuple):
    """Cards sorted into their parts. Pairs and forgiven cards are in no run, yet are no strays."""

    runs: tuple[tuple[Card, ...], ...]
    pairs: tuple[tuple[Card, ...], ...]
    forgiven: tuple[Card, ...]
    strays: tuple[Card, ...]

    @property
    def all_in_runs(self) -> bool:
        return not (self.strays or self.pairs or self.forgiven)


def is_valid(cards: Sequence[Card], rules: Rules) -> bool:
    """Return whether six cards are complete, or seven can end the round.

    >>> rules = {"ace": "high", "gaps": False, "score-card": "picked"}
    >>> is_valid("4S 5S 6S 9H 10H JH".split(), rules)
    True
    >>> is_valid("4S 5S 6S 7S 10H JH".split(), rules)
    False
    """
    if len(cards) == HAND_SIZE:
        return all_in_runs(cards, rules)
    return ending_score(cards, rules) is not None


def all_in_runs(cards: Iterable[Card], rules: Rules) -> bool:
    """Return whether every card is in a run of three or more.

    >>> all_in_runs("QS KS AS".split(), {"ace": "high", "gaps": False})
    True
    >>> all_in_runs("AS 2S 3S".split(), {"ace": "high", "gaps": False})
    False
    >>> all_in_runs("AS 2S 3S".split(), {"ace": "both", "gaps": False})
    True
    """
    for suit, mask in enumerate(suit_masks(cards)):
        if mask and not group_suit(suit, mask, rules["ace"], rules["gaps"]).all_in_runs:
            return False
    return True


def ending_score(seven: Sequence[Card], rules: Rules) -> int | None:
    """Return the points for ending the round with these cards, or None if they cannot end it.

    >>> rules = {"ace": "high", "gaps": False, "score-card": "picked"}
    >>> ending_score("4S 5S 6S 7S 8S 9S 7H".split(), rules)
    7
    >>> ending_score("4D 5D 6D 7D 9H 10H JH".split(), rules)
    20
    """
    if all_in_runs(seven, rules):
        return ALL_IN_RUNS
    card = scoring_card(seven, rules)
    return None if card is None else VALUE[card]


def scoring_card(seven: Sequence[Card], rules: Rules) -> Card | None:
    """Return the leftover card that may score, if any.

    >>> seven = "KH 4S 5S 6S 7S 8S 9S".split()
    >>> print(scoring_card(seven, {"ace": "high", "gaps": False, "score-card": "picked"}))
    None
    >>> scoring_card(seven, {"ace": "high", "gaps": False, "score-card": "any"})
    'KH'
    """
    if rules["score-card"] == "any":
        return best_leftover(seven, rules)
    return seven[-1] if all_in_runs(seven[:-1], rules) else None


def best_leftover(seven: Sequence[Card], rules: Rules) -> Card | None:
    """Return the highest card that leaves the other six complete, if any does.

    >>> best_leftover("4D 5D 6D 7D 9H 10H JH".split(), {"ace": "high", "gaps": False})
    '7D'
    """
    spare = [card for card in seven if all_in_runs(without(seven, card), rules)]
    return max(spare, key=VALUE.__getitem__, default=None)


def held_score(cards: Iterable[Card], rules: Rules) -> int:
    """Return the points for a hand that is held when the round ends.

    >>> held_score("8C 9C JC 2C JH QS".split(), {"ace": "high", "gaps": False})
    -20
    >>> held_score("8C 9C JC 2C JH QS".split(), {"ace": "high", "gaps": True})
    -15
    """
    return STRAY * sum(len(grouping.strays) for grouping in _groupings(cards, rules))


def mends(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[Card, list[Card]]]:
    """Yield each card that could be replaced to make the hand valid, with its replacements.

    >>> list(mends("4S 5S 6S 9H 10H 2C".split(), {"ace": "high", "gaps": False}))
    [('2C', ['8H', 'JH'])]
    """
    others = [card for card in DECK if card not in cards]
    for at, old in enumerate(cards):
        fits = [new for new in others if is_valid([*cards[:at], new, *cards[at + 1 :]], rules)]
        if fits:
            yield old, fits


def without(cards: Sequence[Card], card: Card | None) -> list[Card]:
    return [each for each in cards if each != card]


def group(cards: Iterable[Card], rules: Rules) -> Grouping:
    """Return the grouping of some cards that has the fewest strays.

    >>> grouping = group("8C 9C 10C 2H 3H QS".split(), {"ace": "high", "gaps": False})
    >>> grouping.runs, grouping.pairs, grouping.strays
    ((('8C', '9C', '10C'),), (('2H', '3H'),), ('QS',))
    """
    suits = _groupings(cards, rules)
    return Grouping(
        runs=tuple(run for suit in suits for run in suit.runs),
        pairs=tuple(pair for suit in suits for pair in suit.pairs),
        forgiven=tuple(card for suit in suits for card in suit.forgiven),
        strays=tuple(card for suit in suits for card in suit.strays),
    )


def suit_masks(cards: Iterable[Card]) -> list[int]:
    """Return a mask for each suit, with a bit set at each value held."""
    masks = [0] * len(SUITS)
    for card in cards:
        masks[SUIT[card]] |= 1 << VALUE[card]
    return masks


@cache
def group_suit(suit: int, mask: int, ace: str, gaps: bool) -> Grouping:
    """Return the best grouping of one suit's cards, under the house rules `ace` and `gaps`."""
    # The longest stretches are always best, so only the ace's place is a choice.
    values = [value for value in range(2, ACE + 1) if mask >> value & 1]
    ace_high = _group_values(suit, values, gaps)
    if ace != "both" or ACE not in values:
        return ace_high
    ace_low = _group_values(suit, [1, *values[:-1]], gaps)
    return min(
        ace_high, ace_low, key=lambda way: (len(way.strays), len(way.forgiven), len(way.pairs))
    )


def _groupings(cards: Iterable[Card], rules: Rules) -> list[Grouping]:
    ace = rules["ace"]
    gaps = rules["gaps"]
    return [group_suit(suit, mask, ace, gaps) for suit, mask in enumerate(suit_masks(cards))]


def _group_values(suit: int, values: list[int], gaps: bool) -> Grouping:
    stretches = _stretches(values)
    longer = [stretch for stretch in stretches if len(stretch) > 1]
    lone = [stretch[0] for stretch in stretches if len(stretch) == 1]
    one_rank_clear = {value for each in longer for value in (each[0] - 2, each[-1] + 2)}
    forgivable = one_rank_clear if gaps else set()
    groups = [tuple(_CARD[suit, value] for value in stretch) for stretch in longer]
    return Grouping(
        runs=tuple(cards for cards in groups if len(cards) > 2),
        pairs=tuple(cards for cards in groups if len(cards) == 2),
        forgiven=tuple(_CARD[suit, value] for value in lone if value in forgivable),
        strays=tuple(_CARD[suit, value] for value in lone if value not in forgivable),
    )


def _stretches(values: list[int]) -> list[list[int]]:
    """Return rising values, parted wherever one is missing.

    >>> _stretches([2, 3, 4, 7, 9, 10])
    [[2, 3, 4], [7], [9, 10]]
    """
    stretches: list[list[int]] = []
    for value in values:
        if stretches and stretches[-1][-1] == value - 1:
            stretches[-1].append(value)
        else:
            stretches.append([value])
    return stretches
