"""A play as the board invites it: a card's letter and a Ladder, with the rest left unsaid."""

import re
from collections import Counter

from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.pack import COLOURWAY
from ladder_cli.games.ladders_up.plays import STACK, Move, Play, plays
from ladder_cli.games.ladders_up.spellings import TypedAnimal, read_card
from ladder_cli.games.ladders_up.view import View, situation_of
from ladder_cli.words import series

_VERBS = {"build": "b", "gazump": "g", "swap": "w", "start": "s", "discard": "x"}


def spell_out(typed: str, view: View) -> str:
    """The move's full text; or what was typed, for the usual reader to accept or refuse."""
    words = re.sub(r"(?<=[a-z*+])(?=\d+$)", " ", typed.casefold()).split()
    words = [word for word in words if word not in ("on", "in", "ladder")]
    if len(words) == 1 and words[0].isdecimal():
        raise InputError(f"say which card first, such as c {words[0]}.")
    target = words.pop() if len(words) > 1 and re.fullmatch(r"\d+|new", words[-1]) else None
    verb = None
    if len(words) > 1:
        first = "discard" if words[0] == "d" else words[0]
        verb = next((verb for verb, short in _VERBS.items() if first in (verb, short)), None)
    named = " ".join(words[1:] if verb else words)
    if not (verb or target) and (named == "d" or (named == "e" and not view.hand)):
        return typed
    try:
        card = (
            None
            if named in (STACK, "s", "top")
            else read_card({"*": "u", "+": "u+"}.get(named, named))
        )
    except InputError:
        return typed
    if verb == "discard":
        held = [each for each in view.hand if card and card.fits(each)]
        return f"discard {held[0]}" if held and not _colour_matters(view) else typed
    open_plays = [
        play
        for play in plays(situation_of(view), view.rules)
        if (card.fits(play.card) if card else play.from_stack)
        and verb in (None, play.verb)
        and target in (None, "new" if play.verb == "start" else str(play.ladder.number))
    ]
    if not open_plays:
        if verb or not (target or card is None or any(map(card.fits, view.hand))):
            return typed
        if target:
            source = next(filter(card.fits, view.hand), named) if card else STACK
            return f"start {source}" if target == "new" else f"build {source} {target}"
        raise InputError(f"that card has nowhere to go. To discard it, type x {named}.")
    return str(_chosen(open_plays, card, view))


def _colour_matters(view: View) -> bool:
    return view.rules["colourways"] == "single"


def _chosen(open_plays: list[Play], card: TypedAnimal | None, view: View) -> Move:
    """The stack's card before the hand's, and building before a Gazump."""
    for wanted in (
        [play for play in open_plays if play.from_stack],
        [play for play in open_plays if play.verb != "gazump"],
    ):
        open_plays = [play for play in open_plays if play in wanted] or open_plays
    places = dict.fromkeys("new" if p.verb == "start" else p.ladder.number for p in open_plays)
    if len(places) > 1:
        raise InputError(f"say where too: {series(places, 'or')}.")
    if card and card.colourway and open_plays[0].verb == "start":
        open_plays = [play for play in open_plays if play.ladder.colourway == card.colourway]
    if len(open_plays) > 1 and _colour_matters(view):
        raise InputError(f"say which colour, such as {open_plays[0].move}.")
    # After a Gazump, a Ladder is rebuilt in its own colourway, so pick one that the hand has.
    held = Counter(COLOURWAY.get(each) for each in view.hand)
    return max(open_plays, key=lambda play: held[play.ladder.colourway]).move
