"""The purchases that end a turn."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import UNSEEN, Card, as_card
from referee.deterrence_2x62.record import Buy
from referee.deterrence_2x62.rules.naming import find, name, spell
from referee.deterrence_2x62.rules.turn import end_turn_if_done, require_turn
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import counted, side_name


def buy(table: Table, move: Buy) -> None:
    side = move.by
    require_turn(table, side, "buy")
    if side == table.mover and table.actions_left:
        if table.hands[side]:
            left = counted(table.actions_left, "action")
            message = f"The {side_name(side)} may not buy yet: it has {left} left to take."
            table.foul(rule.ACTIONS, message)
        else:
            table.may_move, table.actions_left = False, 0
    table.hands[side] += (_take(table, move),)
    if side == table.mover:
        table.purchases += move.source == "market"
        end_turn_if_done(table)


def _take(table: Table, move: Buy) -> Card:
    claimed = as_card(move.card)
    if move.line is not None and not (table.supply.lines and move.source == "market"):
        place = "The deck" if move.source == "deck" else "The standard market"
        raise Illegal(rule.SOURCE, f"{place} has no lines; only General Mode's market has.")
    if move.source == "deck":
        return _from_deck(table, claimed)
    if move.line is not None:
        return _from_line(table, move.line, claimed)
    market = table.supply.market
    shown = find(table, claimed, market)
    if shown is None:
        raise Illegal(rule.SOURCE, f"The market has {spell(market)}, so it has no {claimed}.")
    table.supply = table.supply.after_sale(shown)
    return claimed


def _from_deck(table: Table, claimed: Card) -> Card:
    if not table.supply.deck:
        raise Illegal(rule.SOURCE, "The deck has run out.")
    if table.supply.lines:
        table.foul(rule.LINE_END, "In General Mode nobody buys from the deck.")
    card = _check(table, table.supply.deck[0], claimed, rule.SOURCE, "The top card of the deck")
    table.supply = table.supply.after_draw()
    return card


def _from_line(table: Table, number: int, claimed: Card) -> Card:
    line = table.supply.line(number)
    if not line:
        raise Illegal(rule.LINE_END, f"Line {number} is empty.")
    card = _check(table, line[-1], claimed, rule.LINE_END, f"The end card of line {number}")
    table.supply = table.supply.after_sale_from(number)
    return card


def _check(table: Table, there: Card, claimed: Card, broken: Rule, place: str) -> Card:
    """The card that lies in a place, by what is known of it and what the move says."""
    if there == UNSEEN:
        name(table, claimed)
        return claimed
    if claimed not in (UNSEEN, there):
        raise Illegal(broken, f"{place} is {there}, not {claimed}.")
    return there
