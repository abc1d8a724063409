"""Arguments and options that several commands share."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from referee import registry
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.reading.files import sources
from referee.reading.source import Document

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders, .jsonl, .gz, or - for standard input."),
]
File = Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(registry.GAMES))]
Line = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="In a file of many, the record on this line.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each record.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Worker processes. [default: all cores]")
]
Side = Annotated[
    str | None, typer.Option("--as", metavar="SIDE", help="The side whose view is taken.")
]
After = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="After this move. [default: the last]")
]
TimeLimit = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="For each record; then it is undecided.")
]
Html = Annotated[
    str | None, typer.Option(metavar="FILE", help="Also write one self-contained web page.")
]


def game_named(typed: str) -> AnyGame:
    from referee.reading.spelling import Vocabulary

    return registry.load(Vocabulary(registry.GAMES).read(typed, "game"))


def read_one(path: str, line: int | None = None) -> Document:
    """The only record in a file, or the one that begins on `line`."""
    from brink.failure import Stop

    wanted = (
        source for source in sources([path]) if line in (None, source.line) or not source.line
    )
    found = list(islice(wanted, 2 if line is None else 1))
    if not found:
        raise Unreadable(f"{path}: no record " + (f"begins on line {line}" if line else "found"))
    try:
        document = found[0].read()
    except Unreadable as error:
        raise Stop(found[0].unreadable(error)) from None
    if len(found) > 1:
        raise Unreadable(f"{path} goes on after its first record; pick one with --line N")
    return document


def typed_lines() -> Iterator[str]:
    """The lines of standard input as they come, in whatever encoding they were saved."""
    from referee.reading.syntax import decode_text
    from referee.reading.unpack import unpack

    partial = b""
    for chunk in unpack(iter(sys.stdin.buffer.readline, b"")):
        *lines, partial = (partial + chunk).split(b"\n")
        yield from map(decode_text, lines)
    if partial:
        yield decode_text(partial)
