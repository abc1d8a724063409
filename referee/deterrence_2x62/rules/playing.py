"""Playing a card: on a city, or as a treaty."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import TREATY, Card, as_card, treaties, without
from referee.deterrence_2x62.record import Build, Treaty
from referee.deterrence_2x62.rules.naming import find, spell
from referee.deterrence_2x62.rules.turn import require_action, require_own, spend_action
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.words import side_name, title


def build(table: Table, move: Build) -> None:
    side, city, card = move.by, move.city, as_card(move.card)
    require_action(table, side, "build")
    require_own(side, city)
    if city in table.built_on:
        message = f"The {side_name(side)} has already played a card on {title(city)} this turn."
        table.foul(rule.ONE_A_CITY, message)
    _take_from_hand(table, side, card)
    table.put(city, card)
    table.built_on += (city,)
    spend_action(table, side)


def make_treaty(table: Table, move: Treaty) -> None:
    side, other, card = move.by, OPPONENT[move.by], as_card(move.card)
    require_action(table, side, "make a treaty")
    _take_from_hand(table, side, card)
    if TREATY not in card:
        table.foul(rule.TREATY_ICON, f"{move.card} has no treaty icon, so it cannot be a treaty.")
    if had := table.treaties[other]:
        table.treaties[other] -= 1
        table.explain(
            rule.ELIMINATION,
            f"The {side_name(other)} had {treaties(had)}. One is discarded with the new treaty, "
            f"which leaves it {had - 1 or 'none'}.",
        )
    else:
        table.treaties[side] += 1
        has = treaties(table.treaties[side])
        table.explain(rule.TREATY_ICON, f"The {side_name(side)} now has {has} in effect.")
    spend_action(table, side)


def _take_from_hand(table: Table, side: Superpower, card: Card) -> None:
    hand = table.hands[side]
    held = find(table, card, hand)
    if held is None:
        raise Illegal(rule.HAND, f"The {side_name(side)} holds {spell(hand)}, so it has no {card}.")
    table.hands[side] = without(hand, held)
