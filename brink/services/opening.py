"""Opening the one record, or the text, that a command or a screen was given."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, groupby
from operator import methodcaller
from pathlib import Path

from brink.services.exits import Stop
from referee.errors import Unreadable, UsageError
from referee.reading.files import sources
from referee.reading.source import ParsedRecord, Source, refuse_seeds
from referee.reading.spelling import quoted
from referee.reading.syntax import decode_text
from referee.reading.unpack import unpack
from referee.words import address


def read_one(path: str, line: str | None = None, at: str | None = None) -> ParsedRecord:
    """The only record in a file, or the one at an address that `check` gave."""
    return _read(*_find(path, line), methodcaller("read_before", at))


def read_to_damage(path: str, line: str | None = None) -> ParsedRecord:
    """As `read_one`; but of a log that turns unreadable, the part above."""
    return _read(*_find(path, line), methodcaller("read_to_damage"))


def read_accounts(places: Sequence[tuple[str, str | None]]) -> list[ParsedRecord]:
    """The record at each file and line; but of a log and a damaged copy, only the whole one."""
    from solver.rulings.accounts import whole_copy

    found = [_find(path, line) for path, line in places]
    match found:
        case [(first, None), (second, None)]:
            if whole := whole_copy(first, second, names=account_names(first, second)):
                return [whole]
    return [_read(source, surplus, methodcaller("read")) for source, surplus in found]


def account_names(first: Source, second: Source) -> tuple[str, str]:
    """The shortest names that tell two records apart."""

    def names(source: Source) -> list[str]:
        path = source.file or "-"
        file = "standard input" if path == "-" else Path(path).name
        return [file, path, f"{file}, line {address(source.line, source.item)}"]

    pairs = list(zip(names(first), names(second), strict=True))
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def _read(
    source: Source, surplus: Unreadable | None, read: Callable[[Source], ParsedRecord]
) -> ParsedRecord:
    try:
        parsed = read(source)
    except Unreadable as error:
        raise Stop(source.unreadable(error)) from None
    if surplus:
        raise surplus
    return parsed


def _find(path: str, line: str | None) -> tuple[Source, Unreadable | None]:
    """The record that is meant, and the refusal to give, once it is read, if more follow."""
    # "games.jsonl:7", as `check` prints it, lets two records have different lines.
    if (placed := re.fullmatch(r"(.+):(\d+(?:\.\d+)?)", path)) and not os.path.lexists(path):
        path, line = placed.groups()
    found = sources([path]) if line is None else _at(sources([path]), *_read_address(line))
    first, second = next(found, None), next(found, None)
    if first is None:
        raise Unreadable(f"{path}: no record " + (f"is on line {line}" if line else "found"))
    if second and second.file != first.file:
        raise Unreadable(f"{path} holds several files; name one, such as {first.file}")
    if second and first.item:
        examples = (f"--line {each.line}.{each.item}" for each in (first, second))
        several = f"{path}: several records begin on line {first.line}"
        raise UsageError(several, f"; pick one with {', '.join(examples)} and so on")
    surplus = UsageError(f"{path} goes on after its first record", "; pick one with --line N")
    return first, surplus if second else None


def _read_address(typed: str) -> tuple[int, int | None]:
    if not (found := re.fullmatch(r"\s*\+?0*([1-9]\d{0,17})(?:\.([1-9]\d{0,17}))?\s*", typed)):
        raise Unreadable(f"a line is given as 7 or 1.2, not {quoted(typed)}")
    return int(found[1]), int(found[2]) if found[2] else None


def _at(found: Iterable[Source], line: int, item: int | None) -> Iterator[Source]:
    """In each file, the records that begin on a line, or else the one that runs through it."""
    for _, of_file in groupby(found, lambda source: source.file):
        through, has_begun = None, False
        for source in of_file:
            if source.line is None and not has_begun:
                yield source
            elif source.line == line:
                has_begun = True
                if item in (None, source.item or 1):
                    yield source
            elif source.line and source.line < line:
                last_line = source.line + source.data.rstrip().count(b"\n")
                through = source if line <= last_line and item is None else None
            else:
                break
        if through and not has_begun:
            yield through


def read_text(path: str) -> str:
    """A file of text, or for "-" standard input."""
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    try:
        refuse_seeds(path, data)
        return decode_text(b"".join(unpack(iter([data]))))
    except Unreadable as error:
        raise error.in_file(path) from None


def typed_lines() -> Iterator[str]:
    """The lines of standard input as they come."""
    numbers, partial = count(1), b""
    try:
        for chunk in unpack(iter(sys.stdin.buffer.readline, b"")):
            *lines, partial = (partial + chunk).split(b"\n")
            yield from map(decode_text, lines, numbers)
        if partial:
            yield decode_text(partial, next(numbers))
    except Unreadable as error:
        raise error.in_file("-") from None
