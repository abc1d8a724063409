"""Sampling the opponent's pieces: as the marks and the bag allow, and as players tend to keep them.

Every world given out fits every fact of the view, so one in which something fails refutes a proof.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from random import Random
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from referee.deterrence.components import BOX, PIECES, RING, WEAPONS, Marks, Piece
from referee.deterrence.record import Build
from referee.deterrence.rules.build import is_forgotten, known_draw, right_marks
from referee.record import Superpower
from solver.deterrence.engine.kernel.beliefs import LEAST_HABIT, SET_UP, SITUATIONS, Habits, era_of
from solver.deterrence.engine.kernel.dealing import World
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    CITY_NAMES,
    COMMAND,
    KINDS,
    MISSILE,
    NONE,
    RANGE,
    RNG_MODULUS,
    USA,
    USSR,
)
from solver.deterrence.model.bag import BagDraw, Supply
from solver.deterrence.model.chance import luck_of_the_draws
from solver.deterrence.model.conditions import AllOf, AnyOf, Condition, Count, Terms, terms_of
from solver.deterrence.model.view import View
from solver.engine.layout import Flags, Floats, Ints, blanks

SIDE_NUMBERS: dict[Superpower, int] = {"ussr": USSR, "usa": USA}
_SHARES_OF_THE_BOX = np.array([BOX[kind] / sum(BOX.values()) for kind in PIECES], np.float32)

WORLDS = 2048
_GUESSES, _MOST_ROUNDS = 4096, 4
# Guessing goes on until the guesses are worth so many independent worlds.
_ENOUGH = 600
# Below this, the marks and the bag fit so seldom that worlds are dealt by the exact count.
_TOO_FEW, _DEALT_EXACTLY = 20, 256

Weights = NDArray[np.float64]


class KnownSpace(Struct, frozen=True):
    """What is known of one occupied space. The fields from `odds` on are as in `beliefs.Marks`.

    `appearance` is as much of how the space seems to the opponent as does not depend on its piece.
    """

    piece: int
    city: int
    index: int
    appearance: Floats
    odds: Floats
    rivals: list[int]
    shown: int
    era: int


def known_spaces(view: View, owner: Superpower) -> Iterator[KnownSpace]:
    """City by city, and line by line."""
    moves = view.evidence.record.moves
    built_by = np.cumsum([0, *(isinstance(move, Build) for move in moves)])
    for city, name in enumerate(CITY_NAMES[SIDE_NUMBERS[owner]]):
        for line, piece in view.evidence.lines(name).items():
            marks, number = view.marks[piece], view.evidence.pieces.places[piece].move
            odds, shown = _as_numbers(marks), NONE
            if number and isinstance(build := moves[number - 1], Build):
                era = era_of(view.table.constructions - int(built_by[-1] - built_by[number - 1]))
                appearance = _appearance_of_build(build)
                if build.spied and build.counter_espionage:
                    shown = PIECES.index(build.spied)
                elif build.spied and len(marks) > 1:
                    # One of a pair, if placed, would have let the spy see the other half the time.
                    odds[PIECES.index(build.spied)] /= 2
            else:
                era, appearance = _from_the_start(view, owner, line, marks)
            if len(marks) > 2:
                odds, era = odds * _SHARES_OF_THE_BOX, SET_UP
            yield KnownSpace(piece, city, line - 1, appearance, odds, _rivals(marks), shown, era)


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


class Fillings:
    """Many ways to fill in the view's pieces: the kind of each piece, in each of them."""

    def __init__(self, kinds: NDArray[np.int8]) -> None:
        self.kinds = kinds
        self.size: int = kinds.shape[1]
        self._is_one_of, self.meet = cache(self._flags), cache(self._meet)

    def total(self, terms: Terms) -> NDArray[np.int8]:
        total = np.zeros(self.size, np.int8)
        for piece, kinds in terms:
            total += self._is_one_of(piece, kinds)
        return total

    def _meet(self, condition: Condition) -> Flags:
        match condition:
            case Count(terms, allowed):
                return np.array([n in allowed for n in range(len(terms) + 1)])[self.total(terms)]
            case AllOf(parts):
                return reduce(np.logical_and, map(self.meet, parts))
            case AnyOf(parts):
                return reduce(np.logical_or, map(self.meet, parts))
        return np.full(self.size, condition)

    def _flags(self, piece: int, kinds: Marks) -> Flags:
        flags: Flags = np.array([kind in kinds for kind in PIECES])[self.kinds[piece]]
        return flags


class WorldSample(Struct, frozen=True):
    """Equally likely worlds in random order, as `fillings` and as the kernel's records.

    Some repeat, so they count as only `effective_size` independent ones.
    """

    fillings: Fillings
    worlds: Any
    effective_size: float

    @property
    def bags(self) -> Ints:
        bags: Ints = self.worlds["bag"]
        return bags

    def margin(self, chance: float) -> float:
        """Agresti and Coull's interval, which is not empty when all the worlds agree."""
        middle = (chance * self.effective_size + 2) / (self.effective_size + 4)
        return float(2 * np.sqrt(middle * (1 - middle) / (self.effective_size + 4)))


def sample(
    view: View, theirs: Sequence[KnownSpace], habits: Habits, draw: BagDraw, seed: int
) -> WorldSample:
    """`draw` is the one that the side holds, or the one to come."""
    rng = np.random.default_rng(seed)
    kinds, weights = _weighted_guesses(view, theirs, habits, rng)
    if _effective_size(weights) < _TOO_FEW:
        dealer = Random(seed)
        dealt = [list(map(PIECES.index, view.random_world(dealer))) for _ in range(_DEALT_EXACTLY)]
        kinds, weights = np.array(dealt, np.int8).T, np.ones(_DEALT_EXACTLY)
    steps = (np.arange(WORLDS) + rng.random()) / WORLDS
    shares = np.cumsum(weights)
    fillings = Fillings(kinds[:, rng.permutation(np.searchsorted(shares, steps * shares[-1]))])

    worlds: Any = blanks(World, WORLDS)
    spaces, pieces = worlds.spaces, worlds.pieces
    spaces[:] = NONE
    for space in theirs:
        spaces[:, space.city, space.index] = fillings.kinds[space.piece]
    for city in range(CITIES):
        pieces[:, city] = _count_kinds(fillings.kinds[[c.piece for c in theirs if c.city == city]])
    worlds.rejects_return = returned = fillings.meet(draw.rejects_return)
    everything, kept_out = _bags(fillings, draw.everything), _bags(fillings, draw.kept_out)
    bags = np.where(returned[:, None], everything, kept_out) - by_kind(draw.drawn)
    if draw.kept_out.forgotten:
        size = draw.kept_out.size() - sum(draw.drawn.values())
        bags[~returned] = _thinned(bags[~returned], size, rng)
    worlds.bag = bags
    worlds.seed = rng.integers(1, RNG_MODULUS, WORLDS)
    return WorldSample(fillings, worlds, min(_effective_size(weights), WORLDS))


def by_kind(numbers: Mapping[Piece, int]) -> Ints:
    return np.array([numbers.get(kind, 0) for kind in PIECES])


def _weighted_guesses(
    view: View, theirs: Sequence[KnownSpace], habits: Habits, rng: np.random.Generator
) -> tuple[NDArray[np.int8], Weights]:
    luck = luck_of_the_draws(view.evidence) if view.table.has_history else {}
    all_kinds, all_weights = [], []
    for _ in range(_MOST_ROUNDS):
        fillings, weights = _guess(view, theirs, habits, rng)
        weights *= fillings.meet(view.knowledge)
        for (when, terms), ways in luck.items():
            factor = np.array(ways, np.float64)[fillings.total(terms)]
            weights *= factor if when is True else np.where(fillings.meet(when), factor, 1)
        all_kinds.append(fillings.kinds)
        all_weights.append(weights)
        if _effective_size(np.concatenate(all_weights)) >= _ENOUGH:
            break
    return np.hstack(all_kinds), np.concatenate(all_weights)


def _guess(
    view: View, theirs: Sequence[KnownSpace], habits: Habits, rng: np.random.Generator
) -> tuple[Fillings, Weights]:
    """Fill each city space by space, as `beliefs.infer` does, but at random."""
    known = np.array([PIECES.index(min(marks)) for marks in view.marks], np.int8)
    kinds = np.repeat(known[:, None], _GUESSES, axis=1)
    weights = np.ones(_GUESSES)
    held = np.zeros((CITIES, KINDS, _GUESSES), np.intp)
    for space in theirs:
        city, possible = held[space.city], np.flatnonzero(space.odds)
        situations = SITUATIONS[city[MISSILE], city[ANTIMISSILE], city[RANGE], city[COMMAND]]
        odds = space.odds
        if space.shown != NONE:
            odds = odds * (habits.showing[range(KINDS), space.rivals, space.shown] + LEAST_HABIT)
        placing = habits.placing[space.city, space.era, range(KINDS), space.rivals] + LEAST_HABIT
        by_situation = placing * odds[:, None]
        bounds = by_situation[possible].cumsum(axis=0).take(situations, axis=1)
        luck = rng.random(_GUESSES, np.float32) * bounds[-1]
        kinds[space.piece] = possible[(luck > bounds).sum(axis=0)]
        weights *= bounds[-1]
        for kind in possible:
            city[kind] += kinds[space.piece] == kind
    return Fillings(kinds), weights


def _effective_size(weights: Weights) -> float:
    if not weights.any():
        return 0.0
    shares = weights / weights.sum()
    return float(1 / np.square(shares).sum())


def _count_kinds(kinds: NDArray[np.int8]) -> Ints:
    return np.stack([(kinds == kind).sum(axis=0) for kind in range(KINDS)], axis=1)


def _bags(fillings: Fillings, supply: Supply) -> Ints:
    bags = by_kind(BOX) - by_kind(supply.gone) - _count_kinds(fillings.kinds[: supply.placed])
    for kind, pieces in supply.perhaps.items():
        bags[:, PIECES.index(kind)] -= fillings.total(terms_of(pieces, kind))
    return bags


def _thinned(bags: Ints, size: int, rng: np.random.Generator) -> Ints:
    """Without the pieces that forgotten draws set aside, which are taken at random."""
    kept = [rng.multivariate_hypergeometric(bag, size) for bag in bags]
    return np.array(kept, bags.dtype).reshape(bags.shape)
