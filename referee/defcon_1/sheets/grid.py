"""One sheet's text as rows of typed values, each knowing its place."""

import csv
import io
import re
from typing import Any, NamedTuple

from referee.defcon_1.sheets.cells import read_cell
from referee.defcon_1.sheets.layout import Column, Sheet
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.reading.tidy import is_ignored

_SEPARATORS = ",;\t"


class Fault(NamedTuple):
    """Rows count from 1, as a spreadsheet shows them."""

    sheet: str
    row: int | None
    column: str | None
    message: str

    def __str__(self) -> str:
        place = (
            self.sheet,
            self.row and f"row {self.row}",
            self.column and f"column {self.column}",
        )
        return f"{', '.join(part for part in place if part)}: {self.message}"


class Row(NamedTuple):
    """`values` are by title, without the blank cells. `letters` say where each title stands."""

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
            column = by_title[titles.read(heading, "heading")] if _is_ours(heading) else None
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


def _is_ours(heading: str) -> bool:
    return bool(heading) and not is_ignored(heading)


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
