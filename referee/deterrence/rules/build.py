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
from referee.deterrence.rules.bag import DRAWN, check_draw, check_redraws, put_back, refill
from referee.deterrence.rules.ending import score_empty_bag
from referee.deterrence.rules.turn import refuse_enemy_city, refuse_out_of_turn
from referee.deterrence.state import AFTER_BUILD, Table
from referee.errors import Illegal
from referee.record import OPPONENT
from referee.words import listed, side_name, title

_OWNER = RING.owner


def build(table: Table, move: Build) -> None:
    # Most tests are spelt out here, as an archive spends more time on this move than on any other.
    side, city, placed, spied = move.by, move.city, move.placed, move.spied
    if side not in table.phase.builders:
        refuse_out_of_turn(table, side, "build")
    if _OWNER[city] != side:
        refuse_enemy_city(side, city)
    bag = check_redraws(table, move.redrew) if move.redrew else table.bag
    first, second, third = drew = move.drew
    # The nth piece drawn is at most the nth of its kind.
    if (
        not (first and second and third)
        or bag[first] < 1
        or (bag[second] < 2 and bag[second] < drew.count(second))
        or (bag[third] < 3 and bag[third] < drew.count(third))
    ):
        check_draw(table, bag, known_draw(move))
    if placed not in drew or spied not in drew or (spied == placed and drew.count(spied) == 1):
        _check_choice(table, move)
    spaces = table.cities[city]
    if move.counter_espionage or move.redrew or move.marks is not None or len(spaces) >= SPACES:
        _rare_steps(table, move)
        bag = table.bag

    if first and second and third:
        bag[first] -= 1
        bag[second] -= 1
        bag[third] -= 1
    else:
        _take_forgotten(table, move)
    piece = placed or table.unseen(right_marks(move))
    if city in table.gapped and "empty" in spaces:
        spaces[spaces.index("empty")] = piece
    else:
        spaces.append(piece)

    table.phase = AFTER_BUILD[side]
    table.constructions = built = table.constructions + 1
    if built >= LAST_CONSTRUCTION:
        table.result = score_empty_bag(table)
    elif table.rejects_return or built == FIRST_PASS_ENDS:
        refill(table)


def _rare_steps(table: Table, move: Build) -> None:
    """What few builds need: a token or a gap, and then the redraws and the marks."""
    if move.counter_espionage and not table.has_token(move.by):
        message = f"The {side_name(move.by)} has spent both its counter-espionage tokens."
        table.foul(rule.COUNTER_ESPIONAGE, message)
    if not table.has_room(move.city):
        raise Illegal(rule.CITY_FULL, f"{title(move.city)} already holds {SPACES} pieces.")
    table.counter_espionage_used[move.by] += move.counter_espionage
    if move.redrew:
        put_back(table, *move.redrew)
    if move.marks is not None and has_wrong_marks(move):
        _note_wrong_marks(table, move)


def _take_forgotten(table: Table, move: Build) -> None:
    table.needs_search = True
    for kind in known_draw(move):
        table.bag[kind] -= 1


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


def _check_choice(table: Table, move: Build) -> None:
    """The piece placed and the piece spied are two of the three, as far as they are known."""
    drew = known_draw(move)
    side, rejected = move.by, without(drew, move.placed)
    if move.placed and move.placed not in drew:
        places = f"The {side_name(side)} places {a_piece(move.placed)}"
        raise Illegal(rule.PLACED, f"{places}, but drew {listed(drew)}.")
    if move.spied and move.spied not in rejected:
        pieces = f"the pieces {'rejected' if move.placed else 'drawn'} were {listed(rejected)}"
        seen = f"The {side_name(OPPONENT[side])} is said to have seen {a_piece(move.spied)}"
        table.foul(rule.SPIED, f"{seen}, but {pieces}.")


def _note_wrong_marks(table: Table, move: Build) -> None:
    is_known = move.spied and not is_forgotten(move)
    right = f"; it should be {one_of(right_marks(move))}" if is_known else ""
    table.notes.append(
        f"Move {table.move}: the {side_name(OPPONENT[move.by])} wrongly marked "
        f"{line_name(move.city, table.next_space(move.city))} "
        f"as {one_of(move.marks or ()) or 'nothing'}{right}."
    )
