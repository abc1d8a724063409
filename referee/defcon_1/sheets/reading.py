"""A pack from its sheets, with each fault at its row and column."""

import csv
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from referee.defcon_1.packs.audit import all_faults
from referee.defcon_1.packs.loading import sound_pack
from referee.defcon_1.packs.pack import Pack
from referee.defcon_1.sheets.cells import read_cell
from referee.defcon_1.sheets.layout import SHEETS, Column, Level, Sheet
from referee.errors import JsonPath, Unreadable
from referee.reading.spelling import Vocabulary, fold, quoted
from referee.reading.tidy import is_ignored, read_as

_SEPARATORS = ",;\t"
_Node = dict[str, Any]


class Fault(NamedTuple):
    """Something wrong in a sheet. Rows count from 1, as a spreadsheet shows them."""

    sheet: str
    row: int | None
    column: str | None
    message: str

    def __str__(self) -> str:
        place = self.sheet, self.row and f"row {self.row}", self.column and f"column {self.column}"
        return f"{', '.join(part for part in place if part)}: {self.message}"


class Row(NamedTuple):
    """A sheet's row: the `values` of its filled cells, and its columns' `letters`, by title."""

    sheet: str
    number: int
    values: dict[str, Any]
    letters: dict[str, str]

    def fault(self, title: str | None, message: str) -> Fault:
        letter = self.letters.get(title or "")
        return Fault(self.sheet, self.number, f"{letter} ({title})" if letter else title, message)


def read_rows(sheet: Sheet, text: str, faults: list[Fault]) -> list[Row]:
    """The rows that say which entry they are about. What is wrong is added to `faults`."""
    titles = Vocabulary(column.title for column in sheet.columns)
    try:
        lines, top = _split(text, titles)
    except (csv.Error, Unreadable) as error:
        faults.append(Fault(sheet.file, getattr(error, "line", None), None, str(error)))
        return []
    before = len(faults)
    columns = _columns(sheet, titles, lines[top], top + 1, faults)
    if len(faults) > before:
        return []
    letters = {column.title: _letter(at) for at, column in columns.items() if column}
    rows = []
    for number, cells in enumerate(lines[top + 1 :], top + 2):
        row, before = Row(sheet.file, number, {}, letters), len(faults)
        for at, cell in enumerate(cells):
            if cell and at not in columns:
                faults.append(row.fault(_letter(at), f"{quoted(cell)} stands under no heading"))
            elif cell and (column := columns[at]):
                try:
                    row.values[column.title] = read_cell(cell, column.type)
                except Unreadable as error:
                    faults.append(row.fault(column.title, error.cause))
        blank = [label.title for label in sheet.labels if label.title not in row.values]
        if row.values and not blank:
            rows.append(row)
        elif row.values and len(faults) == before:
            faults.append(row.fault(blank[0], "this must be filled in on every row"))
    return rows


def _split(text: str, titles: Vocabulary) -> tuple[list[list[str]], int]:
    """The cells, and the index of the headings: the first row of several cells, one of them known.

    Above it may stand blank rows, a title, or Excel's "sep=;".
    """
    text = re.sub(r"^sep=.\r?\n", "", text.removeprefix("\ufeff"))
    typed, readings = io.StringIO(text, newline="").readlines(), []
    for separator in _SEPARATORS:
        reader = csv.reader(typed, delimiter=separator, skipinitialspace=True)
        lines = [[cell.strip() for cell in line] for line in reader]
        top = next((at for at, line in enumerate(lines) if sum(map(bool, line)) > 1), None)
        if top is not None and any(map(titles.find, lines[top])):
            readings.append((lines, top, separator))
    if not readings:
        raise Unreadable(f"it must begin with a row of headings: {', '.join(titles.words)}")
    lines, top, separator = min(readings, key=lambda reading: reading[1])
    _require_closed_quotes(typed, separator)
    return lines, top


def _require_closed_quotes(typed: list[str], separator: str) -> None:
    """A stray quotation mark is forgiven, unless it takes the lines below into its cell."""
    reader, start = csv.reader(typed, delimiter=separator, skipinitialspace=True), 0
    for number, _ in enumerate(reader, 1):
        of_row, start = typed[start : reader.line_num], reader.line_num
        if len(of_row) > 1:
            try:
                next(csv.reader(of_row, reader.dialect, strict=True))
            except csv.Error:
                cause = 'a quotation mark (") opens a cell here and does not close it'
                raise Unreadable(cause, line=number) from None


def _columns(
    sheet: Sheet, titles: Vocabulary, headings: list[str], number: int, faults: list[Fault]
) -> dict[int, Column | None]:
    """By position; None for a column of the owner's own, whose heading begins with "_"."""
    by_title = {column.title: column for column in sheet.columns}
    columns: dict[int, Column | None] = {}
    for at, heading in enumerate(headings):
        try:
            is_ours = heading and not is_ignored(heading)
            column = by_title[titles.read(heading, "heading")] if is_ours else None
            if column and column in columns.values():
                raise Unreadable(f"there are two columns {quoted(column.title)}")
        except Unreadable as error:
            faults.append(Fault(sheet.file, number, _letter(at), error.cause))
        else:
            columns |= {at: column} if heading else {}
    for label in sheet.labels:
        if label not in columns.values():
            faults.append(Fault(sheet.file, number, None, f'there is no column "{label.title}"'))
    return columns


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class FaultySheets(Unreadable):
    """Sheets that make no pack, with every fault that was found."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("; ".join(map(str, faults)))
        self.faults = faults


def read_sheets(texts: Mapping[str, str]) -> Pack:
    """A sound pack from the text of each file. Raises `FaultySheets`."""
    faults: list[Fault] = []
    assembly = _Assembly()
    rows = {}
    for sheet in SHEETS:
        if sheet.file in texts:
            rows[sheet] = read_rows(sheet, texts[sheet.file], faults)
        else:
            faults.append(Fault(sheet.file, None, None, "this sheet is missing"))
    # Rows that refer to an unread one would only repeat its fault.
    for sheet in () if faults else SHEETS:
        numbers = [level.label for level in sheet.levels if level.how == "numbered"]
        for row in sorted(rows[sheet], key=lambda row: [row.values[each] for each in numbers]):
            try:
                assembly.add(sheet, row)
            except FaultySheets as error:
                faults += error.faults
    if faults:
        raise FaultySheets(faults)
    return assembly.pack()


class _Assembly:
    """The pack's JSON as it grows, and the row and column from which each part came."""

    def __init__(self) -> None:
        self._tree: _Node = {}
        self._places: dict[JsonPath, tuple[Row, str | None]] = {}
        self._entries: dict[JsonPath, tuple[Level, _Node]] = {}
        self._indexes: dict[tuple[JsonPath, int], int] = {}
        self._names: dict[tuple[JsonPath, str], str] = {}

    def add(self, sheet: Sheet, row: Row) -> None:
        node: _Node = self._tree
        path: JsonPath = ()
        for level in sheet.within:
            node, path = self._enter(node, path, level, row, is_new=False)
        for level in sheet.levels:
            stated = [column for column in level.columns if column.title in row.values]
            if level.how == "single" and not stated:
                return
            node, path = self._enter(node, path, level, row, is_new=True)
            for column in stated:
                value = row.values[column.title]
                if node.setdefault(column.key, value) != value:
                    other = self._places[*path, column.key][0].number
                    raise FaultySheets([row.fault(column.title, f"row {other} says otherwise")])
            for column in level.columns:
                if column in stated or (*path, column.key) not in self._places:
                    self._places[*path, column.key] = row, column.title

    def _enter(
        self, node: _Node, path: JsonPath, level: Level, row: Row, *, is_new: bool
    ) -> tuple[_Node, JsonPath]:
        path = (*path, level.key)
        if level.how == "single":
            entry = node.setdefault(level.key, {})
        elif level.how == "named":
            named = node.setdefault(level.key, {})
            try:
                key = self._name(named, path, level, row, is_new=is_new)
            except Unreadable as error:
                raise FaultySheets([row.fault(level.label, error.cause)]) from None
            entry, path = named.setdefault(key, {}), (*path, key)
        else:
            listed = node.setdefault(level.key, [])
            number = row.values.get(level.label, row.number)
            index = self._indexes.setdefault((path, number), len(listed))
            listed += [{}] * (index == len(listed))
            entry, path = listed[index], (*path, index)
        self._places.setdefault(path, (row, None))
        self._entries[path] = level, entry
        return entry, path

    def _name(self, named: _Node, path: JsonPath, level: Level, row: Row, *, is_new: bool) -> str:
        name: str = row.values[level.label]
        known = self._names.get((path, fold(name)))
        if not is_new:
            home = next(sheet for sheet in SHEETS if level in sheet.levels)
            return known or Vocabulary(named).read(name, f"entry of {home.file}")
        if known:
            first = self._places[*path, known][0].number
            raise Unreadable(f"{quoted(name)} is already in row {first}")
        if is_ignored(name):
            raise Unreadable('a name cannot begin with "_"')
        self._names[path, fold(name)] = name
        return name

    def pack(self) -> Pack:
        self._require_sound_entries()
        about = self._tree.pop("about", [])
        for at, row in enumerate(about):
            for key in row.keys() - {"notes"}:
                if self._tree.setdefault(key, row[key]) != row[key]:
                    raise FaultySheets([self._fault(("about", at, key), f"a pack has one {key}")])
        if notes := [row["notes"] for row in about if "notes" in row]:
            self._tree["notes"] = notes if len(notes) > 1 else notes[0]
        try:
            return sound_pack(self._tree)
        except Unreadable as error:
            errors = [error]
        # Renaming one area can break fifty rows, and the owner wants them all at once.
        with suppress(Unreadable):
            errors = all_faults(read_as(Pack, self._tree)) or errors
        faults = dict.fromkeys(self._fault(error.path, error.cause) for error in errors)
        raise FaultySheets(sorted(faults, key=lambda fault: (fault.sheet, fault.row or 0)))

    def _require_sound_entries(self) -> None:
        """The innermost first, since the fault of one is also that of all that contain it."""
        for depth in sorted(set(map(len, self._entries)), reverse=True):
            faults = []
            for path, (level, entry) in self._entries.items():
                try:
                    if len(path) == depth:
                        read_as(level.entry, entry)
                except Unreadable as error:
                    faults.append(self._fault((*path, *error.path), error.cause))
            if faults:
                raise FaultySheets(faults)

    def _fault(self, path: JsonPath, cause: str) -> Fault:
        for length in range(len(path), 0, -1):
            if place := self._places.get(path[:length]):
                return place[0].fault(place[1], cause)
        home = (sheet for sheet in SHEETS if path[:1] == (sheet.levels[0].key,))
        return Fault(next((sheet.file for sheet in home), "the sheets"), None, None, cause)
