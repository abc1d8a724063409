import pytest

import referee
import solver
from referee.errors import Unreadable
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import SCORING
from solver.deadline import Deadline, OutOfTime
from solver.twilight_struggle.win.analysis import Analysis
from tests.referee.twilight_struggle.helpers import (
    FIXTURES,
    SU,
    US,
    event,
    idle,
    move,
    play,
    position,
)

NO_CHINA = {"face_up": False}


def table(*moves, own, other=("nasser",), side=US, **fields):
    hands = {side: own, SU if side == US else US: None if other is None else [*other]}
    return position(*moves, **{"to_move": side, "hands": hands, "china": NO_CHINA, **fields})


def win(record, **options):
    return solver.solve("win", record, **options)


EUROPE = {"france": 3, "italy": 2, "west-germany": 4, "east-germany": 3, "poland": 3}


@pytest.mark.parametrize(
    ("record", "plays", "chance", "card", "ended_by"),
    [
        (table(own=["camp-david-accords", "nato"], vp={US: 19}), 1, "1", "camp-david-accords", "victory-points"),
        (table(own=["nato"], vp={US: 18}), 1, "1/2", "nato", "victory-points"),
        (table(own=["europe-scoring"], usa=EUROPE), 1, "1", "europe-scoring", "europe-control"),
        (table(own=["wargames"], vp={US: 7}, defcon=2), 1, "1", "wargames", "wargames"),
        (table(own=["wargames"], vp={US: 6}, defcon=2), 1, "0", None, None),
        (table(own=["nato"], vp={US: 16}, round=7, defcon=4, ussr={"sudan": 1}), 1, "1", "nato", "victory-points"),
        (table(own=["nato"], turn=10, round=7, defcon=2, vp={SU: 2}, ussr={"cuba": 1}), 1, "1", "nato", "final-scoring"),
        (table(own=["nato"], round=7, other=["asia-scoring"]), 1, "1", "nato", "held-scoring-card"),
        (table(own=["oas-founded"], other=["cia-created"], defcon=2, ussr={"cuba": 1}), 2, "1", "oas-founded", "defcon"),
        (table(own=["oas-founded"], other=["cia-created"], defcon=2, ussr={"cuba": 1}), 1, "0", None, None),
    ],
)  # fmt: skip
def test_each_way_to_win(record, plays, chance, card, ended_by):
    answer = win(record, plays=plays)
    assert (answer.chance, answer.card, answer.ended_by) == (chance, card, ended_by)
    assert answer.open_hand


def test_a_win_in_three_plays_takes_europe_beyond_any_answer():
    usa = EUROPE | {"poland": 2, "france": 5, "italy": 5, "west-germany": 6, "east-germany": 5}
    record = table(own=["nato", "europe-scoring"], other=["allende"], usa=usa, defcon=2, round=3)
    assert win(record, plays=2).chance == "0"
    answer = win(record, plays=3)
    assert (answer.chance, answer.card, answer.ended_by) == ("1", "nato", "europe-control")


def test_the_main_line_is_a_legal_game_that_the_side_wins():
    record = referee.parse((FIXTURES / "last-rounds.json").read_text())
    answer = win(record, plays=2)
    record.moves.extend(reason.move for reason in answer.why)
    assert referee.check(record).winner == answer.side == SU
    assert answer.line == [do.Play(SU, "terrorism"), do.Event(SU)]
    assert {case.moves[0].cards[0]: case.chance for case in answer.cases} == {
        "lone-gunman": "0",
        "un-intervention": "1",
    }


def test_a_line_stops_at_its_first_die():
    answer = win(table(own=["nato"], vp={US: 18}))
    assert answer.line == [do.Play(US, "nato"), do.Space(US, None)]
    assert [(len(case.moves), case.chance) for case in answer.cases] == [(3, "1"), (3, "0")]


def test_an_unseen_card_is_the_worst_that_it_can_be():
    def chance(other):
        fields = {"vp": {US: 19}, "space_attempts": {US: 1}, "defcon": 2}
        return win(table(own=["grain-sales-to-soviets"], other=other, **fields))

    assert chance(["camp-david-accords", "iron-lady"]).chance == "1"
    answer = chance(["camp-david-accords", None])
    assert (answer.chance, answer.open_hand) == ("1/2", False)
    assert "1 unseen card" in answer.notes[0]


def test_no_line_plays_a_card_that_the_side_is_not_known_to_hold():
    record = table(own=[None, None], vp={US: 19})
    assert win(record).chance == "0"
    assert win(record, hand=["camp david accords, fidel"]).chance == "1"


def test_a_hand_that_is_given_sets_the_size_of_one_that_is_not():
    record = position(to_move=US, round=7, vp={US: 19})
    assert win(record, hand=["fidel, nasser, camp david accords"]).chance == "1"


def test_the_answer_is_for_the_side_to_move_unless_the_other_asks():
    record = table(own=["lone-gunman"], other=["fidel"], defcon=2, usa={"panama": 1})
    assert (win(record | {"viewer": SU}).side, win(record | {"viewer": SU}).chance) == (US, "0")
    assert (win(record, side=SU).side, win(record, side=SU).chance) == (SU, "1")


def test_the_rest_of_the_record_shows_what_the_side_held():
    moves = idle(US), idle(SU, "junta"), event(US, "camp-david-accords")
    answer = win(position(*moves, vp={US: 19}, space_attempts={US: 1}), after=0)
    assert (answer.chance, answer.card) == ("1", "camp-david-accords")


def test_a_hand_that_only_the_opponent_wrote_down_is_not_used():
    record = position(move(SU, "hand", cards=["asia-scoring"]), to_move=US, round=7)
    record["position"]["hands"] = {US: ["nato", None], SU: [None]}
    assert win(record).chance == "0"


def test_a_card_from_the_deck_may_be_a_scoring_card():
    """Asia Scoring would cost the game, so the USA's one hope is to discard it with Ask Not."""
    fields = {"turn": 10, "round": 7, "vp": {US: 10}, "defcon": 2, "ussr": {"japan": 4}}
    hand = ["ask-not", "asia-scoring"]
    others = sorted(SCORING.keys() - hand)
    assert win(table(own=hand, discards=others, **fields)).card == "ask-not"
    assert win(table(own=hand, discards=others[1:], **fields)).chance == "0"


def test_the_opponent_may_lift_the_crisis_to_take_away_a_target():
    fields = {"own": ["oas-founded"], "other": ["cia-created"], "defcon": 2, "ussr": {"cuba": 2}}
    assert win(table(**fields), plays=2).chance == "1"
    assert win(table(effects={US: ["cuban-missile-crisis"]}, **fields), plays=2).chance == "0"


@pytest.mark.parametrize(("region", "chance"), [("europe", "1"), ("asia", "0"), (None, "0")])
def test_chernobyl_in_an_unknown_region_is_where_it_helps_least(region, chance):
    """One more point in Poland is the USSR's only way to stop the USA."""
    fields = {"turn": 10, "round": 7, "defcon": 2, "vp": {US: 3}, "ussr": {"poland": 2}}
    fields |= {"effects": {US: ["chernobyl"]}, "chernobyl": region, "to_move": SU}
    assert win(table(own=[], other=["allende"], **fields), side=US, plays=2).chance == chance


def test_the_chance_of_each_card_and_of_a_play():
    record = referee.parse(table(own=["camp-david-accords", "nato", "cia-created"], vp={US: 19}))
    analysis = Analysis(record, US, 1, Deadline())
    chances = {card: str(each.chance) for card, each in analysis.by_card().items()}
    assert chances == {"camp-david-accords": "1", "nato": "1/2", "cia-created": "0"}
    assert analysis.best(do.Play(US, "nato"), do.Pass(US)).chance == 0


def test_a_question_may_be_asked_inside_a_round():
    answer = win(table(play(US, "nato"), own=["nato", "camp-david-accords"], vp={US: 19}))
    assert (answer.chance, answer.card, answer.line) == ("1/2", None, [do.Space(US, None)])


class AfterSteps(Deadline):
    def __init__(self, steps):
        super().__init__()
        self.steps = steps

    def remaining(self):
        self.steps -= 1
        if self.steps < 0:
            raise OutOfTime
        return 1.0


def test_what_is_not_decided_in_time_has_only_the_bounds_that_were_proved():
    record = referee.parse(table(own=["nato", "brush-war"], vp={US: 19}))
    bounds = set()
    for steps in 0, 100:
        with pytest.raises(OutOfTime) as late:
            Analysis(record, US, 1, AfterSteps(steps)).best()
        bounds.add((str(late.value.best.chance), str(late.value.at_most)))
    assert bounds == {("0", "1"), ("1/2", "1")}


@pytest.mark.parametrize(
    ("record", "options", "complaint"),
    [
        (table(own=["nato"]), {"plays": 0}, "--plays takes"),
        (table(own=["nato"]), {"plays": True}, "--plays takes"),
        (table(own=["nato"], round=0), {}, "between the action rounds"),
        (table(event(US, "iron-lady"), own=["iron-lady"], vp={US: 19}), {}, "the game is over"),
        (table(play(US, "nato", move(US, "space", die=None)), own=["nato"]), {}, "breaks off"),
        (table(own=["nato"]), {"hand": ["fidel"]}, "--hand does not fit"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(record, options, complaint):
    with pytest.raises(Unreadable, match=complaint):
        win(record, **options)
