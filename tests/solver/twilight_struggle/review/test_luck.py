from itertools import combinations
from random import Random
from statistics import fmean, pstdev

import pytest

from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.deck import Deck
from referee.twilight_struggle.game import GAME
from solver.twilight_struggle.review.card_luck import card_luck
from solver.twilight_struggle.review.luck import deviation
from tests.referee.twilight_struggle.helpers import (
    SU,
    US,
    coup,
    event,
    play,
    position,
    realign,
    space,
    war,
)
from tests.solver.twilight_struggle.review.helpers import proved


def test_luck_is_measured_against_all_the_faces():
    record = position(
        play(SU, "arms-race", coup(SU, "mexico", 6)),
        play(US, "summit", realign(US, "zaire", 6, 1)),
        event(SU, "brush-war", war(SU, "kenya", 2)),
        play(US, "abm-treaty", space(US, 1)),
        usa={"mexico": 1},
        ussr={"zaire": 1},
    )
    luck = {(e.side, e.kind): (e.got, e.expected) for e in proved(record).luck}
    assert luck == {
        (SU, "coup"): (5, 2.5),
        (SU, "war"): (0, 0.67),
        (US, "realignment"): (1, round(10 / 36, 2)),
        (US, "space"): (1, 0.5),
    }


def test_the_luck_of_a_war_counts_the_neighbours():
    record = position(event(SU, "brush-war", war(SU, "kenya", 3)), usa={"somalia": 2})
    (luck,) = proved(record).luck
    assert (luck.got, luck.expected, luck.spread) == (0, 0.5, 0.5)
    (luck,) = proved(position(event(SU, "brush-war", war(SU, "kenya", 3)))).luck
    assert (luck.got, luck.spread) == (1, 0.47)


def test_one_roll_earns_no_word_however_rare():
    record = position(play(US, "summit", realign(US, "zaire", 6, 1)), ussr={"zaire": 5})
    (luck,) = proved(record).luck
    assert luck.got > luck.expected + 2 * luck.spread
    assert luck.deviation is None


@pytest.mark.parametrize(
    ("excess", "spread", "trials", "word"),
    [
        (3, 1, 10, "very-high"),
        (3, 1, 9, "high"),
        (-1, 1, 5, "low"),
        (-3, 1, 4, None),
        (0, 0, 20, None),
    ],
)
def test_a_word_takes_both_a_gap_and_enough_trials(excess, spread, trials, word):
    assert deviation(excess, spread, trials) == word


def dealt(ussr, usa, unseen=0):
    deck = Deck(optional_cards=True)
    deck.add_era("early")
    deck.deal({SU: len(ussr) + unseen, US: len(usa)})
    for side, cards in ((SU, ussr), (US, usa)):
        for card in cards:
            deck.discard(side, card)
    return {(each.side, each.kind): each for each in card_luck(deck)}


EARLY = [card for card, face in CARDS.items() if face.number <= 35 and card != "china-card"]


def test_the_deal_is_measured_against_every_other_split_of_its_cards():
    cards = EARLY[:16]
    ops = dealt(cards[:8], cards[8:])[SU, "ops"]
    totals = [sum(CARDS[card].ops for card in hand) for hand in combinations(cards, 8)]
    assert ops.got == totals[0]
    assert (ops.expected, ops.spread) == (round(fmean(totals), 2), round(pstdev(totals), 2))
    assert dealt(cards[:8], cards[8:])[SU, "scoring-cards"].got == 3
    assert dealt(cards[:7], cards[8:]) == {}


def test_few_of_the_opponents_events_is_no_luck_while_they_may_be_kept_unseen():
    own = {side: [card for card in EARLY if CARDS[card].side == side][:8] for side in (SU, US)}
    assert dealt(own[SU], own[US])[SU, "opponent-events"].deviation == "low"
    assert dealt(own[SU], own[US], unseen=7)[SU, "opponent-events"].deviation is None


def test_a_whole_game_counts_at_least_a_headline_and_a_card_a_round():
    review = proved(GAME.simulate(Random(1), {}))
    for each in review.card_luck:
        headlines = sum(it.by == each.side and it.use == "headline" for it in review.plays)
        assert 6 * headlines <= each.cards <= 9 * headlines
    assert len(review.card_luck) == 6
