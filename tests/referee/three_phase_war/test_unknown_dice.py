from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.judge import judge
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Resolve
from tests.referee.three_phase_war.helpers import (
    NUCLEAR,
    POST,
    PRE,
    attack,
    bomb,
    defend,
    game,
    patrol,
    position,
    resolve,
)

RAID = bomb("Red", "B1"), patrol("Blue", "B1")
REST = resolve(NUCLEAR), resolve(POST)


def verdict_on(record):
    return judge(referee.parse(record))


def test_a_die_that_decides_the_game_leaves_it_undetermined():
    verdict = verdict_on(game(*RAID, resolve(PRE, None), *REST))
    assert (verdict.status, verdict.outcome) == ("legal", "undetermined")


def test_a_later_announcement_settles_the_die():
    verdict = verdict_on(game(*RAID, resolve(PRE, None), REST[0], resolve(POST, score={"Red": 2})))
    assert (verdict.status, verdict.winners) == ("legal", ["Red"])


def test_an_announcement_that_no_face_gives_is_illegal():
    verdict = verdict_on(game(*RAID, {**resolve(PRE, score={"Red": 4}), "dice": "?"}))
    assert verdict.violations[0].rule == "three-phase-war.announced.score"
    assert "whatever the unknown dice showed" in verdict.notes[0]


def test_a_seed_gives_the_die():
    verdict = verdict_on(game(*RAID, resolve(PRE, None, seed="example"), *REST))
    assert verdict.score["Red"] == 2


def test_no_question_is_answered_from_a_guessed_board():
    with pytest.raises(referee.Unreadable, match="unknown dice of move 3"):
        solver.solve("odds", game(*RAID, resolve(PRE, None)))


def test_too_many_are_refused():
    armies = {"R1": {"bases": 9}, "B1": {"bases": 9}}
    orders = attack("Red", "B1", 9), defend("Blue", "B1", 9)
    with pytest.raises(referee.Unreadable, match="too many unknown dice"):
        verdict_on(position(POST, armies, *orders, resolve(POST, *[None] * 18)))


@pytest.mark.parametrize("seed", range(12))
def test_the_verdict_is_what_all_six_faces_agree_on(seed):
    rng = Random(seed)
    record = GAME.simulate(rng, {"players": "3"})
    moves = [move for move in record.moves if move.do != "commit"]
    rolled = {at: m for at, m in enumerate(moves) if isinstance(m, Resolve) and m.dice is not None}
    spots = [(at, n) for at, move in rolled.items() for n in range(len(move.dice))]
    hidden = rng.sample(spots, min(2, len(spots)))

    def with_faces(faces):
        given, changed = dict(zip(hidden, faces, strict=True)), list(moves)
        for at, move in rolled.items():
            dice = [given.get((at, n), face) for n, face in enumerate(move.dice)]
            changed[at] = Resolve(move.by, move.phase, dice=dice)
        return judge(replace(record, moves=changed, result=None))

    each = map(with_faces, product(range(1, 7), repeat=len(hidden)))
    winners = {tuple(verdict.winners) for verdict in each if verdict.status == "legal"}
    verdict = with_faces([None] * len(hidden))
    assert verdict.status == "legal"
    assert tuple(verdict.winners) == (winners.pop() if len(winners) == 1 else ())
