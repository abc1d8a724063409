import pytest

import referee
import solver
from tests.referee.defcon_1.helpers import NUCLEAR, at, broken_rule, ends, has, m, table_of


def having(effect, phase, areas, *moves, held=None, developed=True, **technology):
    """AA has a technology with that effect, on the stand-in's map."""
    technology = {"steps": [1], "passive": [effect] if effect else [], **technology}
    pack = {"extends": "stand-in-1", "blocs": {"AA": {"technologies": {"NEW": technology}}}}
    own = {"influence": 3, "research": 3, "oil": 3, "uranium": 3} | (held or {})
    own["technologies"] = own.get("technologies", []) + ["NEW"] * developed
    return at(phase, {"AA": own, "WP": {}}, areas, *moves, pack=pack, defcon=1)


EVEN = {"USA II": "mechanized", "GUATEMALA": "WP mechanized"}
ATTACK = m("AA attack", "USA II", "GUATEMALA")
STRONGER = {"kind": "strength", "change": 1}
ARMED = {"technologies": NUCLEAR}


@pytest.mark.parametrize(
    ("limits", "developed", "status"),
    [
        ({}, True, "legal"),
        ({}, False, "illegal"),
        ({"unit": "mechanized", "when": "attack"}, True, "legal"),
        ({"unit": "armored"}, True, "illegal"),
        ({"when": "defence"}, True, "illegal"),
    ],
)
def test_strength_counts_where_the_pack_says(limits, developed, status):
    record = having(STRONGER | limits, "ground", EVEN, ATTACK, developed=developed)
    assert referee.check(record).status == status


@pytest.mark.parametrize(
    ("action", "resource", "left", "phase", "areas", "move"),
    [
        ("develop", "research", 3, "research", {}, m("AA develop", "TSAR")),
        ("activate", "research", 2, "research", {}, m("AA activate", "BRD II")),
        ("space", "research", 3, "research", {}, m("AA space")),
        ("coup", "influence", 3, "coups", {"CONGO": "I-2"}, m("AA coup", "CONGO")),
        ("destabilize", "influence", 3, "coups", {}, m("AA destabilize", "CONGO")),
        ("upgrade", "oil", 3, "production", {}, m("AA upgrade", "USA II")),
        ("arm", "uranium", 1, "missiles", {}, m("AA arm", "BRD II")),
        ("attack", "oil", 3, "ground", {"USA II": "motorized"}, ATTACK),
        (
            "bomb",
            "oil",
            3,
            "naval",
            {"A4": "AA cruiser", "CUBA": "motorized"},
            m("AA bomb", "A4", ["CUBA"]),
        ),
    ],
)
def test_every_price_can_be_lowered(action, resource, left, phase, areas, move):
    effect = {"kind": "cost", "action": action, "resource": resource, "change": -1}
    record = having(effect, phase, areas, move, held=ARMED)
    record["pack"]["blocs"]["AA"]["technologies"]["TSAR"] = {"steps": [1]}
    assert has(table_of(record), "AA", resource) == left


def test_a_dearer_coup_is_in_the_answer():
    record = having({"kind": "cost", "action": "coup", "change": 1}, "coups", {"CONGO": "I-2"})
    [plan] = solver.solve("coup", record, area="CONGO").coups
    assert (plan.cost, plan.influence) == (2, 2)


def test_income_rises():
    effect, broke = {"kind": "income", "resource": "influence", "change": 1}, {"influence": 0}
    with_it, without = (
        table_of(having(effect, "ground", {}, *ends("AA", "WP"), held=broke, developed=developed))
        for developed in (True, False)
    )
    assert has(with_it, "AA", "influence") == has(without, "AA", "influence") + 1


def test_a_unit_moves_further():
    effect, move = {"kind": "range", "change": 1}, m("AA move", "ALASKA", "USA II")
    areas = {"ALASKA": "mechanized"}
    assert referee.check(having(effect, "ground", areas, move)).status == "legal"
    assert referee.check(having(effect, "ground", areas, move, developed=False)).status == "illegal"


def test_a_silo_reaches_further_for_the_referee_and_the_solver():
    effect = {"kind": "range", "reach": ["CONGO"], "areas": ["ALASKA"]}
    areas = {"ALASKA": {"missiles": 1}, "USA III": {"missiles": 1}, "CONGO": "WP armored"}
    answer = solver.solve("strike", having(effect, "strikes", areas, held=ARMED))
    assert ("ALASKA", ["CONGO"]) in [(move.silo, move.areas) for move in answer.most.moves]
    other_silo = m("AA strike", "a-bomb", ["CONGO"], "USA III")
    assert broken_rule(having(effect, "strikes", areas, other_silo, held=ARMED)) == "nuclear.reach"


def test_free_text_is_named_by_verdicts_and_answers():
    record = having(None, "ground", EVEN, m("AA use", "NEW"), text="Fly", held={"missions": ["M4"]})
    note = 'AA\'s NEW also says "Fly", which only a ruling applies.'
    verdict, answer = referee.check(record), solver.solve("conquer", record, area=["GUATEMALA"])
    assert (verdict.status, note in verdict.notes, note in answer.notes) == ("legal", True, True)
    assert answer.left_out == ["the mission M4", "the technology NEW"]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"kind": "strength"}, 'needs "change"'),
        ({"kind": "income", "change": 1}, 'needs "resource"'),
        ({"kind": "strength", "change": 1, "action": "coup"}, 'takes no "action"'),
        ({"kind": "cost", "change": 1, "action": "upgrade"}, "is oil or research"),
        ({"kind": "cost", "change": 1, "action": "coup", "unit": "armored"}, 'takes no "unit"'),
        ({"kind": "range", "change": 1, "reach": ["CUBA"]}, 'or else "change"'),
        ({"kind": "range", "reach": ["CUBA"], "areas": ["CONGO"]}, "no silo in CONGO"),
    ],
)
def test_an_effect_that_would_do_nothing_is_unreadable(effect, words):
    with pytest.raises(referee.Unreadable, match=words):
        table_of(having(effect, "ground", {}))
