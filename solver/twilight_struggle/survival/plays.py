"""The plays that are open to a side in each round of its turn, and what may come of each."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from itertools import tee
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card, card_name
from referee.twilight_struggle.countries import Country, country_name
from referee.twilight_struggle.deck import KnownHand
from referee.twilight_struggle.events.exchanges import partners
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.legal import next_move
from referee.twilight_struggle.record import Event
from referee.twilight_struggle.rules import space
from referee.twilight_struggle.rules.cardplay import ENVY, GRANTS, UN, objection_to_event
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.rounds import owes_envy
from referee.twilight_struggle.state import Table
from referee.words import listed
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
_BEFORE_HEADLINES = ("setup", "headline")


class PlannedPlay(Struct, frozen=True):
    """One play of a plan.

    Round 0 is the headline. With "un-intervention", `card` is the one whose event is skipped. To
    leave the opponent no target, the side may first pay from `lifts` to lift the Cuban Missile
    Crisis, lose realignments in `realigns`, or have the event take its influence from `leaves`.
    """

    round: int
    card: Card | None
    use: Use
    lifts: Country | None = None
    realigns: tuple[Country, ...] = ()
    leaves: tuple[Country, ...] = ()

    def in_words(self) -> str:
        text = f"{card_name(self.card)}, {_USES[self.use]}" if self.card else "pass"
        if self.lifts:
            text += f", after lifting the Cuban Missile Crisis from {country_name(self.lifts)}"
        if self.realigns:
            text += f", hoping to lose realignments in {listed(map(country_name, self.realigns))}"
        if self.leaves:
            text += f", with influence leaving {listed(map(country_name, self.leaves))}"
        return text


Option = tuple[PlannedPlay, Future]


class Plays:
    """A side's choices for the rest of its turn, as the referee lists them.

    It has one play in each of `rounds`. `first_card` is one that it has already put down for the
    first of them, and `on_table` has the events that its half-done play has set off or will.
    """

    def __init__(self, table: Table, side: Superpower, *, is_worst_case: bool) -> None:
        self._table, self._side, self._is_worst_case = table, side, is_worst_case
        last = table.rounds(side)
        self.rounds = list(range(last - rounds_left(table, side) + 1, last + 1))
        self.first_card = first = _undecided_card(table, side)
        if first or (not table.round and table.ask.topic in _BEFORE_HEADLINES):
            self.rounds.insert(0, table.round)
        begun = [*table.events_under_way, table.event_to_come] if table.phasing == side else []
        self.on_table = [card for card in begun if card]
        put_down = [first] if first else []
        self.hazards = Hazards(table, side, self.on_table + put_down, is_worst_case=is_worst_case)
        self.start = TurnState(
            hand=frozenset(table.deck.hands[side].known.union(put_down)),
            defcon=table.defcon,
            box=table.space[side],
            attempts=table.space_attempts[side],
            has_china=table.china_holder == side and table.china_face_up,
            enemy_box=table.space[OPPONENT[side]],
        )
        self._tees = cache(lambda state, index: tee(self._options(state, index), 1)[0])

    def table_for(self, state: TurnState, number: int) -> Table:
        """The table as the side comes to choose a card. All but its hand is shared."""
        side, table = self._side, copy(self.hazards.table_at(state))
        hand, table.deck = KnownHand(), copy(table.deck)
        hand.known = set(state.hand)
        table.deck.hands = {side: hand, OPPONENT[side]: KnownHand()}
        table.china_holder, table.china_face_up = side, state.has_china
        table.round, table.ask = number, Ask(side, "round" if number else "headline", "", ())
        return table

    def options(self, state: TurnState, index: int) -> Iterator[Option]:
        """Each is worked out when it is first needed, and once for all searches."""
        return copy(self._tees(state, index))

    def _options(self, state: TurnState, index: int) -> Iterator[Option]:
        yield from self._plays(state, index)
        for country, lifted in self.hazards.after_lifting(state):
            for step, future in self._plays(lifted, index):
                yield replace(step, lifts=country), future

    def _plays(self, state: TurnState, index: int) -> Iterator[Option]:
        number, first = self.rounds[index], None if index else self.first_card
        table = self.table_for(state, number)
        offer: Sequence[steps.Step]
        if first:
            offer = [steps.Play(first) if number else steps.Headline(first)]
            is_forced = self._table.ask.is_forced
        else:
            _, offer = next(next_move(table))
            is_forced = owes_envy(table, self._side)
        for step in sorted(offer, key=self._preference):
            match step:
                case steps.Headline(card):
                    future = self._headline(state.without(card), card)
                    yield PlannedPlay(0, card, "headline"), future
                case steps.Play(card):
                    yield from self._uses(table, state, card, is_forced=is_forced and card == ENVY)
                case steps.Discard(card):
                    rest = state.without(card)
                    future = Fork("luck", [replace(rest, escaped=True), rest])
                    yield PlannedPlay(number, card, "escape"), future
                case _:
                    yield PlannedPlay(number, None, "pass"), state

    def _preference(self, step: steps.Step) -> tuple[bool, ...]:
        """Scoring cards first, and the China Card last, so that a plan reads naturally."""
        if not isinstance(step, steps.Headline | steps.Play | steps.Discard):
            return (True,)
        card = step.card
        return card not in SCORING, card == CHINA, card == UN, self._is_hostile(card)

    def _is_hostile(self, card: Card) -> bool:
        return CARDS[card].side == OPPONENT[self._side]

    def _uses(
        self, table: Table, state: TurnState, card: Card, *, is_forced: bool
    ) -> Iterator[Option]:
        side, number = self._side, table.round
        rest = replace(state, has_china=False) if card == CHINA else state.without(card)
        if card in SCORING:
            yield PlannedPlay(number, card, "event"), rest
            return
        may_happen = not objection_to_event(table, side, card, for_ops_only=is_forced)
        if card == UN and may_happen:
            for partner in partners(table, side):
                muted = PlannedPlay(number, partner, "un-intervention")
                yield from self._spending(muted, partner, rest.without(partner))
        for step, spent in self._spending(PlannedPlay(number, card, "ops"), card, rest):
            yield step, self._event(spent, card) if self._is_hostile(card) else spent
        if may_happen and not self._is_hostile(card) and (end := self._event(rest, card)) != rest:
            yield PlannedPlay(number, card, "event"), end
        if card != CHINA and not space.objection(table, side, card):
            failed = replace(rest, attempts=state.attempts + 1)
            future = Fork("luck", [failed, replace(failed, box=state.box + 1)])
            yield PlannedPlay(number, card, "space"), future

    def _spending(self, step: PlannedPlay, card: Card, state: TurnState) -> Iterator[Option]:
        """The Ops go to something harmless, or with luck to realignments that remove a target."""
        yield step, state
        for lost in self.hazards.after_realignments(state, GRANTS[card]):
            countries = sorted(country for country, _ in lost.influence - state.influence)
            yield replace(step, realigns=tuple(countries)), Fork("luck", [lost, state])

    def _headline(self, state: TurnState, card: Card) -> Future:
        future, table = self._event(state, card), self._table
        headline = table.waiting_headlines.get("usa")
        may_defect = (
            headline == "defectors" if headline else table.deck.may_hold("usa", "defectors")
        )
        is_at_risk = self._is_worst_case and self._side == "ussr" and may_defect
        return Fork("enemy", [future, state]) if is_at_risk else future

    def _event(self, state: Future, card: Card) -> Future:
        if isinstance(state, Fork):
            return Fork(state.picker, [self._event(each, card) for each in state.branches])
        if HAZARDS[card].other_card == "redraws" and CARDS[card].side == self._side:
            # Keeping the hand is sure. With luck the new cards are as good as none at all.
            return Fork(
                "self",
                [state, Fork("luck", [replace(state, hand=frozenset()), replace(state, defcon=1)])],
            )
        return self.hazards.after_event(state, card)

    def rest_of_play(self, state: TurnState) -> Future:
        """How a half-done play can end. An event that has begun may still do all its harm."""
        table, side, hazards = self._table, self._side, self.hazards
        ask = table.ask
        if table.phasing != side:
            return state
        if not table.events_under_way:
            spent = [state]
            if ask.topic == "realignment" and ask.grant:
                spent += hazards.after_realignments(state, ask.grant, len(ask.choices))
            future = Fork("luck", [*spent])
            return self._event(future, table.event_to_come) if table.event_to_come else future
        if ask.topic == "partner" and ask.side == side:
            return Fork("self", [*map(state.without, partners(table, side))] or [state])
        futures, owner = [], side
        for card in table.events_under_way:
            owner = CARDS[card].side or owner
            futures.append(hazards.after_event(state, card, owner))
        if table.event_to_come:
            futures.append(hazards.after_event(state, table.event_to_come))
        if ask.card and ask.side != side and ask.topic in ("keep", "use"):
            futures.append(hazards.taken(state, ask.card))
        return Fork("luck", [state, *futures])


def _undecided_card(table: Table, side: Superpower) -> Card | None:
    """Its headline, still to happen; or its card for this round, with the use still to choose."""
    if not table.round:
        return table.waiting_headlines.get(side)
    ask = table.ask
    is_choosing = ask.side == side and Event in ask.accepts and not table.events_under_way
    return ask.card if is_choosing and ask.card != CHINA else None
