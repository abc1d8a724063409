"""Two accounts of one game as one record."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import fields, replace

from referee import registry
from referee.errors import Disagreement
from referee.game import AnyGame
from referee.record import AgreeDraw, AnyMove, AnyRecord, Forfeit, Record

MoveNumbers = tuple[int | None, int | None]

_UNSAID = (None, UNSET)


class Conflict(Struct, frozen=True):
    """Where two accounts first differ: the move's number in each, and what each says."""

    moves: MoveNumbers
    about: str
    versions: tuple[str, str]


class Merged(Struct, frozen=True):
    """All that the accounts say up to any conflict, and each move's number in each of them."""

    record: AnyRecord
    origins: list[MoveNumbers]
    conflict: Conflict | None = None


class _Difference(Exception):
    def __init__(self, about: str, first: Any, second: Any) -> None:
        self.about = about
        self.versions = (msgspec.json.encode(first).decode(), msgspec.json.encode(second).decode())


def merge(first: AnyRecord, second: AnyRecord, *, first_prevails: bool = False) -> Merged:
    """Each account fills in the other's unknowns. One may stop earlier. Claims are left out."""
    game = registry.load(first.game)
    merger = _Merger(game, first_prevails)
    first, second = game.spelt_out(first), game.spelt_out(second)
    base = replace(first, viewer=None, result=None, moves=[])
    try:
        if (first.setup is None) != (second.setup is None):
            starts = ("position" if record.setup is None else "setup" for record in (first, second))
            raise _Difference("the start", *starts)
        start = {
            name: merger.value(getattr(first, name), getattr(second, name), name, name)
            for name in _game_fields(first)
        }
    except _Difference as difference:
        conflict = Conflict((0, 0), difference.about, difference.versions)
        return Merged(replace(base, moves=first.moves) if first_prevails else base, [], conflict)
    moves, origins, clash = merger.moves(first.moves, second.moves)
    return Merged(replace(base, **start, moves=moves), origins, clash)


class _Merger(Struct):
    game: AnyGame
    first_prevails: bool

    def moves(
        self, first: Sequence[AnyMove], second: Sequence[AnyMove]
    ) -> tuple[list[AnyMove], list[MoveNumbers], Conflict | None]:
        moves: list[AnyMove] = []
        origins: list[MoveNumbers] = []
        for numbers, one, other in _align(first, second):
            if isinstance(one, AgreeDraw) and isinstance(other, AgreeDraw):
                other = one  # A draw is both sides' move, whoever wrote it down.
            if one and other and (one.by, one.do) != (other.by, other.do) and self.first_prevails:
                # The accounts are out of step from here on.
                return [*moves, *first[(numbers[0] or 1) - 1 :]], origins, None
            try:
                moves.append(self.value(one, other, "", ""))
            except _Difference as difference:
                return moves, origins, self._conflict(numbers, one, other, difference)
            origins.append(numbers)
        return moves, origins, None

    def value(self, first: Any, second: Any, name: str, about: str) -> Any:
        if first in _UNSAID or second in _UNSAID or first == second:
            return second if first in _UNSAID else first
        try:
            if reconcile := self.game.reconcilers.get(name):
                return reconcile(first, second)
            return self._by_parts(first, second, name, about)
        except Disagreement:
            if self.first_prevails:
                return first
            raise _Difference(about, first, second) from None

    def _by_parts(self, first: Any, second: Any, name: str, about: str) -> Any:
        def part(one: Any, other: Any, part_name: str, label: object) -> Any:
            return self.value(one, other, part_name, f"{about} {label}".strip())

        if isinstance(first, Forfeit) and isinstance(second, Forfeit) and first.by == second.by:
            return first  # Each puts the reason in their own words.
        if isinstance(first, Struct) and type(first) is type(second):
            values = {
                f.name: part(getattr(first, f.name), getattr(second, f.name), f.name, f.encode_name)
                for f in fields(first)
            }
            return replace(first, **values)
        if isinstance(first, dict) and isinstance(second, dict):
            keys = first | second
            return {key: part(first.get(key), second.get(key), f"{name}[]", key) for key in keys}
        is_sequence = isinstance(first, list | tuple) and type(first) is type(second)
        if is_sequence and len(first) == len(second):
            pairs = enumerate(zip(first, second, strict=True), 1)
            return type(first)(part(one, other, f"{name}[]", at) for at, (one, other) in pairs)
        raise Disagreement

    def _conflict(self, numbers: MoveNumbers, one: Any, other: Any, found: _Difference) -> Conflict:
        versions = self.game.describe(one), self.game.describe(other)
        about = f'"{found.about}"' if found.about else "the move"
        return Conflict(numbers, about, versions if len(set(versions)) > 1 else found.versions)


def _game_fields(record: AnyRecord) -> list[str]:
    envelope = {*Record.__struct_fields__, "moves"}
    return [name for name in record.__struct_fields__ if name not in envelope]


def _align(
    first: Sequence[AnyMove], second: Sequence[AnyMove]
) -> Iterator[tuple[MoveNumbers, AnyMove | None, AnyMove | None]]:
    """Pair the moves of play. An aside is kept where its account has it."""
    nothing: tuple[dict[int, AnyMove], int | None, AnyMove | None] = ({}, None, None)
    for (asides, number, move), (others, other_number, other) in zip_longest(
        _with_asides(first), _with_asides(second), fillvalue=nothing
    ):
        for at, aside in asides.items():
            yield (at, next((n for n, twin in others.items() if twin == aside), None)), aside, None
        for at, aside in others.items():
            if aside not in asides.values():
                yield (None, at), None, aside
        if move or other:
            yield (number, other_number), move, other


def _with_asides(
    moves: Sequence[AnyMove],
) -> Iterator[tuple[dict[int, AnyMove], int | None, AnyMove | None]]:
    asides: dict[int, AnyMove] = {}
    for number, move in enumerate(moves, 1):
        if move.is_aside:
            asides[number] = move
        else:
            yield asides, number, move
            asides = {}
    yield asides, None, None
