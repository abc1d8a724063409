"""The least oil that takes given areas in one Operations phase, whatever support is engaged."""

from collections.abc import Collection, Sequence

from referee.defcon_1.components import PHASE_NUMBERS, TOTAL_WAR, Bloc
from referee.defcon_1.packs.pack import Choice
from referee.defcon_1.state import Table
from referee.errors import Unreadable
from referee.words import counted, listed
from solver.deadline import OutOfTime
from solver.defcon_1.plans import Fallback, Moves, PlanSearch
from solver.defcon_1.questions.staging import DefconInquiry, begin_phase, table_and_bloc
from solver.inquiry import Answer

_SCOPE = "Plans use the units, satellites and passive effects in play"
_UNPROVED = "No sure plan was found, and no defence was found that stops every plan."


class ConquerAnswer(Answer):
    """The answer of `conquer`, about play without the missions and technologies `left_out`.

    `oil` is what the plan costs at worst. It `is_least` if no way of playing promises less.
    """

    side: str
    goal: list[Choice]
    possible: bool
    oil: int | None
    is_least: bool
    moves: Moves
    fallbacks: list[Fallback]
    reason: str | None
    left_out: list[str]


def conquer(
    inquiry: DefconInquiry, area: Sequence[str] = (), objective: str | None = None
) -> ConquerAnswer:
    table, bloc = table_and_bloc(inquiry)
    goal = _goal(table, bloc, area, objective)
    begin_phase(table, bloc, "naval")
    left_out = _left_out(table, bloc)
    table.remark(f"{_SCOPE}, but not {listed(left_out, 'or')}." if left_out else f"{_SCOPE}.")
    if table.kit.has_made_up_links:
        table.rely_on("the links of the map")
    if table.level > TOTAL_WAR:
        table.rely_on_track_length()
    search = PlanSearch(bloc, goal, inquiry.deadline)
    try:
        search.search(table)
    except OutOfTime:
        if (plan := search.best) is None:
            raise
        raise OutOfTime(possible=True, moves=plan.moves, fallbacks=plan.fallbacks) from None
    if plan := search.best:
        is_least, notes = search.is_proved, plan.end.notes
        line = plan.moves, plan.fallbacks
        return ConquerAnswer(
            bloc, goal, True, plan.oil, is_least, *line, None, left_out, notes=notes
        )
    if not search.is_proved:
        raise OutOfTime(_UNPROVED)
    reason = _impossible(table, bloc, search.guards)
    return ConquerAnswer(bloc, goal, False, None, True, [], [], reason, left_out, notes=table.notes)


def _goal(table: Table, bloc: Bloc, typed: Sequence[str], objective: str | None) -> list[Choice]:
    kit, choices = table.kit, []
    if isinstance(typed, str):
        raise Unreadable('"area" is a list of names')
    areas = [area for name in typed for area in kit.names.areas(name)]
    if seas := [place for place in areas if place in kit.seas]:
        raise Unreadable(f"{seas[0]} is a sea, and only land is controlled")
    if objective is not None:
        key = kit.names.read(objective, "objective", bloc)
        card = kit.boards[bloc].objectives[key]
        table.rely_on_objective(bloc, key)
        areas += [*card.areas, *([kit.cores[bloc]] if bloc in kit.cores else [])]
        choices = card.choices
    elif not areas:
        raise Unreadable("say what is to be taken, with --area or --objective")
    areas = list(dict.fromkeys(areas))
    return [Choice(len(areas), areas), *choices] if areas else choices


def _left_out(table: Table, bloc: Bloc) -> list[str]:
    """What the bloc could still play in this phase, besides its units."""
    power, technologies = table.powers[bloc], table.kit.boards[bloc].technologies
    found = [f"the mission {card}" for card in power.hand.cards if card]
    if unseen := power.hand.size - len(found):
        found.append(counted(unseen, "unseen mission"))
    for key in power.developed:
        action = technologies[key].action
        is_timely = action and (not action.phases or PHASE_NUMBERS["naval"] in action.phases)
        if technologies[key].text or (is_timely and key not in power.used):
            found.append(f"the technology {key}")
    if (bonus := table.bonus) and bonus.bloc == bloc and any(each.rewards for each in bonus.picks):
        found.append(f"the rewards of {bonus.source}")
    return found


def _impossible(table: Table, bloc: Bloc, guards: Collection[str] | None) -> str:
    oil = table.powers[bloc].resources["oil"]
    means = f"No order of moves does it with {bloc}'s units and {oil} oil at DEFCON {table.level}"
    if guards is None:
        return f"{means}: the defenders have an answer to each."
    if not guards:
        return f"{means}, even if no defender engages any support."
    places = listed(guards, "or")
    return f"{means}, if the defenders engage support whenever they are behind in {places}."
