"""Numbers, answers and names as people type them, and counts and lists as we write them back."""

import re
from collections.abc import Iterable

from ladder_cli.errors import InputError, quote

MAX_LENGTH = 64  # of a name or a seed
LONGEST_LINE = 400  # of cards that a person typed; a longer one is not searched for other readings
MINUS_SIGNS = dict.fromkeys(map(ord, "−–—‐‑‒﹣－"), "-")
ARROW = r"[-−–—=]{0,9}>+|[→⇒⟶➔➜➡]\ufe0f?"
YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "✅", "☑"})
NO = frozenset({"no", "n", "false", "f", "0", "0.0", "off", "-", "☐"})

# Control and direction characters, and lone surrogates: a terminal acts on them or chokes.
CONTROL = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def read_whole(typed: object) -> int:
    """Return a whole number, even if a spreadsheet has made it `160.0` or given it a true minus."""
    if type(typed) is int:
        return typed
    if isinstance(typed, float) and typed.is_integer():
        return int(typed)
    if isinstance(typed, str):
        text = typed.translate(MINUS_SIGNS).strip()
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):  # 1,000 or 1.000
            raise InputError(f"{quote(typed)} reads two ways; write it with no point or comma.")
        if found := re.fullmatch(r"([-+]?\d{1,18})([.,]0+)?", text):
            return int(found[1])
        if re.fullmatch(r"[-+]?\d([.,]\d{1,9})?[eE]\+?0?\d", text):  # 1.60E+02
            return read_whole(float(text.replace(",", ".")))
    raise InputError(f"{quote(typed)} is not a whole number.")


def read_sum(typed: str) -> int:
    """Return a whole number, or the result of arithmetic: `13+12+9`, `=31*10`, `-5 -5`."""
    text = typed.translate(MINUS_SIGNS).strip()
    term = r"\d{1,9}(\s*[*x×]\s*\d{1,9})?"
    is_sum = re.fullmatch(rf"=?\s*[-+]?\s*{term}(\s*[-+]\s*{term})*", text)
    could_be_date_or_range = re.fullmatch(r"\d[-\d\s]*", text)  # 3-6
    if not is_sum or could_be_date_or_range:
        return read_whole(typed)
    terms = re.findall(r"([-+]?\d+)(?:[*x×](\d+))?", "".join(text.split()))
    return sum(int(number) * int(factor or 1) for number, factor in terms)


def read_yes(typed: object) -> bool:
    word = str(typed).strip().casefold()
    if word not in YES | NO:
        raise InputError(f"{quote(typed)} is neither yes nor no.")
    return word in YES


def split_pair(typed: str, shape: str) -> tuple[str, str]:
    """Split NAME=VALUE at the last sign, since only the name may hold one."""
    name, sign, value = typed.rpartition("=")
    if not sign or not name.strip():
        raise InputError(f"{quote(typed)} should look like {shape}.")
    return name.strip(), value.strip()


def spelt_out(text: str) -> str:
    """Return text with escapes in place of its control characters."""
    if text.isprintable():
        return text
    return re.sub(CONTROL, lambda found: ascii(found[0]).strip("'"), text)


def slug(text: str) -> str:
    """Return one spelling for a keyword, however it is cased or its words are parted.

    >>> slug("Win_Rate"), slug("win rate")
    ('win-rate', 'win-rate')
    """
    return "-".join(text.casefold().replace("_", " ").replace("-", " ").split())


def check_label(text: str, kind: str) -> str:
    """Return a name or a seed, unless it is empty, too long or holds a control character."""
    if not text:
        raise InputError(f"a {kind} cannot be empty.")
    if len(text) > MAX_LENGTH:
        raise InputError(f"the {kind} {quote(text)} is over the limit of {MAX_LENGTH} characters.")
    if not text.isprintable() and re.search(CONTROL, text):
        raise InputError(f"the {kind} {quote(text)} holds a control character; remove it.")
    return text


def unaccented(text: str) -> str:
    import unicodedata

    parts = unicodedata.normalize("NFKD", text)
    return "".join(char for char in parts if not unicodedata.combining(char))


def look_alike(word: str) -> str:
    """Return a sentence on the first letter that only looks like a plain one, or nothing."""
    import unicodedata

    foreign = "АВСЕНКМОРТХЅЈԚасеорхѕјԁһкΑΒΕΗΚΤϹ"  # Cyrillic, then Greek
    latin = "ABCEHKMOPTXSJQaceopxsjdhkABEHKTC"
    twins = dict(zip(foreign, latin, strict=True))
    for char in word:
        twin = twins.get(char) or unicodedata.normalize("NFKC", char)
        if twin != char and twin.isascii() and twin.isalnum():
            script = unicodedata.name(char).split()[0].title()
            return f"Its {char} is a {script} character that only looks like {twin}; retype it."
    return ""


def count(number: int, noun: str) -> str:
    """Return a number with its noun, as in `1 point` and `1,200 points`."""
    ending = "" if abs(number) == 1 else "s"
    return f"{number:,} {noun}{ending}"


def series(items: Iterable[object], joiner: str = "and") -> str:
    """Return items as a sentence lists them: `Ann, Bo and Cy`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def some_of(items: Iterable[str], most: int = 8) -> str:
    """Return a series without repeats, in which any more than `most` are only counted."""
    named = list(dict.fromkeys(items))
    if len(named) > most + 1:
        named[most:] = [f"{len(named) - most:,} more"]
    return series(named)


def from_to(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"
