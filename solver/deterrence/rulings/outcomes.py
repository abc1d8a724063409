"""The results that a record with unknowns may have, and which pieces decide among them."""

from referee.deterrence.rules.ending import has_run_out
from referee.record import OPPONENT, SUPERPOWERS
from referee.verdict import UNFINISHED, Result
from solver.deadline import Deadline, OutOfTime
from solver.deterrence.model import proving
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import (
    Condition,
    Count,
    any_of,
    both,
    negate,
    pieces_in,
    rewrite,
)
from solver.deterrence.model.evidence import Evidence, is_one_of
from solver.inquiry import Refuted

Outcomes = list[tuple[Result, Condition]]

# In a longer count of money nearly every space can tip it, and proving which cannot is slow.
MOST_MONEY_WEIGHED = 8
SECONDS_TO_SHORTEN = 5


def outcomes(evidence: Evidence) -> Outcomes:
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


def deciding_pieces(cases: Outcomes) -> set[int]:
    """The open pieces that the result depends on. Showing them all is sure to decide it."""
    return {piece for _, condition in cases for piece in pieces_in(condition)}


def fewest_of(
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
