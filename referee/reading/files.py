"""Finding the records under some paths, as a stream."""

# Unlike those of `Path`, the tests of `os.path` never raise.
# ruff: noqa: PTH110, PTH112, PTH113

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from os.path import exists, isdir, isfile
from pathlib import Path
from stat import S_ISREG
from unicodedata import normalize

from referee.reading.choosing import Treatment, choose, is_hidden, is_litter
from referee.reading.file_reader import FileReader, ScanListener, unopened
from referee.reading.source import Source
from referee.reading.split import Block, sources_in
from referee.reading.unpack import chunks_of

STANDARD_INPUT = "-"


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
