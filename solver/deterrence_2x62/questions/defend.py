"""What the opponent threatens in its next turn, and every turn of the mover that stops it."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.deterrence_2x62.legal import FinishedTurn, after_turn
from referee.deterrence_2x62.record import Record2X62, Turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.model.tables import (
    OPEN_HAND,
    Asked,
    missing_hands,
    require_mover,
    unfinished,
    unseen,
)
from solver.deterrence_2x62.questions.causes import Cause, of_blunders, of_stops, of_threats
from solver.deterrence_2x62.questions.patterns import essential_declarations, summarise
from solver.deterrence_2x62.search.forcing import ForcedWins, builds_unseen
from solver.inquiry import Answer


class DefendAnswer(Answer):
    """The answer of `defend`.

    `stops` are those of the `turns` after which the opponent has no win with known cards.
    `unseen` names the opponent's cards that were not seen, and may hold other threats.
    `causes` groups the turns that `summary` tells of, and `threat_causes` the threats.
    """

    side: str
    threatened: bool
    threats: list[Turn]
    turns: int
    stops: list[Turn]
    summary: list[str]
    unseen: str | None
    threat_causes: list[Cause]
    causes: list[Cause]


def defend(inquiry: Asked, open_hand: bool = False) -> DefendAnswer:
    record = inquiry.record
    table = unfinished(record)
    side = table.mover
    notes = [*require_mover(inquiry, table), *missing_hands(record)]
    if open_hand:
        notes.insert(0, OPEN_HAND)
    else:
        table = unfinished(_as_known(record, side))
        table.supply = table.supply.face_down()
    if hidden := unseen(table, side):
        raise Unreadable(f"the turns to choose from depend on what was not seen: {hidden}")

    safe: list[FinishedTurn] = []
    unsafe: list[FinishedTurn] = []
    for played, is_safe in graded_turns(table, inquiry.deadline):
        (safe if is_safe else unsafe).append(played)
    stops, losing = [played.moves for played in safe], [played.moves for played in unsafe]
    idle = after_passing(table)
    opponent = ForcedWins(table, OPPONENT[side], inquiry.deadline, wary=False)
    threatened = opponent.is_won(idle, 1)
    threats = essential_declarations(idle)
    if not (threats or idle.result) and (on_score := opponent.winning_turn(idle, 1)):
        threats = [on_score.moves]
    # Under a threat it is the stops that are few, and otherwise the blunders.
    wins = [FinishedTurn(moves, after_turn(idle, moves)) for moves in threats]
    if threatened:
        summary, causes = summarise(stops, losing), of_stops(safe, losing, wins)
    else:
        summary, causes = summarise(losing, stops), of_blunders(unsafe, stops, opponent)
    turns, hidden = len(stops) + len(losing), unseen(table, OPPONENT[side])
    return DefendAnswer(
        side,
        threatened,
        threats,
        turns,
        stops,
        summary,
        hidden,
        of_threats(wins),
        causes,
        notes=notes,
    )


def _as_known(record: Record2X62, side: Superpower) -> Record2X62:
    """The hands that a position lists are given, but what the opponent draws after it is not."""
    view = seen_by(record, side)
    if record.position and view.position:
        return replace(view, position=replace(view.position, hands=record.position.hands))
    return view


def graded_turns(table: Table, deadline: Deadline) -> Iterator[tuple[FinishedTurn, bool]]:
    """Each distinct turn of the mover, and whether it leaves the opponent without a win in one.

    The mover plays no unseen card, and one that it buys is taken to be a blank.
    """
    opponent = ForcedWins(table, OPPONENT[table.mover], deadline, wary=False)
    for played in opponent.turns_of(table, 1):
        if not builds_unseen(played.moves):
            yield played, not opponent.is_won(played.table, 1)
