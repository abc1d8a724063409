"""A document as HTML. `document.css` holds its looks."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from brink.document.model import (
    Block,
    BoardLink,
    Bullets,
    Columns,
    Diagram,
    Document,
    Fold,
    Graph,
    Inline,
    NextStep,
    RuleNote,
    Span,
    Table,
    spans,
)
from brink.document.templates import fill

_LOWEST_HEADING = 6


def as_html(block: Block, level: int = 2) -> Markup:
    """`level` is that of a document's headline, as in <h2>."""
    return _element("div", _block(block, level), kind="document")


def _block(block: Block, level: int) -> Markup:
    match block:
        case Document():
            heading = f"h{min(level, _LOWEST_HEADING)}"
            return _element("section", *_parts(block, heading, level + bool(block.headline)))
        case Bullets():
            return _bullets(block, level)
        case Table():
            return _table(block)
        case Columns():
            return _element("div", *(_block(each, level) for each in block.blocks), kind="columns")
        case Diagram():
            return _element("pre", Markup("\n").join(map(_words, block.lines)))
        case Graph():
            return fill("brink.document", "graph.html", graph=block)
    return _element("p", _words(block))


def _parts(document: Document, heading: str, level: int) -> Iterator[Markup]:
    tone = document.verdict.tone if document.verdict else ""
    yield _element(heading, _words(document.headline), kind=tone)
    yield from (_element("p", _words(warning), kind="warning") for warning in document.warnings)
    yield from (_block(block, level) for block in (Bullets(document.reasons), *document.body))
    details = *document.details, *(f"Note: {note}" for note in document.notes)
    yield from (_element("p", _words(detail), kind="detail") for detail in details)
    yield from map(_next_step, document.next_steps)


def _bullets(bullets: Bullets, level: int) -> Markup:
    def listing(items: Sequence[Inline | Document], start: int) -> Markup:
        parts = (
            _parts(it, "p", level) if isinstance(it, Document) else [_words(it)] for it in items
        )
        lines = Markup().join(_element("li", *each) for each in parts)
        if bullets.numbered and lines:
            return Markup('<ol start="{}">{}</ol>').format(start, lines)
        return _element("ul", lines)

    cut = _cut(bullets.items, bullets.fold)
    shown, rest = bullets.items[:cut], bullets.items[cut:]
    return listing(shown, 1) + _folded(len(rest), listing(rest, cut + 1))


def _table(table: Table) -> Markup:
    def row(cells: Sequence[Inline], tag: str) -> Markup:
        kinds = ["number" * (name in table.numbers) for name in table.columns] or [""] * len(cells)
        # A header cell must have words, or a screen reader announces nothing.
        each = (
            _tag(tag if cell else "td", _words(cell), kind)
            for cell, kind in zip(cells, kinds, strict=True)
        )
        return _element("tr", *each)

    def grid(rows: Sequence[Sequence[Inline]]) -> Markup:
        if not rows:
            return Markup()
        head = _element("thead", row(table.columns, "th")) if any(table.columns) else Markup()
        body = _element("tbody", *(row(cells, "td") for cells in rows))
        return Markup('<div class="rows" tabindex="0"><table>{}</table></div>').format(head + body)

    cut = _cut(table.rows, table.fold)
    shown, rest = table.rows[:cut], table.rows[cut:]
    legend = _element("p", _words(table.legend), kind="detail")
    return grid(shown) + _folded(len(rest), grid(rest)) + legend


def _cut(items: Sequence[object], fold: Fold | None) -> int:
    return fold.after if fold else len(items)


def _folded(number: int, contents: Markup) -> Markup:
    if not number:
        return Markup()
    return Markup("<details><summary>{:,} more</summary>{}</details>").format(number, contents)


def _next_step(step: NextStep) -> Markup:
    if step.address:
        return _element("p", _words(Span(step.text, address=step.address)), kind="next")
    return Markup() if step.command else _element("p", escape(f"{step.text}."), kind="next")


def _words(words: Inline) -> Markup:
    return Markup().join(map(_span, spans(words)))


def _span(span: Span | RuleNote | BoardLink) -> Markup:
    match span:
        case RuleNote():
            return Markup(' <button class="rule" popovertarget="{}">rule</button>').format(
                span.rule
            )
        case BoardLink():
            return Markup(' <button class="rule" data-move="{}">board</button>').format(span.move)
    text = escape(span.text)
    if span.address:
        text = Markup('<a href="{}">{}</a>').format(span.address, text)
    return text if span.tone == "plain" else _element("span", text, kind=span.tone)


def _element(name: str, *contents: Markup, kind: str = "") -> Markup:
    """Nothing, if it would be empty."""
    return _tag(name, Markup().join(contents), kind) if any(contents) else Markup()


def _tag(name: str, contents: Markup, kind: str) -> Markup:
    attribute = Markup(' class="{}"').format(kind) if kind else ""
    return Markup("<{0}{1}>{2}</{0}>").format(name, attribute, contents)
