"""The rulebook's numbers, stated here without the referee's tables."""

import pytest

import referee
from tests.referee.three_phase_war.helpers import (
    NUCLEAR,
    POST,
    PRE,
    attack,
    bomb,
    build,
    defend,
    game,
    launch,
    patrol,
    position,
    replay,
    resolve,
)

FACES = range(1, 7)


def is_legal(record):
    return referee.check(record).status == "legal"


def test_two_or_more_sides_have_three_regions_of_three_agglomerations():
    def setup(sides, regions):
        return {f"S{side}": [f"R{side}-{n}" for n in range(regions)] for side in range(sides)}

    sizes = [(s, r) for s in (1, 2, 3) for r in (2, 3, 4) if is_legal(game(setup=setup(s, r)))]
    assert sizes == [(2, 3), (3, 3)]
    assert set(replay(game()).holdings.values()) == {(3, 0, 0, 0)}


@pytest.mark.parametrize(
    ("most", "record"),
    [
        (9, lambda n: game(build("Red", "R1", abm=1, silos=1, bases=n - 2))),
        (3, lambda n: game(patrol("Red", "R1"), bomb("Red", "B1", count=n - 1))),
        (7, lambda n: position(NUCLEAR, {"R1": {"population": n}, "R2": {"population": 0}})),
        (4, lambda n: position(NUCLEAR, {"R1": {"population": n}, "R2": {"population": 4}})),
        (9, lambda n: position(NUCLEAR, {"R1": {"silos": n}})),
        (6, lambda n: position(NUCLEAR, {}, score={"Red": n})),
        (6, lambda n: position(NUCLEAR, {}, score={"Red": -n})),
        (36, lambda n: position(POST, {}, score={"Red": n})),
        (9, lambda n: position(POST, {}, score={"Red": -n})),
    ],
)
def test_the_limits_of_orders_and_positions(most, record):
    assert (is_legal(record(most)), is_legal(record(most + 1))) == (True, False)


def test_a_patrol_hits_on_3_to_6():
    def is_hit(face):
        war = replay(game(patrol("Blue", "B1"), bomb("Red", "B1"), resolve(PRE, face)))
        return war.holdings["B1"].population == 3

    assert [face for face in FACES if is_hit(face)] == [3, 4, 5, 6]


def test_an_abm_system_hits_on_3_to_6_and_a_warhead_destroys_three():
    def after(face):
        regions = {"R1": {"silos": 1}, "B1": {"population": 5, "abm": 1}}
        war = replay(position(NUCLEAR, regions, launch("Red", "B1"), resolve(NUCLEAR, face)))
        return war.holdings["B1"].population, war.score["Red"], war.score["Blue"]

    assert [after(face) for face in FACES] == [(2, 6, -3)] * 2 + [(5, 0, 0)] * 4


def test_an_army_hits_on_4_to_6():
    def takes_it(face):
        regions = {"R1": {"bases": 2}, "B1": {"bases": 1}}
        orders = attack("Red", "B1", 2), defend("Blue", "B1")
        return is_legal(position(POST, regions, *orders, resolve(POST, face, 1, 1)))

    assert [face for face in FACES if takes_it(face)] == [4, 5, 6]


def test_a_die_has_six_faces():
    with pytest.raises(referee.Unreadable):
        referee.parse(game(resolve(PRE, 7)))


@pytest.mark.parametrize(("launched", "outcome"), [(21, "unfinished"), (22, "all-lose")])
def test_22_missiles_bring_winter(launched, outcome):
    silos = {region: {"silos": 9} for region in ("R1", "B1", "G1")}
    orders = launch("Red", "B2", 9), launch("Blue", "R2", 9), launch("Green", "R3", launched - 18)
    assert referee.check(position(NUCLEAR, silos, *orders, resolve(NUCLEAR))).outcome == outcome


def test_all_that_stands_in_a_captured_region_is_worth_a_point():
    regions = {"R1": {"bases": 1}, "B1": {"population": 7, "abm": 1, "silos": 2, "bases": 4}}
    assert replay(position(POST, regions, attack("Red", "B1"), resolve(POST))).score["Red"] == 14
