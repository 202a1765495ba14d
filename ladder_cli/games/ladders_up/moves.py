"""LaddersUp! moves as people type them."""

from ladder_cli.engine.house_rules import Rules
from ladder_cli.engine.round import not_a_move, split_move
from ladder_cli.errors import InputError, quote
from ladder_cli.games.ladders_up.pack import COLOURWAY, WILDS, card_name
from ladder_cli.games.ladders_up.plays import STACK, Position, plays
from ladder_cli.games.ladders_up.spellings import TypedCard, read_card, read_colourway
from ladder_cli.words import series

FORMS = (
    "start CARD [COLOURWAY]",
    "build CARD LADDER",
    "gazump CARD LADDER",
    "swap CARD LADDER",
    "discard CARD",
    "end",
)
_VERBS = {
    word: verb
    for verb, short in zip((form.split()[0] for form in FORMS), "sbgwde", strict=True)
    for word in (verb, short)
} | {"x": "discard"}


def read_move(typed: str, position: Position, rules: Rules) -> str:
    verb, rest = split_move(typed.casefold(), _VERBS)
    words = [word for word in rest.split() if word not in ("on", "in", "ladder", "as")]
    if verb == "end" and not words:
        return verb
    if verb is None or verb == "end":
        raise not_a_move(typed, FORMS)
    if not words:
        raise InputError(f"say which card: {next(f for f in FORMS if f.startswith(verb))}.")
    if verb == "start":
        return _read_start(words, position)
    target = words.pop() if verb != "discard" and len(words) > 1 and words[-1].isdecimal() else None
    source = _source(words, position)
    if verb == "discard":
        return f"discard {source}"
    if target is None:
        moves = [play.move for play in plays(position, rules)]
        fits = [move for move in moves if move.startswith(f"{verb} {source} ")]
        if len(fits) != 1:
            example = fits[0] if fits else f"{verb} {source} 1"
            raise InputError(f"say which Ladder, such as {example}.")
        return fits[0]
    return f"{verb} {source} {target}"


def _read_start(words: list[str], position: Position) -> str:
    # "start red g" names a Giraffe, but "start unicorn g" a colourway.
    colourway = None
    if len(words) > 1 and not (len(words) == 2 and read_colourway(words[0])):
        colourway = read_colourway(words[-1])
    words = words[:-1] if colourway else words
    source = _source(words, position)
    if source in WILDS and colourway is None:
        colourway = read_card(" ".join(words)).colourway
    own = COLOURWAY.get((position.top or "") if source == STACK else source)
    return f"start {source}" if colourway in (None, own) else f"start {source} {colourway}"


def _source(words: list[str], position: Position) -> str:
    """The card meant, or the Personal Stack when its top is named and the hand has no such card."""
    if words in ([STACK], ["s"], ["top"]):
        return STACK
    typed = read_card(" ".join(words))
    held = sorted({card for card in position.hand if _is(typed, card)})
    if len(held) > 1:
        raise InputError(f"{quote(' '.join(words))} could be {series(map(card_name, held), 'or')}.")
    if held:
        return held[0]
    return STACK if position.top and _is(typed, position.top) else typed.card


def _is(typed: TypedCard, card: str) -> bool:
    colourway, _, kind = card.rpartition("-")
    return kind == typed.kind and (kind in WILDS or typed.colourway in (None, colourway))
