"""Between the referee's tables and moves, and the kernel's."""

from collections.abc import Sequence

from referee.deterrence_2x62.components import (
    CITIES,
    ICON_ORDER,
    RING,
    UNSEEN,
    Card,
    Cards,
    as_written,
)
from referee.deterrence_2x62.record import Build, Buy, Relocate, Shift, TableMove, Treaty
from referee.deterrence_2x62.state import LINE_NUMBERS, Supply, Table
from referee.errors import Unreadable
from referee.record import Superpower
from referee.words import title
from solver.deterrence_2x62.engine.kernel import rules
from solver.deterrence_2x62.engine.kernel.board import (
    MIX,
    NOBODY,
    NOWHERE,
    SIDES,
    UNNUMBERED,
    Board,
    packed,
)
from solver.engine.layout import Ints, blank

# No search reaches further down a stack or a line than this, and the rest is room to grow.
_DEPTH = 9
# The same for the icons of a city, which the kernel counts to 511.
_MOST_ICONS = 300
# A level of a deck's mix is one more of an icon in so many cards.
_CARDS_TO_A_LEVEL = 12


def as_board(
    table: Table, shown: Cards, pool: Sequence[Card], viewer: Superpower | None = None
) -> Board:
    """`shown` is the hand of the viewer, or else the mover, as the other side knows it.

    `pool` is a sample of the deck.
    """
    board = blank(Board)
    for at, city in enumerate(CITIES):
        if max(table.icons[city]) > _MOST_ICONS:
            raise Unreadable(f"{title(city)} has over {_MOST_ICONS} of one icon, too many to play")
        board.icons[at] = packed(str(table.icons[city]))
        board.heights[at] = _fill(board.stacks[at], table.stacks[city][-_DEPTH:])
    for at, side in enumerate(SIDES):
        hand = table.hands[side]
        _fill(board.hands[at], hand)
        _fill(board.shown[at], _lined_up(hand, shown) if side == (viewer or table.mover) else hand)
        board.treaties[at] = table.treaties[side]
    for at, line in enumerate(_lines(table)):
        board.lengths[at] = _fill(board.lines[at], line[-_DEPTH:])
    board.deck_size = _fill(board.deck, table.supply.deck[::-1])
    icons = "".join(pool)
    board.mix[:] = [
        min(round(_CARDS_TO_A_LEVEL * icons.count(icon) / max(len(pool), 1)), _CARDS_TO_A_LEVEL)
        for icon in ICON_ORDER[:MIX]
    ]
    board.mover, board.winner = SIDES.index(table.mover), NOBODY
    board.turn = table.turn or UNNUMBERED
    board.may_move, board.actions_left = table.may_move, table.actions_left
    board.built_on = CITIES.index(table.built_on[-1]) if table.built_on else NOWHERE
    board.general = table.options.mode == "general"
    board.purchases = table.purchases if board.general else 0
    board.combined = table.options.retaliation == "combined"
    board.peace_by_score = table.options.peace_needs == "score"
    return board


def numbered_moves(table: Table) -> dict[int, TableMove]:
    """What the kernel's moves mean on this table, whether or not they are legal now."""
    side, supply = table.mover, table.supply
    row, hand, lines = RING.of[side], table.hands[side], _lines(table)
    meant: dict[int, TableMove] = {}
    for number, (kind, source, to) in enumerate(rules.ALL_MOVES):
        match kind:
            case rules.RELOCATE:
                meant[number] = Relocate(side, row[source], row[to])
            case rules.SHIFT:
                meant[number] = Shift(side, LINE_NUMBERS[source], LINE_NUMBERS[to])
            case rules.BUILD if source < len(hand):
                meant[number] = Build(side, hand[source], row[to])
            case rules.MAKE_TREATY if source < len(hand):
                meant[number] = Treaty(side, hand[source])
            case rules.BUY if source < len(lines) and lines[source]:
                meant[number] = _purchase(side, supply, source)
            case rules.DRAW:
                meant[number] = Buy(side, "deck")
    return meant


def as_numbers(table: Table, number: int | None) -> list[int]:
    """A move, or a pass for None, after what the kernel must first renounce to get to it."""
    phase = rules.MOVE_COUNT if number is None else number
    renounced = []
    if table.may_move and phase >= rules.FIRST_ACTION:
        renounced.append(rules.ALL_MOVES.index(rules.Move(rules.STAY)))
    if table.actions_left and phase >= rules.FIRST_PURCHASE:
        renounced.append(rules.ALL_MOVES.index(rules.Move(rules.REST)))
    return renounced if number is None else [*renounced, number]


def _purchase(side: Superpower, supply: Supply, line: int) -> Buy:
    if not supply.lines:
        return Buy(side, "market", card=supply.market[line])
    [card] = as_written(supply.lines[line][-1:])
    return Buy(side, "market", LINE_NUMBERS[line], card)


def _lines(table: Table) -> Sequence[Cards]:
    return table.supply.lines or [(card,) for card in table.supply.market]


def _fill(places: Ints, cards: Sequence[Card]) -> int:
    places[: len(cards)] = [packed(card) for card in cards]
    return len(cards)


def _lined_up(hand: Cards, shown: Cards) -> list[Card]:
    """For each card of the hand, what the other side knows of it."""
    return [
        card if hand[:at].count(card) < shown.count(card) else UNSEEN
        for at, card in enumerate(hand)
    ]
