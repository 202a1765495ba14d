"""The rules of one Ladder: what builds it, what Gazumps it, and what swaps into it."""

from typing import NamedTuple

from ladder_cli.games.ladders_up.pack import (
    ANIMALS,
    WILDS,
    animal,
    card_name,
    colourway_of,
    rung_of,
)
from ladder_cli.games.ladders_up.rules import Rules


class Ladder(NamedTuple):
    number: int
    owner: str
    colourway: str
    cards: tuple[str, ...] = ()
    peak: int = 0  # the most cards it has ever held

    @property
    def needs(self) -> int:
        return len(self.cards) + 1

    @property
    def locked(self) -> bool:
        return len(self.cards) < self.peak

    @property
    def complete(self) -> bool:
        return len(self.cards) == len(ANIMALS)

    def holding(self, cards: tuple[str, ...]) -> "Ladder":
        return Ladder(self.number, self.owner, self.colourway, cards, max(self.peak, len(cards)))

    def limit(self, rules: Rules) -> str | None:
        """Return the only colourway that fits now, or None if any does."""
        return self.colourway if self.locked or rules["colourways"] == "single" else None

    def limited_rungs(self, rules: Rules) -> int:
        """Return the highest rung at which a card still to be built must match the colourway."""
        return len(ANIMALS) if rules["colourways"] == "single" else self.peak

    def open_to(self, player: str, rules: Rules) -> bool:
        return player == self.owner or not (self.locked or rules["ladders"] == "own")


# Each check gives the codes of all its faults, so none means that the play is legal.


def build_faults(ladder: Ladder, card: str, player: str, rules: Rules) -> list[str]:
    faults = [] if ladder.open_to(player, rules) else ["not-yours"]
    return faults + _misfits(card, ladder.needs, ladder.limit(rules))


def swap_faults(ladder: Ladder, card: str, player: str, rules: Rules) -> list[str]:
    if (
        card in WILDS
        or rung_of(card) >= ladder.needs
        or ladder.cards[rung_of(card) - 1] not in WILDS
    ):
        return ["no-wild"]
    faults = [] if ladder.open_to(player, rules) else ["not-yours"]
    return faults + _misfits(card, rung_of(card), ladder.limit(rules))


def gazump_faults(ladder: Ladder, card: str, player: str) -> list[str]:
    if ladder.complete:
        return ["complete"]
    faults = ["own-ladder"] if player == ladder.owner else []
    faults += ["too-short"] if len(ladder.cards) < 2 else []
    faults += ["wild-kangaroo"] if card in WILDS and ladder.needs == len(ANIMALS) else []
    return faults + _misfits(card, ladder.needs, ladder.colourway)


def _misfits(card: str, rung: int, colourway: str | None) -> list[str]:
    if card in WILDS:
        return []
    faults = [] if rung_of(card) == rung else ["wrong-animal"]
    return faults if colourway in (None, colourway_of(card)) else [*faults, "wrong-colourway"]


def what_it_needs(ladder: Ladder, rules: Rules) -> str:
    if ladder.complete:
        return "nothing: it is complete"
    colourway = ladder.limit(rules) if ladder.cards else None
    if colourway == "":  # there is a limit, but nobody has said what it is
        return f"the {animal(ladder.needs)} of its colourway, or a wild"
    which = f"the {colourway}" if colourway else "any"
    return f"{which} {animal(ladder.needs)}, or a wild"


def explain(fault: str, ladder: Ladder, card: str) -> str:
    name = card_name(card)
    match fault:
        case "wrong-animal":
            return f"{name} is not the {animal(ladder.needs)} that the Ladder needs"
        case "wrong-colourway":
            return f"{name} is not in the Ladder's colourway, {ladder.colourway}"
        case "not-yours":
            return (
                f"only {ladder.owner} may play on this {'locked ' if ladder.locked else ''}Ladder"
            )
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
        case _:
            return "the Ladder is complete, so it needs no card"
