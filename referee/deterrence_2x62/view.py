"""A record as one side would have written it, and how two such accounts fit together."""

from collections import Counter
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from referee.deterrence_2x62.components import (
    CITIES,
    FIXED,
    UNSEEN,
    City,
    as_card,
    as_cards,
    as_written,
    icons_of,
)
from referee.deterrence_2x62.record import (
    Buy,
    Market,
    Position,
    Record2X62,
    SecretCard,
    Stack,
    Totals,
)
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.start import first_hands, start
from referee.deterrence_2x62.state import Table
from referee.errors import Disagreement, Illegal
from referee.game import BoardFacts, Reconciler, same_by
from referee.record import OPPONENT, AnyMove, Superpower
from referee.words import side_name, title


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


def board_facts(table: Table) -> BoardFacts:
    """The cities and treaties; and the hands and the market, where they are given in full."""
    facts: dict[str, object] = {}
    for city, cards in table.stacks.items():
        facts[f"the icons in {title(city)}"] = str(table.icons[city]) or "none"
        facts[f"the number of cards in {title(city)}"] = len(cards)
        if cards and cards[-1] != UNSEEN:
            facts[f"the top card of {title(city)}"] = cards[-1]
    piles = {f"the hand of the {side_name(side)}": hand for side, hand in table.hands.items()}
    for name, cards in (piles | {"the market": table.supply.on_show}).items():
        if cards and UNSEEN not in cards:
            facts[name] = " ".join(sorted(cards))
    facts |= {f"the treaties of the {side_name(s)}": made for s, made in table.treaties.items()}
    return {name: [value] for name, value in facts.items()}


def _require(agree: bool) -> None:
    if not agree:
        raise Disagreement


def _same_card(first: SecretCard, second: SecretCard) -> SecretCard:
    _require(first is None or second is None or as_card(first) == as_card(second))
    return first or second


def _in_any_order(first: list[SecretCard], second: list[SecretCard]) -> list[SecretCard]:
    one, other = (Counter(as_cards(filter(None, cards))) for cards in (first, second))
    known = list((one | other).elements())
    _require(len(known) <= len(first) == len(second))
    return [*known, *[None] * (len(first) - len(known))]


def _same_market(first: Market, second: Market) -> list[Any]:
    one, other = ([line for line in market if isinstance(line, list)] for market in (first, second))
    if not one and not other:
        return _in_any_order(*([c for c in m if not isinstance(c, list)] for m in (first, second)))
    _require([*map(len, one)] == [*map(len, other)])
    return [[*map(_same_card, *lines)] for lines in zip(one, other, strict=True)]


def _same_deck(first: Any, second: Any) -> Any:
    """The draw pile, of which one account may give more, or else the option of the same name."""
    if UNSET in (first, second):
        return first or second
    if isinstance(first, list):
        return [_same_card(*pair) for pair in zip_longest(first, second)]
    one, other = (sorted(as_cards(Counter(deck).elements())) for deck in (first, second))
    _require(one == other)
    return first


def _same_city(first: Stack, second: Stack) -> Stack:
    if isinstance(first, list) and isinstance(second, list):
        _require(as_cards(first) == as_cards(second))
        return first
    one, other = (
        stack if isinstance(stack, Totals) else Totals("".join(stack), len(stack))
        for stack in (first, second)
    )
    _require(one.cards == other.cards and icons_of(one.icons) == icons_of(other.icons))
    return first if isinstance(first, list) else second


RECONCILERS: dict[str, Reconciler] = {
    "card": _same_card,
    "hands[]": _in_any_order,
    "market": _same_market,
    "deck": _same_deck,
    "cities[]": _same_city,
    "printed": same_by(lambda printed: [icons_of(printed.get(city, "")) for city in CITIES]),
    "treaties": same_by(Counter),
}
