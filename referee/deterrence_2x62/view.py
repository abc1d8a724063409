"""A record as one side would have written it."""

from contextlib import suppress

from msgspec.structs import replace

from referee.deterrence_2x62.record import Buy, Record2X62, Secret
from referee.deterrence_2x62.rules.box import first_hands
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.start import start
from referee.errors import Illegal
from referee.record import OPPONENT, AnyMove, Superpower


def seen_by(record: Record2X62, side: Superpower) -> Record2X62:
    """Blank the opponent's hand, what it drew, and what is still in the deck."""
    hands = dict(record.start.hands)
    if (other := OPPONENT[side]) in hands:
        hands[other] = [None] * len(first_hands(record)[other])
    deck = _deck_seen_by(record, side, record.start.deck or [])
    moves = [Buy(move.by, "deck") if _is_hidden(move, side) else move for move in record.moves]
    return replace(record.starting(hands=hands, deck=deck), viewer=side, moves=moves)


def _is_hidden(move: AnyMove, side: Superpower) -> bool:
    return isinstance(move, Buy) and move.source == "deck" and move.by != side


def _deck_seen_by(record: Record2X62, side: Superpower, deck: list[Secret]) -> list[Secret]:
    was_seen: list[bool] = []
    with suppress(Illegal):
        table = start(record)
        size = len(table.supply.deck)
        for move in replay(table, record):
            drawn = size - len(table.supply.deck) - len(was_seen)
            was_seen += [not _is_hidden(move, side)] * drawn
    was_seen += [False] * len(deck)
    return [card if is_seen else None for card, is_seen in zip(deck, was_seen, strict=False)]
