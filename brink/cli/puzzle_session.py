"""Trying a puzzle in the terminal."""

import sys
from collections.abc import Iterator

from brink.document import terminal
from brink.document.model import Block, Bullets, Document, Span
from brink.document.text import show
from brink.games.registry import presenter_of
from brink.games.ring.wording import how_it_loses
from brink.services import exits
from brink.services.opening import typed_lines
from brink.services.saving import PAGE, save
from brink.web.pages.puzzle import puzzle_page
from brink.web.pages.replay import record_details
from brink.wording.puzzles import label, solution_count, told
from referee import registry, to_json
from referee.errors import Unreadable
from referee.record import AnyRecord
from solver.deadline import Deadline
from solver.puzzles.generate import pose, title_of
from solver.puzzles.kind import AnyPuzzleKind

_INVITATION = 'Type your answer, "hint", "solution" or "quit".'
_CORRECT, _WRONG = Span("correct", "good"), Span("wrong", "bad")


class PuzzleSession:
    """One player's attempts at one puzzle, with the hints given so far.

    The exit status is 1 for a wrong last attempt, or for a position without a solution.
    """

    def __init__(self, record: AnyRecord, seconds: float) -> None:
        self._record = record
        self._seconds = seconds
        posed = self._posed()
        self._solutions = posed.solutions()
        self._hints = posed.hints(self._solutions[0]) if self._solutions else []
        self._hints_given = 0
        self._is_explained = False

    @property
    def status(self) -> int:
        """Before any attempt."""
        return exits.OK if self._solutions else exits.ILLEGAL

    def write_page(self, path: str) -> None:
        save(path, puzzle_page(self._posed(), self._solutions), PAGE)

    def report(self, answer: str | None, hints: int, *, tell: bool) -> int:
        posed = self._posed()
        report: dict[str, object] = {
            "kind": posed.kind,
            "title": title_of(self._record),
            "task": " ".join(posed.task()),
            "solution_count": len(self._solutions),
            "hints": self._hints[:hints],
        }
        if 0 < posed.most_solutions == len(self._solutions):
            report["may_have_more"] = True
        refutation = None if answer is None else posed.refute(answer)
        if answer is not None:
            report |= {"correct": refutation is None, "refutation": refutation}
        if tell:
            report["solutions"] = self._solutions
        if answer is not None and refutation is None:
            report["explanation"] = posed.explanation(answer.strip())
        elif tell and self._solutions:
            report["explanation"] = posed.explanation(self._solutions[0])
        terminal.write_data(to_json(report) + "\n")
        return exits.ILLEGAL if refutation or not self._solutions else exits.OK

    def converse(self, answer: str | None, hints: int, *, tell: bool, ask: bool) -> int:
        given = [self._hint() for _ in range(min(hints, len(self._hints)))]
        show(Document(body=[self._statement(), *given]))
        print()
        status = self.status
        if answer is not None:
            status = self._grade(answer)
        if tell:
            self._tell()
        if answer is not None or tell or not (ask and self._solutions):
            return status
        show(_INVITATION)
        for line in _prompted_lines():
            match line.strip().lower():
                case "quit" | "exit":
                    break
                case "solution":
                    self._tell()
                    break
                case "hint":
                    show(self._hint())
                case typed if typed and (status := self._grade(line)) == exits.OK:
                    break
        return status

    def _posed(self) -> AnyPuzzleKind:
        """Posed afresh, so that the player's thinking is not taken off the time limit."""
        return pose(self._record, Deadline(self._seconds))

    def _statement(self) -> Document:
        posed, game = self._posed(), registry.load(self._record.game)
        board = presenter_of(game.name).board(game.replay(posed.shown()))
        body: list[Block] = [
            label(posed),
            board,
            *posed.task(),
            solution_count(posed, self._solutions),
        ]
        return Document(title_of(self._record), body=body, details=record_details(self._record))

    def _hint(self) -> str:
        if self._hints_given == len(self._hints):
            return "There are no more hints."
        self._hints_given += 1
        return (
            f"Hint {self._hints_given} of {len(self._hints)}: {self._hints[self._hints_given - 1]}"
        )

    def _grade(self, attempt: str) -> int:
        try:
            refutation = self._posed().refute(attempt.strip())
        except Unreadable as error:
            show(f"Not understood: {error}")
            return exits.UNREADABLE
        if refutation:
            show(
                Document(f"Wrong. {refutation.text}", _WRONG, body=how_it_loses(refutation.defeat))
            )
            return exits.ILLEGAL
        show(Document("Correct.", _CORRECT))
        show(Bullets(self._posed().explanation(attempt.strip())))
        self._is_explained = True
        return exits.OK

    def _tell(self) -> None:
        if self._solutions:
            why = [] if self._is_explained else self._posed().explanation(self._solutions[0])
            show(told(self._solutions, why))


def _prompted_lines() -> Iterator[str]:
    lines = typed_lines()
    while True:
        if sys.stdin.isatty():
            sys.stdout.write("> ")
        sys.stdout.flush()
        if (line := next(lines, None)) is None:
            return
        yield line
