"""The reviewer, which sets each decision beside the engine's choice."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from referee.deterrence.actions import Attack, Detente
from referee.deterrence.components import some
from referee.deterrence.record import Build, DeterrenceRecord, Launch, Retaliate
from referee.deterrence.rules.build import is_forgotten
from referee.errors import Unreadable
from referee.record import AgreeDraw, Forfeit, Resign, Superpower
from referee.words import counted, places, side_name
from solver.deadline import Deadline
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import any_of
from solver.deterrence.model.view import View
from solver.deterrence.review.decisions import TakenDecision, decisions
from solver.deterrence.review.findings import findings
from solver.engine.best_move import Budget, Candidate
from solver.review.model import RESIGNING, DecisionToGrade, Finding, Review, Reviewer

_LACKING = "the record does not give all of its own pieces"


class DeterrenceReviewer(Reviewer[DeterrenceRecord]):
    """Deterrence's part in a review: missed wins, gambles and a grade for each decision."""

    secrets = "its own pieces"
    effort = 1000

    @staticmethod
    def has_secrets(record: DeterrenceRecord, side: Superpower, deadline: Deadline) -> bool:
        try:
            View(record, side, deadline)
        except Unreadable:
            return False
        return True

    @staticmethod
    def warm_up() -> None:
        from solver.deterrence.engine import advice  # It loads numba.

        advice.warm_up()

    def overview(self, sides: list[Superpower]) -> Review:
        return Review(notes=[*_notes(self.record, sides)])

    def findings(self, side: Superpower) -> Iterator[Finding]:
        return findings(self.record, side, self.deadline)

    def decisions(self, side: Superpower) -> Iterator[DecisionToGrade]:
        for decision in decisions(self.record, side):
            if decision.taken or not isinstance(decision.shown_by, Forfeit | AgreeDraw):
                yield DecisionToGrade(decision.move, side, partial(_compare, decision))


def _notes(record: DeterrenceRecord, sides: list[Superpower]) -> Iterator[str]:
    builds = [move for move in record.moves if isinstance(move, Build) and len({*move.drew}) > 1]
    numbered = enumerate(record.moves, 1)
    if forgotten := [n for n, move in numbered if isinstance(move, Build) and is_forgotten(move)]:
        yield f"What was drawn at {places(forgotten)} is forgotten, so that choice is not judged."
    for side in sides:
        if unspied := sum(build.by != side and build.spied is None for build in builds):
            yield (
                f"The record does not say what the {side_name(side)}'s spy saw of "
                f"{counted(unspied, 'build')}, so the review knows less than that player did."
            )


def _compare(
    decision: TakenDecision, budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    from solver.deterrence.engine import advice

    situation, move = decision.situation, decision.shown_by
    record, side = situation.record, situation.side
    try:
        view = View(record, side, deadline)
    except Unreadable:
        raise Unreadable(_LACKING) from None
    if decision.taken is None:
        if not isinstance(move, Resign):
            raise Unreadable(_LACKING)
        return advice.best_move(view, budget).candidates[0], RESIGNING

    best, played = advice.compare(view, decision.taken, budget, situation.drew, situation.redrew)
    has_declared = isinstance(decision.taken, Attack | Detente)
    if side == "usa" and has_declared and best.move["do"] in ("draw", "treaty"):
        raise Unreadable("the position begins in the middle of its turn")
    if isinstance(move, Launch) and move.by == side and move.missiles:
        played = _holding_back(view, move, played)
    return best, played


def _holding_back(view: View, launch: Launch, with_all: Candidate) -> Candidate:
    """The engine fires all of a city's missiles. Fewer win a share of the same worlds."""
    source, missiles = launch.source, launch.missiles or 0
    if missiles == view.table.arsenal(source).missiles:
        return with_all
    wins = view.board.strike_wins
    if isinstance(launch, Retaliate):
        wins = view.board.hits
    fewer, every = (
        view.count(any_of(wins(source, target, fired) for target in enemies_of(source)))
        for fired in (missiles, None)
    )
    move = with_all.move | {"missiles": missiles}
    text = f"{with_all.text} with only {some(missiles, 'missile')}"
    if fewer == every:
        return replace(with_all, move=move, text=text)
    if not fewer:
        return Candidate.proof(move, text, wins=False)
    return Candidate.estimate(move, text, with_all.winning_chance * fewer / every, with_all.margin)
