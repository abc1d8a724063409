"""From a side's view to its best move: proofs first, and then the search."""

from msgspec import to_builtins

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Attack, Build, Peace, Record2X62
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import OPPONENT
from referee.words import sentence, side_name
from solver.deadline import Deadline
from solver.deterrence_2x62.engine import reasons
from solver.deterrence_2x62.engine.beliefs import Belief
from solver.deterrence_2x62.engine.conversion import as_board
from solver.deterrence_2x62.engine.proofs import Wins, proved_wins
from solver.deterrence_2x62.engine.search import Choice, Estimate, PlanSearch
from solver.deterrence_2x62.model.tables import missing_hands, unseen
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.engine.best_move import AdvisedMove, Budget, Candidate, Meter, MoveAnswer
from solver.inquiry import confirm

# The turn in which a whole game's last card is bought.
_SOLD_OUT = 21


def advise(view: Record2X62, table: Table, budget: Budget, deadline: Deadline) -> MoveAnswer:
    """`table` is where the `view` of its mover stands."""
    meter, side, belief = Meter(budget, deadline), table.mover, Belief.of(view)
    table.supply = table.supply.face_down()
    wins = proved_wins(table, budget, deadline)
    if wins is None and table.actions_left and set(table.hands[side]) == {UNSEEN}:
        raise Unreadable(f"the {side_name(side)}'s hand was not seen, so name its cards")

    choices = _choices(table)
    shown = GAME.replay(seen_by(view, OPPONENT[side])).hands[side]
    playable = [choice for choice in choices if not isinstance(choice, Attack | Peace)]
    search = PlanSearch(table, as_board(table, shown, belief.deck), playable)
    estimates = search.estimates(belief, meter, budget.seed)

    winning: list[Choice] = [line[0] if line else Pass() for line in wins.lines] if wins else []
    ranked = {choice: _proof(choice, wins=True) for choice in winning}
    is_exact = unseen(table, side) is None
    for choice, estimate in estimates.items():
        ranked.setdefault(choice, _candidate(choice, estimate, is_exact))
    for choice in choices:
        # All that is left is a peace that the score would give to the other side.
        ranked.setdefault(choice, _proof(choice, wins=False))

    best = next(iter(ranked))
    if wins is None and ranked[best].proved:
        opponent = ForcedWins(table, OPPONENT[side], deadline, wary=False)
        confirm(opponent.defence(table, 1) is None, "that every turn loses")
    why = reasons.for_a_win(wins) if wins else reasons.for_a_plan(table, estimates[best].plan)
    return MoveAnswer.of(side, list(ranked.values()), why, _notes(view, table, belief, wins))


def _choices(table: Table) -> list[Choice]:
    legal = legal_moves(table)
    named = [move for move in legal if not (isinstance(move, Build) and move.card == UNSEEN)]
    return [Pass(), *named] if table.is_idle else [*named]


def _candidate(choice: Choice, estimate: Estimate, is_exact: bool) -> Candidate:
    if estimate.is_lost and is_exact:
        return _proof(choice, wins=False)
    return Candidate.estimate(_advised(choice), _order(choice), estimate.chance, estimate.margin)


def _proof(choice: Choice, *, wins: bool) -> Candidate:
    return Candidate.proof(_advised(choice), _order(choice), wins=wins)


def _advised(choice: Choice) -> AdvisedMove:
    return {key: value for key, value in to_builtins(choice).items() if key != "by"}


def _order(choice: Choice) -> str:
    return sentence(str(choice)).removesuffix(".")


def _notes(view: Record2X62, table: Table, belief: Belief, wins: Wins | None) -> list[str]:
    notes = missing_hands(view)
    if wins:
        return notes
    other = OPPONENT[table.mover]
    if view.position and view.position.hands.get(other):
        notes.append(f"The {side_name(other)}'s hand is its secret, so the advice does not use it.")
    if hidden := unseen(table, table.mover):
        notes.append(f"No move is advised that takes what was not seen: {hidden}.")
    if belief.note and UNSEEN in table.cards():
        notes.append(belief.note)
    if (table.turn or 0) < _SOLD_OUT and not table.supply.can_sell:
        notes.append("With nothing to buy, the chances are rough: they suppose a whole game.")
    if table.turn is None:
        notes.append('The position gives no "turn", so the game is taken to be far from its end.')
    return notes
