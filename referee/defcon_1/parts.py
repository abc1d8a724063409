"""The parts of a table: units, each bloc's holdings, and business that is under way."""

from collections import Counter
from copy import copy
from typing import NamedTuple

from msgspec import Struct, field

from referee.defcon_1.components import RESOURCES, STRENGTH, Bloc, Resource, Special, Unit, name
from referee.defcon_1.hand import Hand
from referee.defcon_1.packs.pack import Reward

# An action with all that is said of it: its place, unit, bomb or technology.
DeedWords = frozenset[str]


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
