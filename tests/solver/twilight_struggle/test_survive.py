from random import Random

import pytest

import solver
from referee.errors import Unreadable
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.catalogue import TARGET
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Play
from tests.referee.twilight_struggle.helpers import (
    PREFIX,
    SU,
    US,
    coup,
    decline,
    ending,
    event,
    fault,
    headline,
    move,
    place,
    play,
    position,
    realign,
    take,
)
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
        ("cia-created cultural-revolution", 2, {}, "safe"),
    ],
)
def test_the_ussr(hand, rounds, fields, verdict):
    assert survive(hand, rounds, **fields).verdict == verdict


@pytest.mark.parametrize(
    ("hand", "rounds", "fields", "verdict"),
    [
        ("lone-gunman", 1, {}, "losing"),
        ("ortega-elected-in-nicaragua", 1, {"space": {US: 4}}, "safe"),
        ("ortega-elected-in-nicaragua", 1, {"space": {US: 4}, "usa": at(cuba=1)}, "risky"),
        (
            "ortega-elected-in-nicaragua",
            1,
            {"space": {US: 4}, "usa": at(cuba=1), "ussr": {}},
            "losing",
        ),
        ("we-will-bury-you blockade", 2, {"space_attempts": {US: 1}}, "safe"),
        ("lone-gunman aldrich-ames-remix nato", 2, {"space_attempts": {US: 1}}, "safe"),
        ("lone-gunman ask-not", 2, {}, "risky"),
        ("lone-gunman", 1, {"ussr": {}, "effects": {US: ["cuban-missile-crisis"]}}, "safe"),
        ("lone-gunman cuban-missile-crisis", 2, {"ussr": {}}, "risky"),
    ],
)
def test_the_usa(hand, rounds, fields, verdict):
    assert survive(hand, rounds, US, **fields).verdict == verdict


@pytest.mark.parametrize(
    ("side", "fatal"),
    [
        (
            SU,
            {
                "duck-and-cover",
                "cia-created",
                "grain-sales-to-soviets",
                "soviets-shoot-down-kal-007",
                "tear-down-this-wall",
            },
        ),
        (US, {"we-will-bury-you", "lone-gunman", "ortega-elected-in-nicaragua"}),
    ],
)
def test_every_card_that_loses_alone_at_defcon_2(side, fatal):
    fields = {"space": {SU: 8, US: 8}, "ussr": at(cuba=3, poland=3), "usa": at(cuba=1)}
    hostile = [card for card, face in CARDS.items() if face.side not in (side, None)]
    assert {card for card in hostile if not survive(card, 1, side, **fields).safe} == fatal


def test_star_wars_can_fetch_un_intervention_for_a_coup():
    hands = {US: ["fidel"]}
    fields = {"space": {US: 5, SU: 4}, "discards": ["un-intervention"], "hands": hands}
    moves = [
        *event(SU, "star-wars"),
        take(US, "un-intervention"),
        *play(US, "fidel"),
        coup(US, "cuba", 1),
    ]
    assert ending(position(moves, defcon=2, ussr=at(cuba=3), **fields)) == (US, "defcon")
    assert survive("star-wars", 1, **fields).verdict == "risky"


def test_the_opponent_may_play_the_china_card_before_it_is_taken():
    def verdict(**china):
        hands = {SU: ["cia-created", "cultural-revolution"]}
        start = {"round": 5, "to_move": US, "defcon": 2, "ussr": at(cuba=3), "hands": hands}
        record = position(**start, china={"holder": US, **china})
        return solver.solve("survive", record, side=SU).verdict

    assert (verdict(face_up=True), verdict(face_up=False)) == ("risky", "safe")


def test_defectors_can_cancel_the_headline_that_an_order_relies_on():
    def verdict(**fields):
        fillers = ["asia", "europe", "africa", "middle-east", "south-america", "central-america"]
        hand = [*(f"{region}-scoring" for region in fillers), "cia-created", "brezhnev-doctrine"]
        record = position(round=0, ussr=at(cuba=3), china=NO_CHINA[SU], hands={SU: hand}, **fields)
        record["moves"] = [headline(SU, "brezhnev-doctrine")]
        return solver.solve("survive", record, side=SU).verdict

    assert (verdict(), verdict(discards=["defectors"])) == ("risky", "safe")


GRAIN = play(SU, "grain-sales-to-soviets", move(SU, "event"))


@pytest.mark.parametrize(
    ("moves", "hand", "fields", "verdict"),
    [
        (play(SU, "cia-created"), "fidel", {}, "losing"),
        (play(SU, "cia-created", move(SU, "event")), "fidel", {}, "risky"),
        (play(SU, "duck-and-cover"), "fidel", {}, "safe"),
        (play(SU, "duck-and-cover", realign(SU, "panama", 1, 1)), "fidel", {}, "losing"),
        (play(SU, "un-intervention"), "cia-created", {}, "safe"),
        (play(SU, "fidel"), "asia-scoring", {}, "losing"),
        ([headline(SU, "duck-and-cover")], "fidel", {"round": 0}, "losing"),
        ([headline(SU, "fidel")], "duck-and-cover", {"round": 0}, "safe"),
        (GRAIN, "nasser", {"ussr": {}}, "safe"),
        # The USA lets Fidel happen first, and then coups Cuba.
        (GRAIN, "fidel", {"ussr": {}}, "risky"),
        ([*GRAIN, take(US, "fidel")], "fidel", {"ussr": {}}, "risky"),
    ],
)
def test_a_card_already_put_down_counts(moves, hand, fields, verdict):
    start = {"round": 7, "defcon": 2, "ussr": at(cuba=3), "usa": at(panama=2), **fields}
    record = position(moves, **start, hands={SU: [moves[0]["card"], hand]})
    assert solver.solve("survive", record, side=SU).verdict == verdict


def test_grain_sales_can_turn_a_card_against_its_owner():
    stuck = {"ussr": {}, "space_attempts": {SU: 1}, "china": NO_CHINA[SU]}
    assert survive("grain-sales duck-and-cover", 2, **stuck).verdict == "losing"
    moves = play(SU, "grain-sales-to-soviets")
    for card, verdict in ("allende", "losing"), ("nasser", "safe"):
        hands = {SU: ["grain-sales-to-soviets", card]}
        record = position(moves, round=7, defcon=2, hands=hands, **stuck)
        assert solver.solve("survive", record, side=SU).verdict == verdict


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


FILLERS = "junta opec che allende muslim-revolution liberation-theology decolonization"


@pytest.mark.parametrize(
    ("rounds", "to_move", "defcon", "fatal", "first"),
    [
        (8, SU, 3, "cia-created", "the headline"),
        (5, US, 3, "cia-created", "round 4"),
        (5, US, 4, "cia-created duck-and-cover", "round 5"),
    ],
)
def test_fatal_cards_come_first_while_defcon_allows(rounds, to_move, defcon, fatal, first):
    fatal = fatal.split()
    hand = [*fatal, *FILLERS.split()][: rounds - (to_move == US)]
    start = {"round": 8 - rounds, "to_move": to_move, "defcon": defcon, "space_attempts": {SU: 1}}
    record = position(**start, ussr=at(cuba=3), china=NO_CHINA[SU], hands={SU: hand})
    answer = solver.solve("survive", record, side=SU)
    assert answer.verdict == "risky"
    assert sorted(step.card for step in answer.order[: len(fatal)]) == fatal
    assert answer.reason.endswith(f"interfere until {first} is over, and is safe from then on.")


def test_a_gamble_comes_as_late_as_it_can():
    answer = survive("duck-and-cover grain-sales opec che", 4, space={SU: 1})
    assert [step.use for step in answer.order] == ["ops", "ops", "space", "space"]
    assert answer.reason.endswith("The one shown needs luck, first in round 6.")


def test_a_side_is_told_to_decline_the_coup_that_would_doom_it():
    start = {"round": 7, "defcon": 3, "ussr": at(cuba=3), "usa": at(panama=2)}
    answer = survive("cia-created", 1, defcon=3)
    assert answer.safe
    assert "decline any coup in a battleground until the event of CIA Created" in answer.notes[0]
    for use, verdict in (decline(SU), "safe"), (coup(SU, "panama", 1), "risky"):
        record = position(play(SU, "cia-created", use), **start, hands={SU: ["cia-created"]})
        assert solver.solve("survive", record, side=SU).verdict == verdict


def test_a_coup_that_its_own_event_offers_can_be_declined():
    moves = event(SU, "junta", place(SU, chile=2))
    record = position(moves, round=7, defcon=2, usa=at(panama=2), hands={SU: ["junta"]})
    assert solver.solve("survive", record, side=SU).safe


CRISIS = {US: ["cuban-missile-crisis"]}
STUCK = {"space_attempts": {SU: 1, US: 1}}


@pytest.mark.parametrize(
    ("side", "hand", "fields", "verdict", "words"),
    [
        (SU, "cia-created de-stalinization", {}, "safe", "event, with influence leaving Cuba"),
        (SU, "cia-created de-stalinization", {"ussr": at(cuba=3, angola=2)}, "losing", None),
        (SU, "cia-created de-stalinization iron-lady", {}, "safe", "leaving Cuba"),
        (SU, "cia-created voice-of-america", {"ussr": at(cuba=2)}, "safe", "leaving Cuba"),
        (SU, "cia-created voice-of-america", {"ussr": at(cuba=2, iraq=2, syria=1)}, "losing", None),
        (SU, "tear-down-this-wall john-paul-ii", {"ussr": at(poland=2)}, "safe", "leaving Poland"),
        (SU, "tear-down-this-wall john-paul-ii", {"ussr": at(poland=3)}, "losing", None),
        (SU, "cia-created", {"ussr": at(cuba=2), "effects": CRISIS}, "safe", "Crisis from Cuba"),
        (SU, "cia-created", {"effects": CRISIS}, "losing", None),
        (SU, "cia-created", {"ussr": at(panama=1)}, "risky", "lose realignments in Panama"),
        (SU, "cia-created", {"ussr": at(panama=5)}, "losing", None),
        (SU, "cia-created opec", {"ussr": at(panama=5)}, "risky", "lose realignments in Panama"),
        (US, "lone-gunman fidel", {"usa": at(cuba=4), "ussr": {}}, "safe", "leaving Cuba"),
        (US, "lone-gunman fidel", {"ussr": {}}, "losing", None),
    ],
)
def test_removing_the_target_is_a_way_out(side, hand, fields, verdict, words):
    answer = survive(hand, len(hand.split()), side, **STUCK, **fields)
    assert answer.verdict == verdict
    assert words is None or any(words in step.in_words() for step in answer.order)


def test_a_late_realignment_may_be_tried_sooner_too():
    assert "earlier rounds" in survive("cia-created opec", 2, ussr=at(panama=1)).notes[0]
    assert not survive("cia-created", 1, ussr=at(panama=1)).notes


def test_the_referee_agrees_that_a_lost_realignment_leaves_no_target():
    moves = play(SU, "cia-created", realign(SU, "panama", 6, 1), coup(US, "panama", 1))
    start = {"defcon": 2, "ussr": at(panama=1), "usa": at(panama=2), "hands": {SU: ["cia-created"]}}
    assert fault(position(moves, **start)) == TARGET.id.removeprefix(PREFIX)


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
