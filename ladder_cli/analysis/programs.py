"""A user's bot as a program: a line of JSON goes in for each decision, and a move comes out."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast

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
        self._process: subprocess.Popen[bytes] | None = None
        self._asked: float | None = None  # when, while an answer is awaited
        self._is_late = False
        self._told: dict[str | None, tuple[Event | None, list[bytes]]] = {}

    def __call__(self, view: View, legal: list[str]) -> str:
        process = self._process or self._start()
        questions, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        question = orjson.dumps({"view": self._view_json(view), "legal": legal})
        self._asked = time.monotonic()
        with suppress(OSError):  # what it wrote before it ended may still be a move
            questions.write(question + b"\n")
            questions.flush()
        answer = answers.readline(_LONGEST)
        self._asked = None
        if self._is_late:
            raise InputError(
                f"it took over {self.move_time:g} s. It must flush each answer; if it needs "
                f"longer, raise {option('move_time')}."
            )
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                raise InputError(f"it ended, with status {process.wait(_GRACE)}, and gave no move.")
            raise InputError("it closed its output, and gave no move.")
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

    def _start(self) -> "subprocess.Popen[bytes]":
        with signals.held():
            try:
                # In a session of its own it hears no Ctrl-C, and can be ended with its children.
                self._process = process = subprocess.Popen(
                    _without_waiting_shell(self.command),
                    shell=True,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                raise InputError(f"it cannot be started: {error.strerror}.") from None
            with signals.blocked():  # so that a stop comes to the thread that is waiting
                threading.Thread(target=self._watch, args=[process], daemon=True).start()
        return process

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        """Windows cannot wait on a pipe with a time limit, so the wait is ended from here."""
        while self._process is process:
            if (asked := self._asked) is not None and time.monotonic() - asked > self.move_time:
                self._is_late = True
                _kill(process)
                return
            time.sleep(_GLANCE)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        with suppress(OSError), process:
            try:
                if self._asked is None:
                    cast(IO[bytes], process.stdin).close()
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_GRACE)
            finally:
                _kill(process)


def _without_waiting_shell(command: str) -> str:
    """A lone program takes its shell's place, so that it is ours to wait for."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", command)
    is_lone = not re.search(r"^\S*=|^exec |[;&|()\n]", unquoted)
    return f"exec {command}" if is_lone and sys.platform != "win32" else command


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With whatever it has started."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)], capture_output=True)
        process.kill()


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
