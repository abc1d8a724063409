"""Matches dealt from a view, against brute force."""

from collections import Counter
from itertools import islice
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from scripts.redealing import matches
from solver.checking import IllegalRecord
from solver.deadline import Deadline
from solver.deterrence.model.view import View
from tests.referee.deterrence.helpers import build, opening, position
from tests.solver.deterrence.brute_force import likelihood, position_case, record_case

DEALS = 3000


def dealt(record, side, number, drew=()):
    deals = matches(referee.parse(record), side, Random(0), Deadline(), drew)
    return list(islice(deals, number))


def board(record):
    return str(sorted(GAME.replay(record).cities.items()))


def assert_fits(found, weights):
    """Nothing impossible is dealt, and chi-square is within five deviations of its mean."""
    assert set(found) <= set(weights)
    total = sum(weights.values())
    expected = {key: found.total() * weight / total for key, weight in weights.items()}
    chi_square = sum((found[key] - mean) ** 2 / mean for key, mean in expected.items())
    assert chi_square <= len(weights) - 1 + 5 * sqrt(2 * len(weights))


@pytest.mark.parametrize("make", [record_case, position_case])
@pytest.mark.parametrize("seed", range(12))
def test_worlds_are_dealt_as_often_as_the_draws_make_them(make, seed):
    record, side, fillings = make(seed)
    view, rng = View(record, side, Deadline()), Random(0)
    worlds = Counter(tuple(view.random_world(rng)) for _ in range(DEALS))
    found = Counter({board(view.evidence.filled(world)): n for world, n in worlds.items()})
    assert_fits(found, {board(f): likelihood(f) if record.setup else 1 for f in fillings})


def test_the_spy_of_the_other_side_is_dealt_too():
    record = opening(build("ussr", "omsk", "MA$", spied=None))
    seen = Counter(match.record().moves[0].spied for match in dealt(record, "ussr", 400))
    assert_fits(seen, {"antimissile": 1, "money": 1})


def test_what_was_just_drawn_is_not_behind_the_screen():
    record = position(omaha="M C C", london="A C/$")
    assert {m.play.table.cities["london"][1] for m in dealt(record, "ussr", 40)} == {
        "command",
        "money",
    }
    for match in dealt(record, "ussr", 40, drew=["command"] * 3):
        assert (match.play.table.cities["london"][1], match.drew) == ("money", ("command",) * 3)


def test_a_full_record_gives_away_no_secret():
    game = GAME.simulate(Random(5), {})
    game = replace(game, moves=game.moves[:12])
    whole, seen = (dealt(record, "usa", 5) for record in (game, GAME.seen_by(game, "usa")))
    assert [match.record() for match in whole] == [match.record() for match in seen]
    builds = [move for move in whole[0].record().moves if isinstance(move, Build)]
    assert all(move.placed and move.spied for move in builds)


def test_a_draw_out_of_turn_and_an_impossible_view_are_refused():
    with pytest.raises(referee.Unreadable, match="other side's turn"):
        dealt(opening(), "usa", 1, drew=["money"] * 3)
    with pytest.raises(IllegalRecord, match="No arrangement"):
        dealt(
            position(omaha="M " * 10, san_diego="R M M M M M M M", london="C C C C C M/C"),
            "ussr",
            1,
        )
