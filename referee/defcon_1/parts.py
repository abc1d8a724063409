"""The parts of a table: units, each bloc's holdings, and business that is under way."""

from collections import Counter
from collections.abc import Collection, Iterable
from copy import copy
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from referee.defcon_1.components import RESOURCES, STRENGTH, Bloc, Resource, Special, Unit, name
from referee.defcon_1.packs.pack import Reward
from referee.errors import Unreadable

UNSEEN = ""
_MOST_WAYS = 300
# An action with all that is said of it: its place, unit, bomb or technology.
DeedWords = frozenset[str]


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


class Force(Struct, frozen=True):
    """A unit on the map, and what it has done in this Operations phase."""

    bloc: Bloc | None
    unit: Unit
    moved: bool = False
    boosted: bool = False
    attacked: bool = False
    bombed: bool = False
    # Strength by a ruling, until the active bloc ends its phase.
    edge: int = 0

    @property
    def strength(self) -> int:
        """That of its class. `passives.strength` is what it fights with."""
        return STRENGTH[self.unit]

    def __str__(self) -> str:
        return f"{self.bloc}'s {name(self.unit)}" if self.bloc else f"the neutral {name(self.unit)}"


class Power(Struct):
    """All that one bloc has off the map."""

    resources: dict[Resource, int] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    score: int = 0
    ready: Counter[Special] = field(default_factory=Counter)
    spent: Counter[Special] = field(default_factory=Counter)
    removed: Counter[Unit] = field(default_factory=Counter)
    aboard: int = 0
    developed: tuple[str, ...] = ()
    # The turn in which each unfinished technology was begun.
    started: dict[str, int] = {}
    used: frozenset[str] = frozenset()
    hand: Hand = Hand()
    completed: tuple[str, ...] = ()
    objectives: tuple[str | None, ...] = ()
    # The move at which each objective that it may be hiding was first fulfilled.
    fulfilled: dict[str, int] = {}
    deeds: frozenset[DeedWords] = frozenset()
    last_taken: str | None = None
    # The different strikes that it has made, the latest last.
    strikes: tuple[DeedWords, ...] = ()

    def copy(self) -> "Power":
        copied = copy(self)
        for key in ("resources", "ready", "spent", "removed", "started", "fulfilled"):
            setattr(copied, key, getattr(self, key).copy())
        return copied


class Struggle(Struct, frozen=True):
    """A coup: `asked` may yet contest it, then the `rival` bids, and then the active bloc."""

    by: Bloc
    area: str
    asked: tuple[Bloc, ...] = ()
    rival: Bloc | None = None
    first_bid: int | None = None

    @property
    def owed_by(self) -> Bloc:
        if self.rival is None:
            return self.asked[0]
        return self.rival if self.first_bid is None else self.by


class Fight(Struct, frozen=True):
    """An attack in which support is being engaged. `defender` is whoever can support the target."""

    by: Bloc
    origin: str
    target: str
    defender: Bloc | None
    attack: int
    defence: int
    attack_support: int = 0
    defence_support: int = 0
    defender_to_act: bool = False
    passes: int = 0
    # A ruling has changed the strengths or the support since it was declared.
    is_ruled_on: bool = False

    @property
    def owed_by(self) -> Bloc | None:
        return self.defender if self.defender_to_act else self.by

    @property
    def lead(self) -> int:
        return self.attack + self.attack_support - self.defence - self.defence_support


class Conquest(Struct, frozen=True):
    """An area just won, which may be entered from `origin` or, after a coup, garrisoned."""

    bloc: Bloc
    area: str
    origin: str | None = None


class NumberedReward(NamedTuple):
    """A reward with its number on its card."""

    number: int
    reward: Reward


class Picks(Struct, frozen=True):
    """What is left of one offer."""

    rewards: tuple[NumberedReward, ...]
    left: int
    repeat: bool

    def after(self, taken: NumberedReward) -> "Picks":
        rest = tuple(each for each in self.rewards if self.repeat or each != taken)
        return Picks(rest if self.left > 1 else (), self.left - 1, self.repeat)


class Bonus(Struct, frozen=True):
    """The rewards of one card or technology. A free attack starts from a `conquered` area."""

    bloc: Bloc
    source: str
    picks: tuple[Picks, ...]
    conquered: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    # Which of the rewards that fit the next claim it is to take.
    meant: int = 0
