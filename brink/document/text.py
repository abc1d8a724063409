"""A document as text for a terminal, with users' control codes spelt out.

Rich is slow to load, so it is left to lay out the tables.
"""

import io
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from math import ceil

from brink.document import terminal
from brink.document.model import (
    Block,
    Bullets,
    Columns,
    Diagram,
    Document,
    Fold,
    Graph,
    Inline,
    NextStep,
    Point,
    RuleNote,
    Span,
    Table,
    Tone,
    spans,
)

_CODES: dict[Tone, str] = {
    "good": "1;32",
    "risky": "1;33",
    "bad": "1;31",
    "strong": "1",
    "faint": "2",
    "blue": "1;34",
    "red": "1;31",
    "cyan": "1;36",
    "green": "1;32",
    "yellow": "1;33",
}
_CODE = re.compile("\x1b.*?m")
_INDENT, _GUTTER, _NOTE = "  ", 3, "Note: "
# However deep a list is nested.
_NARROWEST = 20
# Of a graph, which is drawn in ASCII.
_ROWS = 11
_SYMBOLS, _CROSSING, _BLANK = "xo+", Span("*"), Span(" ")
_TONES: dict[str, Tone] = {"ussr": "red", "usa": "blue"}


def as_text(block: Block, *, plain: bool = False) -> str:
    """What the terminal is to show; if `plain`, at 80 columns and without colour."""
    writer = _Writer(has_colour=terminal.has_colour() and not plain)
    width = terminal.PIPED_WIDTH if plain else terminal.width()
    return "".join(
        f"{line.rstrip()}\n" for line in (*writer.lines(block, width), *writer.footnotes())
    )


def as_entry(document: Document, *, colour: bool = False, wraps: bool = True) -> str:
    """For a log: the headline on one line, as editors and grep need it, and the rest indented."""
    writer = _Writer(has_colour=colour)
    rest = writer.parts(document, terminal.width() - len(_INDENT) if wraps else sys.maxsize)
    return "\n".join([writer.line(document.headline), *(_INDENT + it for it in rest if it), ""])


def show(block: Block) -> None:
    sys.stdout.write(as_text(block))


class _Writer:
    """The layout of one document, which numbers its footnotes as it meets them."""

    def __init__(self, *, has_colour: bool) -> None:
        self._has_colour = has_colour
        self._footnotes: dict[RuleNote, int] = {}

    def lines(self, block: Block, width: int) -> list[str]:
        match block:
            case Document():
                return self._document(block, width)
            case Bullets():
                return list(self._bullets(block, width))
            case Table():
                return self._table(block, width)
            case Columns():
                return self._columns(block, width)
            case Diagram():
                return [self.line(line) for line in block.lines]
            case Graph():
                return self.lines(plot(block, width), width)
        return self._paragraph(block, width)

    def footnotes(self) -> Iterator[str]:
        if self._footnotes:
            yield from ("", self._painted("Rules, which brink rules ID quotes", "strong"))
        for note, number in self._footnotes.items():
            yield self._painted(f"[{number}] {note.rule} ({note.section})", "faint")

    def parts(self, document: Document, width: int) -> Iterator[str]:
        """All that follows the headline."""
        blocks: list[Block] = [
            *(tuple(_toned(warning, "bad")) for warning in document.warnings),
            *([Bullets(document.reasons)] if document.reasons else []),
            *document.body,
            *([Document(body=document.details)] if document.details else []),
            *([self._notes(document.notes, width)] if document.notes else []),
            *map(_next_step, document.next_steps),
        ]
        before: Block | None = None
        for block in blocks:
            if lines := self.lines(block, width):
                if before is None:
                    has_gap = bool(document.headline) and isinstance(block, Document)
                else:
                    has_gap = _stands_apart(before) or _stands_apart(block)
                yield from [""] * has_gap + lines
                before = block

    def _document(self, document: Document, width: int, tone: Tone = "strong") -> list[str]:
        if document.verdict and document.verdict.tone != "plain":
            tone = document.verdict.tone
        return [*self._paragraph(document.headline, width, tone), *self.parts(document, width)]

    def _notes(self, notes: Sequence[str], width: int) -> Document:
        wrapped = (_hanging(_NOTE, self._paragraph(note, width - len(_NOTE))) for note in notes)
        return Document(body=[Diagram(lines) for lines in wrapped])

    def _bullets(self, bullets: Bullets, width: int) -> Iterator[str]:
        shown = bullets.items[: bullets.fold.after] if bullets.fold else bullets.items
        for number, item in enumerate(shown, 1):
            mark = f"{number}. " if bullets.numbered else "- "
            if isinstance(item, Document):
                lines = [line for line in self._document(item, width - len(mark), "plain") if line]
            else:
                lines = self._paragraph(item, width - len(mark))
            yield from _hanging(mark, lines)
        yield from _overflow(bullets.items, bullets.fold)

    def _table(self, table: Table, width: int) -> list[str]:
        from rich.console import Console
        from rich.table import Table as Grid
        from rich.text import Text

        if not table.rows:
            return []
        padding = 0, 1, 0, not table.is_dense
        grid = Grid(box=None, padding=padding, pad_edge=False, show_header=any(table.columns))
        for name in table.columns or [""] * len(table.rows[0]):
            header, is_number = Text(terminal.harmless(name)), name in table.numbers
            grid.add_column(header, justify="right" if is_number else "left", overflow="fold")
        for row in table.rows[: table.fold.after] if table.fold else table.rows:
            grid.add_row(*(Text.from_ansi(self.line(cell)) for cell in row))
        # A table without names for its columns is a list, and is indented as one.
        out, indent = io.StringIO(), "" if any(table.columns) else _INDENT
        Console(
            file=out,
            width=width - len(indent),
            color_system="standard" if self._has_colour else None,
            force_terminal=False,
            legacy_windows=False,
        ).print(grid)
        return [
            *(indent + line.rstrip() for line in out.getvalue().splitlines()),
            *_overflow(table.rows, table.fold),
            *self._paragraph(table.legend, width, "faint"),
        ]

    def _columns(self, columns: Columns, width: int) -> list[str]:
        blocks = [self.lines(block, width) for block in columns.blocks]
        if not any(blocks):
            return []
        pitch = max(_length(line) for lines in blocks for line in lines) + _GUTTER
        height = ceil(len(blocks) / max(1, (width + _GUTTER) // pitch))
        stacks = (chain(*blocks[top : top + height]) for top in range(0, len(blocks), height))
        rows = zip_longest(*stacks, fillvalue="")
        return ["".join(cell + " " * (pitch - _length(cell)) for cell in row) for row in rows]

    def _paragraph(self, words: Inline, width: int, tone: Tone = "plain") -> list[str]:
        parts = self._spans(words, tone)
        text = "".join(part.text for part in parts)
        room = max(width, _NARROWEST)
        lines = textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False)
        if not self._has_colour:
            return lines
        # Each line takes the tones of the stretch of the text that it came from.
        painted, end = [], 0
        for line in lines:
            start = text.index(line, end)
            end, offset, pieces = start + len(line), 0, []
            for part in parts:
                piece = part.text[max(start - offset, 0) : max(end - offset, 0)]
                pieces.append(self._painted(piece, part.tone))
                offset += len(part.text)
            painted.append("".join(pieces))
        return painted

    def line(self, words: Inline) -> str:
        return "".join(self._painted(part.text, part.tone) for part in self._spans(words, "plain"))

    def _spans(self, words: Inline, tone: Tone) -> list[Span]:
        found = []
        for part in _toned(words, tone):
            if isinstance(part, RuleNote):
                number = self._footnotes.setdefault(part, len(self._footnotes) + 1)
                found.append(Span(f" [{number}]", "faint"))
            else:
                found.append(Span(terminal.harmless(part.text), part.tone))
        return found

    def _painted(self, text: str, tone: Tone) -> str:
        if self._has_colour and text and tone in _CODES:
            return f"\x1b[{_CODES[tone]}m{text}\x1b[0m"
        return text


def _stands_apart(block: Block) -> bool:
    """Whether it has blank lines around it."""
    if isinstance(block, Table):
        return any(block.columns)
    return isinstance(block, Document | Graph)


def _hanging(mark: str, lines: Sequence[str]) -> list[str]:
    return [(" " * len(mark) if number else mark) + line for number, line in enumerate(lines)]


def _length(line: str) -> int:
    return len(_CODE.sub("", line))


def _toned(words: Inline, tone: Tone) -> Iterator[Span | RuleNote]:
    """The parts that a terminal shows, in `tone` where they have none of their own."""
    for part in spans(words):
        if isinstance(part, RuleNote):
            yield part
        elif isinstance(part, Span):
            yield Span(part.text, tone) if part.tone == "plain" else part


def _next_step(step: NextStep) -> Block:
    if step.command:
        # Unwrapped, so that it can be copied.
        return Diagram([f"{step.text}: {step.command}"])
    return "" if step.address else f"{step.text}."


def _overflow(items: Sequence[object], fold: Fold | None) -> list[str]:
    if fold is None or len(items) <= fold.after:
        return []
    return [f"... and {len(items) - fold.after:,} more, which {fold.flag} lists."]


def plot(graph: Graph, width: int) -> Diagram:
    margin = max(map(len, graph.levels.values())) + 2
    # Room is left for the last tick's number.
    grid = _Grid(graph, width - margin - len(str(graph.moves)))
    labels = {grid.row(value): label for value, label in graph.levels.items()}
    ticks = ""
    for move, name in graph.ticks.items():
        ticks = ticks.ljust(grid.column(move)) + name
    lines: list[Inline] = [Span(graph.title, "strong")]
    for row, cells in enumerate(grid.cells):
        lines.append((Span(f"{labels.get(row, '')} |".rjust(margin)), *cells))
    lines += [" " * (margin - 1) + "+" + "-" * grid.width, " " * margin + ticks]
    if len(graph.series) > 1:
        named = zip(grid.symbols, graph.series, strict=True)
        keys = (part for symbol, series in named for part in (symbol, f" {series.name}   "))
        lines.append((" " * margin, *keys, _CROSSING, " both"))
    return Diagram(lines)


class _Grid:
    """The characters between a graph's axes."""

    def __init__(self, graph: Graph, width: int) -> None:
        self._graph, self.width = graph, width
        self.cells = [[_BLANK] * width for _ in range(_ROWS)]
        self.symbols = [
            Span(symbol, _TONES.get(series.style, "plain"))
            for series, symbol in zip(graph.series, _SYMBOLS, strict=False)
        ]
        for series, symbol in zip(graph.series, self.symbols, strict=True):
            for row, column in set(self._trace(series.points)):
                self.cells[row][column] = symbol if self.cells[row][column] is _BLANK else _CROSSING
        for series in graph.series:
            for mark in series.marks:
                row, column = self.row(mark.at.value), self.column(mark.at.move)
                self.cells[row][column] = Span(mark.label, "risky")

    def row(self, value: float) -> int:
        return round(self._graph.down(value) * (_ROWS - 1))

    def column(self, move: float) -> int:
        return round(self._graph.across(move) * (self.width - 1))

    def _trace(self, points: Sequence[Point]) -> Iterator[tuple[int, int]]:
        yield from ((self.row(point.value), self.column(point.move)) for point in points)
        for start, end in pairwise(points):
            left, right = self.column(start.move), self.column(end.move)
            for column in range(left + 1, right):
                share = (column - left) / (right - left)
                yield self.row(start.value + share * (end.value - start.value)), column
