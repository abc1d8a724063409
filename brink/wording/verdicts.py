"""How a game stands, in words: its verdict, who is to act, or the failure that left no verdict."""

import re

from brink.document.model import Block, Bullets, Document, Span, Tone
from brink.document.text import as_entry
from brink.services import exits
from brink.services.batch.job import our_fault
from brink.services.exits import Stop
from referee import IllegalAction
from referee.errors import Unreadable, UsageError, cut_short
from referee.game import AnyGame
from referee.reading.spelling import quoted
from referee.state import State
from referee.verdict import Verdict, Violation
from referee.words import (
    address,
    cite,
    describe_end,
    describe_progress,
    describe_verdict,
    listed,
    sentence,
    side_name,
)
from solver import IllegalRecord, OutOfTime

_TONES: dict[str, Tone] = {"legal": "good", "illegal": "bad", "wrong-result": "bad"}
_RULE_ID = re.compile(r"Rule \S+ \((.+)\)\.")
_JSON_PATH = re.compile(r"(?<!\S)\$(?P<steps>[.\[][^:\n]*?)(?: \(move (?P<move>\d+)\))?: ")


def location(file: str | None, line: int | None, item: int | None = None) -> str:
    """The form that editors know, as in "games.jsonl:7", or "games.json:1.2" for an item."""
    return f"{file}:{address(line, item)}" if file and line is not None else file or ""


def verdict_document(verdict: Verdict) -> Document:
    line = next((violation.line for violation in verdict.violations), None) or verdict.line
    item = verdict.item if line == verdict.line else None
    summary = Span(describe_verdict(verdict), _TONES.get(verdict.status, "risky"))
    named = "" if verdict.id is None else f" [id {cut_short(str(verdict.id))}]"
    where = "" if verdict.file is None else f"{location(verdict.file, line, item)}: "
    faults = (block for it in verdict.violations for block in (it.message, *grounds(it)))
    return Document((where, summary, named), body=[*faults, *remarks(verdict)])


def verdict_text(verdict: Verdict, *, colour: bool = False) -> str:
    return as_entry(verdict_document(verdict), colour=colour)


def remarks(verdict: Verdict, note: str = "Note: {}") -> list[str]:
    """All that a verdict says beside its result and its violations, its notes in that form."""
    lines = [verdict.message] if verdict.message else []
    if verdict.progress:
        lines.append(describe_progress(verdict.progress))
    if verdict.must_show:
        lines.append(f"To decide it, show {listed(verdict.must_show)}.")
    if verdict.claim:
        lines.append("The moves do not settle the result that the record claims.")
    return lines + [note.format(text) for text in verdict.notes]


def grounds(violation: Violation) -> list[Block]:
    """The facts that clash, and the rule that is broken."""
    facts = Bullets([cite(fact) for fact in violation.conflict or ()])
    return [facts, f"Rule {violation.rule} ({violation.section})."]


def state_of_play(game: AnyGame, state: State, verdict: Verdict | None = None) -> str:
    """Who has won, or who is to do what. Where there are unknowns, a verdict knows best."""
    if verdict and verdict.outcome != "unfinished":
        return describe_end(verdict)
    if state.unknown:
        return ""
    endings = game.endings(state)
    if len(endings) == 1 and endings[0].outcome not in ("unfinished", "undetermined"):
        return describe_end(endings[0])
    if state.result:
        return "The game is over."
    decision = state.pending()
    return sentence(f"{listed(map(side_name, decision.sides), 'or')} to {decision.task}")


def in_plain_words(message: str) -> str:
    """For a page, which names a line, a move or a part of the record, and no JSON path or id."""

    def place(path: re.Match[str]) -> str:
        keys = re.findall(r"\.([^.\[]+)", path["steps"])
        if path["move"]:
            return f"In move {path['move']}: "
        return f"Under {', '.join(map(quoted, keys))}: " if keys else ""

    message = _RULE_ID.sub(r"The rulebook has this under “\1”.", message)
    return _JSON_PATH.sub(place, re.sub(r"^(.+?):(\d+): ", r"\1, line \2: ", message))


def explain(error: Exception) -> tuple[str, int]:
    """The message, which names no flag and may be wrapped, and the exit status."""
    match error:
        case Stop() | IllegalRecord():
            text = as_entry(verdict_document(error.verdict), wraps=False)
            return text.rstrip(), exits.OF_STATUS[error.verdict.status]
        case UsageError():
            return error.cause, exits.UNREADABLE
        case Unreadable():
            return str(error), exits.UNREADABLE
        case IllegalAction():
            return str(error), exits.ILLEGAL
        case OSError():
            cause = (error.strerror or str(error)).lower()
            return (
                cause if error.filename is None else f"{error.filename}: {cause}",
                exits.UNREADABLE,
            )
        case OutOfTime():
            return f"undecided. {error}", exits.UNDECIDED
    return our_fault(error), exits.OUR_FAULT
