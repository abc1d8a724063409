"""A search of every order in which a side can play out its turn."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, SCORING, Card, card_name
from referee.twilight_struggle.events.conditions import barred
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.record import Event
from referee.twilight_struggle.rules import space
from referee.twilight_struggle.rules.cardplay import ENVY, UN
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.modifiers import worth
from referee.twilight_struggle.rules.rounds import TRAP_PRICE, TRAPS, owes_envy
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import usual_rounds
from solver.deadline import Deadline
from solver.twilight_struggle.survival.hazards import Fork, Future, Hazards, TurnState

Use = Literal["headline", "ops", "event", "space", "un-intervention", "escape", "pass"]
_USES = {
    "headline": "as the headline",
    "ops": "for Ops",
    "event": "as an event",
    "space": "on the space race",
    "un-intervention": "with UN Intervention",
    "escape": "discarded to escape the trap",
}


class PlannedPlay(Struct, frozen=True):
    """One play of a plan.

    Round 0 is the headline. With "un-intervention", `card` is the one whose event is skipped.
    """

    round: int
    card: Card | None
    use: Use

    @property
    def card_put_down(self) -> Card | None:
        return UN if self.use == "un-intervention" else self.card

    def in_words(self) -> str:
        return f"{card_name(self.card)}, {_USES[self.use]}" if self.card else "pass"


class PlayFromState(Struct, frozen=True):
    """A step of a plan, with the state from which it is taken."""

    state: TurnState
    step: PlannedPlay
    is_forked: bool


class TurnSearch:
    """A search for an order of play that gets a side through its turn.

    In the worst case, luck and the opponent's DEFCON are against it; otherwise for it.
    """

    def __init__(
        self, table: Table, side: Superpower, deadline: Deadline, *, is_worst_case: bool
    ) -> None:
        self._table, self._side, self._deadline, self._is_worst_case = (
            table,
            side,
            deadline,
            is_worst_case,
        )
        self.hazards = Hazards(table, side, is_worst_case=is_worst_case)
        last = table.rounds(side)
        self.rounds = list(range(last - rounds_left(table, side) + 1, last + 1))
        self.first_card = first = undecided_card(table, side)
        if first or (not table.round and table.ask.topic in _BEFORE_HEADLINES):
            self.rounds.insert(0, table.round)
        self._owes_envy = owes_envy(table, side) or (first == ENVY and table.ask.is_forced)
        self._survives = cache(self._search)
        self.start = TurnState(
            hand=frozenset(table.deck.hands[side].known | ({first} if first else set())),
            defcon=table.defcon,
            box=table.space[side],
            attempts=table.space_attempts[side],
            has_china=table.china_holder == side and table.china_face_up,
            enemy_box=table.space[OPPONENT[side]],
        )

    def plan(self) -> tuple[list[PlayFromState], TurnState] | None:
        """A way through, and where it ends. Where it forks, one branch is followed."""
        state = self._opening()
        if state is None:
            return None
        steps = []
        for index in range(len(self.rounds)):
            options = self._options(state, index)
            step, future = next((s, future) for s, future in options if self._holds(future, index))
            steps.append(PlayFromState(state, step, _forks_hand(future)))
            state = self._follow(future, index)
        return steps, state

    def _opening(self) -> TurnState | None:
        """Where the side next chooses a card or a use, if it gets through from there."""
        table, state = self._table, self.start
        if table.round and table.ask.side == self._side:
            if table.ask.topic == "round" or self.first_card:
                return state if self._survives(state, 0) else None
        elif self._side == "usa" and self.rounds[:1] == [1] and table.waiting_headlines:
            # The USSR has both its headline and its first round to come.
            state = self._after_opponent(state)
        future = rest_of_play(table, self.hazards, state)
        return self._follow(future, -1) if self._holds(future, -1) else None

    def _follow(self, future: Future, index: int) -> TurnState:
        while isinstance(future, Fork):
            future = next(each for each in future.branches if self._holds(each, index))
        return self._after_opponent(future)

    def _search(self, state: TurnState, index: int) -> bool:
        if index == len(self.rounds):
            return state.hand.isdisjoint(SCORING)
        self._deadline.remaining()
        return any(self._holds(future, index) for _, future in self._options(state, index))

    def _holds(self, future: Future, index: int) -> bool:
        if isinstance(future, TurnState):
            return future.defcon > 1 and self._survives(self._after_opponent(future), index + 1)
        is_ours = future.picker == "self" or (future.picker == "luck" and not self._is_worst_case)
        return (any if is_ours else all)(self._holds(each, index) for each in future.branches)

    def _after_opponent(self, state: TurnState) -> TurnState:
        """An event and a coup make two steps; from the Mid War on, one card can set DEFCON 2."""
        if not self._is_worst_case:
            return state
        is_early = self._table.turn < ERA_BEGINS["mid"]
        return replace(
            state, defcon=max(2, state.defcon - 2) if is_early else 2, enemy_has_played=True
        )

    def _options(self, state: TurnState, index: int) -> Iterator[tuple[PlannedPlay, Future]]:
        options = self._plays(state, self.rounds[index])
        if index or not self.first_card:
            return options
        return ((step, future) for step, future in options if step.card_put_down == self.first_card)

    def _plays(self, state: TurnState, number: int) -> Iterator[tuple[PlannedPlay, Future]]:
        table = self.hazards.table_at(state)
        # Scoring cards first, UN Intervention alone last, so that a plan reads naturally.
        hand = sorted(
            state.hand,
            key=lambda c: (c not in SCORING, c == UN, CARDS[c].side == OPPONENT[self._side], c),
        )
        if not number:
            for card in hand:
                if card != UN:
                    yield (
                        PlannedPlay(0, card, "headline"),
                        self._headline(state.without(card), card),
                    )
            return
        is_envied = self._owes_envy and ENVY in hand
        is_urgent = len(state.hand & SCORING.keys()) >= usual_rounds(table.turn) - number + 1
        if number > usual_rounds(table.turn) or not hand:
            yield PlannedPlay(number, None, "pass"), state
        if TRAPS[self._side] in table.effects:
            yield from self._in_trap(state, number, hand, is_envied=is_envied, is_urgent=is_urgent)
            return
        for card in hand:
            if not is_envied or card == ENVY or (is_urgent and card in SCORING):
                yield from self._uses(state, number, card, is_forced=is_envied)
        if state.has_china and not is_envied and not is_urgent:
            yield PlannedPlay(number, CHINA, "ops"), replace(state, has_china=False)

    def _uses(
        self, state: TurnState, number: int, card: Card, *, is_forced: bool
    ) -> Iterator[tuple[PlannedPlay, Future]]:
        table, rest = self.hazards.table_at(state), state.without(card)
        if card in SCORING:
            yield PlannedPlay(number, card, "event"), rest
            return
        if CARDS[card].side == OPPONENT[self._side]:
            yield PlannedPlay(number, card, "ops"), self._event(rest, card)
            if UN in rest.hand:
                yield PlannedPlay(number, card, "un-intervention"), rest.without(UN)
        else:
            yield PlannedPlay(number, card, "ops"), rest
            is_playable = not is_forced and not barred(table, card)
            if is_playable and (future := self._event(rest, card)) != rest:
                yield PlannedPlay(number, card, "event"), future
        if not space.objection(table, self._side, card):
            failed = replace(rest, attempts=state.attempts + 1)
            yield (
                PlannedPlay(number, card, "space"),
                Fork("luck", [failed, replace(failed, box=state.box + 1)]),
            )

    def _headline(self, state: TurnState, card: Card) -> Future:
        future, table = self._event(state, card), self._table
        headline = table.waiting_headlines.get("usa")
        may_defect = (
            headline == "defectors" if headline else table.deck.may_hold("usa", "defectors")
        )
        is_at_risk = self._is_worst_case and self._side == "ussr" and may_defect
        return Fork("enemy", [future, state]) if is_at_risk else future

    def _event(self, state: TurnState, card: Card) -> Future:
        if HAZARDS[card].other_card == "redraws" and CARDS[card].side == self._side:
            # Keeping the hand is sure. With luck the new cards are as good as none at all.
            return Fork(
                "self",
                [state, Fork("luck", [replace(state, hand=frozenset()), replace(state, defcon=1)])],
            )
        return self.hazards.after_event(state, card)

    def _in_trap(
        self, state: TurnState, number: int, hand: list[Card], *, is_envied: bool, is_urgent: bool
    ) -> Iterator[tuple[PlannedPlay, Future]]:
        table = self.hazards.table_at(state)
        payments = [card for card in hand if worth(table, self._side, card) >= TRAP_PRICE]
        for card in hand:
            if card in SCORING and (is_urgent or not payments):
                yield PlannedPlay(number, card, "event"), state.without(card)
        for card in [ENVY] if is_envied and ENVY in payments else payments:
            rest = state.without(card)
            yield (
                PlannedPlay(number, card, "escape"),
                Fork("luck", [replace(rest, escaped=True), rest]),
            )
        if not payments:
            yield PlannedPlay(number, None, "pass"), state


_BEFORE_HEADLINES = ("setup", "headline")


def _forks_hand(future: Future) -> bool:
    """Whether the steps after this one depend on more than a space roll."""

    def ends(each: Future) -> set[tuple[object, ...]]:
        if isinstance(each, TurnState):
            return {(each.hand, each.escaped)}
        return set().union(*map(ends, each.branches))

    return len(ends(future)) > 1


def undecided_card(table: Table, side: Superpower) -> Card | None:
    """Its headline, still to happen; or its card for this round, with the use still to choose."""
    if not table.round:
        return table.waiting_headlines.get(side)
    ask = table.ask
    is_choosing = ask.side == side and Event in ask.accepts and not table.events_under_way
    return ask.card if is_choosing and ask.card != CHINA else None


def rest_of_play(table: Table, hazards: Hazards, state: TurnState) -> Future:
    """How a play that is half done can end. An event that has begun may still do all its harm."""
    ask, side = table.ask, hazards.side
    if table.phasing != side:
        return state
    if not table.events_under_way:
        return hazards.after_event(state, table.event_to_come) if table.event_to_come else state
    if ask.topic == "partner" and ask.side == side:
        partners = [card for card in sorted(state.hand) if CARDS[card].side == OPPONENT[side]]
        return Fork("self", [*map(state.without, partners)] or [state])
    futures, owner = [], side
    for card in table.events_under_way:
        owner = CARDS[card].side or owner
        futures.append(hazards.after_event(state, card, owner))
    if table.event_to_come:
        futures.append(hazards.after_event(state, table.event_to_come))
    if ask.card and ask.side != side and ask.topic in ("keep", "use"):
        futures.append(hazards.taken(state, ask.card))
    return Fork("luck", [state, *futures])
