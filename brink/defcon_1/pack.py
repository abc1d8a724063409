"""brink pack"""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct

from brink import exits, terminal
from brink.verdicts import place
from referee import to_json
from referee.defcon_1 import audit
from referee.defcon_1.loading import LATEST, SHIPPED, kit_of, read_pack, shipped_text
from referee.defcon_1.pack import Entry, Pack
from referee.errors import Unreadable
from referee.schema import json_schema
from referee.writing import dump

command = terminal.new_app()

_SOURCES = {
    "owner": "from an owner",
    "rulebook": "from the rulebook",
    "partly-made-up": "partly made up",
    "made-up": "made up",
}


class Report(Struct, omit_defaults=True):
    """The fields of `brink pack check --json`."""

    file: str
    status: str
    line: int | None = None
    message: str | None = None
    missing: list[str] | None = None
    sources: dict[str, dict[str, int]] | None = None


@command.command(short_help="Validate packs, and say what each lacks.")
def check(
    packs: Annotated[
        list[str],
        typer.Argument(metavar="PACK...", help="Files, shipped packs, or - for standard input."),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a pack.")] = False,
) -> None:
    """Validate packs, and say what each lacks and how much of it is made up."""
    reports = [_examine(name) for name in packs]
    for report in reports:
        if json:
            terminal.write_data(to_json(report) + "\n")
        else:
            sys.stdout.write(_text(report))
    is_unreadable = any(report.status == "unreadable" for report in reports)
    raise typer.Exit(exits.UNREADABLE if is_unreadable else exits.OK)


@command.command(short_help="Copy the shipped stand-in, to correct it.")
def copy(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or - to print it.")],
) -> None:
    """Copy the shipped stand-in, to correct it against your own copy of the game."""
    text = shipped_text(LATEST)
    if file == "-":
        terminal.write_data(text)
        return
    try:
        with Path(file).open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise Unreadable(f"{file} exists already; name a new file") from None
    terminal.warn(terminal.harmless(f"Copied {LATEST}, which is mostly made up, to {file}."))


@command.command()
def schema() -> None:
    """Print the JSON Schema of a pack."""
    terminal.write_data(dump(json_schema(Pack, "A pack for DEFCON 1")))


def _examine(name: str) -> Report:
    try:
        kit = kit_of(_read(name))
    except Unreadable as error:
        return Report(name, "unreadable", error.line, str(error))
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        return Report(name, "unreadable", message=f"cannot be read: {cause}")
    missing = audit.gaps(kit)
    sources = {key: dict(Counter(map(_source, found))) for key, found in audit.entries(kit).items()}
    return Report(name, "partial" if missing else "complete", missing=missing, sources=sources)


def _source(entry: Entry) -> str:
    return "partly-made-up" if entry.makes_up() and entry.given else entry.source


def _read(name: str) -> Pack | str:
    if name == "-":
        return read_pack(sys.stdin.buffer)
    if name in SHIPPED:
        return name
    with Path(name).open("rb") as stream:
        return read_pack(stream)


def _text(report: Report) -> str:
    text = f"{terminal.harmless(place(report.file, report.line))}{report.status}\n"
    if report.message:
        return text + terminal.wrap(report.message, "  ")
    for gap in report.missing or ():
        text += terminal.wrap(f"Missing: {gap}.", "  ", "    ")
    sections = report.sources or {}
    for section, counts in sections.items():
        parts = [f"{counts[key]} {words}" for key, words in _SOURCES.items() if key in counts]
        text += terminal.wrap(f"{section.capitalize()}: {', '.join(parts)}.", "  ") if parts else ""
    if any(source.endswith("made-up") for counts in sections.values() for source in counts):
        text += "  With made-up entries, this is not the published game.\n"
    return text
