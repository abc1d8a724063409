"""What bombers and warheads have in common: a roll to stop them, and the damage if it fails."""

from referee.rule import Rule
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import POINTS_FOR_A_KILL, POINTS_FOR_A_LOSS, Holding
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Bomb, Launch
from referee.three_phase_war.state import War


def shoot(war: War, dice: Dice, applied: Rule, purpose: Event, hits_on: int) -> bool:
    face = dice.roll(purpose)
    kind = "shot-down" if face >= hits_on else "missed"
    war.tell(applied, Event(kind, number=len(dice.rolled), purpose=purpose, face=face))
    return face >= hits_on


def damage(war: War, order: Bomb | Launch) -> None:
    """One bomber or one warhead of the order gets through."""
    side, region = order.by, order.region
    before = war.holdings[region]
    if isinstance(order, Bomb):
        applied, kind, after = rule.BOMB, "bombed", before.without(order.target)
    else:
        applied, kind, after = rule.STRIKE, "struck", before.after_warhead(order.target)
    war.holdings[region] = after
    if after == before:
        war.tell(applied, Event(f"{kind}-nothing", side=side, region=region, target=order.target))
        return
    dead = before.population - after.population
    lost = Holding(dead) if dead else before.minus(after)
    war.tell(applied, Event(kind, side=side, region=region, lost=lost))
    if dead:
        _score_dead(war, side, region, dead)
    if dead and before.facilities and not after.population:
        war.tell(rule.EMPTIED, Event("emptied", region=region, lost=before._replace(population=0)))


def _score_dead(war: War, side: str, region: str, dead: int) -> None:
    owner = war.owner[region]
    # A side hits its own region only if that order was let stand.
    gain = 0 if side == owner else dead * POINTS_FOR_A_KILL
    loss = -dead * POINTS_FOR_A_LOSS
    war.score[side] += gain
    war.score[owner] -= loss
    kind = "killed" if gain else "killed-own"
    war.tell(rule.KILLS, Event(kind, side=side, owner=owner, region=region, gain=gain, loss=loss))
