"""Discarding missions for a bonus, and completing them."""

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import HAND_LIMIT, Bloc
from referee.defcon_1.moves import Complete, Discard
from referee.defcon_1.rules import cards
from referee.defcon_1.rules.cards import describe_progress, holds, offer
from referee.defcon_1.rules.passives import remark_on_text
from referee.defcon_1.rules.production import deliver
from referee.defcon_1.rules.routes import rely_on_no_route
from referee.defcon_1.rules.stock import gain
from referee.defcon_1.rules.turn import require_no_interruption, require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.words import counted

_FRIGATE_PHASES = (3, 5)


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
