"""Judging a record that has unknowns: is any way of filling them in legal, and who has won?"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from referee.conclusion import conclusion
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceRecord
from referee.deterrence.rules.ending import has_run_out
from referee.errors import Illegal
from referee.judge import refusal, violation
from referee.record import OPPONENT, SUPERPOWERS
from referee.state import Trace
from referee.verdict import UNFINISHED, Result, Violation
from solver.deadline import Deadline, OutOfTime
from solver.deterrence.model import proving
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import (
    Condition,
    Count,
    World,
    all_of,
    any_of,
    both,
    given,
    negate,
    pieces_in,
    rewrite,
)
from solver.deterrence.model.evidence import Evidence, is_one_of
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.proving import find, needed_facts
from solver.game import Settlement
from solver.inquiry import Refuted, confirm

Outcomes = list[tuple[Result, Condition]]

# In a longer count of money nearly every space can tip it, and proving which cannot is slow.
MOST_MONEY_WEIGHED = 8
SECONDS_TO_SHORTEN = 5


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
    known, cases = given(marks, _all(evidence.facts)), _outcomes(evidence)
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
        pieces = _deciding_pieces(cases)
        if trace:
            pieces = _fewest_of(pieces, evidence, known, cases, deadline)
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


def _outcomes(evidence: Evidence) -> Outcomes:
    """Each way in which the game may stand, and when. None, if the unknowns have no say."""
    table, board, attack = evidence.table, evidence.board(), evidence.attack
    if table.result and table.result.outcome != "undetermined":
        return []
    if answer := evidence.retaliation:
        lands = board.lands(answer)
        return [(_win(answer.by), lands), (_win(OPPONENT[answer.by]), negate(lands))]
    if attack:
        lands = board.lands(attack)
        answerable = any_of(
            both(
                attack.target is not None or board.aims(attack.source, city), board.can_answer(city)
            )
            for city in ([attack.target] if attack.target else enemies_of(attack.source))
        )
        return [
            (_win(OPPONENT[attack.by]), negate(lands)),
            (_win(attack.by), both(lands, negate(answerable))),
            (UNFINISHED, both(lands, answerable)),
        ]
    if table.result or has_run_out(table):
        return [(_win(side), any_of(board.wins_detente(side))) for side in SUPERPOWERS]
    return []


def _deciding_pieces(cases: Outcomes) -> set[int]:
    """The open pieces that the result depends on. Showing them all is sure to decide it."""
    return {piece for _, condition in cases for piece in pieces_in(condition)}


def _fewest_of(
    deciding: set[int], evidence: Evidence, known: Condition, cases: Outcomes, deadline: Deadline
) -> set[int]:
    """Those of the deciding pieces that cannot be spared, where that is quick to prove.

    Pieces suffice if no two worlds that are alike in them differ in result.
    """
    if len(deciding) > MOST_MONEY_WEIGHED and not evidence.attack:
        return deciding
    marks = evidence.pieces.marks
    offset = len(marks)

    def in_twin(condition: Condition) -> Condition:
        return rewrite(
            condition,
            lambda atom: Count(tuple((p + offset, kinds) for p, kinds in atom.terms), atom.allowed),
        )

    def alike(piece: int) -> Condition:
        kinds = (is_one_of(piece, frozenset({kind})) for kind in sorted(marks[piece]))
        return any_of(both(kind, in_twin(kind)) for kind in kinds)

    differ = any_of(both(case, in_twin(negate(case))) for _, case in cases)
    pieces = sorted(deciding)
    twins = both(known, in_twin(known), differ)
    brief = Deadline(min(SECONDS_TO_SHORTEN, deadline.remaining()))
    try:
        kept = proving.minimal_conflict([*marks, *marks], twins, map(alike, pieces), brief)
    except OutOfTime:
        return deciding
    if kept is None:
        raise Refuted("could not find the pieces that decide the game")
    return {pieces[index] for index in kept}


def _win(side: str) -> Result:
    return Result("win", (side,))
