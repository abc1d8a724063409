"""The commands' answers as HTML, so that the app words nothing a second time."""

from markupsafe import Markup, escape
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

_TONES = {"green": "good", "yellow": "risky", "red": "bad", "dim": "detail", "bold": "strong"}


def prose(said: RenderableType) -> Markup:
    """It knows the few shapes that `brink.document.screen` makes."""
    match said:
        case Group():
            return Markup().join(map(prose, said.renderables))
        case Padding():
            return Markup('<div class="indented">{}</div>').format(prose(said.renderable))
        case Table():
            return _table(said)
    words = _words(said)
    return Markup("<p>{}</p>").format(words) if words else Markup()


def _table(table: Table) -> Markup:
    rows = list(zip(*(column.cells for column in table.columns), strict=True))
    if len(table.columns) == 2 and {str(row[0]) for row in rows} == {"-"}:
        return _element("ul", *(_element("li", _words(item)) for _, item in rows))
    headers = [_words(column.header) for column in table.columns] if table.show_header else []
    head = [_element("th" if header else "td", header) for header in headers if any(headers)]
    body = [[_element("td", _words(cell)) for cell in row] for row in rows]
    return _element("table", *(_element("tr", *cells) for cells in (head, *body) if cells))


def _words(said: RenderableType) -> Markup:
    if isinstance(said, str):
        return escape(said)
    if not isinstance(said, Text):
        return prose(said)
    edges = sorted({edge for span in said.spans for edge in (span.start, span.end)})
    return Markup().join(map(_styled, said.divide(edges)))


def _styled(text: Text) -> Markup:
    styles = " ".join(map(str, [text.style, *(span.style for span in text.spans)])).split()
    tones = " ".join(_TONES[style] for style in styles if style in _TONES)
    if not (tones and text.plain):
        return escape(text.plain)
    return Markup('<span class="{}">{}</span>').format(tones, text.plain)


def _element(tag: str, *contents: Markup) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(tag, Markup().join(contents))
