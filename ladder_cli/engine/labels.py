"""A hand that is typed with its other cards named among it: `head 5 starter 3 AS 3S 3C 4H 5D`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ladder_cli.engine.fields import HAND, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.errors import InputError, quote

_MOST_WORDS = 3  # of one card: five of hearts


def with_labels_read(game: Game, referee: Referee, given: TypedCards) -> TypedCards:
    text = given.get(HAND.name)
    if not isinstance(text, str) or not any(name in text.lower() for name in game.card_fields):
        return given
    label = rf"(?i)\b({'|'.join(game.card_fields)})\b(?:\s+is\b)?\s*[:=]?"
    lead, *rest = re.split(label, text)
    parts = {name.lower(): words for name, words in zip(rest[::2], rest[1::2], strict=True)}
    hand = f"{lead} {parts.pop(HAND.name, '')}"
    names = [name.lower() for name in rest[::2]]
    if twice := [name for name in parts if names.count(name) > 1 or given.get(name) is not None]:
        raise InputError(f"the {twice[0]} is given twice.")
    readings: list[TypedCards] = []
    for cuts in product(*(_cuts(referee, name, words) for name, words in parts.items())):
        cards = {name: card for name, (card, _) in zip(parts, cuts, strict=True)}
        others = " ".join([hand, *(left for _, left in cuts)])
        readings.append({**given, **cards, HAND.name: others.strip(" ,;")})
    sound = []
    for reading in readings:
        with suppress(InputError):
            referee.judge(reading)
            sound.append(reading)
    if len(sound) > 1:
        raise InputError(
            f"{quote(text)} reads two ways. Put a comma after each card that is named."
        )
    # With none that can be judged, the plainest is the one to find fault with.
    return (
        sound
        or [each for each in readings if _reads(referee, {name: each[name] for name in parts})]
        or readings
    )[0]


def _cuts(referee: Referee, name: str, text: str) -> Iterator[tuple[str, str]]:
    """Each place where the named card could end, with what that leaves for the hand."""
    named, comma, after = text.replace(";", ",").partition(",")
    words = named.split()
    sizes = range(1, max(1, min(len(words), _MOST_WORDS)) + 1)
    for size in [len(words)] if _reads(referee, {name: named}) else sizes:
        yield " ".join(words[:size]), " ".join(words[size:]) + comma + after


def _reads(referee: Referee, cards: TypedCards) -> bool:
    with suppress(InputError):
        return all(referee.read(name, card, ended=False) for name, card in cards.items())
    return False
