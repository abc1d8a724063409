"""The three-phase war behind the interface that all games share."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random

from referee.game import Game, Reading
from referee.reading.spelling import Vocabulary, fold
from referee.reading.tidy import read_as
from referee.record import AnyMove
from referee.state import Trace
from referee.three_phase_war import record as do
from referee.three_phase_war.catalogue import RULES
from referee.three_phase_war.describe import choices, describe_move
from referee.three_phase_war.names import Names
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.rules import master, orders, start
from referee.three_phase_war.simulate import SelfPlay, SimulationOptions
from referee.three_phase_war.spellings import SPELLINGS
from referee.three_phase_war.state import War
from referee.three_phase_war.unknowns import assume_unknown_dice
from referee.three_phase_war.view import RECONCILERS, board_facts, seen_by
from referee.verdict import Result


class ThreePhaseWar(Game[WarRecord, War]):
    """The three-phase war's rules."""

    title = "Three-phase war"
    record_type = WarRecord
    rules = RULES
    spellings = SPELLINGS
    reconcilers = RECONCILERS
    possible_sides = ()
    sides_are_players = True
    readings = (
        Reading("abm_rolls", ("per-warhead", "per-system"), "how many rolls a warhead draws"),
        Reading("score_regions", ("captured", "held"), "which regions give points at the end"),
    )

    instead = staticmethod(choices)
    board_facts = staticmethod(board_facts)
    seen_by = staticmethod(seen_by)

    def start(self, record: WarRecord, trace: Trace | None = None) -> War:
        war = start.start(record, trace)
        assume_unknown_dice(war, record, self.play)
        return war

    def endings(self, state: War) -> Sequence[Result]:
        return state.endings_after.get(state.move) or super().endings(state)

    def describe(self, move: AnyMove) -> str:
        return describe_move(move) or super().describe(move)

    def simulate(self, rng: Random, options: Mapping[str, str]) -> WarRecord:
        return SelfPlay(rng, self, read_as(SimulationOptions, dict(options))).play()

    def side_named(self, record: WarRecord, typed: str) -> str:
        sides = record.regions_of
        return Vocabulary(sides, SPELLINGS).find(typed) or Names("side", sides).read(typed)

    def sides_of(self, record: WarRecord) -> tuple[str, ...]:
        return tuple(sorted(record.regions_of, key=fold))

    def landmark(self, move: AnyMove) -> Hashable:
        if isinstance(move, do.Commit):
            return move.hash
        return move.do, fold(move.by), fold(getattr(move, "region", ""))

    def public(self, record: WarRecord) -> WarRecord:
        shown = record if record.viewer else seen_by(record, None)
        return shown if len(shown.moves) < len(record.moves) else record


GAME = ThreePhaseWar(
    {
        do.Relocate: orders.relocate,
        do.Build: orders.build,
        **dict.fromkeys((do.Patrol, do.Bomb, do.Launch, do.Defend, do.Attack), orders.send),
        do.Pass: orders.accept,
        do.Commit: master.commit,
        do.Resolve: master.resolve,
    }
)
