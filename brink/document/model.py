"""A document: what brink says about one thing, as data that a terminal or a page can show.

Every string is plain text, never markup. Whatever only one of them can offer, such as a flag or
a link, has a field of its own, which the other renderer leaves out.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

_MOST_TICKS = 8
# The colours tell sides apart, and mean nothing else.
Tone = Literal[
    "plain", "good", "risky", "bad", "strong", "faint", "blue", "red", "cyan", "green", "yellow"
]


class Span(Struct, frozen=True):
    """Some words in one tone. A page makes them a link if there is an `address`."""

    text: str
    tone: Tone = "plain"
    address: str = ""


class RuleNote(Struct, frozen=True):
    """A reference to a rule: a footnote in a terminal, a button that quotes it on a page."""

    rule: str
    section: str


class BoardLink(Struct, frozen=True):
    """A button that shows a move on a page's board. A terminal has none."""

    move: int


# A paragraph, a heading or a cell.
Inline: TypeAlias = str | Span | tuple[str | Span | RuleNote | BoardLink, ...]


class Fold(Struct, frozen=True):
    """The limit of a long list or table. A page folds the rest away, and a terminal names
    the `flag` that lists them."""

    after: int
    flag: str = "--json"


class Bullets(Struct, frozen=True):
    """A list. An item that is a document has its parts indented under its headline."""

    items: Sequence["Inline | Document"]
    numbered: bool = False
    fold: Fold | None = None


class Table(Struct, frozen=True):
    """A table, under the names of its `columns`, if any. Those in `numbers` are set to the right.

    Keep it narrow enough for a phone, and put what must not be missed in a warning.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    numbers: Collection[str] = ()
    legend: str = ""
    fold: Fold | None = None
    # For many narrow columns: one space between them, not two.
    is_dense: bool = False


class Columns(Struct, frozen=True):
    """Short blocks side by side, in as many columns as there is room for."""

    blocks: Sequence["Block"]


class Diagram(Struct, frozen=True):
    """Lines that keep their spacing and are never wrapped: a drawing, or text to be copied."""

    lines: Sequence[Inline]


class Point(NamedTuple):
    """A value after so many moves, with a fraction for a moment within one."""

    move: float
    value: float


class Mark(NamedTuple):
    """A point to look at, with a `label` of one character, and the move that it is about."""

    at: Point
    label: str
    text: str
    move: int


class Series(NamedTuple):
    """One line of a graph. `style` is the side whose colour it takes."""

    name: str
    style: str
    points: Sequence[Point]
    marks: Sequence[Mark] = ()


class Graph(Struct, frozen=True):
    """A graph over a game's moves. `levels` name some values on the scale, with its two ends."""

    title: str
    levels: Mapping[float, str]
    series: Sequence[Series]
    # Names for some moves, to stand on the axis in place of their numbers.
    axis: Mapping[int, str] = {}

    @property
    def moves(self) -> int:
        return max(1, *(ceil(point.move) for series in self.series for point in series.points))

    @property
    def ticks(self) -> Mapping[int, str]:
        steps = (step * 10**power for power in range(5) for step in (1, 2, 5))
        step = next(each for each in steps if self.moves < each * _MOST_TICKS)
        return self.axis or {move: str(move) for move in range(0, self.moves + 1, step)}

    @property
    def stretches(self) -> list[tuple[int, int]]:
        """The axis cut at each move that has a point. A click on a stretch shows its last move."""
        ends = {ceil(point.move) for series in self.series for point in series.points}
        return list(pairwise(sorted({0, *ends})))

    def across(self, move: float) -> float:
        """From 0 at the left to 1 at the right."""
        return move / self.moves

    def down(self, value: float) -> float:
        """From 0 at the top to 1 at the bottom."""
        return (max(self.levels) - value) / (max(self.levels) - min(self.levels))


class NextStep(Struct, frozen=True):
    """What the reader may do next, as in "See the ruling", with the means of doing it.

    A terminal gives the `command`, and a page links to the `address`. A step that has only the
    other's means is left out.
    """

    text: str
    command: str = ""
    address: str = ""


class Document(Struct, frozen=True):
    """One answer, ruling or board. Its parts are shown in the order of the fields.

    The `verdict` is the answer in a word or two, for where there is room for no more, and lends
    the headline its tone. A document in the `body` is a section. The `details` are small print,
    and the `notes` say what the answer takes for granted.
    """

    headline: Inline = ""
    verdict: Span | None = None
    warnings: Sequence[Inline] = ()
    reasons: Sequence["Inline | Document"] = ()
    body: Sequence["Block"] = ()
    details: Sequence[Inline] = ()
    notes: Sequence[str] = ()
    next_steps: Sequence[NextStep] = ()


Block: TypeAlias = Inline | Bullets | Table | Columns | Diagram | Graph | Document


def spans(words: Inline) -> list[Span | RuleNote | BoardLink]:
    parts = words if isinstance(words, tuple) else (words,)
    return [Span(part) if isinstance(part, str) else part for part in parts if part]
