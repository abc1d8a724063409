"""Where each log begins and ends, in a text that may also hold titles, talk and other logs.

Only text before and after a log is left out. Whatever lies between two of its lines stays, and so
does a line next to them that looks like a damaged one, for the reader to refuse.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from string import ascii_letters

from referee.errors import Unreadable
from referee.game import LogExcerpt, NumberedLine
from referee.reading.limits import MAX_RECORD_BYTES, TOO_LARGE
from referee.reading.markup import unquoted
from referee.reading.spelling import quoted
from referee.twilight_struggle.playdek.lines import MAX_LINE_LENGTH, is_readable, tokens_of

# The commonest beginnings of a line. None is ever the rest of the line above.
_BEGINS_LINE = re.compile(
    r"(?i)US\w* (?:[+-]\d+ in |military |gains |rolls |headlines |reveals |discards "
    r"|advances |plays |has no )|turn \d+ ?,|war in |no vp "
    r"|(?:setup|event|target|success|failure|victory|defeat|die roll|trap roll) ?:"
    r"|(?:place influence|coup|realignment|space race) ?\(|defcon (?:imp|deg)"
).match
_MOST_PIECES = 40

# No line of a log has a time of day, and the header of every message does.
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
_DATE = r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}"
_STAMP = rf"\[?(?:(?:{_DATE}|\w+day),? (?:at )?)?{_TIME}(?:,? {_DATE})?\]?"
_IS_STAMP = re.compile(rf"(?i){_STAMP}").fullmatch
_BEFORE_TEXT = re.compile(rf"(?i){_STAMP} ?(?:<[^>]{{1,40}}>|[^:]{{1,60}}:)(?: |$)").match
_HAS_TIME = re.compile(rf"(?i).{{0,80}}\b{_TIME}.{{0,60}}").fullmatch
_HAS_PLAY = re.compile(r"(?i)\[\d+\] ?\[|setup ?:|turn \d+ ?,|will play as").search
_IS_NAME = re.compile(r"[^:\[(]{1,40}:?").fullmatch
_UNSEEN = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060]| ?\(edited\)$")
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


def as_written(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The lines as the app wrote them, each with the number of its first piece."""
    first, rest = None, list[NumberedLine]()
    for number, line in lines:
        is_plain = line[0] in ascii_letters and line.isascii() and ";" not in line
        for piece in ((number, line),) if is_plain and "(ed" not in line else _bare(number, line):
            if first and not _BEGINS_LINE(piece[1]) and len(rest) < 2 * _MOST_PIECES:
                rest.append(piece)
                continue
            if first:
                yield from _restored([first, *rest]) if rest else (first,)
            first, rest = piece, []
    if first:
        yield from _restored([first, *rest])


def _restored(pieces: Sequence[NumberedLine]) -> Iterable[NumberedLine]:
    if all(line.endswith("in play.") and is_readable(line) for _, line in pieces[1:]):
        return pieces
    return _unwrapped(_without_headers(pieces))


def _bare(number: int, line: str) -> Iterator[NumberedLine]:
    """The line without entities, or a sender's name and time before it."""
    if ";" in line:
        line = unescape(re.sub("&(?:amp;)+", "&", line))
    line = " ".join(_UNSEEN.sub("", line).split())
    if sender := _BEFORE_TEXT(line):
        line = line[sender.end() :]
    return unquoted([(number, line)])


def _without_headers(pieces: Sequence[NumberedLine]) -> list[NumberedLine]:
    """A header is a line with a time. A time that stands alone has its sender next to it."""
    kept: list[NumberedLine] = []
    follows_stamp = False
    for number, line in pieces:
        is_stamp = bool(_IS_STAMP(line))
        if is_stamp and kept and kept[-1][1] in ("—", "-"):
            kept.pop()
        if is_stamp and kept and _is_sender(kept[-1][1]):
            kept.pop()
        is_header = _HAS_TIME(line) and not _HAS_PLAY(line)
        if not (is_header or (follows_stamp and line.endswith(":") and _is_sender(line))):
            kept.append((number, line))
        follows_stamp = is_stamp
    return kept


def _is_sender(line: str) -> bool:
    return bool(_IS_NAME(line)) and not _BEGINS_LINE(line) and not is_readable(line)


def _unwrapped(pieces: Sequence[NumberedLine]) -> Iterator[NumberedLine]:
    """Join as few pieces as make a line and let the next one be read, until that fails."""
    texts, start = [text for _, text in pieces], 0
    while start < len(texts) and (start or _BEGINS_LINE(texts[0])):
        found = None
        for found in _lines_from(texts, start):
            if found[0] == len(texts) or any(_lines_from(texts, found[0])):
                break
        if found is None:
            break
        yield pieces[start][0], found[1]
        start = found[0]
    yield from pieces[start:]


def _lines_from(texts: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
    """Each readable line that begins with this piece, and the piece after it."""
    if texts[start].startswith(":"):
        return
    for end in range(start + 1, min(start + _MOST_PIECES, len(texts)) + 1):
        spaced = " ".join(texts[start:end])
        # Any text could pass for the beginning of a player's name.
        is_player = 0 < start < end - 1 and " will play as " in texts[end - 1]
        if is_player or len(spaced) > MAX_LINE_LENGTH:
            return
        # Most programs break a line at a space, but some do so anywhere.
        for line in filter(is_readable, dict.fromkeys([spaced, "".join(texts[start:end])])):
            yield end, line
            break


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

    for number, whole in as_written(counted()):
        for line, is_opening in _cut_at_opening(whole) if ":" in whole else ((whole, False),):
            if (is_opening or passage.has_winner) and passage.ends_before(line, is_opening):
                yield from passage.log()
                passage, count = _Passage(), 0
            passage.add(number, line, is_opening)
    yield from passage.log()


def _cut_at_opening(line: str) -> list[tuple[str, bool]]:
    """Each part, and whether it opens a log. Joined files may have had no last line break."""
    if (opening := "setup" in line.lower() and _OPENING(line)) and opening.start():
        return [(line[: opening.start()].rstrip(), False), (line[opening.start() :], True)]
    return [(line, bool(opening))]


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
    if _PLAY(line) or _WINNER(line) or _OPENING(line):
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
