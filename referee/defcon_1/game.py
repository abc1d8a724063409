"""DEFCON 1 behind the interface that all games share."""

from collections.abc import Hashable, Iterable, Sequence

from referee.defcon_1.candidates import instead
from referee.defcon_1.catalogue import RULES
from referee.defcon_1.components import BLOCS, SPELLINGS
from referee.defcon_1.describe import describe_move
from referee.defcon_1.record import DefconRecord, variant_of
from referee.defcon_1.rules import rewards, victory
from referee.defcon_1.rules.layout import nulls_as_unreadable, start
from referee.defcon_1.rules.play import FOLLOW_UPS, RULES_OF, after_forced_bids, play, withdraw
from referee.defcon_1.simulate import simulate
from referee.defcon_1.state import Table
from referee.defcon_1.view import RECONCILERS, board_facts, seen_by
from referee.errors import Illegal
from referee.game import Game, Reading
from referee.record import AnyMove, Forfeit, Resign
from referee.verdict import Result

_OPEN_FIELDS = ("technology", "area", "factory", "to")


class Defcon(Game[DefconRecord, Table]):
    """The rules of DEFCON 1, with its records and their packs."""

    title = "DEFCON 1"
    record_type = DefconRecord
    may_name_files = True
    rules = RULES
    spellings = SPELLINGS
    reconcilers = RECONCILERS
    possible_sides = BLOCS
    readings = (
        Reading("bombing", ("per-ship", "per-turn"), "how often a bloc may bomb"),
        Reading(
            "neutral_units_adjust",
            (False, True),
            "whether beating a neutral unit in a secondary area is a DEFCON adjustment",
        ),
        Reading(
            "rewards_adjust",
            (True, False),
            "whether taking an opponent's area as a reward is a DEFCON adjustment",
        ),
    )

    start = staticmethod(start)
    instead = staticmethod(instead)
    board_facts = staticmethod(board_facts)
    simulate = simulate

    def play(self, state: Table, moves: Iterable[AnyMove]) -> None:
        with nulls_as_unreadable(state):
            for move in moves:
                rewards.play_every_way(state, move, self._play_on)

    def _play_on(self, table: Table, move: AnyMove) -> None:
        if table.result and table.conquest and isinstance(move, FOLLOW_UPS):
            table.move += 1
            play(table, move)
        else:
            super().play(table, [move])

    def endings(self, state: Table) -> Sequence[Result]:
        tables = map(after_forced_bids, (state, *state.alternatives))
        return [ending for table in tables for ending in victory.endings(table)]

    def describe(self, move: AnyMove) -> str:
        return describe_move(move) or super().describe(move)

    def sides_of(self, record: DefconRecord) -> tuple[str, ...]:
        start = record.setup or record.position
        playing = set(start.blocs if start else ()) - {variant_of(record.options).divided}
        return tuple(bloc for bloc in BLOCS if bloc in playing)

    def landmark(self, move: AnyMove) -> Hashable:
        return move.do, move.by, *(getattr(move, name, None) for name in _OPEN_FIELDS)

    def seen_by(self, record: DefconRecord, side: str) -> DefconRecord:
        try:
            shown = victory.winning_objectives(self.replay(record))
        except Illegal:
            shown = {}
        return seen_by(record, side, shown)


GAME = Defcon({**dict.fromkeys(RULES_OF, play), Resign: withdraw, Forfeit: withdraw})
