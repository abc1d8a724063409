"""Draws that a record has forgotten, held to the referee's verdict on every way to recall them."""

from itertools import combinations_with_replacement
from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee.accounts.entries import with_parts
from referee.deterrence.components import PIECES
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from referee.deterrence.rules.bag import FEW_LEFT, pieces_left
from referee.deterrence.rules.build import right_marks
from referee.judge import judge

FORGOTTEN = (None, None, None)
DRAWS = list(combinations_with_replacement(PIECES, 3))


def long_game(seed):
    rng = Random(seed)
    while len(builds_of(game := GAME.simulate(rng, {}))) < 26:
        pass
    return replace(game, result=None)


def builds_of(game):
    return [(n, move) for n, move in enumerate(game.moves, 1) if isinstance(move, Build)]


@pytest.mark.parametrize("seed", range(4))
def test_it_is_legal_just_if_some_draw_makes_it_so(seed):
    rng, game, seen = Random(seed), long_game(seed), set()
    for _ in range(12):
        (n, lost), (m, other) = rng.sample(builds_of(game)[:24], 2)
        slip = replace(other, drew=(other.placed, other.spied, rng.choice(PIECES)))
        placed, spied = rng.choice([lost.placed, None]), rng.choice([lost.spied, None])
        lost = replace(lost, drew=FORGOTTEN, placed=placed, spied=spied)
        recalled = (
            with_parts(game, {m: slip, n: replace(lost, drew=drew, placed=kept)})
            for drew in DRAWS
            for kept in ([placed] if placed else set(drew))
        )
        is_legal = any(judge(each).status == "legal" for each in recalled)
        status = solver.check(with_parts(game, {m: slip, n: lost})).status
        assert status == ("legal" if is_legal else "illegal")
        seen.add(status)
    assert seen == {"legal", "illegal"}


@pytest.mark.parametrize("seed", range(3))
def test_a_log_of_marks_alone_is_legal_and_names_no_other_winner(seed):
    game = long_game(seed)
    log = GAME.seen_by(game, "ussr")
    sparse = {
        n: replace(move, drew=FORGOTTEN)
        if move.placed
        else replace(move, drew=FORGOTTEN, spied=None, marks=sorted(right_marks(move)))
        for n, move in builds_of(log)
    }
    verdict = solver.check(with_parts(log, sparse))
    assert verdict.status == "legal"
    assert verdict.winner in (None, judge(game).winner)


def test_the_worlds_are_those_of_all_the_draws_that_it_may_have_been():
    log = GAME.seen_by(long_game(0), "ussr")
    n, theirs = builds_of(log)[1]
    log = replace(log, moves=log.moves[: builds_of(log)[23][0]])
    lost = replace(theirs, drew=FORGOTTEN, spied=None)

    def worlds(move):
        try:
            return solver.solve("strike", with_parts(log, {n: move}), brief=True).worlds
        except solver.IllegalRecord:
            return 0

    by_piece = [worlds(replace(lost, marks=[piece])) for piece in PIECES]
    assert worlds(lost) == sum(by_piece) > worlds(theirs)
    answer = solver.solve("detente", with_parts(log, {n: lost}))
    assert answer.chance is None
    assert f"move {n} is forgotten" in " ".join(answer.notes)


def test_a_forgotten_draw_cannot_hide_a_sixth_command():
    lines = ["as ussr", "b mos CCC C", "b lon CCM M", "b mos ??? C"]
    assert solver.check("\n".join(lines)).violations[0].rule == "deterrence.bag.draw"
    marked = solver.check("\n".join([*lines[:3], "b mos MMM M", "b lon C/C"]))
    assert marked.violations[0].move == 4


def test_the_other_account_recalls_the_draw():
    game = long_game(1)
    n, move = builds_of(game)[4]
    careless = with_parts(game, {n: replace(move, drew=(None, move.drew[0], None))})
    ruling = solver.adjudicate(GAME.seen_by(careless, "ussr"), GAME.seen_by(game, "usa"))
    assert (ruling.status, ruling.winner) == ("legal", referee.check(game).winner)
    assert not ruling.conflicts


@pytest.mark.parametrize("seed", [9, 14, 27])
def test_the_filling_leaves_the_last_pieces_alike_if_they_were_put_back(seed):
    game = GAME.simulate(Random(seed), {})
    builds = builds_of(game)
    assert any(move.redrew and pieces_left(at) <= FEW_LEFT for at, (_, move) in enumerate(builds))
    lost = {n: replace(move, drew=FORGOTTEN) for n, move in builds[::3]}
    assert solver.check(with_parts(game, lost)).status == "legal"
