"""The answers about Deterrence 2X62 in words."""

from collections.abc import Sequence
from itertools import cycle

from rich.console import Group, RenderableType

from brink.document import screen
from brink.games.ring import answers as ring
from referee.deterrence_2x62.record import describe_turn
from referee.record import OPPONENT, superpower
from referee.words import counted, listed, sentence, side_name, title
from solver.deterrence_2x62.questions.causes import Cause
from solver.deterrence_2x62.questions.defend import DefendAnswer
from solver.deterrence_2x62.questions.preparation import CardPlan, CardsAnswer
from solver.deterrence_2x62.questions.win import WinAnswer
from solver.strikes import BatteriesAnswer

THREATS_SHOWN = 3


def batteries(answer: BatteriesAnswer | CardsAnswer) -> RenderableType:
    if isinstance(answer, BatteriesAnswer):
        return ring.batteries(answer, "battery", "batteries")
    within = f"within {counted(answer.within, 'turn')}"
    plans = [plan for plan in answer.plans if plan.line]
    parts = [part for plan in plans for part in _plan(plan, is_best=plan is plans[0])]
    if not parts:
        first = f"No cards give the {side_name(answer.side)} a winning strike {within}."
        return Group(screen.heading(first), screen.bullets(answer.obstacles))
    if none := [title(plan.source) for plan in answer.plans if not plan.line]:
        parts.append(f"No plan {within} strikes from {listed(none, 'or')}.")
    return Group(*parts, "Each plan takes it that the opponent stands still.")


def win(answer: WinAnswer) -> RenderableType:
    side, other = _sides(answer.side)
    if answer.turns is None:
        within = counted(answer.within, "turn")
        return screen.heading(f"The {side} cannot force a win within {within}.")
    when = "in this turn" if answer.turns == 1 else f"in {answer.turns} turns, and no sooner"
    line = [f"{who}: {describe_turn(t)}." for who, t in zip(cycle([side, other]), answer.main_line)]
    parts: list[RenderableType] = [screen.heading(f"The {side} can force a win {when}."), ""]
    parts += ["Main line:", _numbered(line), screen.indented(f"{answer.ending}.")]
    if defences := sum(len(reply.defences) for reply in answer.replies):
        intro = f"The {other} has {counted(defences, 'distinct defence')}."
        if len(answer.summary) > 1:
            intro += " Take the first case that fits:"
        parts += ["", intro, screen.indented(screen.bullets(answer.summary))]
    return Group(*parts)


def defend(answer: DefendAnswer) -> RenderableType:
    side, other = _sides(answer.side)
    known = " with the cards that have been seen" if answer.unseen else ""
    stops, turns = len(answer.stops), f"the {side}'s {counted(answer.turns, 'distinct turn')}"
    parts: list[RenderableType]
    if answer.threatened:
        how = ":" if answer.threats else " on the final score."
        parts = [screen.heading(f"The {other} threatens to win{how}")]
        parts += [*(_cause(cause, THREATS_SHOWN) for cause in answer.threat_causes), ""]
        verb = "stops" if stops < 2 else "stop"
        count = f"Of {turns}, {stops or 'none'} {verb} every win{known}."
    else:
        parts = [screen.heading(f"The {other} threatens no win in its next turn{known}.")]
        count = f"Of {turns}, {answer.turns - stops or 'none'} would give it one."
    parts.append(f"{count} Take the first reason that fits:" if answer.causes[1:] else count)
    parts += [_cause(cause, len(cause.ways)) for cause in answer.causes]
    if answer.unseen:
        parts += ["", f"Other threats may lie in what was not seen: {answer.unseen}."]
    return Group(*parts)


def _plan(plan: CardPlan, *, is_best: bool) -> list[RenderableType]:
    cost = f"{counted(plan.minimum or 0, 'card')}, {counted(plan.turns or 0, 'turn')}"
    name = f"{title(plan.source)} -> {title(plan.target or '')}"
    steps = plan.steps[: None if is_best else 1]
    if spare := [f"{build.card} in {title(build.city)}" for build in plan.spare]:
        steps.append(f"Played only because a turn must use its actions: {listed(spare)}.")
    turns = _numbered([sentence(describe_turn(turn)) for turn in plan.line])
    return [screen.heading(f"{name}: {cost}."), turns, screen.indented(screen.bullets(steps)), ""]


def _cause(cause: Cause, most_shown: int) -> RenderableType:
    lines = [sentence(way) for way in cause.ways[:most_shown]]
    if more := len(cause.ways) - len(lines):
        lines.append(f"And {more} more, which --json lists.")
    why = sentence(f"{cause.text} ({counted(cause.turns, 'turn')})")
    return screen.indented(why, screen.indented(screen.bullets(lines)))


def _numbered(lines: Sequence[str]) -> RenderableType:
    return screen.indented(*(screen.bullets([text], f"{n}.") for n, text in enumerate(lines, 1)))


def _sides(side: str) -> tuple[str, str]:
    return side_name(side), side_name(OPPONENT[superpower(side)])
