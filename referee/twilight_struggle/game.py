"""Twilight Struggle behind the interface that all games share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from referee.game import BoardFacts, Game, LogExcerpt, NumberedLine, ParsedLog, Reading
from referee.record import AnyMove, superpower
from referee.state import Trace
from referee.twilight_struggle.card_names import short_names
from referee.twilight_struggle.catalogue import RULES
from referee.twilight_struggle.describe import choices, describe_move
from referee.twilight_struggle.events import early, late, mid
from referee.twilight_struggle.notation.telling import are_typed, told_apart
from referee.twilight_struggle.progress import moves_before, progress
from referee.twilight_struggle.record import (
    SPELLINGS,
    Action,
    Hand,
    Hold,
    Options,
    Setup,
    TwilightMove,
    TwilightRecord,
)
from referee.twilight_struggle.rules import hands, moves, start
from referee.twilight_struggle.rules.dice import is_partial
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.view import RECONCILERS, board_facts, seen_by
from referee.verdict import Result

if TYPE_CHECKING:
    from random import Random

    from referee.twilight_struggle.play import TwilightPlay

# Importing these registers their events.
ERAS = (early, mid, late)
# An option of a new match, which goes into its record's set-up: the USA's extra influence.
USA_EXTRA = "usa_extra"


class TwilightStruggle(Game[TwilightRecord, Table]):
    """The game's rules, records and logs, as the referee finds them."""

    title = "Twilight Struggle"
    record_type = TwilightRecord
    has_rounds = True
    moves_in_a_log_entry = 4
    rules = RULES
    reconcilers = RECONCILERS
    readings = (
        Reading("event_ops", ("modified", "printed"), "whether modifiers touch an event's Ops"),
        Reading(
            "flower_power_with_un",
            (False, True),
            "whether Flower Power counts a war card played with UN Intervention",
        ),
        Reading(
            "shuttle_keeps_adjacency",
            (False, True),
            "whether Japan, ignored for Shuttle Diplomacy, still scores for being next to the USA",
        ),
        Reading(
            "bury_averted_by",
            ("own-card", "any-un"),
            "whether UN Intervention averts We Will Bury You when another card leads to it",
        ),
        Reading(
            "trapped_scoring",
            ("may-wait", "must-play"),
            "whether a trapped side that cannot pay may pass while it holds a scoring card",
        ),
    )

    def breaks_off(self, move: AnyMove, /) -> bool:
        return is_partial(move)

    @cached_property
    def spellings(self) -> Mapping[str, str]:  # type: ignore[override]
        return short_names() | SPELLINGS

    def start(self, record: TwilightRecord, trace: Trace | None = None) -> Table:
        return start.start(record, trace)

    def endings(self, state: Table) -> Sequence[Result]:
        result = state.result or state.final_result
        return (result or Result("unfinished", progress=progress(state)),)

    def moves_before(self, record: TwilightRecord, at: str, side: str | None = None) -> int:
        return moves_before(self, record, at, side)

    def describe(self, move: AnyMove) -> str:
        return describe_move(move) or super().describe(move)

    def instead(self, state: Table, move: AnyMove) -> list[str]:
        return choices(state, move)

    def simulate(self, rng: "Random", options: Mapping[str, str]) -> TwilightRecord:
        from referee.reading.tidy import read_as
        from referee.twilight_struggle.simulate import self_play

        return self_play(self, rng, read_as(Options, dict(options)))

    def new_play(self, options: Mapping[str, Any]) -> "TwilightPlay":
        from referee.reading.tidy import read_as

        others = dict(options)
        setup = read_as(Setup, {"handicap": {"usa": others.pop(USA_EXTRA, 0)}})
        start = TwilightRecord(options=read_as(Options, others), setup=setup)
        return self.resume(start if setup.handicap["usa"] else replace(start, setup=Setup()))

    def resume(self, record: TwilightRecord) -> "TwilightPlay":
        from referee.twilight_struggle.play import resume

        return resume(self, record)

    def bid(self, record: TwilightRecord) -> Mapping[str, int]:
        handicap = record.setup.handicap if record.setup else {}
        return {side: extra for side, extra in sorted(handicap.items()) if extra}

    def landmark(self, move: AnyMove) -> Hashable:
        return move.do, move.by, getattr(move, "card", None), getattr(move, "country", None)

    def board_facts(self, state: Table) -> BoardFacts:
        return board_facts(state)

    def seen_by(self, record: TwilightRecord, side: str) -> TwilightRecord:
        return seen_by(record, superpower(side))

    def find_logs(self, lines: Iterable[NumberedLine]) -> Iterable[LogExcerpt]:
        were_typed, lines = told_apart(lines)
        if were_typed:
            from referee.notation.text import games_in

            return games_in(lines)

        from referee.twilight_struggle.playdek.excerpts import find_logs

        return find_logs(lines)

    def read_log(self, text: str) -> ParsedLog:
        if are_typed(text):
            from referee.notation.text import read_text
            from referee.twilight_struggle.notation.grammar import GRAMMAR

            return read_text(self, GRAMMAR, text)

        from referee.twilight_struggle.playdek.transcription import read_log

        return read_log(self, text)


_ACTIONS: list[Any] = [kind for kind in get_args(TwilightMove) if Action in kind.mro()]
GAME = TwilightStruggle(
    {**dict.fromkeys(_ACTIONS, moves.make), Hand: hands.write_down, Hold: hands.found_holding}
)
