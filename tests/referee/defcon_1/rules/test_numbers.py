"""The rulebook's numbers, stated here without the referee's tables."""

import pytest

import referee
from referee.defcon_1 import components
from tests.referee.defcon_1.helpers import (
    ALL,
    NUCLEAR,
    at,
    broken_rule,
    contents,
    m,
    new_game,
    table_of,
    then,
)

PURSE = {"influence": 5, "research": 5, "oil": 5, "uranium": 5}


def aa(phase, areas, *moves, held=None, **position):
    return at(phase, {"AA": PURSE | (held or {}), "WP": PURSE}, areas, *moves, **position)


def is_legal(record):
    return referee.check(record).status == "legal"


def test_the_tables_of_strength_bombing_and_blast():
    assert components.STRENGTH == {
        "motorized": 1,
        "mechanized": 2,
        "armored": 3,
        "bunker": 3,
        "frigate": 1,
        "cruiser": 2,
        "cvbg": 3,
    }
    assert components.BOMBINGS == {
        "cruiser": {"motorized": 1},
        "cvbg": {"motorized": 2, "mechanized": 1},
    }
    assert components.BLAST == {"a-bomb": 1, "h-bomb": 2, "tsar-bomba": 3}
    assert components.UNSTABLE_STRENGTH == 1


def test_the_numbers_of_phases_cards_and_areas():
    assert components.PHASE_NUMBERS == {
        "research": 1,
        "coups": 2,
        "destabilizations": 2,
        "production": 3,
        "strikes": 4,
        "missiles": 4,
        "naval": 5,
        "ground": 5,
    }
    assert (components.HAND_LIMIT, components.OBJECTIVES_DEALT) == (3, 3)
    assert components.LARGEST_TERRITORY == 3


ARMED = {"technologies": NUCLEAR}
ARM = m("AA arm", "BRD II")
SHIPS = {"P2": "AA cruiser", "MJ": "WP frigate"}
COAST = {"MM": "AA cruiser", "ESPAÑA": "motorized"}
COUP = aa("coups", {"CUBA": "I-2"}, m("AA coup", "CUBA"))
HAND = {"missions": [None] * 3}
CHANGES = {
    "a factory": (aa("research", {}, m("AA activate", "BRD II")), {"AA research": -2}),
    "a box of the space race": (
        aa("research", {}, m("AA space"), held=ARMED),
        {"AA research": -1, "AA influence": 1, "WP influence": 1},
    ),
    "a coup": (COUP, {"AA influence": -1}),
    "a contest": (then(COUP, m("WP contest")), {"AA influence": -1, "WP influence": -1}),
    "a destabilization": (aa("coups", {}, m("AA destabilize", "ARGENTINA")), {"AA influence": -1}),
    "a unit": (aa("production", {}, m("AA produce", "motorized", "USA I", "USA I")), {}),
    "an upgrade": (
        aa("production", {}, m("AA upgrade", "USA I")),
        {"AA oil": -1, "AA research": -1},
    ),
    "a missile": (aa("missiles", {}, ARM, held=ARMED, defcon=3), {"AA uranium": -3}),
    "a naval attack": (aa("naval", SHIPS, m("AA attack", "P2", "MJ"), defcon=4), {"AA oil": -1}),
    "a bombing": (aa("naval", COAST, m("AA bomb", "MM", ["ESPAÑA"])), {"AA oil": -1}),
    "a ground attack": (
        aa("ground", {"USA II": "motorized"}, m("AA attack", "USA II", "GUATEMALA")),
        {"AA oil": -1},
    ),
    "a discard": (
        aa("coups", {}, m("AA discard", [None], "research"), held=HAND),
        {"AA research": 1},
    ),
}


@pytest.mark.parametrize("action", CHANGES)
def test_what_an_action_costs_and_gives(action):
    record, expected = CHANGES[action]
    changes = {
        f"{bloc} {resource}": amount - PURSE[resource]
        for bloc, power in table_of(record).powers.items()
        for resource, amount in power.resources.items()
        if amount != PURSE[resource]
    }
    assert changes == expected


@pytest.mark.parametrize(
    ("highest", "phase", "areas", "move"),
    [
        (5, "ground", {"USA II": "motorized"}, m("AA attack", "USA II", "GUATEMALA")),
        (4, "naval", SHIPS, m("AA attack", "P2", "MJ")),
        (3, "missiles", {}, ARM),
        (2, "ground", {"BRD II": "motorized"}, m("AA attack", "BRD II", "DDR")),
        (1, "strikes", {"BRD II": {"missiles": 1}}, m("AA strike", "a-bomb", ["DDR"], "BRD II")),
    ],
)
def test_the_defcon_level_that_permits_each_thing(highest, phase, areas, move):
    levels = [n for n in range(1, 6) if is_legal(aa(phase, areas, move, held=ARMED, defcon=n))]
    assert levels == list(range(1, highest + 1))


def test_a_satellite_s_effect_spends_one_token():
    held = {"special": {"satellite": 2}}
    power = table_of(aa("coups", {}, m("AA spy", "WP"), held=held, space_race=9)).powers["AA"]
    assert (power.ready["satellite"], power.spent["satellite"]) == (1, 1)


def test_two_missions_buy_a_frigate_in_phases_3_and_5():
    legal = [
        (phase, cards)
        for phase in ("research", "coups", "production", "missiles", "naval")
        for cards in (1, 2, 3)
        if is_legal(
            aa(phase, {}, m("AA discard", [None] * cards, "frigate", "A4"), held=HAND, defcon=3)
        )
    ]
    assert legal == [("production", 2), ("naval", 2)]


@pytest.mark.parametrize(
    ("mode", "blocs", "kept"),
    [
        ("strategy", ALL, 2),
        ("confrontation", ["AA", "WP"], 2),
        ("circle-of-death", ["AA", "WP", "NAM"], 1),
    ],
)
def test_how_many_objectives_a_bloc_keeps(mode, blocs, kept):
    assert table_of(new_game(blocs, mode=mode)).powers["AA"].objectives == (None,) * kept


SETUP = {
    "AA bunker": ["USA I"],
    "AA cruiser": ["A4"],
    "AA mechanized": ["ALASKA", "BRD II"],
    "AA motorized": ["USA II"],
    "WP bunker": ["ROSSIYA I"],
    "WP frigate": ["MB"],
    "WP armored": ["DDR"],
    "WP mechanized": ["CHUKOTKA"],
    "WP motorized": ["ROSSIYA II", "ROSSIYA III"],
    "WP protected": ["KAVKAZ", "KAZAKHSTÁN"],
    "NAM bunker": ["IRĀN I"],
    "NAM frigate": ["I2"],
    "NAM mechanized": ["INDONESIA"],
    "NAM motorized": ["LĪBIYĀ", "EGYPT I"],
    "FR bunker": ["FRANCE I"],
    "FR frigate": ["MM"],
    "FR motorized": ["DJIBOUTI", "GUYANE", "INDOCHINE"],
    "FR protected": ["A.É.F.", "A.O.F."],
    "PRC bunker": ["HÉBĚI I"],
    "PRC mechanized": ["HÉBĚI II"],
    "instability-2": [
        *("AUSTRALIA I", "AUSTRALIA II", "NORTH KOREA", "SOUTH EUROPA"),
        *("SAHARA", "TÜRKIYE", "CUBA"),
    ],
}


def test_every_piece_of_the_set_up():
    table = table_of(new_game(ALL))
    places = [*table.markers, *(place for place, force in table.forces.items() if force.bloc)]
    assert {place: contents(table, place) for place in places} == {
        place: what for what, places in SETUP.items() for place in places
    }
    assert {bloc: power.ready for bloc, power in table.powers.items() if power.ready} == {
        "WP": {"ssn": 1}
    }
    assert (table.initiative, table.level, table.tension) == (tuple(ALL), 5, 0)


def test_the_costs_of_technologies_that_the_rulebook_gives():
    boards = table_of(new_game(ALL)).kit.boards
    steps = {("WP", "POLITBURO"): [1, 2], ("NAM", "URANIUM"): [1]}
    steps |= {("AA", "ICBM"): [1], ("AA", "NASA"): [2]}
    assert {(bloc, key): boards[bloc].technologies[key].steps for bloc, key in steps} == steps


BOX = {
    "areas": {"A": {"main": "AA", "silo": True}, "B": {"main": "AA"}},
    "defcon": {"spaces": [2, 1, 1, 1, 1]},
    "space": [{"name": "Probe", "owner": "AA", "satellite": True}],
    "blocs": {"AA": {"limits": {"oil": 4}, "missiles": 2, "units": {"motorized": 2, "ssn": 2}}},
}


@pytest.mark.parametrize(
    ("rule", "most", "holding"),
    [
        ("start.limits", 4, lambda n: ({"oil": n}, {})),
        ("pool", 2, lambda n: ({}, {"areas": {"A": {"missiles": n}}})),
        ("pool", 1, lambda n: ({"removed": {"motorized": n}}, {"areas": {"A": "motorized"}})),
        ("pool", 1, lambda n: ({"special": {"ssn": n}, "spent": {"ssn": 1}}, {})),
        ("space.satellite", 1, lambda n: ({"spent": {"satellite": n}}, {"space_race": 1})),
        ("position.tracks", 2, lambda n: ({}, {"defcon_space": n})),
        ("position.tracks", 1, lambda n: ({}, {"space_race": n})),
    ],
)
def test_a_position_fits_the_box_and_the_tracks(rule, most, holding):
    def position(number):
        held, rest = holding(number)
        return at("research", {"AA": held, "WP": {}}, pack=BOX, **rest)

    assert is_legal(position(most))
    assert broken_rule(position(most + 1)) == rule
