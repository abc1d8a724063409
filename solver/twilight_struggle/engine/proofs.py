"""What the exact solver settles before any search: a sure win, and the ways through the turn."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from referee.errors import Illegal, Unreadable
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import SCORING, Card
from referee.twilight_struggle.rules.cardplay import UN
from referee.twilight_struggle.steps import PASS, PLAY, USE, Step
from solver.deadline import Deadline, OutOfTime
from solver.twilight_struggle.engine.danger import LOWER_DEFCON
from solver.twilight_struggle.engine.plans import LEAST_LIKING, Plan, Planner
from solver.twilight_struggle.engine.playouts import points
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.lines import every_roll
from solver.twilight_struggle.questions.survive import survival
from solver.twilight_struggle.survival.plays import PlannedPlay
from solver.twilight_struggle.win.analysis import ALMOST_SURE, Analysis
from solver.twilight_struggle.win.line import Win

# The work for a proof. It is not a time, so an effort repeats exactly.
MOST_NODES = 3000
_SAFETY = {"losing": 0, "risky": 1, "safe": 2}
_ORDERED = ("headline", "round", "use")


def sure_win(
    view: Branch, winner: Superpower, held: Collection[Card], deadline: Deadline
) -> Win | None:
    """Within the action round under way, whatever the dice and the unseen cards."""
    if not view.table.round or view.table.may_have_held is not None:
        return None
    try:
        analysis = Analysis(view.record(), winner, 1, deadline, held, most_nodes=MOST_NODES)
        win = analysis.best(above=ALMOST_SURE)
    except OutOfTime:
        deadline.remaining()  # The question's own time limit must still end it.
        return None
    return win if win.chance == 1 else None


def survivable(
    plans: Sequence[Plan], planner: Planner, worlds: Worlds, side: Superpower, deadline: Deadline
) -> Sequence[Plan]:
    """The plans that leave `solve survive` as good an answer as it has now, or else its own."""
    hand, ask = worlds.deck.hands[side], worlds.view.table.ask
    is_harmless = (LOWER_DEFCON | SCORING.keys()).isdisjoint([*hand.known, ask.card])
    if hand.hidden or worlds.begun or is_harmless or ask.topic not in _ORDERED:
        return plans
    view = worlds.view.copy()
    view.make(do.Hand(side, sorted(hand.known)))
    now = survival(view.table, side, deadline)
    if not now.order:
        return plans
    least = _SAFETY[now.verdict]
    kept = [plan for plan in plans if _safety(view, plan, side, deadline) >= least]
    return kept or [planner.beginning_with(_steps_of(now.order[0]), LEAST_LIKING)]


def _safety(view: Branch, plan: Plan, side: Superpower, deadline: Deadline) -> int:
    """With the lowest die, which no way through the turn may count on bettering."""
    after = view.copy()
    with suppress(Illegal, Unreadable):
        for move in plan.moves:
            after.make(every_roll(move)[0])
        table = after.table
        if table.result or table.final_result:
            is_lost = not points(table, side) and not table.final_result
            return _SAFETY["losing" if is_lost else "safe"]
        if table.may_have_held is None and not table.deck.hands[side].hidden:
            return _SAFETY[survival(table, side, deadline).verdict]
    return _SAFETY["safe"]


def _steps_of(play: PlannedPlay) -> list[Step]:
    lift: list[Step] = [steps.Lift(play.lifts)] if play.lifts else []
    if play.card is None:
        return [*lift, PASS]
    ways: dict[str, list[Step]] = {
        "headline": [steps.Headline(play.card)],
        "escape": [steps.Discard(play.card)],
        "un-intervention": [PLAY[UN], USE["event"], PLAY[play.card]],
        "event": [PLAY[play.card], USE["event"]],
        "space": [PLAY[play.card], USE["space"]],
        "ops": [PLAY[play.card]],
    }
    return [*lift, *ways[play.use]]
