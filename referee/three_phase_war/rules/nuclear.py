"""The nuclear phase: launches, winter, interceptions and strikes."""

from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import ABM_HITS_ON, WINTER
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Launch, Options
from referee.three_phase_war.rules.damage import damage, shoot
from referee.three_phase_war.rules.orders import missions_sent
from referee.three_phase_war.state import War
from referee.verdict import Result


def resolve_strikes(war: War, dice: Dice) -> None:
    warheads = [
        order
        for order, count in missions_sent(war)
        if isinstance(order, Launch)
        for _ in range(count)
    ]
    if len(warheads) >= WINTER:
        war.tell(rule.WINTER, Event("winter", launched=len(warheads), winter=WINTER))
        war.result = Result("all-lose", ended_by="nuclear-winter")
        return
    war.tell(rule.WINTER, Event("launched", launched=len(warheads), winter=WINTER))
    ready = {warhead.region: war.holdings[warhead.region].abm for warhead in warheads}
    through = []
    for warhead in warheads:
        if _is_intercepted(war, dice, warhead, ready[warhead.region]):
            ready[warhead.region] -= 1
        else:
            through.append(warhead)
    for warhead in through:
        damage(war, warhead)


def tries(options: Options, ready: int) -> int:
    """The most rolls that a warhead draws from so many systems that have shot none down."""
    return ready if options.abm_rolls == "per-system" else min(ready, 1)


def _is_intercepted(war: War, dice: Dice, warhead: Launch, ready: int) -> bool:
    purpose = Event("abm-roll", side=warhead.by, region=warhead.region)
    rolls = range(tries(war.options, ready))
    return any(shoot(war, dice, rule.INTERCEPTION, purpose, ABM_HITS_ON) for _ in rolls)
