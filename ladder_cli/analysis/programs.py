"""A user's bot as a program: a line of JSON goes in for each decision, and a move comes out."""

import io
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import cast

import orjson

from ladder_cli import signals
from ladder_cli.engine.bots import OwnBot
from ladder_cli.engine.view import Event, View
from ladder_cli.errors import InputError, option

_LONGEST = 1000  # bytes in an answer
_GRACE = 1.0  # seconds to end by itself, once its input has
_GLANCE = 0.05  # seconds between looks at the clock


class Program:
    """It starts at its first decision, so that each worker gets one of its own."""

    def __init__(self, command: str, move_time: float) -> None:
        self.command, self.move_time = command, move_time
        self._run: _Run | None = None
        self._told: dict[str | None, tuple[Event | None, list[bytes]]] = {}

    def __call__(self, view: View, legal: list[str]) -> str:
        if self._run is None:
            with signals.held():
                self._run = _Run(self.command)
        question = orjson.dumps({"view": self._view_json(view), "legal": legal})
        answer = self._run.ask(question + b"\n", self.move_time)
        return answer.decode(errors="replace").strip().strip('\ufeff"')

    def _view_json(self, view: View) -> dict[str, object]:
        """A round's events only grow, so each is written once for each seat."""
        last, texts = self._told.get(view.player, (None, []))
        if not 0 < len(texts) <= len(view.events) or view.events[len(texts) - 1] is not last:
            texts = []
        texts += [orjson.dumps(event.as_json()) for event in view.events[len(texts) :]]
        self._told[view.player] = view.events[-1] if texts else None, texts
        events = orjson.Fragment(b"[%b]" % b",".join(texts))
        return view._replace(events=()).as_json() | {"events": events}

    def close(self) -> None:
        if self._run:
            self._run.end()
        self._run = None


class _Run:
    """A program while it runs. Only a thread touches its pipes, since either may block for ever."""

    def __init__(self, command: str) -> None:
        from ladder_cli.analysis.processes import Command  # and psutil, which only bots need

        try:
            self._command = Command(command)
        except OSError as error:
            raise InputError(f"it cannot be started: {error.strerror}.") from None
        self._process = self._command.process
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._owes_answer = False
        self._thread = threading.Thread(target=self._relay, daemon=True)
        with signals.blocked():  # so that a stop comes to the thread that is waiting
            self._thread.start()

    def _relay(self) -> None:
        """Send each question and queue its answer. At None, close the program's input."""
        to_bot = io.BufferedWriter(cast(io.RawIOBase, self._process.stdin))
        from_bot = io.BufferedReader(cast(io.RawIOBase, self._process.stdout))
        for question in iter(self._questions.get, None):
            with suppress(OSError):  # what it wrote before it ended may still be a move
                to_bot.write(question)
                to_bot.flush()
            self._answers.put(from_bot.readline(_LONGEST))
        with suppress(OSError):
            to_bot.close()
        while from_bot.read1():  # discard the rest, or a full pipe would keep it from ending
            pass
        from_bot.close()

    def ask(self, question: bytes, seconds: float) -> bytes:
        """Return the program's answer. Raise if it has ended, or gives none in time."""
        self._owes_answer = True
        self._questions.put(question)
        answer = self._await_answer(seconds)
        self._owes_answer = False
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                raise _ended(self._process.wait(_GRACE))
            raise InputError("it closed its output, and gave no move.")
        return answer

    def _await_answer(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while True:
            status = self._process.poll()  # before the wait, so that a last answer can arrive
            with suppress(Empty):
                return self._answers.get(timeout=min(_GLANCE, seconds))
            if status:  # 0 may be a launcher that has left its child to play
                raise _ended(status)
            if time.monotonic() > deadline:
                raise _late(seconds) if status is None else _ended(status)

    def end(self) -> None:
        self._questions.put(None)
        try:
            if not self._owes_answer:
                self._await_end()
        finally:
            with signals.held():
                self._command.kill()

    def _await_end(self) -> None:
        deadline = time.monotonic() + _GRACE
        self._thread.join(_GRACE)  # until its output closes, which a launcher's child may hold
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(deadline - time.monotonic())


def _ended(status: int) -> InputError:
    return InputError(f"it ended, with status {status}, and gave no move.")


def _late(seconds: float) -> InputError:
    return InputError(
        f"it took over {seconds:g} s. It must flush each answer; if it needs longer, "
        f"raise {option('move_time')}."
    )


@contextmanager
def running(bots: Mapping[str, OwnBot]) -> Iterator[None]:
    """No program outlives the block."""
    try:
        yield
    finally:
        with signals.held(), ExitStack() as programs:
            for bot in bots.values():
                if isinstance(bot, Program):
                    programs.callback(bot.close)
