"""A record's moves, taken apart into the decisions that one side made."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from referee.deterrence import actions, choices
from referee.deterrence import record as do
from referee.deterrence.actions import DeterrenceAction
from referee.deterrence.components import Piece
from referee.deterrence.game import GAME
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord
from referee.deterrence.rules.build import is_forgotten, known_draw
from referee.deterrence.state import AFTER_BUILD, Table
from referee.record import Forfeit, Resign, Superpower
from solver.deadline import Deadline
from solver.deterrence.model.view import View


class Situation(Struct, frozen=True):
    """Where a side stands: after a record's moves, and perhaps in the middle of a build."""

    record: DeterrenceRecord
    side: Superpower
    drew: tuple[Piece, ...] = ()
    redrew: tuple[Piece, ...] = ()

    def view(self, deadline: Deadline) -> View:
        """It has no worlds if the bag cannot have given the pieces."""
        view = View(self.record, self.side, deadline)
        bag, move = view.evidence.bag, view.table.move + 1
        for kind in self.redrew:
            view.learn(bag.put_back(move, kind))
        if self.drew:
            view.learn(bag.draw(move, self.drew))
        return view


class TakenDecision(Struct, frozen=True):
    """A decision that a side faced. `taken` is None where it left the game, or the record does
    not say what it placed.

    `shown_by` is the move that follows the situation. `move` is the number of the side's own move,
    which for the USA's choice not to declare is its build.
    """

    situation: Situation
    taken: DeterrenceAction | None
    shown_by: DeterrenceMove
    move: int
    may_declare: bool

    @property
    def turn(self) -> int:
        """Equal for the decisions of one turn."""
        moves = self.situation.record.moves
        return sum(move.by != self.situation.side and not move.is_aside for move in moves)


def decisions(record: DeterrenceRecord, side: Superpower) -> Iterator[TakenDecision]:
    """A draw or a pass to which there was no alternative is none."""
    record = _with_first_phase(record)
    table, last_move = GAME.start(record), 0
    for number, move in enumerate(record.moves, 1):
        if not move.is_aside:
            situation = Situation(replace(record, moves=record.moves[: number - 1]), side)
            phase = table.phase
            if move.by == side and side in (*phase.builders, *phase.declarers, phase.retaliator):
                for then, taken in _steps(table, situation, move):
                    may_declare = not then.drew and _may_declare(table, side)
                    yield TakenDecision(then, taken, move, number, may_declare)
            elif side == "usa" and _shows_a_pass(table, move):
                yield TakenDecision(situation, actions.Pass(), move, last_move, may_declare=True)
            last_move = number
        GAME.play(table, [move])


def _with_first_phase(record: DeterrenceRecord) -> DeterrenceRecord:
    """A position may leave the phase open, but a USA that builds first could not yet declare."""
    first = next((move for move in record.moves if not move.is_aside), None)
    if record.position and isinstance(first, do.Build | do.Treaty):
        return replace(record, position=replace(record.position, to_move=first.by))
    return record


def _shows_a_pass(table: Table, move: DeterrenceMove) -> bool:
    is_usas_to_end = table.phase is AFTER_BUILD["usa"] and _may_declare(table, "usa")
    return is_usas_to_end and not isinstance(move, Resign | Forfeit)


def _may_declare(table: Table, side: Superpower) -> bool:
    return bool(choices.attacks(table, side)) or choices.may_declare_detente(table, side)


def _steps(
    table: Table, situation: Situation, move: DeterrenceMove
) -> Iterator[tuple[Situation, DeterrenceAction | None]]:
    if not isinstance(move, do.Build):
        yield situation, _as_action(move)
        return
    if choices.treaties(table, move.by) or _may_declare(table, move.by):
        yield situation, actions.Draw()
    for at, kind in enumerate(move.redrew):
        yield replace(situation, drew=(kind, kind, kind), redrew=move.redrew[:at]), actions.Redraw()
    shown = move.spied if move.counter_espionage else None
    placing = move.placed and actions.Place(move.placed, move.city, shown is not None, shown)
    if not is_forgotten(move):
        yield replace(situation, drew=known_draw(move), redrew=move.redrew), placing


def _as_action(move: DeterrenceMove) -> DeterrenceAction | None:
    match move:
        case do.Treaty():
            return actions.Treaty(move.city, move.space, move.piece)
        case do.Attack():
            return actions.Attack(move.source)
        case do.Retaliate():
            return actions.Retaliate(move.source)
        case do.Detente():
            return actions.Detente()
        case do.Concede():
            return actions.Concede()
    return None
