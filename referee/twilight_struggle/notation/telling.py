"""Telling typed lines from a log of the Playdek app, without loading the reader of either."""

import re
from collections.abc import Iterable
from itertools import chain

from referee.game import NumberedLine
from referee.registry import STRUGGLE_TYPED

# Nobody types these, and no log goes far without one.
_OF_THE_APP = re.compile(
    r"(?im)setup ?:.{0,200}(?:will play as|bids \d)|\[\d+\] ?\[\d"
    r"|turn \d+ ?, ?(?:headline phase|cleanup|\w+ ?ar ?\d) ?:"
).search
# A log may come after some talk, but typed lines show what they are within so many.
_LINES_LOOKED_AT = 2000


def told_apart(lines: Iterable[NumberedLine]) -> tuple[bool, Iterable[NumberedLine]]:
    """Whether the lines were typed, and all of them again. A log is known by its first line."""
    rest, seen = iter(lines), []
    for line in rest:
        seen.append(line)
        if _OF_THE_APP(line[1]):
            return False, chain(seen, rest)
        if len(seen) == _LINES_LOOKED_AT:
            break
    return are_typed("\n".join(text for _, text in seen)), chain(seen, rest)


def are_typed(text: str) -> bool:
    return not _OF_THE_APP(text) and re.search(STRUGGLE_TYPED, text.encode()) is not None
