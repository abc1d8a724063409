"""Where a side's options lead, with chances from the sampled worlds and proofs from the count."""

from functools import cached_property
from typing import Any, Self, cast

import numpy as np

from referee.deterrence.arsenal import wealth
from referee.deterrence.components import LAST_CONSTRUCTION, PIECES, RING, City, Piece
from referee.deterrence.play import Detente, DeterrenceAction, Place, Treaty
from referee.record import Superpower
from solver.deterrence.engine.kernel.dealing import (
    DECLARATIONS,
    declare_everywhere,
    strike_chances_with,
)
from solver.deterrence.engine.kernel.table import CITIES, CITY_NAMES, NONE, SIDES, Table
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.worlds import SIDE_NUMBERS
from solver.deterrence.model.afterstate import Afterstate, Declaration
from solver.deterrence.model.conditions import Condition, both, negate
from solver.engine.layout import Flags, blank
from solver.inquiry import confirm

# Enough for a chance that is only compared.
_SOME_WORLDS = 512


class SampledAfterstate(Afterstate):
    """An afterstate with sampled worlds. They give chances, and refute most claims at once."""

    def __init__(self, root: SearchRoot) -> None:
        super().__init__(root.view)
        self.root, self._meet = root, root.sample.fillings.meet

    def after(self, action: DeterrenceAction) -> Self:
        """What the spy is shown makes no difference here."""
        return super().after(
            Place(action.placed, action.city) if isinstance(action, Place) else action
        )

    @property
    def money(self) -> int:
        """The side's own, bonus included."""
        return sum(wealth(city, self.table.arsenal(city).money) for city in RING.of[self.view.side])

    def chance(self, side: Superpower, declaration: Declaration) -> float:
        return float(self._wins(side, declaration).mean())

    def chance_that(self, condition: Condition) -> float:
        return float(self._meet(condition).mean())

    def chance_to_hit(self, source: City) -> float:
        return self.chance_that(self.board.hits_somewhere(source))

    def chances_with(self, side: Superpower, piece: Piece) -> dict[City, float]:
        """That a strike from each of a side's cities would win, if that city had one more piece."""
        number, kind = SIDE_NUMBERS[side], PIECES.index(piece)
        chances = strike_chances_with(
            self._own_table(), self.root.side, self.root.sample.worlds[:_SOME_WORLDS], number, kind
        )
        return dict(zip(CITY_NAMES[number], chances.tolist(), strict=True))

    def likeliest_declaration(self) -> Declaration | None:
        """Of the side's own that are allowed, and that may win."""
        side = self.view.side
        chances = {it: self.chance(side, it) for it in self.declarations(side)}
        return max(filter(chances.get, chances), key=chances.__getitem__, default=None)

    def danger(self) -> float:
        """The chance that the opponent has a strike that would win."""
        return float(self._outcomes[self.root.enemy, :CITIES].any(axis=0).mean())

    def is_certain(self, condition: Condition, given: Condition = True) -> bool:
        """The sample is the count's second opinion here, so that CP-SAT need not be loaded."""
        failure = both(given, negate(condition))
        return not self._meet(failure).any() and not self.view.count(failure)

    def surely_wins(
        self, side: Superpower, declaration: Declaration, given: Condition = True
    ) -> bool:
        may_win = self._wins(side, declaration)[self._meet(given)].all()
        return bool(may_win) and super().surely_wins(side, declaration, given)

    def wins_when(self, side: Superpower, declaration: Declaration) -> Condition:
        wins = super().wins_when(side, declaration)
        confirm(
            np.array_equal(self._meet(wins), self._wins(side, declaration)), "the engine's rules"
        )
        return wins

    def outcome(self, declaration: Declaration) -> bool | None:
        """Whether the side's own declaration wins, if that is the same in every world."""
        side = self.view.side
        if self._wins(side, declaration).any():
            return self.surely_wins(side, declaration) or None
        return False if self.is_certain(negate(self.wins_when(side, declaration))) else None

    def sure_threat(self) -> Declaration | None:
        """A declaration of the opponent's coming turn that wins in every world."""
        opponent = self.view.opponent
        if self.table.constructions + (opponent == "usa") >= LAST_CONSTRUCTION:
            return None
        return next(self.sure_declarations(opponent), None)

    def _wins(self, side: Superpower, declaration: Declaration) -> Flags:
        wins: Flags = self._outcomes[SIDE_NUMBERS[side], number_of(declaration)]
        return wins

    def _apply(self, action: Place | Treaty) -> None:
        super()._apply(action)
        vars(self).pop("_outcomes", None)  # They were copied from the state before.

    @cached_property
    def _outcomes(self) -> Flags:
        worlds = self.root.sample.worlds
        outcomes = np.zeros((SIDES, DECLARATIONS, len(worlds)), np.bool_)
        declare_everywhere(self._own_table(), self.root.side, worlds, outcomes)
        return outcomes

    def _own_table(self) -> Table:
        table: Any = blank(Table)
        side = self.root.side
        table["powers"]["cities"]["pieces"][side] = [*map(self.table.arsenal, CITY_NAMES[side])]
        return cast(Table, table)


def number_of(declaration: Declaration) -> int:
    """Its place among the `DECLARATIONS`."""
    if isinstance(declaration, Detente):
        return NONE
    return CITY_NAMES[SIDE_NUMBERS[RING.owner[declaration.source]]].index(declaration.source)
