"""Putting the board's questions a few at a time. What is found is kept for the next tap."""

from functools import lru_cache

import msgspec

from brink.document.model import Document, Span
from brink.games.editor import Finding, clash
from brink.games.registry import presenter_of
from brink.web.app.board.page import BoardPage
from referee.errors import Unreadable
from referee.words import sentence
from solver import IllegalRecord, OutOfTime
from solver.asking import ask, require_legal

CLASH = "clash"
# All that is asked of a table that is not ready.
_LEGALITY = "legality"
SECONDS_TO_THINK = 0.6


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
