"""Deterrence 2X62 behind the interface that all games share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from referee.deterrence_2x62.accounts import RECONCILERS
from referee.deterrence_2x62.catalogue import RULES
from referee.deterrence_2x62.record import (
    SPELLINGS,
    Attack,
    Build,
    Buy,
    Options,
    Peace,
    Record2X62,
    Relocate,
    Shift,
    TableMove,
    Treaty,
)
from referee.deterrence_2x62.rules import buying, movement, peace, playing, start, war
from referee.deterrence_2x62.state import Table
from referee.game import Game, Reading
from referee.record import AnyMove, superpower
from referee.state import Hearing

if TYPE_CHECKING:
    from random import Random


class Deterrence2X62(Game[Record2X62, Table]):
    title = "Deterrence 2X62"
    record_type = Record2X62
    rules = RULES
    spellings = SPELLINGS
    reconcilers = RECONCILERS
    readings = (
        Reading("retaliation", ("separate", "combined"), "whether retaliations add up"),
        Reading("peace_needs", ("investments", "score"), "the lead that a peace takes"),
    )

    def start(self, record: Record2X62, hearing: Hearing | None = None) -> Table:
        return start.start(record, hearing)

    def describe(self, move: AnyMove) -> str:
        from referee.deterrence_2x62.describe import describe_move

        return describe_move(move) if isinstance(move, TableMove) else super().describe(move)

    def instead(self, state: Table, move: AnyMove) -> list[str]:
        from referee.deterrence_2x62.describe import choices

        return choices(state, move)

    def simulate(self, rng: "Random", options: Mapping[str, str]) -> Record2X62:
        from referee.deterrence_2x62.simulate import simulate
        from referee.reading.tidy import read_as

        return simulate(rng, read_as(Options, dict(options)))

    def seen_by(self, record: Record2X62, side: str) -> Record2X62:
        from referee.deterrence_2x62.view import seen_by

        return seen_by(record, superpower(side))


GAME = Deterrence2X62(
    {
        Relocate: movement.relocate,
        Shift: movement.shift,
        Build: playing.build,
        Treaty: playing.make_treaty,
        Buy: buying.buy,
        Attack: war.attack,
        Peace: peace.declare_peace,
    }
)
