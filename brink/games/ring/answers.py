"""The answers to `strike` and `batteries` in words."""

from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from brink.document import screen
from brink.wording.verdicts import cite
from referee.words import counted, listed, percent, side_name, title
from solver.strikes import BatteriesAnswer, BatteryPlan, Defeat, Strike, StrikeAnswer

VERDICT_STYLES = {"safe": "bold green", "risky": "bold yellow", "losing": "bold red"}


def share(count: int, worlds: int) -> str:
    """As in "all 64 worlds", "48 of 64 worlds (75%)"."""
    if worlds == 1:
        return "the only world" if count else "no world"
    if count in (0, worlds):
        return f"{'all' if count else 'none of'} {worlds:,} worlds"
    return f"{count:,} of {worlds:,} worlds ({percent(Fraction(count, worlds))})"


def strikes(answer: StrikeAnswer) -> RenderableType:
    each = (part for strike in answer.strikes for part in ("", strike_text(strike, answer)))
    return Group(strikes_in_short(answer), *each)


def strikes_in_short(answer: StrikeAnswer) -> RenderableType:
    side = side_name(answer.side)
    if not answer.strikes:
        return _no_strike(answer)
    if answer.safe:
        safe = listed((title(s.source) for s in answer.strikes if s.verdict == "safe"), "or")
        first = f"Yes: the {side} has a safe first strike, from {safe}."
    elif answer.allowed:
        first = f"No: the {side} has no safe first strike."
    else:
        first = f"No: the {side} may not attack yet."
    return Group(screen.heading(first), screen.bullets(answer.obstacles))


def strike_text(strike: Strike, answer: StrikeAnswer) -> RenderableType:
    name = f"{title(strike.source)} -> {title(strike.target)}, strength {strike.strength}: "
    verdict = strike.verdict + ("" if answer.allowed else ", once allowed")
    wins = f". It wins in {share(strike.wins, answer.worlds)}." if answer.worlds > 1 else "."
    details: list[RenderableType] = []
    if strike.chance and strike.verdict == "risky":
        details.append(f"Given the draws, its chance is {percent(Fraction(strike.chance))}.")
    if strike.reason:
        details += ["Because:", screen.bullets(map(cite, strike.reason))]
    elif strike.reason is not None:
        details.append("It wins whatever the opponent's spaces hold.")
    if strike.defeat:
        details.append(defeat_text(strike.defeat))
    line = Text.assemble(name, (verdict, VERDICT_STYLES[strike.verdict]), wins)
    return Group(line, screen.indented(*details))


def defeat_text(defeat: Defeat) -> RenderableType:
    board = screen.table("", "")
    board.show_header = False
    for city, pieces in defeat.cities.items():
        board.add_row(title(city), ", ".join(pieces))
    shown = ["It loses on this board:", screen.indented(board)] if defeat.cities else []
    return Group(*shown, screen.bullets(defeat.steps))


def batteries(answer: BatteriesAnswer, singular: str, plural: str) -> RenderableType:
    """`singular` and `plural` are the game's word for what stops a missile."""
    if not answer.plans:
        return _no_strike(answer)
    parts: list[RenderableType] = []
    for plan in answer.plans:
        name = f"{title(plan.source)} -> {title(plan.target)}"
        parts += ["", screen.heading(f"{name}: {_advice(plan, singular, plural)}")]
        if plan.hits == "sometimes":
            parts.append(screen.indented("The strike itself may be stopped, and then it loses."))
        parts.append(screen.indented(screen.bullets(need.text for need in plan.needs)))
    if answer.obstacles:
        parts += ["", "The attack is not allowed yet:", screen.bullets(answer.obstacles)]
    return Group(*parts[1:])


def _advice(plan: BatteryPlan, singular: str, plural: str) -> str:
    if plan.hits == "never":
        return f"the strike is always stopped, so it loses and no {singular} helps."
    if plan.minimum is None or plan.add is None:
        return f"the {plural} that would stop every retaliation do not fit."
    if plan.minimum == 0:
        return "every retaliation is stopped already."
    return f"add {additions(plan.add, singular, plural)}. No fewer will do."


def additions(add: dict[str, int], singular: str, plural: str) -> str:
    total = counted(sum(add.values()), singular, plural)
    if len(add) == 1:
        return f"{total} in {title(*add)}"
    return f"{total}, " + listed(f"{number} in {title(city)}" for city, number in add.items())


def _no_strike(answer: StrikeAnswer | BatteriesAnswer) -> RenderableType:
    first = screen.heading(f"No city of the {side_name(answer.side)} can strike.")
    return Group(first, screen.bullets([*answer.lacks.values(), *answer.obstacles]))
