"""Phrases that read two ways, such as `2 black 3s`, and how a line of cards settles them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice, product

from ladder_cli.deck import TypedCard, colour_of
from ladder_cli.errors import InputError, TwoReadings
from ladder_cli.spellings import COUNT, RANK, RANK_WORD, plural, read_line, with_shared_suits
from ladder_cli.words import ARROW

Fits = Callable[[list[TypedCard]], bool]

_MOST_WORDINGS = 64
_LONGEST_LINE = 400  # a longer one is no hand that a person typed, so it is read one way only

_COUNT_OR_CARD = rf"(?<![\w+−-])(?P<count>{COUNT}) +(?P<colour>(?:red|black) +)?(?P<rank>{RANK})s\b"
_ARTICLE_OR_ACE = rf"(?:^|(?<=,)|(?<=and)) *(?P<article>a) (?=red |black |(?:{RANK_WORD})\b|\d+ of)"
_RANGE_OR_LIST = r"(?P<arrows>(?<![^\s,;])[^\s,;→]+(?: *→ *[^\s,;→]+)+)"
_UNCLEAR = f"(?i){_COUNT_OR_CARD}|{_ARTICLE_OR_ACE}|{_RANGE_OR_LIST}"


def read_either_way(text: str, fits: Fits) -> list[TypedCard]:
    """Return the one reading of a line that `fits`, or else its plainest. Two are refused."""
    if len(text) > _LONGEST_LINE:
        return read_line(text)
    wordings = _wordings(text)
    fitting = _fitting(wordings, fits)
    if not fitting:
        sharing = _fitting(map(with_shared_suits, wordings), fits)
        fitting = [cards for cards in sharing if all(map(colour_of, cards))]
    if len(fitting) > 1:
        raise TwoReadings(text, [", ".join(map(str, cards)) for cards in fitting])
    if fitting:
        return fitting[0]
    return read_line(wordings[0])


def _fitting(wordings: Iterable[str], fits: Fits) -> list[list[TypedCard]]:
    readings = []
    for wording in wordings:
        with suppress(InputError):
            cards = read_line(wording)
            if fits(cards) and cards not in readings:
                readings.append(cards)
    return readings


def _wordings(text: str) -> list[str]:
    """Return the line with each unclear phrase put each way, the most literal first."""
    text = re.sub(ARROW, "→", text)
    pieces = []
    end = 0
    for phrase in re.finditer(_UNCLEAR, text):
        pieces.append([text[end : phrase.start()]])
        pieces.append(_meanings(phrase))
        end = phrase.end()
    pieces.append([text[end:]])
    return ["".join(choice) for choice in islice(product(*pieces), _MOST_WORDINGS)]


def _meanings(phrase: re.Match[str]) -> list[str]:
    typed = phrase[0]
    if phrase["count"]:
        return [typed, f"{phrase['count']} {phrase['colour'] or ''}{plural(phrase['rank'])}"]
    if phrase["article"]:
        return [typed, " "]
    if typed.count("→") == 1:
        return [typed.replace("→", " "), typed.replace("→", " to ")]
    return [typed.replace("→", " ")]
