"""The bag through its two passes."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import FIRST_PASS_ENDS, LAST_CONSTRUCTION, Piece, plural, some
from referee.deterrence.state import Table
from referee.errors import Illegal

DRAWN = 3
FEW_LEFT = 6


def pieces_left(constructions: int) -> int:
    """The size of the bag after so many constructions, while rejected pieces stay out."""
    pass_ends = FIRST_PASS_ENDS if constructions < FIRST_PASS_ENDS else LAST_CONSTRUCTION
    return DRAWN * (pass_ends - constructions)


def put_back(table: Table, *kinds: Piece) -> None:
    """Three of each kind in turn were drawn, and go back in."""
    left = pieces_left(table.constructions)
    for kind in kinds:
        if table.bag[kind] < DRAWN:
            holding = _holding(table, kind, table.bag[kind])
            raise Illegal(rule.REDRAW, f"Three {plural(kind)} are put back, but {holding}.")
        if not table.rejects_return and left <= FEW_LEFT and table.bag[kind] >= left:
            table.explain(
                rule.LAST_ALIKE,
                f"The last {left} pieces are all {plural(kind)}, so the rejected pieces join them.",
            )
            table.rejects_return = True
            table.bag = table.unplaced()


def draw(table: Table, drew: tuple[Piece, Piece, Piece]) -> None:
    bag = table.bag
    first, second, third = drew
    # Spelt out for speed: an archive spends more time here than on any other rule.
    firsts = bag[first] = bag[first] - 1
    seconds = bag[second] = bag[second] - 1
    thirds = bag[third] = bag[third] - 1
    if firsts < 0 or seconds < 0 or thirds < 0:
        piece = min(drew, key=bag.__getitem__)
        holding = _holding(table, piece, bag[piece] + drew.count(piece))
        raise Illegal(rule.DRAW, f"The draw has {some(drew.count(piece), piece)}, but {holding}.")


def refill(table: Table) -> None:
    """The rejected pieces go back: at the end of the first pass, or whenever they return."""
    table.bag = table.unplaced()
    if table.constructions == FIRST_PASS_ENDS and table.has_history:
        table.rejects_return = False
        table.explain(rule.REFILL, "The first pass is over, and 48 pieces start the second.")


def _holding(table: Table, kind: Piece, number: int) -> str:
    most = "at most " if table.needs_search and number else ""
    where = "the bag holds" if table.has_history else "what is off the board includes"
    return f"{where} {most}{some(number, kind)}"
