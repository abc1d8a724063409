"""Recording a game at the table by tapping. The taps spell the lines of `brink record`."""

from datetime import date
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace
from starlette.responses import Response

from brink.games.drawing.picture import Overlay
from brink.games.registry import presenter_of
from brink.services.hosting import SEALED
from brink.services.recording.logbook import Edit
from brink.services.recording.session import RecordingSession, Reply
from brink.services.saving import ChangedMeanwhile, contents, save_over
from brink.web.app.board_page import BoardPage
from brink.web.app.catalogue import RECORDERS, app_of, options_chosen, titled
from brink.web.app.context import RequestContext, get, link, post
from brink.web.app.folder import Folder
from brink.wording.verdicts import state_of_play
from referee import registry
from referee.errors import Unreadable
from referee.notation.parser import is_blank
from referee.record import SUPERPOWERS, AnyRecord
from referee.verdict import PLAYED_LEGALLY
from referee.writing import as_json, dump
from solver import check
from solver.asking import require_legal

_RECENT_FILES, _MOST_OFFERED, _MOST_OPEN = 40, 6, 64


class _OpenRecord:
    """A record that is kept open, so that a tap need not judge it again, and undo has a memory.

    `news` is the reply to the last change. Only one that holds the `lock` may make another.
    """

    def __init__(self) -> None:
        self.lock = Lock()
        self.news: Reply | None = None
        self._session: RecordingSession | None = None

    def session(self, folder: Folder, name: str) -> RecordingSession:
        """A file that something else has changed is opened anew."""
        if self._session is None or self._session.book.is_stale:
            game = registry.load(folder.read(name).record.game)
            if game.name not in RECORDERS:
                raise Unreadable(f"{name} is a game of {game.title}, which cannot be tapped in")
            self._session, self.news = RecordingSession(game, folder.path(name)), None
        return self._session


@lru_cache(maxsize=_MOST_OPEN)
def _open_record(path: Path) -> _OpenRecord:
    return _OpenRecord()


def choose(context: RequestContext) -> Response:
    records = (
        (stem, _address(stem), parsed.record, verdict.outcome != "unfinished")
        for stem, parsed in context.folder.latest_records(_RECENT_FILES)
        if parsed.record.game in RECORDERS and SEALED.encode() not in parsed.source.data
        if (verdict := check(parsed.record)).status in PLAYED_LEGALLY
    )
    recent = list(islice(records, _MOST_OFFERED))
    return context.page("record/new.html", recent=recent, games=titled(RECORDERS), app_of=app_of)


def begin(context: RequestContext) -> Response:
    game = registry.load(context.choice("game", RECORDERS))
    viewer = context.choice("viewer", (*SUPERPOWERS, "both"))
    names = {side: context.text(side).strip() for side in SUPERPOWERS}
    lines = [f"date {date.today()}", *(f"player {s} {name}" for s, name in names.items() if name)]
    if viewer != "both":
        lines.append(f"as {viewer}")
    lines += RECORDERS[game.name].opening(options_chosen(context, game.name))
    with context.folder.new_file(game.name) as path:
        book = RecordingSession(game, path).book
        json = book.json
        for line in lines:
            json = book.reader.apply(line, json)
        book.keep(json)
    return context.go_to(_address(path.stem))


def begin_at_position(context: RequestContext) -> Response:
    """For a game that is in progress, from the table on the espionage board."""
    board = BoardPage(context)
    record = replace(board.editor.to_go_on_from(board.draft), date=str(date.today()))
    require_legal(record, context.deadline)
    with context.folder.new_file(record.game) as path:
        save_over(path, contents(path), dump(as_json(record)))
    return context.go_to(_address(path.stem))


class _RecordPage:
    """One request about a record. With `how`, it is to fix move `at`, or to insert before it.

    `held` are lines for that place that are waiting for the rest of their round.
    """

    def __init__(self, context: RequestContext) -> None:
        self.context, self.stem = context, context.text("name")
        self.file = f"{self.stem}.json"
        self.opened = _open_record(context.folder.path(self.file))
        self.session = self.opened.session(context.folder, self.file)
        self.book = self.session.book
        self.at, self.held = context.number("at"), context.text("held")
        self.how = context.choice("how", ("fix", "insert")) if self.at else None

    def here(self, keys: Any = (), **changes: object) -> str:
        place = {"how": self.how, "at": self.at, "held": self.held}
        return link(_address(self.stem), **place | changes, tap=list(keys))

    def command(self, line: str) -> str:
        """The line as it would be typed into `brink record`."""
        return f"{self.how} {self.at} {self.with_held(line)}" if self.how else line

    def with_held(self, line: str) -> str:
        return "; ".join(filter(None, [self.held, line]))

    def record_so_far(self) -> AnyRecord:
        """The record up to the line that is being tapped, as its writer saw it."""
        record, book = self.book.record, self.book
        if self.at:
            if self.at > len(record.moves):
                raise Unreadable(f"there is no move {self.at}")
            cut = Edit(self.at, len(record.moves) - self.at + 1, self.held)
            record = book.reader.record_in(cut.applied_to(book.json, book.reader))
            require_legal(record, self.context.deadline)
        return book.game.seen_by(record, record.viewer) if record.viewer else record

    def show(self, reply: Reply | None = None) -> Response:
        book, game, record = self.book, self.book.game, self.record_so_far()
        state = game.replay(record)
        dialogue = partial(RECORDERS[game.name].compose, record, state)
        before = game.replay(record, max(len(record.moves) - 1, 0))
        is_over = book.verdict.outcome != "unfinished"
        marks = Overlay(to_act=() if is_over and not self.at else None)
        notes = book.record.notes or []
        return self.context.page(
            "record/table.html",
            page=self,
            book=book,
            board=presenter_of(game.name).drawing(before).draw(state, marks),
            prompt=self.context.prompts(dialogue)[-1],
            moves=list(map(game.describe, book.record.moves)),
            outcome=is_over and state_of_play(game, state, book.verdict),
            warning=book.reader.warning(book.record),
            asker=record.viewer or state.pending().sides[0],
            reply=reply,
            news=self.opened.news and (self.opened.news.for_taps or self.opened.news.document),
            notes=[notes] if isinstance(notes, str) else notes,
            illustrated=app_of(game.name).illustrated,
            home=_address(self.stem),
        )


def table(context: RequestContext) -> Response:
    return _RecordPage(context).show()


def act(context: RequestContext) -> Response:
    """The form names the revision that it was shown, so no line can be entered twice."""
    page, note = _RecordPage(context), context.text("note")
    line = f"note {note}" if note else context.text("line")
    session, opened = page.session, page.opened
    if is_blank(line):
        raise Unreadable("type a line first")
    if not context.text("suspect") and session.is_question(line):
        return page.show(session.carry_out(line))
    with opened.lock:
        if context.text("revision") != page.book.revision:
            raise ChangedMeanwhile("the record has changed since this page was shown; reload it")
        reply = _accepted(session, context.text("suspect")) or session.carry_out(page.command(line))
        is_changed = context.text("revision") != page.book.revision
        if is_changed:
            opened.news = reply
    if is_changed or reply is None or reply.has_board or (page.how and not reply.status):
        return context.go_to(_address(page.stem))
    return page.show(reply)


def _accepted(session: RecordingSession, text: str) -> Reply | None:
    if not text:
        return None
    remedy = next((each for each in session.remedies if each.text == text), None)
    if remedy is None:
        raise Unreadable("that suspect is no longer open; enter the move again")
    return session.accept(remedy)


def _address(stem: str) -> str:
    return f"/record/{quote(stem)}"


ROUTES = (
    get("/record", choose),
    post("/record", begin),
    post("/board/record", begin_at_position),
    get("/record/{name:path}", table),
    post("/record/{name:path}", act),
)
