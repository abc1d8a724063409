"""An opponent for benchmarks: it does what release 0.1 advised, and declares only when safe.

That release ordered the placements of `solve build` by their exact figures alone. It never
advised a treaty, a redraw or counter-espionage.
"""

from referee.deterrence.components import LAST_CONSTRUCTION
from referee.deterrence.play import Attack, Concede, Detente, Draw, Pass, Place, Retaliate
from referee.record import Action
from solver.deadline import Deadline
from solver.deterrence.model.afterstate import learn_draw, placements_of
from solver.deterrence.model.view import View
from solver.deterrence.questions.detente import detente_wins
from solver.deterrence.questions.move import prospects
from solver.deterrence.questions.retaliate import weigh_retaliations
from solver.deterrence.questions.strike import sure_strikes
from solver.engine.players import Seat


def move(seat: Seat) -> Action:
    routine = Pass() if Pass() in seat.legal else Draw()
    if not seat.partial_move and not any(
        isinstance(a, Attack | Detente | Concede) for a in seat.legal
    ):
        return routine
    view = View(seat.view, seat.side, Deadline())
    if seat.partial_move:
        return _placement(view, seat)
    if Concede() in seat.legal:
        answers = weigh_retaliations(view).retaliations
        return Retaliate(max(answers, key=lambda answer: answer.wins).source)
    safe = [Attack(strike.source) for strike in sure_strikes(view)]
    if Detente() in seat.legal and detente_wins(view) == view.worlds:
        safe.append(Detente())
    return next((action for action in safe if action in seat.legal), routine)


def _placement(view: View, seat: Seat) -> Place:
    learn_draw(view, seat.partial_move["drew"], seat.partial_move["redrew"])
    is_last = view.table.constructions + 1 == LAST_CONSTRUCTION

    def merit(placement: Place) -> tuple[int, ...]:
        then = prospects(view.adding(placement.city, [placement.placed]))
        war = (then.safe, -then.threat_wins, then.strike_wins)
        return (then.detente_wins,) if is_last else (*war, then.detente_wins)

    placements = placements_of(view.table, seat.side, seat.partial_move["drew"])
    return max((Place(piece, city) for piece, city in placements), key=merit)
