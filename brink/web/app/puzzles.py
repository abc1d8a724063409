"""The shipped puzzles, answered on the board."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Literal

import msgspec
from msgspec.structs import replace
from starlette.responses import Response

from brink.document.html import as_html
from brink.document.model import Bullets
from brink.games.app import Attempt
from brink.games.registry import presenter_of
from brink.games.taps import menu, refused_at
from brink.services.examples import PUZZLES
from brink.services.saving import contents, locked, save_over
from brink.web.app.catalogue import app_of
from brink.web.app.context import RequestContext, get, link, post
from brink.web.app.folder import Folder
from referee import read, registry
from referee.errors import Unreadable
from referee.record import AnyRecord
from solver.deadline import Deadline
from solver.puzzles.generate import kind_of, pose, title_of
from solver.puzzles.kind import AnyPuzzleKind, Refutation

Mark = Literal["tried", "shown", "solved"]
# Which are solved is kept in the folder, so that every device shows the same.
_FILE = ".brink-puzzles"


def listing(context: RequestContext) -> Response:
    marks = progress(context.folder)
    groups: dict[tuple[str, str], list[tuple[int, int | None]]] = {}
    for number, record in _pack().items():
        assert record.puzzle
        group = (
            registry.load(record.game).title,
            kind_of(record).usual_title,
        )
        groups.setdefault(group, []).append((number, record.puzzle.grade))
    return context.page(
        "puzzles/list.html",
        groups=groups,
        marks=marks,
        total=len(_pack()),
        next=_next_open(context, 0),
    )


def puzzle(context: RequestContext) -> Response:
    number, posed = _posed(context)
    record, mark = posed.record, progress(context.folder).get(number, "tried")
    parts = context.request.query_params.getlist("part")
    shown = context.choice("show", ("board", "grade", "solution"))
    attempt = _attempt(posed, parts)
    if (shown == "solution" and mark == "tried") or (shown == "grade" and attempt.lacks):
        shown = "board"
    refutation = _refute(number, attempt.text) if shown == "grade" else None
    solution = _solution(number) if shown == "solution" else attempt.text
    wanted = context.number("hints") or 0
    hints = posed.hints(_solution(number)) if wanted else []
    defeat = refutation and refutation.defeat
    to_act = [record.viewer] if record.viewer and shown == "board" else []
    overlay = replace(attempt.overlay, turned_over=defeat.cities if defeat else {}, to_act=to_act)
    steps = defeat.steps if defeat else []
    if shown != "board" and not refutation:
        steps = posed.explanation(solution)

    def here(keys: list[str] | None = None, **more: object) -> str:
        return link(
            f"/puzzles/{number}", **{"part": parts, "hints": wanted or None, "tap": keys} | more
        )

    app, prompts = app_of(record.game), context.prompts(menu(attempt.ways))
    return context.page(
        "puzzles/puzzle.html",
        number=number,
        posed=posed,
        puzzle_title=title_of(record),
        attempt=attempt,
        parts=parts,
        shown=shown,
        was_given_up=mark == "shown",
        refutation=refutation,
        solution=shown == "solution" and posed.in_words(solution),
        why=as_html(Bullets(steps)),
        hints=hints[:wanted],
        has_more_hints=not wanted or wanted < len(hints),
        prompts=prompts,
        refused=refused_at(prompts[-1], attempt.barred) if shown == "board" else [],
        board=presenter_of(record.game)
        .drawing(_attempt(posed, ()).state)
        .draw(attempt.state, overlay),
        lessons=app.play.coach.lessons if app.play else (),
        illustrated=app.illustrated,
        next=_next_open(context, number),
        here=here,
    )


def answer(context: RequestContext) -> Response:
    """Add a part. The answer is graded once it is complete, or when the player says so."""
    number, posed = _posed(context)
    page = partial(link, f"/puzzles/{number}", hints=context.number("hints"))
    if context.text("do") == "give-up":
        note(context.folder, number, "shown")
        return context.go_to(page(show="solution"))
    parts = [*context.request.query_params.getlist("part"), *map(str, context.form.getlist("part"))]
    attempt = _attempt(posed, parts)
    if attempt.ways and context.text("do") != "check":
        return context.go_to(page(part=parts))
    if attempt.lacks:
        raise Unreadable(attempt.lacks)
    note(context.folder, number, "tried" if _refute(number, attempt.text) else "solved")
    return context.go_to(page(part=parts, show="grade"))


def _posed(context: RequestContext) -> tuple[int, AnyPuzzleKind]:
    number = context.number("puzzle") or 0
    if number not in _pack():
        raise Unreadable(f"the puzzles are numbered from 1 to {len(_pack())}")
    return number, pose(_pack()[number], context.deadline)


def _attempt(posed: AnyPuzzleKind, parts: Sequence[str]) -> Attempt:
    return app_of(posed.record.game).puzzles[posed.kind](posed, parts)


def _next_open(context: RequestContext, after: int) -> int | None:
    marks = progress(context.folder)
    still_open = [n for n in _pack() if n != after and marks.get(n, "tried") == "tried"]
    return min(still_open, key=lambda number: (number < after, number), default=None)


@cache
def _pack() -> dict[int, AnyRecord]:
    return dict(enumerate(read(PUZZLES), 1))


@cache
def _solution(number: int) -> str:
    return pose(_pack()[number], Deadline()).solutions()[0]


@lru_cache(maxsize=64)
def _refute(number: int, text: str) -> Refutation | None:
    return pose(_pack()[number], Deadline()).refute(text)


def progress(folder: Folder) -> dict[int, Mark]:
    try:
        return msgspec.json.decode(contents(folder.path(_FILE)) or b"{}", type=dict[int, Mark])
    except msgspec.DecodeError as error:
        raise Unreadable(f"{_FILE} is damaged ({error}); delete it to start afresh") from None


def note(folder: Folder, number: int, mark: Mark) -> None:
    """Once a puzzle is solved or given up, it stays so."""
    path = folder.path(_FILE)
    with locked(folder.root):
        marks = progress(folder)
        if marks.get(number, "tried") == "tried":
            marks[number] = mark
            save_over(path, contents(path), msgspec.json.encode(marks))


ROUTES = (
    get("/puzzles", listing),
    get("/puzzles/{puzzle}", puzzle),
    post("/puzzles/{puzzle}", answer),
)
