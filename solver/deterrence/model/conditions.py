"""Statements about pieces that were not seen.

Every rule of the game only ever counts pieces, so one kind of statement is enough. CP-SAT
searches them, and the census counts the worlds that fit them. A piece is known by its index.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from referee.deterrence.components import ANY_PIECE, Marks, Piece

# Each term counts 1 if the piece with that index is of one of those kinds.
Terms = tuple[tuple[int, Marks], ...]
World = Sequence[Piece]


class Count(Struct, frozen=True, cache_hash=True):
    """The condition that the number of the `terms` that hold is one of the `allowed`."""

    terms: Terms
    allowed: frozenset[int]


class AllOf(Struct, frozen=True, cache_hash=True):
    """The condition that all the parts hold."""

    parts: tuple["Open", ...]


class AnyOf(Struct, frozen=True, cache_hash=True):
    """The condition that some part holds."""

    parts: tuple["Open", ...]


Open = Count | AllOf | AnyOf
Condition = Open | bool


def terms_of(pieces: Iterable[int], *kinds: Piece) -> Terms:
    wanted = frozenset(kinds)
    return tuple((piece, wanted) for piece in pieces)


def opposite(terms: Terms) -> Terms:
    """The terms that count 1 where these count 0."""
    return tuple((piece, ANY_PIECE - kinds) for piece, kinds in terms)


def split(terms: Terms, marks: Sequence[Marks]) -> tuple[int, Terms]:
    """How many terms surely count, and those that the marks leave open."""
    certain, still_open = 0, []
    for term in terms:
        piece, kinds = term
        if marks[piece] <= kinds:
            certain += 1
        elif not marks[piece].isdisjoint(kinds):
            still_open.append(term)
    return certain, tuple(still_open)


def count(terms: Terms, test: Callable[[int], bool], marks: Sequence[Marks]) -> Condition:
    """The number of terms that count passes `test`. A plain bool, if the marks decide that."""
    certain, terms = split(terms, marks)
    allowed = frozenset(number for number in range(len(terms) + 1) if test(certain + number))
    return Count(terms, allowed) if 0 < len(allowed) <= len(terms) else bool(allowed)


def all_of(conditions: Iterable[Condition]) -> Condition:
    return _join(AllOf, conditions, neutral=True)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return _join(AnyOf, conditions, neutral=False)


def both(*conditions: Condition) -> Condition:
    return all_of(conditions)


def _join(kind: type[AllOf | AnyOf], conditions: Iterable[Condition], neutral: bool) -> Condition:
    parts: list[Open] = []
    for condition in conditions:
        if isinstance(condition, bool):
            if condition != neutral:
                return condition
        elif isinstance(condition, kind):
            parts += condition.parts
        else:
            parts.append(condition)
    return kind(tuple(parts)) if len(parts) > 1 else parts[0] if parts else neutral


def negate(condition: Condition) -> Condition:
    match condition:
        case Count(terms, allowed):
            return Count(terms, frozenset(range(len(terms) + 1)) - allowed)
        case AllOf(parts):
            return any_of(map(negate, parts))
        case AnyOf(parts):
            return all_of(map(negate, parts))
    return not condition


def rewrite(condition: Condition, change: Callable[[Count], Condition]) -> Condition:
    match condition:
        case Count():
            return change(condition)
        case AllOf(parts):
            return all_of(rewrite(part, change) for part in parts)
        case AnyOf(parts):
            return any_of(rewrite(part, change) for part in parts)
    return condition


def given(marks: Sequence[Marks], condition: Condition) -> Condition:
    """What is left of a condition once the marks have decided all that they can."""
    return rewrite(condition, lambda atom: count(atom.terms, atom.allowed.__contains__, marks))


def holds(condition: Condition, total: Callable[[Terms], int]) -> bool:
    match condition:
        case Count(terms, allowed):
            return total(terms) in allowed
        case AllOf(parts):
            return all(holds(part, total) for part in parts)
        case AnyOf(parts):
            return any(holds(part, total) for part in parts)
    return condition


def holds_in(world: World | Mapping[int, Piece], condition: Condition) -> bool:
    return holds(condition, lambda terms: sum(world[piece] in kinds for piece, kinds in terms))


def conjuncts(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, AllOf) else (condition,)


def atoms(condition: Condition) -> Iterator[Count]:
    if isinstance(condition, Count):
        yield condition
    elif not isinstance(condition, bool):
        for part in condition.parts:
            yield from atoms(part)


def pieces_in(condition: Condition) -> set[int]:
    return {piece for atom in atoms(condition) for piece, _ in atom.terms}
