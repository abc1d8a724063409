"""The folder of games that the app may read and write, and nothing beyond it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from brink.services.opening import read_one, read_to_damage
from brink.services.saving import locked, save_over, unused_name
from referee.errors import Unreadable, cut_short
from referee.reading.files import archive_holding, is_hidden, is_litter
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

    def read(self, name: str, line: str | None = None, *, to_damage: bool = False) -> ParsedRecord:
        """Verdicts on it will name the file as the folder does."""
        parsed = (read_to_damage if to_damage else read_one)(self.file(name), line)
        source = replace(parsed.source, file=self.name(parsed.source.file or ""))
        return replace(parsed, source=source)

    def name(self, path: Path | str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    def entries(self) -> dict[str, Stamp | None]:
        """All but what is hidden. Only a plain file that is truly within it has a stamp.

        A link to a folder is given as it is, and is not entered.
        """
        return dict(self._entries(self.root))

    def newest_first(self) -> list[Path]:
        stamps = {path: stamp for path, stamp in self.entries().items() if stamp}
        return [*map(Path, sorted(stamps, key=stamps.__getitem__, reverse=True))]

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

    def _entries(self, folder: str | Path) -> Iterator[tuple[str, Stamp | None]]:
        # A `Path` for each of many thousand files would cost more than the rest of a page.
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if is_hidden(entry.name):
                continue
            if not (entry.is_dir(follow_symlinks=False) and os.access(entry, os.R_OK | os.X_OK)):
                yield entry.path, self._stamp(entry)
            elif not is_litter(entry.name):
                yield from self._entries(entry.path)

    def _stamp(self, entry: os.DirEntry[str]) -> Stamp | None:
        with suppress(OSError):  # It has just gone.
            if entry.is_file() and (not entry.is_symlink() or self.holds(Path(entry))):
                status = entry.stat()
                return Stamp(status.st_mtime, status.st_size)
        return None
