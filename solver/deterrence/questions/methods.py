"""Two independent ways to answer `strike` and `batteries`."""

from collections.abc import Callable, Iterator
from math import prod
from typing import Protocol

from referee.deterrence import catalogue as rule
from referee.deterrence.arsenal import Arsenals, retaliations, salvo, wins
from referee.deterrence.components import RING, City, Piece
from referee.errors import Illegal, Unreadable
from referee.ring import Salvo
from solver.deterrence.model.conditions import (
    Condition,
    World,
    both,
    conjuncts,
    holds,
    negate,
    pieces_in,
)
from solver.deterrence.model.view import View
from solver.inquiry import Engine, confirm

MOST_ENUMERATED = 2**19


class Method(Protocol):
    """A way to judge strikes. A strike is all the missiles of `source`, aimed at `target`."""

    worlds: int

    def hits(self, source: City, target: City) -> int:
        """The number of worlds in which the strike hits."""

    def wins(self, source: City, target: City) -> tuple[int, World | None]:
        """The number of worlds in which it wins, and one in which it does not."""

    def answers(self, source: City, target: City) -> Iterator[Salvo[City]]:
        """Retaliations that can get through after a hit, among them the strongest at each city."""


def method_named(name: Engine, view: View) -> Method:
    return ByCpSat(view) if name == "cp-sat" else ByEnumeration(view)


class ByCpSat:
    """The method in which CP-SAT decides, and the census counts."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.worlds = view.worlds

    def hits(self, source: City, target: City) -> int:
        return self._view.count(self._view.board.hits(source, target))

    def wins(self, source: City, target: City) -> tuple[int, World | None]:
        winning = self._view.board.strike_wins(source, target)
        number, defeat = self._view.count(winning), self._view.find(negate(winning))
        confirm((number == self.worlds) == (defeat is None), "a strike's verdict by the count")
        return number, defeat

    def answers(self, source: City, target: City) -> Iterator[Salvo[City]]:
        view, board = self._view, self._view.board
        for city in RING.retaliators(target):
            provoked = both(board.hits(source, target), board.may_retaliate(city, target))
            for own in RING.of[view.side]:
                world = view.find(
                    both(provoked, board.hits(city, own)), board.terms(city, "missile")
                )
                if world:
                    found = [a for a in _answers(view.arsenals(world), source) if a.source == city]
                    confirm([a.target for a in found] == [own], "a retaliation with the referee")
                    yield found[0]


class ByEnumeration:
    """The method in which python-constraint lists every world, and the referee judges each."""

    def __init__(self, view: View) -> None:
        self._worlds = [(world, view.arsenals(world)) for world in _every_world(view)]
        self.worlds = len(self._worlds)
        if not self.worlds:
            raise Illegal(rule.BOX, "No arrangement of the pieces fits the marks.")

    def hits(self, source: City, target: City) -> int:
        return sum(_strike(arsenals, source).hits for _, arsenals in self._worlds)

    def wins(self, source: City, target: City) -> tuple[int, World | None]:
        losing = [
            w for w, arsenals in self._worlds if not wins(arsenals, _strike(arsenals, source))
        ]
        return self.worlds - len(losing), next(iter(losing), None)

    def answers(self, source: City, target: City) -> Iterator[Salvo[City]]:
        for _, arsenals in self._worlds:
            yield from _answers(arsenals, source)


def _strike(arsenals: Arsenals, source: City) -> Salvo[City]:
    strike = salvo(arsenals, source)
    assert strike, "only a city that can fire is asked about"
    return strike


def _answers(arsenals: Arsenals, source: City) -> list[Salvo[City]]:
    strike = _strike(arsenals, source)
    return [
        answer for answer in retaliations(arsenals, strike.target) if strike.hits and answer.hits
    ]


def _every_world(view: View) -> Iterator[World]:
    from constraint import Problem

    if (size := prod(map(len, view.marks))) > MOST_ENUMERATED:
        raise Unreadable(
            f"the marks allow {size:,} arrangements, and the enumerating engine "
            f"stops at {MOST_ENUMERATED:,}; use --engine cp-sat"
        )
    if view.knowledge is False:
        return
    problem = Problem()
    for piece, marks in enumerate(view.marks):
        problem.addVariable(piece, sorted(marks))
    for condition in conjuncts(view.knowledge):
        if pieces := sorted(pieces_in(condition)):
            problem.addConstraint(_test_of(condition, pieces), pieces)
    for solution in problem.getSolutionIter():
        view.deadline.remaining()
        yield [solution[piece] for piece in range(len(view.marks))]


def _test_of(condition: Condition, pieces: list[int]) -> Callable[..., bool]:
    def test(*kinds: Piece) -> bool:
        kind_of = dict(zip(pieces, kinds, strict=True))
        return holds(condition, lambda terms: sum(kind_of[p] in wanted for p, wanted in terms))

    return test
