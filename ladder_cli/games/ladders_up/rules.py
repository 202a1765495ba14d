"""The rules of LaddersUp!: its house rules, its cards, and the plays that can be made on a Ladder.

A card is text, such as `red-bear` or `unicorn`. A `Play` puts one on a `Ladder`, and is legal when
it has no faults. `plays` lists those that a `Situation` allows, and `after` makes one. A dealt
round, the bots and a typed question are all judged by these same functions.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypedDict

from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict("_Hyphenated", {"unicorns-plus": int})


class Rules(SharedRules, _Hyphenated):
    ladders: Literal["shared", "own"]
    colourways: Literal["mixed", "single"]
    packs: int | None
    unicorns: int


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule(
        "ladders",
        "shared",
        ("shared", "own"),
        "Anyone may build on a Ladder, or only its owner.",
    ),
    HouseRule(
        "colourways",
        "mixed",
        ("mixed", "single"),
        "Any colourway fits a Ladder, or only its own.",
    ),
    HouseRule(
        "packs",
        None,
        range(2, 11),
        "Packs in play. Unless set, one for every two players, rounded up, and at least 2.",
    ),
    HouseRule("unicorns", 3, range(11), "Unicorns in a pack."),
    HouseRule("unicorns-plus", 2, range(11), "Unicorn+ cards in a pack."),
)

MOST_PLAYERS = 8
STACK_SIZE = 15
HAND_SIZE = 5

ANIMALS = (
    "antelope",
    "bear",
    "camel",
    "dolphin",
    "elephant",
    "fox",
    "giraffe",
    "hippo",
    "iguana",
    "jaguar",
    "kangaroo",
)
COLOURWAYS = ("red", "yellow", "green", "blue", "purple")
UNICORN = "unicorn"
UNICORN_PLUS = "unicorn+"
WILDS = (UNICORN, UNICORN_PLUS)

# Each animal card, such as red-bear, and its colourway.
COLOURWAY = {f"{colourway}-{animal}": colourway for colourway in COLOURWAYS for animal in ANIMALS}
# An animal's place in a Ladder, from 1. One that is only being checked may have no colourway.
RUNG = {card: ANIMALS.index(card.rpartition("-")[2]) + 1 for card in (*COLOURWAY, *ANIMALS)}
STACK = "stack"  # in a move, the top card of the Personal Stack

PlayVerb = Literal["start", "build", "gazump", "swap"]
Fault = Literal[
    "wrong-animal",
    "wrong-colourway",
    "not-yours",
    "no-wild",
    "own-ladder",
    "too-short",
    "wild-kangaroo",
    "complete",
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


class Move(NamedTuple):
    """A move as a log holds it."""

    verb: PlayVerb | Literal["discard", "end"]
    source: str = ""  # a card of the hand, or STACK
    ladder: int = 0  # its number, except in a start
    colourway: str = ""  # of a start with a wild

    def __str__(self) -> str:
        words = (self.verb, self.source, self.colourway, str(self.ladder or ""))
        return " ".join(word for word in words if word)


END = Move("end")


class Situation(NamedTuple):
    """All that decides which plays a player has."""

    player: str
    hand: tuple[str, ...]
    top: str | None  # of the Personal Stack
    ladders: tuple[Ladder, ...]

    def new_ladder(self, colourway: str) -> Ladder:
        """Return an empty Ladder of the player's, with the lowest number that is free."""
        taken = {ladder.number for ladder in self.ladders}
        number = 1
        while number in taken:
            number += 1
        return Ladder(number, self.player, colourway)


class Play(NamedTuple):
    """A card played on a Ladder, with the Ladder as it stands beforehand."""

    verb: PlayVerb
    card: str
    ladder: Ladder  # empty, for a start
    from_stack: bool = False

    @property
    def move(self) -> Move:
        source = STACK if self.from_stack else self.card
        if self.verb != "start":
            return Move(self.verb, source, self.ladder.number)
        if self.card in WILDS:
            return Move("start", source, 0, self.ladder.colourway)
        return Move("start", source)

    def faults(self, player: str, rules: Rules) -> list[Fault]:
        """Return why a player may not make this play; nothing, if it is legal."""
        verb, card, ladder, _ = self
        if verb == "gazump":
            return gazump_faults(ladder, card, player)
        if verb == "swap":
            return _swap_faults(ladder, card, player, rules)
        return build_faults(ladder, card, player, rules)


def plays(situation: Situation, rules: Rules) -> Iterator[Play]:
    """Yield every legal play, the Personal Stack's first.

    >>> rules = {"ladders": "shared", "colourways": "mixed"}
    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "unicorn"))
    >>> situation = Situation("Ann", ("blue-bear", "blue-fox"), "red-camel", (ladder,))
    >>> [str(play.move) for play in plays(situation, rules)]
    ['build stack 1', 'gazump stack 1', 'swap blue-bear 1']
    """
    for verb, card, ladder, from_stack in candidates(situation):
        play = Play(verb, card, ladder, from_stack)
        if not play.faults(situation.player, rules):
            yield play


def candidates(
    situation: Situation, colourways: Sequence[str] = COLOURWAYS
) -> Iterator[tuple[PlayVerb, str, Ladder, bool]]:
    """Yield the fields of each `Play` that is worth checking, the Personal Stack's first.

    Its card is a wild or the animal for its rung, but it may still have faults. A wild starts a
    Ladder in each of `colourways`.
    """
    sources = [(card, False) for card in dict.fromkeys(situation.hand)]
    if situation.top:
        sources.insert(0, (situation.top, True))
    for card, from_stack in sources:
        rung = RUNG.get(card)  # a wild has none
        for ladder in situation.ladders:
            height = len(ladder.cards)
            if rung is None or rung == height + 1:
                yield "build", card, ladder, from_stack
                yield "gazump", card, ladder, from_stack
            elif rung <= height and not from_stack and ladder.cards[rung - 1] in WILDS:
                yield "swap", card, ladder, False
        if rung is None:
            for colourway in colourways:
                yield "start", card, situation.new_ladder(colourway), from_stack
        elif rung == 1:
            yield "start", card, situation.new_ladder(COLOURWAY[card]), from_stack


def play_of(move: Move, situation: Situation) -> Play | None:
    """Return the play that a move names, legal or not.

    There is none for a move that closes the turn, or whose Ladder or stack card is not there.
    """
    from_stack = move.source == STACK
    card = situation.top if from_stack else move.source
    if card is None or move.verb == "discard" or move.verb == "end":
        return None
    if move.verb == "start":
        colourway = COLOURWAY.get(card, move.colourway)
        return Play(move.verb, card, situation.new_ladder(colourway), from_stack)
    for ladder in situation.ladders:
        if ladder.number == move.ladder:
            return Play(move.verb, card, ladder, from_stack)
    return None


def after(situation: Situation, play: Play) -> tuple[Situation, tuple[str, ...]]:
    """Return the position after a play, and the cards that it sends to the Discard Stack.

    No card has yet been turned up or drawn.

    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "unicorn"))
    >>> situation = Situation("Ann", ("blue-bear",), "red-camel", (ladder,))
    >>> swapped, _ = after(situation, Play("swap", "blue-bear", ladder))
    >>> swapped.hand
    ('unicorn',)
    >>> _, spent = after(situation, Play("gazump", "red-camel", ladder, from_stack=True))
    >>> spent
    ('unicorn', 'red-camel')
    """
    player, hand, top, ladders = situation
    verb, card, ladder, from_stack = play
    if from_stack:
        top = None
    else:
        hand = without(hand, card)
    spent: tuple[str, ...] = ()
    if verb == "gazump":
        spent = (*ladder.cards[1:], card)
    elif verb == "swap":
        wild = ladder.cards[RUNG[card] - 1]
        hand = (*hand, wild)
    standing = list(ladders)
    if verb != "start":
        standing.remove(ladder)
    changed = ladder_after(play)
    if changed.complete:
        spent = changed.cards
    else:
        standing.append(changed)
        standing.sort()
    return Situation(player, hand, top, tuple(standing)), spent


def ladder_after(play: Play) -> Ladder:
    """Return the Ladder as a play leaves it.

    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "blue-bear"), peak=2)
    >>> gazumped = ladder_after(Play("gazump", "red-camel", ladder))
    >>> gazumped.cards, gazumped.locked
    (('red-antelope',), True)
    >>> ladder_after(Play("build", "red-bear", gazumped)).locked
    False
    """
    verb, card, ladder, _ = play
    if verb == "gazump":
        return ladder.holding(ladder.cards[:1])
    if verb == "swap":
        at = _rung_of(card) - 1
        return ladder.holding((*ladder.cards[:at], card, *ladder.cards[at + 1 :]))
    return ladder.holding((*ladder.cards, card))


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


def explain(fault: Fault, ladder: Ladder, card: str) -> str:
    name = card_name(card)
    match fault:
        case "wrong-animal":
            return f"{name} is not the {animal(ladder.needs)} that the Ladder needs"
        case "wrong-colourway":
            return f"{name} is not in the Ladder's colourway, {ladder.colourway}"
        case "not-yours":
            which = "locked Ladder" if ladder.locked else "Ladder"
            return f"only {ladder.owner} may play on this {which}"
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
        case "complete":
            return "the Ladder is complete, so it needs no card"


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


def packs_for(players: int, rules: Rules) -> int:
    """Return how many packs are in play.

    >>> packs_for(2, {"packs": None}), packs_for(5, {"packs": None}), packs_for(5, {"packs": 4})
    (2, 3, 4)
    """
    return rules["packs"] or max(2, (players + 1) // 2)


def all_cards(players: int, rules: Rules) -> list[str]:
    pack = list(COLOURWAY)
    pack += [UNICORN] * rules["unicorns"]
    pack += [UNICORN_PLUS] * rules["unicorns-plus"]
    return pack * packs_for(players, rules)


def copies_of(card: str, players: int, rules: Rules) -> int:
    """Return how many of a card the packs in play hold."""
    wilds = {UNICORN: rules["unicorns"], UNICORN_PLUS: rules["unicorns-plus"]}
    return packs_for(players, rules) * wilds.get(card, 1)


def animal(rung: int) -> str:
    """Return the name of the animal at a rung, such as Bear for 2."""
    return ANIMALS[rung - 1].title()


def card_name(card: str) -> str:
    """Return a card as people read it, such as red Bear."""
    colourway, _, kind = card.rpartition("-")
    return f"{colourway} {kind.title()}".lstrip()


def in_order(cards: Iterable[str]) -> list[str]:
    """Return cards from the Antelope up, with wilds last."""
    return sorted(cards, key=lambda card: (RUNG.get(card, len(ANIMALS) + 1), card))


def wilds_in(cards: tuple[str, ...]) -> int:
    return cards.count(UNICORN) + cards.count(UNICORN_PLUS)


def without(hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Return a hand less one copy of a card."""
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def _swap_faults(ladder: Ladder, card: str, player: str, rules: Rules) -> list[Fault]:
    """Return why a player may not swap a card for a wild in a Ladder.

    >>> rules = {"ladders": "shared", "colourways": "mixed"}
    >>> ladder = Ladder(1, "Ann", "red", ("red-antelope", "unicorn", "red-camel"))
    >>> _swap_faults(ladder, "blue-bear", "Bo", rules)
    []
    >>> _swap_faults(ladder, "blue-camel", "Bo", rules)
    ['no-wild']
    """
    if card in WILDS:
        return ["no-wild"]
    rung = _rung_of(card)
    if rung > len(ladder.cards) or ladder.cards[rung - 1] not in WILDS:
        return ["no-wild"]
    faults: list[Fault] = []
    if not ladder.open_to(player, rules):
        faults.append("not-yours")
    return faults + _misfits(card, rung, ladder.limit(rules))


def _misfits(card: str, rung: int, colourway: str | None) -> list[Fault]:
    """Return why an animal does not fit at a rung. With no colourway, any will do."""
    faults: list[Fault] = []
    if _rung_of(card) != rung:
        faults.append("wrong-animal")
    if colourway is not None and not card.startswith(f"{colourway}-"):
        faults.append("wrong-colourway")
    return faults


@cache
def _rung_of(card: str) -> int:
    """Return an animal's rung, even in a colourway of someone else's pack, as in orange-bear."""
    return RUNG[card.rpartition("-")[2]]
