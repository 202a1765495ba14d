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
    # True is no number here, and bytes are no list.
    fits = bool in types if isinstance(value, bool) else isinstance(value, types)
    if not fits or isinstance(value, bytes):
        wanted = " or ".join(_TYPE_WORDS.get(each, f"a {each.__name__}") for each in types)
        raise InputError(f"{name} should be {wanted}, not {shortened(repr(value))}.")


def path_from(path: Path) -> str:
    expect("path", path, str, os.PathLike)
    name = os.fsdecode(path)
    if "\0" in name:
        raise InputError("a path cannot hold a NUL.")
    return name


def read_names(argument: str, names: str | Iterable[str]) -> list[str]:
    """Return the names in an argument that takes one name or several."""
    expect(argument, names, str, Iterable)
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        expect(f"a name in {argument}", name, str)
    return listed
