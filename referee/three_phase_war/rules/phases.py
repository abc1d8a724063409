"""What the dice do in each phase: bombers and warheads with their damage, then the battles."""

from collections import Counter, defaultdict

from referee.rule import Rule
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import (
    ABM_HITS_ON,
    ARMY_HITS_ON,
    PATROL_HITS_ON,
    POINTS_FOR_A_KILL,
    POINTS_FOR_A_LOSS,
    WINTER,
    Holding,
)
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Attack, Bomb, Launch, Options
from referee.three_phase_war.rules.orders import missions_sent
from referee.three_phase_war.state import War
from referee.verdict import Result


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
