"""strike and batteries, against trying every plan with every fall of the dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import referee
import solver
from tests.referee.three_phase_war.helpers import (
    FIXTURES,
    NUCLEAR,
    POST,
    PRE,
    SIDES,
    build,
    game,
    launch,
    position,
    relocate,
    replay,
    resign,
    resolve,
)
from tests.solver.three_phase_war.helpers import by_enumeration

READINGS = ["per-warhead", "per-system"]


@cache
def dead(population, abm, aims, reading):
    regions = {"R1": {"silos": 9}, "B1": {"population": population, "abm": abm}}
    launches = [launch("Red", "B1", 1, aim) for aim in aims]
    war = replay(position(NUCLEAR, regions, *launches, options={"abm_rolls": reading}))
    return -by_enumeration(war).get(("score", "Blue"), 0)


def salvo(number):
    return ("population",) * number


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("seed", range(6))
def test_no_other_strike_scores_more(seed, reading):
    rng = Random(seed)
    targets = {
        region: {"population": population, "abm": rng.randint(0, 2)}
        for side in ("Blue", "Green")
        for region, population in zip(SIDES[side], rng.choice([(1, 1, 7), (4, 2, 3)]), strict=True)
    }
    record = position(NUCLEAR, {"R1": {"silos": 4}, **targets}, options={"abm_rolls": reading})

    def worth(shares):
        return sum(2 * dead(*targets[r].values(), salvo(n), reading) for r, n in shares.items())

    plan = solver.solve("strike", record, side="Red").plan
    best = max(worth(Counter(aims)) for aims in combinations_with_replacement(targets, 4))
    assert Fraction(plan.points.exact) == best
    assert worth({target.region: target.missiles for target in plan.targets}) == best


def test_a_strike_wastes_no_missile():
    plan = solver.solve("strike", position(NUCLEAR, {"R1": {"silos": 9}}), side="Red").plan
    assert (plan.missiles, plan.points.exact) == (6, "12")


@pytest.mark.parametrize(("others", "safe"), [(12, 9), (13, 8), (21, 0), (22, None)])
def test_the_missiles_that_cannot_bring_winter(others, safe):
    record = position(NUCLEAR, {"R1": {"silos": 9}, "B1": {"silos": 6}, "G1": {"silos": 6}})
    for side in "XY":
        silos = (others - 12 + (side == "X")) // 2
        record["position"]["sides"][side] = {
            f"{side}{n}": {"population": 3, "silos": silos * (n == 0)} for n in range(3)
        }
    answer = solver.solve("strike", record, side="Red")
    assert (answer.other_silos, answer.safe_missiles) == (others, safe)
    assert answer.plan.risks_winter == (safe != 9)
    assert (answer.safe_plan and answer.safe_plan.missiles) == safe


def test_fewer_missiles_may_be_asked_about():
    answer = solver.solve("strike", (FIXTURES / "brink-of-winter.json").read_text(), missiles=1)
    assert [(t.region, t.points.exact) for t in answer.plan.targets] == [("Islands", "6")]


@pytest.mark.parametrize(
    ("question", "flags"), [("strike", {}), ("batteries", {"missiles": 2})], ids=str
)
def test_an_answer_does_not_depend_on_secret_orders(question, flags):
    known = (build("Red", "R1", silos=3), build("Blue", "B1", silos=2, abm=1), resolve(PRE))
    secret = game(*known, launch("Blue", "G1", 2))
    assert solver.solve(question, secret, side="Red", **flags) == solver.solve(
        question, game(*known), side="Red", **flags
    )


def placements(systems):
    return [numbers for numbers in product(range(systems + 1), repeat=3) if sum(numbers) == systems]


def raids_of(missiles):
    warheads = list(product(range(3), ("population", "facilities")))
    return {
        tuple(tuple(aim for at, aim in order if at == region) for region in range(3))
        for order in product(warheads, repeat=missiles)
    }


@pytest.mark.parametrize("reading", READINGS)
def test_no_other_placement_loses_less(reading):
    populations = (1, 5, 3)
    record = game(relocate("Red", "R1", "R2", 2), options={"abm_rolls": reading})
    flags = {"attack": ["r2=1:facilities", "R2=2", "R3=1"], "missiles": 3, "under": "2,5"}
    answer = solver.solve("batteries", record, side="Red", **flags)

    def loss(placement, raid):
        return sum(map(dead, populations, placement, raid, [reading] * 3))

    stated = [((), ("facilities", *salvo(2)), salvo(1))]
    for defence, raids in ((answer.stated, stated), (answer.worst, raids_of(3))):
        for plan in defence.plans[:5]:
            worst = {p: max(loss(p, raid) for raid in raids) for p in placements(plan.systems)}
            chosen = tuple(plan.placement.values())
            assert Fraction(plan.loss.exact) == min(worst.values()) == worst[chosen]
        below = [plan.systems for plan in defence.plans if plan.loss.value < 2.5]
        assert defence.fewest == min(below, default=None)


@pytest.mark.parametrize("reading", READINGS)
def test_where_held_regions_score_the_loss_is_all_that_the_final_score_lacks(reading):
    options = {"abm_rolls": reading, "score_regions": "held"}
    home = [{"population": 4, "silos": 4}, {"population": 1, "bases": 2}, {"population": 4}]
    record = position(NUCLEAR, dict(zip(SIDES["Red"], home, strict=True)), options=options)
    answer = solver.solve("batteries", record, side="Red", missiles=3, attack=["R1=2:facilities"])

    @cache
    def lost(at, abm, aims):
        def score(*launches):
            regions = {"R1": {**home[at], "abm": abm}, "B1": {"silos": 3}}
            war = replay(position(NUCLEAR, regions, *launches, options=options))
            return by_enumeration(war).get(("score", "Red"), 0)

        return score() - score(*(launch("Blue", "R1", 1, aim) for aim in aims))

    def loss(placement, raid):
        return sum(map(lost, range(3), placement, raid))

    stated = [(("facilities",) * 2, (), ())]
    for defence, raids in ((answer.stated, stated), (answer.worst, raids_of(3))):
        for plan in defence.plans[:4]:
            best = min(max(loss(p, raid) for raid in raids) for p in placements(plan.systems))
            assert Fraction(plan.loss.exact) == best
            assert loss(plan.placement.values(), plan.aims.values()) == best
    assert answer.stated.plans[0].loss.exact == "4"


def test_where_held_regions_score_the_worst_missile_may_aim_at_facilities():
    regions = {"R1": {"population": 7, "silos": 7}}
    record = position(NUCLEAR, regions, options={"score_regions": "held"})
    undefended = solver.solve("batteries", record, side="Red", missiles=1).worst.plans[0]
    assert (undefended.loss.exact, undefended.aims["R1"]) == ("7", ("facilities",))


def test_the_loss_must_be_strictly_under_the_figure():
    def fewest(under):
        flags = {"attack": ["R1=1"], "under": under}
        return solver.solve("batteries", game(), side="Red", **flags).stated.fewest

    assert [fewest(under) for under in ("3.01", "3", "1")] == [0, 1, None]


def test_plans_beyond_the_budget_are_marked_and_an_empty_region_gets_no_system():
    record = position(NUCLEAR, {"R1": {"population": 0}, "R2": {"silos": 4, "bases": 3}})
    plans = solver.solve("batteries", record, side="Red", missiles=21).worst.plans
    assert [plan.systems for plan in plans if plan.affordable] == [0, 1, 2]
    assert {plan.placement["R1"] for plan in plans} == {0}


@pytest.mark.parametrize(
    ("question", "record", "flags", "words"),
    [
        ("strike", game(), {}, "not known until the pre-nuclear phase is resolved"),
        ("strike", position(POST, {}), {}, "the nuclear phase is over"),
        ("strike", position(NUCLEAR, {}, resign("Red")), {}, "Red has left the game"),
        ("strike", position(NUCLEAR, {}), {"missiles": -1}, "from 0 to 0, the silos that Red has"),
        ("batteries", position(POST, {}), {"missiles": 1}, "the nuclear phase is over"),
        ("batteries", game(), {}, "say what to defend against"),
        ("batteries", game(), {"missiles": 22}, "more bring nuclear winter"),
        ("batteries", game(), {"attack": ["R1=11", "R2=11"]}, "more bring nuclear winter"),
        ("batteries", game(), {"attack": ["R1"]}, "write --attack as REGION=N"),
        ("batteries", game(), {"attack": ["B1=1"]}, "B1 belongs to Blue"),
        ("batteries", game(), {"attack": ["Moon=1"]}, "unknown region"),
        ("batteries", game(), {"attack": ["R1=1:silos"]}, "unknown target"),
        ("batteries", game(), {"missiles": 1, "under": "1/0"}, "--under takes points"),
    ],
)
def test_refusals(question, record, flags, words):
    with pytest.raises(referee.Unreadable, match=words):
        solver.solve(question, record, side="Red", **flags)


def test_a_strike_of_more_missiles_than_silos_fires_what_there_is():
    record = position(NUCLEAR, {"R1": {"silos": 2}})
    answer = solver.solve("strike", record, side="Red", missiles=5)
    assert answer.plan == solver.solve("strike", record, side="Red").plan
    assert "Red has 2 silos, and so cannot fire 5 missiles." in answer.notes
