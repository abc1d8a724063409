"""The counts are held to real shuffles of small decks: every order, played out and filtered."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from referee.twilight_struggle.deck import Deck
from solver.twilight_struggle.deal_counting import card_chances
from solver.twilight_struggle.whereabouts import PossibleDeals

SIDES = ("ussr", "usa")
FIRST, LATER = "abcde", "fg"


def after(world, step, discards):
    """Every way in which a (pile, USSR hand, USA hand) can go through the step, each as likely."""
    pile, hands = world[0], dict(zip(SIDES, world[1:], strict=True))
    do, side, cards = step
    if do == "era":
        piles = permutations((*pile, *cards))
    elif do == "draw":
        runs_out = len(pile) <= cards
        piles = [pile + rest for rest in permutations(discards)] if runs_out else [pile]
        for each in piles:
            yield each[cards:], *(hands | {side: hands[side] | set(each[:cards])}).values()
        return
    elif do == "lacks":
        piles = [pile] * hands[side].isdisjoint(cards)
    else:
        piles = [pile] * (cards in hands[side])
        hands[side] -= {cards} if do == "discard" else set()
    yield from ((each, *hands.values()) for each in piles)


def story(rng):
    """A deck as the referee follows it, and how often each arrangement comes about."""
    deck, worlds = Deck(optional_cards=True), Counter({((), frozenset(), frozenset()): 1})
    truth, reshuffles = next(iter(worlds)), 0
    later_era = rng.randrange(3, 12)
    for number in range(rng.randint(6, 14)):
        side = rng.choice(SIDES)
        hand, discards = sorted(truth[1 + SIDES.index(side)]), sorted(deck.discards)
        if number in (0, later_era):
            step = "era", side, LATER if number else FIRST
            deck._add_to_pile(set(step[2]))
        elif not hand or (len(hand) < 3 and rng.random() < 0.4):
            step = "draw", side, min(rng.randint(1, 2), len(truth[0]) + len(discards))
            reshuffles += deck.deal({side: step[2]})
        elif rng.random() < 0.2:
            step = "lacks", side, {rng.choice(FIRST + LATER)} - set(hand)
            deck.hands[side].rule_out(step[2])
        else:
            step = rng.choice(["see", "discard", "discard", "discard"]), side, rng.choice(hand)
            getattr(deck, step[0])(side, step[2])
        truth, before, worlds = rng.choice([*after(truth, step, discards)]), worlds, Counter()
        for world, ways in before.items():
            for each in after(world, step, discards):
                worlds[each] += ways
    return deck, worlds, reshuffles


@pytest.mark.parametrize("batch", range(4))
def test_the_chances_are_those_of_every_shuffle(batch):
    uneven = reshuffled = 0
    for seed in range(50 * batch, 50 * batch + 50):
        deck, worlds, reshuffles = story(Random(seed))
        chances = card_chances(deck, PossibleDeals(deck))
        assert chances.keys() == deck.unseen
        for card, by_place in chances.items():
            for index, place in enumerate(("deck", *SIDES)):
                ways = sum(ways for world, ways in worlds.items() if card in world[index])
                assert by_place.get(place, 0) == Fraction(ways, worlds.total()), (seed, card)
        uneven += len({each.get("usa") for each in chances.values()} - {None, 1}) > 1
        reshuffled += bool(reshuffles)
    assert uneven
    assert reshuffled > 10
