"""Posting an order."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee.errors import Illegal
from referee.rule import WITHDRAWAL, Rule
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war import record as do
from referee.three_phase_war.components import BUDGET, Holding, Phase
from referee.three_phase_war.language import ENGLISH, Event
from referee.three_phase_war.state import PostedMission, War
from referee.words import side_name


class Forces(NamedTuple):
    """The rule that limits a phase's missions, what they send, and what provides that."""

    limit: Rule
    sent: str
    source: str


FORCES = {
    "pre-nuclear": Forces(rule.SQUADRONS, "squadrons", "squadrons"),
    "nuclear": Forces(rule.SILOS, "missiles", "silos"),
    "post-nuclear": Forces(rule.BASES, "armies", "bases"),
}


def relocate(war: War, order: do.Relocate) -> None:
    accept(war, order)
    _require_own(war, order.by, order.source)
    _require_own(war, order.by, order.to)
    if order.source == order.to:
        raise Illegal(rule.RELOCATE, f"Agglomerations cannot move from {order.to} to itself.")
    there = war.holdings[order.source].population
    has = f"{order.source} has {ENGLISH.counted(there, 'population')}"
    if order.count > there:
        raise Illegal(rule.RELOCATE, f"{has}, so {order.count} cannot leave it.")
    if order.count == there:
        war.foul(rule.RELOCATE, f"{has} and must keep one, so {order.count} cannot leave it.")
    war.holdings[order.source] = war.holdings[order.source].without("population", order.count)
    war.holdings[order.to] = war.holdings[order.to].plus(Holding(order.count))


def build(war: War, order: do.Build) -> None:
    accept(war, order)
    _require_own(war, order.by, order.region)
    spent, cost = war.spent[order.by], order.built.facilities
    if spent + cost > BUDGET:
        war.foul(
            rule.BUDGET,
            f"{side_name(order.by)} has spent {spent} of its {BUDGET} million, "
            f"so cannot spend {cost} more.",
        )
    war.spent[order.by] += cost
    war.holdings[order.region] = war.holdings[order.region].plus(order.built)


def send(war: War, order: do.Mission) -> None:
    accept(war, order)
    if isinstance(order, do.Bomb | do.Launch | do.Attack) and war.owner[order.region] == order.by:
        war.foul(rule.ENEMY_REGION, f"{order.region} is {side_name(order.by)}'s own region.")
    if isinstance(order, do.Attack | do.Defend):
        _require_one_stance(war, order)
    is_affordable = order.count <= forces_left(war, order.by, order.phase)
    if not is_affordable:
        _refuse_excess(war, order)
    war.sent[order.phase, order.by] += order.count
    war.missions[order.phase].append(
        PostedMission(order, is_affordable and order.phase != war.phase)
    )


def forces_left(war: War, side: str, phase: Phase) -> int:
    return max(0, war.forces(side, phase) - war.sent[phase, side])


def missions_sent(war: War) -> Iterator[tuple[do.Mission, int]]:
    """The phase's missions, each with the number that goes.

    A side that posted ahead may since have lost silos or bases; its last orders then lapse.
    """
    broken, _, source = FORCES[war.phase]
    available: dict[str, int] = {}
    gone: Counter[str] = Counter()
    for order, may_lapse in war.missions[war.phase]:
        side, count = order.by, order.count
        if may_lapse:
            if side not in available:
                available[side] = war.forces(side, war.phase)
            count = max(0, min(count, available[side] - gone[side]))
        if lapsed := order.count - count:
            facts = {"side": side, "region": order.region, "left": available[side]}
            war.tell(broken, Event(f"too-few-{source}", lapsed=lapsed, **facts))
        gone[side] += count
        if count:
            yield order, count


def accept(war: War, order: do.Order) -> None:
    war.require_playing(order.by, WITHDRAWAL)
    if order.phase not in war.phases_left:
        raise Illegal(
            rule.PHASE_ORDER,
            f'The {order.phase} phase is over, so it is too late for "{order.do}": '
            f"this is the {war.phase} phase.",
        )
    war.posted.add((order.phase, order.by))
    war.first_order.setdefault(order.phase, war.move)


def _require_own(war: War, side: str, region: str) -> None:
    if (owner := war.owner[region]) != side:
        war.foul(rule.OWN_REGION, f"{region} belongs to {side_name(owner)}, not {side_name(side)}.")


def _require_one_stance(war: War, order: do.Attack | do.Defend) -> None:
    for earlier, _ in war.missions[order.phase]:
        if earlier.by == order.by and earlier.region == order.region and earlier.do != order.do:
            raise Illegal(
                rule.BOTH_SIDES,
                f"{side_name(order.by)} already {earlier.do}s {order.region}, "
                f"so cannot also {order.do} it.",
            )


def _refuse_excess(war: War, order: do.Mission) -> None:
    broken, force, source = FORCES[order.phase]
    has = ENGLISH.counted(war.forces(order.by, order.phase), source)
    if sent := war.sent[order.phase, order.by]:
        has += f" and has already sent {ENGLISH.counted(sent, force)}"
    wanted = f"{order.count} more" if sent else ENGLISH.counted(order.count, force)
    war.foul(broken, f"{side_name(order.by)} has {has}, so cannot send {wanted}.")
