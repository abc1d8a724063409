"""Verdicts as plain text."""

import typer

from brink.document.terminal import harmless, wrap
from referee.errors import cut_short
from referee.verdict import Cited, Verdict, Violation
from referee.words import address, describe_progress, describe_verdict, listed

_COLOURS = {"legal": "green", "illegal": "red", "wrong-result": "red"}


def place(file: str | None, line: int | None, item: int | None = None) -> str:
    """The prefix that editors know, as in "games.jsonl:7: ", or "games.json:1.2: " for an item."""
    if file is None:
        return ""
    return f"{file}: " if line is None else f"{file}:{address(line, item)}: "


def verdict_text(verdict: Verdict, *, colour: bool = False) -> str:
    line = next((violation.line for violation in verdict.violations), None) or verdict.line
    item = verdict.item if line == verdict.line else None
    summary = harmless(describe_verdict(verdict))
    if colour:
        summary = typer.style(summary, fg=_COLOURS.get(verdict.status, "yellow"))
    named = "" if verdict.id is None else harmless(f" [id {cut_short(str(verdict.id))}]")
    text = f"{harmless(place(verdict.file, line, item))}{summary}{named}\n"
    for violation in verdict.violations:
        text += wrap(violation.message, "  ")
        text += "".join(wrap(cite(fact), "  - ") for fact in violation.conflict or ())
        text += wrap(authority(violation), "  ")
    return text + "".join(wrap(remark, "  ") for remark in remarks(verdict))


def remarks(verdict: Verdict) -> list[str]:
    """All that a verdict says beside its result and its violations."""
    lines = [verdict.message] if verdict.message else []
    if verdict.progress:
        lines.append(describe_progress(verdict.progress))
    if verdict.must_show:
        lines.append(f"To decide it, show {listed(verdict.must_show)}.")
    if verdict.claim:
        lines.append("The moves do not settle the result that the record claims.")
    return lines + [f"Note: {note}" for note in verdict.notes]


def authority(violation: Violation) -> str:
    return f"Rule {violation.rule} ({violation.section})."


def cite(fact: Cited) -> str:
    if fact.moves in ((), (0,)):
        return fact.text
    moves = [move or "the start" for move in fact.moves]
    label = "Moves" if len(moves) > 1 else "Move"
    return f"{fact.text} ({label} {listed(sorted(moves, key=lambda move: move == 'the start'))}.)"
