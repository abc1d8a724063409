"""Declaring peace."""

from collections.abc import Iterator

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import TREATIES_FOR_PEACE, treaties
from referee.deterrence_2x62.record import Peace
from referee.deterrence_2x62.rules.requirement import Requirement, enforce
from referee.deterrence_2x62.rules.scoring import count_score
from referee.deterrence_2x62.rules.turn import require_action
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import counted, side_name


def declare_peace(table: Table, move: Peace) -> None:
    require_action(table, move.by, "declare peace")
    if not table.needs_search:
        enforce(table, peace_requirements(table, move.by))
    count_score(table, "peace")


def peace_requirements(table: Table, side: Superpower) -> Iterator[Requirement]:
    held = table.treaties[side]
    has = f"The {side_name(side)} has"
    needs = f"{has} {treaties(held)} in effect, and peace takes {TREATIES_FOR_PEACE}."
    yield Requirement(rule.PEACE_TREATIES, held >= TREATIES_FOR_PEACE, lambda: needs)

    by_score = table.options.peace_needs == "score"
    measure, unit = (table.score, "point") if by_score else (table.investments, "investment")
    own, other = measure(side), measure(OPPONENT[side])
    lead = f"{has} {counted(own, unit)} against the {side_name(OPPONENT[side])}'s {other}"
    lead += ", so it leads." if own > other else ", and peace takes more."
    yield Requirement(rule.PEACE_LEAD, own > other, lambda: lead)
