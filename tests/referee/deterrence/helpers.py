"""Short ways to write Deterrence records, and games rigged to reach the rare rules."""

from random import Random

import referee
from brink.services.examples import FIXTURES
from referee.deterrence.components import PIECES, STAND_IN_FIRST_PIECES
from referee.deterrence.game import GAME
from referee.deterrence.record import Options, read_piece
from referee.deterrence.simulate import Planner, SelfPlay

QUIET_CITIES = {
    "san-diego": "R A $ $",
    "omaha": "M A $ $",
    "washington": "$ A A R",
    "london": "A M $ $",
    "warsaw": "A M $ $",
    "moscow": "$ A A M",
    "omsk": "M A $ $",
    "vladivostok": "R A $ $",
}
SETUP = {
    city: [first, "missile" if at % 2 else "antimissile"]
    for at, (city, first) in enumerate(STAND_IN_FIRST_PIECES.items())
}


def fixture(name):
    return next(referee.read(FIXTURES / "deterrence" / f"{name}.json"))


def position(*moves, treaties=None, to_move=None, extra=None, **cities):
    """A table on which nobody can fire, but for the cities given."""
    changed = {name.replace("_", "-"): spaces for name, spaces in cities.items()}
    table = {"cities": QUIET_CITIES | changed, "treaties": treaties or {}, "to_move": to_move}
    return {"game": "deterrence", "position": table, "moves": list(moves), **(extra or {})}


def opening(*moves, **setup):
    changed = {name.replace("_", "-"): pieces for name, pieces in setup.items()}
    return {"game": "deterrence", "setup": SETUP | changed, "moves": list(moves)}


def move(by, do, source=None, **fields):
    return {"by": by, "do": do, **({"from": source} if source else {}), **fields}


def build(by, city, drew="MA$", **fields):
    """By default the first piece is placed and the second is spied."""
    pieces = [read_piece(letter) for letter in drew]
    return move(by, "build", city=city, drew=pieces, placed=pieces[0], spied=pieces[1]) | fields


def treaty(by, city, space, piece):
    return move(by, "treaty", city=city, space=space, piece=piece)


class Hoarding(SelfPlay):
    """Keeps some pieces of one kind in the bag until nothing else is left."""

    attack_chance = detente_chance = 0
    redraw_chance = 0.7

    def __init__(self, rng, kind, kept):
        super().__init__(rng, Planner(rng))
        self.kind, self.kept = kind, kept

    def _draw(self, table):
        counts = dict(table.bag)
        counts[self.kind] = max(counts[self.kind] - self.kept, 0)
        if sum(counts.values()) < 3:
            return super()._draw(table)
        return self.rng.sample(PIECES, 3, counts=[counts[piece] for piece in PIECES])


def whole_game(seed):
    """All 40 constructions. Two games in three have five or six of a kind left in the bag."""
    rng = Random(seed)
    kind = rng.choice(["missile", "antimissile"])
    return Hoarding(rng, kind, [0, 5, 6][seed % 3]).play(GAME, Options())
