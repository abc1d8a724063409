"""The bag through its two passes."""

from collections.abc import Sequence

from referee.deterrence import catalogue as rule
from referee.deterrence.components import FIRST_PASS_ENDS, LAST_CONSTRUCTION, Piece, plural, some
from referee.deterrence.state import Bag, Table
from referee.errors import Illegal

DRAWN = 3
FEW_LEFT = 6


def pieces_left(constructions: int) -> int:
    """The size of the bag after so many constructions, while rejected pieces stay out."""
    pass_ends = FIRST_PASS_ENDS if constructions < FIRST_PASS_ENDS else LAST_CONSTRUCTION
    return DRAWN * (pass_ends - constructions)


def check_redraws(table: Table, kinds: Sequence[Piece]) -> Bag:
    """Three of each kind in turn can be drawn. Returns the bag once they are back in it."""
    bag = table.bag
    for kind in kinds:
        if bag[kind] < DRAWN:
            holding = _holding(table, kind, bag[kind])
            raise Illegal(rule.REDRAW, f"Three {plural(kind)} are put back, but {holding}.")
        if bag is table.bag and _are_the_last(table, kind):
            last = f"The last {pieces_left(table.constructions)} pieces are all {plural(kind)}"
            table.explain(rule.LAST_ALIKE, f"{last}, so the rejected pieces join them.")
            bag = table.unplaced()
    return bag


def put_back(table: Table, *kinds: Piece) -> None:
    """Three of each kind in turn were drawn, and go back in. Doing it again changes nothing."""
    for kind in kinds:
        if _are_the_last(table, kind):
            table.rejects_return = True
            table.bag = table.unplaced()


def check_draw(table: Table, bag: Bag, drew: Sequence[Piece]) -> None:
    for piece in drew:
        if bag[piece] < drew.count(piece):
            scarcest = min(drew, key=lambda kind: bag[kind] - drew.count(kind))
            drawn = some(drew.count(scarcest), scarcest)
            holding = _holding(table, scarcest, bag[scarcest])
            raise Illegal(rule.DRAW, f"The draw has {drawn}, but {holding}.")


def draw_forgotten(table: Table, known: Sequence[Piece]) -> None:
    """Take out what is known of a draw, or refuse it. Only a search can settle the rest."""
    check_draw(table, table.bag, known)
    table.needs_search = True
    for kind in known:
        table.bag[kind] -= 1


def may_put_back(drew: Sequence[Piece]) -> bool:
    return drew.count(drew[0]) == DRAWN


def refill(table: Table) -> None:
    """The rejected pieces go back: at the end of the first pass, or whenever they return."""
    table.bag = table.unplaced()
    if table.constructions == FIRST_PASS_ENDS and table.has_history:
        table.rejects_return = False
        table.explain(rule.REFILL, "The first pass is over, and 48 pieces start the second.")


def _are_the_last(table: Table, kind: Piece) -> bool:
    left = pieces_left(table.constructions)
    return left <= FEW_LEFT and not table.rejects_return and table.bag[kind] >= left


def _holding(table: Table, kind: Piece, number: int) -> str:
    most = "at most " if table.needs_search and number else ""
    where = "the bag holds" if table.has_history else "what is off the board includes"
    return f"{where} {most}{some(number, kind)}"
