"""The safe save: a file is replaced whole or not at all, and never over someone else's change.

The new contents go into a draft beside the file. Then, under a lock on the folder, the file is
compared with what we last saw of it, and the draft takes its place.
"""

import errno
import hashlib
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from ladder_cli import signals
from ladder_cli.errors import InputError, flag_or

_EMPTY = hashlib.sha256().digest()
_ACCESS_LIST = "system.posix_acl_access"
_LOCK = ".ladder-lock"
_LOCK_WAIT = 30  # seconds; a save holds the lock for a small part of one


class ChangedError(InputError):
    """Another command saved the file after this one had read it."""


class SaveFile:
    """A file to be saved. Make it before reading the file, so that a later change is noticed."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._path = os.path.realpath(name)  # a symlink stays, and its target is replaced
        self._stem: str | None = None  # set while any free name will do
        with self._as_input_error():
            self._seen = self._digest()  # of the contents as we last read or wrote them

    @classmethod
    def new(cls, name: str, *, force: bool) -> "SaveFile":
        """Return a file that can be written, and that does not exist yet unless `force` is set."""
        file = cls(name)
        if file._seen is not None and not force:
            fix = flag_or("Add --force", "Pass force=True")
            raise InputError(f"it already exists. {fix} to replace it.").at(name)
        file.check_writable()
        return file

    @classmethod
    def unused(cls, stem: str) -> "SaveFile":
        """Return a file with a free name, such as STEM-1.json.

        The first save settles the name, since another command may take it meanwhile.
        """
        file = cls(_free_name(stem))
        file._stem = stem
        file.check_writable()
        return file

    @property
    def has_content(self) -> bool:
        return self._seen not in (None, _EMPTY)

    @property
    def is_lost(self) -> bool:
        """Whether the file is now missing or empty, which `save` puts right."""
        with self._as_input_error():
            return self._digest() in (None, _EMPTY)

    def holds(self, data: bytes) -> bool:
        return self._seen == hashlib.sha256(data).digest()

    def check_writable(self) -> None:
        """Raise if a save would fail, so that it is known before anyone plays or types a round."""
        folder = os.path.dirname(self._path)
        with self._as_input_error():
            os.stat(folder)
            if os.path.isdir(self._path):
                raise OSError(errno.EISDIR, "it is a folder")
            needed = [self._path] if os.path.exists(self._path) else []
            if not self._is_device():
                needed.append(folder)
            if not all(os.access(path, os.W_OK) for path in needed):
                raise OSError(errno.EACCES, "permission denied")

    def save(self, chunks: Iterable[bytes], *, may_stop: bool = False) -> None:
        """Replace the file's contents.

        With `may_stop`, a Ctrl-C that is being held calls it off, up to the last moment.
        """
        if self._is_device():
            with self._as_input_error(), open(self.name, "wb") as device:
                device.writelines(chunks)
            return
        self.check_writable()
        folder = os.path.dirname(self._path)
        draft = os.path.join(folder, f".ladder-{os.urandom(6).hex()}.tmp")
        try:
            with self._as_input_error():
                digest = self._write(draft, chunks)
                with _locked(folder, may_stop=may_stop):
                    if may_stop and signals.stopping():
                        raise KeyboardInterrupt
                    self._take_place(draft)
                _sync_folder(folder)
            self._seen = digest
        finally:
            with suppress(OSError):
                os.unlink(draft)

    def _take_place(self, draft: str) -> None:
        if self._stem is not None:
            self.name = _free_name(self._stem)
            self._path = os.path.realpath(self.name)
            self._stem = None
        # A file that was deleted or emptied holds nobody's work.
        if self._digest() not in (self._seen, None, _EMPTY):
            raise ChangedError("another command changed it meanwhile.").at(self.name)
        # Windows may refuse while a virus scanner reads the file.
        for pause in (0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.8):
            with suppress(PermissionError):
                return os.replace(draft, self._path)
            time.sleep(pause)
        return os.replace(draft, self._path)

    def _write(self, draft: str, chunks: Iterable[bytes]) -> bytes:
        """Write a new file with the same access as this one, and return its digest."""
        digest = hashlib.sha256()
        with open(draft, "xb") as file:
            _copy_access(self._path, draft)
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            _sync(file.fileno())
        return digest.digest()

    def _is_device(self) -> bool:
        """Return whether it is such as /dev/null or a named pipe, which cannot be replaced."""
        name = self.name
        return os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name)

    def _digest(self) -> bytes | None:
        """Return the digest of the file's contents, or None if there is no such file."""
        if not os.path.isfile(self._path):
            return None
        with open(self._path, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    @contextmanager
    def _as_input_error(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            message = f"cannot be saved: {cause}. Nothing was changed."
            raise InputError(message).at(self.name) from None


@contextmanager
def _locked(folder: str, *, may_stop: bool) -> Iterator[None]:
    """One save at a time in a folder. The file itself cannot be locked, since it is replaced."""
    from filelock import SoftFileLock, Timeout  # slow to import, and most commands save nothing

    path = os.path.join(folder, _LOCK)
    try:
        is_called_off = signals.stopping if may_stop else None
        with SoftFileLock(path).acquire(_LOCK_WAIT, cancel_check=is_called_off):
            yield
    except Timeout:
        if may_stop and signals.stopping():
            raise KeyboardInterrupt from None
        # The library clears the lock of a killed command, but only one that ran on this machine.
        raise InputError(
            f"this lock has been held for {_LOCK_WAIT} s, so nothing was saved. "
            "If no other ladder is saving in that folder, delete it."
        ).at(path) from None


def _free_name(stem: str) -> str:
    names = (f"{stem}-{number}.json" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _copy_access(path: str, draft: str) -> None:
    """Give the draft the file's owner and permissions, as far as our rights allow."""
    try:
        old = os.stat(path)
    except FileNotFoundError:
        return
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
        with suppress(OSError):  # only root may give a file to another user
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        os.chmod(draft, stat.S_IMODE(old.st_mode))
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(draft, _ACCESS_LIST, os.getxattr(path, _ACCESS_LIST))


def _sync(handle: int) -> None:
    """Flush a file to the disk, where its file system can."""
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP):
            raise


def _sync_folder(folder: str) -> None:
    with suppress(OSError):  # not every system can
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
