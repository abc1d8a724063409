"""What a search makes of a record with unknowns."""

from msgspec import Struct

from referee.record import AnyRecord
from referee.verdict import Verdict


class Settlement(Struct, frozen=True):
    """A verdict, and one way of filling in the unknowns that is legal as far as any is.

    It `is_exact` if nothing had to be guessed, and it needs the moves in `let_stand` to stand.
    """

    verdict: Verdict
    example: AnyRecord
    let_stand: frozenset[int] = frozenset()
    is_exact: bool = False
