"""A puzzle as a page to send. Its hints and its answer stay folded until they are asked for."""

from brink.document.html import as_html
from brink.document.model import Document
from brink.document.templates import fill
from brink.games.drawing.picture import Overlay
from brink.games.registry import presenter_of
from brink.web.pages.replay import record_details
from brink.wording.puzzles import label, solution_count, told
from referee import registry
from solver.puzzles.generate import title_of
from solver.puzzles.kind import AnyPuzzleKind


def puzzle_page(posed: AnyPuzzleKind, solutions: list[str]) -> str:
    record = posed.record
    state = registry.load(record.game).replay(posed.shown())
    marks = Overlay(to_act=[record.viewer] if record.viewer else None)
    return fill(
        "brink.web.pages",
        "puzzle.html",
        title=title_of(record),
        label=label(posed),
        details=record_details(record),
        question=as_html(Document(body=[posed.question(), solution_count(posed, solutions)])),
        history=[*filter(None, posed.history())],
        board=presenter_of(record.game).drawing(state).draw(state, marks),
        hints=posed.hints(solutions[0]) if solutions else [],
        answer=solutions and as_html(told(solutions, posed.explanation(solutions[0]))),
    )
