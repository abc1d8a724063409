"""Putting the board's questions a few at a time. What is found is kept for the next tap."""

from functools import lru_cache

import msgspec

from brink.document.model import Document, Span
from brink.web.app.board.deterrence import DREW
from brink.web.app.board.findings import Finding, clash, finding
from brink.web.app.board.scene import Scene
from referee.deterrence.rules.bag import DRAWN
from referee.errors import Unreadable
from referee.words import sentence
from solver import IllegalRecord, OutOfTime
from solver.asking import ask, require_legal

CLASH = "clash"
# All that is asked of a table that is not ready.
_LEGALITY = "legality"
SECONDS_TO_THINK = 0.6


def found_so_far(scene: Scene) -> dict[str, Finding]:
    return _memory(msgspec.json.encode(scene.record), _draw(scene), scene.is_ready)


def open_stage(scene: Scene) -> list[str]:
    """The next questions to put, if any are left."""
    found = found_so_far(scene)
    wanted = scene.sketcher.stages if scene.is_ready else [[_LEGALITY]]
    stages = ([it for it in stage if it not in found] for stage in wanted)
    return [] if CLASH in found else next(filter(None, stages), [])


def find_more(scene: Scene) -> None:
    found = found_so_far(scene)
    try:
        for question in open_stage(scene):
            found[question] = _find(scene, question)
    except IllegalRecord as illegal:
        found[CLASH] = clash(illegal.verdict)


def _find(scene: Scene, question: str) -> Finding:
    deadline, record, options = scene.visit.deadline, scene.record, {}
    if question == _LEGALITY:
        require_legal(record, deadline)
        return Finding(Document(verdict=Span("possible")))
    if question == "move":
        options = {"think": SECONDS_TO_THINK, **({DREW: _draw(scene)} if _draw(scene) else {})}
    try:
        answer = ask(question, record, scene.sketch.side, None, "cp-sat", deadline, options)
    except Unreadable as refusal:
        return Finding(Document(verdict=Span("n/a"), body=[sentence(str(refusal))]))
    except OutOfTime as late:
        if deadline.is_cancelled:
            raise
        return Finding(Document(verdict=Span("undecided"), body=[str(late)]))
    return finding(record.game, question, answer)


def _draw(scene: Scene) -> str:
    pieces = scene.sketch[DREW]
    return " ".join(pieces) if len(pieces) >= DRAWN else ""


@lru_cache(maxsize=256)
def _memory(record: bytes, draw: str, is_ready: bool) -> dict[str, Finding]:
    return {}
