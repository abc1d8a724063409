from random import Random

import pytest

import solver
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Play
from tests.referee.twilight_struggle.helpers import SU, US, idle, position
from tests.referee.twilight_struggle.test_deck import all_but

OLD = ["fidel", "nasser", "blockade"]
MINE = [
    "fidel",
    "comecon",
    "suez-crisis",
    "defectors",
    "norad",
    "containment",
    "decolonization",
    "nato",
]


def after_the_reshuffle():
    start = {
        "turn": 2,
        "round": 6,
        "hands": {US: ["nato"], SU: []},
        "discards": all_but("nato", *OLD),
    }
    return position(idle(US, "nato"), **start)


def test_cards_from_before_the_reshuffle_are_in_a_hand():
    answer = solver.solve("deduce", after_the_reshuffle(), side=SU)
    assert (answer.must_hold, answer.cards["nasser"]) == ([], [SU, US])
    assert answer.cards["comecon"] == [SU, US, "deck"]
    assert answer.cards["junta"] == ["later"]


def test_those_that_the_asker_lacks_are_the_opponents():
    answer = solver.solve("deduce", after_the_reshuffle(), side=SU, hand=MINE)
    assert (sorted(answer.must_hold), answer.holds) == (["blockade", "nasser"], 8)


def test_counting_can_rule_a_card_out_of_a_hand():
    unseen = [
        "fidel",
        "nasser",
        "blockade",
        "comecon",
        "suez-crisis",
        "defectors",
        "norad",
        "containment",
    ]
    start = {
        "turn": 2,
        "round": 6,
        "hands": {US: ["nato"], SU: []},
        "discards": all_but("nato", *unseen),
    }
    mine = [
        "nato",
        "asia-scoring",
        "decolonization",
        "cia-created",
        "marshall-plan",
        "olympic-games",
        "korean-war",
        "truman-doctrine",
    ]
    answer = solver.solve("deduce", position(idle(US, "nato"), **start), side=SU, hand=mine)
    assert (set(answer.must_hold), answer.may_hold) == (set(unseen), [])


@pytest.mark.parametrize("seed", range(4))
def test_the_truth_is_always_among_the_places_and_is_not_peeked_at(seed):
    record = GAME.simulate(Random(seed), {})
    for after in [n for n, move in enumerate(record.moves) if isinstance(move, Play)][::12]:
        answer = solver.solve("deduce", record, side=US, after=after)
        deck = GAME.replay(record, after).deck
        assert (
            set(answer.must_hold) <= deck.hands[SU].known <= {*answer.must_hold, *answer.may_hold}
        )
        assert all("deck" in answer.cards[card] for card in deck.pile)
    first = next(n for n, move in enumerate(record.moves) if isinstance(move, Play))
    assert len(solver.solve("deduce", record, side=US, after=first).may_hold) > 8


def test_unseen_cards_of_one_deck_are_equally_likely():
    unseen = ["nato", "norad", "asia-scoring", "cia-created", "duck-and-cover"]
    start = {"turn": 2, "round": 5, "hands": {US: ["fidel"], SU: ["comecon", None, None]}}
    table = position(**start, discards=all_but("fidel", "comecon", *unseen))
    answer = solver.solve("deduce", table, side=US)
    assert answer.chances == dict.fromkeys(unseen, 0.4) | {"comecon": 1}
    assert answer.defcon_dangers == ["duck-and-cover", "cia-created"]
    assert [*answer.chances][:4] == ["asia-scoring", *answer.defcon_dangers, "comecon"]


@pytest.mark.parametrize("seed", range(3))
def test_the_chances_cover_the_possible_cards_and_add_up_to_the_hand(seed):
    record = GAME.simulate(Random(seed), {})
    for after in [n for n, move in enumerate(record.moves) if isinstance(move, Play)][::15]:
        answer = solver.solve("deduce", record, side=SU, after=after)
        assert sum(answer.chances.values()) == pytest.approx(answer.holds)
        assert {card for card, p in answer.chances.items() if p == 1} == set(answer.must_hold)
        assert {card for card, p in answer.chances.items() if 0 < p < 1} == set(answer.may_hold)
