"""A pack as sheets."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from referee.defcon_1.packs.pack import Pack
from referee.defcon_1.sheets.cells import write_cell
from referee.defcon_1.sheets.layout import SHEETS, Level, Sheet

_Node = dict[str, Any]


def write_sheets(pack: Pack, separator: str = ",") -> dict[str, str]:
    """The text of each file, for a pack that extends none."""
    tree = msgspec.to_builtins(pack)
    first, *more = [pack.notes] if isinstance(pack.notes, str) else pack.notes or [""]
    about = {key: tree[key] for key in ("name", "format") if key in tree}
    tree["about"] = [about | {"notes": first}, *({"notes": note} for note in more)]
    return {sheet.file: _text(sheet, tree, separator) for sheet in SHEETS}


def _text(sheet: Sheet, tree: _Node, separator: str) -> str:
    # Without the byte-order mark, Excel would not read it as UTF-8.
    text = io.StringIO()
    text.write("\ufeff")
    titles = [column.title for column in sheet.columns]
    writer = csv.DictWriter(text, titles, delimiter=separator)
    writer.writeheader()
    for row in _rows(tree, sheet.within, sheet.levels):
        writer.writerow({title: write_cell(value) for title, value in row.items()})
    return text.getvalue()


def _rows(node: _Node, within: Sequence[Level], levels: Sequence[Level]) -> Iterator[_Node]:
    level = (within or levels)[0]
    for label, entry in _entries(node, level):
        labels = {level.label: label} if level.label else {}
        if within:
            yield from (labels | row for row in _rows(entry, within[1:], levels))
            continue
        own = {column.title: entry[column.key] for column in level.columns if column.key in entry}
        if level.how == "single" and not entry:
            # An action with nothing to it differs from no action.
            own = {level.columns[0].title: {}}
        first, *more = [*_rows(entry, (), levels[1:])] or [{}] if levels[1:] else [{}]
        yield labels | own | first
        yield from (labels | row for row in more)


def _entries(node: _Node, level: Level) -> list[tuple[Any, _Node]]:
    if (held := node.get(level.key)) is None:
        return []
    if level.how == "named":
        return list(held.items())
    return [(None, held)] if level.how == "single" else list(enumerate(held, 1))
