"""For each rule, records whose last move breaks it."""

import pytest

import referee
from referee.defcon_1.catalogue import RULES
from tests.referee.defcon_1.helpers import (
    ALL,
    NUCLEAR,
    at,
    broken_rule,
    ends,
    example,
    m,
    new_game,
    then,
)

RICH = {"influence": 5, "research": 6, "oil": 5, "uranium": 6}
LAUNCHER = {"technologies": ["LAUNCHERS"], "special": {"tactical-launcher": 1}}
SATELLITE = {"special": {"satellite": 2}, "missions": ["M3", "M4"]}
SSBN = {"technologies": [*NUCLEAR, "SSN", "SSBN"], "special": {"ssbn": 1}}
NEXT_TURN = ends("AA", "WP")


def aa(phase, areas, *moves, held=None, wp=None, **position):
    """AA, with plenty of everything, against WP."""
    return at(
        phase, {"AA": RICH | (held or {}), "WP": RICH | (wp or {})}, areas, *moves, **position
    )


def armed(*moves, phase="strikes", held=None, defcon=1):
    areas = {"BRD II": {"missiles": 1}}
    return aa(phase, areas, *moves, held={"technologies": NUCLEAR, **(held or {})}, defcon=defcon)


def struggle(*moves):
    return aa("coups", {"CUBA": "I-2"}, m("AA coup", "CUBA"), *moves)


def east_west(phase, areas, *moves, **position):
    blocs = {bloc: RICH | {"technologies": ["ICBM"]} for bloc in ("AA", "WP", "FR", "PRC")}
    blocs["AA"] = RICH | {"technologies": NUCLEAR}
    return at(phase, blocs, areas, *moves, options={"mode": "east-vs-west"}, **position)


def rewarded(*moves, areas=None):
    start = m("AA mission", "Solidarność")
    areas = {"POLSKA": "AA motorized", **(areas or {})}
    return aa("coups", areas, start, *moves, held={"missions": ["Solidarność"]}, defcon=2)


REFUSALS = {
    "setup.uranium": [at("research", {"NAM": {"uranium": 1}, "AA": {}})],
    "blocs": [
        new_game(["AA"]),
        new_game(["AA", "WP"], m("FR end")),
        aa("naval", {"MM": "FR frigate"}),
    ],
    "pool": [
        aa(
            "production",
            {"A1": "AA cruiser", "A2": "AA cruiser"},
            m("AA produce", "cruiser", "USA I", "A4"),
        ),
        aa(
            "production",
            {},
            m("AA produce", "cruiser", "USA I", "A4"),
            held={"removed": {"cruiser": 2}},
        ),
        aa("naval", {"USA II": "armored"}),
        aa(
            "missiles",
            {"BRD II": {"missiles": 5}},
            m("AA arm", "BRD II"),
            held={"technologies": NUCLEAR},
            defcon=3,
        ),
    ],
    "map": [
        aa(
            "ground",
            {"USA I": "motorized", "USA II": "mechanized"},
            m("AA move", "USA II", "USA I"),
        ),
        aa("naval", {"USA I": "frigate"}),
        aa("naval", {"USA I": "motorized I-1"}),
        aa("naval", {"USA I": {"missiles": 1}}),
        aa("coups", {}, m("AA coup", "MM")),
    ],
    "pack.ruling": [
        aa("coups", {}, m("AA ruling", "A fine", resources={"WP": {"oil": -6}})),
        aa("coups", {}, m("AA ruling", "Nothing to stop", cancel=True)),
    ],
    "defcon.level": [
        aa("naval", {"P2": "AA cruiser", "MJ": "WP frigate"}, m("AA attack", "P2", "MJ")),
        armed(m("AA arm", "BRD II"), phase="production", defcon=4),
        aa("ground", {"BRD II": "motorized"}, m("AA attack", "BRD II", "DDR"), defcon=3),
        aa(
            "naval", {"MB": "AA cruiser", "DDR": "motorized"}, m("AA bomb", "MB", ["DDR"]), defcon=3
        ),
        armed(m("AA strike", "a-bomb", ["DDR"], "BRD II"), phase="missiles", defcon=2),
        armed(defcon=2),
    ],
    "position.tracks": [aa("naval", {}, defcon_space=6), aa("naval", {}, space_race=11)],
    "turn.order": [
        new_game(ALL, m("WP develop", "ICBM")),
        new_game(ALL, *ends("AA", "WP", "NAM")),
        new_game(ALL, m("AA coup", "CUBA")),
        new_game(ALL, m("AA end", phase="production")),
        struggle(m("AA end")),
    ],
    "start.draw": [
        new_game(ALL, m("AA draw", ["M3"])),
        aa("naval", {}, *NEXT_TURN, m("AA draw", ["M3"])),
        aa("naval", {}, *NEXT_TURN, m("AA draw", ["M3", "M4", "M3"])),
        aa("naval", {}, *NEXT_TURN, m("AA discard", ["M3"], "research"), held=SATELLITE),
    ],
    "start.limits": [aa("naval", {}, held={"oil": 9})],
    "start.initiative": [aa("naval", {}, initiative=["AA", "AA"])],
    "research.steps": [
        aa("research", {}, *[m("AA develop", "A-BOMB")] * 2, held={"research": 4}),
        aa("research", {}, *[m("AA develop", "ICBM")] * 2),
    ],
    "research.linked": [aa("research", {}, m("AA develop", "A-BOMB"), m("AA develop", "H-BOMB"))],
    "research.action": [
        aa("coups", {}, m("AA use", "CIA")),
        aa("research", {}, m("AA use", "CIA"), held={"technologies": ["CIA"]}),
        aa("coups", {}, *[m("AA use", "CIA")] * 2, held={"technologies": ["CIA"]}),
    ],
    "research.factory": [
        aa("research", {}, m("AA activate", "BRD II"), held={"research": 1}),
        *(aa("research", {}, m("AA activate", area)) for area in ("USA I", "USA II", "DDR")),
    ],
    "space.race": [
        aa("research", {}, m("AA space")),
        aa("research", {}, m("AA develop", "ICBM"), m("AA space", boxes=2)),
        aa("research", {}, m("AA develop", "ICBM"), m("AA space"), space_race=10),
    ],
    "space.technology": [aa("research", {}, m("AA develop", "NASA"), space_race=1)],
    "space.satellite": [
        aa("coups", {}, m("AA spy", "WP"), held=SATELLITE, space_race=8),
        aa("coups", {}, m("AA spy", "WP"), space_race=9),
    ],
    "space.recon": [
        aa(
            "ground",
            {"USA I": "motorized"},
            m("AA move", "USA I", "USA II", satellite=True),
            m("AA move", "USA II", "USA I", satellite=True),
            held=SATELLITE,
            space_race=3,
        )
    ],
    "space.communication": [
        aa(
            "coups",
            {},
            m("AA exchange", card="M3", drew=drew, kept="M8"),
            held=SATELLITE,
            space_race=6,
        )
        for drew in (["M5", "M6", "M7"], ["M8"])
    ],
    "space.spy": [aa("coups", {}, m("AA spy", "AA"), held=SATELLITE, space_race=9)],
    "politics.order": [
        aa("coups", {"CUBA": "I-2"}, m("AA destabilize", "CHILE"), m("AA coup", "CUBA"))
    ],
    "coup.area": [
        aa("coups", {"CUBA": "I-1"}, m("AA coup", "CUBA")),
        aa("coups", {"SAHARA": "I-2"}, m("AA coup", "SAHARA")),
        aa("coups", {"CUBA": "AA I-2"}, m("AA coup", "CUBA")),
    ],
    "coup.neutral": [
        aa("coups", {"CUBA": "I-2"}, m("AA coup", "CUBA"), held={"influence": 0}),
        example(10) | {"moves": [m("AA coup", "CONGO"), m("NAM contest")]},
    ],
    "coup.garrison": [
        struggle(m("WP pass"), m("WP garrison")),
        struggle(m("WP pass"), m("AA destabilize", "CHILE"), m("AA garrison")),
    ],
    "coup.contest": [
        aa("coups", {"CUBA": "I-2"}, m("AA coup", "CUBA"), m("WP contest"), wp={"influence": 0})
    ],
    "coup.first-bid": [
        struggle(m("WP contest"), m("AA bid", 1)),
        struggle(m("WP contest"), m("WP bid", 5)),
    ],
    "coup.second-bid": [struggle(m("WP contest"), m("WP bid", 2), m("AA bid", n)) for n in (1, 5)],
    "coup.controlled": [
        at(
            "coups",
            dict.fromkeys(ALL, RICH | {"uranium": 0}),
            {"CUBA": "WP I-2"},
            m("AA coup", "CUBA"),
            m("NAM contest"),
        )
    ],
    "destabilize.neutral": [
        aa("coups", {}, m("AA destabilize", "MONGOLIA")),
        aa("coups", {"CUBA": "I-2"}, m("AA destabilize", "CUBA")),
        aa("coups", {"MC": "AA frigate", "TÁIWĀN": "AA"}, m("AA destabilize", "VIETNAM")),
    ],
    "destabilize.controlled": [
        aa("coups", {"DDR": "motorized"}, m("AA destabilize", "DDR")),
        aa("coups", {"DDR": "protected"}, m("AA destabilize", "DDR")),
        aa("coups", {"BELARUS": "AA"}, m("AA destabilize", "ROSSIYA II")),
        aa("coups", {}, m("AA destabilize", "FRANCE II")),
        aa("coups", {}, m("AA destabilize", "KAZAKHSTÁN")),
    ],
    "destabilize.effects": [
        aa("production", {"USA I": "I-1"}, m("AA produce", "motorized", "USA I", "USA II")),
        aa("production", {"USA II": "I-1"}, m("AA produce", "motorized", "USA I", "USA II")),
        aa("production", {"USA II": "I-2"}, m("AA upgrade", "USA II")),
        aa("ground", {"USA I": "motorized", "USA II": "I-1"}, m("AA move", "USA I", "USA II")),
    ],
    "production.factory": [
        aa("production", {}, m("AA produce", "motorized", "BRD II", "BRD I")),
        aa(
            "production",
            {},
            m("AA produce", "motorized", "USA I", "USA I"),
            m("AA produce", "frigate", "USA I", "A4"),
        ),
        *(
            aa("production", {}, m("AA produce", unit, "USA I", to))
            for unit, to in (("armored", "USA I"), ("bunker", "USA I"), ("ssn", None))
        ),
    ],
    "production.placement": [
        aa("production", {"USA II": "motorized"}, m("AA produce", "motorized", "USA I", "USA II")),
        aa("production", {"A4": "WP frigate"}, m("AA produce", "cruiser", "USA I", "A4")),
        aa("production", {}, m("AA produce", "frigate", "USA I", "MM")),
        *(
            aa("production", {}, m("AA produce", "motorized", "USA I", to))
            for to in ("HAWAÏ", "GUATEMALA")
        ),
    ],
    "production.upgrade": [
        aa("production", {}, m("AA upgrade", "USA II"), held={"oil": 0}),
        aa("production", {}, m("AA upgrade", "DDR")),
        *(
            aa("production", {"USA I": unit}, m("AA upgrade", "USA I"))
            for unit in ("bunker", "mechanized")
        ),
    ],
    "nuclear.order": [armed(m("AA arm", "BRD II")), armed(m("WP strike", "a-bomb", ["USA I"]))],
    "nuclear.warhead": [
        armed(m("AA strike", "tsar-bomba", ["DDR"], "BRD II")),
        armed(*[m("AA strike", "a-bomb", ["DDR"], "BRD II")] * 2),
    ],
    "nuclear.reach": [armed(m("AA strike", "a-bomb", ["CUBA"], "BRD II"))],
    "nuclear.ssbn-strike": [armed(m("AA strike", "a-bomb", ["CUBA"]), held=SSBN)],
    "nuclear.blast": [
        armed(m("AA strike", "a-bomb", ["FRANCE I", "FRANCE II"], "BRD II")),
        armed(m("AA strike", "h-bomb", ["FRANCE I", "FRANCE II", "FRANCE III"], "BRD II")),
        armed(m("AA strike", "h-bomb", ["DDR", "POLSKA"], "BRD II")),
    ],
    "nuclear.sea": [armed(m("AA strike", "h-bomb", ["MN", "MB"], "BRD II"))],
    "nuclear.missile": [
        armed(m("AA arm", "BRD II"), phase="missiles", held={"technologies": ["A-BOMB"]}),
        armed(m("AA arm", "BRD II"), phase="missiles", held={"uranium": 2}),
        *(armed(m("AA arm", area), phase="missiles") for area in ("USA I", "DDR")),
    ],
    "nuclear.ssbn": [
        armed(m("AA arm"), phase="missiles"),
        example(19) | {"moves": [m("WP strike", "tsar-bomba", ["USA I"])]},
    ],
    "operations.order": [
        aa(
            "naval",
            {"USA I": "motorized", "A4": "AA frigate"},
            m("AA move", "USA I", "USA II"),
            m("AA move", "A4", "A1"),
        )
    ],
    "naval.once": [
        aa("naval", {"A4": "AA frigate"}, m("AA move", "A4", "A1"), m("AA move", "A1", "A2")),
        then(example(22), m("AA move", "P2", "P1")),
    ],
    "naval.bombing": [
        aa(
            "naval",
            {"A4": f"AA {ship}", "CUBA": unit, "GUATEMALA": "motorized", "CHILE": "motorized"},
            *moves,
            held={"technologies": ["CARRIERS"]},
        )
        for ship, unit, moves in [
            ("frigate", "motorized", [m("AA bomb", "A4", ["CUBA"])]),
            ("cruiser", "mechanized", [m("AA bomb", "A4", ["CUBA"])]),
            ("cruiser", "motorized", [m("AA bomb", "A4", ["CHILE"])]),
            ("cruiser", "motorized", [m("AA bomb", "A4", ["CUBA", "GUATEMALA"])]),
            ("cvbg", "mechanized", [m("AA bomb", "A4", ["CUBA", "GUATEMALA"])]),
            (
                "cvbg",
                "motorized",
                [m("AA bomb", "A4", ["CUBA"]), m("AA bomb", "A4", ["GUATEMALA"])],
            ),
        ]
    ],
    "naval.move": [
        aa("naval", {"A4": "AA cruiser"}, m("AA move", "A4", "MM")),
        aa("naval", {"A4": "AA frigate", "A1": "AA cruiser"}, m("AA move", "A4", "MM")),
        aa("naval", {"A4": "AA frigate", "MM": "AA cruiser"}, m("AA swap", "A4", "MM")),
    ],
    "naval.attack": [
        aa("naval", {"P2": "AA cruiser", "MJ": "WP cruiser"}, m("AA attack", "P2", "MJ"), defcon=4),
        aa("naval", {"P2": "AA cruiser", "MM": "WP frigate"}, m("AA attack", "P2", "MM"), defcon=4),
    ],
    "naval.fight": [
        example(24) | {"moves": [m("NAM attack", "I1", "MM"), m("FR engage", "ssn")]},
        then(example(24), m("NAM advance")),
    ],
    "ground.once": [
        aa("ground", {"USA I": "bunker"}, m("AA move", "USA I", "USA II")),
        then(example(28), m("AA move", "USA II", "GUATEMALA")),
        then(example(28), m("AA advance"), m("AA attack", "GUATEMALA", "VENEZUELA")),
    ],
    "ground.move": [
        aa("ground", {"USA I": "mechanized"}, m("AA move", "USA I", "ALASKA")),
        aa("ground", {"USA I": "motorized"}, m("AA move", "USA I", "GUATEMALA")),
        aa("ground", {"USA I": "motorized"}, m("AA move", "USA I", "HAWAÏ")),
    ],
    "ground.attack": [
        aa(
            "ground",
            {"USA I": "motorized", "GUATEMALA": "I-1"},
            m("AA attack", "USA I", "GUATEMALA"),
        ),
        aa("ground", {"ALASKA": "motorized"}, m("AA attack", "ALASKA", "GUATEMALA")),
        aa("ground", {"USA I": "motorized"}, m("AA attack", "USA I", "GUATEMALA"), held={"oil": 0}),
    ],
    "ground.fight": [
        then(example(30), m("WP engage", "tactical-launcher")),
        aa(
            "ground",
            {"USA I": "motorized", "GUATEMALA": "WP"},
            m("AA attack", "USA I", "GUATEMALA"),
            m("WP engage", "tactical-launcher"),
            wp=LAUNCHER,
        ),
    ],
    "ground.restabilize": [
        aa("ground", {"USA I": "mechanized"}, m("AA attack", "USA I", "USA II"))
    ],
    "mission.discard": [
        aa("coups", {}, m("AA discard", ["M3", "M4"], "frigate", "A4"), held=SATELLITE),
        aa("naval", {}, m("AA discard", ["M3"], "frigate", "A4"), held=SATELLITE),
        aa("naval", {}, m("AA discard", ["M3"]), held=SATELLITE),
    ],
    "mission.hand": [
        aa("naval", {}, m("AA discard", ["M5"], "research"), held=SATELLITE),
        aa("naval", {}, held={"missions": [None] * 4}),
        aa("coups", {}, m("AA spy", "WP"), m("AA end"), held=SATELLITE, wp=SATELLITE, space_race=9),
    ],
    "mission.conditions": [
        aa("naval", {}, m("AA mission", "Solidarność"), held={"missions": [None]}),
        aa(
            "naval",
            {"POLSKA": "AA"},
            *NEXT_TURN,
            *(m(f"{bloc} draw", [None] * 3) for bloc in ("AA", "WP")),
            m("AA mission", "Solidarność"),
        ),
    ],
    "mission.reward": [
        rewarded(m("AA claim", "unit", unit="armored", area="USA I")),
        rewarded(m("AA claim", "unit", unit="motorized", area="USA I")),
        rewarded(m("AA claim", "unit", area="POLSKA")),
        rewarded(
            m("AA claim", "attack", from_="BRD II", area="DDR"), areas={"BRD II": "motorized"}
        ),
        rewarded(m("AA claim", "destabilize", area="CHILE")),
        rewarded(m("AA destabilize", "CHILE"), m("AA claim", "resource")),
    ],
    "strategy.objectives": [
        new_game({"AA": {"objectives": cards}, "WP": {}})
        for cards in (["O1"], ["O1", "O1"], ["O1", "O3"])
    ],
    "strategy.missions": [
        new_game({"AA": {"missions": ["M3", "M4"]}, "WP": {}}),
        new_game(
            {"AA": {"missions": ["M3", None, None], "discarded": ["M3", None, None]}, "WP": {}}
        ),
        new_game(ALL, missions=False),
    ],
    "strategy.victory": [new_game(ALL, m("AA reveal", "O8"))],
    "confrontation": [
        new_game(["AA", "FR"], mode="confrontation"),
        new_game({"AA": {"objectives": ["O1", "O8"]}, "WP": {}}, mode="confrontation"),
        new_game({"AA": {"missions": ["M3", None, None]}, "WP": {}}, mode="confrontation"),
    ],
    "circle-of-death": [new_game(["AA", "WP", "FR"], mode="circle-of-death")],
    "scenario.allies": [
        east_west("ground", {"BRD I": "motorized"}, m("AA attack", "BRD I", "FRANCE II"), defcon=2),
        east_west(
            "ground",
            {"BRD I": "motorized", "FRANCE II": "WP"},
            m("AA attack", "BRD I", "FRANCE II"),
        ),
        east_west(
            "naval", {"A4": "AA cruiser", "CUBA": "FR motorized"}, m("AA bomb", "A4", ["CUBA"])
        ),
        east_west(
            "strikes",
            {"BRD II": {"missiles": 1}},
            m("AA strike", "a-bomb", ["FRANCE I"], "BRD II"),
            defcon=1,
        ),
        east_west("coups", {"CUBA": "FR I-2"}, m("AA coup", "CUBA")),
        east_west("coups", {"CUBA": "FR"}, m("AA destabilize", "CUBA")),
    ],
    "scenario.oil-monopoly": [new_game(["AA", "FR", "NAM"], mode="oil-monopoly")],
    "scenario.chinese-civil-war": [
        new_game(
            ["AA", "WP", "PRC"],
            m("PRC side-with", "AA"),
            m("PRC side-with", "WP"),
            mode="chinese-civil-war",
        )
    ],
    "scenario.french-communist-party": [
        new_game(["AA", "WP", "FR"], m("FR side-with", "NAM"), mode="french-communist-party")
    ],
    "scenario.east-vs-west": [new_game(ALL, mode="east-vs-west")],
    "scenario.1972": [new_game(["AA", "WP"], mode="1972")],
    "scenario.custom": [new_game(["AA", "WP"], mode="custom", teams=[["AA", "WP"]])],
}

# These rules say what follows from a move. Whoever plays as if they did not breaks another.
DRAWS = [m(f"{bloc} draw", [None] * 3) for bloc in ("AA", "WP")]
CONSEQUENCES = {
    "setup": (
        new_game(ALL, *ends(*ALL * 3), m("AA attack", "USA III", "GUATEMALA")),
        "ground.once",
    ),
    "defcon.adjustment": (
        aa(
            "ground",
            {"USA I": "motorized", "BRD II": "motorized"},
            m("AA attack", "USA I", "GUATEMALA"),
            m("AA attack", "BRD II", "DDR"),
            defcon=3,
            defcon_space=5,
        ),
        "defcon.level",
    ),
    "start.upkeep": (
        aa("naval", {"CUBA": "protected WP"}, *NEXT_TURN, *DRAWS, *NEXT_TURN, m("AA coup", "CUBA")),
        "coup.area",
    ),
    "start.income": (
        aa(
            "naval",
            dict.fromkeys(["USA I", "USA II", "CANADA II", "UNITED KINGDOM II", "NIPPON"], "I-1"),
            *NEXT_TURN,
            *DRAWS,
            m("WP end"),
            m("AA develop", "ICBM"),
            held={"research": 0},
        ),
        "research.steps",
    ),
    "coup.outcome": (
        struggle(m("WP contest"), m("WP bid", 0), m("AA bid", 0), m("AA garrison")),
        "coup.garrison",
    ),
}


@pytest.mark.parametrize(
    ("rule", "record"),
    [pytest.param(rule, each, id=rule) for rule, records in REFUSALS.items() for each in records],
)
def test_the_rule_refuses(rule, record):
    assert broken_rule(record) == rule


@pytest.mark.parametrize("rule", CONSEQUENCES)
def test_ignoring_a_consequence_is_refused(rule):
    record, broken = CONSEQUENCES[rule]
    assert broken_rule(record) == broken


def test_a_wrong_ranking_is_refused():
    verdict = referee.check(example(35) | {"result": {"score": {"AA": 70}}})
    assert verdict.status == "wrong-result"


def test_every_rule_has_a_refusal():
    tested = {*REFUSALS, *CONSEQUENCES, "strategy.ranking", "pack.made-up", "research.passive"}
    assert tested == {rule.id.removeprefix("defcon-1.") for rule in RULES}
