from collections import Counter
from itertools import product
from math import inf
from random import Random

import pytest

import solver
from referee.defcon_1 import moves
from tests.referee.defcon_1.helpers import at, table_of
from tests.solver.defcon_1 import brute_force
from tests.solver.defcon_1.brute_force import (
    LANDS,
    SEAS,
    results,
    small_landing,
    small_pack,
    small_siege,
    small_war,
    with_passives,
)


def compare_conquest(seed, make):
    """The kind of answer that `conquer` gave, once it is found to be right."""
    rng = Random(seed)
    record = make(rng)
    table = table_of(record)
    foreign = [land for land in LANDS if table.owner.get(land) != "AA"]
    among = rng.sample(foreign, min(len(foreign), rng.randint(1, 3)))
    count = min(len(among), rng.randint(1, 2))
    if not among:
        return "nothing to take"
    board = record["pack"].setdefault("blocs", {}).setdefault("AA", {})
    board["objectives"] = {"O": {"choices": [{"count": count, "among": among}]}}
    truth = brute_force.least_oil(
        table, lambda t: sum(t.owner.get(a) == "AA" for a in among) >= count
    )
    try:
        answer = solver.solve("conquer", record, objective="O")
    except solver.OutOfTime:
        return "undecided"
    oil = answer.oil if answer.possible else inf
    assert oil == truth if answer.is_least else oil >= truth, seed
    return "unproved" if not answer.is_least else "plan" if answer.possible else "impossible"


@pytest.mark.parametrize(
    ("make", "seeds"),
    [
        (small_war, range(100, 124)),
        (small_siege, range(10)),
        (small_landing, range(16)),
        (with_passives, range(24)),
    ],
)
def test_conquer(make, seeds):
    kinds = Counter(compare_conquest(seed, make) for seed in seeds)
    assert kinds.keys() == {"plan", "impossible"}


@pytest.mark.parametrize("make", [small_war, with_passives])
def test_battle(make):
    verdicts = Counter()
    for seed in range(40):
        record = make(Random(seed))
        table = table_of(record)
        truth = {
            (origin, to): brute_force.wins_fight(after)
            for origin, to in product(table.forces, LANDS + SEAS)
            for after in results(table, [moves.Attack("AA", origin, to)])
        }
        battles = solver.solve("battle", record).battles
        assert {(b.source, b.to): b.verdict == "certain" for b in battles} == truth
        verdicts.update(truth.values())
    assert min(verdicts[True], verdicts[False]) >= 10


def test_coup():
    needs = set()
    for seed in range(40):
        rng = Random(seed)
        blocs = {bloc: {"influence": rng.randint(0, 4)} for bloc in ("AA", "WP", "FR")}
        areas = {"B": rng.choice(["I-2", "I-2", "FR I-2"])}
        record = at("coups", blocs, areas, pack=small_pack(rng), initiative=rng.sample([*blocs], 3))
        table, enough = table_of(record), []
        for influence in range(8):
            table.powers["AA"].resources["influence"] = influence
            begun = results(table, [moves.Coup("AA", "B")])
            enough += [influence for after in begun if brute_force.wins_struggle(after, "B")]
        [plan] = solver.solve("coup", record, area="B").coups
        assert plan.influence == min(enough, default=None)
        assert plan.certain == (blocs["AA"]["influence"] in enough)
        needs.add(plan.influence)
    assert len(needs) >= 6


def worth(table, places):
    units = sum(table.forces[place].strength for place in places if place in table.forces)
    factories = sum(place in LANDS and table.has_factory(place) for place in places)
    return units + factories + sum(len(table.icons(p)) + table.missiles.get(p, 0) for p in places)


def test_strike():
    safe = Counter()
    for seed in range(30):
        rng = Random(seed)
        areas = {
            land: {
                "bloc": "WP",
                "unit": rng.choice([None, "armored"]),
                "missiles": int(rng.random() < 0.4),
            }
            for land in LANDS[:4]
        }
        areas |= {land: {"bloc": "AA", "missiles": rng.randint(0, 1)} for land in LANDS[4:]}
        own = {
            "technologies": rng.sample(["A-BOMB", "H-BOMB", "TSAR BOMBA"], rng.randint(1, 2)),
            "special": {"ssbn": 1},
            "ssbn_missiles": rng.randint(0, 1),
        }
        record = at(
            "strikes",
            {"AA": own, "WP": {}},
            areas | {"S1": "WP cruiser"},
            pack=small_pack(rng),
            defcon=1,
        )
        table, theirs = table_of(record), [*LANDS[:4], "S1"]
        outcomes = [
            (worth(table, theirs) - worth(after, theirs), not any(map(after.missiles.get, theirs)))
            for after in brute_force.after_any_strikes(table)
        ]
        answer = solver.solve("strike", record)
        assert answer.most.damage.total == max(damage for damage, _ in outcomes)
        disarming = max((damage for damage, disarms in outcomes if disarms), default=None)
        assert (answer.disarming and answer.disarming.damage.total) == disarming
        safe[answer.safe] += 1
    assert min(safe[True], safe[False]) >= 5
