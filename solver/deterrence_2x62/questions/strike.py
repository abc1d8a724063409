"""Would a first strike win now? Everything that counts is on the table, so there is one world."""

from referee.deterrence_2x62.components import RING, City
from referee.deterrence_2x62.forces import first_strike
from referee.deterrence_2x62.rules.declarations import (
    launch_requirements,
    outcome_requirements,
    readiness_requirements,
)
from referee.deterrence_2x62.rules.requirement import unmet
from referee.deterrence_2x62.state import Table
from referee.record import Superpower, superpower
from referee.ring import Salvo
from referee.verdict import CitedFact
from solver.deterrence_2x62.model.tables import Asked, table_of
from solver.inquiry import confirm
from solver.strikes import Defeat, Strike, StrikeAnswer, strike_verdict


def strike(inquiry: Asked) -> StrikeAnswer:
    table = table_of(inquiry.record)
    side = asker(inquiry, table)
    strikes = [_judge(inquiry, table, salvo) for salvo in strikes_of(table, side)]
    obstacles = unmet(readiness_requirements(table, side))
    safe = not obstacles and any(each.verdict == "safe" for each in strikes)
    return StrikeAnswer(side, not obstacles, safe, 1, strikes, obstacles, lacks(table, side))


def asker(inquiry: Asked, table: Table) -> Superpower:
    return superpower(inquiry.side or table.mover)


def strikes_of(table: Table, side: Superpower) -> list[Salvo[City]]:
    return [salvo for city in RING.of[side] if (salvo := first_strike(table.icons, city))]


def lacks(table: Table, side: Superpower) -> dict[str, str]:
    reasons = {city: unmet(launch_requirements(table, city)) for city in RING.of[side]}
    return {city: texts[0] for city, texts in reasons.items() if texts}


def _judge(inquiry: Asked, table: Table, salvo: Salvo[City]) -> Strike:
    steps = list(outcome_requirements(table, salvo))
    wins = all(step.is_met for step in steps)
    if inquiry.engine == "enumerate":
        from solver.deterrence_2x62.questions.enumeration import strike_wins

        confirm(strike_wins(table, salvo.source) == wins, "the verdict on a strike")
    row = Strike(salvo.source, salvo.target, strike_verdict(wins, 1), int(wins), salvo.strength)
    if wins:
        row.reason = [CitedFact(step.word(), ()) for step in steps]
    else:
        row.defeat = Defeat({}, list(dict.fromkeys([steps[0].word(), *unmet(steps)])))
    return row
