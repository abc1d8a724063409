"""What both Deterrence games say alike: the ring in ASCII, strikes, batteries and the count."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from brink.document.model import Block, Bullets, Diagram, Document, Span, Table, Tone
from referee.record import OPPONENT, superpower
from referee.ring import Ring, Salvo
from referee.verdict import CitedFact, Verdict
from referee.words import cite, counted, listed, percent, side_name, title
from solver.strikes import BatteriesAnswer, BatteryPlan, Defeat, Strike, StrikeAnswer

SIDE_TONES: dict[str, Tone] = {"usa": "blue", "ussr": "red"}
_OCCASIONS = {
    "detente": "Détente was declared",
    "bag": "the bag ran out",
    "peace": "peace was declared",
    "deck": "the last turn is over",
}
TONES: dict[str, Tone] = {"safe": "good", "risky": "risky", "losing": "bad"}
_MAY_BE_STOPPED = "The strike itself may be stopped, and then it loses."


def ring_board(ring: Ring[Any], parts: Sequence[Block], salvos: Sequence[Salvo[Any]]) -> Document:
    outcomes = [f"{salvo}: {'a hit' if salvo.hits else 'no hit'}." for salvo in salvos]
    return Document(body=[_diagram(ring), *parts, *outcomes])


def opponent(side: str) -> str:
    return side_name(OPPONENT[superpower(side)])


def _diagram(ring: Ring[Any]) -> Diagram:
    """Two rows joined at both ends. The arrows show which way each city's ranges count."""
    rows = {"usa": ring.of["usa"], "ussr": ring.of["ussr"][::-1]}
    widths = [max(map(len, column)) for column in zip(*rows.values(), strict=True)]

    def row(side: str, corner: str) -> tuple[Span, ...]:
        names = [
            Span(title(city).center(width), SIDE_TONES[side])
            for city, width in zip(rows[side], widths, strict=True)
        ]
        links = map(Span, [f"{side.upper():5}{corner}-<- ", " -<- ", " --- ", " ->- "])
        return *chain(*zip(links, names, strict=True)), Span(f" ->-{corner}")

    top, bottom = row("usa", "."), row("ussr", "'")
    length = sum(len(span.text) for span in top)
    return Diagram([top, f"{'|':>6}{'|':>{length - 6}}", bottom])


def city_name(ring: Ring[Any], city: str) -> Span:
    return Span(title(city), SIDE_TONES[ring.owner[city]])


def describe_targets(targets: Sequence[str | None], most_listed: int) -> str:
    if len(targets) > most_listed:
        return "not known"
    return listed((title(target) if target else "no enemy" for target in targets), "or")


def count_reason(verdict: Verdict, counted: str) -> str | None:
    if not (occasion := _OCCASIONS.get(verdict.ended_by or "")):
        return None
    if not verdict.score:
        return f"{occasion}, and the count goes its way whatever was not seen"
    lower, higher = sorted(verdict.score.values())
    if lower == higher:
        return f"{occasion}, each side has {higher} {counted}, and a tie goes to the USSR"
    return f"{occasion}, and it has more {counted}, {higher} to {lower}"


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
