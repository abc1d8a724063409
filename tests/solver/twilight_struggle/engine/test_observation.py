"""The engine sees what its side does, no more and no less."""

from random import Random

import numpy as np
import pytest

from referee.play import CHANCE
from referee.record import OPPONENT
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.countries import COUNTRIES, REGIONS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.rules.scoring import standings, usa_net
from referee.twilight_struggle.steps import PLACE, PLAY, REMOVE, USE
from referee.twilight_struggle.tracks import SEES_HEADLINE
from solver.twilight_struggle.engine.features import inputs_for
from solver.twilight_struggle.engine.observation import FIRST_CARD, NUMBER, observations, observe
from solver.twilight_struggle.engine.veto import sound_steps
from tests.solver.twilight_struggle.engine.helpers import game

LAND = [*COUNTRIES].index


def decisions(seed):
    """Each decision of a game of random steps that the veto allows."""
    rng, play = Random(seed), GAME.new_play({})
    while play.to_act:
        if play.to_act != CHANCE:
            yield play
        play.apply(rng.choice(play.legal() if play.to_act == CHANCE else sound_steps(play)))


def redealt(play, rng):
    """The same game, with the opponent's hand, its face-down headline and the deck shuffled."""
    other, side = play.copy(), play.to_act
    table, enemy = other.table, OPPONENT[side]
    deck, hand = table.deck, table.deck.hands[enemy]
    is_face_down = table.ask.topic == "headline" and not table.has_ability(side, SEES_HEADLINE)
    headline = table.waiting_headlines.get(enemy) if is_face_down else None
    cards = sorted(hand.known | deck.unseen) + [headline] * bool(headline)
    rng.shuffle(cards)
    if headline:
        table.waiting_headlines[enemy] = cards.pop()
    hand.known, deck.unseen = set(cards[: len(hand)]), set(cards[len(hand) :])
    deck.pile = set(deck.unseen)
    return other


def seen_in(play):
    return observations([observe(play, sound_steps(play))])


@pytest.mark.parametrize("seed", range(4))
def test_redealing_the_unseen_cards_changes_nothing(seed):
    rng, changed = Random(seed), 0
    for play in decisions(seed):
        other, enemy = redealt(play, rng), OPPONENT[play.to_act]
        changed += other.table.deck.hands[enemy].known != play.table.deck.hands[enemy].known
        assert sound_steps(other) == sound_steps(play)
        for ours, theirs in zip(inputs_for(seen_in(play)), inputs_for(seen_in(other)), strict=True):
            assert np.array_equal(ours, theirs)
    assert changed > 50


def test_a_scoring_card_is_described_by_what_the_referee_would_score():
    checked = 0
    for play in (each for seed in range(3) for each in decisions(seed)):
        table, sign = play.table, 1 if play.to_act == "usa" else -1
        for card, area in SCORING.items():
            if table.ask.topic == "round" and area in REGIONS and PLAY[card] in play.legal():
                inputs = inputs_for(observations([observe(play, [PLAY[card]])]))
                assert inputs.subjects.tolist() == [FIRST_CARD + NUMBER[card]]
                assert 4 * inputs.traits[0, -1] == sign * usa_net(
                    standings(table, area, formosa=False)
                )
                checked += 1
    assert checked > 20


def test_it_sees_the_points_of_an_unfinished_placement():
    (seen,) = seen_in(game("ussr", ["comecon"], PLAY["comecon"], USE["influence"], PLACE["haiti"]))
    assert (seen["own"][LAND("haiti")], seen["left"]) == (2, 2)


def test_it_sees_a_whole_country_emptied_by_one_step():
    steps = PLAY["muslim-revolution"], USE["event"], REMOVE["iran"]
    (seen,) = seen_in(
        game("ussr", ["muslim-revolution"], *steps, usa={"iran": 3, "egypt": 2, "libya": 1})
    )
    assert (seen["enemy"][LAND("iran")], seen["enemy"][LAND("egypt")], seen["left"]) == (0, 2, 1)
