"""The rules, restated for speed: the moves, and whether the mover can win in this turn.

Each move that does not end the game is a number, which means the same to both sides.
"""

from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    HAND,
    INVESTMENTS_FOR_A_BONUS,
    LAST_TURN,
    LINE_LENGTH,
    LINES,
    MARKET,
    TREATIES_FOR_PEACE,
)
from solver.deterrence_2x62.engine.kernel.board import (
    BATTERY,
    COMMAND,
    INVESTMENT,
    LAP,
    MISSILE,
    NO_CARD,
    NOWHERE,
    RANGE,
    ROW,
    TARGETS,
    TREATY,
    UNNUMBERED,
    UNSEEN,
    USA,
    USSR,
    Board,
    around,
    cards_held,
    cities_of,
    count,
    is_known,
    lift,
    movable_card,
    put,
)
from solver.engine.compiling import inner

# To stay is to make no movement. To rest is to take no action, for want of a card.
STAY, RELOCATE, SHIFT, BUILD, MAKE_TREATY, REST, BUY, DRAW = range(8)


class Move(NamedTuple):
    """What a move does. Its ends are places in the row, slots of the hand or market lines."""

    kind: int
    source: int = 0
    to: int = 0


_MOVEMENTS = [
    Move(STAY),
    *(Move(RELOCATE, a, b) for a, b in permutations(range(ROW), 2) if abs(a - b) == 1),
    *(Move(SHIFT, a, b) for a, b in permutations(range(LINES), 2)),
]
_ACTIONS = [
    *(Move(BUILD, slot, place) for slot, place in product(range(HAND), range(ROW))),
    *(Move(MAKE_TREATY, slot) for slot in range(HAND)),
    Move(REST),
]
_PURCHASES = [*(Move(BUY, line) for line in range(MARKET)), Move(DRAW)]
ALL_MOVES = [*_MOVEMENTS, *_ACTIONS, *_PURCHASES]
KIND, SOURCE, TO = np.array(ALL_MOVES).T.copy()
FIRST_ACTION, FIRST_PURCHASE, MOVE_COUNT = (
    len(_MOVEMENTS),
    len(ALL_MOVES) - len(_PURCHASES),
    len(ALL_MOVES),
)


@inner
def moves_of_the_phase(board: Board) -> range:
    if board.may_move:
        return range(FIRST_ACTION)
    if board.actions_left:
        return range(FIRST_ACTION, FIRST_PURCHASE)
    return range(FIRST_PURCHASE, MOVE_COUNT)


@inner
def is_legal(board: Board, move: int) -> bool:
    """Whether one of the `moves_of_the_phase` can be made."""
    kind, source, side = KIND[move], SOURCE[move], board.mover
    if kind == BUILD:
        return bool(board.hands[side, source] and board.built_on != ROW * side + TO[move])
    if kind == MAKE_TREATY:
        return count(board.hands[side, source], TREATY) > 0
    if kind == RELOCATE:
        return bool(movable_card(board, ROW * side + source))
    if kind == SHIFT:
        return bool(board.general and board.lengths[source] > 1)
    if kind == BUY:
        return bool(board.lengths[source])
    if kind == DRAW:
        return bool(board.deck_size and not board.general)
    return bool(kind == STAY or not cards_held(board, side))


@inner
def play(board: Board, move: int) -> None:
    kind, source, to = KIND[move], SOURCE[move], TO[move]
    row = ROW * board.mover
    board.may_move = False
    if kind == RELOCATE:
        put(board, row + to, lift(board, row + source))
    elif kind == SHIFT:
        board.lines[to, board.lengths[to]] = _take_from_line(board, source)
        board.lengths[to] += 1
    elif kind == BUILD:
        put(board, row + to, _take_from_hand(board, source))
        board.built_on = row + to
    elif kind == MAKE_TREATY:
        _take_from_hand(board, source)
        _add_treaty(board)
    elif kind == REST:
        board.actions_left = 0
    elif kind == BUY:
        _buy(board, source)
    elif kind == DRAW:
        _add_to_hand(board, _take_from_deck(board), UNSEEN)
    if not (board.actions_left or _must_buy(board)):
        end_turn(board)


@inner
def end_turn(board: Board) -> None:
    if board.general:
        for line in range(LINES):
            while board.purchases and board.deck_size and board.lengths[line] < LINE_LENGTH:
                _refill(board, line)
    if board.turn == LAST_TURN:
        board.winner = USSR if leads_on_score(board, USSR) else USA
    elif board.turn != UNNUMBERED:
        board.turn += 1
    board.mover = 1 - board.mover
    board.may_move = True
    board.actions_left = 1 if board.turn == LAST_TURN else 2
    board.built_on = NOWHERE
    board.purchases = 0


@inner
def _take_from_hand(board: Board, slot: int) -> int:
    side = board.mover
    card: int = board.hands[side, slot]
    # Of two alike, the other side must take it that the one it knew of has gone.
    for twin in range(HAND):
        if board.shown[side, twin] == card:
            board.shown[side, twin] = board.shown[side, slot]
            break
    board.hands[side, slot] = board.shown[side, slot] = NO_CARD
    board.actions_left -= 1
    return card


@inner
def _add_to_hand(board: Board, card: int, shown: int) -> None:
    slot = 0
    while board.hands[board.mover, slot] != NO_CARD:
        slot += 1
    board.hands[board.mover, slot] = card
    board.shown[board.mover, slot] = shown


@inner
def _add_treaty(board: Board) -> None:
    if board.treaties[1 - board.mover]:
        board.treaties[1 - board.mover] -= 1
    else:
        board.treaties[board.mover] += 1


@inner
def _must_buy(board: Board) -> bool:
    on_sale = 0 if board.general else board.deck_size
    for line in range(MARKET):
        on_sale += board.lengths[line]
    return on_sale > 0 and cards_held(board, board.mover) < HAND


@inner
def _buy(board: Board, line: int) -> None:
    card = _take_from_line(board, line)
    _add_to_hand(board, card, card)
    board.purchases += 1
    if board.deck_size and not board.general:
        _refill(board, line)


@inner
def _refill(board: Board, line: int) -> None:
    for place in range(board.lengths[line], 0, -1):
        board.lines[line, place] = board.lines[line, place - 1]
    board.lines[line, 0] = _take_from_deck(board)
    board.lengths[line] += 1
    board.purchases -= 1


@inner
def _take_from_line(board: Board, line: int) -> int:
    board.lengths[line] -= 1
    card: int = board.lines[line, board.lengths[line]]
    return card


@inner
def _take_from_deck(board: Board) -> int:
    board.deck_size -= 1
    card: int = board.deck[board.deck_size]
    return card


@inner
def target_of(city: int, icons: int) -> int:
    target: int = TARGETS[city, count(icons, RANGE) % LAP]
    return target


@inner
def retaliation(board: Board, city: int, hit: int) -> int:
    """The missiles with which a city at or next to a hit answers it."""
    icons = board.icons[city]
    return count(icons, MISSILE) if city == hit or count(icons, COMMAND) else 0


@inner
def exposure(board: Board, hit: int) -> int:
    """The missiles that get through in answer to a hit on this city."""
    through = 0
    for city in around(hit):
        target = target_of(city, board.icons[city])
        if target == NOWHERE:
            continue
        missiles = retaliation(board, city, hit)
        if board.combined:
            for other in around(hit):
                if other < city and target_of(other, board.icons[other]) == target:
                    missiles += retaliation(board, other, hit)
        through += max(0, missiles - count(board.icons[target], BATTERY))
    return through


@inner
def investments(board: Board, side: int) -> int:
    total = 0
    for city in cities_of(side):
        total += count(board.icons[city], INVESTMENT)
    return total


@inner
def score(board: Board, side: int) -> int:
    total = 0
    for city in cities_of(side):
        invested = count(board.icons[city], INVESTMENT)
        total += invested + invested // INVESTMENTS_FOR_A_BONUS
    return total


@inner
def leads_on_score(board: Board, side: int) -> bool:
    return bool(score(board, side) + (side == USSR) > score(board, 1 - side))


@inner
def cards_lacking(board: Board, side: int) -> int:
    """The cards that the side must still build before it may attack."""
    lacking = 0
    for city in cities_of(side):
        lacking += max(0, CARDS_TO_ATTACK - board.heights[city])
    return lacking


@inner
def _attack_wins(board: Board, side: int) -> bool:
    for city in cities_of(side):
        icons = board.icons[city]
        target = target_of(city, icons)
        if target == NOWHERE or not count(icons, COMMAND):
            continue
        hits = count(icons, MISSILE) > count(board.icons[target], BATTERY)
        if hits and not exposure(board, target):
            return not cards_lacking(board, side)
    return False


@inner
def _peace_wins(board: Board, side: int) -> bool:
    if board.peace_by_score:
        return score(board, side) > score(board, 1 - side)
    return investments(board, side) > investments(board, 1 - side) and leads_on_score(board, side)


@inner
def _wins_as_it_stands(board: Board, treaty_lead: int, actions_left: int) -> bool:
    side = board.mover
    if board.turn == LAST_TURN and leads_on_score(board, side):
        return True
    if not actions_left:
        return False
    if treaty_lead == 0:
        return _attack_wins(board, side)
    return treaty_lead >= TREATIES_FOR_PEACE and _peace_wins(board, side)


@inner
def _wins_without_moving(board: Board, treaty_lead: int) -> bool:
    if _wins_as_it_stands(board, treaty_lead, board.actions_left):
        return True
    actions_left = board.actions_left - 1
    if actions_left < 1 and board.turn != LAST_TURN:
        return False
    for slot in range(HAND):
        card = board.hands[board.mover, slot]
        if not is_known(card):
            continue
        if count(card, TREATY) and _wins_as_it_stands(board, treaty_lead + 1, actions_left):
            return True
        for city in cities_of(board.mover):
            put(board, city, card)
            wins = _wins_as_it_stands(board, treaty_lead, actions_left)
            lift(board, city)
            if wins:
                return True
    return False


@inner
def can_win(board: Board) -> bool:
    """Whether the mover can win in what is left of its turn, with the cards that are known."""
    side = board.mover
    treaty_lead = board.treaties[side] - board.treaties[1 - side]
    # A turn has room for one treaty, or for one movement and one build, before it declares.
    may_attack = -1 <= treaty_lead <= 0 and cards_lacking(board, side) <= 2
    may_declare = may_attack or treaty_lead + 1 >= TREATIES_FOR_PEACE
    if not board.actions_left or not (may_declare or board.turn == LAST_TURN):
        return False
    if _wins_without_moving(board, treaty_lead):
        return True
    for city in cities_of(side):
        if not (board.may_move and movable_card(board, city)):
            continue
        for neighbour in around(city):
            if neighbour != city:
                put(board, neighbour, lift(board, city))
                wins = _wins_without_moving(board, treaty_lead)
                put(board, city, lift(board, neighbour))
                if wins:
                    return True
    return False
