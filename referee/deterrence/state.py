"""The table in a game of Deterrence, and the phase that it is in."""

from itertools import chain
from typing import Literal

from msgspec import Struct

from referee.deterrence.arsenal import Arsenal
from referee.deterrence.components import (
    BOX,
    COUNTER_ESPIONAGE_TOKENS,
    RING,
    SPACES,
    City,
    Marks,
    Piece,
)
from referee.deterrence.record import Options
from referee.record import SUPERPOWERS, Superpower
from referee.ring import Salvo
from referee.state import PendingDecision, State, Trace

Sides = tuple[Superpower, ...]
Space = Piece | Marks | Literal["empty"]
Bag = dict[Piece, int]
_MARKS: dict[str, Marks] = {"empty": frozenset(), **{kind: frozenset({kind}) for kind in BOX}}


class Phase(Struct, frozen=True):
    """A moment between two moves. Optional phases pass in silence, so several may be open."""

    decision: PendingDecision
    builders: Sides = ()
    treaty_makers: Sides = ()
    declarers: Sides = ()
    retaliator: Superpower | None = None


_USSR: Sides = ("ussr",)
_USA: Sides = ("usa",)
_USSR_TURN = "attack, declare Détente, make a treaty or build"

ANY_PHASE = Phase(PendingDecision(SUPERPOWERS, "move"), SUPERPOWERS, SUPERPOWERS, SUPERPOWERS)
TURN_OF: dict[Superpower, Phase] = {
    "ussr": Phase(PendingDecision(_USSR, _USSR_TURN), _USSR, _USSR, declarers=_USSR),
    "usa": Phase(PendingDecision(_USA, "make a treaty or build"), _USA, _USA),
}
AFTER_TREATY = {
    side: Phase(PendingDecision((side,), "build"), builders=(side,)) for side in SUPERPOWERS
}
AFTER_BUILD: dict[Superpower, Phase] = {
    "ussr": TURN_OF["usa"],
    "usa": Phase(
        PendingDecision(_USSR, f"{_USSR_TURN}, unless the USA first attacks or declares Détente"),
        builders=_USSR,
        treaty_makers=_USSR,
        declarers=SUPERPOWERS,
    ),
}
AFTER_UNSEEN_STRIKE_ON = {
    side: Phase(
        PendingDecision((side,), "retaliate or concede, if the attack hit"), retaliator=side
    )
    for side in SUPERPOWERS
}
AFTER_HIT_ON = {
    side: Phase(PendingDecision((side,), "retaliate or concede"), retaliator=side)
    for side in SUPERPOWERS
}


class Table(State):
    """The board, the treaties and the bag.

    A piece that was not seen is its marks. The rules then refuse only what is wrong whatever it
    is, and `bag` holds the most that there can be of each kind.
    """

    def __init__(
        self, cities: dict[City, list[Space]], options: Options, trace: Trace | None
    ) -> None:
        super().__init__(SUPERPOWERS, trace)
        self.cities = cities
        # The cities that may have a gap. It spares most builds a search for one.
        self.gapped: set[City] = set()
        self.options = options
        self.phase: Phase = TURN_OF["ussr"]
        self.treaties: dict[Superpower, list[Piece]] = {"ussr": [], "usa": []}
        self.counter_espionage_used: dict[Superpower, int] = {"ussr": 0, "usa": 0}
        self.constructions = 0
        self.bag: Bag = {}
        self.rejects_return = False
        self.has_history = True
        self.salvos: list[Salvo[City]] = []

    def copy(self) -> "Table":
        """A table to try moves on. It has no trace."""
        twin = object.__new__(Table)
        twin.__dict__ = self.__dict__.copy()
        twin.cities = {city: spaces.copy() for city, spaces in self.cities.items()}
        twin.treaties = {side: pieces.copy() for side, pieces in self.treaties.items()}
        twin.counter_espionage_used = self.counter_espionage_used.copy()
        twin.bag, twin.gapped, twin.salvos = self.bag.copy(), self.gapped.copy(), self.salvos.copy()
        twin.trace, twin.notes = None, self.notes.copy()
        return twin

    def turn_reached(self) -> int:
        """A round has a build by each side."""
        return max(1, (self.constructions + 1) // 2)

    def pending(self) -> PendingDecision:
        return self.phase.decision

    def size(self, city: City) -> int:
        spaces = self.cities[city]
        return len(spaces) - spaces.count("empty")

    def marks_at(self, city: City, line: int) -> Marks:
        """What a line may hold, counting from 1: nothing, if it is free or there is none."""
        spaces = self.cities[city]
        return marks_of(spaces[line - 1] if 1 <= line <= len(spaces) else "empty")

    def has_room(self, city: City) -> bool:
        spaces = self.cities[city]
        return len(spaces) < SPACES or "empty" in spaces

    def roomy_cities(self, side: Superpower) -> list[City]:
        return [city for city in RING.of[side] if self.has_room(city)]

    def has_token(self, side: Superpower) -> bool:
        """Whether the side may still use counter-espionage."""
        return self.counter_espionage_used[side] < COUNTER_ESPIONAGE_TOKENS

    def next_space(self, city: City) -> int:
        """The lowest free space, counting from 1."""
        spaces = self.cities[city]
        return spaces.index("empty") + 1 if "empty" in spaces else len(spaces) + 1

    def put(self, city: City, piece: Space) -> None:
        """Fill the lowest free space."""
        space = self.next_space(city)
        self.cities[city][space - 1 : space] = [piece]

    def is_known(self, *cities: City) -> bool:
        return not self.needs_search or all(
            isinstance(space, str) for city in cities for space in self.cities[city]
        )

    def arsenal(self, city: City) -> Arsenal:
        """The pieces that are known; all of them, if the city `is_known`."""
        return Arsenal.of(self.cities[city])

    def arsenals(self, *cities: City) -> dict[City, Arsenal]:
        """Those of some cities, or of all."""
        return {city: Arsenal.of(self.cities[city]) for city in cities or self.cities}

    def unplaced(self) -> Bag:
        """What is not known to be on the board or in a treaty."""
        bag = BOX.copy()
        for space in chain(*self.cities.values(), *self.treaties.values()):
            if space in bag:
                bag[space] -= 1
        return bag

    def unseen(self, marks: Marks) -> Space:
        """The space for a piece that may be any of these."""
        if len(marks) == 1:
            return next(iter(marks))
        self.needs_search = True
        return marks


def marks_of(space: Space) -> Marks:
    """What a space may hold: nothing, for a gap."""
    return _MARKS[space] if isinstance(space, str) else space
