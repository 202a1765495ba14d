"""LaddersUp!: empty a Personal Stack onto Ladders of animals."""

from typing import ClassVar

from ladder_cli.engine.fields import Field, Scope, Takes, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.referee import LaddersUpReferee, Result, begins_a_ladder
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
    "The Ladder's colourway, if its top card is another.",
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
_WILD = r"(?:a )?(?:unicorn|wild)\+?"
_REWORDINGS = {
    r"\b(?:a +)?ladder\b(?:'s)?|\bon +top\b(?! of)": " ",
    r"^(?:does|can|will) +(\S.*?) (?:gazump|gazumps) (?!with)(.+)": r"gazump \1 on \2",
    r"(.*\w.*) gazumps (.+)": r"gazump \1 on \2",
    r"\bgazump +(?!with)(\S.*) with (.+)": r"gazump \2 on \1",
    rf"\b(?:swap|replace) +{_WILD} +(?:for|with) (.+?) (?:in|on)\b": r"swap \1 on",
    rf"\b(?:swap|replace) +{_WILD} +(?:in|on) (.+) (?:for|with) (.+)": r"swap \2 on \1",
    rf"^(?:.*\bswap(?: in)?\b)?(.+?) (?:for|replaces?) +{_WILD} +(?:in|on)\b": r"swap \1 on",
    r"\badd (.+) to (.+)": r"\1 on \2",
    r"\bon +(?:a +)?locked\b": "locked on",
    r"\b(?:after|follows?)\b": "on",
    r"^(?!.*\bon(?:to)?\b)(\w[^,]*(?:,[^,]+)*),\W*(?:can +)?(?:play|put|build) (.+)": r"\2 on \1",
}
_EXAMPLES = {
    "gazump": "gazump red fox on red elephant",
    r"swap|replace|\bfor\b": "swap camel on antelope bear unicorn dolphin",
    "start|begin": "start with a unicorn",
}


class LaddersUp(Game[Rules, Result]):
    name = "ladders-up"
    title = "LaddersUp!"
    seats = range(2, MOST_PLAYERS + 1)
    default_rounds = 1
    house_rules = HOUSE_RULES
    fields = (_WINNER, _CARDS, _ON, _GAZUMP, _SWAP, _COLOURWAY, _LOCKED)
    example = "red dolphin on blue camel"
    examples = _EXAMPLES
    rewordings = _REWORDINGS
    own_words = "|".join(_OWN_WORDS)
    settable: ClassVar = {Field("stack", Scope.PLAYER, "A Personal Stack, from its top."): "stacks"}
    referee = LaddersUpReferee

    @property
    def hand_prompt(self) -> str:
        return "Cards to play (or gazump CARD, swap CARD):"

    def still_to_ask(self, cards: TypedCards) -> list[Field]:
        fields = []
        if all(cards[field.name] is None for field in (_CARDS, _GAZUMP, _SWAP)):
            fields.append(_CARDS)
        if cards[_ON.name] is None and not begins_a_ladder(cards[_CARDS.name]):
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
