"""The engine's part of a review: the curve, the luck, and the grades."""

from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.helpers import (
    FIXTURES,
    SU,
    US,
    coup,
    decline,
    idle,
    play,
    position,
)
from tests.solver.twilight_struggle.review.helpers import proved

LOG = referee.parse((FIXTURES / "simulated-playdek-log.txt").read_text())
# The last rounds of a level game, which Europe's and Asia's empty maps leave to Iran.
LAST_ROUND = {"turn": 10, "round": 7, "defcon": 3, "discards": [], "china": {"holder": US}}


def test_the_least_effort_draws_the_curve_and_grades_nothing():
    review = solver.review_game(LOG, effort=1)
    *estimates, last = (row.winning_chance for row in review.timeline)
    assert all(0 < chance < 1 for chance in estimates)
    assert last == ("usa" in review.result.winners)
    assert (review.grades, review.chance_swings) == ([], [])
    assert review.findings == proved(LOG).findings
    assert {row.winning_chance for row in proved(LOG).timeline} == {None}


@pytest.mark.parametrize(("die", "sign"), [(1, -1), (6, 1)])
def test_a_die_is_luck_and_the_parts_of_a_swing_add_up(die, sign):
    record = position(play(SU, "junta", coup(SU, "iran", die)), usa={"iran": 2}, **LAST_ROUND)
    ussr, usa = solver.review_game(record, effort=2).chance_swings
    assert sign * ussr.own_dice > 0
    assert (usa.own_dice, usa.dice, usa.cards) == (0, -ussr.dice, 0)
    assert ussr.start + ussr.dice + ussr.decisions == pytest.approx(ussr.end, abs=0.003)


def test_a_wasted_last_round_is_marked_with_a_better_play_of_a_card_that_was_held():
    hands = {SU: ["muslim-revolution", "nasser"], US: ["one-small-step"]}
    moves = play(SU, "muslim-revolution", decline(SU)), idle(US, "one-small-step")
    start = LAST_ROUND | {"to_move": SU, "china": {"holder": US, "face_up": False}, "defcon": 2}
    record = position(*moves, ussr={"iraq": 1}, hands=hands, **start)
    worst = solver.review_game(record, effort=24).turning_points[0]
    assert (worst.by, worst.move, worst.judgement) == (SU, 1, "blunder")
    assert worst.best["card"] in hands[SU]
    assert not worst.advised.proved


def test_a_grade_rests_on_no_card_of_the_opponent():
    whole = GAME.simulate(Random(3), {})
    first = next(n for n, it in enumerate(whole.moves) if it.do == "play")
    whole = replace(whole, moves=whole.moves[: first + 3], result=None)
    grades = [
        [replace(it, move=0) for it in solver.review_game(record, effort=2).grades if it.by == SU]
        for record in (whole, GAME.seen_by(whole, SU))
    ]
    assert grades[0]
    assert grades[0] == grades[1]


def test_a_record_that_breaks_off_before_a_die_has_no_luck_from_it():
    record = position(idle(SU), play(US, "junta", coup(US, "iran", None)), ussr={"iran": 2})
    assert [it.dice for it in solver.review_game(record, effort=2).chance_swings] == [0, 0]
