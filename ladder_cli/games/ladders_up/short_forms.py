"""A play as the board invites it: a card's letter and a Ladder, with the rest left unsaid."""

import re
from collections import Counter
from typing import NamedTuple

from ladder_cli.errors import InputError
from ladder_cli.games.ladders_up.moves import STACK_WORDS
from ladder_cli.games.ladders_up.pack import COLOURWAY, card_name
from ladder_cli.games.ladders_up.plays import STACK, Move, Play, plays
from ladder_cli.games.ladders_up.spellings import TypedAnimal, read_card
from ladder_cli.games.ladders_up.view import View, situation_of
from ladder_cli.words import series

# Unlike in a full move, "d" is a discard only before a card, and "e" may be an Elephant.
_VERBS = {
    **dict.fromkeys(("build", "b"), "build"),
    **dict.fromkeys(("gazump", "g"), "gazump"),
    **dict.fromkeys(("swap", "w"), "swap"),
    **dict.fromkeys(("start", "s"), "start"),
    **dict.fromkeys(("discard", "d", "x"), "discard"),
}
_WILD_SIGNS = {"*": "u", "+": "u+"}
_NEW = "new"  # the place of a play that starts a Ladder


class _ShortForm(NamedTuple):
    """The parts of what was typed, as in `g c 2`. Only the card is always there."""

    verb: str | None
    card_text: str
    place: str | None  # a Ladder's number, or new


def spell_out(typed: str, view: View) -> str:
    """Return the full move that a short form means.

    Anything else is returned as typed, for the usual reader to accept or refuse.
    """
    form = _split(typed)
    is_one_word = not form.verb and not form.place
    if is_one_word and (form.card_text == "d" or (form.card_text == "e" and not view.hand)):
        return typed  # a verb: discard, or end
    card = None  # for the top of the stack
    if form.card_text not in STACK_WORDS:
        try:
            card = read_card(_WILD_SIGNS.get(form.card_text, form.card_text))
        except InputError:
            return typed
    held = [each for each in view.hand if card and card.fits(each)]
    if card and not held:
        _check_on_stack(card, view)
    if form.verb == "discard":
        return f"discard {held[0]}" if held and not _colour_matters(view) else typed
    meant = [
        play for play in plays(situation_of(view), view.rules) if _could_mean(form, card, play)
    ]
    if meant:
        return str(_chosen(meant, card, view))
    # Nothing fits. A full move lets the game say why.
    if form.verb:
        return typed
    if form.place:
        source = STACK
        if card:
            source = held[0] if held else form.card_text
        return f"start {source}" if form.place == _NEW else f"build {source} {form.place}"
    if card and not held:
        return typed
    raise InputError(f"that card has nowhere to go. To discard it, type x {form.card_text}.")


def _split(typed: str) -> _ShortForm:
    spaced = re.sub(r"(?<=[a-z*+])(?=\d+$)", " ", typed.casefold())  # c2 is c 2
    words = [word for word in spaced.split() if word not in ("on", "in", "ladder")]
    if len(words) == 1 and words[0].isdecimal():
        raise InputError(f"say which card first, such as c {words[0]}.")
    place = None
    if len(words) > 1 and (words[-1].isdecimal() or words[-1] == _NEW):
        place = words.pop()
    verb = None
    if len(words) > 1 and words[0] in _VERBS:
        verb = _VERBS[words.pop(0)]
    return _ShortForm(verb, " ".join(words), place)


def _check_on_stack(card: TypedAnimal, view: View) -> None:
    """Refuse a card that is not in the hand, unless it is on top of the Personal Stack."""
    top = situation_of(view).top
    if top is None or not card.fits(top):
        raise InputError(f"{view.player} holds no {card_name(card.name_as_typed)}.")


def _could_mean(form: _ShortForm, card: TypedAnimal | None, play: Play) -> bool:
    is_the_card = card.fits(play.card) if card else play.from_stack
    return is_the_card and form.verb in (None, play.verb) and form.place in (None, _place(play))


def _place(play: Play) -> str:
    return _NEW if play.verb == "start" else str(play.ladder.number)


def _colour_matters(view: View) -> bool:
    return view.rules["colourways"] == "single"


def _chosen(meant: list[Play], card: TypedAnimal | None, view: View) -> Move:
    """Return the likeliest of the plays that could be meant, and refuse where none is."""
    # The stack's card comes before the hand's, and building before a Gazump.
    meant = [play for play in meant if play.from_stack] or meant
    meant = [play for play in meant if play.verb != "gazump"] or meant
    places = dict.fromkeys(map(_place, meant))
    if len(places) > 1:
        raise InputError(f"say where too: {series(places, 'or')}.")
    if card and card.colourway and meant[0].verb == "start":
        meant = [play for play in meant if play.ladder.colourway == card.colourway]
    if len(meant) > 1 and _colour_matters(view):
        raise InputError(f"say which colour, such as {meant[0].move}.")
    # After a Gazump, a Ladder is rebuilt in its own colourway, so pick one that the hand has.
    held = Counter(COLOURWAY.get(each) for each in view.hand)
    return max(meant, key=lambda play: held[play.ladder.colourway]).move
