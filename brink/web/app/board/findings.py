"""The solver's answers as the board shows them: a word, the full text, and marks on the ring."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace
from rich.console import Group

from brink.document import screen
from brink.document.prose import prose
from brink.games.registry import presenter_of
from brink.games.ring.answers import strike_text, strikes_in_short
from brink.games.ring.overlay import NOTHING, Arrow, Badge, Overlay, Tone
from brink.wording.verdicts import cite
from referee.deterrence_2x62.record import Attack
from referee.verdict import Cited, Verdict
from referee.words import about, percent, title
from solver.deterrence.questions.defend import DefendAnswer
from solver.deterrence.questions.detente import DetenteAnswer
from solver.deterrence_2x62.questions.defend import DefendAnswer as DefendAnswer2X62
from solver.engine.best_move import MoveAnswer
from solver.inquiry import Answer
from solver.strikes import BatteriesAnswer, Strike, StrikeAnswer

_TONES: dict[str, Tone] = {"safe": "good", "risky": "risky", "losing": "bad"}


class Finding(Struct, frozen=True):
    """`glance` is drawn among the other answers, and `overlay` when this one is open.

    `cities` are the opponent's pieces on a board on which a strike loses.
    """

    gist: str
    tone: Tone = "plain"
    text: Markup = Markup()
    overlay: Overlay = NOTHING
    glance: Overlay = NOTHING
    details: Mapping[str, "Finding"] = {}
    cities: Mapping[str, Sequence[str]] = {}
    # A line to show while no answer is open.
    caption: str = ""


def finding(game: str, question: str, answer: Answer) -> Finding:
    found = _summed_up(answer)
    if isinstance(answer, StrikeAnswer):
        said = strikes_in_short(answer)
    else:
        said = presenter_of(game).questions_by_name[question].render(answer)
    return replace(found, text=prose(Group(said, *(f"Note: {note}" for note in answer.notes))))


def clash(verdict: Verdict) -> Finding:
    """Why a position cannot be true."""
    fault = verdict.violations[0]
    said = Group(screen.heading(fault.message), screen.bullets(map(cite, fault.conflict or ())))
    return Finding("impossible", "bad", prose(said), Overlay(spaces=_spaces(fault.conflict)))


def _summed_up(answer: Answer) -> Finding:
    match answer:
        case StrikeAnswer():
            return _strikes(answer)
        case BatteriesAnswer():
            return _batteries(answer)
        case DefendAnswer():
            return _threats(answer)
        case DefendAnswer2X62():
            return _threats_2x62(answer)
        case DetenteAnswer():
            overlay = Overlay(spaces=_spaces(answer.reason))
            if not answer.allowed:
                return Finding("not yet", overlay=overlay)
            return Finding(answer.verdict, _TONES[answer.verdict], overlay=overlay)
    assert isinstance(answer, MoveAnswer)
    return _best_move(answer)


def _strikes(answer: StrikeAnswer) -> Finding:
    def arrow(strike: Strike) -> Arrow:
        if not answer.allowed:
            return Arrow(strike.source, strike.target, "not yet")
        return Arrow(strike.source, strike.target, strike.verdict, _TONES[strike.verdict])

    def detail(strike: Strike) -> Finding:
        proof = Overlay(arrows=[arrow(strike)], spaces=_spaces(strike.reason))
        return Finding(
            f"{title(strike.source)}: {arrow(strike).label}",
            arrow(strike).tone,
            prose(strike_text(strike, answer)),
            proof,
            cities=strike.defeat.cities if strike.defeat else {},
        )

    if not answer.strikes:
        return Finding("none")
    ranked = sorted(answer.strikes, key=lambda strike: -strike.wins)
    arrows, best = Overlay(arrows=list(map(arrow, ranked))), arrow(ranked[0])
    details = {strike.source: detail(strike) for strike in ranked}
    return Finding(best.label, best.tone, overlay=arrows, glance=arrows, details=details)


def _batteries(answer: BatteriesAnswer) -> Finding:
    """Of the strikes that are surest to hit, the one that needs the fewest."""
    plans = [plan for plan in answer.plans if plan.hits != "never" and plan.add is not None]
    if not plans:
        return Finding("no help" if answer.plans else "no strike")
    plan = min(plans, key=lambda plan: (plan.hits != "always", plan.minimum))
    badges = _additions(plan.add)
    overlay = Overlay(arrows=[Arrow(plan.source, plan.target)], badges=badges)
    gist = f"add {plan.minimum}" if plan.minimum else "enough"
    return Finding(gist, overlay=overlay, glance=Overlay(badges=badges))


def _threats(answer: DefendAnswer) -> Finding:
    turn = answer.next_turn
    wins: dict[tuple[str, str], int] = {}
    for threat in turn.dangers if turn else answer.threats:
        if threat.source and threat.target:
            course = threat.source, threat.target
            wins[course] = max(wins.get(course, 0), threat.wins)
    worst_first = sorted(wins, key=lambda course: -wins[course])
    arrows = [
        Arrow(*course, percent(Fraction(wins[course], answer.worlds)), "bad")
        for course in worst_first
    ]
    has_detente = turn and any(danger.do == "detente" for danger in turn.dangers)
    if not (arrows or has_detente):
        return Finding("none", "good")
    overlay = Overlay(arrows=arrows, badges=_additions((turn or answer).add))
    worst = Overlay(arrows=[replace(arrow, label="threat") for arrow in arrows[:1]])
    return Finding(f"{len(arrows) + bool(has_detente)}", "bad", overlay=overlay, glance=worst)


def _threats_2x62(answer: DefendAnswer2X62) -> Finding:
    if not answer.threatened:
        return Finding("none seen") if answer.unseen else Finding("none", "good")
    sources = {move.source for turn in answer.threats for move in turn if isinstance(move, Attack)}
    overlay = Overlay(badges=[Badge(city, "threat", "bad") for city in sorted(sources)])
    return Finding("yes", "bad", overlay=overlay, glance=overlay)


def _best_move(answer: MoveAnswer) -> Finding:
    best = answer.candidates[0]
    named = (best.move.get(field) for field in ("city", "from", "to"))
    cities = [city for city in named if isinstance(city, str) and city not in ("deck", "market")]
    badges = [Badge(city, f"best: {best.move['do']}", "best") for city in cities[:1]]
    chance = about(best.winning_chance).replace("about ", "~")
    return Finding(
        ("wins" if best.winning_chance else "loses") if best.proved else chance,
        "best",
        overlay=Overlay(cities=cities, badges=badges),
        glance=Overlay(badges=badges),
        caption=best.text,
    )


def _additions(add: Mapping[str, int] | None) -> list[Badge]:
    return [Badge(city, f"+{number} A") for city, number in (add or {}).items()]


def _spaces(facts: Iterable[Cited] | None) -> list[tuple[str, int]]:
    return [fact.space for fact in facts or () if fact.space]
