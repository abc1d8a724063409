"""Finding the records under some paths, as a stream."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from referee.errors import Unreadable
from referee.reading.source import Source, log_game
from referee.reading.split import Block, sources_in, split
from referee.reading.unpack import CHUNK_BYTES, unpack

STANDARD_INPUT = "-"

_RECORD_FILE = re.compile(r"(?i).*(?<!\.schema)(?<!\.pack)\.(json|jsonl|ndjson|gz)")
_TEXT_FILE = re.compile(r"(?i).*\.(txt|log)")


def sources(paths: Iterable[str]) -> Iterator[Source]:
    return sources_in(blocks(paths))


def blocks(paths: Iterable[str], on_read: Callable[[int], None] | None = None) -> Iterator[Block]:
    """Every record in order. What cannot be read comes as a `Source` with a fault.

    `on_read` hears of each number of bytes that is taken from the disk.
    """
    for found in _find(paths):
        yield from [found] if isinstance(found, Source) else _file(found, on_read)


def total_bytes(paths: Iterable[str]) -> int | None:
    """The size on disk of what `blocks` will read, unless a pipe is among it."""
    total = 0
    for found in _find(paths):
        if isinstance(found, Source):
            continue
        with suppress(OSError):
            if found == STANDARD_INPUT or not S_ISREG((status := Path(found).stat()).st_mode):
                return None
            total += status.st_size
    return total


def _find(paths: Iterable[str]) -> Iterator[str | Source]:
    for path in paths:
        if path != STANDARD_INPUT and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir may raise
            yield from _folder(Path(path), frozenset())
        else:
            yield path


def _folder(folder: Path, above: frozenset[Path]) -> Iterator[str | Source]:
    real = folder.resolve()
    if real in above:
        return
    try:
        with os.scandir(folder) as entries:
            names = sorted((entry.name, entry.is_dir()) for entry in entries)
    except OSError as error:
        yield Source(_printable(str(folder)), None, fault=_cause(error))
        return
    for name, is_folder in names:
        path = folder / name
        if name.startswith("."):
            continue
        if is_folder:
            yield from _folder(path, above | {real})
        elif _RECORD_FILE.fullmatch(name) or (_TEXT_FILE.fullmatch(name) and _holds_a_game(path)):
            yield str(path)


def _holds_a_game(path: Path) -> bool:
    """A folder's text files are as often notes as logs. One that cannot be read is reported."""
    try:
        with path.open("rb") as stream:
            head = next(unpack(_chunks(stream)))
    except (OSError, Unreadable):
        return True
    return log_game(head) is not None or re.match(rb"\s*(\[\s*)?\{", head) is not None


def _file(path: str, on_read: Callable[[int], None] | None) -> Iterator[Block]:
    name = _printable(path)
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if path == STANDARD_INPUT
            else Path(path).open("rb") as stream
        ):
            yield from split(name, unpack(_chunks(stream, on_read)))
    except OSError as error:
        yield Source(name, None, fault=_cause(error))
    except Unreadable as error:
        yield Source(name, error.line, fault=error.cause)


def _chunks(stream: BinaryIO, on_read: Callable[[int], None] | None = None) -> Iterator[bytes]:
    while chunk := stream.read(CHUNK_BYTES):
        if on_read:
            on_read(len(chunk))
        yield chunk


def _cause(error: OSError) -> str:
    return f"cannot be read: {(error.strerror or str(error)).lower()}"


def _printable(path: str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
