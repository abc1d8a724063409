"""The bag's two passes, against a bag of real pieces that follows the rulebook's wording."""

from collections import Counter

import pytest
from msgspec.structs import replace

import referee
from referee.deterrence.components import BOX, PIECES
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from tests.referee.deterrence.helpers import whole_game


def bags(record):
    """Each build's number, the bag that it draws from, and whether the rejects had gone back."""
    bag = Counter(BOX) - Counter(piece for pair in record.setup.values() for piece in pair)
    aside, mixed = Counter(), False
    builds = [(n, move) for n, move in enumerate(record.moves, 1) if isinstance(move, Build)]
    for construction, (number, move) in enumerate(builds, 1):
        if move.redrew and not mixed and bag.total() <= 6 and len(+bag) == 1:
            bag, aside, mixed = bag + aside, Counter(), True
        yield number, bag, mixed
        bag = bag - Counter(move.drew)
        aside += Counter(move.drew) - Counter([move.placed])
        if mixed or construction == 24:
            bag, aside, mixed = bag + aside, Counter(), mixed and construction != 24


@pytest.mark.parametrize("seed", range(12))
def test_a_draw_is_legal_just_when_the_bag_holds_it(seed):
    record = whole_game(seed)
    for number, bag, _ in bags(record):
        for piece in PIECES:
            last = replace(record.moves[number - 1], drew=(piece,) * 3, placed=piece, spied=piece)
            verdict = referee.check(replace(record, moves=[*record.moves[: number - 1], last]))
            assert (verdict.status == "legal") == (bag[piece] >= 3)


def test_those_games_reach_the_last_alike_in_both_passes():
    reached = {
        construction
        for seed in range(12)
        for construction, (_, _, mixed) in enumerate(bags(whole_game(seed)), 1)
        if mixed
    }
    assert reached == {23, 24, 39, 40}


def test_the_game_ends_with_the_fortieth_construction():
    record = whole_game(0)
    assert GAME.replay(record, len(record.moves) - 1).result is None
    assert (GAME.replay(record).constructions, referee.check(record).ended_by) == (40, "bag")
