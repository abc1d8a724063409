"""The folder of games that the app may read and write, and nothing beyond it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from msgspec.structs import replace

from brink.inputs import read_one
from brink.saving import unused_name
from referee.errors import Unreadable, cut_short
from referee.reading.files import archive_holding
from referee.reading.source import Document
from referee.reading.spelling import quoted


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._naming = Lock()

    def holds(self, path: Path) -> bool:
        """Also once every link on the way is followed."""
        return path.resolve().is_relative_to(self.root)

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

    def read(self, name: str, line: str | None = None) -> Document:
        """Verdicts on it will name the file as the folder does."""
        document = read_one(self.file(name), line)
        source = replace(document.source, file=self.name(document.source.file or ""))
        return replace(document, source=source)

    def name(self, path: Path | str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    @contextmanager
    def new_file(self, stem: str) -> Iterator[Path]:
        """A name that nothing has, and that no other request takes before the block ends."""
        with self._naming:
            yield unused_name(self.root, stem)
