"""How each side's declarations would fare after an option, in the sampled worlds."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from msgspec.structs import replace

from referee.deterrence.actions import Attack, Detente, DeterrenceAction, Place, Treaty
from referee.deterrence.arsenal import first_strike, wealth
from referee.deterrence.components import LAST_CONSTRUCTION, RING, City
from referee.deterrence.rules.detente import is_ready_for_detente
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.record import Superpower
from solver.deterrence.engine.kernel import table as kernel
from solver.deterrence.engine.kernel.rollouts import DECLARATIONS, declare_everywhere
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.spaces import SIDE_NUMBERS
from solver.deterrence.engine.worlds import WORLDS
from solver.deterrence.model.board import Board, enemies_of
from solver.deterrence.model.conditions import Condition, any_of
from solver.engine.layout import Flags, blank

Declaration = Attack | Detente


class Afterstate:
    """The table after some of the side's own actions. The worlds stay as they were."""

    def __init__(self, root: SearchRoot, table: Table, board: Board) -> None:
        self.root, self.table, self.board = root, table, board
        self._next: dict[DeterrenceAction, Self] = {}

    @classmethod
    def now(cls, root: SearchRoot) -> Self:
        return cls(root, root.view.table, root.view.board)

    def after(self, action: DeterrenceAction) -> Self:
        if not isinstance(action, Place | Treaty):
            return self
        if action not in self._next:
            self._next[action] = type(self)(self.root, *self._changed_by(action))
        return self._next[action]

    @property
    def ends_the_game(self) -> bool:
        """Whether the last construction has just been made."""
        made = self.table.constructions
        return made >= LAST_CONSTRUCTION and made > self.root.view.table.constructions

    @property
    def money(self) -> int:
        """The side's own, bonus included."""
        cities = RING.of[self.root.view.side]
        return sum(wealth(city, self.table.arsenal(city).money) for city in cities)

    def declarations(self, side: Superpower) -> list[Declaration]:
        """Those whose requirements are met, in some world at least. An empty bag is a Détente."""
        if self.ends_the_game:
            return [Detente()]
        attacks = self.strikes(side) if is_ready_to_attack(self.table, side) else []
        return [*attacks, Detente()] if is_ready_for_detente(self.table, side) else [*attacks]

    def strikes(self, side: Superpower) -> list[Attack]:
        """Allowed or not. Any of the opponent's cities may have one."""
        if side == self.root.view.opponent:
            return [Attack(city) for city in RING.of[side]]
        arsenals = self.table.arsenals()
        return [Attack(city) for city in RING.of[side] if first_strike(arsenals, city)]

    def wins(self, side: Superpower, declaration: Declaration) -> Flags:
        """Whether it wins, in each of the sampled worlds."""
        wins: Flags = self._wins[SIDE_NUMBERS[side], number_of(declaration)]
        return wins

    def chance(self, side: Superpower, declaration: Declaration) -> float:
        return np.count_nonzero(self.wins(side, declaration)) / WORLDS

    def chance_to_hit(self, source: City) -> float:
        return float(self.root.sample.fillings.meet(self.board.hits_somewhere(source)).mean())

    def danger(self) -> float:
        """The chance that the opponent has a strike that would win."""
        return np.count_nonzero(self._wins[self.root.enemy, : kernel.CITIES].any(axis=0)) / WORLDS

    def wins_when(self, side: Superpower, declaration: Declaration) -> Condition:
        if isinstance(declaration, Detente):
            return any_of(self.board.wins_detente(side))
        source = declaration.source
        return any_of(self.board.strike_wins(source, target) for target in enemies_of(source))

    @cached_property
    def _wins(self) -> Flags:
        table: Any = blank(kernel.Table)
        own = [self.table.arsenal(city) for city in kernel.CITY_NAMES[self.root.side]]
        table["powers"]["cities"]["pieces"][self.root.side] = own
        wins = np.zeros((kernel.SIDES, DECLARATIONS, WORLDS), np.bool_)
        declare_everywhere(table, self.root.side, self.root.sample.worlds, wins)
        return wins

    def _changed_by(self, action: Place | Treaty) -> tuple[Table, Board]:
        table, city = self.table.copy(), action.city
        if isinstance(action, Place):
            line = table.next_space(city)
            table.cities[city][line - 1 : line] = [action.placed]
            table.constructions += 1
            return table, self.board.adding(city, [action.placed])
        table.cities[city][action.space - 1] = "empty"
        table.treaties[self.root.view.side].append(action.piece)
        given_up = self.root.view.evidence.lines(city)[action.space]
        kept = tuple(piece for piece in self.board.cities[city] if piece != given_up)
        return table, replace(self.board, cities={**self.board.cities, city: kept}, shown={})


def number_of(declaration: Declaration) -> int:
    """Its place among the `DECLARATIONS`."""
    if isinstance(declaration, Detente):
        return kernel.NONE
    return kernel.CITY_NAMES[SIDE_NUMBERS[RING.owner[declaration.source]]].index(declaration.source)
