"""Deterrence 2X62 behind the interface that all games share."""

from collections.abc import Hashable, Iterable, Mapping
from random import Random
from typing import Any

from referee.deterrence_2x62.catalogue import RULES
from referee.deterrence_2x62.components import as_card
from referee.deterrence_2x62.legal import instead
from referee.deterrence_2x62.play import Play2X62, require_open_hands, undealt
from referee.deterrence_2x62.record import (
    SPELLINGS,
    Build,
    Options,
    Record2X62,
    TableMove,
    describe_move,
)
from referee.deterrence_2x62.rules.moves import MOVE_RULES, play
from referee.deterrence_2x62.rules.start import start
from referee.deterrence_2x62.simulate import simulate
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import RECONCILERS, board_facts, seen_by
from referee.game import Game, LogExcerpt, NumberedLine, ParsedLog, Reading
from referee.reading.tidy import read_as
from referee.record import AnyMove, superpower


class Deterrence2X62(Game[Record2X62, Table]):
    """The rules of Deterrence 2X62, with its records and its typed lines."""

    title = "Deterrence 2X62"
    record_type = Record2X62
    rules = RULES
    spellings = SPELLINGS
    reconcilers = RECONCILERS
    readings = (
        Reading("retaliation", ("separate", "combined"), "whether retaliations add up"),
        Reading("peace_needs", ("investments", "score"), "the lead that a peace takes"),
    )

    start = staticmethod(start)
    instead = staticmethod(instead)
    board_facts = staticmethod(board_facts)

    def describe(self, move: AnyMove) -> str:
        return describe_move(move) if isinstance(move, TableMove) else super().describe(move)

    def simulate(self, rng: Random, options: Mapping[str, str]) -> Record2X62:
        return simulate(rng, read_as(Options, dict(options)))

    def new_play(self, options: Mapping[str, Any]) -> Play2X62:
        return Play2X62(self, undealt(read_as(Options, dict(options))))

    def resume(self, record: Record2X62) -> Play2X62:
        require_open_hands(record)
        return Play2X62(self, record)

    def find_logs(self, lines: Iterable[NumberedLine]) -> Iterable[LogExcerpt]:
        from referee.notation.text import games_in

        return games_in(lines)

    def read_log(self, text: str) -> ParsedLog:
        from referee.deterrence_2x62.notation import GRAMMAR
        from referee.notation.text import read_text

        return read_text(self, GRAMMAR, text)

    def landmark(self, move: AnyMove) -> Hashable:
        if isinstance(move, Build):
            return move.city, as_card(move.card)
        return move.do, move.by, getattr(move, "source", None)

    def seen_by(self, record: Record2X62, side: str) -> Record2X62:
        return seen_by(record, superpower(side))


GAME = Deterrence2X62(dict.fromkeys(MOVE_RULES, play))
