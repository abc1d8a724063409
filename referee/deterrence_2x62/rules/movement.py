"""The movement phase: a card to a neighbouring city, or to another market line."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    FIXED,
    LAST_TURN,
    RING,
    UNSEEN,
    Card,
    City,
    as_card,
    icons_of,
)
from referee.deterrence_2x62.record import Relocate, Shift
from referee.deterrence_2x62.rules.naming import name
from referee.deterrence_2x62.rules.turn import end_turn, require_own, require_turn
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.words import listed, side_name, title


def relocate(table: Table, move: Relocate) -> None:
    source = move.source
    _use_movement(table, move.by, "move a card")
    require_own(move.by, source)
    require_own(move.by, move.to)
    if move.to not in RING.neighbours[source]:
        near = listed(map(title, RING.neighbours[source]), "or")
        message = f"A card in {title(source)} can move to {near}, not to {title(move.to)}."
        table.foul(rule.NEIGHBOUR, message)
    card = _top_card(table, source, as_card(move.card))
    if FIXED in card:
        message = f"The top card of {title(source)}, {card}, is a fixed structure and cannot move."
        table.foul(rule.FIXED, message)
    table.lift(source, card)
    table.put(move.to, card)


def shift(table: Table, move: Shift) -> None:
    if table.options.mode != "general":
        raise Illegal(rule.SHIFT, "Only the market of General Mode has lines to shift between.")
    _use_movement(table, move.by, "shift a card")
    line = table.supply.line(move.source)
    if not line:
        raise Illegal(rule.SHIFT, f"Line {move.source} has no card to shift.")
    if move.source == move.to:
        raise Illegal(rule.SHIFT, f"A card from line {move.source} must go to another line.")
    if len(line) == 1:
        table.foul(rule.SHIFT, f"Line {move.source} has only one card, which may not be shifted.")
    table.supply = table.supply.after_shift(move.source, move.to)


def could_be_on_top(table: Table, city: City, card: Card) -> bool:
    """Whether the totals of a city whose top card is unknown leave room for this one."""
    rest = table.unlisted(city).minus(icons_of(card))
    return min(rest) >= 0 and (len(table.stacks[city]) > 1 or not any(rest))


def _use_movement(table: Table, side: Superpower, doing: str) -> None:
    is_spent = side == table.mover and not table.may_move
    if is_spent and _both_may_pass(table):
        end_turn(table)
    require_turn(table, side, doing)
    if side != table.mover:
        return
    if not table.may_move:
        why = "a turn has one movement at most, before its first action"
        table.foul(rule.MOVEMENT, f"The {side_name(side)} may not {doing} now: {why}.")
    table.may_move = False


def _both_may_pass(table: Table) -> bool:
    """Then a second movement in a row belongs to the mover's next turn."""
    has_next_turn = (table.turn or 0) + 2 <= LAST_TURN
    return table.is_idle and not table.hands[OPPONENT[table.mover]] and has_next_turn


def _top_card(table: Table, city: City, claimed: Card) -> Card:
    if not table.stacks[city]:
        raise Illegal(rule.TOP_CARD, f"{title(city)} has no card to move.")
    top = table.stacks[city][-1]
    if top != UNSEEN:
        if claimed not in (UNSEEN, top):
            raise Illegal(rule.TOP_CARD, f"The top card of {title(city)} is {top}, not {claimed}.")
        return top
    if not table.needs_search and table.fixed_in_totals[city] >= len(table.stacks[city]):
        message = f"By its totals, every card that is left in {title(city)} is a fixed structure."
        table.foul(rule.FIXED, message)
    if claimed == UNSEEN or table.needs_search:
        table.needs_search = True
        return UNSEEN
    if not could_be_on_top(table, city, claimed):
        held = str(table.unlisted(city)) or "no icons"
        message = f"The cards of {title(city)} add up to {held}, so the top one is not {claimed}."
        raise Illegal(rule.TOP_CARD, message)
    name(table, claimed)
    return claimed
