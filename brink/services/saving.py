"""Writing a user's file so that a crash leaves the old one or the new one, never half."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path
from threading import Lock

from referee.errors import Unreadable

_comparing = Lock()


class ChangedMeanwhile(Unreadable):
    """A save was given up, since it would have overwritten newer work."""


def save(path: str | Path, text: str) -> None:
    if _is_stream(Path(path)):
        sys.stdout.flush()
        with Path(path).open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
        return
    save_bytes(path, text.replace("\n", os.linesep).encode(errors="replace"))


def save_bytes(path: str | Path, data: bytes) -> None:
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def save_over(path: Path, old: bytes | None, text: str) -> bytes:
    """Save only if the file is still `old`, or still missing. It gives the new contents."""
    with _comparing:
        if contents(path) != old:
            raise ChangedMeanwhile(f"{path} was changed by something else; open it again")
        save(path, text)
        return path.read_bytes()


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def unused_name(folder: Path, stem: str) -> Path:
    """As in deterrence-1.json."""
    names = (folder / f"{stem}-{number}.json" for number in count(1))
    return next(name for name in names if not name.exists())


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
