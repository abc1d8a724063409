"""What legal moves bring about, beyond the rulebook's examples."""

import pytest

import referee
import solver
from referee.defcon_1.game import GAME
from referee.state import Trace
from tests.referee.defcon_1.helpers import (
    ALL,
    ARABIA,
    NUCLEAR,
    at,
    broken_rule,
    contents,
    ends,
    example,
    has,
    m,
    new_game,
    table_of,
    then,
)

DRAWS = [m(f"{bloc} draw", [None] * 3) for bloc in ("AA", "WP")]


def test_the_set_up_fills_unplayed_blocs_and_secondary_areas():
    table = table_of(new_game(["WP", "FR"]))
    expected = {
        "DDR": "WP armored",
        "KAVKAZ": "WP protected",
        "MM": "FR frigate",
        "USA I": "bunker",
        "BRD II": "mechanized",
        "USA III": "mechanized",
        "INDONESIA": "motorized",
        "NIPPON": "",
        "A4": "",
        "MN": "",
        "TÁIWĀN": "motorized",
        "CONGO": "motorized",
        "AUSTRALIA I": "instability-2",
    }
    assert {place: contents(table, place) for place in expected} == expected
    assert (table.powers["WP"].ready["ssn"], table.level, table.queue) == (1, 5, ("WP", "FR"))


def test_a_new_turn_refreshes_pays_and_reorders():
    blocs = {
        "PRC": {"influence": 6},
        "AA": {},
        "WP": {"spent": {"ssn": 1}},
        "NAM": {"influence": 7},
    }
    areas = {"DDR": "protected", "MN": "WP frigate"}
    table = table_of(at("naval", blocs, areas, m("PRC end")))
    assert (table.turn, contents(table, "DDR"), table.powers["WP"].ready["ssn"]) == (2, "WP", 1)
    assert [has(table, bloc, "influence") for bloc in table.initiative] == [8, 6, 3, 3]
    assert table.initiative == ("NAM", "PRC", "AA", "WP")
    assert (has(table, "WP", "oil"), has(table, "NAM", "uranium")) == (4, 0)
    blocs["NAM"] = {"technologies": ["URANIUM"]}
    assert has(table_of(at("naval", blocs, areas, m("PRC end"))), "NAM", "uranium") == 2


@pytest.mark.parametrize(("defcon", "phase"), [(4, "naval"), (3, "missiles"), (1, "strikes")])
def test_a_nuclear_round_is_played_only_if_defcon_permits(defcon, phase):
    record = at("production", {"WP": {"defcon_score": 1}, "AA": {}}, {}, m("WP end"), defcon=defcon)
    table = table_of(record)
    assert (table.phase, table.queue[0]) == (phase, "AA" if phase == "naval" else "WP")


def test_a_new_level_applies_at_once():
    areas = {"USA I": "motorized", "GUATEMALA": "WP", "BRD II": "motorized"}
    moves = m("AA attack", "USA I", "GUATEMALA"), m("AA attack", "BRD II", "DDR")
    table = table_of(
        at("ground", {"AA": {"oil": 2}, "WP": {}}, areas, *moves, defcon=3, defcon_space=5)
    )
    assert (table.level, contents(table, "DDR")) == (2, "AA")


def test_a_controller_that_wins_the_struggle_is_stable_again():
    blocs = {"WP": {"influence": 3}, "AA": {"influence": 2}}
    moves = m("WP coup", "BRD II"), m("AA bid", 2), m("WP bid", 2), m("AA garrison")
    table = table_of(at("coups", blocs, {"BRD II": "I-2"}, *moves))
    assert (contents(table, "BRD II"), table.tension, has(table, "WP", "influence")) == (
        "AA motorized",
        0,
        0,
    )


def test_an_attack_restores_order_without_tension_or_loss_of_missiles():
    areas = {"BRD I": "mechanized", "BRD II": {"marker": "I-2", "missiles": 1}}
    table = table_of(
        at("ground", {"AA": {"oil": 1}, "WP": {}}, areas, m("AA attack", "BRD I", "BRD II"))
    )
    assert (contents(table, "BRD II"), table.tension, table.missiles) == ("AA", 0, {"BRD II": 1})


def test_a_lost_area_loses_its_missiles():
    record = example(12)
    record["position"]["areas"]["BRD II"]["missiles"] = 2
    assert table_of(record).missiles == {}


def test_an_a_bomb_spares_resources_and_factories():
    blocs = {"WP": {"technologies": NUCLEAR, "defcon_score": 1}, "AA": {}}
    areas = {"CUBA": {"bloc": "WP", "missiles": 1}, "USA I": "bunker"}
    table = table_of(
        at("strikes", blocs, areas, m("WP strike", "a-bomb", ["USA I"], "CUBA"), defcon=1)
    )
    assert (contents(table, "USA I"), table.has_factory("USA I"), len(table.icons("USA I"))) == (
        "AA",
        True,
        2,
    )


def test_a_defending_ssbn_takes_its_missiles_with_it():
    boat = {"technologies": ["SSN", "ICBM", "SSBN"], "special": {"ssbn": 1}, "ssbn_missiles": 2}
    moves = m("AA attack", "P2", "MJ"), m("WP engage", "ssbn")
    areas = {"P2": "AA cruiser", "MJ": "WP frigate"}
    table = table_of(at("naval", {"AA": {"oil": 1}, "WP": boat}, areas, *moves, defcon=4))
    assert (contents(table, "MJ"), table.powers["WP"].aboard) == ("WP frigate", 0)


def test_a_pass_without_a_choice_may_be_written_down():
    record = then(example(22), m("AA pass"), m("PRC pass"), m("AA advance"))
    assert contents(table_of(record), "MJ") == "AA cruiser"


def test_two_missions_buy_a_frigate_and_one_a_cube():
    moves = m("AA discard", ["M3", "M4"], "frigate", "A4"), m("AA discard", ["M5"], "research")
    table = table_of(at("naval", {"AA": {"missions": ["M3", "M4", "M5"]}, "WP": {}}, {}, *moves))
    assert (contents(table, "A4"), has(table, "AA", "research")) == ("AA frigate", 1)


def test_a_fourth_mission_is_discarded_at_once():
    record = example(4)
    record["position"]["blocs"]["WP"]["missions"] = ["M3", "M4", "M5"]
    assert broken_rule(then(record, m("WP end"))) == "mission.hand"
    assert table_of(then(record, m("WP discard", ["M3"]))).powers["WP"].hand.cards == [
        "M2",
        "M4",
        "M5",
    ]


def test_a_reward_gives_a_lower_class_if_the_pool_is_empty():
    record = example(32) | {"moves": example(32)["moves"][:4]}
    record["position"]["blocs"]["AA"]["removed"] = {"mechanized": 4}
    record = then(record, m("AA claim", "unit", unit="motorized", area="POLSKA"))
    assert contents(table_of(record), "POLSKA") == "AA motorized"


def with_mission(card, *moves, areas=None, **position):
    pack = {
        "extends": "stand-in-1",
        "blocs": {"AA": {"missions": {"X": card, "Y": card, "Z": card}}},
    }
    blocs = {"AA": {"missions": ["X"]}, "WP": {}}
    return at("naval", blocs, areas, m("AA mission", "X"), *moves, pack=pack, **position)


def test_a_red_area_waits_for_defcon_2_and_a_white_one_does_not():
    reward = {"kind": "take-control", "areas": ["DDR"], "red": ["POLSKA"]}
    card = {"conditions": [{"kind": "control", "areas": ["USA"]}], "rewards": [{"of": [reward]}]}
    white = table_of(
        with_mission(card, m("AA claim", "take-control", area="DDR"), areas={"DDR": "armored"})
    )
    assert (contents(white, "DDR"), white.tension) == ("AA", 1)
    red = m("AA claim", "take-control", area="POLSKA")
    assert broken_rule(with_mission(card, red)) == "defcon.level"
    assert contents(table_of(with_mission(card, red, defcon=2)), "POLSKA") == "AA"
    unrest = m("AA claim", "destabilize", area="POLSKA")
    assert contents(table_of(with_mission(card, unrest)), "POLSKA") == "WP instability-1"


@pytest.mark.parametrize(("infinity", "status"), [(True, "legal"), (False, "illegal")])
def test_only_the_infinity_icon_rewards_what_was_done_before(infinity, status):
    conditions = [{"kind": "control", "areas": ["USA"]}]
    card = {"conditions": conditions, "rewards": [{"of": [{"kind": "draw"}]}], "infinity": infinity}
    record = with_mission(card, m("AA claim", "draw"), m("AA mission", "Y"))
    assert referee.check(record).status == status


def test_an_unseen_card_is_legal_while_some_way_makes_it_so():
    """Only the card held from before can be Solidarność, and an unseen discard may spare it."""
    blocs = {"AA": {"missions": [None]}, "WP": {}}
    start = at(
        "naval", blocs, {"POLSKA": "AA"}, *ends("AA", "WP"), m("AA draw", [None] * 2), DRAWS[1]
    )
    discard, play = m("AA discard", [None], "research"), m("AA mission", "Solidarność")
    assert referee.check(then(start, discard, discard, play)).status == "legal"
    assert broken_rule(then(start, discard, discard, discard, play)) == "mission.hand"
    start["position"]["blocs"]["AA"]["missions"] = ["M3"]
    assert broken_rule(then(start, play)) == "mission.conditions"


def test_a_hidden_objective_wins_when_shown_and_ends_the_game_when_fulfilled():
    record = example(2)
    record["position"]["blocs"]["AA"]["objectives"] = [None]
    assert referee.check(record).outcome == "unfinished"
    assert referee.check(then(record, m("AA reveal", "O8"))).winner == "AA"
    assert broken_rule(then(record, m("AA end"), m("AA reveal", "O8"))) == "strategy.victory"


def test_the_winning_attack_may_be_rounded_off_but_no_more():
    record = then(example(2), m("AA advance"))
    assert referee.check(record).winner == "AA"
    assert broken_rule(then(record, m("AA end"))) == "game.over"


def test_accounts_that_differ_on_a_silo_conflict():
    record = example(19) | {"moves": [m("WP strike", "h-bomb", ["USA I"], "CUBA")]}
    other = record | {"moves": [m("WP strike", "h-bomb", ["USA I"])]}
    assert solver.adjudicate(record, other).violations[0].rule == "game.accounts"


def test_two_accounts_fill_in_each_others_cards():
    record = referee.parse(example(35))
    views = [GAME.seen_by(record, bloc) for bloc in ("AA", "WP")]
    assert views[1].position.blocs["AA"].objectives == [None]
    assert solver.adjudicate(*views).score == {"AA": 75, "WP": 100}


@pytest.mark.parametrize(
    ("mode", "blocs", "areas", "winners"),
    [
        (
            "east-vs-west",
            ["AA", "WP", "FR", "PRC"],
            {"USA I": "WP", "USA II": "PRC", "USA III": "WP"},
            ["WP", "PRC"],
        ),
        ("east-vs-west", ["AA", "WP", "FR", "PRC"], {"USA I": "WP", "USA II": "PRC"}, []),
        ("1972", ALL, dict.fromkeys(["IRĀN I", "IRĀN II", "IRĀN III"], "FR"), ["AA", "FR", "PRC"]),
        (
            "oil-monopoly",
            ["FR", "NAM", "PRC"],
            dict.fromkeys(["HÉBĚI I", "HÉBĚI II", "HÉBĚI III"], "NAM"),
            ["NAM"],
        ),
        (
            "oil-monopoly",
            ["FR", "NAM", "PRC"],
            dict.fromkeys([*ARABIA, "IRĀN II", "LĪBIYĀ", "INDONESIA"], "FR"),
            ["FR", "PRC"],
        ),
        (
            "oil-monopoly",
            ["FR", "NAM", "PRC"],
            dict.fromkeys(["IRĀN I", "IRĀN II", "IRĀN III"], "FR"),
            [],
        ),
    ],
)
def test_a_scenario_is_won_together(mode, blocs, areas, winners):
    record = at("naval", {bloc: {} for bloc in blocs}, areas, options={"mode": mode})
    assert referee.check(record).winners == winners


def test_an_allys_ship_carries_troops_but_not_production():
    blocs = {bloc: {} for bloc in ("AA", "WP", "FR", "PRC")}
    areas, options = {"USA II": "mechanized", "P2": "FR frigate"}, {"mode": "east-vs-west"}
    march = at("ground", blocs, areas, m("AA move", "USA II", "HAWAÏ"), options=options)
    assert contents(table_of(march), "HAWAÏ") == "AA mechanized"
    made = at(
        "production", blocs, areas, m("AA produce", "motorized", "USA I", "HAWAÏ"), options=options
    )
    assert broken_rule(made) == "production.placement"


def test_a_divided_bloc_ignores_defcon_and_wins_with_its_ally():
    blocs = {"PRC": {"oil": 1}, "AA": {}, "WP": {}}
    moves = m("PRC attack", "DŌNGBĚI", "SIBIR"), m("WP resign")
    options = {"mode": "chinese-civil-war"}
    record = at("ground", blocs, {"DŌNGBĚI": "motorized"}, *moves, options=options, sides_with="AA")
    assert referee.check(record).winners == ["AA", "PRC"]


def test_the_game_goes_on_without_a_bloc_that_resigns():
    record = new_game(["AA", "WP", "NAM"], m("AA resign"), *ends("WP", "NAM"))
    table = table_of(record)
    assert (table.result, table.queue, contents(table, "USA I")) == (
        None,
        ("WP", "NAM"),
        "AA bunker",
    )
    assert broken_rule(then(record, m("AA end"))) == "blocs"
    assert referee.check(then(record, m("NAM forfeit", reason="time"))).winner == "WP"


def test_a_rival_that_resigns_gives_up_the_struggle():
    table = table_of(then(example(10), m("NAM resign"), m("AA bid", 1)))
    assert contents(table, "CONGO") == "AA"


def test_a_ruling_is_carried_out_and_listed_as_not_checked():
    ruling = m(
        "FR ruling",
        "The Legion lands",
        areas={"SAHARA": "FR motorized"},
        resources={"FR": {"oil": -1}},
    )
    record = new_game(ALL, ruling)
    table = table_of(record)
    assert (contents(table, "SAHARA"), has(table, "FR", "oil")) == ("FR motorized", 2)
    note = 'Move 1 is a ruling by the table, and is not checked: "The Legion lands"'
    assert note in referee.check(record).notes


def test_a_verdict_names_made_up_facts_only_if_it_rests_on_them():
    assert referee.check(example(26)).notes == referee.check(example(30)).notes == []
    [note] = referee.check(then(example(26), m("AA end"), m("WP end"))).notes
    assert note.startswith("This rests on made-up facts")
    too_far = example(27) | {"moves": [m("AA move", "VIETNAM", "ALASKA")]}
    assert "the links around VIETNAM" in referee.check(too_far).notes[0]
    too_rich = at("naval", {"AA": {"oil": 9}, "WP": {}})
    assert "made-up facts" in referee.check(too_rich).violations[0].message


def test_a_ruling_says_which_reading_it_turns_on():
    areas = {"A4": "AA cruiser", "P2": "AA cruiser", "CUBA": "motorized", "HAWAÏ": "WP motorized"}
    moves = m("AA bomb", "A4", ["CUBA"]), m("AA bomb", "P2", ["HAWAÏ"])
    ruling = solver.adjudicate(at("naval", {"AA": {"oil": 2}, "WP": {}}, areas, *moves))
    assert (ruling.status, [each.option for each in ruling.other_readings]) == (
        "legal",
        ["bombing"],
    )


@pytest.mark.parametrize(("reading", "tension"), [(False, 0), (True, 1)])
def test_beating_a_neutral_unit_raises_tension_by_option(reading, tension):
    areas = {"USA I": "mechanized", "GUATEMALA": "motorized"}
    attack, options = m("AA attack", "USA I", "GUATEMALA"), {"neutral_units_adjust": reading}
    record = at("ground", {"AA": {"oil": 1}, "WP": {}}, areas, attack, options=options)
    assert table_of(record).tension == tension


def test_a_reward_is_for_the_strike_that_the_card_asks_for():
    tsar_bomba, mission, claim, _ = example(19)["moves"]
    later = m("WP strike", "h-bomb", ["CANADA I", "CANADA II"])
    record = example(19) | {"moves": [tsar_bomba, later, mission]}
    assert contents(table_of(then(record, claim)), "USA II") == "WP"
    assert broken_rule(then(record, claim | {"area": "CANADA I"})) == "mission.reward"


def test_a_free_attack_is_not_from_a_main_area_that_was_only_kept():
    conditions = [{"kind": "control", "areas": ["USA", "GUATEMALA"]}]
    card = {"conditions": conditions, "rewards": [{"of": [{"kind": "attack"}]}]}
    areas = {"USA II": "motorized", "GUATEMALA": "AA motorized", "A4": "AA frigate"}
    from_home = m("AA claim", "attack", from_="USA II", area="CUBA")
    assert broken_rule(with_mission(card, from_home, areas=areas)) == "mission.reward"
    onward = m("AA claim", "attack", from_="GUATEMALA", area="VENEZUELA")
    assert contents(table_of(with_mission(card, onward, areas=areas)), "VENEZUELA") == "AA"


@pytest.mark.parametrize(
    "condition", [{"kind": "unit", "unit": "motorized"}, {"kind": "resource", "resource": "oil"}]
)
def test_a_condition_counts_only_within_its_areas(condition):
    card = {"conditions": [condition | {"areas": ["INDONESIA"]}]}
    elsewhere = with_mission(card, areas={"LĪBIYĀ": "AA motorized"})
    assert broken_rule(elsewhere) == "mission.conditions"
    assert referee.check(with_mission(card, areas={"INDONESIA": "AA motorized"})).status == "legal"


def test_burning_the_last_oil_of_nam_gives_no_monopoly():
    arsenal = ["NUCLÉAIRE CIVIL", "BOMBE A", "BOMBE H", "ICBM", "SSN", "SSBN"]
    boat = {"technologies": arsenal, "special": {"ssbn": 1}, "ssbn_missiles": 1}
    areas = dict.fromkeys([*ARABIA, "IRĀN II", "LĪBIYĀ"], "FR")
    blocs, strike = {"FR": boat, "NAM": {}, "PRC": {}}, m("FR strike", "h-bomb", ["INDONESIA"])
    record = at("strikes", blocs, areas, strike, defcon=1, options={"mode": "oil-monopoly"})
    assert referee.check(record).outcome == "unfinished"


def test_a_fight_that_a_resignation_settles_can_win_the_game():
    pack = {
        "areas": {"A": {}, "B": {}},
        "links": [{"from": "A", "to": ["B"]}],
        "blocs": {"AA": {"objectives": {"O1": {"areas": ["B"]}}}},
    }
    defender = {"special": {"tactical-launcher": 1}}
    blocs = {"AA": {"oil": 1, "objectives": ["O1"]}, "WP": defender, "NAM": {}}
    moves = m("AA attack", "A", "B"), m("WP resign")
    record = at("ground", blocs, {"A": "AA armored", "B": "WP motorized"}, *moves, pack=pack)
    assert referee.check(record).winner == "AA"


def test_a_pass_gives_up_a_struggle():
    coup = example(12) | {"moves": example(12)["moves"][:1]}
    assert contents(table_of(then(coup, m("AA pass"), m("WP bid", 1))), "BRD II") == "WP"
    assert contents(table_of(then(coup, m("AA bid", 1), m("WP pass"))), "BRD II") == "AA"


def test_a_controller_keeps_its_unit_through_a_coup_that_was_let_stand():
    blocs = {"WP": {"influence": 1}, "AA": {"influence": 1}}
    moves = m("WP coup", "BRD II"), m("AA bid", 1), m("WP bid", 0), m("AA garrison")
    record = referee.parse(at("coups", blocs, {"BRD II": "mechanized"}, *moves))
    table = GAME.start(record, Trace(let_stand=frozenset({1})))
    with pytest.raises(referee.errors.Illegal, match="holds AA's mechanized corps"):
        GAME.play(table, record.moves)


def test_a_ruling_undoes_neither_a_factory_nor_a_strike():
    areas = {"BRD II": {"activated": True}, "USA I": {"nuked": True}}
    ruling = m("AA ruling", "Troops arrive", areas=dict.fromkeys(areas, "motorized"))
    table = table_of(at("production", {"AA": {}, "WP": {}}, areas, ruling))
    assert (table.has_factory("BRD II"), table.has_factory("USA I")) == (True, False)


def test_every_seat_sees_the_objective_that_won():
    record = referee.parse(then(example(35), m("AA reveal", "O8")))
    verdict = referee.check(GAME.seen_by(record, "AA"))
    assert (verdict.status, verdict.score) == ("legal", {"WP": 100, "AA": 75})


@pytest.mark.parametrize(
    ("objectives", "score", "status", "claim"),
    [
        ([None], 75, "legal", "unverified"),
        ([None], 99, "wrong-result", None),
        (["O8", None], 75, "legal", None),
        (["O8", None], 0, "wrong-result", None),
    ],
)
def test_a_claimed_score_may_rest_on_an_unseen_objective(objectives, score, status, claim):
    record = example(35) | {"result": {"score": {"AA": score}}}
    record["position"]["blocs"]["AA"]["objectives"] = objectives
    verdict = referee.check(record)
    assert (verdict.status, verdict.claim or None, verdict.winner) == (status, claim, "WP")
