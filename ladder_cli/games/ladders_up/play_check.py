"""Judges a play on a Ladder as it lies, by the same functions that a dealt game uses."""

from typing import NamedTuple

from ladder_cli.engine.fields import TypedCards, is_given
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.games.ladders_up.colours import read_colourway
from ladder_cli.games.ladders_up.ladder import Fault, Ladder
from ladder_cli.games.ladders_up.pack import ANIMALS, WILDS, animal
from ladder_cli.games.ladders_up.plays import Play, PlayVerb, ladder_after
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.spellings import TypedAnimal, only_card
from ladder_cli.games.ladders_up.typed_ladder import (
    OWNER,
    RIVAL,
    TypedLadder,
    read_ignoring_articles,
    read_ladder,
)
from ladder_cli.words import read_yes

COLOUR_UNKNOWN: Fault = "colour-unknown"
_VERBS: dict[str, PlayVerb] = {"hand": "build", "gazump": "gazump", "swap": "swap"}  # by field


class AskedPlay(NamedTuple):
    """A question: may these cards be played so, on this Ladder?"""

    ladder: TypedLadder
    verb: PlayVerb
    cards: list[TypedAnimal]  # several only in a build


class Ruling(NamedTuple):
    """How far the cards of a play got."""

    ladder: Ladder  # after those that fit
    played: int  # how many fit
    faults: list[Fault]  # of the next one


def read_play(given: TypedCards) -> AskedPlay:
    """Return the one play that the fields of a question ask about."""
    if not is_given(given.get("on")):
        given = {**given, "on": given.get("hand"), "hand": None}  # as a Gazump may be asked
    ladder = _told_ladder(given)
    asked = [field for field in _VERBS if given.get(field)]
    if len(asked) > 1:
        raise InputError(
            f"ask about one play at a time: cards to build, {option('gazump')} or "
            f'{option("swap")}. A Ladder or card of several words needs quotes: "red A, B".'
        )
    field = asked[0] if asked else "hand"
    cards = read_ignoring_articles(given.get(field) or [])
    if field != "hand":
        cards = [only_card(cards, given[field])]
    if not cards:
        needed = "no card" if ladder.height == len(ANIMALS) else f"the {animal(ladder.height + 1)}"
        raise InputError(
            f"name a card to build, or give one as {option('gazump')} or {option('swap')}. "
            f"That Ladder needs {needed} next."
        )
    return AskedPlay(ladder, _VERBS[field], cards)


def _told_ladder(given: TypedCards) -> TypedLadder:
    """Return the Ladder of --on, with what --colourway and --locked add."""
    if given.get("on") is None:
        raise InputError(f'say which Ladder, by its top card: {option("on")} "blue camel".')
    with errors_at("the Ladder"):
        ladder = read_ladder(given["on"])
    colourway = None
    if given.get("colourway") is not None:
        with errors_at("colourway"):
            colourway = read_colourway(given["colourway"])
    with errors_at("locked"):
        return ladder.with_options(colourway, read_yes(given.get("locked") or False))


def rule_on(asked: AskedPlay, rules: Rules) -> Ruling:
    """Play the cards in order until one does not fit. Refuse where the answer cannot be known."""
    ladder = asked.ladder.as_ladder()
    if asked.verb == "swap" and may_hide_wild(asked.ladder, asked.cards[0]):
        raise InputError(
            f"a swap needs the wild's place, and the {animal(asked.cards[0].rung or 1)} of this "
            f'Ladder was not given. Type it whole, as in {option("on")} "red A, unicorn, blue C".'
        )
    for played, card in enumerate(asked.cards):
        faults = faults_of(asked.verb, card, ladder, rules)
        if faults == [COLOUR_UNKNOWN]:
            raise _no_colour(card, ladder)
        if faults:
            return Ruling(ladder, played, faults)
        ladder = ladder_after(Play(asked.verb, card.name_as_typed, ladder))
    return Ruling(ladder, len(asked.cards), [])


def faults_of(verb: PlayVerb, card: TypedAnimal, ladder: Ladder, rules: Rules) -> list[Fault]:
    """Return a play's faults, for an asker who may make that kind of play there."""
    if ladder.complete:
        return ["complete"]
    name = card_played(verb, card, ladder)
    asker = RIVAL if verb == "gazump" else OWNER
    faults = Play(verb, name, ladder).faults(asker, rules)
    is_colour_known = name not in ANIMALS and bool(ladder.colourway)
    if "wrong-colourway" in faults and not is_colour_known:
        faults.remove("wrong-colourway")
        return faults or [COLOUR_UNKNOWN]
    return faults


def card_played(verb: PlayVerb, card: TypedAnimal, ladder: Ladder) -> str:
    """Return the card that a typed one counts as in a play."""
    return card.name_as_typed if verb == "swap" else card.counted_at(ladder.needs)


def may_hide_wild(ladder: TypedLadder, card: TypedAnimal) -> bool:
    """Return whether an animal's place in the Ladder is among the cards that were not typed."""
    return card.kind not in WILDS and (card.rung or 0) <= ladder.unseen


def _no_colour(card: TypedAnimal, ladder: Ladder) -> InputError:
    """Return the refusal of a play that cannot be judged without a colourway."""
    fixes = []
    if not ladder.colourway:
        fixes.append(f"the Ladder's, as in {option('colourway', card.colourway or 'red')}")
    if not card.colourway:
        fixes.append(f"the card's, as in {ladder.colourway or 'red'} {card.kind}")
    return InputError(
        f"the {card.kind.title()} fits only if it is in the Ladder's colourway. "
        f"Give {', and '.join(fixes)}."
    )
