"""The rules of one Ladder: what builds it, what Gazumps it, and what swaps into it."""

from typing import Literal, NamedTuple

from ladder_cli.games.ladders_up.pack import (
    ANIMALS,
    WILDS,
    animal,
    card_name,
    colourway_of,
    rung_of,
)
from ladder_cli.games.ladders_up.rules import Rules

Fault = Literal[
    "wrong-animal",
    "wrong-colourway",
    "not-yours",
    "no-wild",
    "own-ladder",
    "too-short",
    "wild-kangaroo",
    "complete",
    "colour-unknown",  # only of a typed play, which hangs on a colour that was not typed
]


class Ladder(NamedTuple):
    """A Ladder on the table, with its cards from the Antelope up."""

    number: int
    owner: str
    colourway: str
    cards: tuple[str, ...] = ()
    peak: int = 0  # the most cards it has ever held

    @property
    def needs(self) -> int:
        """The rung of the next card, from 1 for the Antelope."""
        return len(self.cards) + 1

    @property
    def locked(self) -> bool:
        """Whether it was Gazumped, and is not yet as tall as it has been."""
        return len(self.cards) < self.peak

    @property
    def complete(self) -> bool:
        return len(self.cards) == len(ANIMALS)

    def holding(self, cards: tuple[str, ...]) -> "Ladder":
        """Return this Ladder with other cards in it."""
        return Ladder(self.number, self.owner, self.colourway, cards, max(self.peak, len(cards)))

    def limit(self, rules: Rules) -> str | None:
        """Return the only colourway that fits now, or None if any does."""
        return self.colourway if self.locked or rules["colourways"] == "single" else None

    def limited_rungs(self, rules: Rules) -> int:
        """Return the highest rung at which a card still to be built must match the colourway."""
        # This is `limit`, foreseen for the bots: change both.
        return len(ANIMALS) if rules["colourways"] == "single" else self.peak

    def open_to(self, player: str, rules: Rules) -> bool:
        """Return whether a player may build or swap here."""
        return player == self.owner or not (self.locked or rules["ladders"] == "own")


# Each check returns the codes of all a play's faults, so none means that it is legal.


def build_faults(ladder: Ladder, card: str, player: str, rules: Rules) -> list[Fault]:
    """Return why a player may not build a card on a Ladder.

    >>> rules = {"ladders": "shared", "colourways": "mixed"}
    >>> ladder = Ladder(1, "Ann", "red", ("red-antelope",))
    >>> build_faults(ladder, "blue-bear", "Bo", rules)
    []
    >>> build_faults(ladder, "red-camel", "Bo", rules)
    ['wrong-animal']
    >>> gazumped = ladder._replace(peak=3)
    >>> build_faults(gazumped, "blue-bear", "Bo", rules)
    ['not-yours', 'wrong-colourway']
    """
    faults: list[Fault] = []
    if not ladder.open_to(player, rules):
        faults.append("not-yours")
    if card not in WILDS:
        faults += _misfits(card, ladder.needs, ladder.limit(rules))
    return faults


def swap_faults(ladder: Ladder, card: str, player: str, rules: Rules) -> list[Fault]:
    """Return why a player may not swap a card for a wild in a Ladder.

    >>> rules = {"ladders": "shared", "colourways": "mixed"}
    >>> ladder = Ladder(1, "Ann", "red", ("red-antelope", "unicorn", "red-camel"))
    >>> swap_faults(ladder, "blue-bear", "Bo", rules)
    []
    >>> swap_faults(ladder, "blue-camel", "Bo", rules)
    ['no-wild']
    """
    if card in WILDS:
        return ["no-wild"]
    rung = rung_of(card)
    if rung > len(ladder.cards) or ladder.cards[rung - 1] not in WILDS:
        return ["no-wild"]
    faults: list[Fault] = []
    if not ladder.open_to(player, rules):
        faults.append("not-yours")
    return faults + _misfits(card, rung, ladder.limit(rules))


def gazump_faults(ladder: Ladder, card: str, player: str) -> list[Fault]:
    """Return why a player may not Gazump a Ladder with a card.

    >>> ladder = Ladder(1, "Ann", "red", ("red-antelope", "blue-bear"))
    >>> gazump_faults(ladder, "red-camel", "Bo")
    []
    >>> gazump_faults(ladder, "blue-camel", "Ann")
    ['own-ladder', 'wrong-colourway']
    """
    if ladder.complete:
        return ["complete"]
    faults: list[Fault] = []
    if player == ladder.owner:
        faults.append("own-ladder")
    if len(ladder.cards) < 2:
        faults.append("too-short")
    if card not in WILDS:
        faults += _misfits(card, ladder.needs, ladder.colourway)
    elif ladder.needs == len(ANIMALS):
        faults.append("wild-kangaroo")
    return faults


def _misfits(card: str, rung: int, colourway: str | None) -> list[Fault]:
    """Return why an animal does not fit at a rung. With no colourway, any will do."""
    faults: list[Fault] = []
    if rung_of(card) != rung:
        faults.append("wrong-animal")
    if colourway is not None and colourway_of(card) != colourway:
        faults.append("wrong-colourway")
    return faults


def what_it_needs(ladder: Ladder, rules: Rules) -> str:
    """Return the next card of a Ladder, in words.

    >>> gazumped = Ladder(1, "Ann", "red", ("red-antelope",), peak=3)
    >>> what_it_needs(gazumped, {"colourways": "mixed"})
    'the red Bear, or a wild'
    """
    if ladder.complete:
        return "nothing: it is complete"
    colourway = ladder.limit(rules) if ladder.cards else None
    if colourway == "":  # there is a limit, but nobody has said what it is
        return f"the {animal(ladder.needs)} of its colourway, or a wild"
    which = f"the {colourway}" if colourway else "any"
    return f"{which} {animal(ladder.needs)}, or a wild"


def explain(fault: Fault, ladder: Ladder, card: str) -> str:
    """Return a fault in words."""
    name = card_name(card)
    match fault:
        case "wrong-animal":
            return f"{name} is not the {animal(ladder.needs)} that the Ladder needs"
        case "wrong-colourway":
            return f"{name} is not in the Ladder's colourway, {ladder.colourway}"
        case "not-yours" if ladder.locked:
            return f"only {ladder.owner} may play on this locked Ladder"
        case "not-yours":
            return f"only {ladder.owner} may play on this Ladder"
        case "no-wild" if card in WILDS:
            return "only an animal can be swapped for a wild"
        case "no-wild":
            return f"the Ladder holds no wild that {name} could replace"
        case "own-ladder":
            return "nobody may Gazump their own Ladder"
        case "too-short":
            return "a Ladder must hold at least two cards to be Gazumped"
        case "wild-kangaroo":
            return "a wild cannot stand in for the Kangaroo in a Gazump"
        case "colour-unknown":
            return f"{name} fits only if it is in the Ladder's colourway"
        case "complete":
            return "the Ladder is complete, so it needs no card"
