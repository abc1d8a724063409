"""What both Deterrence games do alike in the app: taps on the ring, and answers marked on it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from brink.document.model import Document, Span
from brink.games.app import Finding, spaces_of
from brink.games.drawing.picture import Arrow, Badge, Overlay
from brink.games.ring.wording import best_plan, strike_section
from brink.games.taps import Tap, Wizard, quiet
from referee.record import SUPERPOWERS, AnyRecord, Superpower, superpower
from referee.words import listed, side_name, title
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


def ring_finding(document: Document, answer: Answer, waiting: str) -> Finding:
    match answer:
        case StrikeAnswer():
            return _strikes(document, answer, waiting)
        case BatteriesAnswer() if plan := best_plan(answer):
            badges = additions(plan.add)
            overlay = Overlay(arrows=[Arrow(plan.source, plan.target)], badges=badges)
            return Finding(document, overlay, Overlay(badges=badges))
        case MoveAnswer():
            return _best_move(document, answer)
    return Finding(document)


def _strikes(document: Document, answer: StrikeAnswer, waiting: str) -> Finding:
    """Each strike's section is a detail, to be opened by itself."""
    arrows, details = [], {}
    for strike in sorted(answer.strikes, key=lambda strike: -strike.wins):
        section = must_wait(strike_section(strike, answer), waiting)
        assert section.verdict
        text, tone = section.verdict.text, section.verdict.tone
        arrows.append(Arrow(strike.source, strike.target, text, tone))
        pieces = strike.defeat.cities if strike.defeat else {}
        marks = Overlay(arrows=arrows[-1:], proof=spaces_of(strike.reason), turned_over=pieces)
        details[strike.source] = Finding(section, marks)
    if answer.safe and waiting:
        safe = listed((title(it.source) for it in answer.strikes if it.verdict == "safe"), "or")
        headline = f"Not yet: a strike from {safe} is safe as things stand, but must wait."
        document = replace(must_wait(document, waiting), headline=headline)
    overlay = Overlay(arrows=arrows)
    return Finding(replace(document, body=()), overlay, overlay, details, document.headline)


def must_wait(document: Document, waiting: str) -> Document:
    """A declaration that would win is not called safe while it may not be made."""
    if not (waiting and document.verdict and document.verdict.tone == "good"):
        return document
    return replace(document, verdict=Span("wait", "risky"), reasons=[waiting, *document.reasons])


def _best_move(document: Document, answer: MoveAnswer) -> Finding:
    named = (answer.move.get(field) for field in ("city", "from", "to"))
    cities = [city for city in named if isinstance(city, str) and city not in ("deck", "market")]
    badges = [Badge(city, f"best: {answer.move['do']}", "best") for city in cities[:1]]
    overlay, lead = Overlay(cities=cities, badges=badges), f"Best: {document.headline}"
    return Finding(document, overlay, Overlay(badges=badges), lead=lead)


def additions(add: Mapping[str, int] | None) -> list[Badge]:
    return [Badge(city, f"+{number} A") for city, number in (add or {}).items()]
