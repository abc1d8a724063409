"""The table before the first move."""

from collections.abc import Mapping

from msgspec.structs import replace

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    BOX,
    FIXED,
    HAND,
    LINE_LENGTH,
    LINES,
    MARKET,
    UNSEEN,
    City,
    as_card,
    as_cards,
    icons_of,
    treaties,
)
from referee.deterrence_2x62.record import Buy, Market, Position, Record2X62, Setup, Totals
from referee.deterrence_2x62.rules.box import check_box, first_hands, spare_cards
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.requirement import enforce
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.supply import Supply
from referee.errors import Unreadable
from referee.record import SUPERPOWERS
from referee.state import Trace
from referee.words import counted, side_name


def start(record: Record2X62, trace: Trace | None = None) -> Table:
    _require_clear_purchases(record)
    table = Table(record.options, trace)
    given = record.start
    table.hands = first_hands(record)
    _print(table, given.printed)
    if isinstance(given, Setup):
        _deal(table, given)
    else:
        _lay_out(table, given)
    if record.options.deck is not None:
        table.named = tuple(card for card in table.cards() if card != UNSEEN)
    enforce(table, check_box(table, record))
    if record.position and record.position.deck is None:
        _size_the_deck(table, record, record.position)
    return table


def _size_the_deck(table: Table, record: Record2X62, position: Position) -> None:
    """A deck that was not counted is empty if the moves allow, and else as large as they do."""
    let_stand = table.trace.let_stand if table.trace else frozenset()

    def legal_moves_with(size: int) -> int:
        trial = table.copy()
        trial.trace = Trace(let_stand)
        trial.supply = replace(table.supply, deck=(UNSEEN,) * size)
        return len(list(replay(trial, record)))

    unseen_hands = [side for side, hand in position.hands.items() if hand is None]
    most = spare_cards(record, position) - sum(len(table.hands[side]) for side in unseen_hands)
    if size := max([0, *range(most, 0, -1)], key=legal_moves_with):
        table.supply = replace(table.supply, deck=(UNSEEN,) * size)
        table.notes.append(
            f"The deck was not counted. The moves fit one of {counted(size, 'card')}."
        )


def _print(table: Table, printed: Mapping[City, str]) -> None:
    for city, letters in printed.items():
        table.icons[city] = icons_of(letters)
        table.printed[city] = str(table.icons[city])


def _deal(table: Table, setup: Setup) -> None:
    for side, hand in table.hands.items():
        _require_cards(len(hand), HAND, "setup", "hands", side)
    shown = _market(table, setup.market, "setup")
    for at, line in enumerate(shown.lines):
        _require_cards(len(line), LINE_LENGTH, "setup", "market", at)
    if not shown.lines:
        _require_cards(len(shown.market), MARKET, "setup", "market")
    deck, size = as_cards(setup.deck or ()), BOX - 2 * HAND - len(shown.on_show)
    if len(deck) > size:
        cause = f"the deal leaves {size} of the {BOX} cards in the deck, not {len(deck)}"
        raise Unreadable(cause, path=("setup", "deck"))
    table.supply = Supply(deck + (UNSEEN,) * (size - len(deck)), shown.market, shown.lines)


def _lay_out(table: Table, position: Position) -> None:
    shown = _market(table, position.market, "position")
    if len(shown.market) > MARKET:
        _require_cards(len(shown.market), MARKET, "position", "market")
    table.supply = Supply(as_cards(position.deck or ()), shown.market, shown.lines)
    for city, stack in position.cities.items():
        if isinstance(stack, Totals):
            table.stacks[city] = (UNSEEN,) * stack.cards
            table.icons[city] = table.icons[city].plus(icons_of(stack.icons))
            table.fixed_in_totals = {**table.fixed_in_totals, city: stack.icons.count(FIXED)}
        else:
            for card in stack:
                table.put(city, as_card(card))
    table.treaties |= position.treaties
    table.begin_turn(position.to_move, position.turn)

    if position.turn and position.to_move != (due := SUPERPOWERS[(position.turn - 1) % 2]):
        whose = f"the {side_name(due)}'s, not the {side_name(position.to_move)}'s"
        table.foul(rule.TURN_ORDER, f"Turn {position.turn} is {whose}.")
    if all(table.treaties.values()):
        held = (
            f"The USSR has {treaties(table.treaties['ussr'])} and the USA {table.treaties['usa']}"
        )
        table.foul(rule.ELIMINATION, f"{held}, but opposing treaties eliminate each other.")


def _market(table: Table, market: Market, start: str) -> Supply:
    lines = tuple(as_cards(line) for line in market if isinstance(line, list))
    if table.options.mode == "standard":
        if lines:
            cause = 'a market of lines needs "options": {"mode": "general"}'
            raise Unreadable(cause, path=(start, "market"))
        return Supply(market=as_cards(card for card in market if not isinstance(card, list)))
    if not market and start == "position":
        return Supply(lines=((),) * LINES)
    if not len(market) == len(lines) == LINES:
        cause = f"the market of General Mode is {LINES} lines, each a list of cards"
        raise Unreadable(cause, path=(start, "market"))
    return Supply(lines=lines)


def _require_cards(found: int, expected: int, *path: str | int) -> None:
    if found != expected:
        cause = f"expected {expected} cards, found {found}; write null for one that was not seen"
        raise Unreadable(cause if found < expected else cause.partition(";")[0], path=path)


def _require_clear_purchases(record: Record2X62) -> None:
    """Which field says what was bought depends on the mode, so the types cannot ask for it."""
    is_general = record.options.mode == "general"
    for at, move in enumerate(record.moves):
        if type(move) is Buy and move.source == "market" and move.line is None:
            if is_general:
                cause = '"line" is missing: General Mode sells the end card of line 1, 2 or 3'
                raise Unreadable(cause, path=("moves", at))
            if move.card is None:
                cause = '"card" is missing: the market is open, so say which card was bought'
                raise Unreadable(cause, path=("moves", at))
