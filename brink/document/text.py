"""A document as text for a terminal, with users' control codes spelt out.

Rich is slow to load, so it is left to lay out the tables.
"""

import io
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

from brink.document import terminal
from brink.document.graph import Graph
from brink.document.model import (
    Block,
    Bullets,
    Diagram,
    Document,
    Fold,
    Inline,
    NextStep,
    RuleNote,
    Span,
    Table,
    Tone,
    spans,
)
from brink.document.plot import plot

_CODES: dict[Tone, str] = {
    "good": "1;32",
    "risky": "1;33",
    "bad": "1;31",
    "strong": "1",
    "faint": "2",
    "usa": "1;34",
    "ussr": "1;31",
}
_SET_APART = (Document, Table, Diagram, Graph)


def as_text(block: Block, *, plain: bool = False) -> str:
    """What the terminal is to show; if `plain`, at 80 columns and without colour."""
    writer = _Writer(has_colour=terminal.has_colour() and not plain)
    width = terminal.PIPED_WIDTH if plain else terminal.width()
    return "".join(f"{line.rstrip()}\n" for line in (*writer.lines(block, width), *writer.notes()))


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
                return list(self._document(block, width))
            case Bullets():
                return list(self._bullets(block, width))
            case Table():
                return self._table(block, width)
            case Diagram():
                return [self._line(line) for line in block.lines]
            case Graph():
                return self.lines(plot(block, width), width)
        return self._paragraph(block, width)

    def notes(self) -> Iterator[str]:
        if self._footnotes:
            yield from ("", self._painted("Rules, which brink rules ID quotes", "strong"))
        for note, number in self._footnotes.items():
            yield self._painted(f"[{number}] {note.rule} ({note.section})", "faint")

    def _document(self, document: Document, width: int, tone: Tone = "strong") -> Iterator[str]:
        if document.verdict and document.verdict.tone != "plain":
            tone = document.verdict.tone
        headline = self._paragraph(document.headline, width, tone)
        blocks: list[Block] = [
            *(tuple(_toned(warning, "bad")) for warning in document.warnings),
            Bullets(document.reasons),
            *document.body,
            *(tuple(_toned(detail, "faint")) for detail in document.details),
            *map(_next_step, document.next_steps),
        ]
        parts = [(block, lines) for block in blocks if (lines := self.lines(block, width))]
        yield from headline
        for block, lines in parts[:1]:
            yield from [""] * bool(headline and isinstance(block, Document)) + lines
        for (before, _), (block, lines) in pairwise(parts):
            is_apart = isinstance(before, _SET_APART) or isinstance(block, _SET_APART)
            yield from [""] * is_apart + lines

    def _bullets(self, bullets: Bullets, width: int) -> Iterator[str]:
        shown = bullets.items[: bullets.fold.after] if bullets.fold else bullets.items
        for number, item in enumerate(shown, 1):
            mark = f"{number}. " if bullets.numbered else "- "
            if isinstance(item, Document):
                lines = [line for line in self._document(item, width - len(mark), "plain") if line]
            else:
                lines = self._paragraph(item, width - len(mark))
            yield from (mark + line for line in lines[:1])
            yield from (" " * len(mark) + line for line in lines[1:])
        yield from _overflow(bullets.items, bullets.fold)

    def _table(self, table: Table, width: int) -> list[str]:
        from rich.console import Console
        from rich.table import Table as Grid
        from rich.text import Text

        if not table.rows:
            return []
        grid = Grid(box=None, pad_edge=False, show_header=any(table.columns), header_style="bold")
        for name in table.columns or [""] * len(table.rows[0]):
            header, is_number = Text(terminal.harmless(name)), name in table.numbers
            grid.add_column(header, justify="right" if is_number else "left", overflow="fold")
        for row in table.rows[: table.fold.after] if table.fold else table.rows:
            grid.add_row(*(Text.from_ansi(self._line(cell)) for cell in row))
        out = io.StringIO()
        Console(
            file=out,
            width=width,
            color_system="standard" if self._has_colour else None,
            force_terminal=False,
            legacy_windows=False,
        ).print(grid)
        rest = _overflow(table.rows, table.fold)
        return [*out.getvalue().splitlines(), *rest, *self._paragraph(table.legend, width, "faint")]

    def _paragraph(self, words: Inline, width: int, tone: Tone = "plain") -> list[str]:
        parts = self._spans(words, tone)
        text = "".join(part.text for part in parts)
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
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

    def _line(self, words: Inline) -> str:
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
