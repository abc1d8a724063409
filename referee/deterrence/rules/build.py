"""The Construction Phase, with its espionage."""

from collections import Counter
from collections.abc import Sequence

from referee.deterrence import catalogue as rule
from referee.deterrence.components import (
    ANY_PIECE,
    FIRST_PASS_ENDS,
    LAST_CONSTRUCTION,
    RING,
    SPACES,
    Marks,
    Piece,
    a_piece,
    line_name,
    one_of,
)
from referee.deterrence.record import Build
from referee.deterrence.rules.bag import (
    DRAWN,
    check_draw,
    check_redraws,
    draw_forgotten,
    put_back,
    refill,
)
from referee.deterrence.rules.ending import score_empty_bag
from referee.deterrence.rules.turn import refuse_enemy_city, refuse_out_of_turn
from referee.deterrence.state import AFTER_BUILD, Table
from referee.errors import Illegal
from referee.record import OPPONENT
from referee.words import listed, side_name, title

_OWNER = RING.owner


def build(table: Table, move: Build) -> None:
    # An archive spends more time on this move than on any other, so a plain one takes no call.
    side, city = move.by, move.city
    if side not in table.phase.builders:
        refuse_out_of_turn(table, side, "build")
    if _OWNER[city] != side:
        refuse_enemy_city(side, city)
    placed, spied, spaces = move.placed, move.spied, table.cities[city]
    drew = move.drew
    if (
        (placed not in drew and placed)
        or (drew.count(spied) == 1 if spied == placed else spied not in drew and spied)
        or move.redrew
        or (move.counter_espionage and not table.has_token(side))
        or len(spaces) >= SPACES
    ):
        _check_in_full(table, move)
        put_back(table, *move.redrew)
    bag = table.bag
    first, second, third = drew
    # The nth piece drawn is at most the nth of its kind.
    if (
        (first and second and third)
        and bag[first] > 0
        and (bag[second] > 1 or bag[second] >= drew.count(second))
        and (bag[third] > 2 or bag[third] >= drew.count(third))
    ):
        bag[first] -= 1
        bag[second] -= 1
        bag[third] -= 1
    else:
        draw_forgotten(table, known_draw(move))
    if move.counter_espionage:
        table.counter_espionage_used[side] += 1
    if move.marks is not None and has_wrong_marks(move):
        _note_wrong_marks(table, move)

    if city in table.gapped and "empty" in spaces:
        spaces[spaces.index("empty")] = placed or table.unseen(right_marks(move))
    else:
        spaces.append(placed or table.unseen(right_marks(move)))
    table.phase = AFTER_BUILD[side]
    table.constructions = built = table.constructions + 1
    if built >= LAST_CONSTRUCTION:
        table.result = score_empty_bag(table)
    elif table.rejects_return or built == FIRST_PASS_ENDS:
        refill(table)


def _check_in_full(table: Table, move: Build) -> None:
    drew, side = known_draw(move), move.by
    check_draw(table, check_redraws(table, move.redrew), drew)
    # The piece placed and the piece spied are two of the three, as far as they are known.
    rejected = without(drew, move.placed)
    if move.placed and move.placed not in drew:
        places = f"The {side_name(side)} places {a_piece(move.placed)}"
        raise Illegal(rule.PLACED, f"{places}, but drew {listed(drew)}.")
    if move.spied and move.spied not in rejected:
        pieces = f"the pieces {'rejected' if move.placed else 'drawn'} were {listed(rejected)}"
        seen = f"The {side_name(OPPONENT[side])} is said to have seen {a_piece(move.spied)}"
        table.foul(rule.SPIED, f"{seen}, but {pieces}.")
    if move.counter_espionage and not table.has_token(side):
        message = f"The {side_name(side)} has spent both its counter-espionage tokens."
        table.foul(rule.COUNTER_ESPIONAGE, message)
    if not table.has_room(move.city):
        raise Illegal(rule.CITY_FULL, f"{title(move.city)} already holds {SPACES} pieces.")


def known_draw(move: Build) -> tuple[Piece, ...]:
    """The pieces drawn. Of a forgotten draw there may be fewer: those named, placed or spied."""
    named = tuple(filter(None, move.drew))
    if len(named) == DRAWN:
        return named
    seen = Counter(filter(None, (move.placed, move.spied))) - Counter(named)
    return (*named, *seen.elements())[:DRAWN]


def is_forgotten(move: Build) -> bool:
    return len(known_draw(move)) < DRAWN


def right_marks(move: Build) -> Marks:
    """The pieces drawn, less the one that the spy saw."""
    if len(drew := known_draw(move)) < DRAWN:
        return frozenset(move.marks or ANY_PIECE)
    return frozenset(without(drew, move.spied))


def without(pieces: Sequence[Piece], taken: Piece | None) -> list[Piece]:
    rest = list(pieces)
    if taken in rest:
        rest.remove(taken)
    return rest


def has_wrong_marks(move: Build) -> bool:
    """Whether the marks that were written down fit nothing that the spy can have seen."""
    if move.marks is None:
        return False
    if len(drew := known_draw(move)) < DRAWN:
        return move.placed is not None and move.placed not in move.marks
    seen = [move.spied] if move.spied else without(drew, move.placed)
    return all(set(move.marks) != set(without(drew, piece)) for piece in seen)


def _note_wrong_marks(table: Table, move: Build) -> None:
    is_known = move.spied and not is_forgotten(move)
    right = f"; it should be {one_of(right_marks(move))}" if is_known else ""
    table.notes.append(
        f"Move {table.move}: the {side_name(OPPONENT[move.by])} wrongly marked "
        f"{line_name(move.city, table.next_space(move.city))} "
        f"as {one_of(move.marks or ()) or 'nothing'}{right}."
    )
