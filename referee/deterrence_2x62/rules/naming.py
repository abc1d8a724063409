"""Cards that were not seen until they were named, and the deck list that limits them."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import UNSEEN, Card, Cards, as_card
from referee.deterrence_2x62.state import Table
from referee.words import counted, listed


def check_deck_list(table: Table) -> None:
    if table.options.deck is None:
        return
    places = (*table.stacks.values(), *table.hands.values(), table.supply.on_show)
    cards = sum(places, table.supply.deck)
    table.named = tuple(card for card in cards if card != UNSEEN)
    for card in dict.fromkeys(table.named):
        _require_copies(table, card)
    if len(cards) > (size := sum(table.options.deck.values())):
        message = f"The game has {len(cards)} cards, but the deck list has only {size}."
        table.foul(rule.DECK_LIST, message)


def name(table: Table, card: Card) -> None:
    """An unseen card turns out to be this one."""
    if table.options.deck is not None and card != UNSEEN:
        table.named += (card,)
        _require_copies(table, card)


def find(table: Table, card: Card, among: Cards) -> Card | None:
    """Which of some cards is `card`: itself, an unseen one, or None.

    A known copy goes first. The unseen card that stays may still be another copy, so this choice
    rules out nothing that the other would allow.
    """
    if card in among:
        return card
    if UNSEEN not in among:
        return None
    name(table, card)
    return UNSEEN


def spell(cards: Cards) -> str:
    """As in "MM, CF and 2 unseen cards"."""
    known = [card for card in cards if card != UNSEEN]
    unseen = len(cards) - len(known)
    return listed(known + [counted(unseen, "unseen card")] * bool(unseen)) or "no card"


def _require_copies(table: Table, card: Card) -> None:
    deck = table.options.deck or {}
    exist = sum(number for written, number in deck.items() if as_card(written) == card)
    if (seen := table.named.count(card)) > exist:
        message = (
            f"{card} appears {counted(seen, 'time')}, but the deck list has {exist or 'none'}."
        )
        table.foul(rule.DECK_LIST, message)
