"""Claims that fit several rewards, and the uranium that NAM may not have."""

from itertools import permutations, product
from random import Random

import pytest

import referee
from referee.defcon_1.game import GAME
from referee.state import Trace
from tests.referee.defcon_1.helpers import (
    at,
    broken_rule,
    contents,
    ends,
    has,
    m,
    new_game,
    table_of,
    then,
)

RESOURCES = ["influence", "research", "oil"]
URANIUM = {"URANIUM": {"steps": [1], "grants": ["uranium"]}}


def gives(resource, count=1):
    return {"kind": "resource", "resource": resource, "count": count}


def takes(resource=None, bloc="AA", **fields):
    return m(f"{bloc} claim", "resource", resource=resource, **fields)


def pack_of(bloc, **board):
    areas = {"North": {"main": bloc, "resources": ["uranium"]}, "South": {"main": "WP"}}
    links = [{"from": "North", "to": ["South", "Gulf"]}]
    return {"areas": areas, "seas": {"Gulf": {}}, "links": links, "blocs": {bloc: board}}


def playing(offers, *moves, bloc="AA", gains=None, held=None, **board):
    """The bloc plays a card with these offers, and then makes the moves."""
    card = {"conditions": [{"kind": "control", "areas": ["North"]}], "infinity": True}
    card |= {"rewards": [each if "of" in each else {"of": each} for each in offers]}
    pack = pack_of(bloc, missions={"Card": card | {"gains": gains or {}}}, **board)
    blocs = {bloc: {"missions": ["Card"], **(held or {})}, "WP": {}}
    return at("research", blocs, None, m(f"{bloc} mission", "Card"), *moves, pack=pack)


def test_claims_are_legal_exactly_when_some_assignment_fits_them():
    rng = Random(1)
    for _ in range(12):
        offers = [rng.sample(RESOURCES, rng.randint(1, 2)) for _ in range(3)]
        for claims in product(RESOURCES, repeat=3):
            record = playing([list(map(gives, offer)) for offer in offers], *map(takes, claims))
            fits = any(
                all(claim in offer for claim, offer in zip(claims, order, strict=True))
                for order in permutations(offers)
            )
            assert referee.check(record).status == ("legal" if fits else "illegal"), offers


def test_a_smaller_unit_that_the_card_names_needs_no_empty_pool():
    ships = [{"kind": "unit", "unit": unit} for unit in ("cruiser", "frigate")]
    claim, units = m("AA claim", "unit", unit="frigate", area="Gulf"), {"cruiser": 1, "frigate": 1}
    assert contents(table_of(playing([ships], claim, units=units)), "Gulf") == "AA frigate"
    assert broken_rule(playing([ships[:1]], claim, units=units)) == "mission.reward"


def test_an_area_in_white_is_not_refused_for_being_in_red_too():
    rewards = [{"kind": "take-control", key: ["South"]} for key in ("red", "areas")]
    claim = m("AA claim", "take-control", area="South")
    assert contents(table_of(playing([rewards], claim)), "South") == "AA"
    assert broken_rule(playing([rewards[:1]], claim)) == "defcon.level"


def test_a_later_claim_settles_how_much_an_earlier_one_gave():
    offers = [[gives("oil"), gives("research")], [gives("oil", 3)]]
    record = playing(offers, takes("oil"), takes("research"))
    table = GAME.replay(referee.parse(record), trace=(trace := Trace()))
    assert (has(table, "AA", "oil"), has(table, "AA", "research"), table.notes) == (3, 1, [])
    assert any("An earlier claim" in step.text for step in trace.steps)
    assert broken_rule(playing(offers, takes("oil", number=1), takes("research")))


def test_a_claim_that_names_no_resource_may_be_either_but_not_both():
    costs = {key: {"steps": [1], "action": {"cost": {key: 1}}} for key in ("oil", "research")}
    offer = [gives("oil"), gives("research")]
    record = playing([offer], takes(), technologies=costs, held={"technologies": [*costs]})
    assert '"number"' in referee.check(record).notes[0]
    oil, research = (m("AA use", key) for key in costs)
    assert referee.check(then(record, oil)).status == "legal"
    assert referee.check(then(record, research)).status == "legal"
    assert broken_rule(then(record, research, oil)) == "research.action"


def test_a_refusal_and_its_advice_cover_every_assignment():
    record = playing([[gives("oil"), gives("research")], [gives("oil")]], takes("oil"))
    [violation] = referee.check(refused := then(record, takes("influence"))).violations
    assert violation.message.endswith("offers 1 of 1 oil; or else 1 of 1 oil or 1 R&D.")
    advice = GAME.instead(table_of(record), referee.parse(refused).moves[-1])
    assert [line.split(": ")[-1] for line in advice[2:]] == ["oil.", "R&D."]


def test_too_many_assignments_blame_nobody():
    offer = {"of": [gives("oil", count) for count in range(1, 13)], "choose": 4}
    record = playing([offer], *[takes("oil")] * 4)
    assert referee.check(record).status == "legal"
    with pytest.raises(referee.Unreadable, match="too many ways"):
        referee.check(then(record, takes("oil", number=1)))


LAB = {"Lab": {"steps": [0], "gains": {"uranium": 1}}}
ROUTES = {
    "reward": lambda **card: playing([[gives("uranium")]], takes("uranium", "NAM"), **card),
    "card": lambda **card: playing([], gains={"uranium": 1}, **card),
    "technology": lambda **card: playing([], m("NAM develop", "Lab"), **card),
    "ruling": lambda **card: playing(
        [], m("NAM ruling", "A gift", resources={"NAM": {"uranium": 1}}), **card
    ),
    "income": lambda **card: playing([], *ends(*["NAM", *["WP", "NAM"] * 3]), **card),
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("technology", [URANIUM, {"Uranium": {"steps": [1]}}])
@pytest.mark.parametrize(("developed", "gained"), [([], 0), (["uranium"], 1)])
def test_nam_gains_uranium_only_with_the_technology(route, technology, developed, gained):
    held = {"technologies": developed}
    record = ROUTES[route](bloc="NAM", technologies=technology | LAB, held=held)
    assert has(table_of(record), "NAM", "uranium") == gained


def test_nam_starts_without_uranium_and_is_told_why():
    pack = pack_of("NAM", technologies=URANIUM, resources={"uranium": 2, "oil": 1})
    table = table_of(new_game(["NAM", "WP"], pack=pack))
    assert (has(table, "NAM", "uranium"), has(table, "NAM", "oil")) == (0, 1)
    assert "NAM gains no uranium until it has developed URANIUM." in table.notes
