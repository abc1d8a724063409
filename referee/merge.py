"""Two accounts of one game as one record."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from referee import registry
from referee.errors import Disagreement
from referee.game import AnyGame
from referee.record import AnyMove, AnyRecord, Record

MoveNumbers = tuple[int | None, int | None]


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


def merge(first: AnyRecord, second: AnyRecord) -> Merged:
    """Each account fills in the other's unknowns. One may stop earlier. Claims are left out."""
    game = registry.load(first.game)
    base = replace(first, viewer=None, result=None, moves=[])
    try:
        if (first.setup is None) != (second.setup is None):
            starts = ("position" if record.setup is None else "setup" for record in (first, second))
            raise _Difference("the start", *starts)
        start = {
            name: _merge(game, getattr(first, name), getattr(second, name), name, name)
            for name in _game_fields(first)
        }
    except _Difference as difference:
        return Merged(base, [], Conflict((0, 0), difference.about, difference.versions))

    moves: list[AnyMove] = []
    origins: list[MoveNumbers] = []
    conflict = None
    for numbers, one, other in _align(first.moves, second.moves):
        try:
            moves.append(_merge(game, one, other, "", ""))
        except _Difference as difference:
            if one is None or other is None:
                raise
            versions = (game.describe(one), game.describe(other))
            if versions[0] == versions[1]:
                versions = difference.versions
            conflict = Conflict(numbers, difference.about or "the move", versions)
            break
        origins.append(numbers)
    return Merged(replace(base, **start, moves=moves), origins, conflict)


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


def _merge(game: AnyGame, first: Any, second: Any, name: str, about: str) -> Any:
    if first is None or second is None or first == second:
        return second if first is None else first
    if name == "reason":
        return first
    if reconcile := game.reconcilers.get(name):
        try:
            return reconcile(first, second)
        except Disagreement:
            raise _Difference(about, first, second) from None

    def part(one: Any, other: Any, part_name: str, label: object) -> Any:
        return _merge(game, one, other, part_name, f"{about} {label}".strip())

    if isinstance(first, Struct) and type(first) is type(second):
        values = {
            f.name: part(getattr(first, f.name), getattr(second, f.name), f.name, f.encode_name)
            for f in fields(first)
        }
        return replace(first, **values)
    if isinstance(first, dict) and isinstance(second, dict):
        return {
            key: part(first.get(key), second.get(key), f"{name}[]", key) for key in first | second
        }
    if (
        isinstance(first, list | tuple)
        and type(first) is type(second)
        and len(first) == len(second)
    ):
        pairs = enumerate(zip(first, second, strict=True), 1)
        return type(first)(part(one, other, f"{name}[]", at) for at, (one, other) in pairs)
    raise _Difference(about, first, second)
