"""What is a side's winning chance, whoever is to move?"""

from fractions import Fraction

from referee.deterrence.record import DeterrenceRecord, Launch
from referee.deterrence.rules.ending import result_so_far
from referee.deterrence.state import AFTER_BUILD
from solver.deterrence.model.board import enemies_of
from solver.deterrence.model.conditions import any_of, negate
from solver.deterrence.model.view import View
from solver.deterrence.questions.move import move
from solver.engine.best_move import AheadAnswer, Budget
from solver.inquiry import Inquiry

_BEST_ANSWER = "This supposes that the opponent finds any retaliation that gets through."


def ahead(
    inquiry: Inquiry[DeterrenceRecord],
    *,
    think: float | None = None,
    effort: int | None = None,
    seed: int = 0,
) -> AheadAnswer:
    budget, view = Budget(think, effort, seed), View.of(inquiry)
    side, phase = view.side, view.table.phase
    if winner := result_so_far(view.table).winner:
        return AheadAnswer.proof(side, wins=winner == side, notes=view.notes)
    if phase.retaliator and (attack := view.evidence.attack) and not view.table.result:
        if attack.by == side:
            return _after_its_attack(view, attack)
        if not view.count(view.board.lands(attack)):
            return AheadAnswer.proof(side, wins=True, notes=view.notes)
    if side in (*phase.builders, phase.retaliator) or phase is AFTER_BUILD["usa"]:
        return AheadAnswer.after(move(inquiry, think=think, effort=effort, seed=seed))
    with view.deadline.paused():
        from solver.deterrence.engine import advice  # It loads numba, which a verdict never needs.

        advice.warm_up()
    return advice.while_waiting(view, budget)


def _after_its_attack(view: View, attack: Launch) -> AheadAnswer:
    source, fired = attack.source, attack.missiles
    wins = any_of(view.board.strike_wins(source, target, fired) for target in enemies_of(source))
    worlds = view.count(wins)
    if view.is_certain(wins if worlds else negate(wins)):
        return AheadAnswer.proof(view.side, wins=bool(worlds), notes=view.notes)
    chance = Fraction(view.chance(wins) or Fraction(worlds, view.worlds))
    notes = view.notes_with(_BEST_ANSWER, odds=view.has_odds)
    return AheadAnswer.estimate(view.side, float(chance), 0, notes)
