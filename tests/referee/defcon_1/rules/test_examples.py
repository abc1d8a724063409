"""The rulebook's 36 examples, in its order."""

import pytest

import referee
from referee.defcon_1.rules.research import active_satellites
from referee.defcon_1.rules.stock import pool
from referee.defcon_1.rules.turn import income
from tests.referee.defcon_1.helpers import (
    ARABIA,
    FIXTURES,
    broken_rule,
    contents,
    ends,
    example,
    has,
    m,
    table_of,
    then,
)

USA = ["USA I", "USA II", "USA III"]


def instead_of_last(record, *moves):
    return record | {"moves": [*record["moves"][:-1], *moves]}


def with_areas(record, areas):
    position = record["position"]
    return record | {"position": position | {"areas": position["areas"] | areas}}


def test_every_fixture_is_as_legal_as_its_name_says():
    assert len(list((FIXTURES / "examples").iterdir())) == 36
    for path in FIXTURES.rglob("*.json"):
        [record] = referee.read(path)
        assert referee.check(record).status == ("illegal" if "illegal" in path.name else "legal")


def test_01_a_strait_links_lands_and_seas():
    table = table_of(example(1))
    assert (contents(table, "A1"), contents(table, "ESPAÑA")) == ("FR frigate", "FR")


def test_02_an_objective_takes_its_named_areas_and_its_choices():
    assert table_of(example(2), after=0).result is None
    assert referee.check(example(2)).winner == "AA"
    for lost in ("CUBA", "CONGO", "BRASIL I", "USA I"):
        assert table_of(with_areas(example(2), {lost: "WP"})).result is None


def test_03_science_takes_six_areas():
    assert table_of(example(3)).powers["NAM"].completed == ("Science",)
    five = with_areas(example(3), {"PILIPINAS": "neutral"})
    assert "R&D: 5 of 6" in referee.check(five).violations[0].message


def test_04_a_second_step_costs_double_only_in_the_same_turn():
    table = table_of(example(4))
    assert (has(table, "WP", "research"), has(table, "WP", "influence")) == (0, 1)
    assert table.powers["WP"].hand.cards == ["M2"]

    draws = [m(f"{bloc} draw", [None] * 3) for bloc in ("AA", "WP")]
    develop = m("WP develop", "POLITBURO")
    rest = ends("WP", *["AA", "WP"] * 3)
    slowly = example(4) | {"moves": [develop, *rest, *draws, m("AA end"), develop]}
    assert has(table_of(slowly, after=1), "WP", "research") == 4
    before, after = table_of(slowly, after=-1), table_of(slowly)
    assert has(before, "WP", "research") - has(after, "WP", "research") == 2


def test_05_linked_technologies_come_in_order():
    assert broken_rule(example(5)) == "research.linked"
    record = instead_of_last(example(5), m("FR develop", "BOMBE A"))
    assert referee.check(record).status == "legal"
    record["position"]["blocs"]["FR"]["technologies"] = []
    assert broken_rule(record) == "research.linked"


def test_06_a_linked_technology_is_begun_at_once():
    power = table_of(example(6)).powers["NAM"]
    assert (power.developed, [*power.started]) == (("URANIUM",), ["BIOHAZARD"])
    assert power.resources["research"] == 0


def test_07_paperclip_gives_a_cube_and_a_technology():
    table = table_of(example(7))
    assert (has(table, "AA", "research"), table.powers["AA"].developed) == (5, ("ICBM", "LOW"))


def test_08_the_space_race_pays_the_mover_and_the_owner():
    table = table_of(example(8))
    assert [has(table, bloc, "influence") for bloc in ("AA", "WP", "FR")] == [3, 1, 1]
    assert (has(table, "AA", "research"), table.space) == (0, 4)
    record = then(example(8), m("AA end"), m("WP develop", "TSAR BOMBA"))
    record["position"]["blocs"]["WP"] = {"research": 2, "technologies": ["A-BOMB", "H-BOMB"]}
    assert table_of(record).can("WP", "tsar-bomba")


def test_09_only_a_bloc_with_icbm_gains_the_satellite():
    table = table_of(example(9))
    assert [power.ready["satellite"] for power in table.powers.values()] == [1, 0, 0]
    assert active_satellites(table) == ["recon"]


def test_10_only_natural_influence_contests():
    assert table_of(example(10), after=1).struggle.asked == ("FR", "NAM")
    assert broken_rule(instead_of_last(example(10), m("WP contest"))) == "coup.neutral"


def test_11_initiative_breaks_a_tie():
    table = table_of(example(11))
    assert (contents(table, "SAHARA"), table.tension) == ("FR motorized", 0)
    assert table.powers["FR"].resources == {"influence": 0, "research": 1, "oil": 1, "uranium": 0}
    assert has(table, "NAM", "influence") == 0


def test_12_a_coup_takes_an_area_with_its_factory():
    table = table_of(example(12))
    assert (contents(table, "BRD II"), table.has_factory("BRD II")) == ("WP", True)
    assert (has(table, "AA", "influence"), has(table, "WP", "influence")) == (2, 3)
    assert (table.tension, table.powers["WP"].score) == (1, 1)
    assert (
        contents(table_of(instead_of_last(example(12), m("WP bid", 0))), "BRD II")
        == "AA instability-2"
    )


def test_13_an_uncontested_coup_costs_one():
    table = table_of(example(13))
    assert (contents(table, "NORTH KOREA"), has(table, "PRC", "influence")) == ("PRC motorized", 0)
    assert table.tension == 0


def test_14_instability_replaces_a_neutral_unit_and_grows():
    assert contents(table_of(example(14)), "ARGENTINA") == "instability-1"
    assert (
        contents(table_of(then(example(14), *ends(*["AA", "WP"] * 3))), "ARGENTINA")
        == "instability-2"
    )


def test_15_a_neighbour_is_destabilized():
    table = table_of(example(15))
    assert [contents(table, area) for area in ARABIA] == ["NAM instability-1"] * 2
    assert has(table, "WP", "influence") == 0


def test_16_unstable_areas_yield_nothing_and_need_influence_for_a_coup():
    before, after = table_of(example(16), after=0), table_of(example(16), after=-1)
    assert has(after, "NAM", "oil") == income(before, "NAM")["oil"] - 2
    assert contents(after, ARABIA[0]) == "NAM instability-2"
    assert broken_rule(example(16)) == "coup.area"


def test_17_production_crosses_a_sea_bridge():
    table = table_of(example(17))
    assert (contents(table, "ALGÉRIE II"), has(table, "FR", "influence")) == ("FR armored", 1)
    without = with_areas(example(17), {"MM": "empty"})
    assert referee.check(without).violations[0].rule == "defcon-1.production.placement"


def test_18_an_upgrade_returns_the_old_unit():
    before, after = table_of(example(18), after=0), table_of(example(18))
    assert contents(after, "AFGÂNISTÂN") == "NAM armored"
    assert pool(after, "NAM", "mechanized") == pool(before, "NAM", "mechanized") + 1
    assert not any(after.powers["NAM"].resources.values())


def test_19_a_tsar_bomba_razes_three_areas():
    before, after = table_of(example(19), after=0), table_of(example(19))
    assert [contents(after, area) for area in USA] == ["AA", "WP", "WP"]
    assert not any(map(after.icons, USA))
    assert not after.has_factory("USA I")
    assert pool(after, "AA", "mechanized") == pool(before, "AA", "mechanized")
    third = then(example(19), m("WP claim", "take-control", area="USA I"))
    assert broken_rule(third) == "mission.reward"


def test_20_an_ssbn_strikes_two_targets():
    places = ["CANADA I", "CANADA II", "MN"]
    before, after = table_of(example(19)), table_of(example(20))
    assert [sum(len(table.icons(place)) for place in places) for table in (before, after)] == [3, 0]
    assert after.powers["AA"].removed.total() - before.powers["AA"].removed.total() == 3


def test_21_missiles_are_made_after_the_strikes():
    table = table_of(example(21))
    assert (table.missiles["BRD II"], table.missiles["UNITED KINGDOM I"]) == (1, 1)
    assert has(table, "AA", "uranium") == 0
    assert table_of(instead_of_last(example(21), m("AA arm", "BRD II"))).missiles["BRD II"] == 2
    at_once = then(example(21), m("AA strike", "a-bomb", ["DDR"], "BRD II"))
    assert broken_rule(at_once) == "nuclear.order"


def test_22_a_cruiser_sinks_a_frigate_and_may_advance():
    table = table_of(example(22))
    assert (contents(table, "P2"), contents(table, "MJ"), table.powers["AA"].score) == (
        "AA cruiser",
        "",
        1,
    )
    assert contents(table_of(then(example(22), m("AA advance"))), "MJ") == "AA cruiser"


def test_23_equals_need_a_submarine():
    table = table_of(example(23))
    assert (contents(table, "MN"), table.powers["WP"].spent["ssn"], table.powers["WP"].score) == (
        "",
        1,
        1,
    )
    assert broken_rule(instead_of_last(example(23), m("WP pass"))) == "naval.attack"


def test_24_a_defending_submarine_is_lost():
    table = table_of(example(24))
    assert (contents(table, "I1"), contents(table, "MM")) == ("NAM cruiser", "FR cruiser")
    nam, france = table.powers["NAM"], table.powers["FR"]
    assert (nam.spent["ssn"], france.spent["ssn"], france.ready["ssn"], nam.score) == (1, 0, 0, 0)


def test_25_no_unit_crosses_an_unstable_area():
    assert contents(table_of(example(25)), "FRANCE I") == "FR motorized"
    assert broken_rule(with_areas(example(25), {"MAROC": "instability-1"})) == "ground.move"


def test_26_any_unit_crosses_one_sea():
    table = table_of(example(26))
    assert [contents(table, area) for area in ("HAWAÏ", "ESPAÑA")] == ["AA mechanized"] * 2
    assert broken_rule(with_areas(example(26), {"MM": "WP frigate"})) == "ground.move"


def test_27_only_a_motorized_division_crosses_two_seas():
    assert contents(table_of(example(27)), "HAWAÏ") == "AA motorized"
    assert broken_rule(with_areas(example(27), {"VIETNAM": "AA mechanized"})) == "ground.move"


def test_28_an_empty_neutral_area_falls_without_tension():
    table = table_of(example(28))
    assert (contents(table, "GUATEMALA"), contents(table, "USA II")) == ("AA", "AA motorized")
    assert table.tension == 0


def test_29_a_neutral_main_area_falls_with_tension():
    assert contents(table_of(example(29), after=0), "FRANCE II") == "motorized"
    table = table_of(example(29))
    assert (contents(table, "FRANCE II"), table.powers["NAM"].score) == ("NAM mechanized", 1)


def test_30_a_launcher_decides():
    table = table_of(example(30))
    assert (contents(table, "BRASIL I"), contents(table, "BRASIL II")) == ("AA mechanized", "WP")
    assert (table.powers["WP"].score, table.powers["WP"].spent["tactical-launcher"]) == (1, 1)
    weaker = example(30) | {"moves": [m("WP attack", "VENEZUELA", "BRASIL I"), m("WP pass")]}
    assert contents(table_of(weaker), "BRASIL I") == "WP"


def test_31_a_mission_waits_and_gives_one_bonus_of_three():
    assert has(table_of(example(31)), "NAM", "influence") == 2
    assert broken_rule(then(example(31), m("NAM claim", "draw"))) == "mission.reward"


def test_32_a_flag_bonus_attacks_for_free_in_the_politics_phase():
    table = table_of(example(32))
    assert (contents(table, "POLSKA"), contents(table, "BELARUS")) == ("AA mechanized", "AA")
    assert (table.phase, table.powers["AA"].score) == ("coups", 2)


def test_33_each_played_flag_gives_the_bonus():
    assert contents(table_of(example(33)), "CONGO") == "NAM armored"
    without_prc = example(33)
    del without_prc["position"]["blocs"]["PRC"]
    assert broken_rule(without_prc) == "mission.reward"


def test_34_a_free_attack_heeds_defcon():
    assert contents(table_of(example(34)), "INDIA I") == "NAM instability-1"
    attack = m("PRC claim", "attack", from_="INDIA II", area="INDIA I")
    assert broken_rule(instead_of_last(example(34), attack)) == "defcon.level"


def test_35_named_areas_count_double_in_the_ranking():
    assert referee.check(example(35)).score == {"AA": 75, "WP": 100}


@pytest.mark.parametrize(("bloc", "card"), [("AA", "O3"), ("WP", "O3"), ("NAM", "O3")])
def test_36_the_objectives_form_a_circle(bloc, card):
    record = example(36) | {"moves": []}
    assert referee.check(record).status == "legal"
    record["setup"]["blocs"][bloc]["objectives"] = [card]
    assert broken_rule(record) == "circle-of-death"
