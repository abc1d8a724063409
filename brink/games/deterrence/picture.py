"""The Deterrence board as a drawing.

Each of a city's ten spaces has `data-space`, its number, and `data-holds`: "piece", "marks", "gap"
or "free".
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import cast

from markupsafe import Markup

from brink.document.templates import macro
from brink.games.deterrence.wording import centre, possible_targets, tokens_left
from brink.games.drawing.picture import NOTHING, Overlay
from brink.games.ring.picture import Layout, RingPicture, token, token_icon
from referee.deterrence.components import (
    LAST_CONSTRUCTION,
    PIECES,
    RING,
    SPACES,
    WEAPONS,
    City,
    Piece,
    letters,
    one_of,
)
from referee.deterrence.rules.ending import is_ready_for_detente, is_ready_to_attack, result_so_far
from referee.deterrence.state import AFTER_BUILD, Space, Table, marks_of
from referee.ring import Salvo
from referee.verdict import UNFINISHED

_space, _supplies = (macro(__package__, "parts.html", name) for name in ("space", "supplies"))


def piece_icon(piece: Piece | Collection[Piece]) -> Markup:
    """One piece, or the marks of one that was not seen, for a button or a legend."""
    marks = [piece] if isinstance(piece, str) else piece
    return token_icon(letters(marks).split("/"), one_of(marks))


class DeterrencePicture(RingPicture[Table]):
    """The ring, with ten spaces in each city."""

    ring = RING
    layout = Layout(RING)
    key = (
        *((piece_icon(piece), piece) for piece in PIECES),
        (piece_icon(WEAPONS), "one or the other"),
        (piece_icon(PIECES), "any piece"),
    )

    def draw(self, state: Table, overlay: Overlay = NOTHING) -> Markup:
        table = state.copy()
        table.cities |= cast("dict[City, list[Space]]", overlay.turned_over)
        return super().draw(table, overlay)

    def caption(self, city: City) -> str:
        return centre(city)

    def tasks(self, state: Table) -> Mapping[str, str]:
        phase = state.phase
        if result_so_far(state) is not UNFINISHED:
            return {}
        if phase.retaliator:
            return {phase.retaliator: "to answer"}
        if phase is AFTER_BUILD["usa"] and (
            is_ready_to_attack(state, "usa") or is_ready_for_detente(state, "usa")
        ):
            return {"usa": "may declare"}
        return super().tasks(state)

    def contents(self, state: Table, city: City) -> Markup:
        numbers = range(1, SPACES + 1)
        spaces = zip_longest(numbers, state.cities[city], self._before.cities[city])
        return Markup().join(self._space(number, now, now != was) for number, now, was in spaces)

    def targets(self, state: Table, city: City) -> Sequence[City | None]:
        return possible_targets(state, city)

    def salvos(self, state: Table) -> Sequence[Salvo[City]]:
        return state.salvos

    def supplies(self, state: Table) -> Markup:
        return _supplies(state, tokens_left(state), LAST_CONSTRUCTION, piece_icon)

    def _space(self, number: int, space: Space | None, is_changed: bool) -> Markup:
        if space and (marks := marks_of(space)):
            holds = "piece" if len(marks) == 1 else "marks"
            words, icon = one_of(marks), token(letters(marks).split("/"))
        else:
            holds = words = "gap" if space else "free"
            icon = Markup()
        return _space(number, self.layout.space(number), holds, words, icon, is_changed)
