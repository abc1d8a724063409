"""Which move of one account is which move of the other, though a round is skipped or doubled."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from msgspec import to_builtins

from referee.record import AnyMove

# A move's number in each account. None where that account does not have it.
MoveNumbers = tuple[int | None, int | None]
# From the finest likeness of two moves to the coarsest, by each account's move numbers.
_Likeness = tuple[dict[int, Hashable], dict[int, Hashable]]


def align(first: Sequence[AnyMove], second: Sequence[AnyMove]) -> Iterator[MoveNumbers]:
    """Pair the moves of play. An aside is kept where its account has it."""
    plays = [
        {number: to_builtins(move) for number, move in enumerate(moves, 1) if not move.is_aside}
        for moves in (first, second)
    ]
    pairs = _pairs([*plays[0]], [*plays[1]], _likenesses(plays[0], plays[1]))
    asides = _asides(first), _asides(second)

    def asides_after(numbers: MoveNumbers) -> Iterator[MoveNumbers]:
        ones, others = (dict(each[number]) for each, number in zip(asides, numbers, strict=True))
        for at, aside in ones.items():
            twin = next((number for number, other in others.items() if other == aside), 0)
            yield at, twin if others.pop(twin, None) else None
        yield from ((None, at) for at in others)

    yield from asides_after((0, 0))
    for numbers in pairs:
        yield numbers
        yield from asides_after(numbers)


def _asides(moves: Sequence[AnyMove]) -> dict[int | None, dict[int, AnyMove]]:
    """The asides that follow each move of play, by number."""
    following: dict[int | None, dict[int, AnyMove]] = defaultdict(dict)
    last = 0
    for number, move in enumerate(moves, 1):
        if move.is_aside:
            following[last][number] = move
        else:
            last = number
    return following


def _pairs(ones: list[int], others: list[int], by: Sequence[_Likeness]) -> Iterator[MoveNumbers]:
    if not by:
        yield from zip_longest(ones, others)
        return
    left, right = [by[0][0][at] for at in ones], [by[0][1][at] for at in others]
    if left[: len(right)] == right[: len(left)]:
        yield from zip_longest(ones, others)
        return
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        yield from _pairs(ones[a:b], others[c:d], by[1:] if tag == "replace" else ())


def _likenesses(first: dict[int, Any], second: dict[int, Any]) -> list[_Likeness]:
    """Moves are alike in what both accounts always give; failing that, in who did what."""
    given: dict[str, set[str]] = {}
    for move in (*first.values(), *second.values()):
        keys = {key for key, value in move.items() if _is_open(value)}
        given[move["do"]] = given.get(move["do"], keys) & keys

    def likeness(move: dict[str, Any], keys: Any) -> Hashable:
        # Sorted letters, since neither case nor the order of a draw or of icons tells moves apart.
        return tuple("".join(sorted(str(move[key]).casefold())) for key in sorted(keys))

    def of_all(moves: dict[int, Any], *keys: str) -> dict[int, Hashable]:
        return {at: likeness(move, keys or given[move["do"]]) for at, move in moves.items()}

    return [(of_all(first, *keys), of_all(second, *keys)) for keys in ((), ("by", "do"))]


def _is_open(value: Any) -> bool:
    return all(map(_is_open, value)) if isinstance(value, list | tuple) else value is not None
