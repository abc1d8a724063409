"""Each side's dice, against what the same rolls would bring on average."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import sqrt
from statistics import fmean, pvariance
from typing import Literal, get_args

from msgspec import Struct

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import outcomes as it
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.record import Coup, Escape, Realign, Space, War
from referee.twilight_struggle.rules import realignment
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.review.history import MadeMove

RollKind = Literal["coup", "realignment", "war", "space", "trap"]
Deviation = Literal["very-low", "low", "high", "very-high"]
# The standard deviations that earn each word, and the trials without which they mean nothing.
_STRIKING, _NOTABLE = (2, 10), (1, 5)


class Luck(Struct, frozen=True):
    """One side's rolls of one kind, against their expectation.

    Coups and realignments count the influence swung, and the others count successes. `spread` is
    the standard deviation of `got`. `average_die` is of the side's own dice.
    """

    side: Superpower
    kind: RollKind
    rolls: int
    average_die: float
    got: int
    expected: float
    spread: float
    deviation: Deviation | None


class _Roll(Struct, frozen=True):
    """One roll, with what each way for the dice to fall would have brought as `possible`."""

    side: Superpower
    kind: RollKind
    die: int
    got: int
    possible: Sequence[int]


def luck(history: Iterable[MadeMove]) -> list[Luck]:
    rolls = [roll for made in history if (roll := _roll(made))]
    found = []
    for side, kind in product(SUPERPOWERS, get_args(RollKind)):
        if own := [roll for roll in rolls if (roll.side, roll.kind) == (side, kind)]:
            got, expected = sum(it.got for it in own), sum(fmean(it.possible) for it in own)
            spread = sqrt(sum(pvariance(roll.possible) for roll in own))
            found.append(
                Luck(
                    side,
                    kind,
                    rolls=len(own),
                    average_die=round(fmean(roll.die for roll in own), 2),
                    got=got,
                    expected=round(expected, 2),
                    spread=round(spread, 2),
                    deviation=deviation(got - expected, spread, len(own)),
                )
            )
    return found


def deviation(excess: float, spread: float, trials: int) -> Deviation | None:
    """How far a total is above its expectation; None if that is usual, or too soon to say."""

    def reaches(deviations: int, fewest: int) -> bool:
        return trials >= fewest and abs(excess) >= deviations * spread > 0

    if reaches(*_STRIKING):
        return "very-high" if excess > 0 else "very-low"
    if reaches(*_NOTABLE):
        return "high" if excess > 0 else "low"
    return None


def _roll(made: MadeMove) -> _Roll | None:
    match made.move:
        case Realign(side, country, dice) if country and dice:
            usa, ussr = dice["usa"], dice["ussr"]
            if usa and ussr:
                swings = _realignments(made.before, side, country)
                die = usa if side == "usa" else ussr
                return _Roll(side, "realignment", die, swings[usa, ussr], [*swings.values()])
        case (
            Coup(by=side, die=die)
            | War(by=side, die=die)
            | Space(side, die)
            | Escape(by=side, die=die)
        ) if die:
            for outcome in made.outcomes:
                if isinstance(outcome, it.CoupResult | it.Roll):
                    kind: RollKind = outcome.kind if isinstance(outcome, it.Roll) else "coup"
                    faces = [_worth(outcome, face, die) for face in FACES]
                    return _Roll(side, kind, die, _worth(outcome, die, die), faces)
    return None


def _worth(outcome: it.CoupResult | it.Roll, face: int, rolled: int) -> int:
    if isinstance(outcome, it.CoupResult):
        return max(0, (outcome.margin or 0) - rolled + face)
    total, needed = face + (outcome.modifier or 0), outcome.needed or 0
    return total >= needed if outcome.kind == "war" else total <= needed


def _realignments(table: Table, side: Superpower, country: Country) -> dict[tuple[int, int], int]:
    """For the USA's die and the USSR's: the enemy influence removed, less the side's own."""
    trial, swings = table.copy(), {}
    own, enemy = trial.influence[side], trial.influence[OPPONENT[side]]
    start = own[country], enemy[country]
    for usa, ussr in product(FACES, FACES):
        own[country], enemy[country] = start
        realignment.resolve(trial, country, {"usa": usa, "ussr": ussr})
        swings[usa, ussr] = (start[1] - enemy[country]) - (start[0] - own[country])
    return swings
