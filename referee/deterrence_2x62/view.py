"""A record as one side would have written it, and a table written down as a position."""

from contextlib import suppress

from msgspec import UNSET
from msgspec.structs import replace

from referee.deterrence_2x62.components import FIXED, UNSEEN, City, as_written, icons_of
from referee.deterrence_2x62.record import (
    Buy,
    Market,
    Position,
    Record2X62,
    SecretCard,
    Stack,
    Totals,
)
from referee.deterrence_2x62.rules.box import first_hands
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.start import start
from referee.deterrence_2x62.state import Table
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


def _deck_seen_by(record: Record2X62, side: Superpower, deck: list[SecretCard]) -> list[SecretCard]:
    was_seen: list[bool] = []
    with suppress(Illegal):
        table = start(record)
        size = len(table.supply.deck)
        for move in replay(table, record):
            drawn = size - len(table.supply.deck) - len(was_seen)
            was_seen += [not _is_hidden(move, side)] * drawn
    was_seen += [False] * len(deck)
    return [card if is_seen else None for card, is_seen in zip(deck, was_seen, strict=False)]


def as_position(table: Table) -> Position:
    """The position from which play goes on as from this table, which is between two turns.

    A city with any card that is known only by the totals is written as totals.
    """
    if table.result or not table.may_move or table.needs_search:
        raise ValueError("a position stands at the start of a turn, with every city's totals known")
    supply = table.supply
    market: Market = [*as_written(supply.market), *map(as_written, supply.lines)]
    return Position(
        cities={city: _stack(table, city) for city in table.stacks},
        to_move=table.mover,
        treaties=dict(table.treaties),
        hands={side: as_written(hand) for side, hand in table.hands.items()},
        market=market,
        deck=as_written(supply.deck) or UNSET,
        printed=dict(table.printed),
        turn=table.turn,
    )


def _stack(table: Table, city: City) -> Stack:
    cards = table.stacks[city]
    if UNSEEN not in cards:
        return list(cards)
    icons = table.icons[city].minus(icons_of(table.printed.get(city, "")))
    fixed = table.fixed_in_totals[city] + sum(FIXED in card for card in cards)
    return Totals(f"{icons}{FIXED * fixed}", len(cards))
