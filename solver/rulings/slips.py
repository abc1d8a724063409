"""The slips of the pen that a record of any game may hold: a wrong word, a doubled round, a gap."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct, ValidationError, inspect
from msgspec.structs import replace

from referee import registry
from referee.accounts.entries import as_json, entries, read_part, with_entry, with_parts
from referee.errors import Illegal, JsonPath
from referee.record import AnyMove, AnyRecord
from referee.words import side_name, span, title

LONGEST_DOUBLING = 12
_DIE = range(1, 7)

# The moves that may come next in a state of the game.
NextMoves = Callable[[Any], Iterable[AnyMove]]


class Correction(Struct, frozen=True):
    """What a move, or for 0 the set-up or position, would have to be. None strikes it out.

    One that is `inserted` goes before that move, which stays.
    """

    move: int
    corrected: Any
    inserted: bool = False


class Slip(Struct, frozen=True):
    """One mistake that may have been made, and the corrections that undo it."""

    saying: str
    corrections: tuple[Correction, ...]

    def __str__(self) -> str:
        """As in "move 3 drew money, not an antimissile"."""
        return (
            f"{span([each.move for each in self.corrections if each.move])} {self.saying}".strip()
        )


def corrected(record: AnyRecord, corrections: Sequence[Correction]) -> AnyRecord:
    parts = {each.move: each.corrected for each in corrections if not each.inserted}
    record = with_parts(record, parts)
    moves = [*record.moves]
    for each in sorted((c for c in corrections if c.inserted), key=lambda c: c.move)[::-1]:
        struck = sum(number < each.move and part is None for number, part in parts.items())
        moves.insert(each.move - 1 - struck, each.corrected)
    return replace(record, moves=moves)


def omissions(record: AnyRecord, before: int, next_moves: NextMoves) -> Iterator[Slip]:
    """The moves that may have been left out before that one."""
    game = registry.load(record.game)
    for move in next_moves(game.replay(record, before - 1)):
        yield _omission(record, before, move, "a move that was left out")


def double_omissions(
    record: AnyRecord, before: int, next_moves: NextMoves
) -> Iterator[tuple[Slip, Slip]]:
    """Two moves in a row, which in Deterrence are a round."""
    game = registry.load(record.game)
    for first in omissions(record, before, next_moves):
        with suppress(Illegal):
            for move in next_moves(game.replay(corrected(record, first.corrections), before)):
                yield first, _omission(record, before, move, "another")


def _omission(record: AnyRecord, before: int, move: AnyMove, called: str) -> Slip:
    example = registry.load(record.game).describe(move).rstrip(".")
    return Slip(f'followed {called}, such as "{example}"', (Correction(before, move, True),))


def likely_slips(record: AnyRecord, fault: int, except_words: Collection[str]) -> Iterator[Slip]:
    """Slips up to the move at fault. Those near it, and with few alternatives, come first."""
    yield from _doublings(record, fault)
    yield from _swaps(record, fault)
    moves = [as_json(move) for move in record.moves]
    used = defaultdict[object, dict[str, None]](dict)
    for move in moves:
        for path, value in entries(move):
            if isinstance(value, str):
                used[_field(path)][value] = used[_field(path), move["by"]][value] = None

    def others(number: int, path: JsonPath, value: Any) -> list[Any]:
        if isinstance(value, bool):
            return [not value]
        if isinstance(value, int):
            near = (value - 1, value + 1, *_DIE)
            return [other for other in dict.fromkeys(near) if other != value]
        move, field = record.moves[number - 1], _field(path)
        words = _words_like(type(move), value) or used[field]
        if move.is_aside:
            # The rules let a side show anything, but it shows only what is its own.
            words = used[field, move.by]
        return [word for word in words if word != value]

    doubts = [
        (number, path, value, others(number, path, value))
        for number, move in enumerate(moves[:fault], 1)
        for path, value in entries(move)
        if path != ("do",) and value not in except_words
    ]
    doubts.sort(key=lambda doubt: (fault + 1 - doubt[0]) * len(doubt[3]))
    for number, path, value, alternatives in doubts:
        for other in alternatives:
            with suppress(ValidationError):
                move = read_part(record, number, with_entry(moves[number - 1], path, other))
                saying = f"{_saying(path, other)}, not {_name(value)}"
                yield Slip(saying, (Correction(number, move),))


def _doublings(record: AnyRecord, fault: int) -> Iterator[Slip]:
    moves = record.moves
    for length in range(1, LONGEST_DOUBLING + 1):
        at = length
        while at < fault:
            if moves[at : at + length] == moves[at - length : at]:
                again = range(at + 1, at + length + 1)
                saying = f"{'were' if length > 1 else 'was'} written down twice"
                yield Slip(saying, tuple(Correction(number, None) for number in again))
                at += length
            at += 1


def _swaps(record: AnyRecord, fault: int) -> Iterator[Slip]:
    for number in (fault - 1, fault):
        if 1 <= number < len(record.moves):
            first, second = record.moves[number - 1 : number + 1]
            swapped = Correction(number, second), Correction(number + 1, first)
            yield Slip("came the other way round", swapped)


def _field(path: JsonPath) -> str:
    return next(step for step in reversed(path) if isinstance(step, str))


def _saying(path: JsonPath, value: Any) -> str:
    if path == ("by",):
        return f"was made by {_name(value)}"
    if path in (("city",), ("region",), ("country",)):
        return f"was in {_name(value)}"
    if path in (("from",), ("to",)):
        return f"was {path[0]} {_name(value)}"
    return f'had {_name(value)} for "{_field(path)}"'


def _name(value: Any) -> str:
    if isinstance(value, str):
        return (
            side_name(value) if side_name(value) != value or not value.islower() else title(value)
        )
    return str(value).lower()


@cache
def _words_like(kind: type, word: str) -> tuple[Any, ...]:
    """The shortest of the lists of words in a move's type that has this one."""
    lists = (words for words in _word_lists(inspect.type_info(kind)) if word in words)
    return min(lists, key=len, default=())


def _word_lists(kind: Any) -> Iterator[tuple[Any, ...]]:
    if isinstance(kind, inspect.LiteralType):
        yield kind.values
    elif isinstance(kind, Struct | tuple):
        parts = (
            kind if isinstance(kind, tuple) else map(kind.__getattribute__, kind.__struct_fields__)
        )
        for part in parts:
            yield from _word_lists(part)
