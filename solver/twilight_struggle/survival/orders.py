"""Whole orders of play: the different ones that are safe, and what goes wrong with another."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from referee.record import OPPONENT
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.events.registry import HARMLESS, HAZARDS
from referee.twilight_struggle.rules.cardplay import objection_to_event
from solver.twilight_struggle.survival.hazards import Future, TurnState
from solver.twilight_struggle.survival.plays import PlannedPlay
from solver.twilight_struggle.survival.search import TurnSearch

Order = tuple[PlannedPlay, ...]
# The use of each dangerous card that leaves the hand; None for one that an event takes.
Fates = frozenset[tuple[Card, str | None]]


class Failure(NamedTuple):
    """Where an order can go wrong: the play's index, and the state in which it comes up."""

    cause: Literal["not-open", "defcon", "held-scoring-card"]
    play: int
    state: TurnState


class Orders(TurnSearch):
    """The orders for a side that is about to choose a card, with all else against it."""

    def safe(self, dangers: Collection[Card]) -> list[Order]:
        """One order for each way to deal with the dangerous cards."""

        @cache
        def ways(state: TurnState, index: int) -> dict[Fates, Order]:
            if index == self._count:
                return {frozenset(): ()}
            found: dict[Fates, Order] = {}
            for step, future in self.plays.options(state, index):
                for end in self._safe_ends(future, index):
                    gone = (state.hand - end.hand).intersection(dangers)
                    fates = {(card, step.use if card == step.card else None) for card in gone}
                    for later, rest in ways(self._next(end, index), index + 1).items():
                        found.setdefault(later | fates, (step, *rest))
            return found

        is_safe = self._survives(self.plays.start, 0, self.worst_case)
        return [*dict.fromkeys(ways(self.plays.start, 0).values())] if is_safe else []

    def failure(self, order: Sequence[PlannedPlay]) -> Failure | None:
        """The side makes its choices inside an event as well as it can.

        If an event takes away a card that was still to be played, it may think again.
        """

        def play(state: TurnState, index: int, lost: frozenset[Card]) -> Failure | None:
            if index == self._count:
                is_caught = not state.hand.isdisjoint(SCORING)
                return Failure("held-scoring-card", index, state) if is_caught else None
            wanted = order[index]
            if wanted.card in lost and self._survives(state, index, self.worst_case):
                return None
            futures = self._futures(wanted, state, index)
            failures = [follow(future, state, index, lost) for future in futures]
            return _best(failures) if failures else Failure("not-open", index, state)

        def follow(
            future: Future, before: TurnState, index: int, lost: frozenset[Card]
        ) -> Failure | None:
            if isinstance(future, TurnState):
                if future.defcon == 1:
                    return Failure("defcon", index, before)
                return play(self._next(future, index), index + 1, lost - future.hand)
            if future.picker == "self":
                return _best([follow(each, before, index, lost) for each in future.branches])
            failures = (follow(each, before, index, lost | before.hand) for each in future.branches)
            return next(filter(None, failures), None)

        return play(self.plays.start, 0, frozenset())

    def _futures(self, wanted: PlannedPlay, state: TurnState, index: int) -> list[Future]:
        """The search lists no event that changes nothing, and only one discard to take back."""
        card, table = wanted.card, self.plays.table_for(state, wanted.round)
        uses = {wanted.use}
        if card and wanted.use in ("ops", "event"):
            if card in table.deck.discards - SCORING.keys() and not self._may_harm(wanted, card):
                card = next(iter(state.hand - self.plays.start.hand), card)
                uses = {"ops"}
            elif wanted.use == "event" and not objection_to_event(table, self._side, card):
                uses.add("ops")
        found = [it for it in self.plays.options(state, index) if it[0].card == card]
        exact = [future for step, future in found if step.use == wanted.use and step.use in uses]
        return exact or [future for step, future in found if step.use in uses]

    def _may_harm(self, play: PlannedPlay, card: Card) -> bool:
        happens = play.use == "event" or CARDS[card].side == OPPONENT[self._side]
        return happens and HAZARDS[card] != HARMLESS

    def _next(self, end: TurnState, index: int) -> TurnState:
        return self._after_opponent(end, index, self.worst_case)

    def _safe_ends(self, future: Future, index: int) -> Iterator[TurnState]:
        if not self._holds(future, index, self.worst_case):
            return
        if isinstance(future, TurnState):
            yield future
        else:
            for branch in future.branches:
                yield from self._safe_ends(branch, index)


def _best(failures: Sequence[Failure | None]) -> Failure | None:
    """What comes of a choice: no failure if one option has none, or else the latest."""
    return max(filter(None, failures), key=lambda each: each.play) if all(failures) else None
