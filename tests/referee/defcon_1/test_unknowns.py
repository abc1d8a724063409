"""A null blames nobody, and makes nobody the winner."""

from random import Random

import msgspec
import pytest

import referee
from referee.accounts.merge import merge
from referee.defcon_1.game import GAME
from tests.referee.defcon_1.helpers import at, broken_rule, example, m, new_game, then
from tests.referee.nulls import blamed_for_a_null

SECRETS = ("objectives", "missions", "discarded", "cards")


@pytest.mark.parametrize("number", range(1, 37))
def test_no_null_in_an_example_gets_anybody_blamed(number):
    assert blamed_for_a_null(example(number)) == []


@pytest.mark.parametrize("seed", range(3))
def test_any_of_the_cards_of_a_game_may_be_unseen(seed):
    rng = Random(seed)
    record = msgspec.to_builtins(GAME.simulate(rng, {"blocs": "AA,WP,NAM", "turns": "5"}))
    winners = referee.check(record).winners
    for part in (*record["setup"]["blocs"].values(), *record["moves"]):
        for key in part.keys() & set(SECRETS):
            part[key] = [rng.choice([card, None]) for card in part[key]]
    verdict = referee.check(record)
    assert (verdict.status, set(verdict.winners) <= set(winners)) == ("legal", True)


def test_a_refusal_that_a_null_may_have_caused_names_it():
    attack = m("AA attack", "USA II", "GUATEMALA")
    record = at("ground", {"AA": {"oil": 1}, "WP": {}}, {"USA II": {"unit": None}})
    assert 'null for the "unit" of USA II' in referee.check(record).notes[-1]
    with pytest.raises(referee.Unreadable, match=r'move 1 .* the "unit" of USA II is null'):
        referee.check(then(record, attack))
    record["position"]["areas"]["USA II"] = {}
    assert broken_rule(then(record, attack))


def test_a_discard_for_an_unknown_bonus_is_unreadable():
    record = at("research", {"AA": {"missions": [None]}, "WP": {}})
    with pytest.raises(referee.Unreadable, match="null"):
        referee.check(then(record, m("AA discard", [None], None)))


def test_what_one_account_leaves_out_is_taken_from_the_other():
    accounts = [at("ground", ["AA", "WP"], **said) for said in ({}, {"initiative": ["WP", "AA"]})]
    merged = merge(*map(referee.parse, accounts))
    assert (merged.conflict, merged.record.position.initiative) == (None, ["WP", "AA"])


def with_objectives(*goals):
    areas = {"Home": {"main": "AA", "core": True}, "Near": {"main": "AA"}, "Far": {}}
    cards = {f"O{number}": {"areas": [goal]} for number, goal in enumerate(goals, 1)}
    return {"areas": areas, "blocs": {"AA": {"objectives": cards}}}


@pytest.mark.parametrize(("home", "winner"), [({}, "AA"), ({"bloc": None}, None)])
def test_no_win_rests_on_an_area_of_unknown_control(home, winner):
    blocs = {"AA": {"objectives": ["O1"]}, "WP": {}}
    record = at("ground", blocs, {"Home": home}, pack=with_objectives("Near"))
    assert referee.check(record).winner == winner


def test_a_game_ends_once_an_unseen_objective_must_have_been_fulfilled():
    maybe = new_game(["AA", "WP"], m("AA end"), pack=with_objectives("Near", "Far", "Far"))
    assert (referee.check(maybe).status, referee.check(maybe).outcome) == ("legal", "unfinished")
    surely = new_game(["AA", "WP"], pack=with_objectives("Near", "Home", "Far"))
    assert referee.check(surely).winner == "AA"
    assert referee.check(then(surely, m("AA reveal", "O2"))).score == {"AA": 100}
    assert referee.check(then(surely, m("AA end"))).status == "illegal"
    assert GAME.seen_by(referee.parse(surely), "WP").viewer == "WP"
