"""The espionage board: a position that is tapped in, and the answers about it."""

from functools import lru_cache
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import Response

from brink.document.model import Document, Span
from brink.games.app import Finding, Key, PositionDraft, clash
from brink.games.drawing.picture import Overlay
from brink.games.registry import presenter_of
from brink.services.opening import read_one
from brink.web.app.catalogue import EDITORS, app_of, titled
from brink.web.app.context import RequestContext, attachment, get, link
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from referee.words import sentence
from referee.writing import as_json, dump
from solver import IllegalRecord, OutOfTime
from solver.asking import ask, cut, require_legal

CONFIRMED = "confirmed"
_OF_THE_PAGE = ("game", "as", "at", "show", "detail", CONFIRMED)
CLASH = "clash"
# All that is asked of a table that is not ready.
_LEGALITY = "legality"
SECONDS_TO_THINK = 0.6


class BoardPage:
    """The espionage board that an address asks for.

    From a file, the answers rest on the game's whole history, until a tap changes the table.
    """

    record: AnyRecord
    state: Any
    draft: PositionDraft

    def __init__(self, context: RequestContext) -> None:
        self.context = context
        self.source: dict[str, object] = {}
        self.last_move, self.is_editable = 0, True
        if context.text("file"):
            self._read_file()
        else:
            self._read_draft()
        self.rules = registry.load(self.editor.game)
        # A game that was played from its set-up is whole, whatever was let stand in it.
        is_entered = self.is_editable and self.record.position is not None
        self.doubts = self.editor.doubts(self.draft) if is_entered else []
        self.is_confirmed = bool(self.doubts and context.text(CONFIRMED))
        places = self.editor.places(self.draft)
        self.places = [it for it in places if self.is_editable or it.is_aside]
        # The cursor, as in "omsk.3". Without a number it is at the first word that is free.
        name, _, number = context.text("at").partition(".")
        self.place = next((it for it in self.places if it.name == name), None)
        last = min(len(self.draft[name]) + 1, self.place.room if self.place else 1)
        self.number = next((n for n in range(1, last) if str(n) == number), last)

    @property
    def is_ready(self) -> bool:
        """Whether it may get verdicts. Spaces that were not entered would count as empty."""
        return self.is_confirmed or not self.doubts

    def keys(self) -> list[tuple[Key, str]]:
        """The buttons at the cursor, with their addresses. One that fills the place is the last."""
        assert self.place
        place = self.place

        def after(key: Key) -> str:
            is_full = key.number > place.room or (place.room == 1 and bool(key.words))
            cursor = None if is_full else f"{place.name}.{key.number}"
            return self.address(self.draft.changed(place.name, key.words), at=cursor)

        return [(key, after(key)) for key in self.editor.keys(self.draft, place, self.number)]

    def parameters(self, draft: PositionDraft | None = None) -> dict[str, object]:
        draft = draft or self.draft
        # A confirmation lasts until a change gives another reason for doubt.
        is_confirmed = self.is_confirmed and self.editor.doubts(draft) == self.doubts
        confirmed = {CONFIRMED: 1} if is_confirmed else {}
        if self.source and all(
            it.is_aside or draft[it.name] == self.draft[it.name] for it in self.places
        ):
            asides = {it.name: " ".join(draft[it.name]) for it in self.places if it.is_aside}
            return {**self.source, "as": draft.side, **asides, **confirmed}
        return {"game": self.editor.game, **draft.parameters(), **confirmed}

    def address(
        self, draft: PositionDraft | None = None, to: str = "/board", **more: object
    ) -> str:
        return link(to, **self.parameters(draft) | more)

    def at_move(self, after: int) -> str:
        """The address of another move of the same file."""
        place = {"as": self.draft.side, "after": min(max(after, 0), self.last_move)}
        return link("/board", **self.source | place)

    def _read_draft(self) -> None:
        context = self.context
        self.editor = EDITORS[context.choice("game", EDITORS)]
        options = {name: context.text(name) for name in self.editor.options if context.text(name)}
        draft = PositionDraft(context.choice("as", SUPERPOWERS), {}, options)
        names = [place.name for place in self.editor.places(draft)]
        known = Vocabulary([*names, *self.editor.options, *_OF_THE_PAGE])
        for name in context.request.query_params:
            if (meant := known.read(name, "part of a position's link")) != name:
                raise Unreadable(f"in a position's link, write {quoted(name)} as {meant}")
        places = {name: tuple(context.text(name).split()) for name in names if context.text(name)}
        self.draft = replace(draft, places=places or self.editor.blank)
        self.record = self.editor.record(self.draft)
        self.state = self.editor.laid_out(self.record)

    def _read_file(self) -> None:
        context = self.context
        file, line = context.text("file"), context.text("line") or None
        whole = context.folder.read(file, line).record
        rules = registry.load(whole.game)
        if whole.game not in EDITORS:
            raise Unreadable(
                f"the espionage board is for {registry.titles(EDITORS)}, not {rules.title}"
            )
        self.editor = EDITORS[whole.game]
        side = superpower(rules.side_named(whole, context.text("as") or whole.viewer or "ussr"))
        played = cut(whole, context.number("after"))
        require_legal(played, context.deadline)
        self.record = rules.seen_by(played, side)
        self.state = rules.replay(self.record)
        self.source = {"file": file, "line": line, "after": len(played.moves)}
        words = self.editor.words_of(self.state, side)
        self.last_move, self.is_editable = len(whole.moves), words is not None
        self.draft = PositionDraft(side, words or {}, self.editor.options_of(whole))
        for place in self.editor.places(self.draft):
            if place.is_aside:
                self.draft = self.draft.changed(place.name, tuple(context.text(place.name).split()))


def draft_address(record: AnyRecord, side: Superpower) -> str:
    """The board with the table that this side sees at the record's end, without its history."""
    rules, editor = registry.load(record.game), EDITORS[record.game]
    words = editor.words_of(rules.replay(rules.seen_by(record, side)), side)
    if words is None:
        raise Unreadable("the espionage board cannot show this moment; step to another move")
    draft = PositionDraft(side, words, editor.options_of(record))
    return link("/board", game=record.game, **draft.parameters())


def found_so_far(page: BoardPage) -> dict[str, Finding]:
    begun = page.editor.partial_move(page.draft)
    return _memory(msgspec.json.encode([page.record, begun, page.is_ready]))


def open_stage(page: BoardPage) -> list[str]:
    """The next questions to put, if any are left."""
    found = found_so_far(page)
    wanted = page.editor.stages if page.is_ready else [{_LEGALITY: ""}]
    stages = ([it for it in stage if it not in found] for stage in wanted)
    return [] if CLASH in found else next(filter(None, stages), [])


def find_more(page: BoardPage) -> None:
    found = found_so_far(page)
    try:
        for question in open_stage(page):
            found[question] = _find(page, question)
    except IllegalRecord as illegal:
        found[CLASH] = clash(illegal.verdict)


def _find(page: BoardPage, question: str) -> Finding:
    deadline, record, options = page.context.deadline, page.record, {}
    if question == _LEGALITY:
        require_legal(record, deadline)
        return Finding(Document(verdict=Span("possible")))
    if question == "move":
        options = {"think": SECONDS_TO_THINK, **page.editor.partial_move(page.draft)}
    try:
        answer = ask(question, record, page.draft.side, None, "cp-sat", deadline, options)
    except Unreadable as refusal:
        return Finding(Document(verdict=Span("n/a"), body=[sentence(refusal.cause)]))
    except OutOfTime as late:
        if deadline.is_cancelled:
            raise
        return Finding(Document(verdict=Span("undecided"), body=[str(late)]))
    document = presenter_of(record.game).questions_by_name[question].document(answer)
    return page.editor.finding(document, answer)


@lru_cache(maxsize=256)
def _memory(key: bytes) -> dict[str, Finding]:
    return {}


def board(context: RequestContext) -> Response:
    """It searches nothing, so that a tap shows at once."""
    return _show(BoardPage(context), "board/board.html")


def answers(context: RequestContext) -> Response:
    page = BoardPage(context)
    find_more(page)
    return _show(page, "board/found.html")


def download(context: RequestContext) -> Response:
    return attachment(dump(as_json(BoardPage(context).record)))


def example(context: RequestContext) -> Response:
    record = read_one(str(next(it.example for it in EDITORS.values() if it.example))).record
    return context.go_to(draft_address(record, superpower(record.viewer or "")))


def _show(page: BoardPage, template: str) -> Response:
    context, found = page.context, dict(found_so_far(page))
    opened = found.get(CLASH) or found.get(context.text("show"))
    detail = opened and opened.details.get(context.text("detail"))
    return context.page(
        template,
        page=page,
        found=found,
        clash=found.get(CLASH),
        opened=opened,
        detail=detail,
        has_more=bool(open_stage(page)),
        board=_drawn(page, found, detail or opened),
        games=titled(EDITORS),
        app_of=app_of,
    )


def _drawn(page: BoardPage, found: dict[str, Finding], opened: Finding | None) -> Markup:
    editor, state = page.editor, page.state
    layers = [opened.overlay] if opened else [each.glance for each in found.values()]
    if CLASH in found:
        layers.append(editor.surplus(state))
    if page.place and page.place.is_city:
        is_space = page.place.unit == "line"
        cursor = [(page.place.name, page.number)] if is_space else []
        layers.append(Overlay(cities=[page.place.name], spaces=cursor))
    return presenter_of(editor.game).drawing(state).draw(state, Overlay.of(layers))


ROUTES = (
    get("/board", board),
    get("/board/answers", answers),
    get("/board/example", example),
    get("/board/position.json", download),
)
