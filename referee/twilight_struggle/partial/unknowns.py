"""Running the rules on numbers that were not given, once for each case that they tell apart.

This is symbolic execution. An `Unknown` stands where the rules expect an int. A comparison that
could go either way takes one way now, and the other in a later run. So the runs cover every value,
and a number that the rules never compare costs nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
# What an unknown number looks like in a sentence of the rules.
NOT_KNOWN = "\ufffc"


class Fact(NamedTuple):
    """One thing that was not given, such as ("influence", "usa", "cuba") or ("die", "", "3")."""

    kind: str
    side: str = ""
    of: str = ""


class Fork(NamedTuple):
    """A point at which a run took way number `taken` of so many `ways`, because of some facts."""

    facts: tuple[Fact, ...]
    taken: int
    ways: int


# A sum of unknown numbers, each with its factor.
Terms = frozenset[tuple[Fact, int]]


class Cases:
    """A depth-first walk through the forks of a function, which is run anew for each path."""

    def __init__(self) -> None:
        self.path: list[Fork] = []
        self._depth = 0
        self._limits: dict[Fact, tuple[int, int]] = {}
        self._learnt: dict[Terms, tuple[int, int]] = {}

    def each(self, run: Callable[[], T]) -> Iterator[T]:
        """While a result is being looked at, `path` holds the forks that led to it."""
        while True:
            self._depth, self._learnt = 0, {}
            yield run()
            while self.path and self.path[-1].taken + 1 == self.path[-1].ways:
                self.path.pop()
            if not self.path:
                return
            self.path[-1] = self.path[-1]._replace(taken=self.path[-1].taken + 1)

    def pick(self, options: Sequence[T], *facts: Fact) -> T:
        if len(options) == 1:
            return options[0]
        if self._depth == len(self.path):
            self.path.append(Fork(facts, 0, len(options)))
        self._depth += 1
        return options[self.path[self._depth - 1].taken]

    def number(self, fact: Fact, least: int, most: int) -> Any:
        """It is typed as anything, since it goes where an int does."""
        self._limits[fact] = least, most
        return Unknown(self, frozenset({(fact, 1)}), 0)

    def bounds(self, terms: Terms) -> tuple[int, int]:
        """They may be too wide, which adds a case that cannot be, but never loses one."""
        least = most = 0
        for fact, factor in terms:
            low, high = self._learnt.get(frozenset({(fact, 1)})) or self._limits[fact]
            least += min(factor * low, factor * high)
            most += max(factor * low, factor * high)
        low, high = self._learnt.get(terms, (least, most))
        return max(least, low), min(most, high)

    def reaches(self, terms: Terms, level: int) -> bool:
        """Whether the sum is at least that, in this run."""
        least, most = self.bounds(terms)
        if not least < level <= most:
            return level <= least
        does = self.pick((True, False), *sorted(fact for fact, _ in terms))
        least, most = (level, most) if does else (least, level - 1)
        self._learnt[terms], self._learnt[_negated(terms)] = (least, most), (-most, -least)
        return does


def _negated(terms: Terms) -> Terms:
    return frozenset((fact, -factor) for fact, factor in terms)


class Unknown:
    """A whole number that was not given, or a sum of such numbers and a constant."""

    __slots__ = ("_cases", "_constant", "_terms")

    def __init__(self, cases: Cases, terms: Terms, constant: int) -> None:
        self._cases, self._terms, self._constant = cases, terms, constant

    def __add__(self, other: "Unknown | int") -> Any:
        if isinstance(other, int):
            return Unknown(self._cases, self._terms, self._constant + other)
        factors = dict(self._terms)
        for fact, factor in other._terms:
            factors[fact] = factors.get(fact, 0) + factor
        terms = frozenset(term for term in factors.items() if term[1])
        constant = self._constant + other._constant
        return Unknown(self._cases, terms, constant) if terms else constant

    __radd__ = __add__

    def __neg__(self) -> "Unknown":
        return Unknown(self._cases, _negated(self._terms), -self._constant)

    def __sub__(self, other: "Unknown | int") -> Any:
        return self + -other

    def __rsub__(self, other: int) -> Any:
        return -self + other

    def __abs__(self) -> "Unknown":
        return self if self >= 0 else -self

    def __ge__(self, other: "Unknown | int") -> bool:
        gap: Unknown | int = self - other
        return gap >= 0 if isinstance(gap, int) else self._cases.reaches(gap._terms, -gap._constant)

    def __gt__(self, other: "Unknown | int") -> bool:
        return self >= other + 1

    def __lt__(self, other: "Unknown | int") -> bool:
        return not self >= other

    def __le__(self, other: "Unknown | int") -> bool:
        return not self > other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown | int) and self >= other and self <= other

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> int:
        """Each value is a case of its own."""
        value = self._cases.bounds(self._terms)[0] + self._constant
        while self > value:
            value += 1
        return value

    def __hash__(self) -> int:
        return hash(int(self))

    def __mul__(self, other: int) -> int:
        return int(self) * other

    __rmul__ = __mul__

    def __floordiv__(self, other: int) -> int:
        return int(self) // other

    def __format__(self, spec: str) -> str:
        least, most = self._cases.bounds(self._terms)
        return format(least + self._constant, spec) if least == most else NOT_KNOWN

    def __str__(self) -> str:
        return format(self)
