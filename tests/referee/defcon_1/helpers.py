import json
from pathlib import Path

import referee
from referee.defcon_1.game import GAME

FIXTURES = Path(__file__).parents[3] / "fixtures" / "defcon-1"
ALL = ["AA", "WP", "FR", "NAM", "PRC"]
ARABIA = ["AL-'ARABIYYA AS-SA'ŪDIYYA I", "AL-'ARABIYYA AS-SA'ŪDIYYA II"]
NUCLEAR = ["A-BOMB", "H-BOMB", "ICBM"]
# The field that each move takes without its name.
_PLAIN = {
    **dict.fromkeys(["coup", "destabilize", "activate", "upgrade"], ("area",)),
    **dict.fromkeys(["move", "swap", "attack"], ("from", "to")),
    **dict.fromkeys(["develop", "use"], ("technology",)),
    **dict.fromkeys(["spy", "side-with"], ("bloc",)),
    "bid": ("influence",),
    "engage": ("unit",),
    "produce": ("unit", "factory", "to"),
    "strike": ("bomb", "areas", "silo"),
    "arm": ("silo",),
    "bomb": ("from", "areas"),
    "mission": ("card",),
    "claim": ("reward",),
    "draw": ("cards",),
    "discard": ("cards", "for", "to"),
    "reveal": ("objective",),
    "ruling": ("text",),
}


def m(words, *values, **fields):
    """A move, as in m("AA attack", "USA II", "GUATEMALA")."""
    by, do = words.split()
    named = {key.rstrip("_"): value for key, value in fields.items()}
    return {"by": by, "do": do, **dict(zip(_PLAIN.get(do, ()), values, strict=False)), **named}


def ends(*blocs):
    return [m(f"{bloc} end") for bloc in blocs]


def at(phase, blocs, areas=None, *moves, pack="stand-in-1", options=None, **position):
    """A record that starts from a position. The first bloc is to move."""
    position = {"phase": phase, "to_move": next(iter(blocs)), **position, "blocs": blocs}
    return {
        "game": "defcon-1",
        "pack": pack,
        **({"options": options} if options else {}),
        "position": position | ({"areas": areas} if areas else {}),
        "moves": list(moves),
    }


def new_game(blocs, *moves, pack="stand-in-1", **options):
    record = {"game": "defcon-1", "pack": pack, **({"options": options} if options else {})}
    return record | {"setup": {"blocs": blocs}, "moves": list(moves)}


def then(record, *moves):
    return record | {"moves": [*record["moves"], *moves]}


def example(number):
    [path] = (FIXTURES / "examples").glob(f"{number:02}-*.json")
    return json.loads(path.read_text(encoding="utf-8"))


def table_of(record, after=None):
    return GAME.replay(referee.parse(record), after)


def broken_rule(record):
    """The rule that the last move breaks, or the start if there is no move."""
    [violation] = referee.check(record).violations
    assert violation.move == len(record["moves"]), violation
    return violation.rule.removeprefix("defcon-1.")


def contents(table, place):
    """What is there, as in "AA mechanized protected"."""
    force = table.forces.get(place)
    parts = (table.holder(place), force and force.unit, table.markers.get(place))
    return " ".join(filter(None, parts))


def has(table, bloc, resource):
    return table.powers[bloc].resources[resource]
