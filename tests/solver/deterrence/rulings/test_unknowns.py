"""`null` in every place that takes one: it blames nobody, and excuses nothing impossible."""

from functools import reduce
from itertools import product
from operator import getitem
from random import Random

import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

import referee
import solver
from referee.deterrence.components import CITIES, PIECES
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceRecord, Reveal
from referee.deterrence.view import as_position
from tests.referee.deterrence.helpers import position
from tests.solver.deterrence.rulings.test_settle import war_game


def written(seed):
    """A game from its set-up or from a late position, with its last board shown, as JSON."""
    game = war_game(seed)
    cities = GAME.replay(game).cities
    game = replace(game, moves=[*game.moves, *(Reveal("usa", c, cities[c]) for c in CITIES[::3])])
    if seed % 2:
        cut = len(game.moves) - 8
        game = DeterrenceRecord(
            position=as_position(GAME.replay(game, cut)), moves=game.moves[cut:]
        )
    return decode(encode(game))


def places(record):
    """The path of every piece that may be unknown, by its kind of place."""
    found = {"placed": [], "spied": []}
    for at, move in enumerate(record["moves"]):
        for field in found.keys() & move.keys():
            found[field].append(("moves", at, field))
    if "setup" in record:
        found |= {space: [("setup", city, space) for city in CITIES] for space in (0, 1)}
    else:
        found["space"] = [
            ("position", "cities", city, at)
            for city, spaces in record["position"]["cities"].items()
            for at, space in enumerate(spaces)
            if space != "empty" and at
        ]
    return [paths for paths in found.values() if paths]


def fill(record, paths, pieces):
    for (*within, last), piece in zip(paths, pieces, strict=True):
        reduce(getitem, within, record)[last] = piece
    return referee.parse(record)


def last_legal_move(verdict):
    return verdict.violations[0].move - 1 if verdict.violations else float("inf")


@pytest.mark.parametrize("seed", range(40))
def test_a_record_is_legal_for_as_long_as_some_filling_is(seed):
    rng, record = Random(seed), written(seed)
    kinds = places(record)
    for _ in range(seed % 3):
        fill(record, [rng.choice(rng.choice(kinds))], [rng.choice(PIECES)])
    unknown = list({rng.choice(rng.choice(kinds)): None for _ in range(3)})
    fillings = [
        referee.check(fill(record, unknown, pieces))
        for pieces in product(PIECES, repeat=len(unknown))
    ]
    verdict = solver.check(fill(record, unknown, [None] * len(unknown)))
    assert last_legal_move(verdict) == max(map(last_legal_move, fillings))
    winners = {each.winner for each in fillings if each.status == "legal"}
    assert verdict.winner == (winners.pop() if len(winners) == 1 else None)


@pytest.mark.parametrize("seed", range(20))
def test_an_honest_record_stays_legal_whatever_is_blanked(seed):
    rng, record = Random(seed), written(seed)
    winner = referee.check(record).winner
    unknown = [path for paths in places(record) for path in paths if rng.random() < 0.6]
    for at, move in enumerate(record["moves"]):
        unknown += [("moves", at, "pieces", n) for n in range(0, len(move.get("pieces", ())), 2)]
    verdict = solver.check(fill(record, unknown, [None] * len(unknown)))
    assert (verdict.status, verdict.winner in (None, winner)) == ("legal", True)


@pytest.mark.parametrize(
    ("record", "rule"),
    [
        (position(omaha="C C C", omsk="C C C"), "box"),
        (position(omaha="C C C C C", omsk="R " * 10, moscow="R R R/C"), "box"),
        (position(omaha="M " * 10, omsk="M " * 7, treaties={"usa": ["missile"]}), "box"),
        (position(omaha="? " * 11), "city.full"),
        (position(treaties={"usa": ["missile"] * 4}), "treaty.limit"),
        (position(treaties={"usa": ["range"]}), "treaty.piece"),
    ],
)
def test_a_position_is_held_to_the_box_and_the_board(record, rule):
    (violation,) = solver.check(record).violations
    assert (violation.move, violation.rule) == (0, f"deterrence.{rule}")


def test_a_position_with_more_constructions_than_a_game_has_says_so():
    verdict = solver.check(position(**dict.fromkeys(CITIES, "? " * 8)))
    assert (verdict.status, "has 48 constructions" in verdict.notes[0]) == ("legal", True)
