"""Deterrence behind the interface that all games share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from referee.deterrence import record as do
from referee.deterrence import view
from referee.deterrence.catalogue import RULES
from referee.deterrence.record import SPELLINGS, DeterrenceRecord
from referee.deterrence.rules import build, ending, reveal, start, treaty, war
from referee.deterrence.state import Table
from referee.deterrence.view import seen_by, with_launches_spelt_out
from referee.errors import Illegal, JsonPath
from referee.game import BoardFacts, Game, LogExcerpt, NumberedLine, ParsedLog, Reading
from referee.play import AnyPlay
from referee.record import AnyMove, superpower
from referee.state import Trace
from referee.verdict import Result

if TYPE_CHECKING:
    from random import Random


class Deterrence(Game[DeterrenceRecord, Table]):
    title = "Deterrence"
    record_type = DeterrenceRecord
    rules = RULES
    spellings = SPELLINGS
    reconcilers = view.RECONCILERS
    paddings = view.PADDINGS
    readings = (Reading("max_treaties", (3, 4), "how many treaties a side may make"),)

    def start(self, record: DeterrenceRecord, trace: Trace | None = None) -> Table:
        return start.start(record, trace)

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
        return seen_by(self.spelt_out(record), superpower(side))

    def board_facts(self, state: Table) -> BoardFacts:
        return view.board_facts(state)

    def showing(self, logged: Table, seen: Table) -> Iterable[AnyMove]:
        return view.showing(logged, seen)

    def informed(self, board: DeterrenceRecord, logged: Table) -> DeterrenceRecord:
        return view.informed(board, self.start(board), logged)

    def spot(self, record: DeterrenceRecord, move: int, path: JsonPath) -> str | None:
        return view.spot(self, record, move, path)

    def spelt_out(self, record: DeterrenceRecord) -> DeterrenceRecord:
        if not any(isinstance(move, do.Attack) for move in record.moves):
            return record
        table = None
        # No piece moves once the war has begun, so an illegal move in it leaves the board true.
        with suppress(Illegal):
            self.play(table := self.start(record), record.moves)
        has_reached_the_war = table and any(
            isinstance(m, do.Attack) for m in record.moves[: table.move]
        )
        return with_launches_spelt_out(record, table) if table and has_reached_the_war else record


@cache
def _in_any_order(drew: tuple[str | None, ...] | None) -> str:
    return " ".join(sorted(filter(None, drew or ())))


GAME = Deterrence(
    {
        do.Build: build.build,
        do.Treaty: treaty.make_treaty,
        do.Attack: war.attack,
        do.Retaliate: war.retaliate,
        do.Concede: war.concede,
        do.Detente: ending.declare_detente,
        do.Reveal: reveal.reveal,
    }
)
