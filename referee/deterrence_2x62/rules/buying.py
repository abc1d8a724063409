"""The purchases that end a turn."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import HAND, UNSEEN, Card, as_card
from referee.deterrence_2x62.record import Buy
from referee.deterrence_2x62.rules.requirement import Requirements, foul, impossible
from referee.deterrence_2x62.rules.turn import end_turn_if_done
from referee.deterrence_2x62.rules.unseen import (
    check_identity,
    describe_cards,
    find_card,
    identify,
    pick_card,
)
from referee.deterrence_2x62.state import Table
from referee.record import Superpower
from referee.rule import Rule
from referee.words import counted, side_name


def check_actions_taken(table: Table, side: Superpower) -> Requirements:
    if side == table.mover and table.actions_left and table.hands[side]:
        yield foul(
            rule.ACTIONS,
            lambda: (
                f"The {side_name(side)} may not buy yet: "
                f"it has {counted(table.actions_left, 'action')} left to take."
            ),
        )


def check_buy(table: Table, move: Buy) -> Requirements:
    yield from check_actions_taken(table, move.by)
    supply, claimed, number = table.supply, as_card(move.card), move.line
    if number is not None and not (supply.lines and move.source == "market"):
        place = "The deck" if move.source == "deck" else "The standard market"
        yield impossible(rule.SOURCE, f"{place} has no lines; only General Mode's market has.")
    elif move.source == "deck":
        yield from _check_deck(table, claimed)
    elif number is not None:
        if line := supply.line(number):
            place = f"The end card of line {number}"
            yield from _check_claim(table, line[-1], claimed, rule.LINE_END, place)
        else:
            yield impossible(rule.LINE_END, f"Line {number} is empty.")
    elif (shown := find_card(claimed, supply.market)) is None:
        yield impossible(
            rule.SOURCE, f"The market has {describe_cards(supply.market)}, so it has no {claimed}."
        )
    elif shown == UNSEEN:
        yield from check_identity(table, claimed)


def buy(table: Table, move: Buy) -> None:
    side = move.by
    if side == table.mover and not table.hands[side]:
        table.may_move, table.actions_left = False, 0
    table.hands[side] += (_take(table, move),)
    if side == table.mover:
        if move.source == "market":
            table.purchases += 1
        end_turn_if_done(table)


def cards_drawn(table: Table, move: Buy) -> int:
    """How many cards a legal purchase takes off the deck, for the hand or for the market."""
    if move.line is None:
        return min(1, len(table.supply.deck))
    left = table.supply.after_sale_from(move.line)
    if len(table.hands[move.by]) + 1 < HAND and left.can_sell:
        return 0
    return len(left.deck) - len(left.refilled(table.purchases + 1).deck)


def _check_deck(table: Table, claimed: Card) -> Requirements:
    if not table.supply.deck:
        yield impossible(rule.SOURCE, "The deck has run out.")
        return
    if table.supply.lines:
        yield foul(rule.LINE_END, "In General Mode nobody buys from the deck.")
    top = table.supply.deck[0]
    yield from _check_claim(table, top, claimed, rule.SOURCE, "The top card of the deck")


def _check_claim(
    table: Table, there: Card, claimed: Card, broken: Rule, place: str
) -> Requirements:
    """Whether the card that lies in a place can be the one that the move says."""
    if there == UNSEEN:
        yield from check_identity(table, claimed)
    elif claimed not in (UNSEEN, there):
        yield impossible(broken, f"{place} is {there}, not {claimed}.")


def _take(table: Table, move: Buy) -> Card:
    supply, claimed = table.supply, as_card(move.card)
    if move.source == "deck":
        there, table.supply = supply.deck[0], supply.after_draw()
    elif move.line is not None:
        there, table.supply = supply.line(move.line)[-1], supply.after_sale_from(move.line)
    else:
        table.supply = supply.after_sale(pick_card(table, claimed, supply.market))
        return claimed
    if there != UNSEEN:
        return there
    identify(table, claimed)
    return claimed
