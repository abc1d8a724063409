"""The review of a game of Deterrence 2X62: each turn, judged on what that player knew."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import as_listed
from referee.deterrence_2x62.record import Buy, Record2X62, TableMove, describe_turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import OPPONENT, Resign, Superpower
from referee.words import describe_result, side_name
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.defend import graded_turns
from solver.deterrence_2x62.questions.move import best_move
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.deterrence_2x62.tables import table_of
from solver.engine.best_move import Budget, Candidate, as_advised
from solver.inquiry import Inquiry
from solver.review.model import RESIGNING, DecisionToGrade, Finding, Review, Reviewer

TURNS_AHEAD = 2
SCOPE = (
    f"A missed win is one within {TURNS_AHEAD} turns, and a gamble is a turn that lets the "
    "opponent win in its next. Neither counts on a card that the player had not seen."
)


class Reviewer2X62(Reviewer[Record2X62]):
    """Deterrence 2X62's part in a review: missed wins, gambles and a grade for each move."""

    secrets = "its hand"
    effort = 200

    @staticmethod
    def has_secrets(record: Record2X62, side: Superpower, deadline: Deadline) -> bool:
        table_of(record)  # It refuses a record whose table is not known.
        return UNSEEN not in GAME.start(record).hands[side]

    @staticmethod
    def warm_up() -> None:
        from solver.deterrence_2x62.engine.search import warm_up  # It loads numba.

        warm_up()

    def overview(self, sides: list[Superpower]) -> Review:
        return Review(notes=[SCOPE])

    def findings(self, side: Superpower) -> Iterator[Finding]:
        for taken in _turns_taken(self.record, side):
            if missed := _missed_win(taken, self.deadline):
                yield missed
            if not (missed and taken.after.result) and (risk := _gamble(taken, self.deadline)):
                yield risk

    def decisions(self, side: Superpower) -> Iterator[DecisionToGrade]:
        view = seen_by(self.record, side)
        table = GAME.start(view)
        for number, move in enumerate(view.moves, 1):
            if isinstance(move, TableMove) and table.mover != move.by:
                # The mover had no card, and passed.
                table = after_passing(table)
            if isinstance(move, TableMove | Resign) and table.mover == move.by == side:
                before = replace(self.record, moves=self.record.moves[: number - 1])
                taken = move if isinstance(move, Resign) else as_listed(table, move)
                is_known = UNSEEN not in table.hands[side]
                compare = partial(_compare, before, taken) if is_known else _refuse
                yield DecisionToGrade(number, side, compare)
            GAME.play(table, [move])


def _refuse(_budget: Budget, _deadline: Deadline) -> tuple[Candidate, Candidate]:
    raise Unreadable("the record does not name every card in its hand")


def _compare(
    before: Record2X62, taken: TableMove | Resign[Superpower], budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    inquiry = Inquiry(before, taken.by, "cp-sat", deadline)
    if isinstance(taken, Resign):
        return best_move(inquiry, budget).candidates[0], RESIGNING
    if isinstance(taken, Buy) and taken.source == "deck":
        taken = replace(taken, card=None)  # It lay face down.
    candidates = best_move(inquiry, budget, taken).candidates
    for candidate in candidates:
        if candidate.move == as_advised(taken):
            return candidates[0], candidate
    raise Unreadable("the record does not show the card that it took before it is taken")


class TakenTurn(Struct):
    """A turn as its player saw it: the number of its first move, and the tables round it."""

    first_move: int
    before: Table
    after: Table


def _turns_taken(record: Record2X62, side: Superpower) -> Iterator[TakenTurn]:
    """The side's turns that are finished, or that it ended by giving up."""
    view = seen_by(record, side)
    table, begun = GAME.start(view), None
    for number, move in enumerate(view.moves, 1):
        if table.mover != move.by and isinstance(move, TableMove):
            # The mover had no card, and passed.
            table = after_passing(table)
            if begun:
                yield TakenTurn(*begun, _as_known(table))
            begun = None
        if begun is None and table.mover == move.by == side:
            begun = number, _as_known(table)
        GAME.play(table, [move])
        if begun and (table.mover != side or (table.result and move.by == side)):
            yield TakenTurn(*begun, _as_known(table))
            begun = None


def _missed_win(taken: TakenTurn, deadline: Deadline) -> Finding | None:
    side = taken.before.mover
    forcing = ForcedWins(taken.before, side, deadline)
    found = forcing.shortest(taken.before, TURNS_AHEAD)
    if found is None or forcing.is_won(taken.after, TURNS_AHEAD - 1):
        return None
    turns, line = found
    when = "in this turn" if turns == 1 else f"in {turns} turns, against every defence"
    text = f"The {side_name(side)} could have won {when}: {describe_turn(line.moves)}."
    return Finding(taken.first_move, side, "missed-win", text)


def _gamble(taken: TakenTurn, deadline: Deadline) -> Finding | None:
    side, after = taken.before.mover, taken.after
    other = OPPONENT[side]
    if after.result:
        if after.result.winner != other or after.result.ended_by != "peace":
            return None
        harm = f"lost the game: {describe_result(after.result)}"
    elif reply := ForcedWins(after, other, deadline).winning_turn(after, 1):
        harm = f"left the {side_name(other)} a win: {describe_turn(reply.moves)}"
    else:
        return None
    graded = graded_turns(taken.before, deadline)
    safe = sorted((played.moves for played, is_safe in graded if is_safe), key=len)
    if not safe:
        return None
    better = describe_turn(safe[0])
    return Finding(taken.first_move, side, "gamble", f"This turn {harm}. Instead: {better}.")


def _as_known(table: Table) -> Table:
    """The view's deck names cards that were turned up only later."""
    known = table.copy()
    known.supply = table.supply.face_down()
    return known
