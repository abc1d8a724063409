"""The words round a puzzle of any game."""

from brink.document.model import Bullets, Document, Span
from referee import registry
from solver.puzzles.kind import AnyPuzzleKind


def label(posed: AnyPuzzleKind) -> str:
    """The puzzle's game, kind and grade."""
    record = posed.record
    grade = f", grade {record.puzzle.grade}" if record.puzzle and record.puzzle.grade else ""
    return f"{registry.load(record.game).title} puzzle: {posed.kind}{grade}"


def solution_count(posed: AnyPuzzleKind, solutions: list[str]) -> Span | str:
    """A warning, unless there is exactly one."""
    if not solutions:
        return Span("This position has no solution.", "strong")
    if len(solutions) > 1:
        more = " or more" * (len(solutions) == posed.most_solutions)
        return Span(f"It has {len(solutions)}{more} solutions; any one counts.", "strong")
    return ""


def told(solutions: list[str], why: list[str]) -> Document:
    """The solutions, and why the first works."""
    if len(solutions) == 1:
        return Document(f"The solution: {solutions[0]}", reasons=why)
    body = [Document("Why the first works:", body=[Bullets(why)])] if why else []
    return Document("The solutions:", reasons=solutions, body=body)
