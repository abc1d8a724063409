"""From weighed options to grades and turning points, and a review that runs out of time."""

import pytest
from msgspec.structs import replace

from referee.deterrence.play import Pass
from solver.deadline import Deadline, OutOfTime
from solver.deterrence.review import DeterrenceReviewer
from solver.engine.best_move import Budget, Candidate
from solver.inquiry import Unfinished
from solver.review.model import DecisionToGrade, Grade, Review, Reviewer
from solver.review.reviewing import _add_grade, review
from tests.referee.deterrence.helpers import fixture


def grade(move, best, played, margin=0.0, by="usa"):
    options = (Candidate.estimate({"do": "pass"}, "Pass", c, margin) for c in (best, played))
    return Grade.of(move, by, *options)


@pytest.mark.parametrize(
    ("played", "margin", "loss", "judgement"),
    [
        (0.595, 0, 0, None),
        (0.62, 0, 0, None),
        (0.57, 0, 0.03, None),
        (0.54, 0, 0.06, "inaccuracy"),
        (0.48, 0, 0.12, "mistake"),
        (0.48, 0.03, 0.12, "mistake"),
        (0.44, 0.08, 0.16, "mistake"),
        (0.504, 0, 0.096, "mistake"),
        (0.35, 0, 0.25, "blunder"),
        (0.35, 0.2, 0, None),
    ],
)
def test_only_a_loss_beyond_the_sampling_error_counts(played, margin, loss, judgement):
    graded = grade(1, 0.6, played, margin)
    assert (graded.loss, graded.judgement) == (loss, judgement)


def test_what_good_play_often_does_is_not_faulted():
    best, played = (Candidate.of(Pass(), None, chance, share=0.3) for chance in (0.6, 0.4))
    assert Grade.of(1, "usa", best, played).loss == 0
    assert Grade.of(1, "usa", best, replace(played, share=0.02)).judgement == "blunder"


def test_a_chance_that_comes_again_is_no_turning_point():
    grades = [grade(1, 0.8, 0.5), grade(2, 0.2, 0.2, by="ussr"), grade(3, 0.8, 0.5)]
    grades.append(grade(5, 0.5, 0.5))
    assert Reviewer.turning_points(grades) == [grades[2]]


@pytest.mark.parametrize(("later", "is_turning_point"), [(0.74, True), (0.75, False), (0.8, False)])
def test_more_than_half_of_a_turning_points_loss_is_still_lost(later, is_turning_point):
    grades = [grade(1, 0.875, 0.625), grade(3, later, later)]
    assert bool(Reviewer.turning_points(grades)) is is_turning_point


@pytest.mark.parametrize(("first", "efforts"), [(0.58, [10]), (0.3, [10, 30])])
def test_a_hard_word_rests_on_a_second_look_in_other_worlds(first, efforts):
    budgets, answer = [], Review()

    def compare(budget, _deadline):
        budgets.append(budget)
        looked = grade(1, 0.6, 0.58 if budgets[1:] else first)
        return looked.advised, looked.played

    _add_grade(answer, DecisionToGrade(1, "usa", compare), Budget(effort=10), Deadline())
    assert [budget.effort for budget in budgets] == efforts
    assert len({budget.seed for budget in budgets}) == len(budgets)
    assert [(each.loss, each.judgement) for each in answer.grades] == [(0.02, None)]


@pytest.mark.parametrize(
    ("step", "stop"),
    [("findings", "every error was looked for"), ("decisions", "any decision was graded")],
)
def test_a_review_out_of_time_says_how_far_it_got(monkeypatch, step, stop):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr(DeterrenceReviewer, step, too_slow)
    with pytest.raises(Unfinished, match=f"^The time limit passed before {stop}.$"):
        review(fixture("disputes/wrong-mark"), Deadline())


def test_a_review_out_of_time_keeps_the_grades_so_far():
    def stop_at_the_third(done, _total):
        if done == 2:
            raise OutOfTime

    with pytest.raises(Unfinished, match="where the grades stop") as late:
        review(fixture("disputes/wrong-mark"), Deadline(600), 1, progress=stop_at_the_third)
    assert len(late.value.proved["grades"]) == 2
    assert [finding.kind for finding in late.value.proved["findings"]] == ["gamble"]


class Checks(Deadline):
    """It passes after so many looks at it."""

    def __init__(self, looks):
        self.looks = looks

    def remaining(self):
        self.looks -= 1
        if self.looks < 0:
            raise OutOfTime
        return 600


def test_a_side_is_not_cleared_before_it_is_searched():
    record, counting = fixture("disputes/wrong-mark"), Checks(10**9)
    assert review(record, counting, 0).sides == ["ussr", "usa"]
    with pytest.raises(Unfinished) as late:
        review(record, Checks(10**9 - counting.looks - 1), 0)
    assert late.value.proved["sides"] == ["ussr"]
