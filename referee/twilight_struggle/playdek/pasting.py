"""Undoing what mail, chats and web pages do to a log: entities, message headers and wrapping."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape

from referee.game import NumberedLine
from referee.reading.markup import unquoted
from referee.twilight_struggle.playdek.lines import MAX_LINE_LENGTH, is_readable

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


def as_written(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The lines as the app wrote them, each with the number of its first piece."""
    pieces: list[NumberedLine] = []
    for number, line in lines:
        is_plain = line.isascii() and line[0].isalpha() and ";" not in line and "(ed" not in line
        for piece in ((number, line),) if is_plain else _bare(number, line):
            if pieces and not _BEGINS_LINE(piece[1]) and len(pieces) <= 2 * _MOST_PIECES:
                pieces.append(piece)
            elif len(pieces) == 1:
                yield pieces[0]
                pieces[0] = piece
            else:
                yield from _restored(pieces)
                pieces = [piece]
    yield from _restored(pieces)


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
