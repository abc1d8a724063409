"""The engine takes a win that is there, and does not lose while it has a way out."""

from random import Random

import pytest

from referee.record import OPPONENT
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING
from referee.twilight_struggle.steps import (
    PASS,
    PLAY,
    TARGET,
    USE,
    Choose,
    Discard,
    Headline,
    Lift,
    SetDefcon,
)
from solver.deadline import Deadline
from solver.twilight_struggle.engine.danger import LOWER_DEFCON
from solver.twilight_struggle.engine.veto import sound_steps
from solver.twilight_struggle.questions.survive import survival
from tests.referee.twilight_struggle.helpers import SU, US
from tests.solver.twilight_struggle.engine.helpers import game

EVENT, COUP, SPACE = USE["event"], USE["coup"], USE["space"]
EUROPE = {"france": 3, "italy": 2, "west-germany": 4, "east-germany": 3, "poland": 3}


def plays(*cards):
    return [PLAY[card] for card in cards]


# fmt: off
ONLY = {
    "scoring card in the last round": (game(SU, ["asia-scoring", "fidel"]), plays("asia-scoring")),
    "or Five Year Plan to lose it": (game(SU, ["asia-scoring", "five-year-plan"]), plays("asia-scoring", "five-year-plan")),
    "holds CIA Created": (game(SU, ["cia-created", "fidel"]), plays("fidel")),
    "keeps Aldrich Ames for the last round": (game(US, ["aldrich-ames-remix", "lone-gunman", "nato"], round=6, space_attempts={US: 1}), plays("nato")),
    "plays CIA Created with no target": (game(SU, ["cia-created", "fidel"], ussr={"poland": 3}), plays("cia-created", "fidel")),
    "with the event first": (game(SU, ["cia-created", "fidel"], PLAY["cia-created"], ussr={"poland": 3}), [EVENT]),
    "spaces Duck and Cover": (game(SU, ["duck-and-cover", "fidel"], PLAY["duck-and-cover"]), [SPACE]),
    "plays CIA Created while DEFCON is 3": (game(SU, ["cia-created", "fidel"], round=6, defcon=3, space_attempts={SU: 1}), plays("cia-created")),
    "UN Intervention takes the fatal card": (game(SU, ["cia-created", "nato", "un-intervention"], PLAY["un-intervention"], EVENT, round=5), plays("cia-created")),
    "no fatal coup": (game(SU, ["fidel"], PLAY["fidel"], COUP), [TARGET["colombia"]]),
    "wins by a coup in the other's round": (game(SU, ["cia-created"], PLAY["cia-created"], EVENT), [COUP]),
    "in a battleground": (game(SU, ["cia-created"], PLAY["cia-created"], EVENT, COUP), [TARGET["cuba"]]),
    "wins by a boycott": (game(SU, ["olympic-games"], PLAY["olympic-games"], EVENT), [Choose("boycott")]),
    "wins by Europe": (game(SU, ["europe-scoring", "fidel"], round=3, ussr=EUROPE), plays("europe-scoring")),
    "wins on VP": (game(US, ["nixon-plays-the-china-card", "nato"], vp={US: 18}, china={"holder": US}), plays("nixon-plays-the-china-card")),
    "wins by Wargames": (game(US, ["wargames", "nato"], vp={US: 7}), plays("wargames")),
    "and ends the game": (game(US, ["wargames"], PLAY["wargames"], EVENT, vp={US: 7}), [Choose("end-game")]),
    "but not for a draw or a loss": (game(US, ["wargames"], PLAY["wargames"], EVENT, vp={US: 6}), [PASS]),
    "We Will Bury You is paid first": (game(US, ["wargames", "nato"], vp={US: 7}, effects={SU: ["we-will-bury-you"]}), plays("nato", "wargames")),
    "Ask Not in the last round": (game(US, ["ask-not", "fidel"], PLAY["ask-not"], EVENT), [PASS]),
    "or to lose a scoring card": (game(US, ["ask-not", "fidel", "asia-scoring"], PLAY["ask-not"], EVENT), [Discard("asia-scoring")]),
}
NEVER = {
    "its own Duck and Cover": (game(US, ["duck-and-cover"], PLAY["duck-and-cover"]), EVENT),
    "Olympic Games": (game(US, ["olympic-games"], PLAY["olympic-games"]), EVENT),
    "a coup with only battlegrounds": (game(SU, ["fidel"], PLAY["fidel"], usa={"panama": 1}), COUP),
    "a coup in the crisis": (game(SU, ["fidel"], PLAY["fidel"], effects={US: ["cuban-missile-crisis"]}), COUP),
    "a coup before Duck and Cover": (game(SU, ["duck-and-cover"], PLAY["duck-and-cover"], defcon=3), COUP),
    "DEFCON 1": (game(US, ["how-i-learned-to-stop-worrying"], PLAY["how-i-learned-to-stop-worrying"], EVENT), SetDefcon(1)),
    "a fatal headline": (game(SU, ["we-will-bury-you", "fidel"], round=0), Headline("we-will-bury-you")),
    "one that the other headline can make fatal": (game(SU, ["olympic-games", "fidel"], round=0, defcon=3), Headline("olympic-games")),
    "wasting the space attempt": (game(SU, ["fidel", "duck-and-cover"], PLAY["fidel"], round=6), SPACE),
    "spacing what would discard its scoring card": (game(US, ["aldrich-ames-remix", "asia-scoring"], PLAY["aldrich-ames-remix"]), SPACE),
    "a ransom that it needs to play": (game(US, ["blockade", "nato", "lone-gunman"], PLAY["blockade"], EVENT, round=6), Discard("nato")),
}
# fmt: on


@pytest.mark.parametrize("case", ONLY)
def test_only_these_steps_are_left(case):
    play, steps = ONLY[case]
    assert sound_steps(play) == steps


@pytest.mark.parametrize("case", NEVER)
def test_this_step_is_vetoed(case):
    play, step = NEVER[case]
    assert step in play.legal()
    assert step not in sound_steps(play)


def test_the_crisis_may_still_be_lifted():
    assert Lift("cuba") in sound_steps(NEVER["a coup in the crisis"][0])


def awkward_round(rng):
    side, number = rng.choice([SU, US]), rng.randint(4, 7)
    hostile = sorted(card for card in LOWER_DEFCON if CARDS[card].side == OPPONENT[side])
    others = sorted(CARDS.keys() - {CHINA, "one-small-step"})
    cards = dict.fromkeys([*rng.sample(hostile, 2), rng.choice([*SCORING]), *rng.sample(others, 6)])
    hand = rng.sample([*cards][:6], 8 - number + (rng.random() < 0.8))
    china = {"holder": side, "face_up": rng.random() < 0.3}
    return side, game(side, hand, round=number, defcon=rng.choice([2, 2, 3]), china=china)


def test_where_survive_finds_a_safe_order_every_card_that_is_left_begins_one():
    rng, vetoes = Random(0), 0
    for _ in range(80):
        side, play = awkward_round(rng)
        if survival(play.table, side, Deadline()).safe:
            vetoes += len(sound_steps(play)) < len(play.legal())
            for step in sound_steps(play):
                (after := play.copy()).apply(step)
                if after.to_act and after.table.turn == play.table.turn:
                    assert survival(after.table, side, Deadline()).safe, (play.record(), step)
    assert vetoes > 10
