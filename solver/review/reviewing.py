"""Looking back on a game through each player's eyes: first what is proved, then the estimates."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from referee import registry
from referee.accounts.merge import merge
from referee.errors import Unreadable
from referee.record import SUPERPOWERS, AnyRecord, Superpower
from referee.words import listed, side_name
from solver.asking import cut, require_legal
from solver.checking import IllegalRecord
from solver.deadline import Deadline, OutOfTime
from solver.engine.best_move import Budget
from solver.registry import solver_of
from solver.review.model import DecisionToGrade, Grade, Review, Reviewer, UnfinishedReview, Ungraded
from solver.rulings.accounts import rule_on_both

# A decision that seems to deserve a hard word is weighed afresh, with so many times the effort.
SECOND_LOOK = 3

_by_move = attrgetter("move")


def review(
    record: AnyRecord,
    deadline: Deadline,
    effort: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] = lambda _done, _total: None,
) -> Review:
    """An `effort` of 0 leaves out the grades. `progress` is told of each decision graded."""
    record = cut(record, None)
    solver_of(record.game).require_facts("review", record)
    reviewer = _reviewer_of(record.game)(record, require_legal(record, deadline), deadline)
    effort = reviewer.effort and (reviewer.effort if effort is None else effort)
    budget = Budget(effort=effort, seed=seed) if effort else None
    sides = _sides_held(cut(record, 0), deadline)
    if not sides:
        raise Unreadable(f"a review needs one side and {reviewer.secrets}, and this has neither")
    whole = _sides_held(record, deadline)
    answer = reviewer.overview(sides)
    answer.notes += _left_out(reviewer.secrets, sides, whole)
    stop = "before every error was looked for"
    try:
        for side in sides:
            for found in reviewer.findings(side):
                if isinstance(found, Ungraded):
                    answer.ungraded.append(found)
                else:
                    answer.findings.append(found)
            if side in whole and not any(each.by == side for each in answer.ungraded):
                answer.sides.append(side)
        if budget:
            answer.notes.append(reviewer.estimates)
            stop = "before any decision was graded"
            with deadline.paused():
                reviewer.warm_up()
            reviewer.add_estimates(answer, budget)
        if budget and effort >= reviewer.least_effort_to_grade:
            decisions = [each for side in sides for each in reviewer.decisions(side)]
            for done, decision in enumerate(sorted(decisions, key=_by_move)):
                progress(done, len(decisions))
                stop = f"at move {decision.move}, where the grades stop"
                _add_grade(answer, decision, budget, deadline)
    except OutOfTime:
        raise UnfinishedReview(
            f"The time limit passed {stop}.", _summed_up(answer, reviewer)
        ) from None
    return _summed_up(answer, reviewer)


def has_review(game: str) -> bool:
    return solver_of(game).reviewer is not None


def require_review(game: str) -> None:
    _reviewer_of(game)


def reviews_a_part(game: str) -> bool:
    return has_review(game) and _reviewer_of(game).reviews_a_part


def before_fault(record: AnyRecord, move: int) -> AnyRecord | None:
    """The record without the play of that move and all later ones, if there is a review in it."""
    if move <= 1 or not reviews_a_part(record.game):
        return None
    moves = _reviewer_of(record.game).whole_plays(cut(record, move - 1))
    return cut(record, moves) if moves else None


def join_accounts(first: AnyRecord, second: AnyRecord, deadline: Deadline) -> AnyRecord:
    """Two accounts of a game as one record. Raises `IllegalRecord` if they do not fit together."""
    ruling, merged = rule_on_both(first, second, (), deadline)
    if ruling.violations:
        raise IllegalRecord(ruling)
    return merged


def are_opposite_views(first: AnyRecord, second: AnyRecord, deadline: Deadline) -> bool:
    """Whether they are one own record from each side, of a game that can be reviewed."""
    if first.game != second.game or not has_review(first.game):
        return False
    keepers = [
        [r.viewer] if r.viewer else _sides_held(cut(r, 0), deadline) for r in (first, second)
    ]
    return sorted(keepers) == [["usa"], ["ussr"]]


def accounts_agree(first: AnyRecord, second: AnyRecord) -> bool:
    """Whether they share some moves, and differ in nothing that both give."""
    merged = merge(first, second)
    return not merged.conflict and any(None not in numbers for numbers in merged.origins)


def _reviewer_of(game: str) -> type[Reviewer[Any]]:
    if reviewer := solver_of(game).reviewer:
        return reviewer
    games = listed(registry.load(each).title for each in registry.GAMES if has_review(each))
    raise Unreadable(f"a review is for {games}, not for {registry.load(game).title}")


def _sides_held(record: AnyRecord, deadline: Deadline) -> list[Superpower]:
    has_secrets = _reviewer_of(record.game).has_secrets
    return [side for side in SUPERPOWERS if has_secrets(record, side, deadline)]


def _left_out(secrets: str, sides: list[Superpower], whole: list[Superpower]) -> Iterable[str]:
    for side in SUPERPOWERS:
        name = side_name(side)
        if side not in sides:
            yield f"The {name} is not reviewed, because the record does not give {secrets}."
        elif side not in whole:
            yield f"The {name} is reviewed only as far as the record gives {secrets}."


def _add_grade(
    answer: Review, decision: DecisionToGrade, budget: Budget, deadline: Deadline
) -> None:
    def graded(budget: Budget) -> Grade:
        deadline.remaining()
        return Grade.of(decision.move, decision.by, *decision.compare(budget, deadline))

    try:
        grade = graded(budget)
        # The best of many estimates tends to be a lucky one.
        if grade.judgement and not grade.advised.proved:
            grade = graded(Budget(effort=SECOND_LOOK * (budget.effort or 1), seed=budget.seed + 1))
    except Unreadable as refusal:
        answer.ungraded.append(Ungraded(decision.move, decision.by, str(refusal)))
    else:
        answer.grades.append(grade)


def _summed_up(answer: Review, reviewer: Reviewer[Any]) -> Review:
    return replace(
        answer,
        findings=sorted(answer.findings, key=_by_move),
        ungraded=sorted(answer.ungraded, key=_by_move),
        turning_points=reviewer.turning_points(answer.grades),
    )
