"""A record as one side would have written it."""

from contextlib import suppress

from msgspec.structs import replace

from referee.deterrence_2x62.components import HAND
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Buy, Record2X62, Secret
from referee.errors import Illegal
from referee.record import OPPONENT, AnyMove, Superpower


def seen_by(record: Record2X62, side: Superpower) -> Record2X62:
    """Blank the opponent's hand, what it drew, and what is still in the deck."""
    start = record.setup or record.position
    assert start is not None
    hands = dict(start.hands)
    if (other := OPPONENT[side]) in hands:
        hand = hands[other]
        hands[other] = [None] * (HAND if hand is None else len(hand))
    deck = _deck_seen_by(record, side, start.deck or [])
    moves = [Buy(move.by, "deck") if _is_hidden(move, side) else move for move in record.moves]
    # A position's deck is all that there is, so it keeps its length.
    while record.setup and deck and deck[-1] is None:
        deck.pop()
    blanked = replace(start, hands=hands, deck=deck or None)
    field = "setup" if record.setup else "position"
    return replace(record, viewer=side, moves=moves, **{field: blanked})


def _is_hidden(move: AnyMove, side: Superpower) -> bool:
    return isinstance(move, Buy) and move.source == "deck" and move.by != side


def _deck_seen_by(record: Record2X62, side: Superpower, deck: list[Secret]) -> list[Secret]:
    was_seen: list[bool] = []
    with suppress(Illegal):
        table = GAME.start(record)
        for move in record.moves:
            before = len(table.supply.deck)
            GAME.play(table, [move])
            was_seen += [not _is_hidden(move, side)] * (before - len(table.supply.deck))
    was_seen += [False] * len(deck)
    return [card if is_seen else None for card, is_seen in zip(deck, was_seen, strict=False)]
