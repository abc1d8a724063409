"""The questions of Deterrence 2X62: their flags, and their answers in words."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from brink.document.model import Block, Bullets, Document, Fold, Span
from brink.games.best_move import AHEAD, BUDGET_FLAGS, SUMMARY, best_move
from brink.games.presenter import Flag, Question
from brink.games.ring import wording as ring
from brink.games.ring.wording import opponent, strikes
from referee.deterrence_2x62.record import describe_turn
from referee.words import counted, listed, sentence, side_name, title
from solver.strikes import BatteriesAnswer

if TYPE_CHECKING:
    from solver.deterrence_2x62.questions.defend import Cause, DefendAnswer
    from solver.deterrence_2x62.questions.strike import CardPlan, CardsAnswer
    from solver.deterrence_2x62.questions.win import WinAnswer

THREATS_SHOWN = 3


def batteries(answer: BatteriesAnswer | CardsAnswer) -> Document:
    if isinstance(answer, BatteriesAnswer):
        return ring.batteries(answer, "battery", "batteries")
    within = f"within {counted(answer.within, 'turn')}"
    plans = [plan for plan in answer.plans if plan.line]
    if not plans:
        headline = f"No cards give the {side_name(answer.side)} a winning strike {within}."
        return Document(headline, reasons=answer.obstacles)
    body: list[Block] = [_plan(plan, is_best=plan is plans[0]) for plan in plans]
    if none := [title(plan.source) for plan in answer.plans if not plan.line]:
        body.append(f"No plan {within} strikes from {listed(none, 'or')}.")
    return Document(body=[*body, "Each plan takes it that the opponent stands still."])


def win(answer: WinAnswer) -> Document:
    side, other = side_name(answer.side), opponent(answer.side)
    if answer.turns is None:
        within = counted(answer.within, "turn")
        return Document(f"The {side} cannot force a win within {within}.")
    when = "in this turn" if answer.turns == 1 else f"in {answer.turns} turns, and no sooner"
    line = [f"{who}: {describe_turn(t)}." for who, t in zip(cycle([side, other]), answer.main_line)]
    body = [Document("Main line:", body=[Bullets(line, numbered=True), f"{answer.ending}."])]
    if defences := sum(len(reply.defences) for reply in answer.replies):
        intro = f"The {other} has {counted(defences, 'distinct defence')}."
        if len(answer.summary) > 1:
            intro += " Take the first case that fits:"
        body.append(Document(intro, reasons=answer.summary))
    return Document(f"The {side} can force a win {when}.", Span("wins", "good"), body=body)


def defend(answer: DefendAnswer) -> Document:
    side, other = side_name(answer.side), opponent(answer.side)
    known = " with the cards that have been seen" if answer.unseen else ""
    stops, turns = len(answer.stops), f"the {side}'s {counted(answer.turns, 'distinct turn')}"
    if answer.threatened:
        how = ":" if answer.threats else " on the final score."
        headline, verdict = f"The {other} threatens to win{how}", Span("yes", "bad")
        verb = "stops" if stops < 2 else "stop"
        count = f"Of {turns}, {stops or 'none'} {verb} every win{known}."
    else:
        headline = f"The {other} threatens no win in its next turn{known}."
        verdict = Span("none seen") if answer.unseen else Span("none", "good")
        count = f"Of {turns}, {answer.turns - stops or 'none'} would give it one."
    if answer.causes[1:]:
        count += " Take the first reason that fits:"
    unseen = answer.unseen and f"Other threats may lie in what was not seen: {answer.unseen}."
    return Document(
        headline,
        verdict,
        reasons=[_cause(cause, Fold(THREATS_SHOWN)) for cause in answer.threat_causes],
        body=[Document(count, reasons=[_cause(cause) for cause in answer.causes]), unseen or ""],
    )


def _plan(plan: CardPlan, *, is_best: bool) -> Document:
    cost = f"{counted(plan.minimum or 0, 'card')}, {counted(plan.turns or 0, 'turn')}"
    name = f"{title(plan.source)} -> {title(plan.target or '')}"
    steps = plan.steps[: None if is_best else 1]
    if spare := [f"{build.card} in {title(build.city)}" for build in plan.spare]:
        steps.append(f"Played only because a turn must use its actions: {listed(spare)}.")
    turns = Bullets([sentence(describe_turn(turn)) for turn in plan.line], numbered=True)
    return Document(f"{name}: {cost}.", body=[turns, Bullets(steps)])


def _cause(cause: Cause, fold: Fold | None = None) -> Document:
    why = sentence(f"{cause.text} ({counted(cause.turns, 'turn')})")
    return Document(why, body=[Bullets([sentence(way) for way in cause.ways], fold=fold)])


QUESTIONS = (
    Question("move", SUMMARY, best_move, BUDGET_FLAGS),
    AHEAD,
    Question("strike", "Would a first strike win now?", strikes),
    Question(
        "batteries",
        "The fewest batteries, or real cards, that make a strike win.",
        batteries,
        (
            Flag("cards", bool, "Plan with real cards, while the opponent stands still."),
            Flag("market", bool, "With --cards: the plan may buy from the market too."),
            Flag("turns", int, "With --cards: the longest plan, by default 3 turns.", "N"),
        ),
    ),
    Question(
        "win",
        "The shortest forced win of the side to move, with open hands.",
        win,
        (Flag("turns", int, "The most turns of its own that it may take, by default 2.", "N"),),
    ),
    Question(
        "defend",
        "What the opponent threatens next turn, and every turn that stops it.",
        defend,
        (Flag("open_hand", bool, "Use every card in the file, seen or not."),),
    ),
)
