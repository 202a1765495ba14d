"""Dicts that every view can share, since nobody can change them."""

from collections.abc import Mapping
from typing import NoReturn, TypeVar, cast

MappingT = TypeVar("MappingT", bound=Mapping[str, object])


class _Frozen(dict[str, object]):
    """Unlike `MappingProxyType`, it can be copied, pickled and written as JSON."""

    def _refuse(self, *args: object, **keys: object) -> NoReturn:
        raise TypeError("this is shared between views, and cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Frozen, (dict(self),)


def frozen(values: MappingT) -> MappingT:
    return values if isinstance(values, _Frozen) else cast(MappingT, _Frozen(values))
