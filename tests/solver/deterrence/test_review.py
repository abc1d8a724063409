"""Missed wins against brute force over matches, and grades that rest on what was known."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from solver.deadline import Deadline
from solver.sampling import matches
from tests.referee.deterrence.helpers import build, fixture, move, position, treaty, whole_game

ARMED = {"vladivostok": "R M M M C", "san_diego": "R M A $"}
STRIKE = move("ussr", "attack", "vladivostok")
# Washington aims at Moscow, which stops two missiles. So does Omsk, one range further.
READY = "$ M M M R R R"
NEARLY = {"washington": "$ M M R R R", "omsk": "M A A $"}
USSR_BUILDS = build("ussr", "omsk", "$AR")


def findings(record):
    return [(f.move, f.by, f.kind) for f in solver.review_game(record, effort=0).findings]


def graded(record, **options):
    return solver.review_game(record, effort=40, time_limit=600, **options)


def test_a_review_judges_on_what_was_known():
    assert findings(fixture("disputes/wrong-mark")) == [(3, "usa", "gamble")]
    sure = {"vladivostok": "R M M M C"}
    assert findings(position(STRIKE, **sure)) == []
    assert findings(position(build("ussr", "omsk"), **sure)) == [(1, "ussr", "missed-win")]
    assert findings(position(STRIKE | {"missiles": 1}, **sure)) == [
        (1, "ussr", "missed-win"),
        (1, "ussr", "gamble"),
    ]
    assert findings(position(STRIKE, move("usa", "concede"), **ARMED)) == [
        (1, "ussr", "gamble"),
        (2, "usa", "missed-win"),
    ]


def test_a_review_needs_somebodys_view():
    with pytest.raises(referee.Unreadable, match="neither"):
        findings(position(omsk="M/A", omaha="M/A"))


def test_the_usa_can_miss_a_win_by_its_build():
    record = position(build("usa", "omaha", "$MA"), **NEARLY, to_move="usa")
    (found,) = solver.review_game(record, effort=0).findings
    assert (found.move, found.kind) == (1, "missed-win")
    assert "Placing a missile in Washington, and then an attack from Washington" in found.text
    assert findings(position(build("usa", "omaha", "$RA"), **NEARLY)) == []


def test_the_usa_declares_after_its_build_and_not_before():
    harmless, strike = build("usa", "omaha", "$RA"), move("usa", "attack", "washington")
    won = position(harmless, strike, washington=READY)
    assert findings(won) == []
    assert [grade.loss for grade in graded(won).grades] == [0, 0, 0]
    assert findings(position(harmless, USSR_BUILDS, washington=READY)) == [(2, "usa", "missed-win")]


def test_the_usa_can_miss_a_win_by_treaty():
    table = {"washington": READY, "omaha": "M A A $ $", "treaties": {"ussr": ["missile"]}}
    builds = build("usa", "omaha", "$RA")
    (found,) = solver.review_game(position(builds, USSR_BUILDS, **table), effort=0).findings
    assert (found.move, found.text[:8]) == (1, "A treaty")
    assert findings(position(treaty("usa", "omaha", 2, "antimissile"), builds, **table)) == []


def test_grades_do_not_change_with_the_opponents_secrets():
    game = whole_game(3)
    game = replace(game, moves=game.moves[:14])
    whole = graded(game)
    for side in ("ussr", "usa"):
        own = [grade for grade in whole.grades if grade.by == side]
        (dealt,) = islice(matches(game, side, Random(1), Deadline()), 1)
        assert dealt.record().moves != game.moves
        assert [grade for grade in graded(dealt.record()).grades if grade.by == side] == own
        assert graded(GAME.seen_by(game, side)).grades == own
    assert {grade.move for grade in whole.grades} == set(range(1, 15))


def test_a_missed_win_and_a_lost_attack_are_blunders():
    record = position(build("usa", "washington", "RMA"), **NEARLY, to_move="usa")
    *_, placing = graded(record).grades
    assert placing.best == {"do": "build", "placed": "missile", "city": "washington"}
    assert placing.winning_chance == 1
    assert (placing.advised.proved, placing.played.proved) == (True, False)

    review = graded(position(STRIKE | {"missiles": 1}, vladivostok="R M M M C"))
    (attack,) = review.grades
    assert (attack.loss, attack.judgement, attack.played.move["missiles"]) == (1, "blunder", 1)
    assert review.turning_points == [attack]


def test_redraws_and_resignations_are_graded():
    redrawn = build("ussr", "omsk", redrew=["range"])
    grades = graded(position(redrawn, move("usa", "resign"))).grades
    assert [grade.played.move["do"] for grade in grades] == ["draw", "redraw", "build", "resign"]


def test_a_log_that_lacks_an_own_piece_is_graded_up_to_it():
    log = GAME.seen_by(whole_game(3), "ussr")
    builds = [at for at, m in enumerate(log.moves) if isinstance(m, Build) and m.by == "ussr"]
    moves, gap = log.moves[: builds[3] + 1], builds[2]
    moves[gap] = replace(moves[gap], placed=None)
    review = graded(replace(log, moves=moves))
    assert max(grade.move for grade in review.grades) == gap + 1
    assert review.ungraded[0].move == gap + 1
    assert review.ungraded[-1].move == len(moves)
    assert review.sides == []
    assert "USSR is reviewed only as far as" in " ".join(review.notes)
