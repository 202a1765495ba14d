"""The rules of a hand: runs, strays, and what ending the round scores."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ladder_cli.deck import DECK, RANK, SUITS, Card
from ladder_cli.games.ladders.rules import Rules

HAND_SIZE = 6
ALL_IN_RUNS = 20
STRAY = -5
ACE = 14

VALUE = {card: ACE if rank == 1 else rank for card, rank in RANK.items()}
SUIT = {card: SUITS.index(card[-1]) for card in DECK}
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


def suit_masks(cards: Iterable[Card]) -> list[int]:
    """For each suit, a bit at each value held."""
    masks = [0] * len(SUITS)
    for card in cards:
        masks[SUIT[card]] |= 1 << VALUE[card]
    return masks


@cache
def group_suit(suit: int, mask: int, ace: str, gaps: bool) -> Grouping:
    """The best grouping. Longest stretches are always best, so only the ace's place is a choice."""
    values = [value for value in range(2, ACE + 1) if mask >> value & 1]
    readings = [values, [1, *values[:-1]]] if ace == "both" and ACE in values else [values]
    groupings = [_group_values(suit, reading, gaps) for reading in readings]
    return min(groupings, key=lambda g: (len(g.strays), len(g.forgiven), len(g.pairs)))


def _group_values(suit: int, values: list[int], gaps: bool) -> Grouping:
    stretches: list[list[int]] = []
    for value in values:
        if stretches and stretches[-1][-1] == value - 1:
            stretches[-1].append(value)
        else:
            stretches.append([value])
    clear = {end for s in stretches if gaps and len(s) > 1 for end in (s[0] - 2, s[-1] + 2)}
    cards = [tuple(_CARD[suit, value] for value in stretch) for stretch in stretches]
    alone = [stretch[0] for stretch in stretches if len(stretch) == 1]
    return Grouping(
        runs=tuple(stretch for stretch in cards if len(stretch) > 2),
        pairs=tuple(stretch for stretch in cards if len(stretch) == 2),
        forgiven=tuple(_CARD[suit, value] for value in alone if value in clear),
        strays=tuple(_CARD[suit, value] for value in alone if value not in clear),
    )


def _groupings(cards: Iterable[Card], rules: Rules) -> list[Grouping]:
    ace, gaps = rules["ace"], rules["gaps"]
    return [group_suit(suit, mask, ace, gaps) for suit, mask in enumerate(suit_masks(cards))]


def group(cards: Iterable[Card], rules: Rules) -> Grouping:
    suits = _groupings(cards, rules)
    return Grouping(*(sum(part, ()) for part in zip(*suits, strict=True)))


def all_in_runs(cards: Iterable[Card], rules: Rules) -> bool:
    for suit, mask in enumerate(suit_masks(cards)):
        if mask and not group_suit(suit, mask, rules["ace"], rules["gaps"]).all_in_runs:
            return False
    return True


def held_score(cards: Iterable[Card], rules: Rules) -> int:
    return STRAY * sum(len(suit.strays) for suit in _groupings(cards, rules))


def without(cards: Sequence[Card], card: Card) -> list[Card]:
    return [each for each in cards if each != card]


def leftovers(seven: Sequence[Card], rules: Rules) -> list[Card]:
    """Each card that leaves the other six complete, highest first."""
    spare = [card for card in seven if all_in_runs(without(seven, card), rules)]
    return sorted(spare, key=lambda card: -VALUE[card])


def scoring_card(seven: Sequence[Card], rules: Rules) -> Card | None:
    """The leftover card that may score. The last of the seven is the one picked up."""
    if rules["score-card"] == "any":
        return next(iter(leftovers(seven, rules)), None)
    return seven[-1] if all_in_runs(seven[:-1], rules) else None


def ending_score(seven: Sequence[Card], rules: Rules) -> int | None:
    """The points for ending the round with these cards, or None if they cannot end it."""
    if all_in_runs(seven, rules):
        return ALL_IN_RUNS
    card = scoring_card(seven, rules)
    return None if card is None else VALUE[card]


def is_valid(cards: Sequence[Card], rules: Rules) -> bool:
    """Six cards are complete, or seven can end the round."""
    if len(cards) == HAND_SIZE:
        return all_in_runs(cards, rules)
    return ending_score(cards, rules) is not None


def mends(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[Card, list[Card]]]:
    """Each card that could be replaced to make the hand valid, with its replacements."""
    others = [card for card in DECK if card not in cards]
    for at, old in enumerate(cards):
        if fits := [new for new in others if is_valid([*cards[:at], new, *cards[at + 1 :]], rules)]:
            yield old, fits
