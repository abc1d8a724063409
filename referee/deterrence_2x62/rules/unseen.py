"""Cards that were not seen until they were named, and the deck list that limits them."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import UNSEEN, Card, Cards, as_card
from referee.deterrence_2x62.rules.requirement import Requirements, foul
from referee.deterrence_2x62.state import Table
from referee.words import counted, listed


def check_identity(table: Table, card: Card) -> Requirements:
    """Whether an unseen card can turn out to be this one."""
    if table.options.deck is not None and card != UNSEEN:
        yield from check_copies(table, card, table.named.count(card) + 1)


def check_copies(table: Table, card: Card, seen: int) -> Requirements:
    deck = table.options.deck or {}
    exist = sum(number for written, number in deck.items() if as_card(written) == card)
    if seen > exist:
        appears = f"{card} appears {counted(seen, 'time')}"
        yield foul(rule.DECK_LIST, f"{appears}, but the deck list has {exist or 'none'}.")


def identify(table: Table, card: Card) -> None:
    """An unseen card turns out to be this one."""
    if table.options.deck is not None and card != UNSEEN:
        table.named += (card,)


def find_card(card: Card, among: Cards) -> Card | None:
    """Which of some cards is `card`: itself, an unseen one, or None.

    A known copy goes first. The unseen card that stays may still be another copy, so this choice
    rules out nothing that the other would allow.
    """
    if card in among:
        return card
    return UNSEEN if UNSEEN in among else None


def pick_card(table: Table, card: Card, among: Cards) -> Card:
    """The one that `find_card` gives, which is known to be `card` from now on."""
    if card in among:
        return card
    identify(table, card)
    return UNSEEN


def describe_cards(cards: Cards) -> str:
    """As in "MM, CF and 2 unseen cards"."""
    words = [card for card in cards if card != UNSEEN]
    if unseen := cards.count(UNSEEN):
        words.append(counted(unseen, "unseen card"))
    return listed(words) or "no card"
