"""The solver's answers in the terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import singledispatch

from rich.console import Group, RenderableType

from brink.document import screen
from referee.three_phase_war.components import WINTER, Aim
from referee.words import counted, side_name
from solver.inquiry import Answer
from solver.three_phase_war.asking import Figure
from solver.three_phase_war.batteries import BatteriesAnswer, Defence
from solver.three_phase_war.odds import OddsAnswer
from solver.three_phase_war.strike import Salvo, StrikeAnswer

_LONGEST_FRACTION = 13


@singledispatch
def render(answer: Answer) -> RenderableType:
    raise TypeError(f"{type(answer).__name__} is not an answer of the three-phase war")


@render.register
def _odds(answer: OddsAnswer) -> RenderableType:
    numbers = ("Expected score", "Chance to win")
    sides = screen.table("Side", *numbers, numbers=numbers)
    for row in answer.sides:
        sides.add_row(side_name(row.side), _points(row.score), _chance(row.win))
    parts: list[RenderableType] = [sides, "", f"Nuclear winter: {_chance(answer.winter)}."]
    if any(region.fates for region in answer.regions):
        parts += ["", _fates(answer)]
    if answer.samples:
        games = f"{answer.samples:,} random games, with their margin at 95% confidence"
        parts += ["", f"Figures with ± come from {games}. The others are exact."]
    return Group(*parts)


def _fates(answer: OddsAnswer) -> RenderableType:
    numbers = ("Population", "ABM", "Silos", "Bases", "Chance")
    table = screen.table("Region", "Held by", *numbers, numbers=numbers)
    for region in answer.regions:
        name = region.region
        for fate in region.fates:
            holding = (str(n or "-") for n in (fate.population, fate.abm, fate.silos, fate.bases))
            table.add_row(name, side_name(fate.held_by), *holding, _chance(fate.chance))
            name = ""
    return table


@render.register
def _batteries(answer: BatteriesAnswer) -> RenderableType:
    parts: list[RenderableType] = []
    side = side_name(answer.side)
    if stated := answer.stated:
        aimed = stated.plans[0].aims.items()
        raid = ", ".join(f"{_volley(aims)} at {region}" for region, aims in aimed if aims)
        heading = f"{side} against the stated attack: {raid or 'no missiles'}"
        parts += ["", screen.heading(heading), *_defence(stated, answer.under, is_worst=False)]
    if worst := answer.worst:
        heading = f"{side} against the worst attack of {counted(worst.missiles, 'missile')}"
        parts += ["", screen.heading(heading), *_defence(worst, answer.under, is_worst=True)]
    return Group(*parts[1:])


def _defence(defence: Defence, under: Figure | None, *, is_worst: bool) -> Iterator[RenderableType]:
    numbers = ("Systems", *defence.plans[0].placement, "Average loss")
    headings = (*numbers, "Worst attack") if is_worst else numbers
    table = screen.table(*headings, numbers=numbers)
    for plan in defence.plans:
        systems = ("" if plan.affordable else "*") + str(plan.systems)
        placed = (str(number or "-") for number in plan.placement.values())
        attack = [" + ".join(map(_volley, plan.aims.values()))] if is_worst else []
        table.add_row(systems, *placed, _points(plan.loss), *attack)
    yield table
    if any("facilities" in aims for plan in defence.plans for aims in plan.aims.values()):
        yield "P is a missile at population and F one at facilities, in the order of posting."
    if not all(plan.affordable for plan in defence.plans):
        yield "* More than the budget leaves beside the side's silos and bases."
    if under is None:
        return
    limit = f"the average loss under {_limit(under)}"
    if defence.fewest is None:
        yield f"Not even {defence.plans[-1].systems} systems keep {limit}."
    else:
        beyond = "" if defence.plans[defence.fewest].affordable else ", which is beyond the budget"
        yield f"The fewest systems that keep {limit}: {defence.fewest}{beyond}."


def _volley(aims: Sequence[Aim]) -> str:
    return "".join(aim[0].upper() for aim in aims) if "facilities" in aims else str(len(aims))


def _limit(under: Figure) -> str:
    """As a decimal, unless that would round it."""
    decimal = f"{under.value:g}"
    return under.exact if under.exact and Fraction(under.exact) != Fraction(decimal) else decimal


@render.register
def _strike(answer: StrikeAnswer) -> RenderableType:
    has = (
        f"{side_name(answer.side)} has {counted(answer.silos, 'silo')} and the other sides have "
        f"{answer.other_silos or 'none'}. Winter takes {WINTER} launches"
    )
    if answer.safe_missiles is None:
        winter = f"{has}, so the others can bring it by themselves: no number is safe."
    else:
        winter = f"{has}, so {counted(answer.safe_missiles, 'missile')} can go without any risk."
    parts = [winter, *_salvo("The best strike", answer.plan)]
    if answer.safe_plan and answer.plan.risks_winter:
        parts += _salvo("The best safe strike", answer.safe_plan)
    return Group(*parts)


def _salvo(title: str, salvo: Salvo) -> list[RenderableType]:
    if not salvo.targets:
        return ["", screen.heading(f"{title}: fire nothing")]
    numbers = ("Population", "ABM", "Missiles", "Expected points")
    table = screen.table("Region", "Owner", *numbers, numbers=numbers)
    for aim in salvo.targets:
        counts = (str(number or "-") for number in (aim.population, aim.abm, aim.missiles))
        table.add_row(aim.region, side_name(aim.owner), *counts, _points(aim.points))
    fired = f"{counted(salvo.missiles, 'missile')} at population"
    risk = "; it risks winter" if salvo.risks_winter else ""
    return [
        "",
        screen.heading(f"{title}: {fired}, for {_points(salvo.points)} points{risk}"),
        table,
    ]


def _points(figure: Figure) -> str:
    if figure.exact is None:
        return f"{figure.value:.2f} ± {figure.error:.2f}"
    return (
        _with_fraction(figure.exact, f"{figure.value:.2f}") if "/" in figure.exact else figure.exact
    )


def _chance(figure: Figure) -> str:
    if figure.exact is None:
        return f"{figure.value:.1%} ± {figure.error:.1%}"
    if "/" not in figure.exact:
        return f"{figure.value:.0%}"
    # What can happen must not be rounded to never, nor what can fail to always.
    rounded = f"{figure.value:.1%}"
    return _with_fraction(figure.exact, {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(rounded, rounded))


def _with_fraction(exact: str, rounded: str) -> str:
    return f"{exact} ({rounded})" if len(exact) <= _LONGEST_FRACTION else rounded
