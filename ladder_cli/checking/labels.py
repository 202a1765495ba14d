"""A line in which cards are named: `head 5 starter 3 AS 3S 3C 4H 5D`, or `red D on blue C`.

Where a named card ends is not marked, so each place is tried, and the referee says which can be
judged. Readings that give different verdicts are refused.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ladder_cli.checking.question import Understood
from ladder_cli.engine.fields import HAND, Field, Takes, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.errors import InputError, TwoReadings, quote
from ladder_cli.words import LONGEST_LINE, count

_MOST_WORDS = 4  # of one card: the five of hearts


class _Cut(NamedTuple):
    """One place where a field's words could end."""

    value: object  # the field's
    left: str  # the words after it, which go to the hand


def with_labels_read(asked: Understood, own: TypedCards) -> Understood:
    """Return a question with its line shared out among the fields.

    `own` is what the question itself gave, without a batch's defaults.
    """
    line = asked.given.get(HAND.name)
    if not isinstance(line, str) or len(line) > LONGEST_LINE:
        return asked
    hand, named = _split(asked.game, line)
    for field in named:
        if own.get(field.name) is not None:
            raise _given_twice(field)
    readings = list(_readings(asked.referee, hand, named))
    judged: list[tuple[TypedCards, Verdict]] = []
    for reading in readings:
        judged += _judged(asked, reading)
    if not judged:
        return asked._replace(given={**asked.given, **_plainest(asked.referee, readings)})
    return asked._replace(given={**asked.given, **_agreed_reading(judged)})


def _agreed_reading(judged: list[tuple[TypedCards, Verdict]]) -> TypedCards:
    """Return the first reading. Raise if another has a different outcome."""
    first, first_verdict = judged[0]
    outcome = _outcome(first_verdict)
    for other, verdict in judged:
        if _outcome(verdict) != outcome:
            raise InputError(
                f'this reads two ways. "{_as_clear_line(first)}" is {outcome}, but '
                f'"{_as_clear_line(other)}" is {_outcome(verdict)}. Type the one that you mean.'
            )
    return first


def _split(game: Game, line: str) -> tuple[str, dict[Field, str]]:
    """Return the words of the hand, and the words that follow each other field's name."""
    labels = {word: field for field in game.checked_fields for word in (field.name, *field.labels)}
    longest_first = "|".join(sorted(labels, key=len, reverse=True))
    hand, *rest = re.split(rf"\b({longest_first})\b(?:\s+is\b)?\s*[:=]?", line.lower())
    if not rest:
        return line, {}
    named: dict[Field, str] = {}
    for label, words in zip(rest[::2], rest[1::2], strict=True):  # split gives each in turn
        field = labels[label]
        if field.name == HAND.name:
            hand += f" {words}"
        elif field in named:
            raise _given_twice(field)
        else:
            named[field] = words
    return hand, named


def _given_twice(field: Field) -> InputError:
    return InputError(f"{quote(field.name)} is given twice.")


def _readings(referee: Referee, hand: str, named: dict[Field, str]) -> Iterator[TypedCards]:
    """Yield each way to share the words between the named fields and the hand."""
    has_hand = bool(re.search(r"\w", hand))
    choices = [_cuts(referee, field, words, has_hand) for field, words in named.items()]
    for cuts in product(*choices):
        reading = {field.name: cut.value for field, cut in zip(named, cuts, strict=True)}
        whole_hand = " ".join([hand, *(cut.left for cut in cuts)])
        reading[HAND.name] = whole_hand.strip(" ,;") or None
        yield reading


def _cuts(referee: Referee, field: Field, text: str, has_hand: bool) -> list[_Cut]:
    """Return each place where a field's words could end."""
    if field.takes is Takes.NOTHING:
        return [_Cut(True, text)]
    if field.takes is Takes.LADDER:
        return _ladder_cuts(text, has_hand)
    return _card_cuts(referee, field, text)


def _ladder_cuts(text: str, has_hand: bool) -> list[_Cut]:
    """Return a cut after each word. If the hand came first, every word is the Ladder's."""
    words = text.split()
    fewest = len(words) if has_hand or not words else 1
    cuts = []
    for size in range(fewest, len(words) + 1):
        ladder = " ".join(words[:size]).strip(",;")
        cuts.append(_Cut(ladder, " ".join(words[size:])))
    return cuts


def _card_cuts(referee: Referee, field: Field, text: str) -> list[_Cut]:
    """Return a cut at the next comma if a card stands before it, or else after each early word."""
    card, comma, after = text.replace(";", ",").partition(",")
    words = card.split()
    if not words or _can_read(referee, {field.name: card}):
        return [_Cut(card.strip(), after)]
    cuts = []
    for size in range(1, min(len(words), _MOST_WORDS) + 1):
        left = " ".join(words[size:]) + comma + after
        cuts.append(_Cut(" ".join(words[:size]), left))
    return cuts


def _judged(asked: Understood, reading: TypedCards) -> Iterator[tuple[TypedCards, Verdict]]:
    """Yield a reading with its verdict: none if it cannot be judged, two if its hand is unclear."""
    try:
        yield reading, asked.referee.judge({**asked.given, **reading})
    except TwoReadings as unclear:
        if unclear.typed == reading[HAND.name]:
            for hand in unclear.hands:
                yield from _judged(asked, {**reading, HAND.name: hand})
    except InputError:
        pass


def _plainest(referee: Referee, readings: list[TypedCards]) -> TypedCards:
    """Return the reading to find fault with: the first whose named cards can all be read."""
    for reading in readings:
        named = {name: card for name, card in reading.items() if isinstance(card, str)}
        named.pop(HAND.name, None)
        if _can_read(referee, named):
            return reading
    return readings[-1]


def _can_read(referee: Referee, cards: TypedCards) -> bool:
    try:
        for name, typed in cards.items():
            referee.read(name, typed, ended=False)
    except InputError:
        return False
    return True


def _outcome(verdict: Verdict) -> str:
    """Return a verdict in a few words, which two readings must share."""
    validity = "valid" if verdict["valid"] else "not valid"
    if verdict["score"] is not None:
        return f"{validity} ({count(verdict['score'], 'point')})"
    if verdict["held"] is not None:
        return f"{validity} ({count(verdict['held'], 'point')} held)"
    return validity


def _as_clear_line(reading: TypedCards) -> str:
    """Return a reading as a line that reads only one way."""
    given = {name: cards for name, cards in reading.items() if cards is not None}
    if len(given) == 1:
        return str(given[HAND.name])
    return ", ".join(name if cards is True else f"{name} {cards}" for name, cards in given.items())
