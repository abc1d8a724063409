"""Operations, tracks and endings, with the faults that players have met in other referees."""

import pytest

from referee.errors import Unreadable
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    changes,
    choose,
    coup,
    decline,
    discard,
    ending,
    escape,
    event,
    fault,
    headline,
    idle,
    move,
    place,
    play,
    position,
    realign,
    reveal,
    space,
    table_of,
    take,
    verdict_of,
    war,
)
from tests.referee.twilight_struggle.helpers import amounts as at


def game(*moves, handicap=None):
    return {"game": "twilight-struggle", "setup": {"handicap": handicap or {}}, "moves": [*moves]}


EAST = place(SU, poland=6)


@pytest.mark.parametrize(
    "moves",
    [
        [place(US, italy=7, iran=2)],
        [place(US, italy=9)],
        [place(US, italy=7), place(US, italy=1, iran=1)],
    ],
)
def test_a_handicap_goes_with_the_set_up_or_after_it(moves):
    assert table_of(game(EAST, *moves, handicap={US: 2})).ask.topic == "headline"


@pytest.mark.parametrize(
    "moves",
    [
        [place(SU, poland=7)],
        [place(SU, poland=5, italy=1)],
        [place(SU, poland=5, iraq=1)],
        [EAST, place(US, italy=7, egypt=2)],
        [EAST, place(US, italy=6, iran=3)],
        [EAST, place(US, italy=8)],
        [EAST, place(US, italy=7), place(US, france=2)],
    ],
)
def test_a_wrong_set_up(moves):
    assert fault(game(*moves, handicap={US: 2})) == "setup"


def test_the_higher_headline_goes_first_and_the_usa_on_a_tie():
    def first(ussr, usa):
        return table_of(position(headline(SU, ussr), headline(US, usa), round=0)).ask.card

    assert first("comecon", "colonial-rear-guards") == "comecon"
    assert first("decolonization", "colonial-rear-guards") == "colonial-rear-guards"


@pytest.mark.parametrize("card", ["china-card", "un-intervention"])
def test_what_cannot_be_a_headline(card):
    assert fault(position(headline(SU, card), round=0)) == "headline"


def test_the_leader_in_space_sees_the_other_headline_first():
    assert fault(position(headline(SU, "fidel"), round=0, space={SU: 4})) == "turn.order"
    assert ending(position(headline(SU, "fidel"), round=0, space={SU: 4, US: 4}))[0] == "unfinished"


def test_a_point_costs_two_only_until_control_breaks():
    start = {"usa": at(poland=4)}
    assert changes(position(play(SU, "comecon", place(SU, poland=1)), **start)) == {
        "ussr poland": 1
    }
    assert (
        changes(position(play(SU, "china-card", place(SU, poland=2)), **start))["ussr poland"] == 2
    )
    assert fault(position(play(SU, "comecon", place(SU, poland=2)), **start)) == "placement.cost"
    assert changes(position(play(SU, "comecon", place(SU, poland=2)), usa=at(poland=3)))


def test_reach_is_fixed_when_the_round_begins():
    assert (
        fault(position(play(SU, "fidel", place(SU, poland=1, east_germany=1)))) == "placement.reach"
    )
    assert fault(position(event(SU, "iron-lady", place(SU, chile=1)))) == "placement.reach"


def test_a_realignment_counts_neighbours_superpower_and_more_influence():
    record = position(
        play(US, "cia-created", realign(US, "cuba", 3, 1)),
        usa=at(haiti=1, nicaragua=1),
        ussr=at(cuba=6),
    )
    assert changes(record) == {"ussr cuba": 2}


@pytest.mark.parametrize(("defcon", "country"), [(4, "greece"), (3, "burma"), (2, "jordan")])
def test_defcon_closes_regions(defcon, country):
    for attempt in coup(SU, country, 1), realign(SU, country, 1, 1):
        moves, usa = play(SU, "fidel", attempt), {country: 1}
        assert fault(position(moves, usa=usa, defcon=defcon)) == "defcon.regions"
        assert ending(position(moves, usa=usa, defcon=defcon + 1))[0] == "unfinished"


def test_a_failed_coup_earns_military_ops_and_degrades_defcon():
    record = position(play(SU, "nasser", coup(SU, "israel", 1)), usa=at(israel=1))
    assert changes(record) == {"ussr military": 1, "defcon": 4}
    assert fault(position(play(SU, "nasser", coup(SU, "israel", 1)))) == "target"


@pytest.mark.parametrize(
    "moves",
    [
        [coup(SU, "haiti", 1), coup(SU, "sudan", 1)],
        [coup(SU, "haiti", 1), place(SU, poland=1)],
        [realign(SU, "haiti", 1, 1), place(SU, poland=1)],
        [place(SU, poland=1), realign(SU, "haiti", 1, 1)],
        [realign(SU, "haiti", 1, 1)] * 4,
    ],
)
def test_one_card_buys_one_kind_of_operation(moves):
    assert fault(position(play(SU, "comecon", *moves), usa=at(haiti=9, sudan=1))) == "ops"


def test_an_opposing_event_comes_before_or_after_but_not_from_space():
    after = position(play(US, "fidel", coup(US, "cuba", 1)), ussr=at(cuba=1))
    before = position(event(US, "fidel", coup(US, "cuba", 6)))
    assert changes(after)["ussr cuba"] == 3
    assert changes(before)["ussr cuba"] == 1
    assert changes(position(play(US, "fidel", space(US, 4)))) == {}


def test_a_starred_card_is_removed_only_if_its_event_happens():
    assert "fidel" in table_of(position(idle(US, "fidel"))).deck.removed
    for moves in idle(SU, "fidel"), idle(SU, "nato"), event(US, "kitchen-debates"):
        assert table_of(position(moves)).deck.discards == {moves[0]["card"]}


def test_space_limits():
    twice = [*play(SU, "fidel", space(SU, 6)), *idle(US), *play(SU, "comecon", space(SU, 6))]
    assert fault(position(twice)) == fault(position(twice, space={SU: 2, US: 2})) == "space"
    assert ending(position(twice, space={SU: 2}))[0] == "unfinished"
    assert fault(position(play(SU, "fidel", space(SU, 1)), space={SU: 4})) == "space"
    assert fault(position(play(SU, "nato", space(SU, 1)), space={SU: 8})) == "space"
    assert changes(position(play(SU, "comecon", space(SU, 3)), space={SU: 6}))["vp"] == -4


def test_the_later_space_abilities():
    last = idle(US)
    assert table_of(position(last, round=7, space={SU: 6})).ask.topic == "discard"
    assert (
        "fidel"
        in table_of(
            position(last, discard(SU, "fidel"), round=7, turn=7, space={SU: 6}, discards=[])
        ).deck.discards
    )
    assert table_of(position(last, round=7, space={SU: 8})).round == 8


def test_the_china_card_comes_back_face_up_next_turn():
    moves = [*idle(SU, "china-card"), *play(US, "china-card")]
    assert fault(position(moves)) == "china-card"
    assert table_of(position(idle(SU, "china-card"), idle(US), round=7)).china_face_up
    assert (
        fault(position(play(SU, "china-card"), round=7, hands={SU: ["asia-scoring"]}))
        == "china-card"
    )


def test_vietnam_revolts_helps_the_ussr_alone_and_stacks_with_china():
    start = {"effects": {SU: ["vietnam-revolts"]}, "usa": at(burma=1), "ussr": at(vietnam=1)}
    assert changes(position(play(SU, "china-card", place(SU, thailand=6)), **start))
    assert (
        fault(position(play(SU, "china-card", place(SU, thailand=7)), **start)) == "placement.cost"
    )
    assert fault(position(play(US, "defectors", place(US, burma=3)), **start)) == "placement.cost"
    tries = [realign(SU, "burma", 1, 1), realign(SU, "haiti", 1, 1)]
    start["usa"] |= at(haiti=1)
    assert fault(position(play(SU, "nasser", *tries), **start)) == "ops"


@pytest.mark.parametrize(("side", "trap"), [(US, "quagmire"), (SU, "bear-trap")])
def test_under_red_scare_two_ops_do_not_pay_a_trap(side, trap):
    effects = {SU if side == US else US: [trap, "red-scare-purge"]}
    assert fault(position(escape(side, "fidel", 1), effects=effects)) == f"card.{trap}"
    assert (
        ending(position(decline(side), effects=effects, hands={side: ["fidel"]}))[0] == "unfinished"
    )
    assert (
        fault(position(decline(side), effects=effects, hands={side: ["comecon"]})) == f"card.{trap}"
    )


def test_nobody_passes_with_a_card_in_hand():
    assert fault(position(decline(SU))) == "turn.pass"
    assert table_of(position(decline(SU), hands={SU: []})).phasing == US


def test_military_ops_are_measured_against_defcon_at_the_end():
    def penalty(**ops):
        return changes(position(idle(US), round=7, defcon=2, military_ops=ops)).get("vp", 0)

    assert (penalty(usa=2, ussr=2), penalty(usa=2), penalty(usa=1, ussr=5)) == (0, 2, -1)


def test_cia_created_at_defcon_2_beats_the_phasing_ussr():
    moves = event(SU, "cia-created", reveal(SU, "fidel"), coup(US, "cuba", 1))
    record = position(moves, defcon=2, ussr=at(cuba=3), hands={SU: ["cia-created", "fidel"]})
    assert ending(record) == (US, "defcon")


def test_a_headline_that_starts_the_war_loses():
    moves = [headline(SU, "we-will-bury-you"), headline(US, "duck-and-cover")]
    assert ending(position(moves, round=0, defcon=3, vp={US: 19})) == (SU, "defcon")


def test_defectors_pays_only_in_a_round_of_the_ussr():
    assert changes(position(event(US, "defectors"))) == {}
    assert changes(position(play(SU, "defectors", space(SU, 6)))) == {}
    assert changes(position(headline(SU, "defectors"), headline(US, "containment"), round=0)) == {}


def test_che_earns_no_second_coup_from_the_price_of_the_crisis():
    moves = event(SU, "che", move(US, "lift", country="turkey"), coup(SU, "tunisia", 1))
    start = {"effects": {SU: ["cuban-missile-crisis"]}, "usa": at(turkey=2, tunisia=1, kenya=1)}
    assert table_of(position(moves, **start)).ask.topic == "round"


def test_a_claimed_ending_is_read_like_any_word():
    record = position(event(SU, "glasnost"), vp={SU: 19})
    assert verdict_of({**record, "result": {"ended_by": "Victory Points"}}).status == "legal"
    with pytest.raises(Unreadable, match="wargames"):
        verdict_of({**record, "result": {"ended_by": "wargame5"}})


def test_norad_fires_every_time_but_only_with_canada_and_not_in_a_headline():
    start = {"effects": {US: ["norad"]}, "defcon": 3, "usa": at(canada=4, zaire=9)}
    first = play(SU, "fidel", coup(SU, "zaire", 1), place(US, zaire=1))
    again = event(US, "abm-treaty", coup(US, "angola", 1))
    assert table_of(position(first, again, ussr=at(angola=1), **start)).ask.topic == "norad"
    assert fault(position(first, **start | {"usa": at(canada=3, zaire=9)})) == "ops"
    headlines = [headline(SU, "nasser"), headline(US, "duck-and-cover")]
    assert table_of(position(headlines, round=0, **start)).ask.topic == "round"


@pytest.mark.parametrize(("side", "country"), [(SU, "cuba"), (US, "turkey"), (US, "west-germany")])
def test_the_missile_crisis_is_lifted_by_exactly_two(side, country):
    enemy = SU if side == US else US
    start = {"effects": {enemy: ["cuban-missile-crisis"]}, enemy: at(haiti=9)}
    lift, attempt = move(side, "lift", country=country), play(side, "junta", coup(side, "haiti", 1))
    assert (
        changes(position(lift, attempt, **start, **{side: {country: 3}}))[f"{side} {country}"] == 1
    )
    assert fault(position(lift, **start, **{side: {country: 1}})) == "card.cuban-missile-crisis"
    assert ending(position(attempt, **start)) == (enemy, "cuban-missile-crisis")


@pytest.mark.parametrize(
    ("card", "target", "neighbour", "die"),
    [
        ("korean-war", "south-korea", "taiwan", 4),
        ("arab-israeli-war", "israel", "jordan", 4),
        ("indo-pakistani-war", "india", "burma", 4),
        ("iran-iraq-war", "iran", "iraq", 4),
        ("brush-war", "zaire", "angola", 3),
    ],
)
def test_every_war_loses_one_for_a_defended_neighbour(card, target, neighbour, die):
    moves = event(SU, card, war(SU, target, die))
    assert "vp" in changes(position(moves))
    assert "vp" not in changes(position(moves, usa={neighbour: 3}))


def test_wargames_can_draw():
    moves = event(US, "wargames", choose(US, "end-game"))
    assert ending(position(moves, vp={US: 6}, defcon=2)) == ("draw", "wargames")


def test_twenty_points_end_the_game():
    record = position(event(US, "duck-and-cover"), vp={US: 19})
    assert ending(record) == (US, "victory-points")
    record["moves"] += play(SU, "fidel")
    assert fault(record) == "game.over"


EUROPE = at(france=3, italy=2, west_germany=4, east_germany=3, poland=3)


def test_control_of_europe_wins_when_scored_and_at_the_end():
    assert ending(position(event(US, "europe-scoring"), ussr=EUROPE)) == (SU, "europe-control")
    assert ending(position(idle(US), turn=10, round=7, ussr=EUROPE, vp={US: 19})) == (
        SU,
        "europe-control",
    )


def test_final_scoring_counts_the_china_card_and_not_shuttle_diplomacy():
    start = {"turn": 10, "round": 7, "ussr": at(iraq=3), "effects": {US: ["shuttle-diplomacy"]}}
    assert ending(position(idle(US), vp={US: 5}, **start)) == ("draw", "final-scoring")
    assert verdict_of(position(idle(US), vp={US: 7}, **start)).score == {SU: 0, US: 2}
    assert ending(position(idle(US), vp={US: 7}, space={US: 6}, **start)) == (US, "final-scoring")


def test_a_held_scoring_card_loses():
    held = {US: ["arms-race", "asia-scoring"]}
    assert ending(position(idle(US), round=7, hands=held)) == (SU, "held-scoring-card")
    assert (
        ending(position(idle(US), round=7, hands=held | {SU: ["africa-scoring"]}))[0] == "all-lose"
    )
    assert ending(position(idle(US), move(SU, "hold"), round=7)) == (US, "held-scoring-card")
    assert (
        fault(position(idle(US), move(SU, "hold"), round=7, hands={SU: ["fidel"]}))
        == "scoring.held"
    )
    assert fault(position(idle(US), move(SU, "hold"), round=3)) == "scoring.held"


def test_the_readings_can_be_changed():
    moves = event(US, "abm-treaty", place(US, canada=4))
    scare = {"effects": {SU: ["red-scare-purge"]}}
    assert fault(position(moves, **scare)) == "placement.cost"
    assert changes(position(moves, options={"event_ops": "printed"}, **scare)) == {"usa canada": 4}
    moves = event(US, "un-intervention", *idle(US, "korean-war"))
    flowers = {"effects": {SU: ["flower-power"]}}
    assert changes(position(moves, **flowers)) == {}
    assert changes(position(moves, options={"flower_power_with_un": True}, **flowers)) == {"vp": -2}


def test_an_unseen_die_stops_the_record_unless_nothing_hangs_on_it():
    moves, start = play(SU, "fidel", coup(SU, "zaire", None)), {"usa": at(zaire=1)}
    assert "breaks off before the die" in verdict_of(position(moves, **start)).notes[-1]
    assert verdict_of(position(moves, play(US, "nato"), **start)).status == "undecided"
    assert ending(position(moves, defcon=2, **start)) == (US, "defcon")


def test_a_summit_without_dice_must_be_possible():
    usa = at(
        italy=2, uk=5, iran=2, lebanon=1, thailand=2, burma=2, zaire=1, sudan=1, panama=2, haiti=1
    )
    moves = event(SU, "summit", move(SU, "contest", winner=SU))
    assert "were not recorded" in verdict_of(position(moves)).notes[-1]
    assert fault(position(moves, usa=usa)) == "card.summit"


def test_an_unseen_chernobyl_must_leave_some_region_closed():
    ussr = at(iraq=1, zaire=1, cuba=1, chile=1)
    moves = [
        *event(US, "chernobyl", choose(US, None)),
        *play(SU, "comecon", place(SU, poland=1, afghanistan=1, iraq=1)),
        *idle(US),
        *play(SU, "opec", place(SU, zaire=1, cuba=1, chile=1)),
    ]
    assert fault(position(moves, ussr=ussr)) == "card.chernobyl"


@pytest.mark.parametrize(
    "fields",
    [
        {"vp": {US: 20}},
        {"round": 8},
        {"effects": {US: ["fidel"]}},
        {"hands": {US: ["fidel"], SU: ["fidel"]}},
        {"turn": 3, "discards": ["junta"]},
        {"hands": {US: ["china-card"]}},
        {"chernobyl": "asia"},
    ],
)
def test_an_impossible_position(fields):
    assert fault(position(**fields)) == "position"


BURIED = {SU: ["we-will-bury-you"]}
ROADS_TO_UN = {
    "grain sales, from the hand": event(
        US, "grain-sales-to-soviets", take(US, "fidel"), *play(US, "un-intervention"), decline(US)
    ),
    "missile envy": event(
        US, "missile-envy", take(US, "un-intervention"), *play(US, "fidel"), decline(US)
    ),
    "star wars": event(
        US, "star-wars", take(US, "un-intervention"), *play(US, "fidel"), decline(US)
    ),
}


@pytest.mark.parametrize("road", ROADS_TO_UN)
@pytest.mark.parametrize(("reading", "lead"), [("own-card", -3), ("any-un", 0)])
def test_we_will_bury_you_when_another_card_leads_to_un_intervention(road, reading, lead):
    options = {"bury_averted_by": reading}
    table = table_of(position(ROADS_TO_UN[road], effects=BURIED, space={US: 1}, options=options))
    assert (table.usa_lead, table.effects.get("we-will-bury-you")) == (lead, None)


@pytest.mark.parametrize(
    "last", [[take(US, "kitchen-debates")], [decline(US)], [take(US, "an-evil-empire")]]
)
def test_we_will_bury_you_is_paid_first_when_the_other_card_leads_elsewhere(last):
    start = {"effects": BURIED, "space": {US: 1}, "vp": {SU: 17}}
    record = position(event(US, "star-wars", *last), options={"bury_averted_by": "any-un"}, **start)
    assert ending(record) == (SU, "victory-points")


def test_a_trapped_side_that_passes_with_a_scoring_card():
    start = {"effects": {US: ["bear-trap"]}, "hands": {SU: ["asia-scoring", "nasser"]}}
    assert ending(position(decline(SU), **start)) == ("unfinished", None)
    strict = {"trapped_scoring": "must-play"}
    assert fault(position(decline(SU), options=strict, **start)) == "card.bear-trap"
    last = {"round": 7, "military_ops": {US: 5, SU: 5}}
    assert ending(position(decline(SU), idle(US), **last, **start)) == (US, "held-scoring-card")


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ({"turn": 1, "hands": {SU: [None] * 9}}, "a hand has 8 on turn 1"),
        ({"hands": {US: [None] * 10}}, "a hand has 9 on turn 8"),
        ({"space_attempts": {US: 2}, "space": {US: 1}}, "take box 2"),
        ({"turn": 3, "effects": {US: ["latin-american-death-squads"]}}, "has not joined"),
        ({"effects": {US: ["norad"]}, "options": {"optional_cards": False}}, "has not joined"),
        ({"effects": {US: ["containment"], SU: ["containment"]}}, "in play twice"),
    ],
)
def test_a_position_is_held_to_the_box_and_the_tracks(start, words):
    (violation,) = verdict_of(position(**start)).violations
    assert (violation.move, violation.rule) == (0, "twilight-struggle.position")
    assert words in violation.message
