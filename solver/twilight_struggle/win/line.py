"""A winning line, as the referee has replayed it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.errors import Illegal
from referee.record import Superpower
from referee.state import Trace
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.state import Table
from solver.inquiry import Refuted, confirm
from solver.twilight_struggle.lines import without_dice
from solver.twilight_struggle.win.node import RULES


class Win(NamedTuple):
    """A side's chance, and how it comes about. With no chance, the rest is empty.

    `line` runs to the first die or choice of the opponent. `main_line` goes on to a win, with the
    best play on both sides and good luck, and `reasoning` has the referee's words for each of its
    moves. `end` is the table after it.
    """

    chance: Fraction
    card: Card | None = None
    line: Sequence[do.Action] = ()
    main_line: Sequence[do.Action] = ()
    reasoning: Sequence[list[str]] = ()
    end: Table | None = None

    @property
    def ended_by(self) -> str | None:
        return RULES.endings(self.end)[0].ended_by if self.end else None


def replay(
    record: do.TwilightRecord, side: Superpower, chance: Fraction, moves: Sequence[do.Action]
) -> Win:
    """Play a record from its start, and then the moves. Raises `Refuted` unless the side wins."""
    table = RULES.replay(record)
    opens_round = table.ask.topic == "round"
    trace = table.trace = Trace()
    line, reasoning, is_sure = [], [], True
    for move in moves:
        picker = move.by if isinstance(move, do.Lift) else table.ask.picker or move.by
        is_sure &= picker == side or isinstance(move, do.Reveal)
        if is_sure:
            line.append(without_dice(move))
            is_sure = line[-1] is move
        try:
            RULES.play(table, [move])
        except Illegal as illegal:
            raise Refuted(f"the referee refused a winning line: {illegal.message}") from None
        reasoning.append([step.text for step in trace.steps if step.move == table.move])
    confirm(RULES.endings(table)[0].winner == side, "that a line wins")
    cards = (move.card for move in line if opens_round and isinstance(move, do.Play | do.Escape))
    return Win(chance, next(cards, None), line, moves, reasoning, table)
