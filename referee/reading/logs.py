"""Text logs as people pass them on: under a title, in a code fence, or quoted on a forum."""

import re
from collections.abc import Iterable, Iterator

from referee import registry
from referee.game import NumberedLine
from referee.reading.source import Log, Source

_OPENS_JSON_OR_A_PAGE = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*(\{|\[\s*[{\[\]]|<(!doctype|html|\?xml))"
).match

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


def log_game(head: bytes) -> str | None:
    """The game of which a text that begins like this holds a log, if any."""
    if _OPENS_JSON_OR_A_PAGE(head):
        return None
    return next((name for name, sign in registry.LOG_SIGNS.items() if re.search(sign, head)), None)


def logs_in(file: str | None, game: str, lines: Iterable[NumberedLine]) -> Iterator[Source]:
    found = None
    for found in registry.load(game).find_logs(_unquoted(lines)):
        yield Log(file, found.line, found.text.encode(), game=game, notes=found.notes)
    if found is None:
        yield Source(file, 1, fault="this looks like a game log, but holds no set-up and no play")


def _unquoted(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """What each line says, without blanks and markup. A line may come in several pieces."""
    for number, line in lines:
        is_plain = line[:1].isalpha() and not _START_OF_A_MARK.search(line)
        for piece in [line] if is_plain else map(_bare, _BLOCK_MARK.split(line)):
            if piece := " ".join(piece.split()):
                yield number, piece


def _bare(piece: str) -> str:
    return _CLOSING_MARKS.sub("", _OPENING_MARKS.sub("", piece.rstrip(), count=1))
