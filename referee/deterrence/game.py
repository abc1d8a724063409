"""Deterrence behind the interface that all games share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from referee.deterrence import record as do
from referee.deterrence import view
from referee.deterrence.catalogue import RULES
from referee.deterrence.record import SPELLINGS, DeterrenceRecord
from referee.deterrence.rules import build, ending, reveal, start, treaty
from referee.deterrence.state import Table
from referee.game import Game, LogExcerpt, NumberedLine, ParsedLog, Reading
from referee.play import AnyPlay
from referee.record import AnyMove, superpower
from referee.verdict import Result

if TYPE_CHECKING:
    from random import Random


class Deterrence(Game[DeterrenceRecord, Table]):
    """The rules of Deterrence, with its records and its typed lines."""

    title = "Deterrence"
    record_type = DeterrenceRecord
    rules = RULES
    spellings = SPELLINGS
    reconcilers = view.RECONCILERS
    paddings = view.PADDINGS
    field_words = view.FIELD_WORDS
    readings = (Reading("max_treaties", (3, 4), "how many treaties a side may make"),)

    start = staticmethod(start.start)
    board_facts = staticmethod(view.board_facts)
    showing = staticmethod(view.showing)
    spot = view.spot
    spelt_out = view.spelt_out

    def endings(self, state: Table) -> Sequence[Result]:
        return (ending.result_so_far(state),)

    def describe(self, move: AnyMove) -> str:
        from referee.deterrence.describe import describe_move

        return describe_move(move) or super().describe(move)

    def instead(self, state: Table, move: AnyMove) -> list[str]:
        from referee.deterrence.describe import instead

        return instead(state, move)

    def simulate(self, rng: "Random", options: Mapping[str, str]) -> DeterrenceRecord:
        from referee.deterrence.simulate import random_game

        return random_game(self, rng, options)

    def new_play(self, options: Mapping[str, Any]) -> AnyPlay:
        from referee.deterrence.play import DeterrencePlay, undealt

        return DeterrencePlay(self, undealt(options))

    def resume(self, record: DeterrenceRecord) -> AnyPlay:
        from referee.deterrence.play import DeterrencePlay

        return DeterrencePlay(self, record)

    def find_logs(self, lines: Iterable[NumberedLine]) -> Iterable[LogExcerpt]:
        from referee.notation.text import games_in

        return games_in(lines)

    def read_log(self, text: str) -> ParsedLog:
        from referee.deterrence.notation import GRAMMAR, require_whole_board
        from referee.notation.text import read_text

        transcript = read_text(self, GRAMMAR, text)
        require_whole_board(transcript.record)
        return transcript

    def landmark(self, move: AnyMove) -> Hashable:
        if isinstance(move, do.Build):
            return move.city, _in_any_order(move.drew)
        return move.do, move.by

    def seen_by(self, record: DeterrenceRecord, side: str) -> DeterrenceRecord:
        return view.seen_by(self.spelt_out(record), superpower(side))

    def informed(self, board: DeterrenceRecord, logged: Table) -> DeterrenceRecord:
        return view.informed(board, self.start(board), logged)


@cache
def _in_any_order(drew: tuple[str | None, ...] | None) -> str:
    return " ".join(sorted(filter(None, drew or ())))


GAME = Deterrence(
    {
        do.Build: build.build,
        do.Treaty: treaty.make_treaty,
        do.Attack: ending.attack,
        do.Retaliate: ending.retaliate,
        do.Concede: ending.concede,
        do.Detente: ending.declare_detente,
        do.Reveal: reveal.reveal,
    }
)
