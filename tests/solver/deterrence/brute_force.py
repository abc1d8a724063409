"""Brute force: fill in a record in every way, and let the referee judge each filling.

It shares no code with the solver.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm, prod
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

import referee
from referee.deterrence.components import BOX, FIRST_PIECES, PIECES, RING, WEAPONS
from referee.deterrence.game import GAME
from referee.deterrence.record import Build, Reveal, Treaty
from referee.deterrence.rules.bag import put_back
from referee.deterrence.view import seen_by
from referee.record import OPPONENT
from tests.referee.deterrence.helpers import whole_game


class Case(NamedTuple):
    """What a side knows, and every full record that it could be the view of."""

    record: object
    side: str
    fillings: list

    @property
    def tables(self):
        return [GAME.replay(filling) for filling in self.fillings]


def origins(record):
    """For each occupied space, its build's index in `moves`, or its city for a second piece."""
    table = GAME.start(record)
    found = {(city, 2): city for city in RING.cities}
    for index, move in enumerate(record.moves):
        if isinstance(move, Build):
            found[move.city, table.next_space(move.city)] = index
        elif isinstance(move, Treaty):
            found.pop((move.city, move.space), None)
        GAME.play(table, [move])
    return found


def refill(record, secrets, pieces):
    setup, moves = dict(record.setup), list(record.moves)
    for secret, piece in zip(secrets, pieces, strict=True):
        if isinstance(secret, str):
            setup[secret] = (setup[secret][0], piece)
        else:
            moves[secret] = replace(moves[secret], placed=piece)
    return replace(record, setup=setup, moves=moves)


def every_filling(record, secrets):
    options = [
        sorted(WEAPONS if isinstance(secret, str) else set(record.moves[secret].drew))
        for secret in secrets
    ]
    return [refill(record, secrets, pieces) for pieces in product(*options)]


def pick_secrets(record, rng, cities, number):
    """Some spaces, with a leaning to the second pieces, on which the bag depends most."""
    spaces = [(space, origin) for space, origin in origins(record).items() if space[0] in cities]
    return dict(
        sorted(spaces, key=lambda item: rng.random() - isinstance(item[1], str) / 3)[:number]
    )


@cache
def record_case(seed, after=None):
    """A game in which the opponent has shown all but six spaces."""
    rng, game = Random(seed), whole_game(seed)
    side = rng.choice(["ussr", "usa"])
    after = after or rng.choice([len(game.moves), len(game.moves) - 1, rng.randint(22, 38)])
    forgetful = [
        replace(move, spied=None) if isinstance(move, Build) and rng.random() < 0.15 else move
        for move in game.moves[:after]
    ]
    game = replace(game, moves=forgetful)
    theirs, table = RING.of[OPPONENT[side]], GAME.replay(game)
    secrets = pick_secrets(game, rng, theirs, 6)
    shown = [
        Reveal(
            OPPONENT[side],
            city,
            [None if (city, n) in secrets else p for n, p in enumerate(table.cities[city], 1)],
        )
        for city in theirs
    ]
    game = replace(game, moves=[*game.moves, *shown])
    fillings = every_filling(game, list(secrets.values()))
    return Case(
        seen_by(game, side), side, [f for f in fillings if referee.check(f).status == "legal"]
    )


@cache
def position_case(seed):
    """A crowded table, so that the box's counts matter, with five spaces open."""
    rng = Random(seed)
    side = rng.choice(["ussr", "usa"])
    box = [piece for piece in PIECES for _ in range(BOX[piece] - (piece in FIRST_PIECES.values()))]
    # Money is held back and commands come early, so that cities fire and kinds run out.
    box.sort(key=lambda piece: rng.random() + {"money": -0.6, "command": 0.3}.get(piece, 0))
    cities = {city: [box.pop() for _ in range(rng.randint(5, 9))] for city in RING.cities}
    for city, piece in FIRST_PIECES.items():
        cities[city][0] = piece
    spaces = [(city, at) for city in RING.of[OPPONENT[side]] for at in range(2, len(cities[city]))]
    marks = {
        (city, at): sorted({cities[city][at], *rng.sample(PIECES, rng.choice([1, 1, 2]))})
        for city, at in rng.sample(spaces, 5)
    }

    def record(changes):
        board = {
            city: [changes.get((city, at), piece) for at, piece in enumerate(pieces)]
            for city, pieces in cities.items()
        }
        return referee.parse({"game": "deterrence", "viewer": side, "position": {"cities": board}})

    fillings = [
        record(dict(zip(marks, pieces, strict=True))) for pieces in product(*marks.values())
    ]
    return Case(record(marks), side, [f for f in fillings if referee.check(f).status == "legal"])


CASES = [(make, seed) for make in (record_case, position_case) for seed in range(24)]


def likelihood(record):
    """The chance of a full record's draws and of its builders' choices, if made at random."""
    chance = Fraction(1)
    for cities in RING.of.values():
        seconds = Counter(record.setup[city][1] for city in cities)
        chance *= prod(perm(3, number) for number in seconds.values())
    table = GAME.start(record)
    for move in record.moves:
        if isinstance(move, Build):
            for kind in move.redrew:
                chance *= _chance_of_draw(table.bag, [kind] * 3)
                put_back(table, kind)
            chance *= _chance_of_draw(table.bag, move.drew)
            chance *= sum(
                move.drew[kept] == move.placed and move.spied in (None, move.drew[seen])
                for kept in range(3)
                for seen in range(3)
                if kept != seen
            )
        GAME.play(table, [move])
    return chance


def _chance_of_draw(bag, drew):
    ways = prod(perm(bag[kind], number) for kind, number in Counter(drew).items())
    return Fraction(ways, perm(sum(bag.values()), 3))
