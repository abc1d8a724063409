"""The order of play, and the initialization phase."""

from collections import Counter

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import (
    HAND_LIMIT,
    MISSILES,
    NUCLEAR_WAR,
    PHASE_NUMBERS,
    RESOURCES,
    Bloc,
    Phase,
    Resource,
)
from referee.defcon_1.moves import End, SideWith
from referee.defcon_1.parts import Force
from referee.defcon_1.rules.control import permits
from referee.defcon_1.rules.passives import income_of
from referee.defcon_1.rules.stock import gain, uranium_needs
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import listed

# Each bloc plays both halves of these phases before the next bloc begins.
FIRST_HALF: dict[Phase, Phase] = {"destabilizations": "coups", "ground": "naval"}
_ROUNDS: tuple[Phase, ...] = ("research", "coups", "production", "strikes", "missiles", "naval")
_NUCLEAR_LEVELS: dict[Phase, int] = {"strikes": NUCLEAR_WAR, "missiles": MISSILES}
_ORDER_RULES = {2: rule.POLITICS, 4: rule.NUCLEAR_ORDER, 5: rule.OPERATIONS}


def waiting_for(table: Table) -> str:
    decision = table.pending()
    return f"{listed(decision.sides, 'or')} is to {decision.task}"


def refuse(table: Table, bloc: Bloc, action: str, reason: Rule = rule.TURN) -> Illegal:
    return Illegal(reason, f"{bloc} may not {action} now: {waiting_for(table)}.")


def require_no_interruption(table: Table, bloc: Bloc, action: str) -> None:
    if table.to_discard:
        raise refuse(table, bloc, action, rule.HAND)
    if table.interruption():
        raise refuse(table, bloc, action, rule.DRAW if table.to_draw else rule.TURN)


def require_turn(table: Table, bloc: Bloc, action: str, phase: Phase | None = None) -> None:
    """The bloc must be active, in that phase if one is named. A second half ends the first."""
    require_no_interruption(table, bloc, action)
    is_active = bloc == table.queue[0]
    if phase and is_active and FIRST_HALF.get(phase) == table.phase:
        table.phase = phase
    if not is_active or phase not in (None, table.phase):
        number = table.phase_number
        is_within = phase and PHASE_NUMBERS[phase] == number and (is_active or number == 4)
        reason = _ORDER_RULES[number] if is_within else rule.TURN
        table.foul(reason, refuse(table, bloc, action).message)


def end(table: Table, move: End) -> None:
    require_no_interruption(table, move.by, "end a phase")
    current = FIRST_HALF.get(table.phase, table.phase)
    named = current if move.phase is None else FIRST_HALF.get(move.phase, move.phase)
    if move.by != table.queue[0] or named != current:
        raise refuse(table, move.by, f'end "{move.phase}"' if move.phase else "end a phase")
    next_bloc(table)


def next_bloc(table: Table) -> None:
    """The active bloc is done. A nuclear round that DEFCON does not permit is left out."""
    table.phase = FIRST_HALF.get(table.phase, table.phase)
    table.queue = table.queue[1:]
    table.has_bombed = False
    if table.phase == "naval" or any(force.edge for force in table.forces.values()):
        table.forces = {place: Force(f.bloc, f.unit) for place, f in table.forces.items()}
    while not table.queue:
        if table.phase == _ROUNDS[-1]:
            _initialize(table)
        table.phase = _ROUNDS[(_ROUNDS.index(table.phase) + 1) % len(_ROUNDS)]
        table.queue = order_of(table, table.phase)
        if table.phase in _NUCLEAR_LEVELS:
            table.rely_on_track(_NUCLEAR_LEVELS[table.phase])
        if table.phase in _NUCLEAR_LEVELS and table.queue:
            scores = listed(f"{bloc} {table.powers[bloc].score}" for bloc in table.queue)
            table.explain(rule.NUCLEAR_ORDER, f"The order by DEFCON score is {scores}.")


def order_of(table: Table, phase: Phase) -> tuple[Bloc, ...]:
    playing = [bloc for bloc in table.initiative if bloc not in table.gone]
    if phase not in _NUCLEAR_LEVELS:
        return tuple(playing)
    allowed = (bloc for bloc in playing if permits(table, bloc, _NUCLEAR_LEVELS[phase]))
    return tuple(sorted(allowed, key=lambda bloc: -table.powers[bloc].score))


def side_with(table: Table, move: SideWith) -> None:
    scenario = table.variant.rule if table.variant.divided else rule.TURN
    if move.by != table.undecided_bloc():
        raise refuse(table, move.by, "change sides", scenario)
    if (move.bloc,) not in table.variant.teams:
        raise Illegal(scenario, f"{move.by} sides with AA or WP, not with {move.bloc}.")
    table.sides_with = move.bloc
    table.explain(scenario, f"{move.by} is the ally of {move.bloc} for turn {table.turn}.")


def owed_cards(table: Table, bloc: Bloc) -> int:
    hand = table.powers[bloc].hand
    return min(HAND_LIMIT - hand.size, hand.deck_size)


def _initialize(table: Table) -> None:
    table.turn += 1
    table.sides_with = None
    table.worked = frozenset()
    table.markers = {area: "instability-2" for area in table.markers if table.is_unstable(area)}
    table.explain(
        rule.UPKEEP,
        f"Turn {table.turn} begins: Instability I becomes II, and political protection lapses.",
    )
    for bloc, power in table.powers.items():
        ready = power.ready + power.spent
        table.powers[bloc] = replace(power, ready=ready, spent=Counter(), used=frozenset())
        gain(table, bloc, income(table, bloc), rule.INCOME)
    influence = {bloc: table.powers[bloc].resources["influence"] for bloc in table.initiative}
    table.initiative = tuple(sorted(influence, key=lambda bloc: -influence[bloc]))
    ranks = listed(f"{bloc} {influence[bloc]}" for bloc in table.initiative)
    table.explain(rule.INITIATIVE, f"The initiative, by influence, is {ranks}.")
    table.to_draw = tuple(bloc for bloc in order_of(table, "research") if owed_cards(table, bloc))


def income(table: Table, bloc: Bloc) -> dict[Resource, int]:
    kit, total = table.kit, dict.fromkeys(RESOURCES, 0)
    for place in table.held_by(bloc):
        if not table.is_unstable(place):
            entry, key = (
                (kit.seas[place], "oil") if place in kit.seas else (kit.areas[place], "resources")
            )
            table.rely(entry, key, f"the resources in the income of {bloc}")
            for icon in table.icons(place):
                total[icon] += 1
    total = {kind: income_of(table, bloc, kind, icons) for kind, icons in total.items()}
    if total["uranium"] and uranium_needs(table, bloc):
        total["uranium"] = 0
    return total
