"""The folder of games that the app may read and write, and nothing beyond it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from brink.services.opening import read_one
from brink.services.saving import locked, save_over, unused_name
from referee.errors import Unreadable, cut_short
from referee.reading.choosing import is_hidden, is_litter
from referee.reading.files import archive_holding
from referee.reading.source import ParsedRecord
from referee.reading.spelling import quoted


class Stamp(NamedTuple):
    changed: float
    size: int


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def holds(self, path: Path) -> bool:
        """Also once every link on the way is followed."""
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def path(self, name: str) -> Path:
        """The file that a request names."""
        if "\0" in name or not self.holds(self.root / name):
            raise Unreadable(f"{cut_short(name)} is not in the folder of games")
        return self.root / name

    def file(self, name: str) -> str:
        """A file that is there, or one within a zip file. A folder might hold links out."""
        path = self.path(name)
        if not (path.is_file() or archive_holding(str(path))):
            raise Unreadable(f"there is no file {quoted(name)} in the folder of games")
        return str(path)

    def read(self, name: str, line: str | None = None) -> ParsedRecord:
        """Verdicts on it will name the file as the folder does."""
        parsed = read_one(self.file(name), line)
        source = replace(parsed.source, file=self.name(parsed.source.file or ""))
        return replace(parsed, source=source)

    def name(self, path: Path | str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    def entries(self) -> dict[Path, Stamp | None]:
        """All but what is hidden. Only a plain file that is truly within it has a stamp.

        A link to a folder is given as it is, and is not entered.
        """
        return {path: self._stamp(path) for path in _entries(self.root)}

    def newest_first(self) -> list[Path]:
        stamps = {path: stamp for path, stamp in self.entries().items() if stamp}
        return sorted(stamps, key=stamps.__getitem__, reverse=True)

    def add(self, names: Iterable[str], data: bytes) -> Path | None:
        """Save under the first of the names that nothing has, if there is one."""
        with locked(self.root):
            path = next(filterfalse(os.path.lexists, map(self.root.joinpath, names)), None)
            if path:
                save_over(path, None, data)
            return path

    def new_file(self, stem: str) -> AbstractContextManager[Path]:
        """A name that nothing has, and that no other request takes before the block ends."""
        return unused_name(self.root, stem)

    def _stamp(self, path: Path) -> Stamp | None:
        with suppress(OSError):  # It has just gone.
            if path.is_file() and (not path.is_symlink() or self.holds(path)):
                status = path.stat()
                return Stamp(status.st_mtime, status.st_size)
        return None


def _entries(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_hidden(path.name):
            continue
        is_open = path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK | os.X_OK)
        if not is_open:
            yield path
        elif not is_litter(path.name):
            yield from _entries(path)
