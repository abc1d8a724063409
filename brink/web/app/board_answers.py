"""The answers about a position on the espionage board, which are found a stage at a time."""

from functools import lru_cache

import msgspec

from brink.document.model import Document, Span
from brink.games.app import Finding, clash
from brink.games.registry import presenter_of
from brink.web.app.board_page import BoardPage
from referee.errors import Unreadable, WrongMoment
from referee.words import sentence
from solver import IllegalRecord, OutOfTime
from solver.asking import ask, require_legal

CLASH, BEST = "clash", "move"
# All that is asked of a table that is not ready.
_LEGALITY = "legality"
SECONDS_TO_THINK = 0.6


def found_so_far(page: BoardPage) -> dict[str, Finding]:
    asides = [page.draft[it.name] for it in page.places if it.is_aside]
    return _memory(msgspec.json.encode([page.record, asides, page.is_ready]))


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
    editor, deadline, side = page.editor, page.context.deadline, page.draft.side
    if question == _LEGALITY:
        require_legal(page.record, deadline)
        return Finding(Document(verdict=Span("possible")))
    if question == BEST and (win := decisive(found_so_far(page))):
        return win
    waiting = editor.waiting(page.state, page.draft)
    try:
        record, options = editor.inquiry(question, page.record, page.state, page.draft)
        if question == BEST:
            options["think"] = SECONDS_TO_THINK
        answer = ask(question, record, side, None, "cp-sat", deadline, options)
    except Unreadable as refusal:
        if not isinstance(refusal, WrongMoment):
            return Finding(Document(verdict=Span("unknown"), body=[sentence(refusal.cause)]))
        return Finding(Document(verdict=Span("not now"), body=[waiting or sentence(refusal.cause)]))
    except OutOfTime as late:
        if deadline.is_cancelled:
            raise
        return Finding(Document(verdict=Span("undecided"), body=[str(late)]))
    document = presenter_of(record.game).questions_by_name[question].document(answer)
    return editor.finding(document, answer, waiting)


def decisive(found: dict[str, Finding]) -> Finding | None:
    return next((it for it in list(found.values()) if it.is_decisive), None)


@lru_cache(maxsize=256)
def _memory(key: bytes) -> dict[str, Finding]:
    return {}
