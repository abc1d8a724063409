"""Whether the cards of a start can be those of one box, after the turns that have been played."""

from collections import Counter

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import (
    BOX,
    FIXED,
    HAND,
    LAST_TURN,
    LINE_LENGTH,
    LINES,
    RING,
    UNSEEN,
    Cards,
    City,
    actions_in,
    as_cards,
)
from referee.deterrence_2x62.record import MOST_ON_A_CARD, Position, Record2X62, Totals
from referee.deterrence_2x62.rules.requirement import Requirements, foul
from referee.deterrence_2x62.rules.unseen import check_copies
from referee.deterrence_2x62.state import Table
from referee.record import SUPERPOWERS, Superpower
from referee.words import counted, listed, side_name, title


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


def check_box(table: Table, record: Record2X62) -> Requirements:
    if record.position:
        yield from _check_position(table, record.position)
    if record.options.deck is not None:
        yield from _check_deck_list(table, sum(record.options.deck.values()))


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
        yield foul(
            rule.BOX, lambda: f"The position has {total} cards ({where}), but the box has {BOX}."
        )
    if (on_show := len(table.supply.on_show)) > LINES * LINE_LENGTH:
        dealt = f"it starts with {LINES * LINE_LENGTH}, and gets one only for one that is bought"
        yield foul(rule.REFILL, lambda: f"The market has {on_show} cards, but {dealt}.")
    for side in SUPERPOWERS:
        yield from _check_played(position, side)
    if position.turn:
        left = BOX - _played_before(position.turn)
        if (unplayed := places["in the hands"] + _on_sale(position)) > left:
            have = f"The hands, the market and the deck have {unplayed} cards"
            only = f"by turn {position.turn} all but {left} of the {BOX} have been played"
            yield foul(rule.CARDS_PLAYED, lambda: f"{have}, but {only}.")


def _check_totals(city: City, totals: Totals) -> Requirements:
    has = f"{title(city)} has {counted(totals.cards, 'card')}"
    if len(totals.icons) > totals.cards * MOST_ON_A_CARD:
        icons = counted(len(totals.icons), "icon")
        hint = 'Icons on the city card itself go under "printed".'
        yield foul(rule.BOX, lambda: f"{has}, which cannot show {icons}. {hint}")
    elif (fixed := totals.icons.count(FIXED)) > totals.cards:
        yield foul(rule.BOX, lambda: f"{has}, but its totals have {fixed} fixed structures.")


def _check_played(position: Position, side: Superpower) -> Requirements:
    played, most = _played(position, side), _actions_before(position.turn or LAST_TURN + 1, side)
    if played > most:
        has = f"The {side_name(side)} has {counted(played, 'card')} on its cities and as treaties"
        when = f"before turn {position.turn} it has had" if position.turn else "a game gives it"
        yield foul(rule.CARDS_PLAYED, lambda: f"{has}, but {when} {counted(most, 'action')}.")


def _check_deck_list(table: Table, size: int) -> Requirements:
    for card, seen in Counter(table.named).items():
        yield from check_copies(table, card, seen)
    if (cards := len(table.cards()) + sum(table.treaties.values())) > size:
        yield foul(
            rule.DECK_LIST,
            lambda: f"The game has {cards} cards, but the deck list has only {size}.",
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
