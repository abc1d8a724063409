"""The changes made to a folder of games, each with what it displaced, so that it can be undone.

Change 7 is the folder `7` in the bin, with `change.json` and the old files under `before`.
"""

import os
import shutil
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from brink.services.saving import ChangedMeanwhile, contents, locked, save_over
from referee.errors import Unreadable
from referee.reading.files import BIN_FOLDER

# By name, what each file holds before and after a change. None stands for no file.
Edits = Mapping[str, tuple[bytes | None, bytes | None]]


class Change(Struct, frozen=True):
    """One step that can be undone."""

    number: int
    what: str
    time: datetime
    # A hash of each file that it touched, as it left that.
    left: dict[str, str | None]
    # The file that it removed or replaced, and the change whose file it put back.
    binned: str | None = None
    restores: int | None = None


class History:
    """The changes to one folder. Only the latest can be undone, and then the one before it."""

    def __init__(self, root: Path) -> None:
        self._root, self._bin = root, root / BIN_FOLDER

    def make(
        self, what: str, edits: Edits, binned: str | None = None, restores: int | None = None
    ) -> Change:
        """Nothing is touched until all that it displaces is safe in the bin."""
        with locked(self._root):
            for name, (old, _) in edits.items():
                if contents(self._root / name) != old:
                    raise ChangedMeanwhile(f"{name} has just been changed; try again")
            number = max(self._numbers(), default=0) + 1
            left = {name: _hash(new) for name, (_, new) in edits.items()}
            change = Change(number, what, datetime.now(), left, binned, restores)
            for name, (old, _) in edits.items():
                _write(self._before(change, name), old)
            _write(self._note(number), msgspec.json.encode(change))
            self._put({name: new for name, (_, new) in edits.items()})
        return change

    def latest(self) -> Change | None:
        return next(filter(None, map(self._change, self._numbers())), None)

    def undo(self, number: int) -> None:
        with locked(self._root):
            if not (change := self.latest()) or change.number != number:
                raise Unreadable("that is no longer the latest change; reload the page")
            for name, left in change.left.items():
                if _hash(contents(self._root / name)) != left:
                    raise Unreadable(f"this cannot be undone, since {name} has changed since")
            self._put({name: contents(self._before(change, name)) for name in change.left})
            shutil.rmtree(self._note(number).parent)

    def in_the_bin(self) -> list[Change]:
        """The latest first."""
        changes = [*filter(None, map(self._change, self._numbers()))]
        restored = {change.restores for change in changes}
        return [it for it in changes if it.binned and it.number not in restored]

    def put_back(self, number: int) -> Change:
        """A file that has taken its name goes to the bin in its turn."""
        change = next((it for it in self.in_the_bin() if it.number == number), None)
        if not (change and (name := change.binned)):
            raise Unreadable("that file is no longer in the bin")
        there, kept = contents(self._root / name), self._before(change, name).read_bytes()
        binned = None if there is None else name
        what = f"{name} is back." + " The file of that name is in the bin." * bool(binned)
        return self.make(what, {name: (there, kept)}, binned, number)

    def _put(self, files: Mapping[str, bytes | None]) -> None:
        """Removals come last, so that a crash loses no renamed file."""
        for name in sorted(files, key=lambda name: files[name] is None):
            _write(self._root / name, files[name])

    def _numbers(self) -> list[int]:
        names = os.listdir(self._bin) if self._bin.is_dir() else []  # noqa: PTH208
        return sorted((int(name) for name in names if name.isdecimal()), reverse=True)

    def _change(self, number: int) -> Change | None:
        """None for one that a crash cut short, or that has been cleared out by hand."""
        try:
            return msgspec.json.decode(self._note(number).read_bytes(), type=Change)
        except (OSError, msgspec.DecodeError):
            return None

    def _note(self, number: int) -> Path:
        return self._bin / str(number) / "change.json"

    def _before(self, change: Change, name: str) -> Path:
        return self._bin / str(change.number) / "before" / name


def _write(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_over(path, contents(path), data)


def _hash(data: bytes | None) -> str | None:
    return None if data is None else sha256(data).hexdigest()
