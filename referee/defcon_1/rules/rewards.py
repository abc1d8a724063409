"""Playing and discarding missions, and taking the rewards that they and technologies offer.

A claim may fit several rewards. Each assignment is followed on a table of its own: the game's
table follows the first that the moves bear out, and holds the rest as `alternatives`.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    HAND_LIMIT,
    NAVY,
    SPECIALS,
    Bloc,
    Piece,
    RewardKind,
    Unit,
    a,
    classes_of,
    is_unit,
    name,
)
from referee.defcon_1.moves import Complete, Discard, TakeReward
from referee.defcon_1.packs.pack import Reward
from referee.defcon_1.parts import Bonus, Force, Picks
from referee.defcon_1.rules import cards, control, operations, politics, production, research
from referee.defcon_1.rules.cards import describe_progress, holds, offer
from referee.defcon_1.rules.passives import remark_on_text
from referee.defcon_1.rules.production import deliver
from referee.defcon_1.rules.routes import neighbours, rely_on_no_route, require_border
from referee.defcon_1.rules.stock import gain, pool, require_in_pool
from referee.defcon_1.rules.turn import require_no_interruption, require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.record import AnyMove
from referee.words import counted, listed, sentence

_FRIGATE_PHASES = (3, 5)
# Either may be given up for a destabilization.
_HOSTILE: tuple[RewardKind, ...] = ("attack", "take-control")
_MOST_DESCRIBED = 3
_MOST_WAYS = 100
_ADVICE = 'say which was taken, with "number"'


def discard(table: Table, move: Discard) -> None:
    bloc = move.by
    if not move.bonus:
        _discard_under_duress(table, move)
        return
    require_turn(table, bloc, "discard for a bonus")
    price, prize = (2, "A frigate") if move.to else (1, "1 R&D")
    if len(move.cards) != price:
        message = f"{prize} takes {counted(price, 'mission')}, not {len(move.cards)}."
        table.foul(rule.DISCARD, message)
    cards.give_up(table, bloc, move.cards)
    if move.to is None:
        gain(table, bloc, {"research": 1}, rule.DISCARD)
        return
    if table.phase_number not in _FRIGATE_PHASES:
        table.foul(rule.DISCARD, f"A frigate is for phase 3 or 5, not {table.phase_number}.")
    deliver(table, bloc, "frigate", _shipyard(table, bloc, move.to), move.to)


def _shipyard(table: Table, bloc: Bloc, sea: str) -> str:
    for area in table.kit.lands_by[sea]:
        is_working = table.has_factory(area) and not table.is_unstable(area)
        if is_working and table.owner.get(area) == bloc:
            table.consult(area, "factory")
            return area
    rely_on_no_route(table, sea)
    raise Illegal(rule.PLACEMENT, f"{bloc} has no working factory on the coast of {sea}.")


def _discard_under_duress(table: Table, move: Discard) -> None:
    if move.by != table.to_discard and move.bonus is None:
        raise Unreadable(f'move {table.move} has null for what its discard is "for"; fill it in')
    if move.by != table.to_discard:
        why = 'nothing makes it; say what the discard is "for"'
        raise Illegal(rule.DISCARD, f"{move.by} discards without a bonus, but {why}.")
    due = max(1, table.powers[move.by].hand.size - HAND_LIMIT)
    if len(move.cards) != due:
        raise Illegal(rule.HAND, f"{move.by} must discard {due}, not {len(move.cards)}.")
    cards.give_up(table, move.by, move.cards)
    table.to_discard = None


def complete(table: Table, move: Complete) -> None:
    bloc, card, power = move.by, move.card, table.powers[move.by]
    require_no_interruption(table, bloc, "play a mission")
    cards.require_in_deck(table, bloc, card)
    if (rest := power.hand.without(card)) is None:
        raise cards.not_held(table, bloc, card)
    mission = table.kit.boards[bloc].missions[card]
    table.rely(mission, "conditions", f"the conditions of {bloc}'s mission {card}")
    for condition in mission.conditions:
        for area in condition.areas:
            table.rely_on_control(area)
        if condition.resource and any(a.makes_up("resources") for a in table.kit.areas.values()):
            table.rely_on("the resources on the map")
        text = f"{card} asks {bloc} for {describe_progress(table, bloc, condition)}."
        if holds(table, bloc, condition):
            table.explain(rule.MISSION, text)
        else:
            table.foul(rule.MISSION, text)
    if (fresh := power.hand.without(card, to_play=True)) is None:
        table.rely(mission, "infinity", f"that {card} has no infinity icon")
        message = f"{card} has no infinity icon, and was fulfilled before {bloc} drew it."
        table.foul(rule.MISSION, message)
    power.hand = fresh or rest
    power.completed += (card,)
    table.rely(mission, "rewards", f"the rewards of {bloc}'s mission {card}")
    remark_on_text(table, bloc, card, mission.text)
    gain(table, bloc, mission.gains, rule.REWARD)
    offer(table, bloc, card, mission.rewards, mission.conditions)


class FittingReward(NamedTuple):
    """A reward that a claim may mean, and what would be left on offer."""

    reward: Reward
    rest: tuple[Picks, ...]


def claim(table: Table, move: TakeReward) -> None:
    require_no_interruption(table, move.by, "take a reward")
    bonus = table.bonus
    if bonus is None or bonus.bloc != move.by:
        raise Illegal(rule.REWARD, f"No reward is on offer to {move.by}: they are taken at once.")
    if not (fits := fitting_rewards(table, move)):
        offers = on_offer(table) or "nothing more"
        message = f"That is not a reward of {bonus.source}, which offers {offers}."
        raise Illegal(rule.REWARD, message)
    reward, rest = fits[bonus.meant]
    table.bonus = replace(bonus, picks=rest, meant=0)
    _EFFECTS[move.reward](table, move, reward, move.area or "")


def fitting_rewards(table: Table, move: TakeReward) -> list[FittingReward]:
    """The rewards on offer that the claim may mean, those of the very unit claimed first."""
    bonus, fits = table.bonus, list[FittingReward]()
    if bonus is None or bonus.bloc != move.by:
        return fits
    for at, picks in enumerate(bonus.picks):
        for each in picks.rewards:
            if move.number in (None, each.number) and _fits(table, bonus, each.reward, move):
                rest = (*bonus.picks[:at], picks.after(each), *bonus.picks[at + 1 :])
                fits.append(FittingReward(each.reward, rest))
    return sorted(fits, key=lambda fit: move.unit not in (None, fit.reward.unit))


def on_offer(table: Table) -> str:
    """What may yet be claimed, under each assignment of the claims so far."""
    bonuses = filter(None, (each.bonus for each in (table, *table.alternatives)))
    lefts = dict.fromkeys(filter(None, map(_left_of, bonuses)))
    return "; or else ".join(islice(lefts, _MOST_DESCRIBED))


def _left_of(bonus: Bonus) -> str:
    return "; ".join(
        f"{picks.left} of {listed((_describe(bonus, each.reward) for each in picks.rewards), 'or')}"
        for picks in bonus.picks
        if picks.rewards
    )


def _describe(bonus: Bonus, reward: Reward) -> str:
    if reward.resource:
        return f"{reward.count} {name(reward.resource)}"
    what = a(reward.unit) if reward.unit else reward.technology or f'"{reward.kind}"'
    if places := _places(bonus, reward):
        return f"{what} in {listed(places, 'or')}"
    return f"{what} in the areas struck" if reward.struck else what


def _places(bonus: Bonus, reward: Reward) -> tuple[str, ...]:
    return (*reward.areas, *reward.red, *(bonus.struck if reward.struck else ()))


def _fits(table: Table, bonus: Bonus, reward: Reward, move: TakeReward) -> bool:
    is_substitute = move.reward == "destabilize" and reward.kind in _HOSTILE
    if move.reward != reward.kind and not is_substitute:
        return False
    if is_substitute and reward.kind == "attack":
        return any(move.area in neighbours(table, move.by, area) for area in bonus.conquered)
    places = _places(bonus, reward)
    return (
        move.resource in (None, reward.resource)
        and move.technology in (None, reward.technology)
        and (move.unit is None or move.unit in _classes_up_to(reward.unit))
        and (move.area in (None, *places) or not (places or reward.struck))
    )


def _classes_up_to(unit: Piece | None) -> tuple[Piece | None, ...]:
    ladder = classes_of(unit) if unit else ()
    return ladder[: ladder.index(unit) + 1] if unit in ladder else (unit,)


def _resource(table: Table, move: TakeReward, reward: Reward, _: str) -> None:
    if reward.resource:
        gain(table, move.by, {reward.resource: reward.count}, rule.REWARD)


def _unit(table: Table, move: TakeReward, reward: Reward, place: str) -> None:
    bloc, offered = move.by, reward.unit or "motorized"
    unit = move.unit or offered
    if unit != offered and pool(table, bloc, offered) not in (None, 0):
        table.foul(rule.REWARD, f"{bloc} has {a(offered)} in its pool, so takes no lower class.")
    require_in_pool(table, bloc, unit)
    if unit not in SPECIALS and move.area is None:
        raise Unreadable(f'move {table.move} has null for the "area" of {a(unit)}; fill it in')
    if (unit in SPECIALS) == bool(place):
        need = f"is kept off the map, not in {place}" if place else 'needs an "area" to go to'
        raise Illegal(rule.REWARD, sentence(f"{a(unit)} {need}"))
    if unit in SPECIALS:
        table.powers[bloc].ready[unit] += 1
    elif is_unit(unit):
        _station(table, bloc, unit, place)


def _station(table: Table, bloc: Bloc, unit: Unit, place: str) -> None:
    production.require_ground_for(table, bloc, unit, place, rule.REWARD)
    if place in table.forces:
        raise Illegal(rule.REWARD, f"A reward's unit needs an empty area, and {place} is not.")
    if unit in NAVY:
        complaint = f"{bloc} controls no area on the coast of {place}."
        require_border(table, bloc, place, rule.REWARD, complaint)
    table.forces[place] = Force(bloc, unit)
    table.explain(rule.REWARD, f"{place} gains {a(unit)}.")


def _attack(table: Table, move: TakeReward, _: Reward, target: str) -> None:
    origin, conquered = move.origin or "", table.bonus.conquered if table.bonus else ()
    if origin not in conquered:
        start = listed(conquered, "or") or f"and {move.by} has conquered none"
        table.foul(rule.REWARD, f"The free attack is from the conquered area, {start}.")
    operations.continue_fight(table, operations.declare(table, move.by, origin, target))


def _take_control(table: Table, move: TakeReward, reward: Reward, area: str) -> None:
    control.require_land(table, area)
    if table.owner.get(area) == move.by:
        raise Illegal(rule.REWARD, f"{move.by} already controls {area}.")
    require = control.require_war_on if area in reward.red else control.require_no_ally
    require(table, move.by, area, "take")
    adjusts = table.options.rewards_adjust and area in table.owner
    control.take(table, move.by, area, rule.REWARD, may_adjust=adjusts)


def _destabilize(table: Table, move: TakeReward, _: Reward, area: str) -> None:
    control.require_land(table, area)
    politics.make_unstable(table, move.by, area)


def _stabilize(table: Table, move: TakeReward, _: Reward, area: str) -> None:
    control.require_control(table, move.by, area, rule.REWARD)
    if not table.is_unstable(area):
        raise Illegal(rule.REWARD, f"{area} is already stable.")
    del table.markers[area]


def _protect(table: Table, move: TakeReward, _: Reward, area: str) -> None:
    control.require_control(table, move.by, area, rule.REWARD)
    control.require_stable(table, area, "it cannot be protected")
    table.markers[area] = "protected"


def _technology(table: Table, move: TakeReward, reward: Reward, _: str) -> None:
    if reward.technology:
        research.require_within_reach(table, move.by, reward.technology)
        research.complete(table, move.by, reward.technology)


_EFFECTS: dict[RewardKind, Callable[[Table, TakeReward, Reward, str], None]] = {
    "resource": _resource,
    "unit": _unit,
    "upgrade": lambda table, move, _, place: production.promote(table, move.by, place),
    "attack": _attack,
    "take-control": _take_control,
    "destabilize": _destabilize,
    "stabilize": _stabilize,
    "protect": _protect,
    "technology": _technology,
    "draw": lambda table, move, *_: cards.draw(table, move.by, move.card, rule.REWARD),
    "space": lambda table, move, reward, _: research.advance(table, move.by, reward.count),
}


def assignments_for(table: Table, move: AnyMove) -> Iterator[tuple[Table, Table]]:
    """Each table in play, with a copy of it for each reward that the move may be claiming."""
    for each in (table, *table.alternatives):
        if not isinstance(move, TakeReward):
            yield each, each.copy()
        elif each.bonus:
            for index, _ in enumerate(fitting_rewards(each, each.kit.names.spell(move))):
                copy = each.copy()
                copy.bonus = replace(each.bonus, meant=index)
                yield each, copy


def play_every_way(table: Table, move: AnyMove, play: Callable[[Table, AnyMove], None]) -> None:
    """Play the move under every assignment. It is refused only if each of them refuses it."""
    if not table.alternatives and not isinstance(move, TakeReward):
        play(table, move)
        return
    candidates = list(assignments_for(table, move))
    survivors: list[Table] = []
    for source, way in candidates:
        try:
            play(after := way.copy(), move)
        except Illegal:
            continue
        if not survivors:
            first = source, way
        # Tables part ways, and so can meet again, only while rewards are on offer.
        if not (way.bonus and any(map(after.is_like, survivors))):
            survivors.append(after)
        if len(survivors) > _MOST_WAYS:
            break
    if not survivors and table.lost_count_at:
        cause = f"the claims up to move {table.lost_count_at} fit the rewards in too many ways"
        raise Unreadable(f"{cause}; {_ADVICE}")
    if candidates:
        source, way = first if survivors else candidates[0]
        table.become(way)
    play(table, move)
    if survivors and source is not table:
        table.explain(rule.REWARD, "An earlier claim is read as another reward that it fits.")
    table.alternatives = tuple(survivors[1:_MOST_WAYS])
    if len(survivors) > _MOST_WAYS:
        table.lost_count_at = table.move
    if table.alternatives and not on_offer(table):
        table.remark(
            "A claim fits rewards that differ. The moves are judged under each, and boards and "
            f"answers take the first that is legal; {_ADVICE}."
        )
