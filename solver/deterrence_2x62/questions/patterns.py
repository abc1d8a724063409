"""Hundreds of turns in a few sentences, by the moves that set them apart from the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from referee.deterrence_2x62.legal import winning_declarations
from referee.deterrence_2x62.record import Relocate, Shift, Turn, describe_turn
from referee.deterrence_2x62.state import Table
from referee.words import listed, title

_NO_MOVEMENT = "none"
# A turn is looked at again for each pattern, and for each group that it is kept out of.
_TURNS_KEPT = 16_384
_phrase = lru_cache(maxsize=1024)(str)


class Pattern(NamedTuple):
    """The turns that have all these `actions`, and none of the `barred` movements.

    `movements` are those that such turns do have.
    """

    actions: tuple[str, ...]
    movements: list[str]
    barred: list[str]

    def fits(self, turn: Turn) -> bool:
        return set(self.actions) <= set(_actions(turn)) and _movement(turn) not in self.barred

    def __str__(self) -> str:
        actions = listed(self.actions) or "do anything"
        if not self.barred:
            return actions
        if _NO_MOVEMENT not in self.barred and len(self.barred) < len(self.movements):
            return f"{actions} (any movement but {listed(self.barred, 'or')})"
        return f"{actions} (movement: {listed(self.movements, 'or')})"


def summarise(chosen: Sequence[Turn], others: Iterable[Turn]) -> list[str]:
    found = patterns(chosen, others)
    # A turn whose moves are all part of one of the others can only be spelt out.
    rest = [turn for turn in chosen if not any(pattern.fits(turn) for pattern in found)]
    return [*map(str, found), *(f"do only this: {describe_turn(turn)}" for turn in rest)]


def patterns(chosen: Sequence[Turn], others: Iterable[Turn]) -> list[Pattern]:
    """A few patterns, the widest first, that fit chosen turns and none of the others."""
    barred: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for turn in others:
        movement = _movement(turn)
        for actions in _subsets(turn):
            barred[actions].add(movement)
    movements = [_movement(turn) for turn in chosen]
    fitting: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for index, turn in enumerate(chosen):
        for actions in _subsets(turn):
            if movements[index] not in barred[actions]:
                fitting[actions].add(index)

    found, left = [], dict(fitting)
    while left:
        best = max(left, key=lambda key: (len(left[key]), -len(key), -len(barred[key])))
        allowed = list(dict.fromkeys(movements[index] for index in sorted(fitting[best])))
        found.append(Pattern(best, allowed, sorted(barred[best])))
        left = {key: rest for key, turns in left.items() if (rest := turns - fitting[best])}
    return found


def essential_declarations(table: Table) -> list[Turn]:
    """The mover's winning declarations, less each that is another with needless moves added."""
    turns = (played.moves for played in winning_declarations(table))
    kept: list[Turn] = []
    for turn in sorted(turns, key=len):
        if not any(set(shorter) <= set(turn) for shorter in kept):
            kept.append(turn)
    return kept


def _movement(turn: Turn) -> str:
    match turn:
        case (Relocate() as move, *_):
            return f"{title(move.source)} to {title(move.to)}"
        case (Shift() as shift, *_):
            return f"line {shift.source} to line {shift.to}"
    return _NO_MOVEMENT


@lru_cache(_TURNS_KEPT)
def _actions(turn: Turn) -> tuple[str, ...]:
    texts = sorted(_phrase(move) for move in turn if not isinstance(move, Relocate | Shift))
    texts.sort(key=lambda text: text.startswith(("attack", "declare", "buy")))
    return tuple(f"{text} again" if text in texts[:at] else text for at, text in enumerate(texts))


def _subsets(turn: Turn) -> Iterator[tuple[str, ...]]:
    actions = _actions(turn)
    for size in range(len(actions) + 1):
        yield from combinations(actions, size)
