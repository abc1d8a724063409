"""The questions of Twilight Struggle: their flags, and their answers in words."""

from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from brink.document.model import Document, Inline, Span, Table, Tone
from brink.games.best_move import AHEAD, BUDGET_FLAGS, SUMMARY, best_move
from brink.games.presenter import Flag, Question
from brink.games.twilight_struggle.deduction import deduction
from brink.games.twilight_struggle.win import win
from referee.record import OPPONENT
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import Country, area_name, country_name
from referee.words import counted, lead_in_words, listed, percent, side_name, title

if TYPE_CHECKING:
    from referee.twilight_struggle.rules.scoring import Standing
    from solver.twilight_struggle.questions.coup import CoupAnswer, CoupTarget
    from solver.twilight_struggle.questions.ops import OpsAnswer, Swing
    from solver.twilight_struggle.questions.realign import RealignAnswer
    from solver.twilight_struggle.questions.score import ScoreAnswer
    from solver.twilight_struggle.questions.survive import SurviveAnswer
    from solver.twilight_struggle.questions.war import WarAnswer


_CAUSES = {
    "defcon": ": it takes DEFCON to 1",
    "cuban-missile-crisis": ": the Cuban Missile Crisis is in force",
}

_SURVIVAL: dict[str, tuple[str, Tone]] = {
    "safe": ("Safe: this order gets through the turn", "good"),
    "risky": ("Risky: this order needs luck, or an opponent who does not interfere", "risky"),
    "losing": ("Losing: no order gets through the turn", "bad"),
}


def _starred(country: Country, is_battleground: bool) -> str:
    return f"{country_name(country)}*" if is_battleground else country_name(country)


def _coups(answer: "CoupAnswer") -> Document:
    side = side_name(answer.side)
    headline = f"{side} coups with {counted(answer.ops, 'Op')} at DEFCON {answer.defcon}"
    if not answer.targets:
        return Document(headline, body=["There is no legal target."])
    losing = [row for row in answer.targets if row.winner == OPPONENT[answer.side]]
    winning = [row for row in answer.targets if row.winner == answer.side]

    def cells(row: "CoupTarget") -> list[Inline]:
        name = _starred(row.country, row.battleground)
        odds = (f"{faces}/6" for faces in (row.succeeds, row.clears, row.controls))
        short = f" ({row.shortfall} short)" if row.shortfall and not row.winner else ""
        target = Span(f"{name}!", "bad") if row in losing else name
        return [target, *odds, str(row.defcon), f"{row.military_ops}{short}"]

    numbers = ("Succeeds", "Clears", "Controls", "DEFCON", "Mil Ops")
    legend = "* battleground. " + "! loses the game. " * bool(losing)
    legend += "DEFCON and Mil Ops are after the coup."
    return Document(
        headline,
        warnings=_fatal_coups(losing, "loses"),
        reasons=_fatal_coups(winning, "wins"),
        body=[Table(["Target", *numbers], [*map(cells, answer.targets)], numbers, legend)],
    )


def _fatal_coups(rows: "list[CoupTarget]", verb: str) -> list[str]:
    """A sentence for each way in which these coups end the game."""
    countries = defaultdict(list)
    for row in rows:
        countries[row.ended_by].append(country_name(row.country))
    return [
        f"A coup {verb} the game in {listed(names, 'or')}{_CAUSES.get(cause or '', '')}."
        for cause, names in countries.items()
    ]


def _realignments(answer: "RealignAnswer") -> Document:
    headline = f"{side_name(answer.side)} realignments at DEFCON {answer.defcon}"
    if not answer.targets:
        return Document(headline, body=["There is no legal target."])
    numbers = ("Edge", "Removes", "Loses", "Attempts", "Clears")
    rows = [
        [
            _starred(row.country, row.battleground),
            f"{row.edge:+}",
            f"{row.removes}/36",
            f"{row.loses}/36",
            str(row.attempts),
            percent(Fraction(row.clears)),
        ]
        for row in answer.targets
    ]
    legend = "* battleground. Removes and Loses are for one roll, Clears for all attempts."
    return Document(headline, body=[Table(["Target", *numbers], rows, numbers, legend)])


def _wars(answer: "WarAnswer") -> Document:
    numbers = ("Modifier", "Wins", "Takes", "VP")
    rows = []
    for row in answer.targets:
        figures = f"{row.modifier or ''}", f"{row.wins}/6", str(row.takes), str(row.vp)
        target = _starred(row.country, row.battleground)
        rows.append([card_name(row.card), side_name(row.by), target, *figures])
    legend = "* battleground. Takes is the enemy influence that a win replaces."
    table = Table(["War", "By", "Target", *numbers], rows, numbers, legend)
    return Document(body=[table if rows else "No war has a target."])


def _scores(answer: "ScoreAnswer") -> Document:
    rows, won_europe = [], None
    for row in answer.regions:

        def cell(standing: "Standing", region: str = row.region) -> str:
            if region == "europe" and standing.level == "control":
                return "control"
            level = "" if region == "southeast-asia" or not standing.points else standing.level
            return f"{standing.points:2} {level}"

        is_won = "control" in (cell(row.usa), cell(row.ussr))
        won_europe = row.winner if is_won else won_europe
        remarks = [f"{side_name(row.winner)} wins"] if row.winner else []
        remarks += [f"without {country_name(row.ignored)}"] if row.ignored else []
        net = "" if is_won else lead_in_words(row.net)
        rows.append([title(row.region), cell(row.usa), cell(row.ussr), net, ", ".join(remarks)])
    final = f"{side_name(won_europe)} wins by Europe" if won_europe else lead_in_words(answer.final)
    return Document(
        f"VP now: {lead_in_words(answer.lead)}. After final scoring: {final}.",
        body=[Table(["Region", "USA", "USSR", "Net", ""], rows)],
    )


def _where(place: dict[Country, int]) -> str:
    return ", ".join(f"{country_name(country)} +{points}" for country, points in place.items())


def _placements(answer: "OpsAnswer") -> Document:
    if answer.swing:
        return _swing(side_name(answer.side), answer.swing)
    rows = []
    for plan in answer.plans:
        where = "out of reach" if plan.place is None else _where(plan.place) or "has it"
        ops = "-" if plan.ops is None else str(plan.ops)
        rows.append([title(plan.region), plan.goal, ops, where])
    table = Table(["Region", "Goal", "Ops", "Place"], rows, numbers=["Ops"])
    return Document(f"The fewest Ops for the {side_name(answer.side)}", body=[table])


def _swing(side: str, swing: "Swing") -> Document:
    scope = area_name(swing.regions[0]) if len(swing.regions) == 1 else "all six regions"
    if not swing.place:
        return Document(f"No placement improves the {side}'s score in {scope}.")
    gain = f"A swing of {swing.vp} VP for the {side} in {scope}"
    if swing.wins_europe or swing.saves_europe:
        gain = f"The {side} {'takes' if swing.wins_europe else 'breaks enemy'} control of Europe"
    return Document(f"{gain}, for {counted(swing.ops, 'Op')}", body=[_where(swing.place)])


def _survival(answer: "SurviveAnswer") -> Document:
    headline, tone = _SURVIVAL[answer.verdict]
    steps = [
        f"{f'Round {step.round}' if step.round else 'Headline'}: {step.in_words()}"
        for step in answer.order or ()
    ]
    steps += [f"Hold: {listed(map(card_name, answer.held))}"] if answer.held else []
    dangers = [f"At DEFCON 2 {card_name(each.card)} {each.why}." for each in answer.dangers]
    why = [answer.reason] if answer.reason else dangers
    assumed = Document("Assumed", reasons=answer.assumes)
    return Document(headline, Span(answer.verdict, tone), reasons=steps, body=[*why, assumed])


_AT = Flag("at", str, "Just before this turn and round, such as 4.2; 4.0 is the headline.", "T.R")
_OPS = Flag("ops", int, "A card's printed Ops; events in play are applied to them.", "N")
_CARD = Flag("card", str, "The card whose Ops are spent, in place of --ops.", "CARD")
_EVENT = Flag("event", bool, "The Ops that the card's event gives, as with Junta or Che.")
_WAR = Flag("card", str, "One war card, rather than all.", "CARD")
_SPENDING = (_OPS, _CARD, _EVENT, _AT)
_HAND = Flag("hand", list[str], "The asker's cards, with commas between or repeated.", "CARDS")
_HINDSIGHT = Flag("hindsight", bool, "Add both hands as the later plays reveal them.")
_REGION = Flag("region", str, "One region, rather than all six.", "REGION")
_GOAL = Flag("goal", str, "One of presence, domination and control, rather than each.", "GOAL")
_PLAYS = Flag("plays", int, "The action rounds that count, of either side; by default 1.", "N")

QUESTIONS = (
    Question("coup", "The odds of a coup in each legal target.", _coups, _SPENDING),
    Question("realign", "The odds of each legal realignment.", _realignments, _SPENDING),
    Question("war", "The odds of each war.", _wars, (_WAR, _AT)),
    Question("score", "What each region would score now.", _scores, (_AT,)),
    Question(
        "ops",
        "The fewest Ops for a goal in a region, or with --ops the best swing in VP.",
        _placements,
        (_REGION, _GOAL, _OPS, _CARD, _AT),
    ),
    Question(
        "win",
        "The best chance of winning within some action rounds, against every defence.",
        win,
        (_PLAYS, _HAND, _AT),
    ),
    Question("survive", "An order of play that gets through the turn.", _survival, (_HAND, _AT)),
    Question(
        "deduce",
        "The odds of each card in the opponent's hand.",
        deduction,
        (_HAND, _AT, _HINDSIGHT),
    ),
    Question("move", SUMMARY, best_move, (*BUDGET_FLAGS, _HAND, _AT)),
    replace(AHEAD, flags=(*BUDGET_FLAGS, _HAND, _AT)),
)
