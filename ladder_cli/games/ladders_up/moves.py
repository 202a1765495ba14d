"""LaddersUp! moves as people type them."""

from ladder_cli.engine.typed_moves import not_a_move, split_move
from ladder_cli.errors import IllegalError, InputError, quote
from ladder_cli.games.ladders_up.colours import our_colourway_named
from ladder_cli.games.ladders_up.pack import COLOURWAY, WILDS, card_name
from ladder_cli.games.ladders_up.plays import END, STACK, Move, PlayVerb, Situation, plays_from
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
_VERBS = {
    word: verb
    for verb, short in zip((form.split()[0] for form in FORMS), "sbgwde", strict=True)
    for word in (verb, short)
} | {"x": "discard"}


def read_move(typed: str, situation: Situation, rules: Rules) -> Move:
    verb, rest = split_move(typed.casefold(), _VERBS)
    words = [word for word in rest.split() if word not in ("on", "in", "ladder", "as")]
    if verb == "end" and not words:
        return END
    if verb is None or verb == "end":
        raise not_a_move(typed, FORMS)
    if not words:
        raise InputError(f"say which card: {next(f for f in FORMS if f.startswith(verb))}.")
    if verb == "start":
        return _read_start(words, situation)
    if verb == "discard":
        return Move("discard", _source(words, situation))
    target = words.pop() if len(words) > 1 and words[-1].isdecimal() else None
    source = _source(words, situation)
    if target is None:
        fits = [play.move for play in plays_from(source, situation, rules) if play.verb == verb]
        if len(fits) != 1:
            example = fits[0] if fits else f"{verb} {source} 1"
            raise InputError(f"say which Ladder, such as {example}.")
        return fits[0]
    if len(target) > 3:
        raise IllegalError(f"there is no Ladder {quote(target)}.")
    return Move(_ON_A_LADDER[verb], source, int(target))


def _read_start(words: list[str], situation: Situation) -> Move:
    # "start red g" names a Giraffe, but "start unicorn g" a colourway.
    colourway = None
    if len(words) > 1 and not (len(words) == 2 and our_colourway_named(words[0])):
        colourway = our_colourway_named(words[-1])
    words = words[:-1] if colourway else words
    source = _source(words, situation)
    if source in WILDS and colourway is None:
        colourway = read_card(" ".join(words)).colourway
    own = COLOURWAY.get((situation.top or "") if source == STACK else source)
    return Move("start", source, colourway=colourway if colourway and colourway != own else "")


def _source(words: list[str], situation: Situation) -> str:
    """The card meant, or the Personal Stack when its top is named and the hand has no such card."""
    if words in ([STACK], ["s"], ["top"]):
        return STACK
    if len(words) == 1 and words[0] in situation.hand:
        return words[0]
    typed = read_card(" ".join(words))
    held = sorted({card for card in situation.hand if typed.fits(card)})
    if len(held) > 1:
        raise InputError(f"{quote(' '.join(words))} could be {series(map(card_name, held), 'or')}.")
    if held:
        return held[0]
    return STACK if situation.top and typed.fits(situation.top) else typed.card
