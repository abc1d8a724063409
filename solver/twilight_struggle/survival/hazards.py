"""What a card's event can do to the side that plays it, for the rest of its turn."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Ask, Grant
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.events.common import RANSOM, add_to_each
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.events.registry import HARMLESS, HAZARDS, Hazard
from referee.twilight_struggle.rules import coup, space
from referee.twilight_struggle.rules.modifiers import granted, worth
from referee.twilight_struggle.rules.rounds import TRAPS
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_BOX, PEACE
from solver.twilight_struggle.questions.flags import PLAIN_CARD
from solver.twilight_struggle.survival.withdrawal import (
    fatal_targets,
    moved_out,
    realigned_out,
    until_first_decision,
)

_PLAIN_OPS = Grant(PLAIN_CARD, 1)
_NO_CARDS: frozenset[Card] = frozenset()


class TurnState(Struct, frozen=True):
    """All that changes as a side plays out its turn. At `defcon` 1 it has lost."""

    hand: frozenset[Card]
    defcon: int
    box: int
    attempts: int
    has_china: bool
    enemy_box: int
    enemy_has_played: bool = False
    happened: frozenset[tuple[Card, Superpower]] = frozenset()
    escaped: bool = False
    lifted_crisis: bool = False
    # Its influence in the battlegrounds that its cards put at risk, where that has changed.
    influence: frozenset[tuple[Country, int]] = frozenset()

    def with_influence(self, changed: Mapping[Country, int]) -> "TurnState":
        return replace(self, influence=frozenset({**dict(self.influence), **changed}.items()))

    def without(self, *cards: Card) -> "TurnState":
        return replace(self, hand=self.hand.difference(cards))

    def lowered(self, steps: int) -> "TurnState":
        return replace(self, defcon=max(1, min(self.defcon - steps, PEACE)))


class Fork(Struct, frozen=True):
    """Several ways on, and who picks."""

    picker: Literal["self", "enemy", "luck"]
    branches: list["TurnState | Fork"]


Future = TurnState | Fork


def _without_cards(state: TurnState) -> TurnState:
    return replace(state, hand=_NO_CARDS, enemy_has_played=False, has_china=False)


def _may_give_coup(card: Card) -> bool:
    return bool(HAZARDS[card].coup) or HAZARDS[card].other_card == "sets-off-discard"


def _followed_by(future: Future, step: Callable[[TurnState], Future]) -> Future:
    if isinstance(future, Fork):
        return Fork(future.picker, [_followed_by(each, step) for each in future.branches])
    return step(future) if future.defcon > 1 else future


class Hazards:
    """The ways in which each event can turn out for one side, within its turn.

    `on_table` are the cards that it has put down, with their events still to come or under way.
    In the worst case, Star Wars finds any card that the opponent could discard this turn.
    """

    def __init__(
        self, table: Table, side: Superpower, on_table: Iterable[Card], *, is_worst_case: bool
    ) -> None:
        self._table, self.side, self._enemy = table, side, OPPONENT[side]
        self._first_hand = frozenset(table.deck.hands[side].known)
        deck = table.deck
        self._discards = set(deck.discards)
        if is_worst_case:
            self._discards |= {*deck.possible_hand(self._enemy)}
            self._discards |= deck.unseen if deck.size is None else set()
        self._table_with = cache(self._build_table)
        self.after_event = cache(self._after_event)
        self._trial = cache(self._try_event)
        self._fatal = cache(self._fatal_targets)
        self._realigned = cache(self._lose_realignments)
        hostile = [
            c for c in sorted({*self._first_hand, *on_table}) if CARDS[c].side == self._enemy
        ]
        # Its cards that can give the opponent a coup.
        self._threats = [*filter(_may_give_coup, hostile)]
        everywhere = table.copy()
        everywhere.defcon, everywhere.influence[side] = 2, dict.fromkeys(COUNTRIES, 1)
        self._at_risk = {c for each in self._threats for c in self._fatal(everywhere, each)}

    def _fatal_targets(self, table: Table, card: Card) -> tuple[Country, ...]:
        return tuple(fatal_targets(table, self.side, HAZARDS[card].coup or _PLAIN_OPS))

    def table_at(self, state: TurnState) -> Table:
        """The table as it would be there, cards aside. It is shared, and not to be changed."""
        return self._table_with(_without_cards(state))

    def _build_table(self, state: TurnState) -> Table:
        table, side = self._table.copy(), self.side
        table.defcon, table.phasing, table.round = state.defcon, side, max(table.round, 1)
        table.space[side], table.space_attempts[side] = state.box, state.attempts
        table.space[self._enemy] = state.enemy_box
        for card, owner in sorted(state.happened):
            if CARDS[card].lasts:
                table.effects[card] = (*table.effects.get(card, ()), owner)
            for exposed, countries in HAZARDS[card].exposes.items():
                add_to_each(table, exposed, 1, *countries)
        table.influence[side].update(state.influence)
        if state.lifted_crisis:
            table.effects[coup.CRISIS] = tuple(s for s in table.effects[coup.CRISIS] if s == side)
        if state.escaped:
            table.effects.pop(TRAPS[side], None)
        return table

    def _after_event(
        self, state: TurnState, card: Card, player: Superpower | None = None
    ) -> Future:
        """`player` is whose event a neutral card is, if not this side's."""
        owner = CARDS[card].side or player or self.side
        table = self.table_at(state)
        if barred(table, card) or unmet(table, owner, card):
            return state
        if not self._at_risk or HAZARDS[card].other_card:
            return self._happened(state, card, owner)
        moved = self._after_influence(state, card, owner)
        return _followed_by(moved, lambda each: self._happened(each, card, owner))

    def _after_influence(self, state: TurnState, card: Card, owner: Superpower) -> Future:
        """What the event does to the side's influence in the battlegrounds at risk."""
        changed, ask = self._trial(state.influence, card, owner)
        state = state.with_influence(changed) if changed else state
        if not (ask and ask.quotas) or (quota := ask.quotas[0]).side != self.side or quota.sign > 0:
            return state
        table = self.table_at(state)
        if ask.side == self.side:
            ways = [moved_out(table, self.side, each, quota.most) for each in self._targets(state)]
            return Fork("self", [state, *map(state.with_influence, ways)])
        own = table.influence[self.side]
        left = {c: own[c] - n for c, n in quota.limits.items() if c in self._at_risk}
        if not left or quota.least < quota.count(quota.limits):
            return state
        # The opponent has no choice, unless earlier plays have put other influence on the map.
        is_sure = state.hand | {card} >= self._first_hand and not state.enemy_has_played
        forced = state.with_influence(left)
        return forced if is_sure else Fork("luck", [state, forced])

    def _try_event(
        self, influence: frozenset[tuple[Country, int]], card: Card, owner: Superpower
    ) -> tuple[dict[Country, int], Ask | None]:
        table = self._table.copy()
        before = table.influence[self.side]
        before.update(influence)
        trial, ask = until_first_decision(table, owner, card)
        after = trial.influence[self.side]
        for country in HAZARDS[card].exposes.get(self.side, ()):
            after[country] = max(after[country], before[country] + 1)
        return {each: after[each] for each in self._at_risk if after[each] != before[each]}, ask

    def _targets(self, state: TurnState) -> list[tuple[Country, ...]]:
        """For each of the opponent's coups, and for all together: where it is fatal at DEFCON 2."""
        table = self.table_at(replace(state, defcon=2))
        groups = [self._fatal(table, card) for card in self._threats]
        together = tuple(dict.fromkeys(country for group in groups for country in group))
        return [group for group in dict.fromkeys([*groups, together]) if group]

    def after_realignments(self, state: TurnState, grant: Grant, made: int = 0) -> list[TurnState]:
        """Where losing the realignments of these Ops takes its influence out of harm's way."""
        if not self._at_risk:
            return []
        rolls = granted(self.table_at(state), self.side, grant) - made
        ways = self._realigned(_without_cards(state), rolls)
        return [state.with_influence(left) for left in ways]

    def _lose_realignments(self, state: TurnState, rolls: int) -> list[dict[Country, int]]:
        table, groups = self.table_at(state), self._targets(state)
        ways = [realigned_out(table, self.side, _PLAIN_OPS, each, rolls) for each in groups]
        return [left for left in ways if left]

    def after_lifting(self, state: TurnState) -> list[tuple[Country, TurnState]]:
        """Where paying to lift the Cuban Missile Crisis takes its influence out of harm's way."""
        table, lifted = self.table_at(state), replace(state, lifted_crisis=True)
        if not table.suffers(self.side, coup.CRISIS):
            return []
        own = table.influence[self.side]
        return [
            (country, lifted.with_influence({country: own[country] - coup.CRISIS_PRICE}))
            for country in coup.ways_to_lift(table, self.side)
            if country in self._at_risk
        ]

    def _happened(self, state: TurnState, card: Card, owner: Superpower) -> Future:
        hazard = HAZARDS[card]
        state = state.lowered(-hazard.defcon_change)
        if hazard.exposes or hazard.changes_later_plays:
            is_trap = card == TRAPS[self.side]
            state = replace(
                state,
                happened=state.happened | {(card, owner)},
                escaped=state.escaped and not is_trap,
            )
        if hazard.defcon_level:
            return replace(state, defcon=hazard.defcon_level)
        if hazard.defcon_moved_by == "winner":
            return Fork("luck", [state, state.lowered(1)])
        return self._own(state, card) if owner == self.side else self._hostile(state, card)

    def coup_target(self, state: TurnState, grant: Grant | None) -> Country | None:
        """A country in which these Ops let the opponent lower DEFCON."""
        table, enemy = self.table_at(state), self._enemy
        # Given one play, the opponent can place the influence that lifts the crisis.
        can_lift = state.enemy_has_played or coup.ways_to_lift(table, enemy)
        if grant is None or (table.suffers(enemy, coup.CRISIS) and not can_lift):
            return None
        return next(iter(self._fatal(table, grant.card)), None)

    def _own(self, state: TurnState, card: Card) -> Future:
        hazard = HAZARDS[card]
        if hazard.defcon_moved_by == "opponent":
            return state.lowered(1)
        if hazard.defcon_moved_by == "player":
            return replace(state, defcon=PEACE)
        if hazard.other_card in ("sets-off-at-random", "takes-highest"):
            # The opponent's card may be any event, and must happen.
            return Fork("luck", [state, state.lowered(1)])
        if hazard.other_card == "takes-discard" and (spare := self._spare_discard(card)):
            return Fork("self", [state, replace(state, hand=state.hand | {spare})])
        if hazard.takes_china == "face-up":
            return replace(state, has_china=state.has_china or self._enemy_has_china(state))
        return replace(state, box=min(state.box + hazard.space_boxes, LAST_BOX))

    def _enemy_has_china(self, state: TurnState) -> bool:
        """An opponent who can play the China Card first leaves nothing to take."""
        table = self._table
        if table.china_holder == self.side:
            return table.china_face_up and not state.enemy_has_played
        return not state.enemy_has_played or not table.china_face_up

    def _spare_discard(self, played: Card) -> Card | None:
        discards = sorted(self._table.deck.discards - SCORING.keys() - {played})
        return next((card for card in discards if CARDS[card].side != self._enemy), None)

    def _hostile(self, state: TurnState, card: Card) -> Future:
        hazard = HAZARDS[card]
        if hazard.defcon_moved_by == "player":
            return replace(state, defcon=1)
        if hazard.takes_china:
            return replace(state, has_china=False)
        if hazard.space_boxes:
            return replace(state, enemy_box=min(state.enemy_box + hazard.space_boxes, LAST_BOX))
        if hazard.other_card == "sets-off-discard":
            played = self._first_hand - state.hand - {card}
            return self._enemy_picks(state, (self._discards | played) - SCORING.keys() - {card})
        if hazard.other_card == "spends-partner":
            # The opponent may hold no card to go with it.
            return Fork("luck", [state, self._couped(state)])
        couped = self._couped(state, hazard.coup)
        return self._from_hand(state, couped, hazard) if state.hand else couped

    def _from_hand(self, state: TurnState, couped: TurnState, hazard: Hazard) -> Future:
        """The events that take a card from this side's hand."""
        hand = sorted(state.hand)
        match hazard.other_card:
            case "sets-off-at-random":
                return Fork("luck", [self._lost(state, each) for each in hand])
            case "discards-at-random":
                return Fork("luck", [state.without(each) for each in hand])
            case "discards-by-choice":
                return Fork("enemy", [state.without(each) for each in hand])
            case "takes-highest":
                # The opponent may coup with it. Ties are left to luck.
                top = max(CARDS[each].ops for each in hand)
                taken = [each for each in hand if CARDS[each].ops == top]
                return Fork("luck", [self.taken(state, each) for each in taken])
            case "takes-at-random":
                forks = [Fork("enemy", [couped, self.taken(state, each)]) for each in hand]
                return Fork("luck", [*forks])
            case "demands-ransom":
                table = self.table_at(state)
                paid = [each for each in hand if worth(table, self.side, each) >= RANSOM]
                return Fork("self", [state, *map(state.without, paid)])
        return couped

    def _lost(self, state: TurnState, card: Card) -> Future:
        state = state.without(card)
        return self.after_event(state, card) if CARDS[card].side == self._enemy else state

    def taken(self, state: TurnState, card: Card) -> Future:
        """The opponent plays one of this side's cards, as it likes."""
        state = state.without(card)
        if card in SCORING:
            return state
        couped, event = self._couped(state), self.after_event(state, card, self._enemy)
        if CARDS[card].side == self.side:
            # With the event first, the coup can strike the influence that it has just placed.
            ops_first = self.after_event(couped, card) if couped.defcon > 1 else couped
            uses = [ops_first, _followed_by(event, self._couped)]
        else:
            uses = [couped, event]
        if not space.objection(self.table_at(state), self._enemy, card):
            uses.append(Fork("luck", [state, replace(state, enemy_box=state.enemy_box + 1)]))
        return Fork("enemy", uses)

    def _couped(self, state: TurnState, grant: Grant | None = _PLAIN_OPS) -> TurnState:
        return state.lowered(1) if self.coup_target(state, grant) else state

    def _enemy_picks(self, state: TurnState, cards: Iterable[Card]) -> Future:
        futures: list[Future] = [state]
        for card in sorted(card for card in cards if HAZARDS[card] is not HARMLESS):
            future = self.after_event(state, card, self._enemy)
            if isinstance(future, TurnState) and future.defcon == 1:
                return Fork("enemy", [future])
            if future != state:
                futures.append(future)
        return Fork("enemy", futures)
