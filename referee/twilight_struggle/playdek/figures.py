"""Figures that come to the same thing, though they are told in another order or grouping."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.outcomes import DefconLevel, Influence, MilitaryOps, Points
from referee.twilight_struggle.state import Table

Running = Influence | Points


class Change(NamedTuple):
    """A change in the influence of a country, the USSR's first; or else in the USA's lead."""

    country: Country | None
    before: tuple[int, ...]
    after: tuple[int, ...]


def change_of(figure: Running) -> Change:
    if isinstance(figure, Points):
        lead = _for_usa(figure.leader, figure.lead)
        return Change(None, (lead - _for_usa(figure.side, figure.gain),), (lead,))
    ussr, usa, change = figure.ussr or 0, figure.usa or 0, figure.change or 0
    before = (ussr, usa - change) if figure.side == "usa" else (ussr - change, usa)
    return Change(figure.country, before, (ussr, usa))


def _for_usa(side: str | None, points: int | None) -> int:
    return (points or 0) * (1 if side == "usa" else -1)


def come_to_the_same(told: Iterable[Running], true: Iterable[Running]) -> bool:
    """Whether two sets of steps lead from the same totals to the same totals."""
    balance: Counter[tuple[int, ...]] = Counter()
    for figures, sign in (told, 1), (true, -1):
        for step in map(change_of, figures):
            balance[step.before] -= sign
            balance[step.after] += sign
    return not any(balance.values())


def restates(table: Table, figure: object) -> bool:
    """Whether a line moves nothing, and only says where a marker is."""
    match figure:
        case Points(gain=0):
            return change_of(figure).after == (table.usa_lead,)
        case DefconLevel(level):
            return level == table.defcon
        case MilitaryOps(side, level):
            return level == table.military_ops[side]
    return False
