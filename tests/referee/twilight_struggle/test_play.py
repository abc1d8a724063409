"""What a match of Twilight Struggle has beyond the contract of `tests/test_match.py`."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee import IllegalAction, Match
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.helpers import SU, US, choose, coup, event, play, position
from tests.referee.twilight_struggle.helpers import amounts as at

HANDS = {SU: ["fidel", "nato", "asia-scoring"], US: ["duck-and-cover", "opec", "nasser"]}
INFLUENCE, COUP, EVENT = steps.Use("influence"), steps.Use("coup"), steps.Use("event")


def match_at(*moves, taken=(), **fields):
    match = Match(position(*moves, **{"hands": HANDS, "discards": [], **fields}))
    for step in taken:
        match.push(step)
    return match


def test_a_new_game_deals_the_early_war_by_turns():
    match, rng, dealt = Match.new("twilight-struggle"), Random(0), []
    while match.to_act == "chance":
        assert {chance for _, chance in match.chances()} == {Fraction(1, 38 - len(dealt))}
        dealt.append(match.random_action(rng))
        match.push(dealt[-1])
    assert [step.side for step in dealt] == [SU, US] * 8
    assert [move.cards for move in match.view(US).moves] == [sorted(s.card for s in dealt[1::2])]


def test_the_rest_of_the_deck_is_dealt_before_the_reshuffled_discards():
    early = [card for card in CARDS if ERA_OF[card] == "early" and card != CHINA]
    left = {"nato", "fidel", "comecon"}
    fields = {"turn": 2, "round": 6, "to_move": US, "hands": {SU: [], US: []}}
    match = match_at(**fields, discards=sorted({*early} - left), taken=[steps.PASS])
    assert {step.card for step, _ in match.chances()} == left
    for _ in left:
        match.push(match.random_action(Random(0)))
    assert len(match.chances()) == len(early) - len(left)


def test_a_placement_is_one_move_of_many_steps():
    taken = [steps.Play("fidel"), INFLUENCE, steps.Place("poland")]
    match = match_at(taken=taken, usa=at(finland=4))
    assert len(match.record().moves) == 1
    assert steps.Place("finland") not in match.legal()
    match.push(steps.Place("poland"))
    assert match.record().moves[1] == do.Place(SU, {"poland": 2})


@pytest.mark.parametrize(("space", "is_seen"), [({}, False), ({US: 4}, True)])
def test_the_first_headline_lies_face_down_unless_the_space_race_shows_it(space, is_seen):
    match = match_at(round=0, space=space, taken=[steps.Headline("fidel")])
    assert match.to_act == US
    assert ("fidel" in referee.to_json(match.view(US))) == is_seen
    assert match.view(SU).moves == [do.Headline(SU, "fidel")]


def test_a_view_hides_the_other_hand_of_a_position():
    assert match_at().view(US).position.hands == {SU: [None] * 3, US: HANDS[US]}


def test_a_view_shows_the_scoring_card_that_ended_the_game():
    hands = {SU: ["asia-scoring"], US: []}
    match = match_at(round=7, to_move=US, hands=hands, taken=[steps.PASS])
    verdict = referee.check(match.view(US))
    assert (match.to_act, verdict.winner, verdict.ended_by) == (None, US, "held-scoring-card")


def test_a_side_that_cannot_pay_a_ransom_is_still_asked():
    hands = {SU: ["blockade"], US: ["nasser"]}
    match = match_at(event(SU, "blockade"), hands=hands)
    assert (match.to_act, match.legal()) == (US, [steps.PASS])


@pytest.mark.parametrize(
    ("card", "side", "actor", "offer"),
    [
        ("five-year-plan", US, "chance", [*map(steps.Draw, sorted(HANDS[SU]))]),
        ("grain-sales-to-soviets", US, "chance", [*map(steps.Draw, sorted(HANDS[SU]))]),
        ("terrorism", SU, "chance", [*map(steps.Draw, sorted(HANDS[US]))]),
        ("missile-envy", SU, US, [steps.HandOver("duck-and-cover"), steps.HandOver("opec")]),
    ],
)
def test_who_picks_a_card_from_a_hand(card, side, actor, offer):
    match = match_at(event(side, card), hands=HANDS | {side: [card]})
    assert match.to_act == actor
    assert (match.legal() or [step for step, _ in match.chances()]) == offer


def test_the_ussr_picks_the_discard_for_aldrich_ames():
    hands = HANDS | {SU: ["aldrich-ames-remix"]}
    match = match_at(event(SU, "aldrich-ames-remix"), hands=hands, taken=[steps.Reveal()])
    assert (match.to_act, match.legal()) == (SU, [*map(steps.Discard, sorted(HANDS[US]))])


def test_the_cards_kept_in_tehran_are_in_no_view():
    card, kept = "our-man-in-tehran", ["che", "junta", "summit", "allende"]
    taken = [*map(steps.Draw, [*kept, "comecon"]), steps.Discard("comecon"), steps.PASS]
    match = match_at(event(US, card), hands={SU: [], US: [card]}, usa=at(iran=2), taken=taken)
    assert match.view(SU).moves[-1] == do.Discard(US, ["comecon"])


def test_the_crisis_can_be_lifted_before_a_coup():
    fields = {"effects": {US: ["cuban-missile-crisis"]}, "ussr": at(cuba=2), "usa": at(peru=1)}
    taken = [steps.Lift("cuba"), COUP, steps.Target("peru"), steps.Roll(SU, 6)]
    assert match_at(play(SU, "fidel"), **fields, taken=taken).to_act == US


FIDEL = steps.Play("fidel")


@pytest.mark.parametrize(
    ("taken", "fields", "reason"),
    [
        ([steps.Play("opec")], {}, "The USSR does not hold OPEC"),
        ([steps.PASS], {}, "may not pass: it holds 3 cards"),
        ([steps.Play(CHINA)], {"china": {"holder": US}}, "the USA has it"),
        ([FIDEL], {"effects": {US: ["bear-trap"]}}, "is caught in Bear Trap"),
        ([FIDEL, steps.Use("space")], {"space": {SU: 4}}, "box 5 takes 3 Ops"),
        ([FIDEL, INFLUENCE, steps.Place("peru")], {}, "cannot reach Peru"),
        ([FIDEL, INFLUENCE, *map(steps.Place, ["poland", "finland"])], {}, "costs 3 Ops, but"),
        ([FIDEL, COUP, steps.Target("finland")], {"defcon": 4}, "Europe is closed at DEFCON 4"),
        ([FIDEL, COUP, EVENT], {}, 'its last step was "spend the Ops on a coup"'),
    ],
)
def test_a_refusal_has_the_referees_reason(taken, fields, reason):
    match = match_at(usa=at(finland=4, peru=1), taken=taken[:-1], **fields)
    with pytest.raises(IllegalAction, match=reason):
        match.push(taken[-1])


@pytest.mark.parametrize(
    "record",
    [
        position(hands={SU: ["fidel"]}),
        position(play(SU, "fidel", coup(SU, "peru", None)), usa=at(peru=1), hands=HANDS),
        position(event(US, "chernobyl", choose(US, None)), hands=HANDS | {US: ["chernobyl"]}),
        {"game": "twilight-struggle", "viewer": US, "setup": {}},
    ],
)
def test_a_record_with_unknowns_is_no_match(record):
    with pytest.raises(ValueError, match="has unknowns"):
        Match(record)


def test_a_match_goes_on_from_every_move_of_a_game():
    record = GAME.simulate(Random(3), {})
    for count in Random(0).sample(range(len(record.moves)), 30):
        begun = replace(record, moves=record.moves[:count], result=None)
        match = Match(begun)
        assert match.record() == begun
        assert match.legal() or match.chances()
