"""Numbered jobs shared between processes: deals to play, or the pieces of a file.

The standard pools will not do: one waits for ever for a worker that was killed, the other cannot
end its workers at Ctrl-C, and both are limited to about 60 on Windows.
"""

import os
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, chdir, closing, nullcontext, suppress
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

from ladder_cli import signals
from ladder_cli.errors import InputError, LadderError, speak_of_flags, speaks_of_flags
from ladder_cli.storage.text import WHOLE, is_file

T = TypeVar("T")

_GRACE = 5  # seconds for a worker to end the programs that it started
_BYTES_A_JOB = 2 * 2**20  # with less to do, a new Python costs more than it saves
_LEAST_BYTES_A_JOB = 2**15  # even with --jobs, or each of many small files would start a pool
_MOST_READERS = 8  # past which, reading the file is most of each one's work

_Work = Callable[[range], Generator[T, None, None]]


class _Inheritance(NamedTuple):
    """What a fork inherits, and a new Python has to be told."""

    folder: str  # where a user's bot expects to be
    has_flags: bool


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def sharing(source: str, jobs: int | None) -> tuple[int, int]:
    """Return how many processes should share a source, and how many of its bytes each should read.

    They must all see the same, so a pipe gets one, and what is added to a file meanwhile is left.
    """
    size = os.path.getsize(source) if is_file(source) else 0
    worthwhile = min(size // _BYTES_A_JOB, _MOST_READERS, usable_cores())
    jobs = min(jobs or worthwhile, size // _LEAST_BYTES_A_JOB)
    return (jobs, size) if jobs > 1 else (1, WHOLE)


def in_order(work: _Work[T], workers: int) -> Generator[T, None, None]:
    """Yield the results of jobs 0, 1 and so on, none of which may be None.

    Each worker has its own pipe, and calls `work` with the numbers of every nth job. These have no
    end, since a file's length is not known: `work` stops when the jobs run out.
    """
    if workers == 1:
        yield from work(range(sys.maxsize))
        return
    import multiprocessing  # only now, so that small calls start no slower
    from multiprocessing import resource_tracker

    # A fork server would leave its temporary folder behind at a SIGTERM, and gains us little.
    is_fork = multiprocessing.get_start_method() == "fork"
    context: Any = multiprocessing.get_context("fork" if is_fork else "spawn")
    pipes = []
    processes = []
    try:
        inheritance = None if is_fork else _Inheritance(os.getcwd(), speaks_of_flags())
        if sys.platform != "win32" and not is_fork:
            with _safe_to_start(is_fork):
                resource_tracker.ensure_running()  # starting it later would unblock the signals
        for first in range(workers):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(ours)
            arguments = (work, range(first, sys.maxsize, workers), inheritance, theirs, ours)
            with signals.held(), signals.blocked(), _safe_to_start(is_fork), theirs:
                process = context.Process(target=_serve, args=arguments, daemon=True)
                process.start()
                processes.append(process)
        for pipe in cycle(pipes):
            if (result := _receive(pipe)) is None:
                break
            yield result
        for process in processes:
            process.join(_GRACE)
    except OSError as error:
        raise InputError(f"cannot start a worker: {error.strerror}. Use fewer --jobs.") from None
    finally:
        _end(processes)


def _receive(pipe: Any) -> Any:
    """Return a worker's next result, or raise the error that it sent instead."""
    try:
        result = pipe.recv()
    except (EOFError, OSError):
        message = "a worker process was killed. If memory ran short, use fewer --jobs."
        raise InputError(message) from None
    if isinstance(result, LadderError):
        raise result
    return result


def _end(processes: list[Any]) -> None:
    """Ask every worker to stop, and kill any that is slow to."""
    alive = [process for process in processes if process.is_alive()]
    if not alive:
        return
    from ladder_cli.analysis.programs import killing_descendants  # and psutil, so only now

    # A worker that is killed cannot end its bots, and on Windows to terminate is to kill.
    with killing_descendants(process.pid for process in alive):
        for process in alive:
            process.terminate()
        for process in alive:
            process.join(_GRACE)
            process.kill()
            process.join()


def _safe_to_start(is_fork: bool) -> AbstractContextManager[None]:
    """Leave the user's folder while a new Python starts, as it would import what lies there."""
    return nullcontext() if is_fork else chdir(os.path.dirname(os.__file__))


def _serve(
    work: _Work[object], jobs: range, inheritance: _Inheritance | None, pipe: Any, parents_end: Any
) -> None:
    """Do one worker's jobs, and send each result up its pipe."""
    signals.as_worker()
    if inheritance:
        os.chdir(inheritance.folder)
        speak_of_flags(inheritance.has_flags)
    parents_end.close()  # so that the pipe breaks, and we stop, if the parent is killed
    # A stop may cut the work short, but not the tidying up after it.
    with suppress(OSError), signals.held(), signals.listening(), closing(work(jobs)) as results:
        try:
            signals.unless_stopped(lambda: _send_all(results, pipe))
        except LadderError as error:
            pipe.send(error)


def _send_all(results: Iterable[object], pipe: Any) -> None:
    for result in results:
        pipe.send(result)
    pipe.send(None)
