"""Seeds: what is allowed, a fresh one, and the next in a series."""

import os
import re

from ladder_cli.errors import InputError, quote
from ladder_cli.words import check_label


def read_seed(typed: object) -> str:
    if type(typed) not in (str, int):
        raise InputError(f'a seed should be text, such as "42", not {quote(typed)}.')
    return check_label(str(typed), "seed")


def seed_or_new(typed: str | int | None) -> str:
    if typed is not None:
        return read_seed(typed)
    return str(int.from_bytes(os.urandom(8)) % 10**9)


def nth_seed(seed: str, step: int) -> str:
    """Return a seed of the series that `seed` begins.

    >>> nth_seed("7", 2), nth_seed("pub", 2)
    ('9', 'pub-3')
    """
    if step == 0:
        return seed
    numeric = re.fullmatch(r"-?(0|[1-9][0-9]*)", seed)
    return read_seed(int(seed) + step if numeric else f"{seed}-{step + 1}")
