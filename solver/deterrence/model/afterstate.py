"""A side's turn: the pieces that it draws, where its actions lead, and whether to a sure win."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import combinations_with_replacement
from typing import Self

from msgspec.structs import replace

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import strikes_of
from referee.deterrence.components import (
    LAST_CONSTRUCTION,
    LETTERS,
    PIECES,
    RING,
    City,
    Piece,
    plural,
)
from referee.deterrence.play import Attack, Detente, DeterrenceAction, Place, Treaty
from referee.deterrence.record import read_piece
from referee.deterrence.rules.bag import DRAWN, may_put_back
from referee.deterrence.rules.ending import is_ready_for_detente, is_ready_to_attack
from referee.deterrence.state import Table
from referee.errors import Unreadable, UsageError, WrongMoment
from referee.record import Superpower
from referee.words import listed
from solver.deterrence.model.bag import Bag
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import Condition, any_of, both, negate
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.view import View
from solver.inquiry import confirm

Declaration = Attack | Detente
# Those of two kinds come first, since they are the likeliest to refute a claim about every draw.
_DRAWS = sorted(combinations_with_replacement(PIECES, DRAWN), key=lambda draw: len({*draw}) != 2)

_LAST_PUT_BACK = "This draw shows that the last pieces in the bag were alike, and were put back."


class Afterstate:
    """A view's table after some of the side's own actions, or none. The worlds stay as they are."""

    def __init__(self, view: View) -> None:
        self.view, self.table, self.board = view, view.table, view.board
        self._next: dict[DeterrenceAction, Self] = {}

    def after(self, action: DeterrenceAction) -> Self:
        if not isinstance(action, Place | Treaty):
            return self
        if action not in self._next:
            self._next[action] = then = copy(self)
            then._apply(action)
        return self._next[action]

    @property
    def ends_the_game(self) -> bool:
        """Whether the last construction has just been made."""
        made = self.table.constructions
        return made >= LAST_CONSTRUCTION and made > self.view.table.constructions

    def declarations(self, side: Superpower) -> list[Declaration]:
        """Those whose requirements are met in some world, whatever the phase.

        The count after the last construction is a Détente.
        """
        if self.ends_the_game:
            return [Detente()]
        attacks = self._attacks(side) if is_ready_to_attack(self.table, side) else []
        return [*attacks, Detente()] if is_ready_for_detente(self.table, side) else [*attacks]

    def wins_when(self, side: Superpower, declaration: Declaration) -> Condition:
        if isinstance(declaration, Detente):
            return any_of(self.board.wins_detente(side))
        source = declaration.source
        return any_of(self.board.strike_wins(source, target) for target in enemies_of(source))

    def is_certain(self, condition: Condition, given: Condition = True) -> bool:
        """Whether it holds in every world that fits what is `given`."""
        failure = both(given, negate(condition))
        if self.view.count(failure):
            return False
        confirm(self.view.find(failure) is None, "a proof by the count")
        return True

    def surely_wins(
        self, side: Superpower, declaration: Declaration, given: Condition = True
    ) -> bool:
        wins = self.wins_when(side, declaration)
        # The first count serves for every draw, so it is the cheaper.
        return self.is_certain(wins) or (given is not True and self.is_certain(wins, given))

    def sure_declarations(self, side: Superpower, given: Condition = True) -> Iterator[Declaration]:
        return (it for it in self.declarations(side) if self.surely_wins(side, it, given))

    def wins_whatever_is_drawn(self) -> bool:
        """Whether every draw gives the side a build, and then a declaration, that cannot fail."""
        bag = self.view.evidence.bag
        has_a_draw = bag.upcoming().everything.size() >= DRAWN
        return has_a_draw and all(self._wins_with(draw, bag, True) for draw in _DRAWS)

    def _wins_with(
        self, draw: tuple[Piece, ...], bag: Bag, given: Condition, may_refill: bool = True
    ) -> bool:
        side, is_drawn = self.view.side, both(given, bag.can_give(Counter(draw)))
        builds = (self.after(Place(*each)) for each in placements_of(self.table, side, draw))
        if self.is_certain(negate(is_drawn)):
            return True
        if any(list(then.sure_declarations(side, is_drawn)) for then in builds):
            return True
        if not may_put_back(draw):
            return False
        # Three alike can be put back until something else comes, if the bag holds anything else.
        if self.is_certain(negate(bag.may_hold_only(draw[0])), given):
            return True
        # If it does not, the rejected pieces may return, but only once.
        refilled = bag.after_putting_back(draw[0])
        return may_refill and all(self._wins_with(it, refilled, is_drawn, False) for it in _DRAWS)

    def _attacks(self, side: Superpower) -> list[Attack]:
        """Any of the opponent's cities may have one."""
        if side == self.view.opponent:
            return [Attack(city) for city in RING.of[side]]
        return [Attack(strike.source) for strike in strikes_of(self.table.arsenals(), side)]

    def _apply(self, action: Place | Treaty) -> None:
        self.table, self._next = self.table.copy(), {}
        table, board, city = self.table, self.board, action.city
        if isinstance(action, Place):
            table.put(city, action.placed)
            table.constructions += 1
            self.board = board.adding(city, [action.placed])
            return
        table.cities[city][action.space - 1] = "empty"
        table.treaties[self.view.side].append(action.piece)
        given_up = self.view.evidence.lines(city)[action.space]
        kept = tuple(piece for piece in board.cities[city] if piece != given_up)
        self.board = replace(board, cities={**board.cities, city: kept}, shown={})


def read_draw(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    if len(pieces := read_pieces(typed)) != DRAWN:
        raise UsageError(
            "give the three pieces drawn", ", as in --drew missile,range,money or M,R,$"
        )
    return pieces


def read_pieces(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    """As in "missile,range,money", "M R $" or "MR$", or a list of them."""
    words = re.findall(r"[^,\s]+", typed) if isinstance(typed, str) else list(typed or ())
    if len(words) == 1 and set(words[0].upper()) <= set(LETTERS.values()):
        words = list(words[0])
    return tuple(map(read_piece, words))


def placements_of(
    table: Table, side: Superpower, drew: Sequence[Piece]
) -> list[tuple[Piece, City]]:
    roomy = table.roomy_cities(side)
    return [(piece, city) for piece in PIECES if piece in drew for city in roomy]


def learn_draw(view: View, drew: tuple[Piece, ...], redrew: Sequence[Piece] = ()) -> None:
    """The three pieces are not behind the screen, which can rule worlds out."""
    if view.table.result or view.evidence.attack:
        raise WrongMoment("nothing is built after the end of the game; ask about an earlier move")
    bag, move = view.evidence.bag, view.table.move + 1
    for kind in redrew:
        view.learn(bag.put_back(move, kind))
    if not _is_possible(view, bag.can_give(Counter(drew))):
        alike = bag.suppose_last_put_back()
        if not _is_possible(view, both(alike, bag.can_give(Counter(drew)))):
            after = f" after putting back three {listed(map(plural, redrew))}" if redrew else " now"
            raise Unreadable(f"the bag cannot give {listed(drew)}{after}")
        view.learn([Fact(alike, _LAST_PUT_BACK, move, rule.LAST_ALIKE)])
        view.table.notes.append(_LAST_PUT_BACK)
    view.learn(bag.draw(move, drew))


def _is_possible(view: View, condition: Condition) -> bool:
    """Asked of a copy, since a view that has been asked anything can learn no more."""
    return condition is True or copy(view).count(condition) > 0
