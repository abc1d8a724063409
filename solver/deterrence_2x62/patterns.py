"""Hundreds of turns in a few sentences, by the moves that set them apart from the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from referee.deterrence_2x62.describe import phrase
from referee.deterrence_2x62.record import Attack, Buy, Peace, Relocate, Shift, Turn
from referee.words import listed

Pattern = frozenset[str]
_NO_MOVEMENT = "make no movement"
_phrase = lru_cache(maxsize=1024)(phrase)


def patterns(chosen: Sequence[Turn], others: Iterable[Turn]) -> list[str]:
    """Sets of moves, the commonest first: each chosen turn holds one, and no other turn does."""
    taken = {frozenset(part) for turn in others for part in _parts(turn)}
    holders: dict[Pattern, set[int]] = defaultdict(set)
    wording: dict[Pattern, tuple[str, ...]] = {}
    for index, turn in enumerate(chosen):
        for part in _parts(turn):
            if (pattern := frozenset(part)) not in taken:
                holders[pattern].add(index)
                wording.setdefault(pattern, part)
    found, left = [], set(range(len(chosen)))
    while holders:
        best = max(holders, key=lambda pattern: (len(holders[pattern]), -len(pattern)))
        found.append(listed(wording[best]))
        left -= holders[best]
        holders = {p: still for p, held in holders.items() if (still := held & left)}
    # A turn whose moves are all part of another's can only be spelt out.
    return found + [f"do exactly this: {listed(_moves(chosen[index]))}" for index in sorted(left)]


def essential(turns: Iterable[Turn]) -> list[Turn]:
    """Leave out each turn that is another of them with needless moves added."""
    kept: list[Turn] = []
    for turn in sorted(turns, key=len):
        if not any(set(shorter) <= set(turn) for shorter in kept):
            kept.append(turn)
    return kept


def _moves(turn: Turn) -> list[str]:
    moves = list(map(_phrase, turn))
    moves = [f"{text} again" if text in moves[:at] else text for at, text in enumerate(moves)]
    if not any(isinstance(move, Relocate | Shift | Attack | Peace) for move in turn):
        moves.insert(sum(not isinstance(move, Buy) for move in turn), _NO_MOVEMENT)
    return moves


def _parts(turn: Turn) -> Iterator[tuple[str, ...]]:
    moves = _moves(turn)
    for size in range(1, len(moves) + 1):
        yield from combinations(moves, size)
