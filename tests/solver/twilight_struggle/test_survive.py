from random import Random

import pytest

import solver
from referee.errors import Unreadable
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Play
from tests.referee.twilight_struggle.helpers import SU, US, position
from tests.referee.twilight_struggle.helpers import amounts as at

NO_CHINA = {SU: {"holder": US}, US: {"holder": SU}}


def survive(hand, rounds, side=SU, **fields):
    start = {
        "defcon": 2,
        "china": NO_CHINA[side],
        "ussr": at(cuba=3),
        "usa": at(panama=2),
        **fields,
    }
    record = position(round=8 - rounds, to_move=side, **{"discards": [], **start})
    return solver.solve("survive", record, side=side, hand=hand.split())


def uses(answer):
    return {step.card: step.use for step in answer.order}


@pytest.mark.parametrize(
    ("hand", "rounds", "fields", "verdict"),
    [
        ("cia-created fidel", 1, {}, "safe"),
        ("cia-created", 1, {}, "losing"),
        ("cia-created", 1, {"ussr": at(poland=3)}, "safe"),
        ("cia-created", 1, {"defcon": 3}, "safe"),
        ("cia-created", 1, {"effects": {US: ["nuclear-subs"]}}, "safe"),
        ("cia-created", 1, {"china": {"holder": SU}}, "safe"),
        ("cia-created iron-lady", 2, {"ussr": {}}, "safe"),
        ("cia-created brezhnev-doctrine", 2, {}, "safe"),
        ("cia-created nuclear-test-ban", 2, {}, "risky"),
        ("cia-created asia-scoring", 1, {}, "safe"),
        ("asia-scoring africa-scoring", 1, {}, "losing"),
        ("asia-scoring five-year-plan", 1, {}, "safe"),
        ("duck-and-cover", 1, {}, "safe"),
        ("duck-and-cover", 1, {"space_attempts": {SU: 1}}, "losing"),
        ("duck-and-cover grain-sales", 2, {"space": {SU: 2}}, "safe"),
        ("duck-and-cover grain-sales", 2, {"space": {SU: 1}}, "risky"),
        ("duck-and-cover five-year-plan", 1, {"space_attempts": {SU: 1}}, "losing"),
        ("duck-and-cover five-year-plan fidel", 2, {"space_attempts": {SU: 1}}, "losing"),
        ("tear-down-this-wall", 1, {"ussr": at(poland=1), "space": {SU: 8}}, "losing"),
        ("star-wars", 1, {"space": {US: 5, SU: 4}, "discards": ["duck-and-cover"]}, "losing"),
        ("star-wars", 1, {"space": {US: 4, SU: 4}, "discards": ["duck-and-cover"]}, "safe"),
        ("cia-created", 1, {"effects": {US: ["bear-trap"]}}, "safe"),
        ("cia-created nixon-plays-the-china-card", 2, {"china": {"holder": SU}}, "safe"),
    ],
)
def test_the_ussr(hand, rounds, fields, verdict):
    assert survive(hand, rounds, **fields).verdict == verdict


@pytest.mark.parametrize(
    ("hand", "rounds", "fields", "verdict"),
    [
        ("lone-gunman", 1, {}, "losing"),
        ("ortega-elected-in-nicaragua", 1, {"space": {US: 4}}, "safe"),
        ("ortega-elected-in-nicaragua", 1, {"space": {US: 4}, "usa": at(cuba=1)}, "losing"),
        ("we-will-bury-you blockade", 2, {"space_attempts": {US: 1}}, "safe"),
        ("lone-gunman aldrich-ames-remix nato", 2, {"space_attempts": {US: 1}}, "safe"),
        ("lone-gunman ask-not", 2, {}, "risky"),
    ],
)
def test_the_usa(hand, rounds, fields, verdict):
    assert survive(hand, rounds, US, **fields).verdict == verdict


def test_the_order_uses_space_un_and_the_held_card():
    answer = survive("cia-created duck-and-cover grain-sales un-intervention asia-scoring", 3)
    assert answer.safe
    assert sorted(uses(answer).values()) == ["event", "space", "un-intervention"]
    assert len(answer.held) == 1
    assert len(answer.dangers) == 3
    assert answer.assumes


def test_a_headline_sets_off_ones_own_event_too():
    record = position(round=0, defcon=3, turn=4, china=NO_CHINA[SU])
    hand = ["we-will-bury-you", "olympic-games", "un-intervention", "summit", "fidel"]
    assert solver.solve("survive", record, side=SU, hand=hand).order[0].card == "fidel"


def test_a_losing_hand_has_its_reason():
    reason = survive("cia-created", 1).reason
    assert "CIA Created lets the USA coup Cuba" in reason
    assert "box 1 takes 2 Ops" in reason


def test_the_hand_must_be_known_and_possible():
    with pytest.raises(Unreadable, match="give all 8 with --hand"):
        solver.solve("survive", position(), side=SU)
    with pytest.raises(Unreadable, match="removed from the game"):
        survive("nato", 1, effects={US: ["marshall-plan"]}, hands={SU: [None]}, removed=["nato"])


@pytest.mark.parametrize("seed", range(4))
def test_the_referee_bears_out_orders_in_simulated_games(seed):
    record = GAME.simulate(Random(seed), {})
    points = [n for n, move in enumerate(record.moves) if isinstance(move, Play)][::9]
    answers = [solver.solve("survive", record, side=record.moves[n].by, after=n) for n in points]
    assert any(answer.safe for answer in answers)
