from itertools import combinations_with_replacement
from random import Random

import pytest

import solver
from referee.twilight_struggle.countries import COUNTRIES_IN
from referee.twilight_struggle.rules.placement import cost, open_to_placement
from referee.twilight_struggle.rules.scoring import LEVELS
from solver.twilight_struggle.questions.score import region_score
from tests.referee.twilight_struggle.helpers import SU, US, position, table_of
from tests.referee.twilight_struggle.helpers import amounts as at

REGIONS = ["asia", "middle-east", "central-america", "south-america", "africa"]


def every_placement(table, side, region, ops):
    """Each placement of up to so many Ops, as its cost and the region's scoring after it."""
    countries = [each for each in open_to_placement(table, side) if each in COUNTRIES_IN[region]]
    for size in range(ops + 1):
        for points in combinations_with_replacement(countries, size):
            after, spent = table.copy(), 0
            for country in points:
                spent += cost(after, side, country, 1)
                after.shift(side, country, 1)
            if spent <= ops:
                yield spent, region_score(after, region)


@pytest.mark.parametrize("seed", range(20))
def test_the_model_agrees_with_trying_everything(seed):
    rng = Random(seed)
    region, side = REGIONS[seed % 5], rng.choice([US, SU])
    board = {
        s: {c: rng.randint(1, 4) for c in rng.sample(COUNTRIES_IN[region], 6)} for s in (US, SU)
    }
    effects = {US: rng.sample(["shuttle-diplomacy", "formosan-resolution"], rng.randint(0, 2))}
    record = position(**board, effects=effects, to_move=side)
    tried = list(every_placement(table_of(record), side, region, 3))
    sign = 1 if side == US else -1

    swing = solver.solve("ops", record, region=region, ops=3).swing
    assert swing.vp == max(sign * (row.net - tried[0][1].net) for _, row in tried)
    for plan in solver.solve("ops", record, region=region).plans:
        rank = LEVELS.index(plan.goal)
        costs = [n for n, row in tried if LEVELS.index(getattr(row, side).level) >= rank]
        assert (plan.ops if plan.ops is not None and plan.ops <= 3 else None) == min(
            costs, default=None
        )


def test_a_contested_country_gets_cheaper():
    record = position(usa=at(afghanistan=3), effects={US: []}, ussr={})
    plan = solver.solve("ops", record, region="asia", goal="presence").plans[0]
    assert (plan.ops, plan.place) == (3, {"north-korea": 3})
    record = position(usa=at(afghanistan=3, north_korea=9))
    plan = solver.solve("ops", record, region="asia", goal="presence").plans[0]
    assert (plan.ops, plan.place) == (7, {"afghanistan": 5})


def test_reach_and_chernobyl_can_put_a_goal_out_of_reach():
    assert solver.solve("ops", position(), region="africa", goal="presence").plans[0].ops is None
    closed = position(effects={US: ["chernobyl"]}, chernobyl="europe")
    assert solver.solve("ops", closed, region="europe", goal="presence").plans[0].ops is None


def test_the_china_card_has_a_fifth_op_in_asia():
    assert solver.solve("ops", position(), card="china card", region="asia").swing.ops == 5
    assert solver.solve("ops", position(), ops=4, region="asia").swing.ops == 3


def test_europe_outweighs_any_vp():
    ussr = at(france=3, italy=1, west_germany=4, east_germany=3, poland=3, zaire=0, sudan=1)
    swing = solver.solve("ops", position(ussr=ussr), ops=1).swing
    assert (swing.place, swing.wins_europe) == ({"italy": 1}, True)
