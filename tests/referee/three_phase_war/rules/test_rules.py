"""For each rule, a record that keeps it and one that breaks it."""

from hashlib import sha256

import pytest

import referee
from referee.three_phase_war.catalogue import RULES
from tests.referee.three_phase_war.helpers import (
    NUCLEAR,
    POST,
    PRE,
    SIDES,
    attack,
    bomb,
    build,
    commit,
    defend,
    game,
    launch,
    patrol,
    position,
    relocate,
    resolve,
)

HASH = sha256(b"example").hexdigest()
RAID = (bomb("Red", "B1"), patrol("Blue", "B1"))
ARMED = {"R1": {"silos": 4, "bases": 4}, "G1": {"bases": 3}, "B2": {"bases": 2}}
SILOS = {"R1": {"silos": 9}, "B1": {"silos": 9}, "G1": {"silos": 9}}
TOWN = {**ARMED, "B1": {"population": 5, "abm": 1, "silos": 2}}


def sides(**regions):
    return {**game(), "setup": regions}


# The rule, a legal record, an illegal one, and words from the refusal.
ORDERS = [
    ("setup", sides(A=["a", "b", "c"], B=["d", "e", "f"]), sides(A=["a", "b", "c"]), "has 1 side"),
    ("setup", game(), sides(**SIDES, A=["a", "b"]), "A has 2 regions, not 3"),
    (
        "setup",
        position(NUCLEAR, {"R1": {"population": 7}}),
        position(NUCLEAR, {"R1": {"population": 8}}),
        "Red has 10 agglomerations",
    ),
    ("phase.order", game(resolve(PRE)), game(resolve(NUCLEAR)), "pre-nuclear phase is the one"),
    (
        "phase.order",
        game(patrol("Red", "R1"), resolve(PRE)),
        game(resolve(PRE), patrol("Red", "R1")),
        "too late",
    ),
    (
        "region.own",
        game(build("Red", "R1", abm=1)),
        game(build("Red", "B1", abm=1)),
        "B1 belongs to Blue",
    ),
    ("region.own", game(patrol("Red", "B1")), game(relocate("Red", "R1", "B1")), "not Red"),
    ("region.own", game(relocate("Red", "R1", "R2")), game(relocate("Red", "B1", "R1")), "not Red"),
    ("region.enemy", game(bomb("Red", "B1")), game(bomb("Red", "R1")), "Red's own region"),
    *(
        (
            "region.enemy",
            position(NUCLEAR, ARMED, order("Red", "B1")),
            position(NUCLEAR, ARMED, order("Red", "R2")),
            "R2 is Red's own",
        )
        for order in (launch, attack)
    ),
    (
        "region.emptied",
        position(NUCLEAR, {"R1": {"population": 0}}),
        position(NUCLEAR, {"R1": {"population": 0, "abm": 1}}),
        "cannot have 1 facility",
    ),
    (
        "relocate",
        game(relocate("Red", "R1", "R2", 2), relocate("Red", "R2", "R3", 4)),
        game(relocate("Red", "R1", "R2", 2), relocate("Red", "R1", "R3")),
        "R1 has 1 agglomeration and must keep one",
    ),
    ("relocate", game(), game(relocate("Red", "R1", "R2", 4)), "has 3 agglomerations, so 4"),
    ("relocate", game(), game(relocate("Red", "R1", "R1")), "to itself"),
    (
        "build.budget",
        game(build("Red", "R1", abm=3, silos=4), build("Red", "R2", bases=2)),
        game(build("Red", "R1", abm=3, silos=4), build("Red", "R2", bases=3)),
        "spent 7 of its 9 million, so cannot spend 3 more",
    ),
    (
        "build.budget",
        position(POST, {"R1": {"abm": 9}}),
        position(POST, {"R1": {"abm": 9}, "R2": {"silos": 1}}),
        "10 facilities",
    ),
    (
        "air.squadrons",
        game(patrol("Red", "R1", 2), bomb("Red", "B1")),
        game(patrol("Red", "R1", 2), bomb("Red", "B1", count=2)),
        "has 3 squadrons and has already sent 2 squadrons, so cannot send 2 more",
    ),
    (
        "launch.silos",
        game(build("Red", "R1", silos=2), resolve(PRE), launch("Red", "B1", 2)),
        game(
            build("Red", "R1", silos=2),
            bomb("Blue", "R1", "silos"),
            resolve(PRE),
            launch("Red", "B1", 2),
        ),
        "Red has 1 silo, so cannot send 2 missiles",
    ),
    (
        "launch.silos",
        game(build("Red", "R1", silos=2), launch("Red", "B1", 2)),
        game(build("Red", "R1", silos=2), launch("Red", "B1", 3)),
        "Red has 2 silos",
    ),
    (
        "army.bases",
        position(POST, ARMED, defend("Red", "B1"), attack("Red", "G1", 3)),
        position(POST, ARMED, defend("Red", "R1", 2), attack("Red", "G1", 3)),
        "Red has 4 bases and has already sent 2 armies",
    ),
    (
        "army.both-sides",
        position(POST, ARMED, defend("Red", "B1"), attack("Green", "B1")),
        position(POST, ARMED, defend("Red", "B1"), attack("Red", "B1")),
        "already defends B1",
    ),
    (
        "dice.count",
        game(*RAID, resolve(PRE, 1)),
        game(*RAID, resolve(PRE)),
        "roll 1 is missing: Blue's patrol against Red's bomber over B1",
    ),
    (
        "dice.count",
        game(*RAID, resolve(PRE, 6)),
        game(*RAID, resolve(PRE, 6, 4)),
        "ends with roll 1, Blue's patrol against Red's bomber over B1. Roll 2, a 4,",
    ),
    ("dice.count", game(resolve(PRE)), game(resolve(PRE, 3)), "calls for no roll"),
    (
        "dice.count",
        position(POST, ARMED, attack("Red", "B1"), defend("Blue", "B1"), resolve(POST, 1, 1, 4, 1)),
        position(POST, ARMED, attack("Red", "B1"), defend("Blue", "B1"), resolve(POST, 1, 1, 4)),
        "roll 4 is missing: a defending army in round 2 of Red's battle for B1",
    ),
    ("dice.commit", game(commit(PRE, HASH), *RAID), game(*RAID, commit(PRE, HASH)), "at move 1"),
    (
        "dice.commit",
        game(*RAID, commit(NUCLEAR, HASH)),
        game(build("Red", "R1", silos=1), launch("Red", "B1"), commit(NUCLEAR, HASH)),
        "at move 2",
    ),
    ("dice.commit", game(), game(commit(PRE, HASH), commit(PRE, "0" * 64)), "already"),
    ("dice.commit", game(), game(commit(PRE, HASH), commit(POST, HASH)), "the same hash"),
    *(
        ("dice.commit", game(first), game(first, second), "the same hash")
        for first, second in [
            (resolve(PRE, seed="example"), commit(POST, HASH)),
            (commit(POST, HASH), resolve(PRE, seed="example")),
            (resolve(PRE, seed="example"), resolve(NUCLEAR, seed="example")),
        ]
    ),
    ("dice.commit", game(), game(resolve(PRE), commit(PRE, HASH)), "too late"),
    (
        "dice.seed",
        game(commit(PRE, HASH.upper()), resolve(PRE, seed="example")),
        game(commit(PRE, HASH), resolve(PRE, seed="another")),
        f"but {HASH} was published",
    ),
    ("dice.seed", game(resolve(PRE)), game(commit(PRE, HASH), resolve(PRE)), "no seed is given"),
    (
        "dice.seed",
        game(*RAID, {**resolve(PRE, seed="example"), "dice": None}),
        game(*RAID, resolve(PRE, 5, seed="example")),
        "Roll 1 is given as 5, but the seed gives 1",
    ),
    (
        "announced.region",
        game(resolve(PRE, regions={"R1": {"population": 3, "held_by": "Red"}})),
        game(resolve(PRE, regions={"R1": {"population": 3, "abm": 1}})),
        "R1 has 1 ABM system, but the orders and dice leave 0",
    ),
    (
        "announced.score",
        game(resolve(PRE, score={"Red": 0})),
        game(resolve(PRE, score={"Red": 1})),
        "gives Red 1 point after the pre-nuclear phase, but the orders and dice give 0",
    ),
]


@pytest.mark.parametrize(("rule", "legal", "illegal", "words"), ORDERS)
def test_what_may_be_done(rule, legal, illegal, words):
    assert referee.check(legal).status == "legal"
    (violation,) = referee.check(illegal).violations
    assert (violation.rule, violation.move) == (f"three-phase-war.{rule}", len(illegal["moves"]))
    assert words in violation.message


def left(region, **holding):
    return {"regions": {region: holding}}


def points(**score):
    return {"score": score}


def people(number):
    return left("B1", population=number)


def held_by(side):
    return left("B1", held_by=side)


def strikes(*moves, **envelope):
    return position(NUCLEAR, TOWN, *moves, **envelope)


def battles(*moves, **envelope):
    return position(POST, TOWN, *moves, **envelope)


PER_SYSTEM, HELD = {"abm_rolls": "per-system"}, {"score_regions": "held"}
TWO_SYSTEMS = {**ARMED, "B1": {"population": 7, "abm": 2}}
DUEL = (attack("Red", "B1"), defend("Blue", "B1"))

# The rule, a record that ends in a resolution, what follows from the rule, and what does not.
OUTCOMES = [
    ("air.patrol", game(*RAID, resolve(PRE, 3)), people(3), people(2)),
    ("air.patrol", game(*RAID, resolve(PRE, 2)), people(2), people(3)),
    # A bomber that is down draws no more rolls, and a patrol never fires at its own side.
    ("air.patrol", game(*RAID, patrol("Green", "B1"), resolve(PRE, 6)), people(3), people(2)),
    ("air.patrol", game(*RAID, patrol("Red", "B1"), resolve(PRE, 1)), people(2), people(3)),
    ("air.patrol", game(*RAID, bomb("Green", "B1"), resolve(PRE, 6, 6)), people(3), people(2)),
    (
        "air.bomb",
        game(bomb("Red", "B1", "abm"), build("Blue", "B1", abm=2), resolve(PRE)),
        left("B1", population=3, abm=1),
        left("B1", abm=0),
    ),
    ("air.bomb", game(bomb("Red", "B1", "silos"), resolve(PRE)), people(3), people(2)),
    (
        "relocate",
        game(bomb("Red", "B1", count=2), relocate("Blue", "B1", "B2", 2), resolve(PRE)),
        points(Red=2, Blue=-1),
        points(Red=4),
    ),
    (
        "region.emptied",
        game(build("Blue", "B1", silos=2), bomb("Red", "B1", count=3), resolve(PRE)),
        left("B1", silos=0),
        left("B1", silos=2),
    ),
    (
        "launch.interception",
        strikes(launch("Red", "B1"), resolve(NUCLEAR, 3)),
        people(5),
        people(2),
    ),
    # A system that has hit is spent; one that has missed tries again.
    (
        "launch.interception",
        strikes(launch("Red", "B1", 2), resolve(NUCLEAR, 6)),
        people(2),
        people(5),
    ),
    (
        "launch.interception",
        strikes(launch("Red", "B1", 1, "facilities"), launch("Red", "B1"), resolve(NUCLEAR, 2, 3)),
        left("B1", population=5, abm=0, silos=0),
        people(2),
    ),
    (
        "launch.interception",
        position(NUCLEAR, TWO_SYSTEMS, launch("Red", "B1", 2), resolve(NUCLEAR, 1, 6)),
        people(4),
        people(7),
    ),
    (
        "launch.interception",
        position(
            NUCLEAR,
            TWO_SYSTEMS,
            launch("Red", "B1", 2),
            resolve(NUCLEAR, 1, 6, 6),
            options=PER_SYSTEM,
        ),
        people(7),
        people(4),
    ),
    (
        "launch.strike",
        strikes(launch("Red", "B1"), resolve(NUCLEAR, 2)),
        left("B1", population=2, abm=1, silos=2),
        people(0),
    ),
    # All launch at once, so a silo that is hit has already fired.
    (
        "launch.strike",
        position(NUCLEAR, SILOS, launch("Red", "B1"), launch("Blue", "G2"), resolve(NUCLEAR)),
        left("G2", population=0),
        left("G2", population=1),
    ),
    (
        "score.population",
        strikes(launch("Red", "B1", 3), resolve(NUCLEAR, 4), score={"Red": 1}),
        points(Red=11, Blue=-5, Green=0),
        points(Red=13),
    ),
    ("army.battle", battles(*DUEL, resolve(POST, 4, 3)), held_by("Red"), held_by("Blue")),
    ("army.battle", battles(*DUEL, resolve(POST, 3, 4)), held_by("Blue"), held_by("Red")),
    ("army.battle", battles(*DUEL, resolve(POST, 6, 6)), held_by("Blue"), held_by("Red")),
    # A side's two orders for one region make one battle.
    (
        "army.battle",
        battles(*DUEL, attack("Green", "B1"), attack("Red", "B1"), resolve(POST, 1, 6, 6)),
        held_by("Red"),
        held_by("Green"),
    ),
    (
        "army.capture",
        battles(attack("Green", "B1"), attack("Red", "B1", 4), resolve(POST)),
        held_by("Green"),
        held_by("Red"),
    ),
    (
        "army.capture",
        battles(*DUEL, attack("Green", "B1"), resolve(POST, 6, 6)),
        held_by("Green"),
        held_by("Red"),
    ),
    (
        "score.regions",
        battles(attack("Red", "B1"), resolve(POST)),
        points(Red=8, Blue=0),
        points(Blue=-5),
    ),
    (
        "score.regions",
        battles(attack("Red", "B1"), resolve(POST), options=HELD),
        points(Red=19, Blue=4, Green=6),
        points(Red=8),
    ),
]


@pytest.mark.parametrize(("rule", "record", "right", "wrong"), OUTCOMES)
def test_what_follows(rule, record, right, wrong):
    *orders, closing = record["moves"]
    assert referee.check({**record, "moves": [*orders, closing | right]}).status == "legal"
    (violation,) = referee.check({**record, "moves": [*orders, closing | wrong]}).violations
    assert violation.rule.startswith("three-phase-war.announced."), rule


def launching(number):
    """Green's one system shoots a warhead down, which still counts as launched."""
    regions = {**SILOS, "G1": {"silos": 8}, "G2": {"abm": 1}}
    salvos = [launch("Red", "G2", 9), launch("Blue", "R2", 9), launch("Green", "B2", number - 18)]
    return position(NUCLEAR, regions, *salvos, resolve(NUCLEAR, *[6] * (number < 22)))


def tied(**score):
    return position(POST, {}, resolve(POST), score=score)


# The rule, a game that is over, its result, and a claim that is wrong.
RESULTS = [
    (
        "launch.winter",
        launching(22),
        {"outcome": "all-lose", "winners": [], "ended_by": "nuclear-winter"},
        {"winner": "Red"},
    ),
    (
        "launch.winter",
        {**launching(21), "moves": [*launching(21)["moves"], resolve(POST)]},
        {"outcome": "win", "ended_by": "score"},
        {"outcome": "all-lose"},
    ),
    ("score.winner", tied(Red=-1, Blue=2, Green=1), {"winner": "Blue"}, {"winner": "Green"}),
    ("score.winner", tied(Red=2, Blue=2), {"winners": ["Blue", "Red"]}, {"winner": "Red"}),
]


@pytest.mark.parametrize(("rule", "record", "right", "wrong"), RESULTS)
def test_who_wins(rule, record, right, wrong):
    verdict = referee.check({**record, "result": right})
    assert (verdict.status, verdict.claim) == ("legal", None)
    assert referee.check({**record, "result": wrong}).status == "wrong-result", rule


def test_every_rule_has_its_cases():
    covered = {f"three-phase-war.{case[0]}" for case in ORDERS + OUTCOMES + RESULTS}
    assert covered == {rule.id for rule in RULES}
