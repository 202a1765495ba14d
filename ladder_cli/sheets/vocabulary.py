"""What the words on a sheet mean. They are second to what the cells hold."""

import re
from functools import cache, lru_cache

from ladder_cli.engine.fields import Field
from ladder_cli.games import all_games

# What any sheet may say. Each game adds the names of its fields.
_HEADINGS = {
    word: column
    for column, words in {
        "round": "round rounds rnd rd # runde ronde ronda manche",
        "player": "player players name playername who spieler joueur jugador",
        "points": "points point score scores pts roundscore roundpoints handscore punkte puntos",
        "total": "total totals sum grandtotal subtotal totalscore totalpoints runningtotal running"
        " runningscore cumulative cumulativescore sofar summe gesamt totaal totale",
        "game": "game match spiel partie",
        "rules": "rules",
        "hand": "hand hands cards",
        "winner": "winner won",
        "date": "date datum fecha timestamp",
        "note": "note notes comment comments remark remarks notiz notizen bemerkung kommentar",
        "count": "time minutes mins duration turns moves table year age seat id",
        "dealer": "dealer",
    }.items()
    for word in words.split()
}
_NUMBERED = {"round": "round", "hand": "round", "deal": "round", "game": "game", "match": "game"}
_STATISTICS = {
    *"average avg mean median best worst max min highest lowest high low".split(),
    *"place rank position wins won lead behind margin difference diff net played".split(),
}
_ALSO_NAMES = ("max", "min", "won")


@cache
def result_fields() -> dict[str, Field]:
    """Those of every game, since a sheet may name its game in a column."""
    return {field.name: field for game in all_games() for field in game.result_fields}


@cache
def headings() -> dict[str, str]:
    fields = result_fields().values()
    return {_bare(w): f.name for f in fields for w in (f.name, f.key, *f.headings)} | _HEADINGS


def _bare(text: str) -> str:
    return re.sub(r"[\s_\-.:?*]", "", text.casefold())


@lru_cache(maxsize=4096)
def meaning(cell: str) -> str | None:
    """The column that a heading names, however it is spelt."""
    word = _bare(cell[:40])
    if numbered := re.fullmatch(r"(.+?)(id|no|nr|num|number|#)", word):
        return _NUMBERED.get(numbered[1]) or ("player" if word == "playerid" else None)
    return headings().get(word) or headings().get(word.removeprefix("your"))


def owner(heading: str) -> tuple[str, str | None]:
    """Whose points or total a heading such as `Ann total` or `score_Ann` names, and which."""
    if meaning(heading) is None:
        for gap in re.finditer(r"(?:['’]s)?[\s_(:\-]+", heading[:100]):
            left, right = heading[: gap.start()], heading[gap.end() :].rstrip(")")
            for name, word in ((left, right), (right, left)):
                if name and meaning(word) in ("points", "total"):
                    return name, meaning(word)
    return heading, None


@lru_cache(maxsize=4096)
def says_total(label: str) -> bool:
    if not any(map(str.isalpha, label)):
        return False
    return meaning(label) == "total" or owner(label)[1] == "total"


def says_points(heading: str) -> bool:
    """Return whether a heading is such as `Score`, `Ann's points` or `Punkte2`."""
    spaced = re.sub(r"(\d+)", r" \1", heading)
    return "points" in (meaning(heading), owner(spaced)[1])


def says_no_name(heading: str) -> bool:
    """Return whether a heading is a word that stands over other numbers, and is rarely a name."""
    is_statistic = says_statistic(heading) and heading.casefold() not in _ALSO_NAMES
    return is_statistic or meaning(heading) in ("total", "note", "date", "count", "dealer", "round")


def says_statistic(label: str) -> bool:
    return not _STATISTICS.isdisjoint(re.findall(r"\w+", label[:80].casefold()))


def says_game_number(label: str) -> bool:
    """As in a line that holds only `Game 2`."""
    found = re.match(r"[\W_]*([^\W\d]+)[\s#]*\d+\b", label)
    return found is not None and meaning(found[1]) == "game"
