"""Every cited set of facts is proved again from those facts alone, and none can be spared."""

import pytest

import solver
from referee.deterrence.components import ANY_PIECE
from solver.deadline import Deadline
from solver.deterrence.model.conditions import any_of, both, holds, negate
from solver.deterrence.model.evidence import Evidence, is_one_of
from solver.deterrence.model.proving import find
from solver.deterrence.model.view import View
from tests.referee.deterrence.helpers import fixture
from tests.solver.deterrence.brute_force import CASES
from tests.solver.deterrence.rulings.test_settle import SEEDS, case


def assert_minimal_conflict(marks, supposed, cited, facts):
    by_citation = {fact.cited(): fact.condition for fact in facts}
    conditions = [by_citation[fact] for fact in cited]
    assert find(marks, both(supposed, *conditions), Deadline()) is None
    for spared in range(len(conditions)):
        rest = both(supposed, *conditions[:spared], *conditions[spared + 1 :])
        world = find(marks, rest, Deadline())
        assert holds(rest, lambda terms, w=world: sum(w[piece] in kinds for piece, kinds in terms))


def certainties(record, view):
    """Each reason that the questions give, with what it claims to prove."""
    board = view.unmarked_board()
    for row in solver.solve("strike", record).strikes:
        yield row.reason, board.strike_wins(row.source, row.target)
    yield solver.solve("detente", record).reason, any_of(board.wins_detente(view.side))
    for city in solver.solve("deduce", record).cities:
        for line in city.lines:
            piece = view.evidence.lines(city.city)[line.line]
            for mark in line.marks:
                yield mark.reason, is_one_of(piece, ANY_PIECE - {mark.piece})


def test_reasons():
    proved = 0
    for make, seed in CASES[::2]:
        record, side, _ = make(seed)
        view = View(record, side, Deadline())
        for reason, certainty in certainties(record, view):
            if reason is not None:
                marks = view.unmarked_board().marks
                assert_minimal_conflict(marks, negate(certainty), reason, view.facts)
                proved += 1
    assert proved >= 20


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_conflicts(seed):
    record, _ = case(seed)
    for violation in solver.check(record).violations:
        if violation.conflict:
            evidence = Evidence(record)
            unmarked = evidence.pieces.unmarked()
            assert_minimal_conflict(unmarked, True, violation.conflict, evidence.facts)


def test_a_reason_counts_the_box_in_players_words():
    (strike,) = solver.solve("strike", fixture("first-strike")).strikes
    assert strike.reason[-1].text == (
        "Omaha's line 5 cannot be a command: all 5 have been seen elsewhere."
    )
