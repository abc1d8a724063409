"""Judging a record that has unknowns: is any way of filling them in legal, and who has won?"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from referee.conclusion import conclusion
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceRecord
from referee.errors import Illegal
from referee.judge import refusal, violation
from referee.state import Trace
from referee.verdict import Result, Violation
from solver.deadline import Deadline
from solver.deterrence.model.conditions import Condition, World, all_of, both, given, negate
from solver.deterrence.model.evidence import Evidence
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.proving import find, needed_facts
from solver.deterrence.rulings.outcomes import Outcomes, deciding_pieces, fewest_of, outcomes
from solver.game import Settlement
from solver.inquiry import Refuted, confirm


def settle(record: DeterrenceRecord, deadline: Deadline, trace: Trace | None) -> Settlement:
    evidence = Evidence(record, trace)
    facts = evidence.facts
    while evidence.refusal or (world := find(evidence.pieces.marks, _all(facts), deadline)) is None:
        conflict = _first_conflict(evidence, deadline)
        if not (trace and _let_stand(evidence, conflict, trace)):
            verdict = refusal(record, _violation(evidence, conflict))
            verdict.notes = evidence.table.notes
            return Settlement(verdict, record)
    return _conclude(evidence, world, deadline, trace)


def is_possible(record: DeterrenceRecord, deadline: Deadline) -> bool:
    """Whether the referee accepts some way of filling in the unknowns."""
    evidence = Evidence(record)
    world = not evidence.refusal and find(evidence.pieces.marks, _all(evidence.facts), deadline)
    return bool(world and _replay(evidence, world))


def _all(facts: Sequence[Fact]) -> Condition:
    return all_of(fact.condition for fact in facts)


def _first_conflict(evidence: Evidence, deadline: Deadline) -> list[Fact]:
    """The first fact that cannot be true, after those that it contradicts; none if all can be."""
    facts, unmarked = evidence.facts, evidence.pieces.unmarked()

    def is_impossible(last: int) -> bool:
        return find(unmarked, _all(facts[: last + 1]), deadline) is None

    first = bisect_left(range(len(facts)), True, key=is_impossible)
    if first == len(facts):
        return []
    earlier = needed_facts(unmarked, facts[first].condition, facts[:first], deadline)
    return [*evidence.pieces.in_reading_order(earlier), facts[first]]


def _violation(evidence: Evidence, conflict: list[Fact]) -> Violation:
    move, illegal = evidence.table.move, evidence.refusal
    if illegal is None or (conflict and conflict[-1].move < move):
        move, illegal = conflict[-1].move, _impossible(conflict)
    found = violation(evidence.record, move, illegal)
    found.conflict = [fact.cited() for fact in conflict] or None
    return found


def _impossible(conflict: list[Fact]) -> Illegal:
    last = conflict[-1]
    if last.move == 0:
        return Illegal(last.rule, "No arrangement of the pieces fits. These cannot all be true:")
    message = "However the unknowns are filled in, this move is impossible."
    return Illegal(last.rule, f"{message} These cannot all be true:")


def _let_stand(evidence: Evidence, conflict: list[Fact], trace: Trace) -> bool:
    """Drop a fact that the table may play on without, if the trace allows that."""
    for fact in reversed(conflict):
        moves = [move for move in (fact.move, conflict[-1].move) if move in trace.let_stand]
        if fact.may_stand and moves:
            evidence.excuse(fact)
            # The referee has noted the foul already if it could see it.
            if not any((at, foul.rule) == (fact.move, fact.rule) for at, foul in trace.fouls):
                facts = " ".join(fact.text for fact in conflict)
                trace.fouls.append(
                    (moves[0], Illegal(fact.rule, f"These cannot all be true: {facts}"))
                )
            return True
    return False


def _conclude(
    evidence: Evidence, world: World, deadline: Deadline, trace: Trace | None
) -> Settlement:
    """Find a world for each result that there can be, and let the referee say what it is."""
    marks = evidence.pieces.marks
    known, cases = given(marks, _all(evidence.facts)), outcomes(evidence)
    endings = [_replay(evidence, world)]
    for expected, condition in cases:
        if not _same_winner(expected, endings[0]) and (
            other := find(marks, both(known, condition), deadline)
        ):
            endings.append(_replay(evidence, other))
            confirm(_same_winner(expected, endings[-1]), "a result with the referee")
    is_open = len(endings) > 1
    for condition in _scores_to_try(evidence, cases, endings[0], is_open):
        if other := find(marks, both(known, condition), deadline):
            endings.append(_replay(evidence, other))

    verdict = conclusion(evidence.record, endings)
    verdict.notes = evidence.table.notes
    if is_open:
        pieces = deciding_pieces(cases)
        if trace:
            pieces = fewest_of(pieces, evidence, known, cases, deadline)
        verdict.must_show = evidence.pieces.names(pieces)
    is_exact = all(len(kinds) == 1 for kinds in marks)
    return Settlement(verdict, evidence.filled(world), evidence.excused, is_exact)


def _same_winner(one: Result, other: Result) -> bool:
    return (one.outcome, one.winners) == (other.outcome, other.winners)


def _scores_to_try(
    evidence: Evidence, cases: Outcomes, first: Result, is_open: bool
) -> list[Condition]:
    """Another score than the first, to see if it is fixed, and one that bears out the claim."""
    if first.score is None:
        return []
    board, claim = evidence.board(), evidence.record.result

    def scoring(score: dict[Any, int]) -> Condition:
        return all_of(board.scores(side, points) for side, points in score.items())

    conditions = [] if is_open else [negate(scoring(first.score))]
    if claim and claim.score:
        conditions += [both(scoring(claim.score), case) for _, case in cases]
    return conditions


def _replay(evidence: Evidence, world: World) -> Result:
    trace = Trace(evidence.excused) if evidence.excused else None
    try:
        table = GAME.replay(evidence.filled(world), trace=trace)
    except Illegal as illegal:
        raise Refuted(f"the referee refuses a way of filling in the unknowns: {illegal}") from None
    return GAME.endings(table)[0]
