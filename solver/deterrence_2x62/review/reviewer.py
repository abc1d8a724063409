"""The reviewer, which sets each move beside the engine's choice."""

from collections.abc import Iterator
from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import as_listed
from referee.deterrence_2x62.record import Buy, Record2X62, TableMove
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import Resign, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.model.tables import table_of
from solver.deterrence_2x62.questions.move import move as best_move
from solver.deterrence_2x62.review.findings import SCOPE, findings_on, turns_taken
from solver.engine.best_move import Budget, Candidate
from solver.inquiry import Inquiry
from solver.review.model import RESIGNING, DecisionToGrade, Finding, Review, Reviewer


class Reviewer2X62(Reviewer[Record2X62]):
    """Deterrence 2X62's part in a review: missed wins, gambles and a grade for each move."""

    secrets = "its hand"
    effort = 200

    @staticmethod
    def has_secrets(record: Record2X62, side: Superpower, deadline: Deadline) -> bool:
        table_of(record)  # It refuses a record whose table is not known.
        return UNSEEN not in GAME.start(record).hands[side]

    @staticmethod
    def warm_up() -> None:
        from solver.deterrence_2x62.engine.search import warm_up  # It loads numba.

        warm_up()

    def overview(self, sides: list[Superpower]) -> Review:
        return Review(notes=[SCOPE])

    def findings(self, side: Superpower) -> Iterator[Finding]:
        for taken in turns_taken(self.record, side):
            yield from findings_on(taken, self.deadline)

    def decisions(self, side: Superpower) -> Iterator[DecisionToGrade]:
        view = seen_by(self.record, side)
        table = GAME.start(view)
        for number, move in enumerate(view.moves, 1):
            if isinstance(move, TableMove) and table.mover != move.by:
                # The mover had no card, and passed.
                table = after_passing(table)
            if isinstance(move, TableMove | Resign) and table.mover == move.by == side:
                before = replace(self.record, moves=self.record.moves[: number - 1])
                taken = move if isinstance(move, Resign) else as_listed(table, move)
                is_known = UNSEEN not in table.hands[side]
                compare = partial(_compare, before, taken) if is_known else _refuse
                yield DecisionToGrade(number, side, compare)
            GAME.play(table, [move])


def _refuse(_budget: Budget, _deadline: Deadline) -> tuple[Candidate, Candidate]:
    raise Unreadable("the record does not name every card in its hand")


def _compare(
    before: Record2X62, taken: TableMove | Resign[Superpower], budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    inquiry = Inquiry(before, taken.by, "cp-sat", deadline)
    candidates = best_move(inquiry, effort=budget.effort, seed=budget.seed).candidates
    if isinstance(taken, Resign):
        return candidates[0], RESIGNING
    if isinstance(taken, Buy) and taken.source == "deck":
        taken = replace(taken, card=None)  # It lay face down.
    for candidate in candidates:
        if candidate.move | {"by": taken.by} == to_builtins(taken):
            return candidates[0], candidate
    raise Unreadable("the record does not show the card that it took before it is taken")
