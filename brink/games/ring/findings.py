"""The marks on the ring for the answers that both Deterrence games have."""

from collections.abc import Mapping

from msgspec.structs import replace

from brink.document.model import Document
from brink.games.drawing.overlay import Arrow, Badge, Overlay
from brink.games.editor import Finding, spaces_of
from brink.games.ring.answers import best_plan, strike_section, verdict_of
from solver.engine.best_move import MoveAnswer
from solver.inquiry import Answer
from solver.strikes import BatteriesAnswer, StrikeAnswer


def ring_finding(document: Document, answer: Answer) -> Finding:
    match answer:
        case StrikeAnswer():
            return _strikes(document, answer)
        case BatteriesAnswer() if plan := best_plan(answer):
            badges = additions(plan.add)
            overlay = Overlay(arrows=[Arrow(plan.source, plan.target)], badges=badges)
            return Finding(document, overlay, Overlay(badges=badges))
        case MoveAnswer():
            return _best_move(document, answer)
    return Finding(document)


def _strikes(document: Document, answer: StrikeAnswer) -> Finding:
    """Each strike's section is a detail, to be opened by itself."""
    arrows, details = [], {}
    for strike in sorted(answer.strikes, key=lambda strike: -strike.wins):
        verdict = verdict_of(strike.verdict, is_allowed=answer.allowed)
        arrows.append(Arrow(strike.source, strike.target, verdict.text, verdict.tone))
        pieces = strike.defeat.cities if strike.defeat else {}
        details[strike.source] = Finding(
            strike_section(strike, answer),
            Overlay(arrows=arrows[-1:], spaces=spaces_of(strike.reason), turned_over=pieces),
        )
    overlay = Overlay(arrows=arrows)
    return Finding(replace(document, body=()), overlay, overlay, details)


def _best_move(document: Document, answer: MoveAnswer) -> Finding:
    named = (answer.move.get(field) for field in ("city", "from", "to"))
    cities = [city for city in named if isinstance(city, str) and city not in ("deck", "market")]
    badges = [Badge(city, f"best: {answer.move['do']}", "best") for city in cities[:1]]
    return Finding(document, Overlay(cities=cities, badges=badges), Overlay(badges=badges))


def additions(add: Mapping[str, int] | None) -> list[Badge]:
    return [Badge(city, f"+{number} A") for city, number in (add or {}).items()]
