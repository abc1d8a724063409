"""The table before the first move, and whether its cards can be those of one box."""

from collections import Counter

from msgspec.structs import replace

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    BOX,
    FIXED,
    HAND,
    LAST_TURN,
    LINE_LENGTH,
    LINES,
    MARKET,
    RING,
    UNSEEN,
    Cards,
    City,
    actions_in,
    as_card,
    as_cards,
    icons_of,
    treaties,
)
from referee.deterrence_2x62.record import (
    MOST_ON_A_CARD,
    Buy,
    Market,
    Position,
    Record2X62,
    Setup,
    Totals,
)
from referee.deterrence_2x62.rules.moves import replay
from referee.deterrence_2x62.rules.requirement import Requirements, enforce, foul
from referee.deterrence_2x62.rules.unseen import check_copies
from referee.deterrence_2x62.state import Supply, Table
from referee.errors import Unreadable
from referee.record import SUPERPOWERS, Superpower
from referee.state import Trace
from referee.words import counted, listed, side_name, title


def start(record: Record2X62, trace: Trace | None = None) -> Table:
    _require_clear_purchases(record)
    table = Table(record.options, trace)
    given = record.start
    table.hands = first_hands(record)
    for city, letters in given.printed.items():
        table.icons[city] = icons_of(letters)
        table.printed[city] = str(table.icons[city])
    if isinstance(given, Setup):
        _deal(table, given)
    else:
        _lay_out(table, given)
        enforce(table, _check_position(table, given))
    if record.options.deck is not None:
        table.named = tuple(card for card in table.cards() if card != UNSEEN)
        enforce(table, _check_deck_list(table, sum(record.options.deck.values())))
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


def first_hands(record: Record2X62) -> dict[Superpower, Cards]:
    """A whole hand that was not seen has four cards, or as many as the rest leave for it."""
    given, position = record.start.hands, record.position
    hands = {side: as_cards(given.get(side) or ()) for side in SUPERPOWERS}
    unseen = [side for side in given if given[side] is None]
    if position is None or not unseen:
        return hands | dict.fromkeys(unseen, (UNSEEN,) * HAND)
    spare = spare_cards(record, position)
    # The side that has just played is the first to run short.
    unseen.sort(key=lambda side: side == position.to_move)
    for at, side in enumerate(unseen):
        hands[side] = (UNSEEN,) * min(HAND, spare // (len(unseen) - at))
        spare -= len(hands[side])
    return hands


def spare_cards(record: Record2X62, position: Position) -> int:
    """The most cards that can be in places of which a position does not give the size."""
    size = min(BOX, sum(record.options.deck.values())) if record.options.deck else BOX
    played = sum(_played(position, side) for side in SUPERPOWERS)
    if position.turn:
        played = max(played, _played_before(position.turn))
    held = sum(len(hand or ()) for hand in position.hands.values())
    return max(0, size - played - held - _on_sale(position))


def _check_position(table: Table, position: Position) -> Requirements:
    for city, stack in position.cities.items():
        if isinstance(stack, Totals):
            yield from _check_totals(city, stack)
    places = {
        "on the cities": sum(map(len, table.stacks.values())),
        "as treaties": sum(table.treaties.values()),
        "in the hands": sum(map(len, table.hands.values())),
        "in the market": len(table.supply.on_show),
        "in the deck": len(table.supply.deck),
    }
    if (total := sum(places.values())) > BOX:
        where = listed(f"{number} {place}" for place, number in places.items() if number)
        yield foul(rule.BOX, f"The position has {total} cards ({where}), but the box has {BOX}.")
    if (on_show := len(table.supply.on_show)) > LINES * LINE_LENGTH:
        dealt = f"it starts with {LINES * LINE_LENGTH}, and gets one only for one that is bought"
        yield foul(rule.REFILL, f"The market has {on_show} cards, but {dealt}.")
    for side in SUPERPOWERS:
        yield from _check_played(position, side)
    if position.turn:
        left = BOX - _played_before(position.turn)
        if (unplayed := places["in the hands"] + _on_sale(position)) > left:
            have = f"The hands, the market and the deck have {unplayed} cards"
            only = f"by turn {position.turn} all but {left} of the {BOX} have been played"
            yield foul(rule.CARDS_PLAYED, f"{have}, but {only}.")


def _check_totals(city: City, totals: Totals) -> Requirements:
    has = f"{title(city)} has {counted(totals.cards, 'card')}"
    if len(totals.icons) > totals.cards * MOST_ON_A_CARD:
        icons = counted(len(totals.icons), "icon")
        hint = 'Icons on the city card itself go under "printed".'
        yield foul(rule.BOX, f"{has}, which cannot show {icons}. {hint}")
    elif (fixed := totals.icons.count(FIXED)) > totals.cards:
        yield foul(rule.BOX, f"{has}, but its totals have {fixed} fixed structures.")


def _check_played(position: Position, side: Superpower) -> Requirements:
    played, most = _played(position, side), _actions_before(position.turn or LAST_TURN + 1, side)
    if played > most:
        has = f"The {side_name(side)} has {counted(played, 'card')} on its cities and as treaties"
        when = f"before turn {position.turn} it has had" if position.turn else "a game gives it"
        yield foul(rule.CARDS_PLAYED, f"{has}, but {when} {counted(most, 'action')}.")


def _check_deck_list(table: Table, size: int) -> Requirements:
    for card, seen in Counter(table.named).items():
        yield from check_copies(table, card, seen)
    if (cards := len(table.cards()) + sum(table.treaties.values())) > size:
        yield foul(
            rule.DECK_LIST, f"The game has {cards} cards, but the deck list has only {size}."
        )


def _played(position: Position, side: Superpower) -> int:
    """The cards that a side has played and that are still on the table."""
    stacks = [position.cities[city] for city in RING.of[side]]
    built = sum(stack.cards if isinstance(stack, Totals) else len(stack) for stack in stacks)
    return built + position.treaties.get(side, 0)


def _actions_before(turn: int, side: Superpower) -> int:
    return sum(map(actions_in, range(SUPERPOWERS.index(side) + 1, turn, 2)))


def _played_before(turn: int) -> int:
    return sum(map(actions_in, range(1, turn)))


def _on_sale(position: Position) -> int:
    on_show = sum(len(entry) if isinstance(entry, list) else 1 for entry in position.market)
    return on_show + len(position.deck or ())
