"""How likely each world is, given the draws that were seen.

The model: every draw is fair; the opponent keeps each of the three pieces drawn with the same
chance; the spy sees either rejected piece with the same chance; and the opponent's other choices
tell nothing beyond what they show.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import perm, prod

from referee.deterrence.components import BOX, SECOND_PIECES_OF_A_KIND, WEAPONS, Piece
from referee.deterrence.record import Build
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.build import is_forgotten, known_draw, without
from referee.record import SUPERPOWERS
from solver.deterrence.model.bag import BagDraw, Supply
from solver.deterrence.model.census import Weighting
from solver.deterrence.model.conditions import (
    Condition,
    Terms,
    atoms,
    given,
    holds,
    negate,
    split,
    terms_of,
)
from solver.deterrence.model.evidence import Evidence

MODEL = "A chance assumes that the opponent keeps any of the three pieces drawn equally often."

# When it applies, what is counted, the stock that is left less that count, and how many are taken.
Taking = tuple[Condition, Terms, int, int]
# By when it applies and what is counted, a weight for each count.
Factors = dict[tuple[Condition, Terms], list[int]]


def luck_of_the_draws(evidence: Evidence) -> Factors:
    """In how many ways the set-up and the bag could have given what they gave."""
    marks = evidence.pieces.marks
    factors: Factors = defaultdict(list)
    for when, terms, stock, taken in _takings(evidence):
        certain, still_open = split(terms, marks)
        when = given(marks, when)
        # What is the same in every world cancels out.
        if when is not False and (still_open or when is not True):
            ways = [perm(max(stock - certain - n, 0), taken) for n in range(len(still_open) + 1)]
            _multiply(factors, (when, still_open), ways)
    for side in SUPERPOWERS:
        for kind in sorted(WEAPONS):
            certain, still_open = split(terms_of(evidence.second_pieces(side), kind), marks)
            ways = [perm(SECOND_PIECES_OF_A_KIND, certain + n) for n in range(len(still_open) + 1)]
            _multiply(factors, (True, still_open), ways)
    return factors


def weighting_of(evidence: Evidence) -> Weighting:
    """Weights in proportion to the chance of all that was seen, in each world."""
    factors = luck_of_the_draws(evidence)

    def of_totals(total: Callable[[Terms], int]) -> int:
        return prod(
            ways[total(terms)] for (when, terms), ways in factors.items() if holds(when, total)
        )

    totals = [terms for _, terms in factors] + [a.terms for when, _ in factors for a in atoms(when)]
    return Weighting(dict(_choices(evidence)), totals, of_totals)


def _multiply(factors: Factors, key: tuple[Condition, Terms], ways: list[int]) -> None:
    before = factors[key] or [1] * len(ways)
    factors[key] = [old * new for old, new in zip(before, ways, strict=True)]


def _takings(evidence: Evidence) -> Iterator[Taking]:
    for draw in evidence.bag.draws:
        yield from _from_supply(draw, draw.rejects_return, draw.everything, draw.kept_out)
        yield from _from_supply(draw, negate(draw.rejects_return), draw.kept_out, draw.everything)


def _from_supply(draw: BagDraw, when: Condition, supply: Supply, other: Supply) -> Iterator[Taking]:
    for kind, taken in draw.drawn.items():
        yield (
            when,
            terms_of(range(supply.placed), kind),
            BOX[kind] - supply.gone.get(kind, 0),
            taken,
        )
    # Multiplying by the other bag's draws in place of dividing by this one's keeps to integers.
    yield when, (), other.size(), DRAWN


def _choices(evidence: Evidence) -> Iterator[tuple[int, dict[Piece, int]]]:
    for piece, place in enumerate(evidence.pieces.places):
        if place.move and isinstance(move := evidence.record.moves[place.move - 1], Build):
            if is_forgotten(move):
                # This is only near enough for an estimate, so no chance is stated from it.
                yield piece, {kind: BOX[kind] for kind in evidence.pieces.marks[piece]}
            else:
                candidates = without(known_draw(move), move.spied)
                yield piece, {kind: candidates.count(kind) for kind in candidates}
