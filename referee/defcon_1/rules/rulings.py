"""A ruling by the table: whatever a pack cannot say, at any moment of the game."""

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, MOST, Bloc, name
from referee.defcon_1.moves import Belongings, Ruling
from referee.defcon_1.parts import Conquest, Fight, Force, Struggle
from referee.defcon_1.rules import cards, layout, operations, politics, victory
from referee.defcon_1.rules.control import adjust
from referee.defcon_1.rules.passives import remark_on_texts, strength
from referee.defcon_1.rules.stock import gain
from referee.defcon_1.rules.turn import owed_cards
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.words import listed


def apply(table: Table, move: Ruling) -> None:
    table.remark(f'Move {table.move} is a ruling by the table, and is not checked: "{move.text}"')
    table.explain(rule.RULING, "The table's ruling is carried out, and not checked.")
    before = table.copy()
    layout.lay_out(table, move.areas)
    _move_markers(table, move)
    for bloc, belongings in move.blocs.items():
        layout.require_played(table, bloc)
        _change_technologies(table, bloc, belongings)
        _change_cards(table, bloc, belongings)
    _change_stocks(table, move)
    layout.require_within_stock(table)
    table.to_draw = tuple(bloc for bloc in table.to_draw if owed_cards(table, bloc) > 0)

    if table.conquest and not _stands(table, table.conquest):
        table.conquest = None
    if table.fight:
        _rule_in_fight(table, before, table.fight, move)
        return
    _change_strengths(table, move)
    if table.struggle:
        _rule_in_struggle(table, before, table.struggle, move)
    elif move.cancel:
        raise Illegal(rule.RULING, "There is no fight or struggle under way to cancel.")


def _move_markers(table: Table, move: Ruling) -> None:
    if move.defcon or move.defcon_space:
        layout.set_defcon(table, move.defcon or table.level, move.defcon_space or 1)
        table.explain(rule.RULING, f"It is DEFCON {table.level}.")
    for _ in range(move.adjustments):
        adjust(table, move.by)
    if move.space_race is not None:
        layout.set_space_race(table, move.space_race)


def _change_technologies(table: Table, bloc: Bloc, ruled: Belongings) -> None:
    power = table.powers[bloc]
    for key in ruled.loses:
        if key not in (*power.developed, *power.started):
            raise Illegal(rule.RULING, f"The ruling takes {key}, which {bloc} has not begun.")
        power.started.pop(key, None)
        power.developed = tuple(each for each in power.developed if each != key)
    for key in ruled.develops:
        if key in power.developed:
            raise Illegal(rule.RULING, f"{bloc} has already completed {key}.")
        power.started.pop(key, None)
        power.developed += (key,)
    remark_on_texts(table, bloc, ruled.develops)
    _require_enough(bloc, "DEFCON score", power.score, ruled.defcon_score)
    power.score += ruled.defcon_score


def _change_cards(table: Table, bloc: Bloc, ruled: Belongings) -> None:
    power, owes = table.powers[bloc], table.to_discard
    for card in ruled.draws:
        cards.draw(table, bloc, card, rule.RULING)
    for card in ruled.recovers:
        cards.require_in_deck(table, bloc, card)
        if card in (*power.hand.cards, *power.hand.put_back):
            raise Illegal(rule.RULING, f"{bloc} has neither played nor discarded {card}.")
        power.completed = tuple(each for each in power.completed if each != card)
        power.hand = power.hand.having_seen(card)
        cards.keep(table, bloc, card)
    cards.give_up(table, bloc, [*ruled.completes, *ruled.discards])
    power.completed += tuple(ruled.completes)
    if power.hand.size <= HAND_LIMIT:
        table.to_discard = None if owes == bloc and ruled.discards else owes
    if ruled.objectives:
        victory.hold_objectives(table, bloc, ruled.objectives)
        power.fulfilled = {}


def _change_stocks(table: Table, move: Ruling) -> None:
    for bloc, changes in move.resources.items():
        layout.require_played(table, bloc)
        for kind, change in changes.items():
            _require_enough(bloc, kind, table.powers[bloc].resources[kind], change)
            table.powers[bloc].resources[kind] += min(change, 0)
            gain(table, bloc, {kind: max(change, 0)}, rule.RULING)
    for bloc, units in move.special.items():
        layout.require_played(table, bloc)
        ready = table.powers[bloc].ready
        for unit, change in units.items():
            _require_enough(bloc, unit, ready[unit], change)
            ready[unit] = min(ready[unit] + change, MOST)


def _require_enough(bloc: Bloc, kind: str, held: int, change: int) -> None:
    if held + change < 0:
        raise Illegal(
            rule.RULING, f"The ruling takes {-change} {name(kind)}, but {bloc} has {held}."
        )


def _stands(table: Table, conquest: Conquest) -> bool:
    """Whether the winner still has an area to enter, and the unit to enter it with."""
    holder = None if conquest.area in table.kit.seas else conquest.bloc
    is_open = table.holder(conquest.area) == holder and not table.is_unstable(conquest.area)
    if conquest.origin is None:
        return is_open
    is_empty = conquest.area not in table.forces
    return is_open and is_empty and _unit_of(table, conquest.bloc, conquest.origin) is not None


def _unit_of(table: Table, bloc: Bloc, place: str) -> Force | None:
    force = table.forces.get(place)
    return force if force and force.bloc == bloc else None


def _change_strengths(table: Table, move: Ruling) -> None:
    for place, change in move.strength.items():
        force = table.forces.get(place)
        is_just_won = table.conquest and table.conquest.origin and place == table.conquest.area
        if is_just_won or (force and force.attacked and not table.bonus):
            raise Unreadable(
                f"move {table.move} rules on strength in {place}, where the fight is over; "
                "put the ruling before the move that ended it"
            )
        if force is None:
            raise Illegal(rule.RULING, f"There is no unit in {place} to change the strength of.")
        table.forces[place] = replace(force, edge=force.edge + change)


def _rule_in_fight(table: Table, before: Table, fight: Fight, move: Ruling) -> None:
    origin, target = fight.origin, fight.target
    if strays := [place for place in move.strength if place not in (origin, target)]:
        message = f"The fight is between {origin} and {target}, not in {listed(strays)}."
        raise Illegal(rule.RULING, message)
    was, force = before.forces[origin], _unit_of(table, fight.by, origin)
    if force:
        table.forces[origin] = force = replace(was, unit=force.unit)
    holder = table.holder(target)
    is_restored = holder == fight.by and not table.is_unstable(target)
    if move.cancel or force is None or is_restored or holder != before.holder(target):
        table.explain(rule.RULING, f"The fight for {target} is called off.")
        table.fight = None
        return
    old, new = operations.defence_of(before, target), operations.defence_of(table.copy(), target)
    gained = strength(table.copy(), force, "attack") - strength(before, was, "attack")
    ruled = replace(
        fight,
        defender=new.supporter,
        attack=max(0, fight.attack + gained + move.strength.get(origin, 0)),
        defence=max(0, fight.defence + new.strength - old.strength + move.strength.get(target, 0)),
    )
    if ruled != fight or move.special:
        table.explain(
            rule.RULING,
            f"The fight stands at {ruled.attack} + {ruled.attack_support} support, "
            f"against {ruled.defence} + {ruled.defence_support}.",
        )
        ruled = _reopened(table, before, ruled)
    operations.continue_fight(table, ruled)


def _reopened(table: Table, before: Table, fight: Fight) -> Fight:
    """Both sides may answer the ruling. One that was skipped for want of support goes first."""
    other = fight.by if fight.defender_to_act else fight.defender
    had, has = (operations.reserves(each, other, fight.target) for each in (before, table))
    is_its_turn = bool(fight.passes and has and not had)
    return replace(
        fight, passes=0, is_ruled_on=True, defender_to_act=fight.defender_to_act != is_its_turn
    )


def _rule_in_struggle(table: Table, before: Table, struggle: Struggle, move: Ruling) -> None:
    area = struggle.area
    was, now = ((each.owner.get(area), each.markers.get(area)) for each in (before, table))
    if move.cancel or now != was:
        table.explain(rule.RULING, f"The struggle for {area} is called off.")
        table.struggle, table.excused = None, frozenset()
    elif struggle.rival is None:
        waiting = (*struggle.asked, *table.excused)
        politics.ask_rivals(table, struggle, [bloc for bloc in table.initiative if bloc in waiting])
