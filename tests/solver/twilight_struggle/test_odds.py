from fractions import Fraction
from itertools import product

import pytest

import referee
import solver
from referee.errors import Unreadable
from referee.twilight_struggle.cards import CARDS
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    event,
    idle,
    play,
    position,
    realign,
    table_of,
)
from tests.referee.twilight_struggle.helpers import amounts as at


def rows(question, record, **flags):
    return {row.country: row for row in solver.solve(question, record, **flags).targets}


def test_coup_odds_and_consequences():
    record = position(usa=at(iran=2, sudan=1, italy=2), defcon=3, military_ops={SU: 1})
    found = rows("coup", record, ops=3)
    iran = found["iran"]
    assert set(found) == {"iran", "sudan"}
    assert (iran.succeeds, iran.clears, iran.controls) == (5, 4, 2)
    assert (iran.defcon, iran.military_ops, iran.shortfall, iran.winner) == (2, 4, 0, None)
    assert (iran.rolls[5].usa, iran.rolls[5].ussr, found["sudan"].defcon) == (0, 3, 3)


def test_a_coup_that_starts_the_war_says_who_loses():
    assert rows("coup", position(usa=at(zaire=1), defcon=2), ops=1)["zaire"].winner == US
    by_event = position(
        event(SU, "cia-created"), ussr=at(zaire=1), defcon=2, hands={SU: ["cia-created"]}
    )
    assert rows("coup", by_event)["zaire"].winner == US


def test_modifiers_and_bonuses_count():
    record = position(
        usa=at(burma=1, chile=1), effects={US: ["red-scare-purge", "salt-negotiations"]}
    )
    found = rows("coup", record, card="The China Card")
    assert [(found[c].ops, found[c].modifier) for c in ("burma", "chile")] == [(4, -1), (3, -1)]


def test_realignment_odds_match_every_roll_through_the_referee():
    start = {"usa": at(zaire=2, angola=1), "ussr": at(zaire=1)}
    row = rows("realign", position(**start), ops=2)["zaire"]

    def after(own, enemy, dice):
        board = {"usa": at(zaire=enemy, angola=1), "ussr": at(zaire=own)}
        table = table_of(position(play(SU, "nasser", realign(SU, "zaire", *dice)), **board))
        return table.influence[SU]["zaire"], table.influence[US]["zaire"]

    rolls = list(product(range(1, 7), repeat=2))
    first = [after(1, 2, dice) for dice in rolls]
    second = {
        each: sum(not after(*each, dice)[1] for dice in rolls) if each[1] else 36
        for each in set(first)
    }
    assert Fraction(row.clears) == Fraction(sum(map(second.get, first)), 36 * 36)
    assert (row.edge, row.removes, row.loses) == (-2, 6, 26)
    assert {(r.ussr, r.usa): r.ways for r in row.results} == {
        each: first.count(each) for each in first
    }


def test_score_gives_each_region_and_the_final_sum():
    record = position(
        ussr=at(iraq=3, syria=2),
        usa=at(thailand=2),
        vp={US: 18},
        effects={US: ["shuttle-diplomacy"]},
    )
    answer = solver.solve("score", record)
    by_region = {row.region: row for row in answer.regions}
    assert (by_region["middle-east"].net, by_region["middle-east"].ignored) == (-3, "iraq")
    assert (by_region["southeast-asia"].net, by_region["southeast-asia"].winner) == (2, US)
    assert answer.final == 18 - 6 + 4 - 1


def test_at_picks_a_round():
    record = position(idle(SU), event(US, "duck-and-cover"), usa=at(italy=1))
    assert set(rows("coup", record, ops=1, at="8.1")) == {"italy"}
    assert rows("coup", record, ops=1) == {}


@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"ops": 5},
        {"ops": 1, "card": "nato"},
        {"card": "asia-scoring"},
        {"ops": 1, "at": "9.1"},
        {"ops": 1, "at": "x"},
    ],
)
def test_a_bad_flag(flags):
    with pytest.raises(Unreadable):
        solver.solve("coup", position(), **flags)


def test_a_war_counts_the_neighbours_that_the_defender_controls():
    record = position(usa={"israel": 4, "egypt": 2, "india": 3, "pakistan": 1}, ussr={"iran": 1})
    fronts = {(r.card, r.country): r for r in solver.solve("war", record).targets}
    israel, pakistan = (
        fronts["arab-israeli-war", "israel"],
        fronts["indo-pakistani-war", "pakistan"],
    )
    assert (israel.modifier, israel.wins, israel.takes, israel.vp) == (-2, 1, 4, 2)
    assert (pakistan.wins, fronts["brush-war", "pakistan"].wins) == (2, 3)
    assert ("brush-war", "iran") not in fronts


def test_the_opponents_war_is_fought_by_the_opponent():
    (front,) = solver.solve("war", position(to_move=US), card="Korean").targets
    assert (front.by, front.country, front.wins) == (SU, "south-korea", 3)


def test_an_event_coups_within_its_own_limits():
    record = position(usa={"mexico": 1, "kenya": 1, "iran": 1}, ussr={"cuba": 1}, defcon=2)

    def coups(card):
        answer = solver.solve("coup", record, card=card, event=True)
        return answer.side, {r.country: (r.military_ops, r.winner) for r in answer.targets}

    assert coups("che") == (SU, {"kenya": (3, None)})
    assert coups("junta") == (SU, {"mexico": (0, US)})
    assert coups("abm-treaty") == (SU, dict.fromkeys(("mexico", "kenya", "iran"), (4, None)))
    assert coups("cia-created") == (US, {"cuba": (1, US)})


def test_an_event_realigns_after_its_own_influence_is_placed():
    record = position(ussr={"east-germany": 2}, to_move=US, defcon=2)
    (row,) = solver.solve("realign", record, card="Tear Down", event=True).targets
    assert (row.country, row.edge, row.attempts) == ("east-germany", 1, 3)


@pytest.mark.parametrize("card", [card for card in CARDS if card != "che"])
def test_any_other_event_gives_odds_or_a_reason(card):
    record = position(usa={"mexico": 1}, ussr={"cuba": 3}, defcon=3, space={US: 1})
    with_ops = {"junta", "abm-treaty", "cia-created", "lone-gunman", "olympic-games"}
    with_ops |= {"grain-sales-to-soviets", "ortega-elected-in-nicaragua", "tear-down-this-wall"}
    if card in with_ops:
        assert solver.solve("coup", record, card=card, event=True).ops
    else:
        with pytest.raises(referee.Unreadable, match=r"gives no coup|cannot happen"):
            solver.solve("coup", record, card=card, event=True)
