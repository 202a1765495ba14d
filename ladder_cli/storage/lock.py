"""One save at a time in a folder. The file itself cannot be locked, since it is replaced."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_NAME = ".ladder.lock"
_STALE = 10  # seconds; a save holds the lock for a small part of one

if sys.platform == "win32":

    @contextmanager
    def locked(folder: str) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(os.path.join(folder, _NAME)):
            yield

else:

    @contextmanager
    def locked(folder: str) -> Iterator[None]:
        import fcntl

        with ExitStack() as stack:
            try:
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
            except OSError:
                stack.enter_context(_marked(os.path.join(folder, _NAME)))
            yield


@contextmanager
def _marked(path: str) -> Iterator[None]:
    """Hold the folder by making a file, where there is no flock, as on some network shares."""
    last_stamp = None
    first_seen = 0.0
    while True:
        with suppress(FileExistsError):
            open(path, "xb").close()
            break
        with suppress(FileNotFoundError):
            # Its age goes by our own clock, since a server's may be far from it.
            stamp = os.stat(path).st_mtime_ns
            if stamp != last_stamp:
                last_stamp = stamp
                first_seen = time.monotonic()
            elif time.monotonic() - first_seen > _STALE:
                os.unlink(path)
        time.sleep(0.01)
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(path)
