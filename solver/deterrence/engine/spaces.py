"""What a view tells about each piece on the board, in the numbers that the engine works with."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from referee.deterrence.components import BOX, PIECES, RING, WEAPONS, Marks
from referee.deterrence.record import Build
from referee.deterrence.rules.build import is_forgotten, known_draw, right_marks
from referee.record import Superpower
from solver.deterrence.engine.kernel.beliefs import SET_UP, era_of
from solver.deterrence.engine.kernel.table import CITY_NAMES, KINDS, USA, USSR
from solver.deterrence.model.view import View
from solver.engine.layout import Floats

SIDE_NUMBERS: dict[Superpower, int] = {"ussr": USSR, "usa": USA}
_SHARES_OF_THE_BOX = np.array([BOX[kind] / sum(BOX.values()) for kind in PIECES], np.float32)


class KnownSpace(Struct, frozen=True):
    """What is known of one occupied space. `odds`, `rivals` and `era` are as in `beliefs.Marks`.

    `appearance` is as much of how the space seems to the opponent as does not depend on its piece.
    """

    piece: int
    city: int
    index: int
    odds: Floats
    rivals: list[int]
    era: int
    appearance: Floats


def known_spaces(view: View, owner: Superpower) -> Iterator[KnownSpace]:
    """City by city, and line by line."""
    moves = view.evidence.record.moves
    built_by = np.cumsum([0, *(isinstance(move, Build) for move in moves)])
    for city, name in enumerate(CITY_NAMES[SIDE_NUMBERS[owner]]):
        for line, piece in view.evidence.lines(name).items():
            marks, number = view.marks[piece], view.evidence.pieces.places[piece].move
            odds = _as_numbers(marks)
            if number and isinstance(build := moves[number - 1], Build):
                era = era_of(view.table.constructions - int(built_by[-1] - built_by[number - 1]))
                appearance = _appearance_of_build(build)
                if build.spied and not build.counter_espionage and len(marks) > 1:
                    # One of a pair, if placed, would have let the spy see the other half the time.
                    odds[PIECES.index(build.spied)] /= 2
            else:
                era, appearance = _from_the_start(view, owner, line, marks)
            if len(marks) > 2:
                odds, era = odds * _SHARES_OF_THE_BOX, SET_UP
            yield KnownSpace(piece, city, line - 1, odds, _rivals(marks), era, appearance)


def _appearance_of_build(build: Build) -> Floats:
    if is_forgotten(build):
        return _SHARES_OF_THE_BOX * np.float32(0.75)
    if build.counter_espionage and build.spied:
        return _evenly(right_marks(build))
    return np.array([known_draw(build).count(kind) / 4 for kind in PIECES], np.float32)


def _from_the_start(view: View, owner: Superpower, line: int, marks: Marks) -> tuple[int, Floats]:
    """The era and appearance of a piece of the set-up, or of a position, which tells no draws."""
    if line == 1:
        return SET_UP, np.zeros(KINDS, np.float32)
    if line == 2 and marks <= WEAPONS:
        return SET_UP, _evenly(WEAPONS)
    # A city is taken to have grown at the pace of the side's others.
    built = 2 * len(RING.of[owner]) * (line - 3)
    return era_of(min(built, view.table.constructions)), _SHARES_OF_THE_BOX * np.float32(0.5)


def _rivals(marks: Marks) -> list[int]:
    rivals = list(range(KINDS))
    if len(marks) == 2:
        one, other = map(PIECES.index, marks)
        rivals[one], rivals[other] = other, one
    return rivals


def _as_numbers(marks: Marks) -> Floats:
    return np.array([kind in marks for kind in PIECES], np.float32)


def _evenly(marks: Marks) -> Floats:
    return _as_numbers(marks) / np.float32(len(marks))
