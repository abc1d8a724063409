"""A search of every order in which a side can play out its turn."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from referee.record import Superpower
from referee.twilight_struggle.cards import CHINA, ERA_BEGINS, SCORING
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.state import Table
from solver.deadline import Deadline
from solver.twilight_struggle.survival.hazards import Fork, Future, TurnState
from solver.twilight_struggle.survival.plays import PlannedPlay, Plays

# The most states that a search for a better risky order looks at. No verdict turns on it.
MOST_STATES = 500


class _GivenUp(Exception):
    """A search for a better order has used up its states."""


class Scenario(Struct, frozen=True):
    """What an order may count on. Plays are counted from 0, and one that is half done is -1.

    The opponent does not interfere before the play `calm_until`. Luck is against the side before
    the play `unlucky_until`, and for it from then on.
    """

    calm_until: int
    unlucky_until: int

    def from_play(self, index: int) -> "Scenario":
        """The same for all scenarios that differ only in earlier plays."""
        return Scenario(max(self.calm_until, index), max(self.unlucky_until, index))


class PlayFromState(Struct, frozen=True):
    """A step of a plan, with the states before and after it."""

    state: TurnState
    step: PlannedPlay
    after: TurnState
    is_forked: bool


class TurnPlan(Struct, frozen=True):
    """A way through the turn, and where it ends. Where it forks, one branch is followed."""

    scenario: Scenario
    steps: list[PlayFromState]
    end: TurnState


class TurnSearch:
    """A search for an order of play that gets a side through its turn."""

    def __init__(self, table: Table, side: Superpower, deadline: Deadline) -> None:
        self._table, self._side, self._deadline = table, side, deadline
        # What it can play, against an opponent who interferes and against one who does not.
        self.plays = Plays(table, side, is_worst_case=True)
        self._calm_plays = Plays(table, side, is_worst_case=False)
        self._count = len(self.plays.rounds)
        self.worst_case = Scenario(0, self._count)
        self._states_left = inf
        self._survives = cache(self._search)

    def best_plan(self) -> TurnPlan | None:
        """The order that is safe for the longest, if there is any.

        It does without luck if it can, and is out of the opponent's hands as soon as it can be.
        If it needs luck, it needs it as late as it can.
        """
        if plan := self._plan(self.worst_case):
            return plan
        calm = range(max(self._count, 1) + 1)
        if not self._plan(Scenario(calm[-1], -1)):
            return None
        with self._limited():
            for each in calm:
                if plan := self._plan(Scenario(each, self._count)):
                    return plan
        plan = next(filter(None, (self._plan(Scenario(each, -1)) for each in calm)))
        with self._limited():
            for each in range(self._count):
                if (later := self._plan(replace(plan.scenario, unlucky_until=each))) is None:
                    break
                plan = later
        return plan

    @contextmanager
    def _limited(self) -> Iterator[None]:
        """Leave the block once its searches have looked at `MOST_STATES` new states."""
        self._states_left = MOST_STATES
        with suppress(_GivenUp):
            yield
        self._states_left = inf

    def plays_in(self, scenario: Scenario, index: int) -> Plays:
        return self._calm_plays if max(index, 0) < scenario.calm_until else self.plays

    def _plan(self, scenario: Scenario) -> TurnPlan | None:
        state = self._opening(scenario)
        if state is None:
            return None
        steps = []
        for index in range(self._count):
            options = self.plays_in(scenario, index).options(state, index)
            step, future = next(each for each in options if self._holds(each[1], index, scenario))
            after = self._follow(future, index, scenario)
            steps.append(
                PlayFromState(
                    state, self._noting_losses(step, state, after), after, _forks_hand(future)
                )
            )
            state = self._after_opponent(after, index, scenario)
        return TurnPlan(scenario, steps, state)

    def _opening(self, scenario: Scenario) -> TurnState | None:
        """Where the side next chooses a card or a use, if it gets through from there."""
        table, plays = self._table, self.plays_in(scenario, -1)
        state = plays.start
        if table.round and table.ask.side == self._side:
            if table.ask.topic == "round" or plays.first_card:
                return state if self._survives(state, 0, scenario.from_play(0)) else None
        elif self._side == "usa" and plays.rounds[:1] == [1] and table.waiting_headlines:
            # The USSR has both its headline and its first round to come.
            state = self._after_opponent(state, -1, scenario)
        future = plays.rest_of_play(state)
        if not self._holds(future, -1, scenario):
            return None
        return self._after_opponent(self._follow(future, -1, scenario), -1, scenario)

    def _follow(self, future: Future, index: int, scenario: Scenario) -> TurnState:
        while isinstance(future, Fork):
            future = next(each for each in future.branches if self._holds(each, index, scenario))
        return future

    def _search(self, state: TurnState, index: int, scenario: Scenario) -> bool:
        if index == self._count:
            return state.hand.isdisjoint(SCORING)
        self._deadline.remaining()
        self._states_left -= 1
        if self._states_left < 0:
            raise _GivenUp
        options = self.plays_in(scenario, index).options(state, index)
        return any(self._holds(future, index, scenario) for _, future in options)

    def _holds(self, future: Future, index: int, scenario: Scenario) -> bool:
        if isinstance(future, TurnState):
            return future.defcon > 1 and self._survives(
                self._after_opponent(future, index, scenario),
                index + 1,
                scenario.from_play(index + 1),
            )
        is_lucky = index >= scenario.unlucky_until
        is_ours = future.picker == "self" or (future.picker == "luck" and is_lucky)
        holds = (self._holds(each, index, scenario) for each in future.branches)
        return any(holds) if is_ours else all(holds)

    def _after_opponent(self, state: TurnState, index: int, scenario: Scenario) -> TurnState:
        """An event and a coup make two steps; from the Mid War on, one card can set DEFCON 2."""
        if index + 1 < scenario.calm_until:
            return state
        is_early = self._table.turn < ERA_BEGINS["mid"]
        return replace(
            state, defcon=max(2, state.defcon - 2) if is_early else 2, enemy_has_played=True
        )

    def _noting_losses(self, step: PlannedPlay, before: TurnState, after: TurnState) -> PlannedPlay:
        """The step, with the battlegrounds at risk from which its own event takes influence."""
        if step.card is None or step.card == CHINA or HAZARDS[step.card].other_card:
            return step
        own = self.plays.hazards.table_at(before).influence[self._side]
        lost = {country for country, points in after.influence if points < own[country]}
        return replace(step, leaves=tuple(sorted(lost - {*step.realigns, step.lifts})))


def _forks_hand(future: Future) -> bool:
    """Whether the steps after this one depend on more than a space roll."""

    def ends(each: Future) -> set[tuple[object, ...]]:
        if isinstance(each, TurnState):
            return {(each.hand, each.escaped)}
        return set().union(*map(ends, each.branches))

    return len(ends(future)) > 1
