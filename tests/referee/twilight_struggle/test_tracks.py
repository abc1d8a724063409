"""Every number printed round the map, as play shows it."""

import pytest

import referee
from referee.judge import judge
from referee.state import Trace
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, NEXT_TO_SUPERPOWER
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.rules.scoring import standings
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    changes,
    coup,
    discard,
    event,
    headline,
    idle,
    play,
    position,
    space,
    table_of,
    verdict_of,
)

WORTH = {1: "summit", 2: "junta", 3: "arms-race", 4: "nuclear-test-ban"}


def is_legal(*moves, **fields):
    return verdict_of(position(*moves, **fields)).status == "legal"


def scored(area, countries):
    """The VP for a region in which the USA alone controls anything."""
    held = dict.fromkeys(countries, 5)
    return changes(position(event(US, f"{area}-scoring"), usa=held, vp={SU: 10}))["vp"] + 10


@pytest.mark.parametrize(
    ("region", "plain", "battleground", "presence", "domination", "control"),
    [
        ("europe", "greece", "italy", 3, 7, None),
        ("asia", "burma", "india", 3, 7, 9),
        ("middle-east", "syria", "iraq", 3, 5, 7),
        ("africa", "kenya", "zaire", 1, 4, 6),
        ("central-america", "haiti", "panama", 1, 3, 5),
        ("south-america", "peru", "chile", 2, 5, 6),
    ],
)
def test_what_a_region_scores(region, plain, battleground, presence, domination, control):
    assert scored(region, [plain]) == presence
    assert scored(region, [plain, battleground]) == domination + 1
    every = [country for country in COUNTRIES_IN[region] if COUNTRIES[country].is_battleground]
    bonus = len(every) + len(set(every) & set(NEXT_TO_SUPERPOWER[SU]))
    if control:
        assert scored(region, every) == control + bonus
    else:
        table = table_of(position(event(US, "europe-scoring"), usa=dict.fromkeys(every, 5)))
        assert (table.result.ended_by, table.usa_lead) == ("europe-control", 0)
        assert standings(table, region)[US].points == bonus


@pytest.mark.parametrize("country", COUNTRIES_IN["southeast-asia"])
def test_what_southeast_asia_scores(country):
    assert scored("southeast-asia", [country]) == (2 if country == "thailand" else 1)


@pytest.mark.parametrize(
    ("box", "ops", "die", "first", "second"),
    [
        (1, 2, 3, 2, 1),
        (2, 2, 4, 0, 0),
        (3, 2, 3, 2, 0),
        (4, 2, 4, 0, 0),
        (5, 3, 3, 3, 1),
        (6, 3, 4, 0, 0),
        (7, 3, 3, 4, 2),
        (8, 4, 2, 2, 0),
    ],
)
def test_a_space_box(box, ops, die, first, second):
    def attempt(ops, die, enemy_box=0):
        return position(play(US, WORTH[ops], space(US, die)), space={US: box - 1, SU: enemy_box})

    assert verdict_of(attempt(ops - 1, die)).status == "illegal"
    assert changes(attempt(ops, die + 1)) == {}
    for enemy_box, points in (0, first), (box, second):
        table = table_of(attempt(ops, die, enemy_box))
        assert (table.space[US], table.usa_lead) == (box, points)


def test_the_space_track_ends_with_box_8():
    leap = position(event(US, "captured-nazi-scientist"), space={US: 8})
    assert changes(leap) == {}


@pytest.mark.parametrize("box", range(9))
def test_the_abilities_of_the_leader_in_space(box):
    ahead = {"space": {US: box}}
    again = play(US, WORTH[4], space(US, 6))
    assert is_legal(again, space_attempts={US: 1}, **ahead) == (2 <= box < 8)
    assert is_legal(headline(US, "nato"), round=0, **ahead) == (box < 4)
    rounds = table_of(position(**ahead)).rounds(US)
    assert rounds == (8 if box == 8 else 7)
    last_round = [idle(US), discard(US, "fidel")]
    assert is_legal(*last_round, round=rounds, hands={US: [None, None]}, **ahead) == (box >= 6)


@pytest.mark.parametrize("turn", range(1, 11))
def test_the_cards_and_rounds_of_a_turn(turn):
    cards, rounds = (8, 6) if turn <= 3 else (9, 7)
    assert len(table_of(position(turn=turn, round=0)).deck.hands[US]) == cards
    after = table_of(position(idle(US, "nuclear-test-ban"), turn=turn, round=rounds))
    if turn < 10:
        assert (after.turn, after.result) == (turn + 1, None)
    else:
        assert after.result.ended_by == "final-scoring"


@pytest.mark.parametrize(
    ("country", "open_from"),
    [("greece", 5), ("burma", 4), ("syria", 3), ("kenya", 2), ("haiti", 2), ("peru", 2)],
)
def test_the_defcon_at_which_a_region_is_open(country, open_from):
    moves = play(SU, WORTH[3], coup(SU, country, 1))
    open_at = [level for level in range(2, 6) if is_legal(moves, usa={country: 1}, defcon=level)]
    assert open_at == list(range(open_from, 6))


def test_the_ends_of_the_tracks():
    strike = play(SU, WORTH[4], coup(SU, "kenya", 1))
    assert changes(position(strike, usa={"kenya": 1}, military_ops={SU: 4}))["ussr military"] == 5
    assert changes(position(event(SU, "nuclear-test-ban"), defcon=4))["defcon"] == 5
    for lead, outcome in (18, "unfinished"), (19, "win"):
        assert verdict_of(position(event(SU, "u-2-incident"), vp={SU: lead})).outcome == outcome


def test_the_final_scoring_is_told_and_on_the_track_before_the_last_discard():
    hands = {"usa": ["fidel", "nasser"], "ussr": []}
    start = position(turn=10, round=7, to_move="usa", space={"usa": 6}, hands=hands)
    start["position"] |= {"influence": {"usa": {"mexico": 2}}, "vp": {"usa": 5}}
    moves = [{"by": "usa", "do": "play", "card": "fidel"}, {"by": "usa", "do": "pass"}]
    for last in [], [{"by": "usa", "do": "discard", "cards": ["nasser"]}]:
        record, trace = referee.parse({**start, "moves": moves + last}), Trace()
        lead = judge(record, trace).score["usa"]
        assert lead == GAME.replay(record).usa_lead != 5
        assert sum(step.text.startswith("In ") for step in trace.steps) == 6


def test_a_headlined_missile_envy_gets_nothing_from_un_intervention():
    moves = [
        {"by": "ussr", "do": "headline", "card": "missile-envy"},
        {"by": "usa", "do": "headline", "card": "africa-scoring"},
        {"by": "ussr", "do": "take", "card": "un-intervention"},
    ]
    table = GAME.replay(referee.parse({**position(round=0), "moves": moves}))
    assert (table.ask.topic, "un-intervention" in table.deck.discards) == ("round", True)
    assert table.suffers("usa", "missile-envy")
