"""Where each log begins and ends, in a text that may also hold titles, talk and other logs.

Only text before and after a log is left out. Whatever lies between two of its lines stays, and so
does a line next to them that looks like a damaged one, for the reader to refuse.
"""

import re
from collections.abc import Iterable, Iterator

from referee.errors import Unreadable
from referee.game import LogExcerpt, NumberedLine
from referee.reading.limits import MAX_RECORD_BYTES, TOO_LARGE
from referee.reading.spelling import quoted
from referee.twilight_struggle.playdek.lines import is_readable, tokens_of
from referee.twilight_struggle.playdek.pasting import as_written

# With the talk round it. A log has about 1,000.
MOST_LINES = 20_000

_OPENING = re.compile(r"(?i)setup ?:.{0,200}(?:will play as US|bids \d+ influence)").search
_WINNER = re.compile(r"(?i)US\w* wins by |tie!?$").match
_NEXT_GAME = re.compile(r"(?i)turn 1 ?, ?headline|setup|will play as").search
# Talk does not hold these, so a text that does is a game, or a piece of one.
_PLAY = re.compile(
    r"(?i)^turn \d+ ?, ?(?:headline phase|cleanup|\w+ ?ar ?\d) ?(?::|$)"
    r'|\[\d+\] ?\[\d|"game" ?:'
).search
_LIKE_A_LINE = re.compile(
    r"(?i)turn \d+ ?,|(?:setup|event|target|success|failure|victory|defeat|\w+ roll) ?:"
    r"|(?:place influence|coup|realignment|space race) ?\(|defcon (?:imp|deg)|war in "
    r"|US\w* (?:[+-]|gains|wins by|military|headlines|reveals|plays|discards|rolls|advances)"
    r"|US\w* chooses|.* is (?:now|no longer) in play|.* will play as US\w*\W*$"
).match


def find_logs(lines: Iterable[NumberedLine]) -> Iterator[LogExcerpt]:
    passage = _Passage()
    count = 0

    def counted() -> Iterator[NumberedLine]:
        nonlocal count
        for line in lines:
            if (count := count + 1) > MOST_LINES:
                cause = f"a log with the text round it may have {MOST_LINES:,} lines"
                raise Unreadable(f"{cause}; the rest is not read", line=line[0])
            yield line

    for number, line, is_opening in _cut_at_openings(as_written(counted())):
        if (is_opening or passage.has_winner) and passage.ends_before(line, is_opening):
            yield from passage.log()
            passage, count = _Passage(), 0
        passage.add(number, line, is_opening)
    yield from passage.log()


def _cut_at_openings(lines: Iterable[NumberedLine]) -> Iterator[tuple[int, str, bool]]:
    """Each line, and whether it opens a log. Joined files may have had no last line break."""
    for number, line in lines:
        if (opening := ":" in line and _opening(line)) and opening.start():
            yield number, line[: opening.start()].rstrip(), False
            yield number, line[opening.start() :], True
        else:
            yield number, line, bool(opening)


def _opening(line: str) -> re.Match[str] | None:
    return _OPENING(line) if "setup" in line.lower() else None


class _Passage:
    """A log with the talk round it, or talk alone."""

    def __init__(self) -> None:
        self._lines: list[NumberedLine] = []
        self._size = 0
        self._is_opened = self._has_play = self.has_winner = False

    def ends_before(self, line: str, is_opening: bool) -> bool:
        """For a line that opens a log, or follows the winner's."""
        if is_opening:
            return self._has_play or self.has_winner or not self._is_opened
        return not is_readable(line) or bool(_NEXT_GAME(line))

    def add(self, number: int, line: str, is_opening: bool) -> None:
        if not self._lines:
            self._is_opened = is_opening
        self._lines.append((number, line))
        self._has_play = self._has_play or bool(_PLAY(line))
        if _WINNER(line) and is_readable(line):
            self.has_winner = True
        self._size += len(line) + 1
        if self._size > MAX_RECORD_BYTES:
            raise Unreadable(f"{TOO_LARGE}; the rest is not read", line=self._lines[0][0])

    def log(self) -> Iterator[LogExcerpt]:
        if not (self._is_opened or self._has_play):
            return
        lines = self._lines
        start = 0 if self._is_opened else _first_of_log(lines)
        end = len(lines) - _first_of_log(lines[::-1])
        talk = [(number, line) for number, line in lines[end:] if not is_readable(line)]
        yield LogExcerpt(lines[start][0], _text(lines[start:end]), [_note_on(talk)] if talk else [])


def _first_of_log(lines: list[NumberedLine]) -> int:
    """How many lines of talk come before the log, or after it if the lines are reversed."""
    at = next(at for at, (_, line) in enumerate(lines) if _is_of_a_game(line))
    while at and abs(lines[at][0] - lines[at - 1][0]) == 1 and _LIKE_A_LINE(lines[at - 1][1]):
        at -= 1
    return at


def _is_of_a_game(line: str) -> bool:
    if _PLAY(line) or _WINNER(line) or _opening(line):
        return True
    return is_readable(line) and bool(tokens_of(line))


def _text(lines: list[NumberedLine]) -> str:
    """The lines, as far apart as they were."""
    parts, last = [], lines[0][0]
    for number, line in lines:
        parts += ["\n" * (number - last) or " ", line]
        last = number
    return "".join(parts[1:])


def _note_on(talk: list[NumberedLine]) -> str:
    number, line = talk[0]
    return (
        f"The log names no winner, and the text from line {number} on was passed over as no part "
        f"of it: {quoted(line)}."
    )
