"""`move` and `ahead`: proofs first, legal plans, and nothing from the opponent's secrets."""

from random import Random

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import Match
from referee.errors import UsageError
from referee.record import OPPONENT
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.redeal import deal_anew
from solver.engine.players import next_steps
from solver.twilight_struggle.engine import reasons
from solver.twilight_struggle.engine.plans import Plan
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.lines import in_words
from solver.twilight_struggle.standpoint import Standpoint
from tests.referee.twilight_struggle.helpers import (
    FIXTURES,
    SU,
    US,
    coup,
    event,
    headline,
    place,
    play,
    position,
)
from tests.solver.twilight_struggle.engine.helpers import game

LOG = referee.parse((FIXTURES / "simulated-playdek-log.txt").read_text())


def advice(record, **flags):
    return solver.solve("move", record, effort=1, **flags)


def reasons_for(plan, *steps, side=SU, **fields):
    """Whatever the engine would choose, these are its reasons for this plan."""
    record = referee.parse(position(*steps, *plan, **fields))
    made = len(record.moves) - len(plan)
    standpoint = Standpoint.at_end_of(replace(record, moves=record.moves[:made]), side)
    told = reasons.for_a_plan(Plan(record.moves[made:]), standpoint, Worlds.of(standpoint, 0))
    return [*told]


def test_a_sure_win_is_taken_and_called_proved():
    record = game(SU, ["opec", "junta"], ussr={"iraq": 3, "libya": 2}, vp={SU: 18}).record()
    answer = advice(record)
    assert (answer.move["card"], answer.proved, answer.winning_chance) == ("opec", True, 1)
    assert solver.solve("ahead", record, side=US, effort=1).proved is False
    assert solver.solve("ahead", record, side=SU, effort=1).winning_chance == 1


def test_an_estimate_is_never_worded_as_a_proof():
    answer = advice(game(SU, ["junta", "fidel"], vp={US: 19}).record())
    assert not answer.proved
    assert 0 < answer.winning_chance < 1
    assert "opinion, not a proof" in answer.notes[-1]


@pytest.mark.parametrize(
    ("hand", "card"),
    [(["cia-created", "fidel"], "fidel"), (["junta", "asia-scoring"], "asia-scoring")],
)
def test_no_plan_loses_by_defcon_or_a_held_scoring_card(hand, card):
    answer = advice(game(SU, hand).record())
    assert {it.move["card"] for it in answer.candidates} == {card}


def test_it_looks_through_the_turn_for_the_one_order_that_survives():
    """Only one card may be held, and only Duck and Cover has the Ops for the space race."""
    hand = ["cia-created", "duck-and-cover", "asia-scoring"]
    for option in advice(game(SU, hand, round=6).record()).candidates:
        first, *rest = option.plan
        assert first["card"] == "asia-scoring" or [it["do"] for it in rest] == ["space"]


def test_a_game_of_the_engine_is_legal_and_its_advice_ignores_the_other_hand():
    match, rng, compared = Match.new("twilight-struggle", {"usa_extra": 2}), Random(0), 0
    while (side := match.to_act) and match.play.table.round < 4:
        if side != "chance" and match.play.table.ask.topic == "round":
            view = Standpoint.at_end_of(match.record(), side).view
            other = deal_anew(view, rng)
            hands = (it.table.deck.hands[OPPONENT[side]].known for it in (match.play, other))
            assert advice(other.record(), side=side) == advice(match.record(), side=side)
            compared += len({*map(frozenset, hands)}) == 2
        for step in (
            [match.random_action(rng)] if side == "chance" else next_steps(match, "easy", rng)
        ):
            match.push(step)
    assert compared >= 2
    assert referee.check(match.record()).status == "legal"


@pytest.mark.parametrize("after", range(5, len(LOG.moves), 23))
def test_each_world_fits_the_view_of_a_log(after):
    record = replace(LOG, moves=LOG.moves[:after])
    standpoint = Standpoint.at_end_of(record, US)
    seen = standpoint.view.table
    for world, _ in Worlds.of(standpoint, after).deal(3):
        assert world.table.influence == seen.influence
        for side, hand in world.table.deck.hands.items():
            assert (len(hand), hand.hidden) == (len(seen.deck.hands[side]), 0)
            assert hand.known >= seen.deck.hands[side].known


def test_a_plan_plays_only_a_card_that_the_side_surely_holds():
    record = position(to_move=SU, hands={SU: ["fidel", None, None]}, china={"holder": US})
    answer = advice(record)
    assert {it.move["card"] for it in answer.candidates} == {"fidel"}
    assert "Its 2 unseen cards are dealt at random" in answer.notes[0]


def test_what_cannot_be_asked_says_what_to_do():
    record = position(to_move=SU, china={"holder": US})
    with pytest.raises(UsageError, match="shows no card that the USSR can use now; give its hand"):
        advice(record)
    with pytest.raises(UsageError, match="the USA has no choice to make now: the USSR is to play"):
        advice(record, side=US)
    assert advice(record, hand=["fidel"]).move["card"] == "fidel"


def test_a_finished_game_has_its_result_for_a_chance():
    assert solver.solve("ahead", LOG, side=referee.check(LOG).winner).winning_chance == 1


def test_the_reasons_for_a_coup():
    plan = play(SU, "marshall-plan", coup(SU, "iran", 1))
    hand = ["marshall-plan", "asia-scoring", "cia-created"]
    assert reasons_for(plan, defcon=3, usa={"iran": 2}, hands={SU: hand}) == [
        "In Iran, a battleground, its chance to gain ground is 100%, and 50% to end in control.",
        "DEFCON goes to 2, which closes the Middle East to coups, and leaves the opponent no coup "
        "in a battleground.",
        "Military Ops reach 4, enough for DEFCON 2.",
        "Marshall Plan is the opponent's event, and that happens too.",
        "It must still play Asia Scoring, with 6 rounds left.",
        "It keeps CIA Created, which can lose the game if played at DEFCON 2.",
    ]


def test_the_reasons_for_a_placement():
    plan = play(SU, "nato", place(SU, iran=3))
    assert reasons_for(plan, ussr={"iraq": 1}, hands={SU: ["nato"]})[:2] == [
        "It takes control of Iran.",
        "The Middle East would then score USSR +4, not level.",
    ]


def test_the_second_headline_is_not_put_down_to_a_choice_in_the_first():
    headlines = headline(SU, "comecon"), headline(US, "asia-scoring")
    four = dict.fromkeys(("poland", "hungary", "romania", "bulgaria"), 1)
    told = reasons_for([place(SU, **four)], *headlines, round=0, usa={"japan": 4})
    assert told == []


def test_un_intervention_is_told_with_its_card():
    plan = event(SU, "un-intervention", *play(SU, "cia-created", coup(SU, "peru", 1)))
    record = referee.parse(position(plan))
    told = in_words(GAME.start(record).ask, record.moves)
    assert told == "play CIA Created with UN Intervention and coup Peru"
