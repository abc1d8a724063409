from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.redeal import deal_anew
from tests.referee.twilight_struggle.helpers import SU, US, decline, event, position, take


def hands_dealt(record, side, times):
    view, rng = Branch(GAME, referee.parse(record)), Random(0)
    return [deal_anew(view, rng).table.deck.hands[side].known for _ in range(times)]


@pytest.mark.parametrize("seed", range(4))
def test_every_deal_is_accepted_and_can_be_played_past_the_next_deal(seed):
    rng = Random(seed)
    record = GAME.seen_by(GAME.simulate(rng, {}), rng.choice([SU, US]))
    view = Branch(GAME, replace(record, moves=[], result=None))
    for number, move in enumerate(record.moves):
        play = deal_anew(view, rng)
        deck = play.table.deck
        assert not deck.has_hidden_cards()
        assert (deck.unseen, len(deck.pile)) == (deck.pile, deck.size)
        if number % 40 == 0:
            while play.to_act and play.table.turn <= view.table.turn + 1:
                play.apply(rng.choice(play.legal()))
            assert referee.check(play.record()).status == "legal"
        view.make(move)


def test_a_hand_that_gave_up_its_highest_card_is_dealt_no_higher_one():
    record = position(event(US, "missile-envy", take(US, "fidel"), decline(US)), discards=[])
    assert max(CARDS[card].ops for hand in hands_dealt(record, SU, 50) for card in hand) == 2


def test_a_side_that_chose_un_intervention_is_dealt_a_card_to_go_with_it():
    record = position(event(US, "un-intervention"), hands={US: [None, None]}, discards=[])
    assert all(CARDS[card].side == SU for (card,) in hands_dealt(record, US, 30))


def test_cards_of_which_nothing_is_known_are_dealt_alike():
    left = {"nato", "fidel", "comecon", "nasser"}
    early = {card for card in CARDS if ERA_OF[card] == "early" and card != CHINA}
    record = position(turn=2, hands={SU: [None], US: [None, None]}, discards=sorted(early - left))
    counts = Counter(card for (card,) in hands_dealt(record, SU, 800))
    assert counts.keys() == left
    assert all(160 < count < 240 for count in counts.values())


def test_cards_seen_in_the_deck_stay_there():
    view = Branch(GAME, referee.parse(position(turn=2, discards=[])))
    seen = sorted(view.table.deck.pile)[:5]
    for seed in range(10):
        play = deal_anew(view, Random(seed), seen)
        assert play.table.deck.pile >= {*seen}
        assert not {*play.legal()} & {*map(steps.Play, seen)}
