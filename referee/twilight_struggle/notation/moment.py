"""The decision that a typed move answers: whose it is, and what goes before it unsaid."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from referee.errors import Unreadable
from referee.notation.verbs import RecordDraft
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask
from referee.twilight_struggle.partial.worlds import Worlds
from referee.twilight_struggle.record import TwilightMove, TwilightRecord
from referee.twilight_struggle.state import Table

# The first worlds of a partial position differ in the facts that its last moves turn on.
_WORLDS_LOOKED_AT = 60
_ONLY_IN_EVENTS = (do.Choose, do.Contest, do.War, do.Take, do.Remove, do.Discard, do.Reveal)


class Moment(NamedTuple):
    """Who makes a move, the decision that it answers if there is one, and the moves implied."""

    side: Superpower
    ask: Ask | None
    implied: tuple[TwilightMove, ...] = ()


def record_of(draft: RecordDraft) -> TwilightRecord:
    assert isinstance(draft.record, TwilightRecord)
    return draft.record


def add(draft: RecordDraft, *moves: TwilightMove) -> RecordDraft:
    """Write the moves down, and return the draft in which to read on after them."""
    draft.moves().extend(map(to_builtins, moves))
    record = record_of(draft)
    return draft.reread(replace(record, moves=[*record.moves, *moves]))


def moment_of(draft: RecordDraft, kind: type[do.Action], named: Superpower | None) -> Moment:
    """A move that answers no decision is kept as it is, for the referee to refuse."""
    if found := find_moment(draft, kind, named):
        return found
    if kind in _ONLY_IN_EVENTS and (using := find_moment(draft, do.Event, None)):
        return Moment(named or using.side, None, (do.Event(using.side),))
    if named:
        return Moment(named, None)
    table: Table = draft.state
    if table.unknown or table.ask.topic == "unseen" or not table.ask.side:
        raise Unreadable('say whose move it is, by beginning the line with "usa" or "ussr"')
    return Moment(table.ask.side, None)


def find_moment(
    draft: RecordDraft,
    kind: type[do.Action],
    named: Superpower | None,
    implied: tuple[TwilightMove, ...] = (),
) -> Moment | None:
    """Two things go without saying: an event that is answered, and a hand that it shows."""
    asks = []
    for ask in _asks(draft):
        if kind in ask.accepts and (side := named or ask.side) and ask.side in (None, side):
            return Moment(side, ask, implied)
        asks.append(ask)
    for unsaid in dict.fromkeys(filter(None, map(_unsaid, asks))):
        if unsaid not in implied:
            record = record_of(draft)
            later = RecordDraft(draft.game, {}, replace(record, moves=[*record.moves, unsaid]))
            if found := find_moment(later, kind, named, (*implied, unsaid)):
                # A card for nothing but its event is written so, lest its Ops were forgotten.
                is_answered = found.ask and found.ask.topic not in ("round", "headline")
                if is_answered or isinstance(unsaid, do.Reveal):
                    return found
    return None


def _unsaid(ask: Ask) -> TwilightMove | None:
    if ask.side and ask.topic == "reveal":
        return do.Reveal(ask.side, None)
    return do.Event(ask.side) if ask.side and do.Event in ask.accepts else None


def _asks(draft: RecordDraft) -> Iterator[Ask]:
    """The decision that is due; past a fact or a die that is not given, each that may be."""
    record = record_of(draft)
    if (record.position and record.position.unknown) or draft.state.ask.topic == "unseen":
        everything = frozenset(range(len(record.moves) + 1))
        worlds = islice(Worlds(draft.game, record, everything), _WORLDS_LOOKED_AT)
        tables = (world.table for world in worlds if world.table and not world.illegal)
    else:
        tables = (table for table in [draft.state])
    return (table.ask for table in tables if table.result is None)
