"""The pre-nuclear phase: patrols and bombers."""

from collections import defaultdict

from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import PATROL_HITS_ON
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Bomb
from referee.three_phase_war.rules.damage import damage, shoot
from referee.three_phase_war.rules.orders import missions_sent
from referee.three_phase_war.state import War


def resolve_raids(war: War, dice: Dice) -> None:
    bombers: list[Bomb] = []
    patrols: dict[str, list[str]] = defaultdict(list)
    for order, count in missions_sent(war):
        if isinstance(order, Bomb):
            bombers += [order] * count
        else:
            patrols[order.region] += [order.by] * count
    for bomber in bombers:
        if _gets_through(war, dice, bomber, patrols[bomber.region]):
            damage(war, bomber)


def _gets_through(war: War, dice: Dice, bomber: Bomb, guards: list[str]) -> bool:
    for guard in guards:
        if guard != bomber.by:
            purpose = Event("patrol-roll", guard=guard, side=bomber.by, region=bomber.region)
            if shoot(war, dice, rule.PATROL, purpose, PATROL_HITS_ON):
                return False
    return True
