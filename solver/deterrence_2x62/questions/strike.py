"""Would a first strike win now, and how few batteries or real cards would make it?

Everything that counts is on the table, so there is one world.
"""

from referee.deterrence_2x62.components import RING, City
from referee.deterrence_2x62.forces import first_strike, gets_through, heaviest_waves, strength
from referee.deterrence_2x62.rules.declarations import (
    describe_wave,
    launch_requirements,
    outcome_requirements,
    readiness_requirements,
)
from referee.deterrence_2x62.rules.requirement import unmet
from referee.deterrence_2x62.state import Table
from referee.errors import UsageError
from referee.record import Superpower
from referee.ring import Salvo
from referee.verdict import CitedFact
from solver.deterrence_2x62.questions.enumeration import fewest_batteries, strike_wins
from solver.deterrence_2x62.questions.preparation import CardsAnswer, prepare
from solver.deterrence_2x62.tables import Asked, asker, table_of
from solver.inquiry import confirm
from solver.strikes import (
    BatteriesAnswer,
    BatteryNeed,
    BatteryPlan,
    Defeat,
    Strike,
    StrikeAnswer,
    strike_verdict,
)


def strike(inquiry: Asked) -> StrikeAnswer:
    table = table_of(inquiry.record)
    side = asker(inquiry, table)
    strikes = [_judge(inquiry, table, salvo) for salvo in strikes_of(table, side)]
    obstacles = unmet(readiness_requirements(table, side))
    safe = not obstacles and any(each.verdict == "safe" for each in strikes)
    return StrikeAnswer(side, not obstacles, safe, 1, strikes, obstacles, lacks(table, side))


def strikes_of(table: Table, side: Superpower) -> list[Salvo[City]]:
    return [salvo for city in RING.of[side] if (salvo := first_strike(table.icons, city))]


def lacks(table: Table, side: Superpower) -> dict[str, str]:
    reasons = {city: unmet(launch_requirements(table, city)) for city in RING.of[side]}
    return {city: texts[0] for city, texts in reasons.items() if texts}


def _judge(inquiry: Asked, table: Table, salvo: Salvo[City]) -> Strike:
    steps = list(outcome_requirements(table, salvo))
    wins = all(step.is_met for step in steps)
    if inquiry.engine == "enumerate":
        confirm(strike_wins(table, salvo.source) == wins, "the verdict on a strike")
    row = Strike(salvo.source, salvo.target, strike_verdict(wins, 1), int(wins), salvo.strength)
    if wins:
        row.reason = [CitedFact(step.word(), ()) for step in steps]
    else:
        row.defeat = Defeat({}, list(dict.fromkeys([steps[0].word(), *unmet(steps)])))
    return row


def batteries(
    inquiry: Asked, cards: bool = False, market: bool = False, turns: int | None = None
) -> BatteriesAnswer | CardsAnswer:
    if cards:
        return prepare(inquiry, market, turns)
    if market or turns is not None:
        raise UsageError("the market and the turns are for a plan with cards", "; add --cards")
    table = table_of(inquiry.record)
    side = asker(inquiry, table)
    plans = [_plan(inquiry, table, salvo) for salvo in strikes_of(table, side)]
    return BatteriesAnswer(
        side, plans, unmet(readiness_requirements(table, side)), lacks(table, side)
    )


def _plan(inquiry: Asked, table: Table, salvo: Salvo[City]) -> BatteryPlan:
    if not salvo.hits:
        return BatteryPlan(salvo.source, salvo.target, "never", 0, {}, [])
    needs = [
        BatteryNeed(
            city=city,
            add=strength(wave) - wave[0].defence,
            source=max(wave, key=lambda answer: answer.strength).source,
            strength=strength(wave),
            text=f"{describe_wave(wave)}.",
        )
        for city, wave in heaviest_waves(table.icons, salvo.target, table.options).items()
        if gets_through(wave)
    ]
    add = {need.city: need.add for need in needs}
    if inquiry.engine == "enumerate":
        confirm(fewest_batteries(table, salvo.target) == add, "the fewest batteries")
    return BatteryPlan(salvo.source, salvo.target, "always", sum(add.values()), add, needs)
