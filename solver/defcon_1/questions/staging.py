"""Setting the table for a question."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from referee import parse
from referee.defcon_1.components import MOST, Bloc, Phase
from referee.defcon_1.game import GAME
from referee.defcon_1.moves import DefconMove
from referee.defcon_1.record import DefconRecord
from referee.defcon_1.rules.play import act, after_forced_bids
from referee.defcon_1.rules.turn import FIRST_HALF, waiting_for
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable, WrongMoment
from solver.deadline import DEFAULT_SECONDS, Deadline
from solver.inquiry import Inquiry

DefconInquiry = Inquiry[DefconRecord]

_OBSTACLES_NAMED = 3


def table_and_bloc(inquiry: DefconInquiry) -> tuple[Table, Bloc]:
    """The table, and who asks: by default the active bloc."""
    table = after_forced_bids(GAME.replay(inquiry.record))
    if table.result:
        raise WrongMoment("the game is over; ask about an earlier move")
    if table.fight or table.struggle or table.undecided_bloc():
        raise WrongMoment(f"{waiting_for(table)}; ask about another move")
    bloc = next((each for each in table.powers if each == inquiry.side), table.queue[0])
    if bloc in table.gone:
        raise Unreadable(f"{bloc} has left the game")
    return table, bloc


def begin_phase(table: Table, bloc: Bloc, phase: Phase) -> None:
    """Let the bloc begin that phase now, unless it is already under way."""
    if table.queue[0] != bloc or phase not in (table.phase, FIRST_HALF.get(table.phase)):
        table.remark(f'This supposes that {bloc} began "{phase}" now, with the table as it is.')
        table.phase, table.queue, table.has_bombed = phase, (bloc,), False
    table.to_draw, table.to_discard = (), None


def remark_on_obstacles(table: Table, obstacles: Iterable[str | None]) -> None:
    """Say why an answer lists nothing."""
    for obstacle in islice(dict.fromkeys(filter(None, obstacles)), _OBSTACLES_NAMED):
        table.remark(obstacle)


def attempt(table: Table, trial: Table, move: DefconMove) -> str | None:
    """Make a move on a copy of the table, or say why not. The table keeps what that relied on."""
    try:
        act(trial, move)
    except Illegal as illegal:
        return illegal.message
    finally:
        table.made_up = trial.made_up
    return None


def require_counts(**counts: int) -> None:
    for flag, count in counts.items():
        if not 0 <= count <= MOST:
            raise Unreadable(f"--{flag.replace('_', '-')} takes 0 to {MOST}, not {count}")


def made_up_inquiry(pack: Any, position: Any, *moves: Any) -> DefconInquiry:
    record: Any = parse({"game": "defcon-1", "pack": pack, "position": position, "moves": [*moves]})
    return Inquiry(record, "AA", "cp-sat", Deadline(DEFAULT_SECONDS))
