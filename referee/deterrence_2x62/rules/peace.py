"""Declaring peace."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import TREATIES_FOR_PEACE, treaties
from referee.deterrence_2x62.record import Peace
from referee.deterrence_2x62.rules.requirement import Requirement, Requirements
from referee.deterrence_2x62.rules.scoring import count_score
from referee.deterrence_2x62.rules.turn import check_action_left
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import counted, side_name


def check_peace(table: Table, move: Peace) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    if not table.needs_search:
        yield from peace_requirements(table, move.by)


def declare_peace(table: Table, move: Peace) -> None:
    count_score(table, move.do)


def peace_requirements(table: Table, side: Superpower) -> Requirements:
    held = table.treaties[side]
    yield Requirement(rule.PEACE_TREATIES, held >= TREATIES_FOR_PEACE, lambda: _held(side, held))

    by_score = table.options.peace_needs == "score"
    measure, unit = (table.score, "point") if by_score else (table.investments, "investment")
    own, other = measure(side), measure(OPPONENT[side])
    yield Requirement(rule.PEACE_LEAD, own > other, lambda: _lead(side, own, other, unit))


def _held(side: Superpower, number: int) -> str:
    has = f"The {side_name(side)} has {treaties(number)} in effect"
    return f"{has}, and peace takes {TREATIES_FOR_PEACE}."


def _lead(side: Superpower, own: int, other: int, unit: str) -> str:
    has = f"The {side_name(side)} has {counted(own, unit)}"
    so = "so it leads" if own > other else "and peace takes more"
    return f"{has} against the {side_name(OPPONENT[side])}'s {other}, {so}."
