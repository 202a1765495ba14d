"""LaddersUp!: empty a Personal Stack onto Ladders of animals."""

from collections.abc import Sequence
from typing import ClassVar

from ladder_cli.engine.fields import Field, Scope, Takes, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.referee import (
    IS_A_START,
    LaddersUpReferee,
    Result,
    begins_a_ladder,
)
from ladder_cli.games.ladders_up.rules import (
    ANIMALS,
    HAND_SIZE,
    HOUSE_RULES,
    MOST_PLAYERS,
    STACK_SIZE,
    Rules,
    all_cards,
    packs_for,
)
from ladder_cli.words import ARROW

_WINNER = Field("winner", Scope.ONE, "Who won a LaddersUp! round; or nobody.", "Who won?")
_CARDS = Field(
    "hand", Scope.CHECK, "Cards to build, or a whole Ladder.", labels=("play", "build", "put")
)
_ON = Field(
    "on",
    Scope.PLAY,
    "A LaddersUp! Ladder to play on: its top card, or all of it.",
    "On which Ladder? Type its top card:",
    labels=("onto", "on top of"),
    takes=Takes.LADDER,
)
_GAZUMP = Field(
    "gazump", Scope.CHECK, "Ask whether this card Gazumps the Ladder.", labels=("gazump with",)
)
_SWAP = Field(
    "swap", Scope.PLAY, "Ask whether this card swaps for a wild in the Ladder.", labels=("swap in",)
)
_COLOURWAY = Field(
    "colourway",
    Scope.PLAY,
    "The Ladder's colourway, if not its top card's.",
    labels=("colorway",),
    takes=Takes.COLOUR,
)
_LOCKED = Field(
    "locked", Scope.PLAY, "The Ladder was Gazumped, and is not yet rebuilt.", takes=Takes.NOTHING
)

# Animals, and letters that cannot be cards of the other games.
_OWN_WORDS = (
    *ANIMALS,
    r"unicorn|\bwild|gazump",
    r"\b(yellow|green|blue|purple)\b",
    r"\bred[ -][b-i]\b",  # red C
    rf"\ba(-| to | *({ARROW}) *)[b-i]\b",  # A-E
    r"\ba\W*b\b|\babc",  # A, B
)

# Questions in plain English, and the same in the words of the fields.
_WILD = r"(?:unicorn|wild)\+?"
_ASKS = r"(?:does|can|will|would|could|may)"
_REWORDINGS = {
    r"\b(?:after|follow|follows)\b": "on",
    r"^(\w.*?) +on +top\W+(play|put|build|gazump|swap) (.+)": r"\2 \3 on \1",
    r"\bladder\b(?:'s)?|\bon +top\b(?! of)|\bon\W*$": " ",
    r"\b(?:exchange|trade|replace|sub|substitute)\b(?: +with\b)?": "swap",
    r"\badd (.+) to (.+)": r"\1 on \2",
    r"\badd\b": "play",
    # The Ladder first, and then the play.
    rf"^(?!.*\bon\b)(\w.*?)\W+{_ASKS} +(play|put|build|gazump|swap) +(?:with |in )?(\w.*)": (
        r"\2 \3 on \1"
    ),
    rf"^{_ASKS} +(\S.*?) gazump (?!with)(.+)": r"gazump \1 on \2",
    r"(.*\w.*) gazumps (.+)": r"gazump \1 on \2",
    r"\bgazump +(?!with)(\S.*) with (.+)": r"gazump \2 on \1",
    rf"\bswap +{_WILD} +(?:for|with) (.+?) (?:in|on)\b": r"swap \1 on",
    rf"\bswap +{_WILD} +(?:in|on) (.+) (?:for|with) (.+)": r"swap \2 on \1",
    rf"^(?:.*\bswap(?: in)?\b)?(.+?) (?:for|replaces) +{_WILD} +(?:in|on)\b": r"swap \1 on",
    r"\bon +locked\b": "locked on",
}
_EXAMPLES = {
    "gazumped|locked": "red bear on red antelope, locked",
    "gazump": "gazump red fox on red elephant",
    r"swap|replace|\bfor\b": "swap camel on antelope bear unicorn dolphin",
    "start|begin": "start with a unicorn",
}
_STARTING = {"start", "starts", "begin", "begins", "open", "opens"}


class LaddersUp(Game[Rules, Result]):
    name = "ladders-up"
    title = "LaddersUp!"
    seats = range(2, MOST_PLAYERS + 1)
    default_rounds = 1
    house_rules = HOUSE_RULES
    fields = (_WINNER, _CARDS, _ON, _GAZUMP, _SWAP, _COLOURWAY, _LOCKED)
    example = "red dolphin on blue camel"
    is_ordered = True
    examples = _EXAMPLES
    rewordings = _REWORDINGS
    own_words = "|".join(_OWN_WORDS)
    settable: ClassVar = {Field("stack", Scope.PLAYER, "A Personal Stack, from its top."): "stacks"}
    referee = LaddersUpReferee

    @property
    def hand_prompt(self) -> str:
        return "Cards to play (or gazump CARD, swap CARD):"

    def meant_by(self, cards: TypedCards, passed_over: Sequence[str]) -> TypedCards:
        is_a_start = not _STARTING.isdisjoint(map(str.casefold, passed_over))
        return {**cards, IS_A_START: True} if is_a_start else cards

    def still_to_ask(self, cards: TypedCards) -> list[Field]:
        fields = []
        if all(cards[field.name] is None for field in (_CARDS, _GAZUMP, _SWAP)):
            fields.append(_CARDS)
        has_place = cards[_ON.name] is not None or IS_A_START in cards
        if not has_place and not begins_a_ladder(cards[_CARDS.name]):
            fields.append(_ON)
        return fields

    def dealt_rules(self, rules: Rules, players: int) -> Rules:
        packs = packs_for(players, rules)
        dealt = self.rules({**super().dealt_rules(rules, players), "packs": packs})
        cards = len(all_cards(players, dealt))
        needed = players * (STACK_SIZE + HAND_SIZE)
        if cards < needed:
            raise InputError(
                f"{players} players need {needed} cards, and {packs} packs hold {cards}. "
                "Raise the rule packs."
            )
        return dealt


GAME = LaddersUp()
