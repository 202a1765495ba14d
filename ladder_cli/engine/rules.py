"""House rules: how a game declares them, and how their values are read.

Once read, a game's rules are one `frozen` dict, which every state and view shares.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, NoReturn, TypedDict, TypeVar, cast

from ladder_cli.errors import InputError, errors_at, quote, unknown
from ladder_cli.words import count, read_whole, read_yes, series, slug, split_pair

MAX_ROUNDS = 10_000
ENDING_RULES = {"rounds", "target"}  # which are about the whole game, and no one round

RuleWording = Callable[[str, object], str]
_MappingT = TypeVar("_MappingT", bound=Mapping[str, object])
_TurnLimit = TypedDict("_TurnLimit", {"turn-limit": int})


class SharedRules(_TurnLimit):
    rounds: int | None
    target: int | None


class HouseRule(NamedTuple):
    name: str
    default: bool | int | str | None
    values: range | tuple[bool, ...] | tuple[str, ...]
    about: str

    def read(self, typed: object) -> bool | int | str | None:
        """Return a typed value as one of the rule's own, or refuse it."""
        if type(typed) is type(self.default) and typed == self.default:
            return self.default  # as in most logs, which would take longer to verify
        if self.default is None and slug(str(typed)) in ("none", "null"):
            return None
        value: bool | int | str
        if isinstance(self.values, range):
            value = read_whole(typed)
        elif isinstance(self.default, bool):
            value = read_yes(typed)
        else:
            value = slug(str(typed))
        if value not in self.values:
            raise InputError(f"{quote(typed)} is not allowed; choose {self.choices}.")
        return value

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]:,} to {self.values[-1]:,}"
        return series(map(show_value, self.values), "or")


SHARED_RULES = (
    HouseRule("rounds", None, range(1, MAX_ROUNDS + 1), "The game ends after this many rounds."),
    HouseRule(
        "target",
        None,
        range(1, 1_000_001),
        "The game ends with the round that brings a total to this.",
    ),
    HouseRule(
        "turn-limit", 1000, range(1, 100_001), "A round this many turns long ends as stalled."
    ),
)


def show_value(value: object) -> str:
    return str(value).lower()


def as_typed(name: str, value: object) -> str:
    return f"{name}={show_value(value)}"


def in_words(name: str, value: object) -> str:
    """Return a rule for a reader who will never type it.

    >>> in_words("rounds", 40), in_words("extra-decks", True), in_words("ace", "both")
    ('40 rounds', 'extra decks', 'ace: both')
    """
    name = name.replace("-", " ")
    if isinstance(value, bool):
        return name if value else f"{name}: off"
    if isinstance(value, int) and name.endswith("s") and " " not in name:
        return count(value, name.removesuffix("s"))
    return f"{name}: {show_value(value).replace('-', ' ')}"


def read_pairs(pairs: Iterable[str]) -> dict[str, object]:
    """Return rules that were typed as NAME=VALUE, not yet checked against a game."""
    typed: dict[str, object] = {}
    for pair in pairs:
        settings = pair.split(",") if pair.count("=") > 1 else [pair]
        for setting in settings:
            name, value = split_pair(setting, "NAME=VALUE, such as rounds=3")
            if typed.setdefault(slug(name), value) != value:
                raise InputError(f"the rule {quote(name)} is given twice, with different values.")
    return typed


def read_rules(declared: Iterable[HouseRule], typed: object) -> dict[str, object]:
    """Return the rules that were given, under their proper names and with their proper values."""
    if not isinstance(typed, Mapping):
        raise InputError(f'rules should be an object, such as {{"rounds": 3}}, not {quote(typed)}.')
    by_name = {rule.name: rule for rule in declared}
    rules: dict[str, object] = {}
    for name, value in typed.items():
        rule = by_name.get(name) or by_name.get(slug(str(name)))
        if rule is None:
            raise unknown("house rule of this game", name, by_name)
        with errors_at(f"rule {rule.name}"):
            if rule.name in rules:
                raise InputError("it is given twice.")
            rules[rule.name] = rule.read(value)
    return rules


def frozen(values: _MappingT) -> _MappingT:
    return values if isinstance(values, _Frozen) else cast(_MappingT, _Frozen(values))


class _Frozen(dict[str, object]):
    """Unlike `MappingProxyType`, it can be copied, pickled and written as JSON."""

    def _refuse(self, *args: object, **keys: object) -> NoReturn:
        raise TypeError("this is shared between views, and cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Frozen, (dict(self),)
