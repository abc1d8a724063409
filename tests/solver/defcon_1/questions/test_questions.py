"""Positions with a known answer, each of which needs one idea."""

import json

import msgspec
import pytest

import referee
import solver
from referee.defcon_1.packs.pack import Choice
from solver.deadline import Deadline
from solver.defcon_1.plans import ExhaustiveSearch
from tests.referee.defcon_1.helpers import FIXTURES, NUCLEAR, at, example, m, table_of, then

LANDING = json.loads((FIXTURES / "landing.json").read_text(encoding="utf-8"))
FIRST_STRIKE = json.loads((FIXTURES / "first-strike.json").read_text(encoding="utf-8"))


def world(links, areas, *, own=None, wp=None, mains=(), **position):
    """A map of its own, from chains such as "A-B-S1". The places named S are seas."""
    chains = [chain.split("-") for chain in links.split()]
    places = dict.fromkeys(place for chain in chains for place in chain)
    pack = {
        "areas": {p: {"main": "WP" if p in mains else None} for p in places if p[0] != "S"},
        "seas": {p: {} for p in places if p[0] == "S"},
        "links": [{"from": c[n], "to": [c[n + 1]]} for c in chains for n in range(len(c) - 1)],
        "space": [{"name": "ORBIT", "owner": "AA", "satellite": True}],
    }
    blocs = {"AA": {"oil": 5, **(own or {})}, "WP": wp or {}}
    return at("naval", blocs, areas, pack=pack, space_race=1, **position)


LAUNCHER = {"special": {"tactical-launcher": 1}}
PUZZLES = {
    "a swap brings the strong unit forward": (
        world("A-B-X", {"A": "AA armored", "B": "AA motorized", "X": "mechanized"}),
        ["swap", "attack"],
    ),
    "an advance makes room": (
        world("A-B-X B-Y", {"A": "AA armored", "B": "AA armored", "X": "WP", "Y": "WP"}),
        ["attack", "advance", "move", "attack"],
    ),
    "a frigate crosses before the cruiser stops there": (
        world(
            "S1-S2-S3 S4-S2 A-S3 S2-X",
            {"S1": "AA frigate", "S4": "AA cruiser", "A": "AA motorized", "X": "WP"},
        ),
        ["move", "move", "attack"],
    ),
    "a ship is sunk to open the sea": (
        world(
            "S1-S2 A-S2-X", {"S1": "AA cruiser", "S2": "WP frigate", "A": "AA armored"}, defcon=4
        ),
        ["attack", "advance", "attack"],
    ),
    "bombing leaves nothing to support": (
        world(
            "S1-X-A", {"S1": "AA cruiser", "A": "AA motorized", "X": "WP motorized"}, wp=LAUNCHER
        ),
        ["bomb", "attack"],
    ),
    "a satellite gives a second move": (
        world(
            "A-B-C-X", {"A": "AA armored", "B": "AA", "C": "AA"}, own={"special": {"satellite": 1}}
        ),
        ["move", "move", "attack"],
    ),
    "order is restored on the way": (
        world("A-B-X D-B", {"A": "AA motorized", "B": "AA I-1", "D": "AA mechanized", "X": "WP"}),
        ["attack", "move", "attack"],
    ),
    "a conquest elsewhere brings DEFCON 2": (
        world(
            "A-X B-Z",
            {"A": "AA armored", "B": "AA armored", "Z": "WP"},
            mains="X",
            defcon=3,
            defcon_space=4,
        ),
        ["attack", "attack"],
    ),
    "a second wave finds the launcher gone": (
        world(
            "A-X-B", {"A": "AA mechanized", "B": "AA mechanized", "X": "WP motorized"}, wp=LAUNCHER
        ),
        ["attack", "attack"],
    ),
}


@pytest.mark.parametrize("idea", PUZZLES)
def test_conquer_finds_the_idea(idea):
    record, kinds = PUZZLES[idea]
    answer = solver.solve("conquer", record, area=[p for p in "XY" if p in record["pack"]["areas"]])
    assert [move.do for move in answer.moves] == kinds
    assert (answer.oil, answer.is_least) == (kinds.count("attack") + kinds.count("bomb"), True)


def test_a_plan_is_a_record_that_the_referee_accepts():
    answer = solver.solve("conquer", example(2), after=0, objective="O8")
    record = example(2) | {"moves": msgspec.to_builtins(answer.moves)}
    assert (answer.oil, referee.check(record).winner) == (1, "AA")


def test_a_plan_may_begin_with_the_advance_that_is_open():
    record = then(PUZZLES["an advance makes room"][0], m("AA attack", "B", "X"))
    answer = solver.solve("conquer", record, area=["Y"])
    assert [move.do for move in answer.moves] == ["advance", "move", "attack"]


def test_a_plan_changes_course_where_the_defender_engages():
    answer = solver.solve("conquer", LANDING, area=["cuba", "venezuela"])
    assert (answer.oil, answer.is_least, len(answer.fallbacks)) == (4, True, 2)


def test_the_plain_search_gives_a_plan_with_its_fallback():
    record, _ = PUZZLES["a second wave finds the launcher gone"]
    search, table = ExhaustiveSearch("AA", [Choice(1, ["X"])], Deadline()), table_of(record)
    assert (search.is_sure(table, 1), search.is_sure(table, 2)) == (False, True)
    plan = search.plan(table, 2)
    assert (plan.oil, [(each.move, each.engaged) for each in plan.fallbacks]) == (2, [(1, 1)])


def test_what_cannot_be_taken_names_the_defence():
    record = world("A-X", {"A": "AA mechanized", "X": "WP motorized"}, wp=LAUNCHER)
    answer = solver.solve("conquer", record, area=["X"])
    assert not answer.possible
    assert answer.reason.endswith("whenever they are behind in X.")


def test_no_time_proves_nothing():
    with pytest.raises(solver.OutOfTime):
        solver.solve("conquer", LANDING, area=["cuba"], time_limit=0)


@pytest.mark.parametrize(
    ("question", "record", "flags", "message"),
    [
        ("conquer", LANDING, {}, "--area or --objective"),
        ("conquer", LANDING, {"area": ["A2"]}, "is a sea"),
        ("conquer", example(2), {"area": ["CUBA"]}, "the game is over"),
        ("battle", LANDING, {"to": "CUBBA"}, 'did you mean "CUBA"'),
        ("coup", example(11), {"after": 1}, "NAM is to contest"),
        ("strike", FIRST_STRIKE, {"against": ["WP"]}, "unknown opponent of WP"),
    ],
)
def test_a_bad_question_is_unreadable(question, record, flags, message):
    with pytest.raises(referee.Unreadable, match=message):
        solver.solve(question, record, **flags)


def test_a_battle_counts_the_support_that_is_sure():
    [battle] = solver.solve("battle", example(24), after=0, from_="I1", to="MM").battles
    assert (battle.verdict, battle.least, battle.needs) == ("stoppable", 1, 2)


@pytest.mark.parametrize(
    ("enemy", "defcon", "obstacle"),
    [
        ({}, 1, None),
        ({"defcon_score": 9}, 1, "AA fires first"),
        ({"defcon_score": 8}, 1, "AA fires first"),
        (
            {"technologies": [*NUCLEAR, "SSN", "SSBN"], "special": {"ssbn": 1}, "ssbn_missiles": 1},
            1,
            "aboard an SSBN",
        ),
        ({}, 2, "Strikes need DEFCON 1"),
    ],
)
def test_a_first_strike_is_safe_only_if_nothing_can_answer(enemy, defcon, obstacle):
    position = FIRST_STRIKE["position"]
    blocs = position["blocs"] | {"AA": position["blocs"]["AA"] | enemy}
    record = at("production", blocs, position["areas"], defcon=defcon)
    answer = solver.solve("strike", record)
    assert answer.safe == (obstacle is None)
    assert [obstacle in text for text in answer.obstacles] == [True] * bool(obstacle)
    assert (answer.most.damage.total, answer.disarming.damage.missiles) == (15, 2)


def test_a_reach_may_name_a_territory_by_several_of_its_areas():
    pack = {
        "extends": "stand-in-1",
        "areas": {"CUBA": {"silo": True, "reach": ["USA I", "USA II"]}},
    }
    assert solver.solve("strike", FIRST_STRIKE | {"pack": pack}).most.damage.total == 15


@pytest.mark.parametrize(("reach", "safe"), [(["A"], False), (["B"], True)])
def test_a_third_bloc_that_fires_first_can_spoil_a_strike(reach, safe):
    reaches = {"A": ["B"], "B": ["A"], "C": reach}
    pack = {"areas": {key: {"silo": True, "reach": to} for key, to in reaches.items()}}
    scores = {"AA": 2, "WP": 1, "NAM": 3}
    blocs = {bloc: {"technologies": NUCLEAR, "defcon_score": n} for bloc, n in scores.items()}
    areas = {key: {"bloc": bloc, "missiles": 1} for key, bloc in zip("ABC", blocs, strict=True)}
    record = at("production", blocs, areas, pack=pack, defcon=1)
    assert solver.solve("strike", record, against=["WP"]).safe == safe


def test_a_bloc_restores_order_in_its_own_area_of_an_allys_colour():
    record = world(
        "A-B-X D-B",
        {"A": "AA motorized", "B": "AA I-1", "D": "AA mechanized", "X": "WP"},
        options={"mode": "chinese-civil-war"},
        sides_with="AA",
    )
    record["position"]["blocs"]["PRC"] = {}
    record["pack"]["areas"]["B"]["main"] = "PRC"
    assert solver.solve("conquer", record, area=["X"]).oil == 2


def test_an_empty_answer_says_what_is_in_the_way():
    record = world("A-X B-Y", {"A": "AA armored", "Y": "I-1"}, own={"oil": 0})
    assert "An attack costs 1 oil, but AA has 0 oil." in solver.solve("battle", record).notes
    assert "Y is at Instability I." in solver.solve("coup", record).notes[-1]
