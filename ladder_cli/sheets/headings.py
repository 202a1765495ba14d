"""What the words on a sheet mean. They count for less than what the cells hold."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from ladder_cli.engine.fields import Field
from ladder_cli.games import all_games
from ladder_cli.sheets.values import is_word


class Meaning(StrEnum):
    """What a heading may mean on any sheet. Each game adds the names of its fields."""

    ROUND = "round"
    PLAYER = "player"
    POINTS = "points"
    TOTAL = "total"
    GAME = "game"
    RULES = "rules"
    HAND = "hand"
    WINNER = "winner"
    DATE = "date"
    NOTE = "note"
    COUNT = "count"  # any other number, such as minutes or an age
    DEALER = "dealer"


_WORDS = {
    Meaning.ROUND: "round rounds rnd rd # runde ronde ronda manche",
    Meaning.PLAYER: "player players name playername who spieler joueur jugador",
    Meaning.POINTS: "points point score scores pts roundscore roundpoints handscore punkte puntos",
    Meaning.TOTAL: (
        "total totals sum grandtotal subtotal totalscore totalpoints runningtotal running "
        "runningscore cumulative cumulativescore sofar summe gesamt totaal totale"
    ),
    Meaning.GAME: "game match spiel partie",
    Meaning.RULES: "rules",
    Meaning.HAND: "hand hands cards",
    Meaning.WINNER: "winner won",
    Meaning.DATE: "date datum fecha timestamp",
    Meaning.NOTE: "note notes comment comments remark remarks notiz notizen bemerkung kommentar",
    Meaning.COUNT: "time minutes mins duration turns moves table year age seat id",
    Meaning.DEALER: "dealer",
}
# What a word means before `no`, `id` or the like: `Hand no` numbers the rounds.
_NUMBERED = {
    "round": Meaning.ROUND,
    "hand": Meaning.ROUND,
    "deal": Meaning.ROUND,
    "game": Meaning.GAME,
    "match": Meaning.GAME,
}
_NO_NAMES = (
    Meaning.TOTAL,
    Meaning.NOTE,
    Meaning.DATE,
    Meaning.COUNT,
    Meaning.DEALER,
    Meaning.ROUND,
)
_STATISTICS = {
    *"average avg mean median best worst max min highest lowest high low".split(),
    *"place rank position wins won lead behind margin difference diff net played".split(),
}
_ALSO_NAMES = ("max", "min", "won")

# Any cell may be asked what it says, so only the start of a long one is searched.
_LONGEST_HEADING = 40
_LONGEST_LABEL = 80
_LONGEST_WITH_NAME = 100


@cache
def result_fields() -> dict[str, Field]:
    """Return every game's result fields by name, since a sheet may name its game in a column."""
    return {field.name: field for game in all_games() for field in game.result_fields}


@cache
def known_headings() -> dict[str, str]:
    """Return the meaning of each heading that we know, by its bare spelling."""
    known = {}
    for field in result_fields().values():
        for word in (field.name, field.key, *field.headings):
            known[_bare(word)] = field.name
    for meant, words in _WORDS.items():
        for word in words.split():
            known[word] = meant
    return known


def _bare(text: str) -> str:
    return re.sub(r"[\s_\-.:?*]", "", text.casefold())


@lru_cache(maxsize=4096)
def meaning(cell: str) -> str | None:
    """Return what a heading means, however it is spelt: a `Meaning`, a field's name or None.

    >>> print(meaning("Your score:"), meaning("Hand no."), meaning("Laid down"), meaning("Ann"))
    points round laid_down None
    """
    word = _bare(cell[:_LONGEST_HEADING])
    if word == "playerid":
        return Meaning.PLAYER
    if numbered := re.fullmatch(r"(.+?)(id|no|nr|num|number|#)", word):
        return _NUMBERED.get(numbered[1])
    known = known_headings()
    return known.get(word) or known.get(word.removeprefix("your"))


class NameAndMeaning(NamedTuple):
    name: str
    meaning: str | None  # points or total; None if the heading has no such word beside a name


def split_heading(heading: str) -> NameAndMeaning:
    """Return whose points or total a heading names, and which of the two.

    >>> print(*split_heading("Ann's total"), *split_heading("score_Bo"), *split_heading("Cy"))
    Ann total Bo points Cy None
    """
    if meaning(heading) is None:
        for gap in re.finditer(r"(?:['’]s)?[\s_(:\-]+", heading[:_LONGEST_WITH_NAME]):
            left = heading[: gap.start()]
            right = heading[gap.end() :].rstrip(")")
            for name, word in ((left, right), (right, left)):
                if name and meaning(word) in (Meaning.POINTS, Meaning.TOTAL):
                    return NameAndMeaning(name, meaning(word))
    return NameAndMeaning(heading, None)


@lru_cache(maxsize=4096)
def says_total(label: str) -> bool:
    """Return whether a label is such as `Total` or `Ann total`."""
    if not any(map(str.isalpha, label)):
        return False
    return meaning(label) == Meaning.TOTAL or split_heading(label).meaning == Meaning.TOTAL


def says_points(heading: str) -> bool:
    """Return whether a heading is such as `Score`, `Ann's points` or `Punkte2`."""
    spaced = re.sub(r"(\d+)", r" \1", heading)
    return Meaning.POINTS in (meaning(heading), split_heading(spaced).meaning)


def says_no_name(heading: str) -> bool:
    """Return whether a heading is a word that stands over other numbers, and is rarely a name."""
    is_statistic = says_statistic(heading) and heading.casefold() not in _ALSO_NAMES
    return is_statistic or meaning(heading) in _NO_NAMES


def says_statistic(label: str) -> bool:
    """Return whether a label has a word such as `average`, `best` or `place`."""
    words = re.findall(r"\w+", label[:_LONGEST_LABEL].casefold())
    return not _STATISTICS.isdisjoint(words)


def says_summary(cell: str) -> bool:
    """Return whether a cell is the label of a total or of another statistic."""
    return is_word(cell) and (says_total(cell) or says_statistic(cell))


def says_game_number(label: str) -> bool:
    """Return whether a label begins like `Game 2`."""
    found = re.match(r"[\W_]*([^\W\d]+)[\s#]*\d+\b", label)
    return found is not None and meaning(found[1]) == Meaning.GAME
