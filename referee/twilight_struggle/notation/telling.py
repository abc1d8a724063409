"""Telling typed lines from a log of the Playdek app, without loading the reader of either."""

import re
from collections.abc import Iterable
from itertools import chain

from referee.game import NumberedLine

# Nobody types these, and no log goes far without one.
_OF_THE_APP = re.compile(
    r"(?im)setup ?:.{0,200}(?:will play as|bids \d)|\[\d+\] ?\[\d"
    r"|turn \d+ ?, ?(?:headline phase|cleanup|\w+ ?ar ?\d) ?:"
).search
# A scrap of a log may have none of those, so typed lines need a sign of their own.
_TYPED = re.compile(
    r"(?im)^\W*(?:(?:game:? +)?twilight\W*struggle|(?:\d+\W+)?(?:usa?|ussr):? +[a-z]|defcon:? +\d)"
).search
_SCRAP = re.compile(r"(?i)\s*(?:setup ?:|replay \d|data_source=|--- turn|turn \d+, \w+ ?ar)").match
# As many as a log may have, with the talk round it.
_LINES_LOOKED_AT = 20_000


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
    return not _OF_THE_APP(text) and not _SCRAP(text) and bool(_TYPED(text))
