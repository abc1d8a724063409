"""Taking off what forums and chats put round a text: quoting, code fences and BBCode."""

import re
from collections.abc import Iterable, Iterator

from referee.game import NumberedLine

# These part a log from the talk round it, even within a line.
_BLOCK_MARK = re.compile(
    r"(?i)\[/?(?:quote|code|pre|spoiler|noparse)(?:[= ][^\]\[]{0,200})?\]"
    r"|(?:```|~~~)[`~]*+(?:\w++\s*+$)?|\ufeff"
)
# These count only at the ends of a line, since a player's name may hold one.
_TAG = r"\[/?(?:[biuqco]|tt|colou?r|size|font)(?:=[^\]\[]{0,200})?\]"
_OPENING_MARKS = re.compile(rf"(?i)(?:[\s>`]|{_TAG})*+")
_START_OF_A_MARK = re.compile(r"[`~\ufeff]|\[[/A-Za-z]")
_CLOSING_MARKS = re.compile(rf"(?i)(?:`|{_TAG}){{1,9}}$")


def unquoted(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """What each line says, without blanks and markup. A line may come in several pieces."""
    for number, line in lines:
        is_plain = line[:1].isalpha() and not _START_OF_A_MARK.search(line)
        for piece in [line] if is_plain else map(_bare, _BLOCK_MARK.split(line)):
            if piece := " ".join(piece.split()):
                yield number, piece


def _bare(piece: str) -> str:
    return _CLOSING_MARKS.sub("", _OPENING_MARKS.sub("", piece.rstrip(), count=1))
