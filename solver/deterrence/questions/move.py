"""What is the best thing to do now?"""

from collections.abc import Sequence

from referee.deterrence.record import DeterrenceRecord
from referee.errors import Unreadable
from solver.deterrence.model.draws import read_draw, read_pieces
from solver.deterrence.model.view import View
from solver.engine.best_move import Budget, MoveAnswer
from solver.inquiry import Inquiry


def move(
    inquiry: Inquiry[DeterrenceRecord],
    *,
    drew: str | Sequence[str] | None = None,
    redrew: str | Sequence[str] | None = None,
    think: float | None = None,
    effort: int | None = None,
    seed: int = 0,
) -> MoveAnswer:
    budget = Budget(think, effort, seed)
    pieces, put_back = () if drew in (None, ()) else read_draw(drew), read_pieces(redrew)
    if put_back and not pieces:
        raise Unreadable("--redrew goes with --drew, which gives the pieces drawn after it")
    with inquiry.deadline.paused():
        from solver.deterrence.engine import advice  # It loads numba, which a verdict never needs.

        advice.warm_up()
    return advice.best_move(View.of(inquiry), budget, pieces, put_back)
