"""Objectives, the scenarios' goals, and the ranking."""

from collections import Counter
from collections.abc import Sequence
from operator import countOf

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import OBJECTIVES_DEALT, Bloc
from referee.defcon_1.moves import Reveal
from referee.defcon_1.packs.pack import Objective
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.verdict import UNFINISHED, Result
from referee.words import counted, listed

_SCENARIO, _OBJECTIVE = "scenario", "objective"


def hold_objectives(table: Table, bloc: Bloc, objectives: Sequence[str | None]) -> None:
    if len(objectives) > table.variant.objectives:
        most = counted(table.variant.objectives, "objective")
        raise Illegal(table.variant.rule, f"{bloc} has {most} at most, not {len(objectives)}.")
    for key, copies in Counter(filter(None, objectives)).items():
        if copies > 1:
            raise Illegal(rule.OBJECTIVES, f"{bloc} has only one card {key}.")
        require_fair_objective(table, bloc, key)
    table.powers[bloc].objectives = tuple(objectives)


def require_fair_objective(table: Table, bloc: Bloc, key: str) -> None:
    """An objective that the bloc could have been dealt in this mode."""
    objective = table.kit.boards[bloc].objectives[key]
    target, mode = objective.against, table.options.mode
    if len(table.powers) < 5:
        table.rely(objective, "against", f"the target of {bloc}'s objective {key}")
    if not _is_fair(table, objective):
        aim = f"{target}, which is not played" if target else "no bloc, as this mode requires"
        table.foul(table.variant.rule, f"{bloc}'s objective {key} is aimed at {aim}.")
    for other, power in table.powers.items() if mode == "circle-of-death" else ():
        for known in filter(None, power.objectives if other != bloc else ()):
            theirs = table.kit.boards[other].objectives[known].against
            if theirs == target or (theirs == bloc and target == other):
                aims = f"{bloc} aims at {target} and {other} at {theirs}"
                table.foul(rule.CIRCLE, f"{aims}, so the three do not form a circle.")


def _is_fair(table: Table, objective: Objective) -> bool:
    target = objective.against
    return target in table.powers or (target is None and table.options.mode == "strategy")


def objective_points(table: Table, bloc: Bloc, objective: Objective) -> tuple[int, int]:
    """The bloc's points towards an objective, and the points for all of it."""

    def held(areas: list[str]) -> int:
        return countOf(map(table.owner.get, areas), bloc)

    chosen = sum(min(choice.count, held(choice.among)) for choice in objective.choices)
    to_choose = sum(choice.count for choice in objective.choices)
    return 2 * held(objective.areas) + chosen, 2 * len(objective.areas) + to_choose


def holds_its_core(table: Table, bloc: Bloc) -> bool:
    """A pack of a few areas may have no core area to lose."""
    core = table.kit.cores.get(bloc)
    return core is None or table.owner.get(core) == bloc


def wins_by(table: Table, bloc: Bloc, key: str) -> bool:
    points, full = objective_points(table, bloc, table.kit.boards[bloc].objectives[key])
    return points == full and holds_its_core(table, bloc)


def check(table: Table) -> None:
    """End the game if the map gives somebody the win. The active bloc is looked at first."""
    for bloc in dict.fromkeys((*table.queue[:1], *table.initiative)):
        if table.result or bloc in table.gone:
            continue
        if table.variant.teams:
            _check_scenario(table, bloc)
        else:
            _check_objectives(table, bloc)


def _check_objectives(table: Table, bloc: Bloc) -> None:
    power = table.powers[bloc]
    for key in filter(None, power.objectives):
        if wins_by(table, bloc, key):
            _win(table, bloc, key)
            return
    for key in table.kit.boards[bloc].objectives if None in power.objectives else ():
        if wins_by(table, bloc, key):
            power.fulfilled.setdefault(key, table.move)
    if power.fulfilled and _must_hold_a_fulfilled_objective(table, bloc):
        cards = listed(power.fulfilled, "or")
        table.explain(rule.VICTORY, f"{bloc} has fulfilled {cards}, and must hold such a card.")
        table.result = Result("win", (bloc,), _OBJECTIVE, _ranking(table, (bloc,)))


def _must_hold_a_fulfilled_objective(table: Table, bloc: Bloc) -> bool:
    """Whether too few others are left for its unseen cards to be. That takes a whole deck."""
    power, deck = table.powers[bloc], table.kit.boards[bloc].objectives
    possible = [key for key in deck if key not in power.objectives and _is_fair(table, deck[key])]
    others = [key for key in possible if key not in power.fulfilled]
    is_forced = len(others) < power.objectives.count(None) <= len(possible)
    if not is_forced or len(deck) < OBJECTIVES_DEALT:
        return False
    for key in possible:
        table.rely_on_objective(bloc, key)
    return True


def _check_scenario(table: Table, bloc: Bloc) -> None:
    team = table.team(bloc)
    for goal in _goals(table, team):
        if goal and all(table.owner.get(area) in team for area in goal):
            table.explain(
                table.variant.rule, f"The side of {listed(team)} controls {listed(goal)}."
            )
            table.result = Result("win", tuple(b for b in team if b not in table.gone), _SCENARIO)


def _goals(table: Table, team: Sequence[Bloc]) -> list[list[str]]:
    kit = table.kit
    if table.variant.divided:
        return []
    if table.options.mode == "oil-monopoly" and "NAM" not in team:
        mains = [key for key, area in kit.areas.items() if area.main == "NAM"]
        if any(kit.areas[area].makes_up("resources") for area in mains):
            table.rely_on("which main areas of NAM have oil")
        return [[area for area in mains if "oil" in kit.icons(area)]]
    return [kit.core_territory(enemy) for enemy in table.powers if enemy not in team]


def reveal(table: Table, move: Reveal) -> None:
    bloc, key, power = move.by, move.objective, table.powers[move.by]
    if key not in power.objectives:
        if None not in power.objectives:
            held = listed(power.objectives) or "none"
            raise Illegal(rule.OBJECTIVES, f"{key} is not an objective of {bloc}: it has {held}.")
        require_fair_objective(table, bloc, key)
        at = power.objectives.index(None)
        power.objectives = (*power.objectives[:at], key, *power.objectives[at + 1 :])
    if (since := power.fulfilled.get(key, table.last_play)) < table.last_play:
        when = f"at move {since}" if since else "from the start"
        table.foul(rule.VICTORY, f"{bloc} had fulfilled {key} {when}, which ended the game.")
    if table.result is None and wins_by(table, bloc, key):
        _win(table, bloc, key)
    elif table.result is None:
        table.foul(rule.VICTORY, f"{bloc} does not win by {key}: {_shortfall(table, bloc, key)}.")
    elif table.result.ended_by == _OBJECTIVE:
        table.result = replace(table.result, score=_ranking(table, table.result.winners))


def _shortfall(table: Table, bloc: Bloc, key: str) -> str:
    objective = table.kit.boards[bloc].objectives[key]
    table.rely_on_objective(bloc, key)
    lacks = [area for area in objective.areas if table.owner.get(area) != bloc]
    for choice in objective.choices:
        held = sum(table.owner.get(area) == bloc for area in choice.among)
        if held < choice.count:
            lacks.append(f"{choice.count - held} more of {listed(choice.among, 'or')}")
    if not holds_its_core(table, bloc):
        lacks.append(f"its core area, {table.kit.cores[bloc]}")
    return f"it lacks {'; '.join(lacks)}"


def _win(table: Table, bloc: Bloc, key: str) -> None:
    table.explain(rule.VICTORY, f"{bloc} controls its core area and all that {key} asks for.")
    table.result = Result("win", (bloc,), _OBJECTIVE, _ranking(table, (bloc,)))


def _ranking(table: Table, winners: Sequence[str]) -> dict[str, int]:
    """The better objective counts, in whole percent. A bloc that shows none has no score."""
    scores: dict[str, int] = {}
    for bloc, power in table.powers.items():
        for key in filter(None, power.objectives):
            objective = table.kit.boards[bloc].objectives[key]
            table.rely_on_objective(bloc, key)
            share = _share(table, bloc, key)
            scores[bloc] = max(scores.get(bloc, 0), share)
            if bloc not in winners:
                points, full = objective_points(table, bloc, objective)
                text = f"{bloc} has {points} of {full} points on {key}: {share}%."
                table.explain(rule.RANKING, text)
    return scores


def _share(table: Table, bloc: Bloc, key: str) -> int:
    points, full = objective_points(table, bloc, table.kit.boards[bloc].objectives[key])
    return 100 * points // full


def endings(table: Table) -> list[Result]:
    """Every way in which the game may stand, given what the record leaves unseen."""
    if table.result is None:
        return [UNFINISHED]
    presumed = {table.owner.get(area) for area in table.unseen_control - table.stated}
    if table.result.ended_by in (_OBJECTIVE, _SCENARIO) and presumed & set(table.result.winners):
        return [table.result, UNFINISHED]
    return [table.result, *_as_claimed(table)]


def _as_claimed(table: Table) -> list[Result]:
    """The ranking that the record claims, if it differs only as unseen objectives could make it."""
    if table.result is None or table.result.score is None:
        return []
    known, score = table.result.score, dict(table.result.score)
    for bloc, claimed in table.claimed_score.items():
        if bloc in table.powers and None in table.powers[bloc].objectives:
            shares = (_share(table, bloc, key) for key in table.kit.boards[bloc].objectives)
            if claimed >= known.get(bloc, 0) and claimed in shares:
                score[bloc] = claimed
    is_as_claimed = all(score.get(bloc) == points for bloc, points in table.claimed_score.items())
    return [replace(table.result, score=score)] if is_as_claimed and score != known else []


def winning_objectives(table: Table) -> dict[Bloc, str]:
    """The objective that won the game, which its holder shows to all."""
    if table.result is None or table.result.ended_by != _OBJECTIVE:
        return {}
    return {
        bloc: key
        for bloc, power in table.powers.items()
        for key in reversed(power.objectives)
        if bloc in table.result.winners and key and wins_by(table, bloc, key)
    }
