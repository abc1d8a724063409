"""What both Deterrence games do alike in the app: taps on the ring, and answers marked on it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from brink.document.model import Document
from brink.games.app import Finding, spaces_of
from brink.games.drawing.picture import Arrow, Badge, Overlay
from brink.games.ring.wording import best_plan, strike_section, verdict_of
from brink.games.taps import Tap, Wizard, quiet
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from referee.words import side_name, title
from solver.engine.best_move import MoveAnswer
from solver.inquiry import Answer
from solver.strikes import BatteriesAnswer, StrikeAnswer

City = TypeVar("City", bound=str)


def city_tap(city: str, label: str = "", then: str = "") -> Tap:
    return Tap(city, label or title(city), on=f"[data-city={city}]", then=then)


def ask_city(ask: Wizard, question: str, cities: Sequence[City]) -> City:
    return cities[cities.index(ask(question, map(city_tap, cities)))]


def ask_side(ask: Wizard, question: str, sides: Sequence[str] = SUPERPOWERS) -> Superpower:
    return superpower(ask.unless_forced(question, (Tap(s, side_name(s)) for s in sides)))


def ending(ask: Wizard, record: AnyRecord, *, is_over: bool) -> str:
    """The line for an end that is not made on the board, or for the result that is claimed."""
    early = [Tap("resign", "Resignation"), Tap("forfeit", "Out of time"), Tap("agree-draw", "Draw")]
    claim = quiet("result", "Only claim a result")
    kind = "result" if is_over else ask("How did it end?", [*early, claim])
    if kind == "result":
        winners = [Tap(side, f"{side_name(side)} won") for side in SUPERPOWERS]
        withdrawn = [quiet("none", "No claim")] * (record.result is not None)
        claimed = ask("What is the result?", [*winners, Tap("draw", "A draw"), *withdrawn])
        return f"result {claimed}"
    if kind == "agree-draw":
        return kind
    return f"{kind} {ask_side(ask, 'Who lost by it?')}" + " time" * (kind == "forfeit")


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
