"""Short ways to write records. In keyword names `_` stands for `-`."""

from pathlib import Path

import referee
from referee.judge import judge
from referee.twilight_struggle.game import GAME

FIXTURES = Path(__file__).parents[3] / "fixtures" / "twilight-struggle"
US, SU = "usa", "ussr"
PREFIX = "twilight-struggle."


def amounts(**points):
    return {country.replace("_", "-"): n for country, n in points.items()}


def position(*moves, usa=None, ussr=None, options=None, **fields):
    """By default, round 1 of turn 8, with the first move's side to move."""
    flat = [move for each in moves for move in (each if isinstance(each, list) else [each])]
    start = {"turn": 8, "round": 1, "to_move": flat[0]["by"] if flat else SU, **fields}
    start["influence"] = {US: usa or {}, SU: ussr or {}}
    return {"game": "twilight-struggle", "options": options or {}, "position": start, "moves": flat}


def move(by, do, **fields):
    return {"by": by, "do": do, **fields}


def play(by, card, *rest):
    return [move(by, "play", card=card), *rest]


def event(by, card, *rest):
    return play(by, card, *[move(by, "event")] * (not card.endswith("scoring")), *rest)


def place(by, **points):
    return move(by, "place", influence=amounts(**points))


def remove(by, **points):
    return move(by, "remove", influence=amounts(**points))


def coup(by, country, die):
    return move(by, "coup", country=country, die=die)


def war(by, country, die):
    return move(by, "war", country=country, die=die)


def realign(by, country, usa, ussr):
    return move(by, "realign", country=country, dice={US: usa, SU: ussr})


def space(by, die):
    return move(by, "space", die=die)


def discard(by, *cards):
    return move(by, "discard", cards=list(cards))


def reveal(by, *cards):
    return move(by, "reveal", cards=list(cards))


def take(by, card):
    return move(by, "take", card=card)


def choose(by, option):
    return move(by, "choose", option=option)


def headline(by, card):
    return move(by, "headline", card=card)


def escape(by, card, die):
    return move(by, "escape", card=card, die=die)


def decline(by):
    return move(by, "pass")


def idle(by, card="arms-race"):
    """A round in which nothing happens."""
    return play(by, card, decline(by))


def table_of(record):
    return GAME.replay(referee.parse(record))


def verdict_of(record):
    return judge(referee.parse(record))


def fault(record):
    """The rule that the record's last move breaks, without the game's prefix."""
    verdict = verdict_of(record)
    assert verdict.status == "illegal"
    assert verdict.violations[0].move == len(record["moves"]), verdict.violations[0].message
    return verdict.violations[0].rule.removeprefix(PREFIX)


def ending(record):
    verdict = verdict_of(record)
    assert verdict.status == "legal", verdict.violations
    return verdict.winner or verdict.outcome, verdict.ended_by


def markers(table):
    """Every marker on the board. "vp" is the USA's lead."""
    found = {f"{s} {c}": n for s, own in table.influence.items() for c, n in own.items()}
    found |= {f"{side} military": n for side, n in table.military_ops.items()}
    found |= {f"{side} space": n for side, n in table.space.items()}
    china = f"{table.china_holder} {'up' if table.china_face_up else 'down'}"
    return found | {"vp": table.usa_lead, "defcon": table.defcon, "china": china}


def changes(record):
    """The markers that the moves have moved, with where they now stand."""
    before = markers(table_of({**record, "moves": []}))
    return {key: n for key, n in markers(table_of(record)).items() if n != before[key]}
