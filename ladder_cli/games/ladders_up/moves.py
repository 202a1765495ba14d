"""LaddersUp! moves as people type them."""

from ladder_cli.engine.state import not_a_move, split_move
from ladder_cli.errors import IllegalError, InputError, quote
from ladder_cli.games.ladders_up.colours import our_colourway_named
from ladder_cli.games.ladders_up.pack import COLOURWAY, WILDS, card_name
from ladder_cli.games.ladders_up.plays import END, STACK, Move, PlayVerb, Situation, plays
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import read_card
from ladder_cli.words import series

FORMS = (
    "start CARD [COLOURWAY]",
    "build CARD LADDER",
    "gazump CARD LADDER",
    "swap CARD LADDER",
    "discard CARD",
    "end",
)
PATTERN = (
    r"end|discard \S+|start \S+( (red|yellow|green|blue|purple))?|(build|gazump|swap) \S+ [0-9]+"
)
_ON_A_LADDER: dict[str, PlayVerb] = {"build": "build", "gazump": "gazump", "swap": "swap"}
_FORM_OF = {form.split()[0]: form for form in FORMS}
_VERBS = {
    **dict.fromkeys(("start", "s"), "start"),
    **dict.fromkeys(("build", "b"), "build"),
    **dict.fromkeys(("gazump", "g"), "gazump"),
    **dict.fromkeys(("swap", "w"), "swap"),
    **dict.fromkeys(("discard", "d", "x"), "discard"),
    **dict.fromkeys(("end", "e"), "end"),
}
_FILLERS = ("on", "in", "ladder", "as")
STACK_WORDS = (STACK, "s", "top")  # each names the top card of the Personal Stack


def read_move(typed: str, situation: Situation, rules: Rules) -> Move:
    """Return the move that was typed. It may still be illegal."""
    verb, rest = split_move(typed.casefold(), _VERBS)
    words = [word for word in rest.split() if word not in _FILLERS]
    if verb == "end" and not words:
        return END
    if verb is None or verb == "end":
        raise not_a_move(typed, FORMS)
    if not words:
        raise InputError(f"say which card: {_FORM_OF[verb]}.")
    if verb == "start":
        return _read_start(words, situation)
    if verb == "discard":
        return Move("discard", _source(words, situation))
    *card_words, number = words
    if not card_words or not number.isdecimal():
        return _only_move(verb, _source(words, situation), situation, rules)
    source = _source(card_words, situation)
    if len(number) > 3:
        raise IllegalError(f"there is no Ladder {quote(number)}.")
    return Move(_ON_A_LADDER[verb], source, int(number))


def _only_move(verb: str, source: str, situation: Situation, rules: Rules) -> Move:
    """Return the move meant when no Ladder is named, if there is just one that it could be."""
    moves = [play.move for play in plays(situation, rules)]
    fits = [move for move in moves if move.verb == verb and move.source == source]
    if len(fits) != 1:
        example = fits[0] if fits else f"{verb} {source} 1"
        raise InputError(f"say which Ladder, such as {example}.")
    return fits[0]


def _read_start(words: list[str], situation: Situation) -> Move:
    # "start red g" names a Giraffe, but "start unicorn g" a colourway.
    is_one_card = len(words) == 1 or (len(words) == 2 and our_colourway_named(words[0]))
    colourway = None if is_one_card else our_colourway_named(words[-1])
    card_words = words[:-1] if colourway else words
    source = _source(card_words, situation)
    if source in WILDS and colourway is None:
        colourway = read_card(" ".join(card_words)).colourway
    card = situation.top if source == STACK else source
    if not colourway or colourway == COLOURWAY.get(card or ""):
        return Move("start", source)
    return Move("start", source, colourway=colourway)


def _source(words: list[str], situation: Situation) -> str:
    """Return the card meant; or `STACK`, if its top is named and the hand has no such card."""
    text = " ".join(words)
    if text in STACK_WORDS:
        return STACK
    if text in situation.hand:
        return text
    typed = read_card(text)
    held = sorted({card for card in situation.hand if typed.fits(card)})
    if len(held) > 1:
        raise InputError(f"{quote(text)} could be {series(map(card_name, held), 'or')}.")
    if held:
        return held[0]
    if situation.top and typed.fits(situation.top):
        return STACK
    return typed.card
