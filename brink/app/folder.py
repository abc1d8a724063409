"""The folder of games that the app may read and write, and nothing beyond it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from brink.saving import unused_name
from referee.errors import Unreadable, cut_short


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

    def name(self, path: Path | str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    @contextmanager
    def new_file(self, stem: str) -> Iterator[Path]:
        """A name that nothing has, and that no other request takes before the block ends."""
        with self._naming:
            yield unused_name(self.root, stem)
