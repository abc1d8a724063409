"""The games that a view may be of: its unseen cards, dealt at random."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, SCORING
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.redeal import deal_anew
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import Step
from solver.twilight_struggle.engine.playouts import Luck, judge
from solver.twilight_struggle.engine.veto import sound_steps
from solver.twilight_struggle.hindsight import DeducedHand
from solver.twilight_struggle.standpoint import Standpoint

# After so many deals that lose by a held scoring card, it is taken that a side really is so placed.
_MOST_REDEALS = 20


class World(NamedTuple):
    """A game with every card known, and its luck to come."""

    play: TwilightPlay
    luck: Luck


class Worlds:
    """Deals that fit a `view`, and what else is known of some `hands`.

    `begun` are the steps so far of the move under way.
    """

    def __init__(
        self,
        view: Branch,
        hands: Mapping[Superpower, DeducedHand],
        rng: Random,
        begun: Sequence[Step] = (),
    ) -> None:
        self.view, self.begun, self._rng, self._dealt = view, begun, rng, 0
        self._in_deck = [step.card for step in begun if isinstance(step, steps.Draw)]
        self._blank, self.deck = view.without_draws(), view.table.deck.copy()
        for side, hand in hands.items():
            for card in hand.must_hold:
                self.deck.see(side, card)
            self.deck.hands[side].rule_out(CARDS.keys() - hand.may_hold)

    @classmethod
    def of(cls, standpoint: Standpoint, seed: int, begun: Sequence[Step] = ()) -> Self:
        hands = {standpoint.side: standpoint.hand} if standpoint.hand else {}
        return cls(standpoint.view, hands, Random(seed), begun)

    def deal(self, number: int) -> list[World]:
        first, self._dealt = self._dealt, self._dealt + number
        return [
            World(self._play(), Luck(self._rng, self.view.table, world))
            for world in range(first, self._dealt)
        ]

    def deal_for(self, side: Superpower, number: int) -> list[World]:
        """With that side to act. Where both choose at once, the opponent's headline is down."""
        worlds = self.deal(number)
        if plays := [world.play for world in worlds if world.play.to_act != side]:
            offers = [*map(sound_steps, plays)]
            for play, offer, shares in zip(plays, offers, judge(plays, offers).shares, strict=True):
                play.apply(*self._rng.choices(offer, shares[: len(offer)].tolist()))
        return worlds

    def _play(self) -> TwilightPlay:
        for _ in range(_MOST_REDEALS):
            play = deal_anew(self._blank, self._rng, self._in_deck, self.deck)
            if all(_can_play_its_scoring_cards(play.table, side) for side in SUPERPOWERS):
                break
        for step in self.begun:
            play.apply(step)
        return play


def _can_play_its_scoring_cards(table: Table, side: Superpower) -> bool:
    """A player would have seen to that."""
    return len(table.deck.known_among(side, SCORING)) <= rounds_left(table, side) + (
        not table.round
    )
