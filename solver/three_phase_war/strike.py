"""strike: where to aim the missiles, and how many can go without any risk of winter.

Only dead agglomerations score for the side that fires, so every missile aims at population.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain

from msgspec import Struct

from referee.errors import Unreadable
from referee.three_phase_war.components import POINTS_FOR_A_KILL, WINTER, Holding
from referee.three_phase_war.record import Launch, WarRecord
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by
from referee.words import counted, side_name
from solver import cpsat
from solver.deadline import Deadline
from solver.inquiry import Answer, Inquiry, confirm
from solver.three_phase_war.asking import Figure, open_war, require_within
from solver.three_phase_war.chances import expected_dead
from solver.three_phase_war.network import StepBudget
from solver.three_phase_war.planning import Allocation, best_allocation, score_changes

# CP-SAT works in 64-bit integers, so it sees expected points in these parts of a point.
_PARTS = 3**24


class Target(Struct):
    """A region in a strike, with the missiles that it gets and the points that they bring."""

    region: str
    owner: str
    population: int
    abm: int
    missiles: int
    points: Figure


class Salvo(Struct):
    """The best use of up to some number of missiles. It fires none that would add nothing."""

    missiles: int
    points: Figure
    risks_winter: bool
    targets: list[Target]


class StrikeAnswer(Answer):
    """The answer to `strike`. The safe fields are None if the others can bring winter alone."""

    side: str
    silos: int
    other_silos: int
    safe_missiles: int | None
    plan: Salvo
    safe_plan: Salvo | None


def strike(inquiry: Inquiry[WarRecord], missiles: int | None = None) -> StrikeAnswer:
    side = inquiry.asker
    war = open_war(seen_by(inquiry.record, side))
    _require_choice(war, side)
    silos = war.assets(side).silos
    asked = silos if missiles is None else missiles
    missiles = min(asked, silos) if type(asked) is int else asked
    require_within("--missiles", missiles, 0, silos, f", the silos that {side_name(side)} has")
    others = sum(war.assets(other).silos for other in war.sides if other != side)
    safe = min(silos, WINTER - 1 - others) if others < WINTER else None

    plan = safe_plan = _best_salvo(war, side, missiles, others, inquiry.deadline)
    if safe is not None and plan.risks_winter:
        safe_plan = _best_salvo(war, side, safe, others, inquiry.deadline)
    notes = ["The points assume no winter, and no other side's missiles at the same regions."]
    if asked > silos:
        has = f"{side_name(side)} has {counted(silos, 'silo')}"
        notes.append(f"{has}, and so cannot fire {counted(asked, 'missile')}.")
    if war.sent["nuclear", side]:
        notes.append(f"The plan takes the place of the launches that {side_name(side)} has posted.")
    return StrikeAnswer(
        side=side,
        silos=silos,
        other_silos=others,
        safe_missiles=safe,
        plan=plan,
        safe_plan=None if safe is None else safe_plan,
        notes=notes,
    )


def _require_choice(war: War, side: str) -> None:
    if side in war.withdrawn:
        raise Unreadable(f"{side_name(side)} has left the game, and can launch nothing")
    if war.phase == "pre-nuclear":
        raise Unreadable(
            "the defences are not known until the pre-nuclear phase is resolved; "
            'to try out a guess, write it as a "position"'
        )
    if war.phase == "post-nuclear":
        raise Unreadable("the nuclear phase is over; ask about an earlier move with --after")


def _best_salvo(war: War, side: str, missiles: int, other_silos: int, deadline: Deadline) -> Salvo:
    budget = StepBudget(deadline)

    @cache
    def points(population: int, abm: int, warheads: int) -> Fraction:
        holding = Holding(population, abm)
        dead = expected_dead(holding, ["population"] * warheads, war.options, budget)
        return POINTS_FOR_A_KILL * dead

    tables = {
        region: [points(holding.population, holding.abm, n) for n in range(missiles + 1)]
        for region, holding in war.holdings.items()
        if war.owner[region] != side
    }
    best = _optimum(list(tables.values()), missiles, deadline)
    shares = {region: n for region, n in zip(tables, best.shares, strict=True) if n}
    _confirm(war, side, shares, best.value, deadline)
    targets = []
    for region, share in shares.items():
        holding, worth = war.holdings[region], Figure.of(tables[region][share])
        targets.append(
            Target(region, war.owner[region], holding.population, holding.abm, share, worth)
        )
    fired = sum(best.shares)
    return Salvo(fired, Figure.of(best.value), fired + other_silos >= WINTER, targets)


def _optimum(tables: Sequence[Sequence[Fraction]], missiles: int, deadline: Deadline) -> Allocation:
    """CP-SAT's plan, held to exact arithmetic, which also settles what its rounding blurs."""
    found = _by_cp_sat(tables, missiles, deadline)
    proved = best_allocation(tables, missiles, StepBudget(deadline))
    confirm(0 <= proved.value - found.value <= Fraction(missiles, _PARTS), "the best strike")
    return found if found.rank == proved.rank else proved


def _by_cp_sat(
    tables: Sequence[Sequence[Fraction]], missiles: int, deadline: Deadline
) -> Allocation:
    model = cpsat.new_model()
    picks = [[model.new_bool_var("") for _ in table] for table in tables]
    for choices in picks:
        model.add_exactly_one(choices)
    fired = sum(n * pick for choices in picks for n, pick in enumerate(choices))
    points = sum(
        round(_PARTS * worth) * pick
        for worth, pick in zip(chain(*tables), chain(*picks), strict=True)
    )
    model.add(fired <= missiles)
    model.maximize(points * (missiles + 1) - fired)
    solution = cpsat.solve(model, deadline)
    assert solution is not None, "firing nothing is always a plan"
    shares = tuple([solution.value(pick) for pick in choices].index(1) for choices in picks)
    value = sum((table[n] for table, n in zip(tables, shares, strict=True)), Fraction())
    return Allocation(value, shares)


def _confirm(
    war: War, side: str, shares: Mapping[str, int], points: Fraction, deadline: Deadline
) -> None:
    launches = [Launch(side, region=r, count=n, target="population") for r, n in shares.items()]
    sides = {who: {r: war.holdings[r] for r in own} for who, own in war.regions_of.items()}
    expected = score_changes(launches, sides, war.options, deadline)
    confirm(expected is not None and expected[side] == points, "the strike's expected points")
