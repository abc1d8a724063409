"""Which puzzles have been solved. It is kept in the folder, so every device shows the same."""

from typing import Literal

import msgspec

from brink.services.saving import contents, locked, save_over
from brink.web.app.folder import Folder
from referee.errors import Unreadable

Mark = Literal["tried", "shown", "solved"]

_FILE = ".brink-puzzles"
_RISING: tuple[Mark, ...] = ("tried", "shown", "solved")


def progress(folder: Folder) -> dict[int, Mark]:
    try:
        return msgspec.json.decode(contents(folder.path(_FILE)) or b"{}", type=dict[int, Mark])
    except msgspec.DecodeError as error:
        raise Unreadable(f"{_FILE} is damaged ({error}); delete it to start afresh") from None


def note(folder: Folder, number: int, mark: Mark) -> None:
    """A mark only ever rises."""
    path = folder.path(_FILE)
    with locked(folder.root):
        marks = progress(folder)
        marks[number] = max(mark, marks.get(number, mark), key=_RISING.index)
        save_over(path, contents(path), msgspec.json.encode(marks))
