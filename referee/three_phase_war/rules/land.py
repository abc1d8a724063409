"""The post-nuclear phase: battles, captures and the final score."""

from collections import Counter

from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import ARMY_HITS_ON
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Attack
from referee.three_phase_war.rules.orders import missions_sent
from referee.three_phase_war.state import War
from referee.verdict import Result


def resolve_battles(war: War, dice: Dice) -> None:
    garrisons: Counter[str] = Counter()
    # All that a side sends against one region fights together, in the place of its first order.
    attacks: Counter[tuple[str, str]] = Counter()
    for order, count in missions_sent(war):
        if isinstance(order, Attack):
            attacks[order.by, order.region] += count
        else:
            garrisons[order.region] += count
    for (side, region), armies in attacks.items():
        if captor := war.captor.get(region):
            war.tell(rule.CAPTURE, Event("withdrew", side=side, region=region, captor=captor))
            continue
        survivors, garrisons[region] = _battle(war, dice, side, region, armies, garrisons[region])
        if survivors:
            war.captor[region] = side
        war.tell(
            rule.CAPTURE, Event("captured" if survivors else "repelled", side=side, region=region)
        )
    _score_regions(war)


def declare_winners(war: War) -> None:
    winners = leaders(war.score, war.playing)
    kind = "won" if len(winners) == 1 else "shared"
    war.tell(rule.WINNER, Event(kind, winners=winners, score=war.score[winners[0]]))
    war.result = Result("win", winners, "score", war.score)


def leaders(score: dict[str, int], playing: tuple[str, ...]) -> tuple[str, ...]:
    best = max(score[side] for side in playing)
    return tuple(side for side in playing if score[side] == best)


def _battle(
    war: War, dice: Dice, side: str, region: str, attackers: int, defenders: int
) -> tuple[int, int]:
    where = {"side": side, "region": region}
    war.tell(rule.BATTLE, Event("battle", attackers=attackers, defenders=defenders, **where))
    number = 0
    while attackers and defenders:
        number += 1
        first = len(dice.rolled) + 1
        attack = _volley(dice, attackers, Event("attack-roll", round=number, **where))
        defence = _volley(dice, defenders, Event("defence-roll", round=number, **where))
        attackers, defenders = _left(attackers, defence), _left(defenders, attack)
        rolls = {"first": first, "last": len(dice.rolled), "attack": attack, "defence": defence}
        left = {"attackers": attackers, "defenders": defenders}
        war.tell(rule.BATTLE, Event("round", round=number, **where, **rolls, **left))
    return attackers, defenders


def _volley(dice: Dice, armies: int, purpose: Event) -> list[int]:
    return [dice.roll(purpose) for _ in range(armies)]


def _left(armies: int, enemy_faces: list[int]) -> int:
    return max(0, armies - sum(face >= ARMY_HITS_ON for face in enemy_faces))


def _score_regions(war: War) -> None:
    for region in war.holdings if war.options.score_regions == "held" else war.captor:
        side, holding = war.holder(region), war.holdings[region]
        war.score[side] += holding.worth
        event = Event("spoils", side=side, region=region, gain=holding.worth, holding=holding)
        war.tell(rule.SPOILS, event)
