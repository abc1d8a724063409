"""The war as a drawing: each side's regions, with what stands there and what is on its way."""

from collections import Counter, defaultdict
from typing import NamedTuple

from markupsafe import Markup

from brink.document.templates import fill, part
from brink.games.drawing.picture import Parts, Picture
from referee.three_phase_war.components import WINTER, Holding
from referee.three_phase_war.state import War
from referee.words import side_name

_side, _meter = (part(__package__, "parts.html", name) for name in ("side", "meter"))


class _Region(NamedTuple):
    """What a region's tile shows."""

    name: str
    holding: Holding
    before: Holding
    captor: str | None
    # How many units wait to carry out each kind of order there.
    orders: tuple[tuple[str, int], ...]
    is_changed: bool


class WarPicture(Picture[War]):
    """The board of a war, with what the latest play changed."""

    def begin_play(self, state: War) -> None:
        self._before, self._orders_before = state.copy(), _waiting(state)

    def parts(self, state: War) -> Parts:
        before, orders = self._before, _waiting(state)

        def region(name: str) -> _Region:
            holding, was = state.holdings[name], before.holdings[name]
            captor, waiting = state.captor.get(name), orders.get(name)
            is_new = waiting is not None and waiting != self._orders_before.get(name)
            is_changed = is_new or (holding, captor) != (was, before.captor.get(name))
            listed = tuple(waiting.items()) if waiting else ()
            return _Region(name, holding, was, captor and side_name(captor), listed, is_changed)

        sides = {
            f"side-{at}": _side(
                side_name(side),
                state.score[side],
                state.score[side] - before.score[side],
                side in state.withdrawn,
                tuple(map(region, regions)),
            )
            for at, (side, regions) in enumerate(state.regions_of.items())
        }
        launches = sum(waiting["launch"] for waiting in orders.values())
        phase = None if state.result else state.phase
        return {"meter": _meter(phase, launches, WINTER), **sides}

    def whole(self, parts: Parts) -> Markup:
        return fill(__package__, "board.html", parts=parts)


def _waiting(war: War) -> dict[str, Counter[str]]:
    orders: dict[str, Counter[str]] = defaultdict(Counter)
    for phase in war.phases_left:
        for order, _ in war.missions[phase]:
            orders[order.region][order.do] += order.count
    return orders
