"""What a card's event can do to the side that plays it, for the rest of its turn."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.asks import Grant
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, LATIN_AMERICA, Country
from referee.twilight_struggle.events.conditions import barred, unmet
from referee.twilight_struggle.events.shapes import RANSOM
from referee.twilight_struggle.rules import coup, space
from referee.twilight_struggle.rules.modifiers import BOOST, worth
from referee.twilight_struggle.rules.rounds import TRAPS
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import LAST_BOX, PEACE

_DEFCON_CHANGE = {
    "duck-and-cover": -1,
    "we-will-bury-you": -1,
    "soviets-shoot-down-kal-007": -1,
    "abm-treaty": 1,
    "glasnost": 1,
    "nuclear-test-ban": 2,
    "salt-negotiations": 2,
}
# The events that let their side coup, with no rise in DEFCON first.
_COUPS = {
    "cia-created": Grant("cia-created", 1),
    "lone-gunman": Grant("lone-gunman", 1),
    "grain-sales-to-soviets": Grant("grain-sales-to-soviets", 2),
    "junta": Grant("junta", 2, within=LATIN_AMERICA),
    "tear-down-this-wall": Grant(
        "tear-down-this-wall", 3, within=COUNTRIES_IN["europe"], is_free=True
    ),
    "ortega-elected-in-nicaragua": Grant(
        "ortega-elected-in-nicaragua", 2, within=COUNTRIES["nicaragua"].neighbours
    ),
}
# Influence that an event forces on a side, where a coup could follow at DEFCON 2.
_FOOTHOLDS: dict[Card, tuple[Superpower, Country]] = {
    "fidel": ("ussr", "cuba"),
    "allende": ("ussr", "chile"),
    "portuguese-empire-crumbles": ("ussr", "angola"),
    "south-african-unrest": ("ussr", "south-africa"),
    "iron-lady": ("ussr", "argentina"),
    "de-gaulle-leads-france": ("ussr", "france"),
    "willy-brandt": ("ussr", "west-germany"),
    "panama-canal-returned": ("usa", "panama"),
}
_SPACE_LEAPS = {"captured-nazi-scientist": 1, "one-small-step": 2}
_TAKES_CHINA = ("cultural-revolution", "nixon-plays-the-china-card", "ussuri-river-skirmish")
# A side's own events in which luck or the opponent can lower DEFCON.
_GAMBLES = ("summit", "missile-envy", "five-year-plan")
# The events whose having happened changes what a later card can do.
_MATTER_LATER = {
    *_FOOTHOLDS,
    *BOOST.values(),
    *TRAPS.values(),
    "nuclear-subs",
    "cuban-missile-crisis",
    "red-scare-purge",
}


class Spot(Struct, frozen=True):
    """All that changes as a side plays out its turn. At `defcon` 1 it has lost.

    It `is_fresh` until the opponent has had a play in which to prepare.
    """

    hand: frozenset[Card]
    defcon: int
    box: int
    attempts: int
    has_china: bool
    rival_box: int
    is_fresh: bool = True
    happened: frozenset[tuple[Card, Superpower]] = frozenset()
    escaped: bool = False

    def without(self, *cards: Card) -> "Spot":
        return replace(self, hand=self.hand.difference(cards))

    def lowered(self, steps: int) -> "Spot":
        return replace(self, defcon=max(1, min(self.defcon - steps, PEACE)))


class Fork(Struct, frozen=True):
    """Several ways on, and who picks."""

    picker: Literal["self", "enemy", "luck"]
    branches: list["Spot | Fork"]


Future = Spot | Fork


def _followed_by(future: Future, step: Callable[[Spot], Spot]) -> Future:
    if isinstance(future, Fork):
        return Fork(future.picker, [_followed_by(each, step) for each in future.branches])
    return step(future) if future.defcon > 1 else future


class Hazards:
    """With `is_wary`, any card that the opponent could discard this turn is there for Star Wars."""

    def __init__(self, table: Table, side: Superpower, *, is_wary: bool) -> None:
        self._table, self.side, self._enemy = table, side, OPPONENT[side]
        self._first_hand = frozenset(table.deck.hands[side].known)
        deck = table.deck
        self._discards = set(deck.discards)
        if is_wary:
            self._discards |= {card for card in CARDS if deck.may_hold(self._enemy, card)}
            self._discards |= deck.unseen if deck.size is None else set()
        self._table_with = cache(self._build_table)
        self.after_event = cache(self._after_event)

    def table_at(self, spot: Spot) -> Table:
        """The table as it would be there, cards aside. It is shared, and not to be changed."""
        return self._table_with(replace(spot, hand=frozenset(), is_fresh=True))

    def _build_table(self, spot: Spot) -> Table:
        table, side = self._table.copy(), self.side
        table.defcon, table.phasing, table.round = spot.defcon, side, max(table.round, 1)
        table.space[side], table.space_attempts[side] = spot.box, spot.attempts
        table.space[self._enemy] = spot.rival_box
        for card, owner in sorted(spot.happened):
            if CARDS[card].lasts:
                table.effects[card] = (*table.effects.get(card, ()), owner)
            if card in _FOOTHOLDS:
                table.shift(*_FOOTHOLDS[card], 1)
        if spot.escaped:
            table.effects.pop(TRAPS[side], None)
        return table

    def _after_event(self, spot: Spot, card: Card, player: Superpower | None = None) -> Future:
        """`player` is whose event a neutral card is, if not this side's."""
        owner = CARDS[card].side or player or self.side
        table = self.table_at(spot)
        if barred(table, card) or unmet(table, owner, card):
            return spot
        spot = spot.lowered(-_DEFCON_CHANGE.get(card, 0))
        if card in _MATTER_LATER:
            is_trap = card == TRAPS[self.side]
            spot = replace(
                spot, happened=spot.happened | {(card, owner)}, escaped=spot.escaped and not is_trap
            )
        if card == "cuban-missile-crisis":
            return replace(spot, defcon=2)
        return self._own(spot, card) if owner == self.side else self._hostile(spot, card)

    def coup_target(self, spot: Spot, card: Card) -> Country | None:
        """A country in which this event lets the opponent lower DEFCON."""
        table, enemy = self.table_at(spot), self._enemy
        # Given one play, the opponent can place the influence that lifts the crisis.
        can_lift = not spot.is_fresh or coup.ways_to_lift(table, enemy)
        if card not in _COUPS or (table.suffers(enemy, coup.CRISIS) and not can_lift):
            return None
        found = targets(table, enemy, _COUPS[card], is_coup=True)
        return next((each for each in found if degrades_defcon(table, enemy, each)), None)

    def _own(self, spot: Spot, card: Card) -> Future:
        if card == "olympic-games":
            return spot.lowered(1)
        if card in _GAMBLES:
            return Fork("luck", [spot, spot.lowered(1)])
        if card == "how-i-learned-to-stop-worrying":
            return replace(spot, defcon=PEACE)
        if card in _SPACE_LEAPS:
            return replace(spot, box=min(spot.box + _SPACE_LEAPS[card], LAST_BOX))
        if card in ("cultural-revolution", "ussuri-river-skirmish"):
            return replace(spot, has_china=spot.has_china or self._rival_has_china(spot))
        if card == "salt-negotiations" and (spare := self._spare_discard()):
            return Fork("self", [spot, replace(spot, hand=spot.hand | {spare})])
        return spot

    def _rival_has_china(self, spot: Spot) -> bool:
        """An opponent who can play the China Card first leaves nothing to take."""
        table = self._table
        if table.china_holder == self.side:
            return table.china_face_up and spot.is_fresh
        return spot.is_fresh or not table.china_face_up

    def _spare_discard(self) -> Card | None:
        discards = sorted(self._table.deck.discards - SCORING.keys() - {"salt-negotiations"})
        return next((card for card in discards if CARDS[card].side != self._enemy), None)

    def _hostile(self, spot: Spot, card: Card) -> Future:
        if card in _TAKES_CHINA:
            return replace(spot, has_china=False)
        if card in _SPACE_LEAPS:
            return replace(spot, rival_box=min(spot.rival_box + _SPACE_LEAPS[card], LAST_BOX))
        if card == "how-i-learned-to-stop-worrying":
            return replace(spot, defcon=1)
        if card == "summit":
            return Fork("luck", [spot, spot.lowered(1)])
        if card == "star-wars":
            played = self._first_hand - spot.hand - {card}
            return self._enemy_picks(spot, (self._discards | played) - SCORING.keys() - {card})
        couped = spot.lowered(bool(self.coup_target(spot, card)))
        return self._from_hand(spot, couped, card) if spot.hand else couped

    def _from_hand(self, spot: Spot, couped: Spot, card: Card) -> Future:
        """The events that take a card from this side's hand."""
        hand = sorted(spot.hand)
        match card:
            case "five-year-plan":
                return Fork("luck", [self._lost(spot, each) for each in hand])
            case "terrorism":
                return Fork("luck", [spot.without(each) for each in hand])
            case "aldrich-ames-remix":
                return Fork("enemy", [spot.without(each) for each in hand])
            case "missile-envy":
                # It takes the highest card, and may coup with it. Ties are left to luck.
                top = max(CARDS[each].ops for each in hand)
                taken = [each for each in hand if CARDS[each].ops == top]
                return Fork("luck", [self.taken(spot, each) for each in taken])
            case "grain-sales-to-soviets":
                forks = [Fork("enemy", [couped, self.taken(spot, each)]) for each in hand]
                return Fork("luck", [*forks])
            case "blockade" | "latin-american-debt-crisis":
                table = self.table_at(spot)
                paid = [each for each in hand if worth(table, self.side, each) >= RANSOM]
                return Fork("self", [spot, *map(spot.without, paid)])
        return couped

    def _lost(self, spot: Spot, card: Card) -> Future:
        spot = spot.without(card)
        return self.after_event(spot, card) if CARDS[card].side == self._enemy else spot

    def taken(self, spot: Spot, card: Card) -> Future:
        """The opponent plays one of this side's cards, as it likes."""
        spot = spot.without(card)
        if card in SCORING:
            return spot
        couped, event = self._couped(spot), self.after_event(spot, card, self._enemy)
        if CARDS[card].side == self.side:
            # With the event first, the coup can strike the influence that it has just placed.
            ops_first = self.after_event(couped, card) if couped.defcon > 1 else couped
            uses = [ops_first, _followed_by(event, self._couped)]
        else:
            uses = [couped, event]
        if not space.objection(self.table_at(spot), self._enemy, card):
            uses.append(Fork("luck", [spot, replace(spot, rival_box=spot.rival_box + 1)]))
        return Fork("enemy", uses)

    def _couped(self, spot: Spot) -> Spot:
        return spot.lowered(bool(self.coup_target(spot, "grain-sales-to-soviets")))

    def _enemy_picks(self, spot: Spot, cards: Iterable[Card]) -> Future:
        futures = [self.after_event(spot, card, self._enemy) for card in sorted(cards)]
        return Fork("enemy", [spot, *(future for future in futures if future != spot)])
