"""Rich output. Every string is text, never markup, and control codes are spelt out."""

import io
import sys
from collections.abc import Iterable
from typing import Any

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from brink.document import terminal


class _Console(Console):
    """Rich would start a line at a line break in a name, so it is spelt out before rich sees it."""

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(terminal.harmless(text), **options)

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        if isinstance(renderable, Text) and "\n" in renderable.plain:
            renderable = renderable.blank_copy("\\n").join(renderable.split(allow_blank=True))
        return super().render(renderable, options)


def render(renderable: RenderableType, *, plain: bool = False) -> str:
    """What the console is to show; if `plain`, at 80 columns and without colour."""
    colour = terminal.has_colour() and not plain
    console = _Console(
        file=io.StringIO(),
        width=80 if plain else terminal.width(),
        color_system="standard" if colour else None,
        force_terminal=colour,
        legacy_windows=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    with console.capture() as capture:
        for line in console.render_lines(renderable, pad=False):
            harmless = (Segment(terminal.harmless(part.text), part.style) for part in line)
            console.print(Segments([*harmless, Segment.line()]), crop=False)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())


def show(*renderables: RenderableType) -> None:
    sys.stdout.write(render(Group(*renderables)))


def heading(text: str) -> Text:
    return Text(text, style="bold")


def indented(*renderables: RenderableType) -> RenderableType:
    return Padding(Group(*renderables), (0, 0, 0, 2), expand=False)


def bullets(items: Iterable[RenderableType], mark: str = "-") -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for item in items:
        grid.add_row(mark, item)
    return grid if grid.row_count else Group()


def table(*headers: str, numbers: Iterable[str] = ()) -> Table:
    """A table without rules. The columns named in `numbers` are set to the right."""
    grid = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        grid.add_column(header, justify="right" if header in numbers else "left", overflow="fold")
    return grid
