"""Each side's decisions beside the engine's plans, on what that side knew."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.tracks import SEES_HEADLINE
from solver.deadline import Deadline
from solver.engine.best_move import Budget, Candidate, Meter
from solver.review.model import JUDGEMENTS, DecisionToGrade
from solver.twilight_struggle.engine.advice import MOST_PLANS, plans_for
from solver.twilight_struggle.engine.plans import BEYOND_A_PLAN, Plan
from solver.twilight_struggle.engine.search import race_of
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.lines import Line, PlannedMove, as_planned, has_dice
from solver.twilight_struggle.review.evidence import Evidence
from solver.twilight_struggle.review.history import MadeMove
from solver.twilight_struggle.standpoint import Standpoint, playable

# The plans that a decision is set beside: two, and one more for so much effort.
_FEWEST_RIVALS, _EFFORT_A_RIVAL = 2, 144
# The set-up is left out, and so are a second realignment and the cards that an event discards.
_GRADED = ("headline", "round", "use", "ops", "influence", "war", "option", "defcon", "fetch")


def decisions(evidence: Evidence, side: Superpower) -> Iterator[DecisionToGrade]:
    for number, standpoint, line in choices(evidence, side):
        yield DecisionToGrade(number, side, partial(compare, standpoint, line))


def choices(evidence: Evidence, side: Superpower) -> Iterator[tuple[int, Standpoint, Line]]:
    """Each is a run of the side's moves, up to a die or a choice of the opponent."""
    history = evidence.history
    record, lines = playable(history.record), dict(_lines(history.made, side))
    view = Standpoint.at_end_of(replace(record, moves=[]), side).view
    unseen_headline = None
    for number, move in enumerate(record.moves[: history.moves], 1):
        if number in lines:
            hand = evidence.hindsight.hand(side, number - 1)
            yield number, Standpoint(unseen_headline or view.copy(), side, hand), lines[number]
        if not isinstance(move, do.Hand):
            table = view.table
            is_unseen = isinstance(move, do.Headline) and not table.waiting_headlines
            is_unseen &= not table.has_ability(side, SEES_HEADLINE)
            unseen_headline = view.copy() if is_unseen else None
        if not (isinstance(move, do.Hand) and move.by == OPPONENT[side]):
            view.make(move)


def _lines(made: Sequence[MadeMove], side: Superpower) -> Iterator[tuple[int, list[do.Action]]]:
    line: list[do.Action] = []
    for each in made:
        ask, move = each.before.ask, each.move
        is_own = (ask.picker or move.by) == side and ask.topic not in ("contest", "sift")
        is_next = ask.topic in BEYOND_A_PLAN or each.before.may_have_held is not None
        if not is_own or is_next or (line and (has_dice(line[-1]) or line[-1].do == "headline")):
            line = []
        if line:
            line.append(as_planned(move))
        elif is_own and ask.topic in _GRADED and _had_a_choice(each):
            yield each.number, (line := [as_planned(move)])


def _had_a_choice(made: MadeMove) -> bool:
    ask, move = made.before.ask, made.move
    is_unseen = isinstance(move, do.Choose) and move.option is None
    return not (is_unseen or (ask.topic == "war" and len(ask.choices) == 1))


def compare(
    standpoint: Standpoint, line: Line, budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    """The best plan and the one played. Their margins are those of the gap between them."""
    meter, worlds = Meter(budget, deadline), Worlds.of(standpoint, budget.seed)
    rivals = min(_FEWEST_RIVALS + (budget.effort or 0) // _EFFORT_A_RIVAL, MOST_PLANS)
    plans = [*plans_for(standpoint, worlds, rivals, deadline)]
    if plans[0].moves == line:
        del plans[1:]
    elif all(plan.moves != line for plan in plans):
        plans.append(Plan(line))
    played = [plan.moves for plan in plans].index(line)
    race = race_of(plans, worlds, standpoint.side, unbiased=played)
    race.run_while_in_doubt(meter, played, min(JUDGEMENTS.values()))
    (chances, _), margins = race.estimates(), race.margins_of_the_gaps()
    ask = standpoint.view.table.ask
    best, made = (
        PlannedMove.rated(ask, plans[at].moves, chances[at], margins[at])
        for at in (int(chances.argmax()), played)
    )
    return best, made
