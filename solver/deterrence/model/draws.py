"""The three pieces in hand: how they are typed, what they tell, and where they can go."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy

from referee.deterrence import catalogue as rule
from referee.deterrence.components import LETTERS, PIECES, City, Piece, plural
from referee.deterrence.record import read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.state import Table
from referee.errors import Unreadable, UsageError, WrongMoment
from referee.record import Superpower
from referee.words import listed
from solver.deterrence.model.conditions import Condition, both
from solver.deterrence.model.facts import Fact
from solver.deterrence.model.view import View

_LAST_PUT_BACK = "This draw shows that the last pieces in the bag were alike, and were put back."


def read_draw(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    if len(pieces := read_pieces(typed)) != DRAWN:
        raise UsageError(
            "give the three pieces drawn", ", as in --drew missile,range,money or M,R,$"
        )
    return pieces


def read_pieces(typed: str | Sequence[str] | None) -> tuple[Piece, ...]:
    """As in "missile,range,money", "M R $" or "MR$", or a list of them."""
    words = re.findall(r"[^,\s]+", typed) if isinstance(typed, str) else list(typed or ())
    if len(words) == 1 and set(words[0].upper()) <= set(LETTERS.values()):
        words = list(words[0])
    return tuple(map(read_piece, words))


def placements_of(
    table: Table, side: Superpower, drew: Sequence[Piece]
) -> list[tuple[Piece, City]]:
    roomy = table.roomy_cities(side)
    return [(piece, city) for piece in PIECES if piece in drew for city in roomy]


def learn_draw(view: View, drew: tuple[Piece, ...], redrew: Sequence[Piece] = ()) -> None:
    """The three pieces are not behind the screen, which can rule worlds out."""
    if view.table.result or view.evidence.attack:
        raise WrongMoment("nothing is built after the end of the game; ask about an earlier move")
    bag, move = view.evidence.bag, view.table.move + 1
    for kind in redrew:
        view.learn(bag.put_back(move, kind))
    if not _is_possible(view, bag.can_give(Counter(drew))):
        alike = bag.suppose_last_put_back()
        if not _is_possible(view, both(alike, bag.can_give(Counter(drew)))):
            after = f" after putting back three {listed(map(plural, redrew))}" if redrew else " now"
            raise Unreadable(f"the bag cannot give {listed(drew)}{after}")
        view.learn([Fact(alike, _LAST_PUT_BACK, move, rule.LAST_ALIKE)])
        view.table.notes.append(_LAST_PUT_BACK)
    view.learn(bag.draw(move, drew))


def _is_possible(view: View, condition: Condition) -> bool:
    """Asked of a copy, since a view that has been asked anything can learn no more."""
    return condition is True or copy(view).count(condition) > 0
