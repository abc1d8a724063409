"""The example records and puzzles that come with brink."""

from pathlib import Path

from referee import read
from referee.errors import Unreadable
from referee.record import AnyRecord

_PACKAGE = Path(__file__).parents[1]


def shipped(folder: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it at the top."""
    return next(path for path in (_PACKAGE / folder, _PACKAGE.parent / folder) if path.is_dir())


FIXTURES = shipped("fixtures")
PUZZLES = FIXTURES / "puzzles.jsonl"


def shipped_puzzle(number: int) -> AnyRecord:
    pack = list(read(PUZZLES))
    if not 1 <= number <= len(pack):
        raise Unreadable(f"the puzzles are numbered from 1 to {len(pack)}")
    return pack[number - 1]
