"""The questions of the three-phase war: their flags, and their answers in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from brink.document.model import Block, Document, Table
from brink.games.presenter import Flag, Question
from referee.three_phase_war.components import WINTER, Aim
from referee.words import counted, percent, side_name

if TYPE_CHECKING:
    from solver.three_phase_war.asking import Figure
    from solver.three_phase_war.batteries import BatteriesAnswer, Defence
    from solver.three_phase_war.odds import OddsAnswer
    from solver.three_phase_war.strike import Salvo, StrikeAnswer

_LONGEST_FRACTION = 13


def _odds(answer: OddsAnswer) -> Document:
    numbers = ("Expected score", "Chance to win")
    rows = [[side_name(row.side), _points(row.score), _chance(row.win)] for row in answer.sides]
    winter = f"Nuclear winter: {_chance(answer.winter)}."
    body: list[Block] = [Table(["Side", *numbers], rows, numbers), winter, _fates(answer)]
    if not answer.samples:
        return Document(body=body)
    games = f"{answer.samples:,} random games, with their margin at 95% confidence"
    return Document(body=body, details=[f"Figures with ± come from {games}. The others are exact."])


def _fates(answer: OddsAnswer) -> Table:
    numbers = ("Population", "ABM", "Silos", "Bases", "Chance")
    rows = []
    for region in answer.regions:
        name = region.region
        for fate in region.fates:
            holding = (str(n or "-") for n in (fate.population, fate.abm, fate.silos, fate.bases))
            rows.append([name, side_name(fate.held_by), *holding, _chance(fate.chance)])
            name = ""
    return Table(["Region", "Held by", *numbers], rows, numbers)


def _batteries(answer: BatteriesAnswer) -> Document:
    sections = []
    side = side_name(answer.side)
    if stated := answer.stated:
        aimed = stated.plans[0].aims.items()
        raid = ", ".join(f"{_volley(aims)} at {region}" for region, aims in aimed if aims)
        heading = f"{side} against the stated attack: {raid or 'no missiles'}"
        sections.append(Document(heading, body=[*_defence(stated, answer.under, is_worst=False)]))
    if worst := answer.worst:
        heading = f"{side} against the worst attack of {counted(worst.missiles, 'missile')}"
        sections.append(Document(heading, body=[*_defence(worst, answer.under, is_worst=True)]))
    return Document(body=sections)


def _defence(defence: Defence, under: Figure | None, *, is_worst: bool) -> Iterator[Block]:
    numbers = ("Systems", *defence.plans[0].placement, "Average loss")
    rows, legend = [], []
    for plan in defence.plans:
        systems = ("" if plan.affordable else "*") + str(plan.systems)
        placed = (str(number or "-") for number in plan.placement.values())
        attack = [" + ".join(map(_volley, plan.aims.values()))] if is_worst else []
        rows.append([systems, *placed, _points(plan.loss), *attack])
    if any("facilities" in aims for plan in defence.plans for aims in plan.aims.values()):
        legend.append(
            "P is a missile at population and F one at facilities, in the order of posting."
        )
    if not all(plan.affordable for plan in defence.plans):
        legend.append("* More than the budget leaves beside the side's silos and bases.")
    yield Table(
        (*numbers, "Worst attack") if is_worst else numbers, rows, numbers, " ".join(legend)
    )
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


def _strike(answer: StrikeAnswer) -> Document:
    has = (
        f"{side_name(answer.side)} has {counted(answer.silos, 'silo')} and the other sides have "
        f"{answer.other_silos or 'none'}. Winter takes {WINTER} launches"
    )
    if answer.safe_missiles is None:
        winter = f"{has}, so the others can bring it by themselves: no number is safe."
    else:
        winter = f"{has}, so {counted(answer.safe_missiles, 'missile')} can go without any risk."
    body: list[Block] = [winter, _salvo("The best strike", answer.plan)]
    if answer.safe_plan and answer.plan.risks_winter:
        body.append(_salvo("The best safe strike", answer.safe_plan))
    return Document(body=body)


def _salvo(title: str, salvo: Salvo) -> Document:
    if not salvo.targets:
        return Document(f"{title}: fire nothing")
    numbers = ("Population", "ABM", "Missiles", "Expected points")
    rows = []
    for aim in salvo.targets:
        counts = (str(number or "-") for number in (aim.population, aim.abm, aim.missiles))
        rows.append([aim.region, side_name(aim.owner), *counts, _points(aim.points)])
    fired = f"{counted(salvo.missiles, 'missile')} at population"
    return Document(
        f"{title}: {fired}, for {_points(salvo.points)} points",
        warnings=["It risks winter, in which everybody loses."] if salvo.risks_winter else [],
        body=[Table(["Region", "Owner", *numbers], rows, numbers)],
    )


def _points(figure: Figure) -> str:
    if figure.exact is None:
        return f"{figure.value:.2f} ± {figure.error:.2f}"
    return (
        _with_fraction(figure.exact, f"{figure.value:.2f}") if "/" in figure.exact else figure.exact
    )


def _chance(figure: Figure) -> str:
    if figure.exact is None:
        return f"{percent(figure.value, estimate=True)} ± {percent(figure.error or 0)}"
    rounded = percent(Fraction(figure.exact))
    return _with_fraction(figure.exact, rounded) if "/" in figure.exact else rounded


def _with_fraction(exact: str, rounded: str) -> str:
    return f"{exact} ({rounded})" if len(exact) <= _LONGEST_FRACTION else rounded


QUESTIONS = (
    Question(
        "odds",
        "Each region's fate, and each side's expected score and chance to win.",
        _odds,
        (
            Flag("samples", int, "Games to play where exact figures are out of reach.", "N"),
            Flag("exact", bool, "Work much longer for exact figures, and never sample."),
        ),
    ),
    Question(
        "batteries",
        "Where each number of ABM systems loses the fewest points.",
        _batteries,
        (
            Flag(
                "attack",
                list[str],
                "So many missiles at a region's population, or with :facilities after the number "
                "at those; may be repeated.",
                "REGION=N",
            ),
            Flag("missiles", int, "Defend against the worst attack of so many missiles.", "N"),
            Flag("under", str, "Find the fewest systems that lose less than this.", "POINTS"),
        ),
    ),
    Question(
        "strike",
        "The targets with the best expected score, and the launches that cannot bring winter.",
        _strike,
        (Flag("missiles", int, "Fire at most so many, not one from each silo.", "N"),),
    ),
)
