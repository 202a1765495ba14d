"""A wrong argument is an `InputError` too, in Python's words."""

import os
from collections.abc import Iterable, Mapping

from ladder_cli.errors import InputError, quote

Path = str | os.PathLike[str]

_WORDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "True or False",
    Mapping: "a dict",
    Iterable: "a list",
    os.PathLike: "a path",
}


def expect(name: str, value: object, *kinds: type, optional: bool = False) -> None:
    if optional and value is None:
        return
    is_odd = isinstance(value, bytes) or (isinstance(value, bool) and bool not in kinds)
    if is_odd or not isinstance(value, kinds):
        wanted = " or ".join(_WORDS.get(kind, f"a {kind.__name__}") for kind in kinds)
        raise InputError(f"{name} should be {wanted}, not {quote(repr(value))[1:-1]}.")


def path_from(path: Path) -> str:
    expect("path", path, str, os.PathLike)
    if "\0" in (name := os.fsdecode(path)):
        raise InputError("a path cannot hold a NUL.")
    return name
