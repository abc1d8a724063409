"""Short ways to write records. Red has the regions R1 to R3, Blue B1 to B3, and so on."""

from pathlib import Path

import referee
from referee.three_phase_war.game import GAME

FIXTURES = Path(__file__).parents[3] / "fixtures" / "three-phase-war"
SIDES = {side: [f"{side[0]}{n}" for n in (1, 2, 3)] for side in ("Red", "Blue", "Green")}
PRE, NUCLEAR, POST = "pre-nuclear", "nuclear", "post-nuclear"


def game(*moves, **envelope):
    return {"game": "three-phase-war", "setup": SIDES, "moves": list(moves), **envelope}


def position(phase, regions, *moves, score=None, **envelope):
    """Regions that are not mentioned hold one agglomeration."""
    sides = {
        side: {name: {"population": 1, **regions.get(name, {})} for name in own}
        for side, own in SIDES.items()
    }
    start = {"phase": phase, "sides": sides, "score": score or {}}
    return {"game": "three-phase-war", "position": start, "moves": list(moves), **envelope}


def relocate(by, source, to, count=1):
    return {"by": by, "do": "relocate", "from": source, "to": to, "count": count}


def build(by, region, **facilities):
    return {"by": by, "do": "build", "region": region, **facilities}


def patrol(by, region, count=1):
    return {"by": by, "do": "patrol", "region": region, "count": count}


def bomb(by, region, target="population", count=1):
    return {"by": by, "do": "bomb", "region": region, "target": target, "count": count}


def launch(by, region, count=1, target="population"):
    return {"by": by, "do": "launch", "region": region, "target": target, "count": count}


def defend(by, region, count=1):
    return {"by": by, "do": "defend", "region": region, "count": count}


def attack(by, region, count=1):
    return {"by": by, "do": "attack", "region": region, "count": count}


def resign(by):
    return {"by": by, "do": "resign"}


def commit(phase, published):
    return {"by": "game-master", "do": "commit", "phase": phase, "hash": published}


def resolve(phase, *dice, **announced):
    return {"by": "game-master", "do": "resolve", "phase": phase, "dice": list(dice), **announced}


def replay(record):
    return GAME.replay(referee.parse(record))
