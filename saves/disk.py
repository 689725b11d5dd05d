"""Files that are either as they were or as they should be, whenever the power goes."""

import errno
import itertools
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.errors import Refusal
from engine.text import one_line

MAX_FILE_BYTES = 200_000_000
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
}


def cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


@contextmanager
def refusing(task: str) -> Iterator[None]:
    """Turn a fault of the disk into `Could not <task>: <cause>.`"""
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise Refusal(one_line(f"Could not {task}: {cause(error)}{where}.")) from error


def read_file(path: Path) -> bytes:
    """A file's bytes. Devices, pipes and huge files are not read, since that might never end."""
    found = path.stat()
    if found.st_size > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, f"it is over the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    if not stat.S_ISREG(found.st_mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network and some external disks can do no more.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Put `content` at `path` in one step, and return once the disk has it."""
    draft = path.with_name(f".{path.name[:40]}.{os.getpid()}.draft")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        move(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        error.filename = str(path)
        raise


def clear_drafts(folder: Path) -> None:
    """Remove what killed writers left. Only the holder of the folder's lock may."""
    for draft in folder.glob(".*.draft"):
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Rename a file or folder, for good."""
    if sys.platform == "win32":
        # Windows refuses for as long as a watcher or a virus scanner has the file open.
        for _ in range(100):
            with suppress(PermissionError):
                return os.replace(source, target)
            time.sleep(0.01)
    os.replace(source, target)
    # The move has happened, so a system that cannot sync a folder must not report a failure.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def keep_damaged(folder: Path, files: Iterable[Path]) -> None:
    """Copy files that are about to be replaced into a new folder `damaged-N`."""
    places = (folder / f"damaged-{number}" for number in itertools.count(1))
    place = next(place for place in places if not place.exists() or not any(place.iterdir()))
    place.mkdir(exist_ok=True)
    for file in files:
        replace_file(place / file.name, file.read_bytes())
