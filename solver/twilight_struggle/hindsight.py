"""The hands at each move, as the rest of the game reveals them.

A card that turns up in a hand has been there since the draw that brought it. The whole record
narrows down which draw that was, and so where the card lay while nobody had seen it.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import SUPERPOWERS, AnyMove, Superpower
from referee.twilight_struggle.cards import CHINA, SCORING, Card
from referee.twilight_struggle.deck import Draw
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.whereabouts import (
    Location,
    PossibleDeals,
    SeenLocation,
    seen_locations,
)


class DeducedHand(Struct, frozen=True):
    """A hand of `holds` cards: all of `must_hold`, and the rest from among `may_hold`."""

    holds: int
    must_hold: list[Card]
    may_hold: list[Card]

    @property
    def unknown(self) -> int:
        return self.holds - len(self.must_hold)

    @property
    def ways(self) -> int:
        return comb(len(self.may_hold), self.unknown)

    def completions(self) -> Iterator[list[Card]]:
        """The true hand is among these."""
        return ([*self.must_hold, *rest] for rest in combinations(self.may_hold, self.unknown))


class _Snapshot(Struct, frozen=True):
    """The cards after one move. `turned_up` counts the sightings so far."""

    seen: dict[Card, SeenLocation]
    sizes: dict[Superpower, int]
    draws: frozenset[Draw]
    turned_up: int


class Hindsight:
    """The hands at each move of a legal record, as far as it gives every die and choice.

    `after` counts moves.
    """

    def __init__(self, record: TwilightRecord) -> None:
        table = GAME.start(record)
        self._glances = [_glance(table)]
        open_to_scoring: dict[Draw, set[Card]] = {}
        for move in record.moves:
            if table.may_have_held is None:
                drawn = self._glances[-1].draws
                open_to_scoring = {draw: draw.may_be.intersection(SCORING) for draw in drawn}
            GAME.play(table, [move])
            if table.needs_search:
                break
            self._glances.append(_glance(table))
        _doubt_the_last_turn(table, open_to_scoring)
        seating = PossibleDeals(table.deck)
        self._place_of = seating.place_of
        self._sightings: dict[Card, list[tuple[int, list[Draw]]]] = {}
        for number, (card, draws) in enumerate([*table.deck.turned_up, *seating.unseen.items()]):
            self._sightings.setdefault(card, []).append((number, seating.possible(draws)))

    def seen(self, after: int) -> dict[Card, SeenLocation]:
        """What the record has shown by then, with no hindsight."""
        return self._glances[after].seen

    def sizes(self, after: int) -> dict[Superpower, int]:
        return self._glances[after].sizes

    def unseen(self, after: int) -> dict[Card, list[Location]]:
        """Where each card that was unseen then can have been."""
        glance = self._glances[after]
        return {
            card: self._places(card, glance)
            for card, place in glance.seen.items()
            if place == "unseen"
        }

    def hand(self, side: Superpower, after: int) -> DeducedHand:
        """The China Card is no part of it."""
        must = [card for card, place in self.seen(after).items() if place == side and card != CHINA]
        may: list[Card] = []
        for card, places in self.unseen(after).items():
            if side in places:
                (must if places == [side] else may).append(card)
        return DeducedHand(self.sizes(after)[side], sorted(must), sorted(may))

    def _places(self, card: Card, glance: _Snapshot) -> list[Location]:
        draws = next(draws for at, draws in self._sightings[card] if at >= glance.turned_up)
        places = {self._place_of[draw] if draw in glance.draws else "deck" for draw in draws}
        return sorted(places, reverse=True) or ["deck"]


def hindsight_of(record: TwilightRecord, sequel: Sequence[AnyMove]) -> Hindsight:
    """From a legal record and the unchecked moves after it, up to the first that is illegal."""
    whole = replace(record, moves=[*record.moves, *sequel])
    table = GAME.start(whole)
    try:
        GAME.play(table, whole.moves)
    except Illegal:
        whole = replace(whole, moves=whole.moves[: table.move - 1])
    return Hindsight(whole)


def _glance(table: Table) -> _Snapshot:
    hands = table.deck.hands
    return _Snapshot(
        seen_locations(table),
        {side: len(hands[side]) for side in SUPERPOWERS},
        frozenset(draw for hand in hands.values() for draw in hand.draws),
        len(table.deck.turned_up),
    )


def _doubt_the_last_turn(table: Table, open_to_scoring: dict[Draw, set[Card]]) -> None:
    """Only the next turn's play shows that nobody was left with a scoring card."""
    for side, possible in (table.may_have_held or {}).items():
        for draw in table.deck.hands[side].draws:
            draw.may_be |= open_to_scoring.get(draw, set(SCORING)).intersection(possible)
