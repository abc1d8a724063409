"""Writing users' files: whole or not at all, and never over something that would be lost."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from referee.errors import Unreadable
from referee.reading.files import LOCK_FILE

T = TypeVar("T")

_LOCK_SECONDS = 30
_POLL_SECONDS = 0.01
# Windows will not replace a file while it is being read, nor open one that is being replaced.
_BUSY_SECONDS = 5 if sys.platform == "win32" else 0
# How every page of every release begins.
_PAGE_OPENING = re.compile(
    rb'(?s)<!doctype html>.{0,400}"Content-Security-Policy"\r?\n {6}content="default-src \'none\'; '
)


class ChangedMeanwhile(Unreadable):
    """A save that was given up, since it would have overwritten newer work."""


class OutputKind(NamedTuple):
    """A kind of file that brink can make again, and a test of whether a file is one."""

    name: str
    includes: Callable[[Path], bool]


def _is_page(path: Path) -> bool:
    with path.open("rb") as stream:
        return _PAGE_OPENING.match(stream.read(1024)) is not None


PAGE = OutputKind("a page that brink wrote", _is_page)


def require_writable(path: str | Path, kind: OutputKind | None = None) -> None:
    """An output may replace only an earlier one of its own kind, and without a kind nothing.

    Call it before the work begins, so that a refusal costs nothing and no dice are rolled.
    """
    target = Path(path)
    if target.is_dir():
        raise Unreadable(f"{path} is a folder; name a file to write")
    if not target.parent.is_dir():
        raise Unreadable(f"{path} cannot be written: there is no folder {target.parent}")
    if _is_stream(target) or not target.exists() or not target.stat().st_size:
        return
    if kind is None:
        raise Unreadable(f"{path} exists already; name a new file")
    if not kind.includes(target):
        raise Unreadable(
            f"this would overwrite {path}, which is not {kind.name}; "
            "name another file, or move that one away"
        )


def save(path: str | Path, text: str, kind: OutputKind | None = None) -> None:
    """Write an output, under the rule of `require_writable`. The path may be a pipe."""
    require_writable(path, kind)
    if _is_stream(Path(path)):
        sys.stdout.flush()
        with Path(path).open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
    else:
        _replace(Path(path), _encoded(text))


def save_over(path: Path, old: bytes | None, new: str | bytes) -> bytes:
    """Save only if the file is still `old`, or still missing. It gives the new contents."""
    data = _encoded(new) if isinstance(new, str) else new
    with locked(path.resolve().parent):
        if contents(path) != old:
            raise ChangedMeanwhile(f"{path} was changed by something else; open it again")
        _replace(path, data)
    return data


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """No other thread or process of brink saves in this folder until the block ends."""
    from filelock import FileLock, Timeout

    lock_file = folder.resolve() / LOCK_FILE
    lock = FileLock(lock_file, is_singleton=True)
    try:
        lock.acquire(_LOCK_SECONDS, _POLL_SECONDS)
    except Timeout:
        raise Unreadable(f"nothing was saved: another brink keeps {folder} locked") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            # Whoever waits sees that the file has gone. On Windows the library removes it.
            with suppress(OSError):
                lock_file.unlink()
        lock.release()


def contents(path: Path) -> bytes | None:
    return _when_free(path.read_bytes) if path.exists() else None


@contextmanager
def unused_name(folder: Path, stem: str) -> Iterator[Path]:
    """As in STEM-1.json. Nobody else takes it before the block ends."""
    with locked(folder):
        names = (folder / f"{stem}-{number}.json" for number in count(1))
        yield next(name for name in names if not os.path.lexists(name))


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Also through a hard link or another letter case, and for a file that is yet to be written."""
    try:
        return Path(one).samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def is_standard_output(path: str | Path) -> bool:
    try:
        return os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def _is_stream(path: Path) -> bool:
    return is_standard_output(path) or (path.exists() and not path.is_file())


def _encoded(text: str) -> bytes:
    return text.replace("\n", os.linesep).encode(errors="replace")


def _replace(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one, never half."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _when_free(lambda: draft.replace(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _when_free(use_file: Callable[[], T]) -> T:
    last_try = time.monotonic() + _BUSY_SECONDS
    while time.monotonic() < last_try:
        with suppress(PermissionError):
            return use_file()
        time.sleep(_POLL_SECONDS)
    return use_file()
