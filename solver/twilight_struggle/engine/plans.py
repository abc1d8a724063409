"""A side's likeliest plans, by the policy. Each runs to a die or a choice of the opponent."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, cast

from referee.errors import UsageError
from referee.play import CHANCE
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.steps import Step
from referee.words import side_name
from solver.twilight_struggle.engine.playouts import judge
from solver.twilight_struggle.engine.veto import sound_steps
from solver.twilight_struggle.lines import Line, without_dice

# A step that the policy likes less than this, beside its favourite, is not tried.
LEAST_LIKING = 1e-6
# Another point of influence makes less of a new plan than another card, use or target does.
_NOVELTY_OF_A_POINT = 0.1
_TRIES_FOR_EACH = 3
# The decisions that belong to the next play, or in which a side only shows its cards.
BEYOND_A_PLAN = ("headline", "round", "reveal")


class Plan(NamedTuple):
    """Moves without their dice. The policy's favourite plan has a `liking` of 1."""

    moves: Line
    liking: float = 1.0

    def begin_in(self, world: TwilightPlay) -> TwilightPlay:
        """A copy of that game, in which the plan is followed as far as it can be."""
        play = world.copy()
        play.branch.is_only_played_on = True
        for move in self.moves:
            if play.to_act != world.to_act or not play.follow(move):
                break
        return play


class Planner:
    """It plans in one `world`, but with no card of the side's hand that is not among the `sure`."""

    def __init__(self, world: TwilightPlay, sure: Collection[Card]) -> None:
        self._world, self._side = world, cast("Superpower", world.to_act)
        self._unsure = world.table.deck.hands[self._side].known.difference(sure)
        # The best come first: other steps that a plan could have taken, with all before them.
        self._turnings: list[tuple[float, int, float, list[Step]]] = []
        self._order = count()

    def likeliest(self, number: int) -> list[Plan]:
        """The favourite comes first."""
        plans = [self.beginning_with(())]
        for _ in range(_TRIES_FOR_EACH * number):
            if len(plans) == number or not self._turnings:
                break
            *_, liking, opening = heappop(self._turnings)
            plan = self.beginning_with(opening, liking)
            if all(plan.moves != other.moves for other in plans):
                plans.append(plan)
        return plans

    def beginning_with(self, opening: Sequence[Step], liking: float = 1.0) -> Plan:
        """Those steps of the opening that are on offer, and then the policy's favourites."""
        play, taken = self._world.copy(), []
        for step in opening:
            if step in play.legal():
                taken.append(step)
                play.apply(step)
        while not taken or self._goes_on(play):
            taken.append(self._favourite(play, taken, liking))
            play.apply(taken[-1])
        while play.begun and play.to_act == CHANCE and isinstance(play.legal()[0], steps.Roll):
            play.apply(play.legal()[0])
        made = play.branch.moves[len(self._world.branch.moves) :]
        return Plan([without_dice(move) for move in made if isinstance(move, do.Action)], liking)

    def _goes_on(self, play: TwilightPlay) -> bool:
        if play.to_act != self._side or self._world.table.ask.topic == "headline":
            return False
        table = play.table
        is_next = table.ask.topic in BEYOND_A_PLAN or table.may_have_held is not None
        return bool(play.begun) or not (is_next or not any(self._sure(play.legal())))

    def _favourite(self, play: TwilightPlay, taken: list[Step], liking: float) -> Step:
        """It notes the other steps as turnings."""
        offer = [*self._sure(sound_steps(play))] or [*self._sure(play.legal())]
        if not offer:
            unseen = f"the record shows no card that the {side_name(self._side)} can use now"
            raise UsageError(unseen, "; give its hand with --hand")
        if len(offer) == 1:
            return offer[0]
        shares = judge([play], [offer]).shares[0, : len(offer)]
        best = int(shares.argmax())
        for at, ratio in enumerate((liking * shares / shares[best]).tolist()):
            if at != best and ratio >= LEAST_LIKING:
                is_a_point = isinstance(offer[at], steps.Place | steps.Remove)
                rank = -ratio * (_NOVELTY_OF_A_POINT if is_a_point else 1)
                heappush(self._turnings, (rank, next(self._order), ratio, [*taken, offer[at]]))
        return offer[best]

    def _sure(self, offer: Sequence[Step]) -> Iterator[Step]:
        return (step for step in offer if getattr(step, "card", None) not in self._unsure)
