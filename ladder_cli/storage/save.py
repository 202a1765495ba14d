"""The safe save: a file is replaced whole or not at all, and never over someone else's change."""

import errno
import hashlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ladder_cli.errors import InputError


class ChangedError(InputError):
    """Another command saved the file after this one had read it."""


class SaveFile:
    """Make one before reading the file, so that any later change to it is noticed."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._path = os.path.realpath(name)  # a symlink stays, and its target is replaced
        with self._errors():
            self._seen = self._digest()

    @classmethod
    def new(cls, name: str, *, force: bool) -> "SaveFile":
        file = cls(name)
        if file.exists and not force:
            raise InputError("it already exists. Add --force to replace it.").at(name)
        file.check_writable()
        return file

    @classmethod
    def unused(cls, stem: str) -> "SaveFile":
        number = 1
        while os.path.lexists(f"{stem}-{number}.json"):
            number += 1
        return cls.new(f"{stem}-{number}.json", force=False)

    @property
    def exists(self) -> bool:
        return self._seen is not None

    @property
    def has_content(self) -> bool:
        return self._seen not in (None, hashlib.sha256().digest())

    def check_writable(self) -> None:
        """Fail now, before anyone has played or typed a round."""
        folder = os.path.dirname(self._path)
        with self._errors():
            os.stat(folder)
            if os.path.isdir(self._path):
                raise OSError(errno.EISDIR, "it is a folder")
            needed = [self._path] if self._is_device() else [folder, *[self._path] * self.exists]
            if not all(os.access(path, os.W_OK) for path in needed):
                raise OSError(errno.EACCES, "permission denied")

    def save(self, chunks: Iterable[bytes]) -> None:
        if self._is_device():
            with self._errors(), open(self.name, "wb") as device:
                device.writelines(chunks)
            return
        self.check_writable()
        folder = os.path.dirname(self._path)
        draft = os.path.join(folder, f".ladder-{os.urandom(6).hex()}.tmp")
        try:
            with self._errors():
                digest = self._write(draft, chunks)
                with _locked(folder):
                    if self._digest() != self._seen:
                        raise ChangedError("another command changed it meanwhile.").at(self.name)
                    os.replace(draft, self._path)
            self._seen = digest
        finally:
            with suppress(OSError):
                os.unlink(draft)

    def _write(self, draft: str, chunks: Iterable[bytes]) -> bytes:
        digest = hashlib.sha256()
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                old = os.stat(self._path)
                if sys.platform != "win32":
                    with suppress(PermissionError):
                        os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        return digest.digest()

    def _is_device(self) -> bool:
        """Such as /dev/null or a named pipe, which must be written to and not replaced."""
        name = self.name
        return os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name)

    def _digest(self) -> bytes | None:
        if not os.path.isfile(self._path):
            return None
        with open(self._path, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot be saved: {cause}. Nothing was changed.").at(
                self.name
            ) from None


if sys.platform == "win32":

    @contextmanager
    def _locked(folder: str) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(os.path.join(folder, ".ladder.lock")):
            yield

else:

    @contextmanager
    def _locked(folder: str) -> Iterator[None]:
        """The folder is what is locked, since the file itself is about to be replaced."""
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
            with suppress(OSError):  # not every file system can sync a folder
                os.fsync(handle)
        finally:
            os.close(handle)
