"""Whether the mover wins in this turn: by an attack, by a peace or by the final score."""

from referee.deterrence_2x62.components import (
    CARDS_TO_ATTACK,
    HAND,
    INVESTMENTS_FOR_A_BONUS,
    LAST_TURN,
    TREATIES_FOR_PEACE,
)
from solver.deterrence_2x62.engine.kernel.board import (
    LAP,
    NOWHERE,
    TARGETS,
    USSR,
    Board,
    around,
    cities_of,
    lift,
    movable_card,
    put,
)
from solver.deterrence_2x62.engine.kernel.cards import (
    BATTERY,
    COMMAND,
    INVESTMENT,
    MISSILE,
    RANGE,
    TREATY,
    count,
    is_known,
)
from solver.engine.compiling import inner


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
