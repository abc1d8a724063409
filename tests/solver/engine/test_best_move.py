import pytest

from brink.document.text import as_text
from brink.games.best_move import best_move
from referee.errors import Unreadable
from solver.engine.best_move import Budget, Candidate, Meter, MoveAnswer


def estimate(name, chance, margin=0.0):
    return Candidate.estimate({"do": name}, name.title(), chance, margin)


def proof(name, wins):
    return Candidate.proof({"do": name}, name.title(), wins=wins)


def words(*candidates):
    answer = MoveAnswer.of("usa", list(candidates), ["A reason."])
    return as_text(best_move(answer), plain=True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"think": 1, "effort": 5}, "not both"),
        ({"think": 0}, "above 0"),
        ({"think": float("nan")}, "above 0"),
        ({"think": float("inf")}, "above 0"),
        ({"effort": 0}, "from 1 up"),
        ({"seed": -1}, "from 0 up"),
    ],
)
def test_a_budget_that_makes_no_sense_is_refused(given, message):
    with pytest.raises(Unreadable, match=message):
        Budget(**given)


def test_an_effort_is_spent_by_work_and_not_by_time():
    meter = Meter(Budget(effort=200))
    assert meter.share_spent() == 0
    meter.spend(50)
    assert meter.share_spent() == 0.25


def test_options_within_the_sampling_error_are_near_equal():
    ranked = [estimate("a", 0.6, 0.02), estimate("b", 0.58, 0.02), estimate("c", 0.5, 0.02)]
    assert MoveAnswer.of("usa", ranked, []).near_equal == [{"do": "b"}]
    assert "1 other option is about as good" in words(*ranked)


def test_no_estimate_is_as_good_as_a_proof():
    ranked = [proof("a", wins=True), estimate("b", 1.0, 0.05)]
    assert MoveAnswer.of("usa", ranked, []).near_equal == []
    assert "It is proved that the USA wins." in words(*ranked)


@pytest.mark.parametrize(("chance", "worded"), [(1.0, "over 99%"), (0.0, "under 1%")])
def test_an_estimate_is_never_a_certainty(chance, worded):
    candidate = estimate("a", chance)
    assert 0 < candidate.winning_chance < 1
    assert worded in words(candidate)
    assert "proved" not in words(candidate)
