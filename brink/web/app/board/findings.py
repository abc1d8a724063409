"""The solver's answers as the board shows them: each one's document, with its marks on the ring."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from brink.document.html import as_html
from brink.document.model import Document, Span
from brink.games.registry import presenter_of
from brink.games.ring.answers import best_plan, strike_section, verdict_of
from brink.games.ring.overlay import NOTHING, Arrow, Badge, Overlay
from referee.deterrence_2x62.record import Attack
from referee.verdict import Cited, Verdict
from referee.words import cite, percent
from solver.deterrence.questions.defend import DefendAnswer
from solver.deterrence.questions.detente import DetenteAnswer
from solver.deterrence_2x62.questions.defend import DefendAnswer as DefendAnswer2X62
from solver.engine.best_move import MoveAnswer
from solver.inquiry import Answer
from solver.strikes import BatteriesAnswer, StrikeAnswer


class Finding(Struct, frozen=True):
    """An answer on the board. Its `overlay` is drawn when it is open, and else its `glance`.

    `details` can be opened in turn. `cities` are the opponent's pieces on a board on which a
    strike loses.
    """

    document: Document
    overlay: Overlay = NOTHING
    glance: Overlay = NOTHING
    details: Mapping[str, "Finding"] = {}
    cities: Mapping[str, Sequence[str]] = {}

    @property
    def html(self) -> Markup:
        return as_html(self.document)


def finding(game: str, question: str, answer: Answer) -> Finding:
    document = presenter_of(game).questions_by_name[question].document(answer)
    match answer:
        case StrikeAnswer():
            return _strikes(document, answer)
        case BatteriesAnswer() if plan := best_plan(answer):
            badges = _additions(plan.add)
            overlay = Overlay(arrows=[Arrow(plan.source, plan.target)], badges=badges)
            return Finding(document, overlay, Overlay(badges=badges))
        case DefendAnswer():
            return _threats(document, answer)
        case DefendAnswer2X62():
            moves = (move for turn in answer.threats for move in turn)
            sources = sorted({move.source for move in moves if isinstance(move, Attack)})
            overlay = Overlay(badges=[Badge(city, "threat", "bad") for city in sources])
            return Finding(document, overlay, overlay)
        case DetenteAnswer():
            return Finding(document, Overlay(spaces=_spaces(answer.reason)))
        case MoveAnswer():
            return _best_move(document, answer)
    return Finding(document)


def clash(verdict: Verdict) -> Finding:
    """Why a position cannot be true."""
    fault = verdict.violations[0]
    facts = [cite(fact) for fact in fault.conflict or ()]
    document = Document(fault.message, Span("impossible", "bad"), reasons=facts)
    return Finding(document, Overlay(spaces=_spaces(fault.conflict)))


def _strikes(document: Document, answer: StrikeAnswer) -> Finding:
    """Each strike's section is a detail, to be opened by itself."""
    arrows, details = [], {}
    for strike in sorted(answer.strikes, key=lambda strike: -strike.wins):
        verdict = verdict_of(strike.verdict, is_allowed=answer.allowed)
        arrows.append(Arrow(strike.source, strike.target, verdict.text, verdict.tone))
        details[strike.source] = Finding(
            strike_section(strike, answer),
            Overlay(arrows=arrows[-1:], spaces=_spaces(strike.reason)),
            cities=strike.defeat.cities if strike.defeat else {},
        )
    overlay = Overlay(arrows=arrows)
    return Finding(replace(document, body=()), overlay, overlay, details)


def _threats(document: Document, answer: DefendAnswer) -> Finding:
    turn = answer.next_turn
    wins: dict[tuple[str, str], int] = {}
    for threat in turn.dangers if turn else answer.threats:
        if threat.source and threat.target:
            course = threat.source, threat.target
            wins[course] = max(wins.get(course, 0), threat.wins)
    arrows = [
        Arrow(*course, percent(Fraction(wins[course], answer.worlds)), "bad")
        for course in sorted(wins, key=lambda course: -wins[course])
    ]
    overlay = Overlay(arrows=arrows, badges=_additions((turn or answer).add))
    worst = Overlay(arrows=[replace(arrow, label="threat") for arrow in arrows[:1]])
    return Finding(document, overlay, worst)


def _best_move(document: Document, answer: MoveAnswer) -> Finding:
    named = (answer.move.get(field) for field in ("city", "from", "to"))
    cities = [city for city in named if isinstance(city, str) and city not in ("deck", "market")]
    badges = [Badge(city, f"best: {answer.move['do']}", "best") for city in cities[:1]]
    return Finding(document, Overlay(cities=cities, badges=badges), Overlay(badges=badges))


def _additions(add: Mapping[str, int] | None) -> list[Badge]:
    return [Badge(city, f"+{number} A") for city, number in (add or {}).items()]


def _spaces(facts: Iterable[Cited] | None) -> list[tuple[str, int]]:
    return [fact.space for fact in facts or () if fact.space]
