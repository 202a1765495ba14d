"""Ctrl-C, SIGTERM and a closed terminal: each stops the program without losing its work."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

INTERRUPTED = 130
STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

_received: int | None = None
_holding = False


def exit_at_once() -> None:
    """While there is no work to keep. An exception in `import orjson` would crash Python."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


@contextmanager
def listening() -> Iterator[None]:
    """Within it, each of the three is a `KeyboardInterrupt`, unless our caller ignores it."""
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
        received, _received = _received, None
        if received and received != signal.SIGINT:
            signal.raise_signal(received)  # so that our caller sees what ended us


def _hear(number: int, frame: object) -> None:
    global _received
    again, _received = stopping(), _received or number
    # A second Ctrl-C is for work that is stuck. The other two often come twice by themselves.
    if (number == signal.SIGINT) if again else not _holding:
        raise KeyboardInterrupt


def stopping() -> bool:
    return _received is not None


@contextmanager
def _hold(holding: bool) -> Iterator[None]:
    global _holding
    before, _holding = _holding, holding
    try:
        yield
    finally:
        _holding = before


@contextmanager
def held() -> Iterator[None]:
    """A stop waits for the end of the block."""
    with _hold(True):
        yield
    if stopping() and not _holding:
        raise KeyboardInterrupt


def unless_stopped(work: Callable[[], T]) -> T | None:
    """Work that a stop may cut short inside a `held` block, which then goes on to its end."""
    try:
        with _hold(False):
            return None if stopping() else work()
    except (KeyboardInterrupt, Exception):
        if not stopping():
            raise
        return None


def until_stopped(items: Iterator[T]) -> Iterator[T]:
    while (item := unless_stopped(lambda: next(items, None))) is not None:
        yield item


@contextmanager
def blocked() -> Iterator[None]:
    """A process that is started within it hears no stop until it calls `as_worker`."""
    _mask(block=True)
    try:
        yield
    finally:
        _mask(block=False)


def as_worker() -> None:
    """Leave Ctrl-C to the parent, which ends its workers."""
    global _holding, _received
    _holding, _received = False, None  # as a fork has the parent's
    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    _mask(block=False)


def _mask(*, block: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if block else signal.SIG_UNBLOCK, STOPS)
