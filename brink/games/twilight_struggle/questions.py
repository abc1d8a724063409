"""The questions of Twilight Struggle: their flags, and their answers in words."""

from fractions import Fraction
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from brink.document import screen
from brink.games.question import Flag, Question
from referee.record import OPPONENT
from referee.twilight_struggle.cards import card_name
from referee.twilight_struggle.countries import Country, area_name, country_name
from referee.words import counted, listed, side_name, title

if TYPE_CHECKING:
    from referee.twilight_struggle.rules.scoring import Standing
    from solver.twilight_struggle.coup import Coups
    from solver.twilight_struggle.deduce import Deduction
    from solver.twilight_struggle.hindsight import DeducedHand
    from solver.twilight_struggle.ops import Placements, Swing
    from solver.twilight_struggle.realign import Realignments
    from solver.twilight_struggle.score import Scores
    from solver.twilight_struggle.survive import Survival
    from solver.twilight_struggle.war import Wars


def _starred(country: Country, is_battleground: bool) -> str:
    return f"{country_name(country)}*" if is_battleground else country_name(country)


def _coups(answer: "Coups") -> RenderableType:
    title_ = f"{side_name(answer.side)} coups with {counted(answer.ops, 'Op')}"
    heading = screen.heading(f"{title_} at DEFCON {answer.defcon}")
    if not answer.targets:
        return Group(heading, "There is no legal target.")
    numbers = ("Succeeds", "Clears", "Controls", "DEFCON", "Mil Ops")
    grid = screen.table("Target", *numbers, "", numbers=numbers)
    for row in answer.targets:
        if row.winner:
            remark = "wins the game" if row.winner == answer.side else "loses the game"
        else:
            remark = f"{row.shortfall} short" if row.shortfall else ""
        odds = (f"{faces}/6" for faces in (row.succeeds, row.clears, row.controls))
        name = _starred(row.country, row.battleground)
        grid.add_row(name, *odds, str(row.defcon), str(row.military_ops), remark)
    return Group(heading, grid, "* battleground. DEFCON and Mil Ops are after the coup.")


def _realignments(answer: "Realignments") -> RenderableType:
    heading = screen.heading(f"{side_name(answer.side)} realignments at DEFCON {answer.defcon}")
    if not answer.targets:
        return Group(heading, "There is no legal target.")
    numbers = ("Edge", "Removes", "Loses", "Attempts", "Clears")
    grid = screen.table("Target", *numbers, numbers=numbers)
    for row in answer.targets:
        grid.add_row(
            _starred(row.country, row.battleground),
            f"{row.edge:+}",
            f"{row.removes}/36",
            f"{row.loses}/36",
            str(row.attempts),
            f"{float(Fraction(row.clears)):.1%}",
        )
    legend = "* battleground. Removes and Loses are for one roll, Clears for all attempts."
    return Group(heading, grid, legend)


def _wars(answer: "Wars") -> RenderableType:
    numbers = ("Modifier", "Wins", "Takes", "VP")
    grid = screen.table("War", "By", "Target", *numbers, numbers=numbers)
    for row in answer.targets:
        figures = f"{row.modifier or ''}", f"{row.wins}/6", str(row.takes), str(row.vp)
        target = _starred(row.country, row.battleground)
        grid.add_row(card_name(row.card), side_name(row.by), target, *figures)
    return Group(grid, "* battleground. Takes is the enemy influence that a win replaces.")


def lead_in_words(usa_lead: int) -> str:
    return f"{'USA' if usa_lead > 0 else 'USSR'} +{abs(usa_lead)}" if usa_lead else "level"


def _scores(answer: "Scores") -> RenderableType:
    grid = screen.table("Region", "USA", "USSR", "Net", "")
    won_europe = None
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
        grid.add_row(title(row.region), cell(row.usa), cell(row.ussr), net, ", ".join(remarks))
    final = f"{side_name(won_europe)} wins by Europe" if won_europe else lead_in_words(answer.final)
    return Group(grid, f"VP now: {lead_in_words(answer.lead)}. After final scoring: {final}.")


def _where(place: dict[Country, int]) -> str:
    return ", ".join(f"{country_name(country)} +{points}" for country, points in place.items())


def _placements(answer: "Placements") -> RenderableType:
    if answer.swing:
        return _swing(side_name(answer.side), answer.swing)
    grid = screen.table("Region", "Goal", "Ops", "Place", numbers=["Ops"])
    for plan in answer.plans:
        where = "out of reach" if plan.place is None else _where(plan.place) or "has it"
        grid.add_row(
            title(plan.region), plan.goal, "-" if plan.ops is None else str(plan.ops), where
        )
    return Group(screen.heading(f"The fewest Ops for the {side_name(answer.side)}"), grid)


def _swing(side: str, swing: "Swing") -> RenderableType:
    scope = area_name(swing.regions[0]) if len(swing.regions) == 1 else "all six regions"
    if not swing.place:
        return f"No placement improves the {side}'s score in {scope}."
    gain = f"A swing of {swing.vp} VP for the {side} in {scope}"
    if swing.wins_europe or swing.saves_europe:
        gain = f"The {side} {'takes' if swing.wins_europe else 'breaks enemy'} control of Europe"
    return Group(screen.heading(f"{gain}, for {counted(swing.ops, 'Op')}"), _where(swing.place))


def _survival(answer: "Survival") -> RenderableType:
    verdict = {
        "safe": "Safe: this order gets through the turn",
        "risky": "Risky: this order needs luck, or an opponent who does not interfere",
        "losing": "Losing: no order gets through the turn",
    }[answer.verdict]
    parts: list[RenderableType] = [screen.heading(verdict)]
    steps = [
        f"{f'Round {step.round}' if step.round else 'Headline'}: {step.in_words()}"
        for step in answer.order or ()
    ]
    steps += [f"Hold: {listed(map(card_name, answer.held))}"] if answer.held else []
    parts += [screen.indented(*steps)] if steps else []
    if answer.reason:
        parts.append(answer.reason)
    else:
        parts += [f"At DEFCON 2 {card_name(each.card)} {each.why}." for each in answer.dangers]
    return Group(*parts, screen.heading("Assumed"), screen.bullets(answer.assumes))


def _deduction(answer: "Deduction") -> RenderableType:
    enemy = side_name(OPPONENT[answer.side])
    groups: dict[str, list[str]] = {}
    for card, places in answer.cards.items():
        if places != ["later"]:
            label = listed((side_name(place) for place in places), "or")
            groups.setdefault(label, []).append(card_name(card))
    must = listed(map(card_name, answer.must_hold)) or "no card in particular"
    parts: list[RenderableType] = [
        screen.heading(f"The {enemy} has {counted(answer.holds, 'card')}, and must hold {must}")
    ]
    for label in sorted(groups, key=str.islower):
        names = groups[label]
        parts += [
            f"{label[0].upper()}{label[1:]} ({len(names)})",
            screen.indented(", ".join(names)),
        ]
    for side, hand in (answer.hindsight or {}).items():
        heading = f"With hindsight, the {side_name(side)}'s {counted(hand.holds, 'card')}"
        parts += [screen.heading(heading), screen.indented(*_deduced(hand))]
    return Group(*parts)


def _deduced(hand: "DeducedHand") -> list[str]:
    lines = [", ".join(map(card_name, hand.must_hold))] if hand.must_hold else []
    if hand.unknown:
        lines.append(f"{hand.unknown} of these: {', '.join(map(card_name, hand.may_hold))}")
    return lines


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
    Question("survive", "An order of play that gets through the turn.", _survival, (_HAND, _AT)),
    Question("deduce", "Where each card can be.", _deduction, (_HAND, _AT, _HINDSIGHT)),
)
