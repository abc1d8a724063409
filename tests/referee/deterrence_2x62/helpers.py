"""Records of Deterrence 2X62 in a line or two."""

from collections import Counter
from pathlib import Path

import referee
from referee.deterrence_2x62.components import CITIES
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.game import GAME

FIXTURES = Path(__file__).parents[3] / "fixtures" / "deterrence-2x62"
LINES = [["CM", "AR", "$T"], ["MMR", "A$T", "AA"], ["$$", "R$T", "MM"]]
# Omsk destroys Chicago, and nothing answers.
ARMED = {"warsaw": "AA $", "moscow": "$ $", "omsk": "CMM RRR", "beijing": "A $", "chicago": "A"}


def fixture(name):
    return next(referee.read(FIXTURES / f"{name}.json"))


def moves(text):
    """From "ussr: build MM omsk, buy deck; usa: peace"."""
    found = []
    for turn in filter(None, text.split(";")):
        side, _, orders = turn.partition(":")
        found += [{"by": side.strip(), **_move(*order.split())} for order in orders.split(",")]
    return found


def _move(do, *words):
    if do == "buy":
        place, *card = words
        where = {"from": "market", "line": place} if place.isdigit() else {"from": place}
        return {"do": do, **where, **dict(zip(["card"], card, strict=False))}
    keys = {"build": "card city", "treaty": "card", "forfeit": "reason"}.get(do, "from to card")
    return {"do": do, **dict(zip(keys.split(), words, strict=False))}


def position(cities=(), play="", *, ussr="", usa="", options=(), **fields):
    table = {
        "cities": {**dict.fromkeys(CITIES, ""), **dict(cities)},
        "hands": {"ussr": ussr, "usa": usa},
        "to_move": "ussr",
        **fields,
    }
    record = {"game": "2x62", "options": dict(options), "position": table, "moves": moves(play)}
    return referee.parse(record)


def new_game(play="", *, options=(), **fields):
    setup = {
        "hands": {"ussr": "MM AA M$T CF", "usa": "$$ MR A$T AR"},
        "market": "CM RR MA $T",
        "deck": "MMR AAA C$ RT",
        **fields,
    }
    record = {"game": "2x62", "options": dict(options), "setup": setup, "moves": moves(play)}
    return referee.parse(record)


def broken(record):
    """The number of the illegal move and its rule, or None."""
    verdict = referee.check(record)
    if verdict.status == "legal":
        return None
    first = verdict.violations[0]
    return first.move, first.rule.removeprefix("deterrence-2x62.")


def random_position(rng, *, hand=2, supply="none", fixed=0.6, **fields):
    """A small table near a decision. Most top cards are fixed, to keep brute force short."""
    pool = [*Counter(STAND_IN_DECK).elements(), *["CMR", "CMRR", "MR"] * 4]

    def cards(number):
        return rng.choices(pool, k=number)

    cities = {city: cards(rng.choice([1, 2, 2, 2, 2, 2, 3])) for city in CITIES}
    for stack in cities.values():
        if rng.random() < fixed:
            stack[-1] += "F"
    options = {
        "mode": "general" if supply == "general" else "standard",
        "retaliation": rng.choice(["separate", "combined"]),
        "peace_needs": rng.choice(["investments", "score"]),
    }
    market = {"none": [], "standard": cards(2), "general": [cards(2), cards(1), []]}[supply]
    given = {
        "treaties": {rng.choice(["ussr", "usa"]): rng.choice([0, 0, 0, 0, 0, 1, 1, 2, 3])},
        "to_move": rng.choice(["ussr", "usa"]),
        "market": market,
        "deck": cards(rng.randrange(2)) if market else [],
        "ussr": cards(hand),
        "usa": cards(rng.randint(0, min(2, hand))),
    }
    given |= fields
    if given["to_move"] == "usa":
        given["ussr"], given["usa"] = given["usa"], given["ussr"]
    return position(cities, options=options, **given)


def table_of(record):
    return GAME.replay(record)
