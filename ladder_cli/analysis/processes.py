"""Starts a user's command, and ends it with all that it has started."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import psutil

_MARK = "LADDER_BOT"  # in the environment, which a process passes on to those that it starts
_PATIENCE = 1.0  # seconds for the command to be gone, once it is killed


class Command:
    """A shell command, running with a pipe to its input and one from its output."""

    def __init__(self, text: str) -> None:
        self._mark = os.urandom(8).hex()
        # Our own start, since macOS forgets the command's once it has ended.
        self._earliest = psutil.Process().create_time()
        # In a session of its own it hears no Ctrl-C.
        self.process = subprocess.Popen(
            _without_waiting_shell(text),
            shell=True,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            env=os.environ | {_MARK: self._mark},
        )
        self._root = psutil.Process(self.process.pid)

    def kill(self) -> None:
        """End the command and its descendants, as far as they can be found."""
        for _ in range(2):  # again, for any that were started meanwhile
            family = self._family()
            if sys.platform != "win32":
                with suppress(OSError):  # all at once, so that none can fork away
                    os.killpg(self.process.pid, signal.SIGKILL)
            _kill(family)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_PATIENCE)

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
        if sys.platform != "win32" and os.getsid(process.pid) == self.process.pid:
            return True
        return process.environ().get(_MARK) == self._mark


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
