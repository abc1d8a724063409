"""Finding the records under some paths, through any gzip and zip round them, as a stream."""

# Unlike those of `Path`, the tests of `os.path` never raise.
# ruff: noqa: PTH110, PTH112, PTH113

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from os.path import exists, isdir, isfile
from pathlib import Path
from stat import S_ISREG
from typing import IO, TYPE_CHECKING, Literal
from unicodedata import normalize

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.reading.source import Source
from referee.reading.split import Block, log_game, may_be_typed_lines, sources_in, split
from referee.reading.unpack import (
    CHUNK_BYTES,
    ZIP_MAGIC,
    as_text,
    chunks_of,
    gunzipped,
    peek,
    unpack,
)

if TYPE_CHECKING:
    from zipfile import ZipInfo

    from referee.reading.zips import ZipArchive

# What is not read is counted in the totals, and named there too if it may be a game.
Treatment = Literal["read", "name", "count"]

# It is there only while brink saves a file in that folder.
LOCK_FILE = ".brink-lock"
# What the app has removed from a folder or replaced in it.
BIN_FOLDER = ".brink-bin"

is_litter = re.compile(
    rf"(?is)(.*/)?(__MACOSX|\.git|\{LOCK_FILE}|\{BIN_FOLDER}|\._[^/]*)(/.*)?"
    r"|.*\.(schema|pack)\.json(\.gz)?"
).fullmatch
is_hidden = re.compile(r"(^|/)\.(?!\./)").search
# An archive that brink cannot open is refused, since it was sent for the games in it.
_RECORDS = re.compile(r"(?i)\.(json|jsonl|ndjson|gz|zip|7z|rar|tar|tgz|bz2|xz|zst)$").search
_PLAIN_TEXT = re.compile(r"(?i)\.(txt|log)$").search
_PROSE = re.compile(r"(?i)(\.text|\.md|(^|/)[^./]+)$").search
_DOCUMENT = re.compile(r"(?i)\.(docx?|odt|pages|eml|msg)$").search
_OPENS_A_RECORD = re.compile(rb"\s*(\[\s*)?\{").match
_NAMES_A_GAME = re.compile(rb'(?i)"game"\s*:').search
STANDARD_INPUT = "-"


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


class ScanListener:
    """A receiver of what happens in a scan beside the records. This one ignores it."""

    def took(self, size: int) -> None:
        """So many bytes were taken from the disk."""

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        """An entry of a folder or zip file is not read."""


class FileReader:
    """A reader of files. In a zip file it keeps to `only`, a member's or folder's full name."""

    def __init__(self, listener: ScanListener, only: str | None = None) -> None:
        self._listener = listener
        self._only = only

    def of_file(self, name: str, stream: IO[bytes]) -> Iterator[Block]:
        head, chunks = peek(chunks_of(stream))
        if head.startswith(ZIP_MAGIC) and stream.seekable():
            return _kept_apart(name, self._members(name, stream, None))
        return _kept_apart(name, self._stream(name, gunzipped(self._counted(chunks)), None))

    def _counted(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._listener.took(len(chunk))
            yield chunk

    def _stream(
        self, name: str, chunks: Iterator[bytes], outer: "ZipArchive | None"
    ) -> Iterator[Block]:
        head, chunks = peek(chunks)
        if head.startswith(ZIP_MAGIC):
            from tempfile import TemporaryFile

            # A zip file is read from its end.
            with TemporaryFile() as copy:
                copy.writelines(chunks)
                yield from self._members(name, copy, outer)
        elif self._only is None or _is_within(name, self._only):
            yield from split(name, as_text(chunks))

    def _members(self, name: str, stream: IO[bytes], outer: "ZipArchive | None") -> Iterator[Block]:
        from referee.reading.zips import ZipArchive

        archive = ZipArchive(stream, outer)
        for path, member in archive.members:
            if outer is None:
                self._listener.took(member.compress_size)
            yield from self._member(f"{name}/{path}", archive, path, member)

    def _member(
        self, name: str, archive: "ZipArchive", path: str, member: "ZipInfo"
    ) -> Iterator[Block]:
        def content() -> Iterator[bytes]:
            return archive.counted(gunzipped(archive.chunks(member)))

        is_asked_for = self._only is not None and _is_within(self._only, name)
        if not is_asked_for:
            if self._only is not None and not _is_within(name, self._only):
                return
            if (choice := choose(path, content)) != "read":
                self._listener.passed_over(name, may_be_game=choice == "name")
                return
        for block in _kept_apart(name, self._stream(name, content(), archive)):
            if block.enclosed is None:
                block = replace(block, enclosed=archive.packs_named(block.data, path))
            yield block


def _is_within(name: str, folder: str) -> bool:
    return f"{name}/".startswith(f"{folder}/")


def _kept_apart(name: str, blocks: Iterator[Block]) -> Iterator[Block]:
    """A fault costs only this file, and records that begin on one line are numbered."""
    waiting: Source | None = None
    for block in _with_fault(name, blocks):
        if waiting:
            if isinstance(block, Source) and (block.file, block.line) == (name, waiting.line):
                item = waiting.item or 1
                waiting, block = replace(waiting, item=item), replace(block, item=item + 1)
            yield waiting
        waiting = block if isinstance(block, Source) and block.file == name else None
        if waiting is None:
            yield block
    if waiting:
        yield waiting


def _with_fault(name: str, blocks: Iterator[Block]) -> Iterator[Block]:
    try:
        yield from blocks
    except OSError as error:
        yield unopened(name, error)
    except Unreadable as error:
        yield Source(name, error.line, fault=error.cause)


def unopened(name: str, error: OSError) -> Source:
    return Source(name, None, fault=f"cannot be read: {(error.strerror or str(error)).lower()}")


def sources(paths: Iterable[str]) -> Iterator[Source]:
    return sources_in(blocks(paths, ScanListener()))


def blocks(paths: Iterable[str], listener: ScanListener) -> Iterator[Block]:
    """Every record in order. What cannot be read comes as a `Source` with a fault."""
    for found in _find(paths, listener):
        if isinstance(found, Source):
            yield found
        elif archive := archive_holding(found):
            yield from _within(archive, Path(found), listener)
        else:
            yield from _file(found, FileReader(listener))


def total_bytes(paths: Iterable[str]) -> int | None:
    """The size on disk of what `blocks` will read, unless a pipe is among it."""
    total = 0
    for found in _find(paths, ScanListener()):
        if isinstance(found, Source):
            continue
        with suppress(OSError):
            if found == STANDARD_INPUT or not S_ISREG((status := Path(found).stat()).st_mode):
                return None
            total += status.st_size
    return total


def archive_holding(path: str) -> Path | None:
    """The zip file in a path such as "league.zip/final.txt"."""
    return None if exists(path) else next(filter(isfile, Path(path).parents), None)


def _find(paths: Iterable[str], listener: ScanListener) -> Iterator[str | Source]:
    for path in paths:
        if path != STANDARD_INPUT and isdir(path):
            yield from _folder(Path(path), frozenset(), listener)
        else:
            yield path


def _folder(folder: Path, above: frozenset[Path], listener: ScanListener) -> Iterator[str | Source]:
    real = folder.resolve()
    if real in above:
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        yield unopened(_printable(folder), error)
        return
    for path in paths:
        if (choice := choice_of(path)) != "read":
            listener.passed_over(_printable(path), may_be_game=choice == "name")
        elif isdir(path):
            yield from _folder(path, above | {real}, listener)
        else:
            # Within the current folder, a file named "-" is not standard input.
            yield "./-" if str(path) == STANDARD_INPUT else str(path)


def choice_of(path: Path) -> Treatment:
    """What becomes of an entry of a folder."""
    if isfile(path) or not exists(path):
        return choose(path.name, partial(_chunks_in, path))
    if is_litter(path.name):
        return "count"
    # Opening a pipe or a device could wait for ever.
    return "read" if isdir(path) and not is_hidden(path.name) else "name"


def _chunks_in(path: Path) -> Iterator[bytes]:
    with path.open("rb") as stream:
        yield from chunks_of(stream)


def _file(path: str, contents: FileReader) -> Iterator[Block]:
    name = _printable(path)
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if path == STANDARD_INPUT
            else Path(path).open("rb") as stream
        ):
            yield from contents.of_file(name, stream)
    except OSError as error:
        yield unopened(name, error)


def _within(archive: Path, path: Path, listener: ScanListener) -> Iterator[Block]:
    name = f"{_printable(archive)}/{normalize('NFC', path.relative_to(archive).as_posix())}"
    block = None
    for block in _file(str(archive), FileReader(listener, only=name)):
        yield block
    if block is None:
        yield Source(_printable(name), None, fault=f"no such record in {_printable(archive)}")


def _printable(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
