"""A bloc's missions, some of which the record's writer may not have seen."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Unreadable

UNSEEN = ""
_MOST_WAYS = 300


class HeldCard(NamedTuple):
    """A card in hand. `stale` lists what it may be that has been fulfilled ever since its draw."""

    card: str
    stale: tuple[str, ...] = ()


class Hand(Struct, frozen=True):
    """A hand in every way that it can be, and its deck: `fresh` cards above those put back.

    A method returns None for what cannot happen in any of the ways.
    """

    fresh: int = 0
    seen: frozenset[str] = frozenset()
    put_back: tuple[str, ...] = ()
    ways: frozenset[tuple[HeldCard, ...]] = frozenset({()})
    # All that is stale in any of the ways.
    stale: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        return len(next(iter(self.ways)))

    @property
    def deck_size(self) -> int:
        return self.fresh + len(self.put_back)

    @property
    def cards(self) -> list[str]:
        """Those that it holds for certain, then `UNSEEN` for each of the rest."""
        known = set.intersection(*({held.card for held in way} for way in self.ways)) - {UNSEEN}
        return sorted(known) + [UNSEEN] * (self.size - len(known))

    def off_the_deck(self, card: str) -> "tuple[Hand, str] | None":
        """Take the top card, and say what is known of it."""
        if not self.deck_size:
            return None
        top = UNSEEN if self.fresh else self.put_back[0]
        if card and (card != top if top else card in self.seen):
            return None
        if self.fresh:
            return replace(self, fresh=self.fresh - 1, seen=self._with(card)), card
        return replace(self, put_back=self.put_back[1:], seen=self._with(card)), card or top

    def having_seen(self, card: str) -> "Hand":
        return replace(self, seen=self._with(card))

    def having_lost_sight_of(self, cards: Iterable[str]) -> "Hand":
        return replace(self, seen=self.seen.difference(cards))

    def under_the_deck(self, cards: Iterable[str]) -> "Hand":
        return replace(self, put_back=(*self.put_back, *cards))

    def holding(self, card: str, stale: Collection[str]) -> "Hand":
        held = HeldCard(card, tuple(sorted(name for name in stale if card in (UNSEEN, name))))
        return self._of((*way, held) for way in self.ways)

    def without(self, card: str, *, to_play: bool = False) -> "Hand | None":
        may_be_unseen = card not in self.seen
        ways = [
            way[:at] + way[at + 1 :]
            for way in self.ways
            for at, held in enumerate(way)
            if card in (UNSEEN, held.card) or (may_be_unseen and held.card == UNSEEN)
            if not (to_play and card in held.stale)
        ]
        return replace(self._of(ways), seen=self._with(card)) if ways else None

    def refreshed(self, cards: Collection[str]) -> "Hand":
        """These missions can now be fulfilled anew."""
        return self._of(
            [
                HeldCard(card, tuple(name for name in stale if name not in cards))
                for card, stale in way
            ]
            for way in self.ways
        )

    def _with(self, card: str) -> frozenset[str]:
        return self.seen | {card} if card else self.seen

    def _of(self, ways: Iterable[Iterable[HeldCard]]) -> "Hand":
        distinct = frozenset(tuple(sorted(way)) for way in ways)
        if len(distinct) > _MOST_WAYS:
            raise Unreadable(f"a hand can be over {_MOST_WAYS} ways; name more of its discards")
        stale = frozenset(card for way in distinct for held in way for card in held.stale)
        return replace(self, ways=distinct, stale=stale)
