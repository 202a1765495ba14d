"""A user's bot as a program: a line of JSON goes in for each decision, and a move comes out.

A program may hang, crash or start others. None of that may hold up a game, or outlive it.
"""

import io
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import cast

import orjson
import psutil

from ladder_cli import signals
from ladder_cli.engine.bots import KINDS, OwnBot, read_own_name
from ladder_cli.engine.view import Event, View
from ladder_cli.errors import InputError, option, quote
from ladder_cli.words import slug

_LONGEST_ANSWER = 1000  # bytes
_GRACE = 1.0  # seconds for a program to end by itself, once its input is closed
_GLANCE = 0.05  # seconds between looks at the clock
_PATIENCE = 1.0  # seconds for the command to be gone, once it is killed
_MARK = "LADDER_BOT"  # in the environment, which a process passes on to those that it starts


def read_programs(pairs: Iterable[str], move_time: float) -> dict[str, OwnBot]:
    """Return a bot for each NAME=COMMAND, by its name. No program is started yet."""
    bots: dict[str, OwnBot] = {}
    for pair in pairs:
        name, _, command = (part.strip() for part in pair.partition("="))
        if not command:
            raise InputError(f"{quote(pair)} should look like NAME=COMMAND.")
        taken = {slug(kind) for kind in (*KINDS, *bots)}
        if slug(read_own_name(name)) in taken:
            raise InputError(f"there is a kind called {name} already.")
        bots[name] = Program(command, move_time)
    return bots


@contextmanager
def running(bots: Mapping[str, OwnBot]) -> Iterator[None]:
    """End every program among the bots when the block is left."""
    try:
        yield
    finally:
        with signals.held(), ExitStack() as programs:
            for bot in bots.values():
                if isinstance(bot, Program):
                    programs.callback(bot.close)


@contextmanager
def killing_descendants(pids: Iterable[int]) -> Iterator[None]:
    """Kill, once the block is over, what these processes had started when it began."""
    descendants = []
    for pid in pids:
        with suppress(psutil.Error):
            descendants += psutil.Process(pid).children(recursive=True)
    try:
        yield
    finally:
        _kill(descendants)


class Program:
    """A bot that asks a program, which starts at the first decision so that each worker has one."""

    def __init__(self, command: str, move_time: float) -> None:
        self.command = command
        self.move_time = move_time
        self._run: _Run | None = None
        # By player: the last event that they were sent, and all of those as JSON.
        self._sent: dict[str | None, tuple[Event | None, list[bytes]]] = {}

    def __call__(self, view: View, legal: list[str]) -> str:
        if self._run is None:
            with signals.held():
                self._run = _Run(self.command)
        question = orjson.dumps({"view": self._view_json(view), "legal": legal})
        answer = self._run.ask(question + b"\n", self.move_time)
        return answer.decode(errors="replace").strip().strip('\ufeff"')

    def _view_json(self, view: View) -> dict[str, object]:
        """Return a view as JSON. A round's events only grow, so those sent before are reused."""
        last, texts = self._sent.get(view.player, (None, []))
        is_same_round = 0 < len(texts) <= len(view.events) and view.events[len(texts) - 1] is last
        if not is_same_round:
            texts = []
        texts += [orjson.dumps(event.as_json()) for event in view.events[len(texts) :]]
        self._sent[view.player] = (view.events[-1] if texts else None, texts)
        events = orjson.Fragment(b"[%b]" % b",".join(texts))
        return view._replace(events=()).as_json() | {"events": events}

    def close(self) -> None:
        if self._run:
            self._run.end()
        self._run = None


class _Run:
    """A program while it runs. Only a thread touches its pipes, since either may block for ever."""

    def __init__(self, command: str) -> None:
        self._mark = os.urandom(8).hex()
        # Our own start, since macOS forgets the command's once it has ended.
        self._earliest = psutil.Process().create_time()
        try:
            self._process = subprocess.Popen(
                _without_waiting_shell(command),
                shell=True,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that it hears no Ctrl-C
                env=os.environ | {_MARK: self._mark},
            )
        except OSError as error:
            raise InputError(f"it cannot be started: {error.strerror}.") from None
        self._root = psutil.Process(self._process.pid)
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
            self._answers.put(from_bot.readline(_LONGEST_ANSWER))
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
        if answer:
            return answer
        try:
            status = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            raise InputError("it closed its output, and gave no move.") from None
        raise _ended_error(status)

    def _await_answer(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while True:
            status = self._process.poll()  # before the wait, so that a last answer can arrive
            with suppress(Empty):
                return self._answers.get(timeout=min(_GLANCE, seconds))
            is_late = time.monotonic() > deadline
            # Until then, 0 may be a launcher that has left its child to play.
            if status or (status == 0 and is_late):
                raise _ended_error(status)
            if is_late:
                raise InputError(
                    f"it took over {seconds:g} s. It must flush each answer; if it needs longer, "
                    f"raise {option('move_time')}."
                )

    def end(self) -> None:
        """Close the program's input, give it a moment unless it is stuck, and kill what is left."""
        self._questions.put(None)
        try:
            if not self._owes_answer:
                deadline = time.monotonic() + _GRACE
                self._thread.join(_GRACE)  # until its output closes, which a child may hold
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(deadline - time.monotonic())
        finally:
            with signals.held():
                self.kill()

    def kill(self) -> None:
        """End the command and its descendants, as far as they can be found."""
        for _ in range(2):  # again, for any that were started meanwhile
            family = self._family()
            if sys.platform != "win32":
                with suppress(OSError):  # all at once, so that none can fork away
                    os.killpg(self._process.pid, signal.SIGKILL)
            _kill(family)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_PATIENCE)

    def _family(self) -> set[psutil.Process]:
        """Return the command, its descendants, and orphans that still have its session or mark."""
        found = {self._root}
        with suppress(psutil.Error):
            found.update(self._root.children(recursive=True))
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if self._is_ours(process):
                    found.add(process)
        return found

    def _is_ours(self, process: psutil.Process) -> bool:
        if process.create_time() < self._earliest:
            return False
        if sys.platform != "win32" and os.getsid(process.pid) == self._process.pid:
            return True
        return process.environ().get(_MARK) == self._mark


def _ended_error(status: int) -> InputError:
    return InputError(f"it ended, with status {status}, and gave no move.")


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _without_waiting_shell(command: str) -> str:
    """Return a command, with `exec` before a lone program so that no shell holds its output."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", command)
    if sys.platform == "win32" or re.search(r"[;&|()\n]", unquoted):
        return command
    try:
        program = shlex.split(command)[0]
    except (ValueError, IndexError):
        return command
    program = os.path.expanduser(os.path.expandvars(program))
    # Only a program can take its place: not `.`, `eval` or another of the shell's own words.
    return f"exec {command}" if shutil.which(program) else command
