"""Ctrl-C, SIGTERM and a closed terminal: each stops the program without losing its work.

While we are `listening`, any of these stops is a `KeyboardInterrupt`. Work that must not be cut
short, such as a save, is `held`; within it, `unless_stopped` marks the parts that may be.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_T = TypeVar("_T")

INTERRUPTED = 130
STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

_received: int | None = None  # the first stop that has come
_holding = False  # whether a stop has to wait


def exit_at_once() -> None:
    """Make Ctrl-C end the process at once, for as long as there is no work to keep.

    It cannot raise, since an exception during `import orjson` would crash Python.
    """
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


@contextmanager
def listening() -> Iterator[None]:
    """Turn each stop into a `KeyboardInterrupt` within the block, unless our caller ignores it."""
    global _received
    heard = [number for number in STOPS if signal.getsignal(number) != signal.SIG_IGN]
    usual = {number: signal.signal(number, _hear) for number in heard}
    try:
        yield
    except Exception:
        if not stopping():
            raise
        # A closed terminal fails every write, and an import may wrap the interrupt.
        raise KeyboardInterrupt from None
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        received = _received
        _received = None
        if received and received != signal.SIGINT:
            signal.raise_signal(received)  # so that our caller sees what ended us


def stopping() -> bool:
    return _received is not None


@contextmanager
def held() -> Iterator[None]:
    """Make a stop wait for the end of the block."""
    with _hold(True):
        yield
    if stopping() and not _holding:
        raise KeyboardInterrupt


def unless_stopped(work: Callable[[], _T]) -> _T | None:
    """Return what `work` does, or None if a stop cuts it short. A `held` block goes on."""
    try:
        with _hold(False):
            return None if stopping() else work()
    except (KeyboardInterrupt, Exception):
        if not stopping():
            raise
        return None


def until_stopped(items: Iterator[_T]) -> Iterator[_T]:
    """Yield the items until they end or a stop comes. None of them may be None."""
    while True:
        item = unless_stopped(lambda: next(items, None))
        if item is None:
            return
        yield item


@contextmanager
def blocked() -> Iterator[None]:
    """Block the stops. A process that is started meanwhile hears none until `as_worker`."""
    _mask(block=True)
    try:
        yield
    finally:
        _mask(block=False)


def as_worker() -> None:
    """Leave Ctrl-C to the parent, which ends its workers."""
    global _holding, _received
    # A fork has inherited the parent's.
    _holding = False
    _received = None
    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            handler = signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL
            signal.signal(number, handler)
    _mask(block=False)


def _hear(number: int, frame: object) -> None:
    global _received
    if _received is None:
        _received = number
        if not _holding:
            raise KeyboardInterrupt
    elif number == signal.SIGINT:
        # A second Ctrl-C is for work that is stuck. The other two often come twice by themselves.
        raise KeyboardInterrupt


@contextmanager
def _hold(holding: bool) -> Iterator[None]:
    global _holding
    before = _holding
    _holding = holding
    try:
        yield
    finally:
        _holding = before


def _mask(*, block: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if block else signal.SIG_UNBLOCK, STOPS)
