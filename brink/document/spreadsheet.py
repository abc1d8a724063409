"""Rows for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from brink.document.terminal import harmless

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", harmless(text))
    return f"'{text}" if _FORMULA.match(text) else text
