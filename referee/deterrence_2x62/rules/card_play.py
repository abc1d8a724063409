"""Playing a card: on a city, or as a treaty."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    TREATY,
    UNSEEN,
    Card,
    City,
    as_card,
    treaties,
    without,
)
from referee.deterrence_2x62.record import Build, Treaty
from referee.deterrence_2x62.rules.requirement import Requirements, foul, impossible
from referee.deterrence_2x62.rules.turn import check_action_left, check_own, spend_action
from referee.deterrence_2x62.rules.unseen import (
    check_identity,
    describe_cards,
    find_card,
    pick_card,
)
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import side_name, title


def check_build(table: Table, move: Build) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    yield from check_own(move.by, move.city)
    yield from check_not_built_on(table, move.by, move.city)
    yield from _check_hand(table, move.by, as_card(move.card))


def check_not_built_on(table: Table, side: Superpower, city: City) -> Requirements:
    if city in table.built_on:
        yield foul(
            rule.ONE_A_CITY,
            lambda: f"The {side_name(side)} has already played a card on {title(city)} this turn.",
        )


def build(table: Table, move: Build) -> None:
    card = as_card(move.card)
    _take_from_hand(table, move.by, card)
    table.put(move.city, card)
    table.built_on += (move.city,)
    spend_action(table, move.by)


def check_treaty(table: Table, move: Treaty) -> Requirements:
    yield from check_action_left(table, move.by, move.doing)
    yield from _check_hand(table, move.by, as_card(move.card))
    yield from check_treaty_icon(move.card)


def check_treaty_icon(card: str) -> Requirements:
    if TREATY not in card:
        yield foul(
            rule.TREATY_ICON, lambda: f"{card} has no treaty icon, so it cannot be a treaty."
        )


def make_treaty(table: Table, move: Treaty) -> None:
    side, other = move.by, OPPONENT[move.by]
    _take_from_hand(table, side, as_card(move.card))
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


def _check_hand(table: Table, side: Superpower, card: Card) -> Requirements:
    hand = table.hands[side]
    held = find_card(card, hand)
    if held is None:
        yield impossible(
            rule.HAND, f"The {side_name(side)} holds {describe_cards(hand)}, so it has no {card}."
        )
    elif held == UNSEEN:
        yield from check_identity(table, card)


def _take_from_hand(table: Table, side: Superpower, card: Card) -> None:
    hand = table.hands[side]
    table.hands[side] = without(hand, pick_card(table, card, hand))
