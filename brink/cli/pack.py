"""brink pack"""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from msgspec import Struct

from brink.cli.main import new_app
from brink.document import terminal
from brink.services import exits
from brink.services.saving import OutputKind, require_writable, save, save_over
from brink.wording.verdicts import location
from referee import to_json
from referee.defcon_1.components import BLOCS, SPELLINGS
from referee.defcon_1.packs import audit
from referee.defcon_1.packs.loading import (
    LATEST,
    SHIPPED,
    full_pack,
    kit_of,
    read_pack,
    shipped_text,
    text_in,
)
from referee.defcon_1.packs.pack import Entry, Pack
from referee.defcon_1.sheets.layout import SHEETS
from referee.defcon_1.sheets.reading import Fault, FaultySheets, read_sheets
from referee.defcon_1.sheets.writing import write_sheets
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.schema import json_schema
from referee.writing import dump

command = new_app()

PackName = Annotated[
    str, typer.Argument(metavar="PACK", help=f"A file, a folder of sheets, or {LATEST}.")
]

_MOST_FAULTS = 30
_SOURCES = {
    "owner": "from an owner",
    "rulebook": "from the rulebook",
    "partly-made-up": "partly made up",
    "made-up": "made up",
}


class PackReport(Struct, omit_defaults=True):
    """The fields of `brink pack check --json`."""

    file: str
    status: str
    line: int | None = None
    message: str | None = None
    faults: list[dict[str, Any]] | None = None
    missing: list[str] | None = None
    sources: dict[str, dict[str, int]] | None = None


@command.command(short_help="Validate packs, and say what each lacks.")
def check(
    packs: Annotated[
        list[str],
        typer.Argument(metavar="PACK...", help="Files, folders of sheets, shipped packs, or -."),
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
    save(file, text)
    terminal.tell(f"Copied {LATEST}, which is mostly made up, to {file}.")


@command.command(short_help="Write a pack as CSV sheets, for a spreadsheet.")
def export(
    pack: PackName,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder.")],
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For a spreadsheet that writes 1,5 for 1.5.")
    ] = False,
) -> None:
    """Write a pack as CSV sheets, with all that it extends. `import` reads them back."""
    sheets = write_sheets(full_pack(_sound(pack)), ";" if semicolons else ",")
    if taken := [file for file in sheets if (folder / file).exists()]:
        raise Unreadable(f"{folder / taken[0]} exists already; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in sheets.items():
        save_over(folder / file, None, text.encode())
    terminal.tell(f"Wrote {len(sheets)} sheets to {folder}.")


@command.command("import", short_help="Make a pack from its CSV sheets.")
def import_(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="The sheets that export wrote.")],
    file: Annotated[str, typer.Argument(metavar="FILE", help="The pack, or - to print it.")],
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier pack.")] = False,
) -> None:
    """Make a pack from its CSV sheets, or say what is wrong by sheet, row and column."""
    kind = OutputKind("a pack", _is_pack) if force else None
    if file != "-":
        if Path(file).is_file() and not force:
            raise Unreadable(f"{file} exists already; name a new file, or replace it with --force")
        require_writable(file, kind)
    pack = _sound(folder)
    text = dump(msgspec.to_builtins(full_pack(pack)))
    for gap in audit.gaps(kit_of(pack)):
        terminal.tell(f"Missing: {gap}.")
    if file == "-":
        terminal.write_data(text)
        return
    save(file, text, kind)
    terminal.tell(f"Wrote {file}.")


@command.command("list", short_help="List areas, links, technologies and cards.")
def list_(
    pack: PackName = LATEST,
    sections: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHAT", help="areas, seas, links, technologies or cards."),
    ] = None,
    bloc: Annotated[
        str | None, typer.Option("--bloc", metavar="BLOC", help="Of the boards, only this bloc's.")
    ] = None,
    stand_ins: Annotated[bool, typer.Option("--stand-ins", help="Only what is made up.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object an entry.")] = False,
) -> None:
    """List what a pack holds, and mark what is still a stand-in."""
    from brink.document.text import show
    from brink.games.defcon_1 import inventory

    words = Vocabulary([*inventory.SECTIONS, "cards"])
    if words.find(pack) and not Path(pack).exists():
        pack, sections = LATEST, [pack, *(sections or ())]
    wanted = {words.read(word, "list") for word in sections or inventory.SECTIONS}
    wanted |= {"missions", "objectives"} if "cards" in wanted else set()
    only = bloc and Vocabulary(BLOCS, SPELLINGS).read(bloc, "bloc")
    found = [
        item
        for item in inventory.items(kit_of(_sound(pack)), wanted)
        if (item.stand_in or not stand_ins) and (not only or item.bloc in (None, only))
    ]
    if json:
        terminal.write_data("".join(to_json(item) + "\n" for item in found))
    else:
        show(inventory.lists(found))


@command.command()
def schema() -> None:
    """Print the JSON Schema of a pack."""
    terminal.write_data(dump(json_schema(Pack, "A pack for DEFCON 1")))


def _examine(name: str) -> PackReport:
    try:
        kit = kit_of(_read(name))
    except Unreadable as error:
        return _refusal(name, error)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        return PackReport(name, "unreadable", message=f"cannot be read: {cause}")
    missing = audit.gaps(kit)
    sources = {
        key: dict(Counter(map(_source, found))) for key, found in audit.sourced_entries(kit).items()
    }
    return PackReport(name, "partial" if missing else "complete", missing=missing, sources=sources)


def _is_pack(path: Path) -> bool:
    return _examine(str(path.absolute())).status != "unreadable"


def _refusal(name: str, error: Unreadable) -> PackReport:
    faults = [each._asdict() for each in error.faults] if isinstance(error, FaultySheets) else None
    return PackReport(name, "unreadable", error.line, str(error), faults)


def _sound(name: str) -> Pack | str:
    """Or else the command ends, with what `check` would say."""
    try:
        return _read(name)
    except Unreadable as error:
        terminal.warn(_text(_refusal(name, error)))
        raise typer.Exit(exits.UNREADABLE) from None


def _source(entry: Entry) -> str:
    return "partly-made-up" if entry.makes_up() and entry.given else entry.source


def _read(name: str) -> Pack | str:
    if name == "-":
        return read_pack(sys.stdin.buffer)
    if name in SHIPPED:
        return name
    if Path(name).is_dir():
        return read_sheets(_sheets_in(Path(name)))
    with Path(name).open("rb") as stream:
        return read_pack(stream)


def _sheets_in(folder: Path) -> dict[str, str]:
    known, texts = {sheet.file for sheet in SHEETS}, {}
    for path in sorted(folder.iterdir()):
        if path.name.lower() in known:
            try:
                with path.open("rb") as stream:
                    texts[path.name.lower()] = text_in(stream)
            except Unreadable as error:
                raise FaultySheets([Fault(path.name, error.line, None, error.cause)]) from None
        elif path.suffix.lower() in (".csv", ".xlsx", ".xls", ".ods"):
            terminal.tell(f"{path} is not one of the sheets, and is not read.")
    if not texts:
        raise Unreadable('this folder has no sheets; "brink pack export" writes them')
    return texts


def _text(report: PackReport) -> str:
    text = f"{terminal.harmless(location(report.file, report.line))}: {report.status}\n"
    if faults := report.faults:
        lines = [str(Fault(**fault)) for fault in faults[:_MOST_FAULTS]]
        lines += [f"And {len(faults) - len(lines)} more."] * (len(faults) > len(lines))
        return text + "".join(terminal.wrap(line, "  ", "    ") for line in lines)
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
