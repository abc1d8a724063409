"""The fewest battery icons that stop every retaliation, or the fewest real cards that win."""

from referee.deterrence_2x62.components import City
from referee.deterrence_2x62.forces import gets_through, heaviest_waves, strength
from referee.deterrence_2x62.rules.declarations import describe_wave, readiness_requirements
from referee.deterrence_2x62.rules.requirement import unmet
from referee.deterrence_2x62.state import Table
from referee.errors import Unreadable
from referee.ring import Salvo
from solver.deterrence_2x62.model.tables import Asked, table_of
from solver.deterrence_2x62.questions.preparation import CardsAnswer, prepare
from solver.deterrence_2x62.questions.strike import asker, lacks, strikes_of
from solver.inquiry import confirm
from solver.strikes import BatteriesAnswer, BatteryNeed, BatteryPlan


def batteries(
    inquiry: Asked, cards: bool = False, market: bool = False, turns: int | None = None
) -> BatteriesAnswer | CardsAnswer:
    if cards:
        return prepare(inquiry, market, turns)
    if market or turns is not None:
        raise Unreadable("--market and --turns go with --cards")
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
        from solver.deterrence_2x62.questions.enumeration import fewest_batteries

        confirm(fewest_batteries(table, salvo.target) == add, "the fewest batteries")
    return BatteryPlan(salvo.source, salvo.target, "always", sum(add.values()), add, needs)
