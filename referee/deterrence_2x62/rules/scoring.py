"""The final score."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import RING, points
from referee.deterrence_2x62.state import Table
from referee.record import SUPERPOWERS, Superpower
from referee.verdict import Result
from referee.words import counted, side_name, title


def leader(ussr: int, usa: int) -> Superpower:
    return "ussr" if ussr >= usa else "usa"


def count_score(table: Table, ended_by: str) -> None:
    if table.needs_search:
        table.result = Result("undetermined", ended_by=ended_by)
        return
    ussr, usa = map(table.score, SUPERPOWERS)
    winner = leader(ussr, usa)
    table.result = Result("win", (winner,), ended_by, {"ussr": ussr, "usa": usa})
    if table.trace:
        for side in SUPERPOWERS:
            table.explain(rule.SCORE, _score_line(table, side))
        margin = f"{max(ussr, usa)} against {min(ussr, usa)}"
        if ussr == usa:
            margin += ", and a tie goes to the USSR"
        table.explain(rule.SCORE, f"The {side_name(winner)} wins: {margin}.")


def _score_line(table: Table, side: Superpower) -> str:
    terms = []
    for city in RING.of[side]:
        held = table.icons[city].investments
        bonus = points(held) - held
        terms.append(f"{title(city)} {held} + {bonus} bonus" if bonus else f"{title(city)} {held}")
    return (
        f"The {side_name(side)} scores {counted(table.score(side), 'point')}: {', '.join(terms)}."
    )
