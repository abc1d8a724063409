"""How near each step brings a side to losing by DEFCON or by a held scoring card.

What an event can do comes from `solve survive`. That searches every order of the later plays, which
is too slow for self-play, so here they are counted: with DEFCON at 2, are there enough safe ones?
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from msgspec.structs import replace

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, SCORING, Card
from referee.twilight_struggle.events import early, late, mid
from referee.twilight_struggle.events.conditions import unmet
from referee.twilight_struggle.events.exchanges import partners
from referee.twilight_struggle.events.registry import HAZARDS, Hazard
from referee.twilight_struggle.rules import space
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import PASS, USE, Step
from referee.twilight_struggle.tracks import usual_rounds
from solver.twilight_struggle.survival.hazards import Future, Hazards, TurnState
from solver.twilight_struggle.survival.withdrawal import fatal_targets

# Importing these registers their hazards.
_ERAS = (early, mid, late)
STAR_WARS = "star-wars"
# A danger is the number of rounds for which the side has no safe play. Needing luck counts as one.
SAFE, UNLUCKY, LOST = 0, 1, inf


def _may_lower_defcon(hazard: Hazard) -> bool:
    sets_off = hazard.other_card in ("sets-off-at-random", "sets-off-discard", "takes-highest")
    return hazard.defcon_change < 0 or bool(hazard.coup or hazard.defcon_moved_by) or sets_off


LOWER_DEFCON = frozenset(card for card, hazard in HAZARDS.items() if _may_lower_defcon(hazard))
_HOSTILE = {
    side: frozenset(card for card, face in CARDS.items() if face.side == OPPONENT[side])
    for side in SUPERPOWERS
}
# It is fatal only by setting off another card of the hand.
_FIVE_YEAR_PLAN = "five-year-plan"
_FATAL = {side: (LOWER_DEFCON & _HOSTILE[side]) - {_FIVE_YEAR_PLAN} for side in SUPERPOWERS}
_SCORING = frozenset(SCORING)
_TRICKY = LOWER_DEFCON.union(
    card for card, it in HAZARDS.items() if it.other_card or it.takes_china
)


def safest(
    table: Table, side: Superpower, offer: Sequence[Step], begun: Sequence[Step]
) -> Sequence[Step]:
    """The steps of least danger."""
    ask, hand = table.ask, table.deck.hands[side].known
    if ask.topic == "discard" and ask.card and HAZARDS[ask.card].other_card == "redraws":
        return _redraws(table, side, offer, begun)
    if ask.topic in ("sift", "option", "defcon") or (ask.topic == "discard" and ask.side != side):
        return offer
    may_play = hand if ask.topic == "headline" else {ask.card}
    if ask.grant and do.Space not in ask.accepts:
        return offer
    if (
        ask.topic != "fetch"
        and hand.isdisjoint(_FATAL[side])
        and LOWER_DEFCON.isdisjoint(may_play)
        and len(hand & _SCORING) <= _later_rounds(table, side)
    ):
        return offer
    dangers = [*map(Danger(table, side).of, offer)]
    least = min(dangers)
    return [step for step, danger in zip(offer, dangers, strict=True) if danger == least]


def _redraws(
    table: Table, side: Superpower, offer: Sequence[Step], begun: Sequence[Step]
) -> Sequence[Step]:
    """A new card may be a scoring card, so it needs a round to spare."""
    scoring = [step for step in offer if isinstance(step, steps.Discard) and step.card in SCORING]
    spare = rounds_left(table, side) - len(scoring)
    return offer if spare > 0 else scoring if spare < 0 else [*scoring, PASS]


class Danger:
    """The dangers of the decision that the table waits for."""

    def __init__(self, table: Table, side: Superpower) -> None:
        self._table, self._side, self._topic = table, side, table.ask.topic
        self._is_phasing = table.phasing == side or self._topic == "headline"
        self._rounds = _later_rounds(table, side)
        self._optional_rounds = table.rounds(side) - usual_rounds(table.turn)
        self._start = TurnState(
            hand=frozenset(table.deck.hands[side].known),
            defcon=table.defcon,
            box=table.space[side],
            attempts=table.space_attempts[side],
            has_china=table.china_holder == side and table.china_face_up,
            enemy_box=table.space[OPPONENT[side]],
        )
        fatal = [card for card in self._start.hand & _FATAL[side] if not unmet(table, side, card)]
        self._fatal = frozenset(fatal)
        self._unsafe = self._fatal | ({_FIVE_YEAR_PLAN} & _HOSTILE[side])
        self._for_space = {it for it in self._unsafe if not space.objection(table, side, it)}

    def of(self, step: Step) -> float:
        start, card = self._start, self._table.ask.card
        match step:
            case steps.Play(played) if self._topic == "round":
                rest = replace(start, has_china=False) if played == CHINA else start.without(played)
                return self._best_use(rest, played)
            case steps.Play(played) if played == card:
                return self._best_use(start, played)
            case steps.Use() | steps.Pass() if self._table.ask.grant and card:
                return self._use(step, card)
            case steps.Headline(played):
                return self._headline(start.without(played), played)
            case steps.Take(taken) if card == STAR_WARS:
                return self._event(start, taken)
            case steps.Take(taken):
                return self._shortage(replace(start, hand=start.hand | {taken}))
            case steps.Play(gone) | steps.Discard(gone):
                return self._shortage(start.without(gone))
        return self._shortage(start)

    def _headline(self, state: TurnState, card: Card) -> float:
        """The opponent's headline may come first and lower DEFCON, as `solve survive` assumes."""
        is_early = self._table.turn < ERA_BEGINS["mid"]
        lowered = replace(state, defcon=max(2, state.defcon - 2) if is_early else 2)
        return _by_luck([self._event(state, card), self._event(lowered, card)])

    def _best_use(self, state: TurnState, card: Card) -> float:
        least = LOST
        for danger in self._uses(state, card):
            if (least := min(least, danger)) == SAFE:
                break
        return least

    def _uses(self, state: TurnState, card: Card) -> Iterator[float]:
        """The quickest to work out come first."""
        if card not in _HOSTILE[self._side]:
            yield self._shortage(state)
            if card == UN:
                yield self._event(state, card)
            return
        if not space.objection(self._table, self._side, card):
            yield self._space(state)
        yield self._event(state, card)

    def _use(self, step: Step, card: Card) -> float:
        start = self._start
        if step == USE["space"]:
            return self._space(start)
        if step == USE["event"]:
            return self._event(start, card)
        if card not in _HOSTILE[self._side] or do.Event not in self._table.ask.accepts:
            return self._shortage(start)
        # The event goes first if the Ops could make it fatal, by a coup or by giving it a target.
        if self._is_phasing and card in LOWER_DEFCON and start.defcon - _most_steps(card) <= 2:
            return LOST
        return self._event(start, card)

    def _space(self, state: TurnState) -> float:
        return self._shortage(replace(state, attempts=state.attempts + 1))

    def _event(self, state: TurnState, card: Card) -> float:
        if card == UN:
            rests = map(state.without, partners(self._table, self._side))
            return min(map(self._shortage, rests), default=self._shortage(state))
        if card not in _TRICKY or not self._is_phasing or not self._may_matter(state, card):
            return self._shortage(state)
        if state.defcon == 2 and self._is_plainly_fatal(card):
            return LOST
        return self._future(self._hazards.after_event(state, card))

    def _may_matter(self, state: TurnState, card: Card) -> bool:
        """Whether the event is worth following, which is slow."""
        hazard, hand = HAZARDS[card], state.hand
        if state.defcon == 2 and card in LOWER_DEFCON:
            return True
        if card not in _HOSTILE[self._side] or not (hazard.other_card or hazard.takes_china):
            return False
        return (
            len(hand & _SCORING) > self._rounds
            or not hand.isdisjoint(self._fatal)
            or (state.defcon == 3 and hazard.coup is not None and bool(hand & LOWER_DEFCON))
            or card == STAR_WARS
        )

    def _is_plainly_fatal(self, card: Card) -> bool:
        table, side, hazard = self._table, self._side, HAZARDS[card]
        if card in _HOSTILE[side] and hazard.coup and CRISIS not in table.effects:
            return bool(fatal_targets(table, side, hazard.coup))
        return hazard.defcon_change < 0

    @cached_property
    def _hazards(self) -> Hazards:
        """The worst case would look at the opponent's hand."""
        card = self._table.ask.card
        return Hazards(self._table, self._side, [card] if card else [], is_worst_case=False)

    def _future(self, future: Future) -> float:
        if isinstance(future, TurnState):
            return self._shortage(future) if future.defcon > 1 else LOST
        dangers = [*map(self._future, future.branches)]
        if future.picker == "luck":
            return _by_luck(dangers)
        return min(dangers) if future.picker == "self" else max(dangers)

    def _shortage(self, state: TurnState) -> float:
        hand = state.hand
        if len(hand & _SCORING) > self._rounds:
            return LOST
        for_space = hand & self._for_space if state.attempts == self._start.attempts else set()
        if len(hand & self._fatal) <= (not self._fatal.isdisjoint(for_space)) + (UN in hand):
            return SAFE
        plays = len(hand - self._unsafe) + bool(for_space) + state.has_china
        return max(self._rounds - self._optional_rounds - plays, SAFE)


def _by_luck(dangers: Sequence[float]) -> float:
    if min(dangers) == LOST:
        return LOST
    return max(UNLUCKY if danger == LOST else danger for danger in dangers)


def _later_rounds(table: Table, side: Superpower) -> int:
    return rounds_left(table, side) - (table.ask.topic == "round")


def _most_steps(card: Card) -> int:
    """How far its event can lower DEFCON. A card that it reaches can have an event and a coup."""
    return 2 if HAZARDS[card].other_card else 1
