"""Which entries of a folder or zip file are read, and which of the rest may yet be games."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from referee.errors import Unreadable
from referee.reading.logs import log_game, may_be_typed_lines
from referee.reading.unpack import CHUNK_BYTES, peek, unpack

# What is not read is counted in the totals, and named there too if it may be a game.
Treatment = Literal["read", "name", "count"]

# It is there only while brink saves a file in that folder.
LOCK_FILE = ".brink-lock"

_NEVER_A_GAME = re.compile(
    rf"(?is)(.*/)?(__MACOSX|\.git|\{LOCK_FILE}|\._[^/]*)(/.*)?|.*\.(schema|pack)\.json(\.gz)?"
).fullmatch
_HIDDEN = re.compile(r"(^|/)\.(?!\./)").search
# An archive that brink cannot open is refused, since it was sent for the games in it.
_RECORDS = re.compile(r"(?i)\.(json|jsonl|ndjson|gz|zip|7z|rar|tar|tgz|bz2|xz|zst)$").search
_PLAIN_TEXT = re.compile(r"(?i)\.(txt|log)$").search
_PROSE = re.compile(r"(?i)(\.text|\.md|(^|/)[^./]+)$").search
_DOCUMENT = re.compile(r"(?i)\.(docx?|odt|pages|eml|msg)$").search
_OPENS_A_RECORD = re.compile(rb"\s*(\[\s*)?\{").match
_NAMES_A_GAME = re.compile(rb'(?i)"game"\s*:').search


def is_hidden(name: str) -> bool:
    return bool(_HIDDEN(name))


def is_litter(name: str) -> bool:
    return bool(_NEVER_A_GAME(name))


def choose(name: str, content: Callable[[], Iterator[bytes]]) -> Treatment:
    """`name` is a file's path within the folder. Its content is read only if that leaves doubt."""
    if is_litter(name):
        return "count"
    choice = "read" if _RECORDS(name) else _by_content(name, content)
    return "name" if choice == "read" and is_hidden(name) else choice


def _by_content(name: str, content: Callable[[], Iterator[bytes]]) -> Treatment:
    if _DOCUMENT(name):
        return "name"
    try:
        head, _ = peek(unpack(content()), CHUNK_BYTES)
    except (OSError, Unreadable):
        return "read" if _PLAIN_TEXT(name) else "name"
    is_log = log_game(head) is not None
    if _PLAIN_TEXT(name) and (is_log or _OPENS_A_RECORD(head)):
        return "read"
    if is_log:
        return "read" if _PROSE(name) else "name"
    is_doubtful = b"\0" not in head and (len(head) >= CHUNK_BYTES or may_be_typed_lines(head))
    return "name" if is_doubtful or _NAMES_A_GAME(head) else "count"
