"""The answers to `strike` and `batteries` in words."""

from fractions import Fraction

from brink.document.model import Block, Bullets, Document, Span, Table, Tone
from referee.verdict import CitedFact
from referee.words import cite, counted, listed, percent, side_name, title
from solver.strikes import BatteriesAnswer, BatteryPlan, Defeat, Strike, StrikeAnswer

TONES: dict[str, Tone] = {"safe": "good", "risky": "risky", "losing": "bad"}
_MAY_BE_STOPPED = "The strike itself may be stopped, and then it loses."


def share(count: int, worlds: int) -> str:
    """As in "all 64 worlds", "48 of 64 worlds (75%)"."""
    if worlds == 1:
        return "the only world" if count else "no world"
    if count in (0, worlds):
        return f"{'all' if count else 'none of'} {worlds:,} worlds"
    return f"{count:,} of {worlds:,} worlds ({percent(Fraction(count, worlds))})"


def verdict_of(verdict: str, *, is_allowed: bool) -> Span:
    return Span(verdict, TONES[verdict]) if is_allowed else Span("not yet")


def because(facts: list[CitedFact] | None) -> list[Block]:
    return ["Because:", Bullets([cite(fact) for fact in facts])] if facts else []


def strikes(answer: StrikeAnswer) -> Document:
    """It has a section for each strike."""
    side = side_name(answer.side)
    if not answer.strikes:
        return _no_strike(answer)
    if answer.safe:
        safe = listed((title(s.source) for s in answer.strikes if s.verdict == "safe"), "or")
        headline = f"Yes: the {side} has a safe first strike, from {safe}."
    elif answer.allowed:
        headline = f"No: the {side} has no safe first strike."
    else:
        headline = f"No: the {side} may not attack yet."
    best = max(answer.strikes, key=lambda strike: strike.wins)
    return Document(
        headline,
        verdict_of(best.verdict, is_allowed=answer.allowed),
        reasons=answer.obstacles,
        body=[strike_section(strike, answer) for strike in answer.strikes],
    )


def strike_section(strike: Strike, answer: StrikeAnswer) -> Document:
    name = f"{title(strike.source)} -> {title(strike.target)}, strength {strike.strength}"
    once = "" if answer.allowed else ", once allowed"
    wins = f" It wins in {share(strike.wins, answer.worlds)}." if answer.worlds > 1 else ""
    body: list[Block] = []
    if strike.chance and strike.verdict == "risky":
        body.append(f"Given the draws, its chance is {percent(Fraction(strike.chance))}.")
    if strike.reason == []:
        body.append("It wins whatever the opponent's spaces hold.")
    return Document(
        f"{name}: {strike.verdict}{once}.{wins}",
        verdict_of(strike.verdict, is_allowed=answer.allowed),
        body=[*body, *because(strike.reason), *how_it_loses(strike.defeat)],
    )


def how_it_loses(defeat: Defeat | None) -> list[Block]:
    if defeat is None:
        return []
    rows = [[title(city), ", ".join(pieces)] for city, pieces in defeat.cities.items()]
    return ["It loses on this board:" if rows else "", Table((), rows), Bullets(defeat.steps)]


def batteries(answer: BatteriesAnswer, singular: str, plural: str) -> Document:
    """`singular` and `plural` are the game's word for what stops a missile."""
    if not answer.plans:
        return _no_strike(answer)
    body = [
        Document(
            f"{title(plan.source)} -> {title(plan.target)}: {_advice(plan, singular, plural)}",
            warnings=[_MAY_BE_STOPPED] if plan.hits == "sometimes" else [],
            reasons=[need.text for need in plan.needs],
        )
        for plan in answer.plans
    ]
    if answer.obstacles:
        body.append(Document("The attack is not allowed yet:", reasons=answer.obstacles))
    if (best := best_plan(answer)) is None:
        return Document(verdict=Span("no help"), body=body)
    return Document(verdict=Span(f"add {best.minimum}" if best.minimum else "enough"), body=body)


def best_plan(answer: BatteriesAnswer) -> BatteryPlan | None:
    """Of the strikes that are surest to hit, the one that needs the fewest."""
    plans = [plan for plan in answer.plans if plan.hits != "never" and plan.add is not None]
    return min(plans, key=lambda plan: (plan.hits != "always", plan.minimum), default=None)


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


def _no_strike(answer: StrikeAnswer | BatteriesAnswer) -> Document:
    return Document(
        f"No city of the {side_name(answer.side)} can strike.",
        Span("no strike"),
        reasons=[*answer.lacks.values(), *answer.obstacles],
    )
