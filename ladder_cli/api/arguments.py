"""Checks on the API's arguments, so that one of the wrong type is an `InputError`."""

import os
from collections.abc import Iterable, Mapping

from ladder_cli.errors import InputError, shortened

Path = str | os.PathLike[str]

_TYPE_WORDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "True or False",
    Mapping: "a dict",
    Iterable: "a list",
    os.PathLike: "a path",
}


def expect(name: str, value: object, *types: type, optional: bool = False) -> None:
    """Raise unless the argument called `name` has one of these types."""
    if optional and value is None:
        return
    if not _has_type(value, types):
        wanted = " or ".join(_TYPE_WORDS.get(each, f"a {each.__name__}") for each in types)
        raise InputError(f"{name} should be {wanted}, not {shortened(repr(value))}.")


def _has_type(value: object, types: tuple[type, ...]) -> bool:
    """Return what `isinstance` would, except that bytes are no list and True is no number."""
    if isinstance(value, bytes):
        return False
    if isinstance(value, bool):
        return bool in types
    return isinstance(value, types)


def path_from(path: Path) -> str:
    """Return a path argument as text."""
    expect("path", path, str, os.PathLike)
    name = os.fsdecode(path)
    if "\0" in name:
        raise InputError("a path cannot hold a NUL.")
    return name


def read_names(argument: str, names: str | Iterable[str]) -> list[str]:
    """Return the names in an argument that takes one name or several."""
    expect(argument, names, str, Iterable)
    return [names] if isinstance(names, str) else list(names)
