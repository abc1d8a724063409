"""The example records and puzzles that come with brink."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it at the top.
FIXTURES = next(
    path for path in (_PACKAGE / "fixtures", _PACKAGE.parent / "fixtures") if path.is_dir()
)
PUZZLES = FIXTURES / "puzzles.jsonl"
