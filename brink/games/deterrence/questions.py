"""The questions of Deterrence: their flags, and their answers in words."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from brink.document.model import Block, Bullets, Document, Inline, Span, Table
from brink.games.best_move import (
    AHEAD,
    BUDGET_FLAGS,
    SUMMARY,
    advice_above,
    best_move,
    chance_text,
    equal_mark,
)
from brink.games.presenter import Flag, Question
from brink.games.ring.wording import (
    TONES,
    additions,
    batteries,
    because,
    opponent,
    share,
    strikes,
    verdict_of,
)
from referee.deterrence.components import LETTERS, a_piece
from referee.verdict import CitedFact
from referee.words import cite, counted, listed, percent, side_name, title

if TYPE_CHECKING:
    from solver.deterrence.questions.deduce import Aim, DeduceAnswer, EnemyCity, Mark
    from solver.deterrence.questions.defend import Danger, DefendAnswer, NextTurnDefence
    from solver.deterrence.questions.detente import DetenteAnswer
    from solver.deterrence.questions.move import BuildAnswer, Prospects
    from solver.deterrence.questions.retaliate import RetaliateAnswer
    from solver.engine.best_move import Candidate


def defend(answer: DefendAnswer) -> Document:
    enemy, turn = opponent(answer.side), answer.next_turn
    if turn is None:
        return _standing_threats(answer)
    if turn.dangers:
        first = f"The {enemy} could win in its next turn."
    else:
        first = f"No strike or Détente of the {enemy} can win in its next turn, in any world."
    by_declaration = defaultdict(list)
    for danger in turn.dangers:
        by_declaration[danger.source, danger.target].append(danger)
    lines: list[Document | str] = [_dangers(each, answer) for each in by_declaration.values()]
    if turn.needs and answer.obstacles:
        lines.append(" ".join([*answer.obstacles, "It can mend that and attack in one turn."]))
    body: list[Block] = [_remedy(turn)] if turn.needs else []
    listed_already = {(it.source, it.target) for it in turn.dangers if not it.piece}
    if any((threat.source, threat.target) not in listed_already for threat in answer.threats):
        body.append(_standing_threats(answer))
    elif answer.add and answer.add != turn.add:
        enough = additions(answer.add, "antimissile", "antimissiles")
        body.append(f"Against the pieces that stand now, it is enough to add {enough}.")
    return Document(first, _threat_count(len(by_declaration)), reasons=lines, body=body)


def _threat_count(number: int) -> Span:
    return Span(str(number), "bad") if number else Span("none", "good")


def _dangers(dangers: list[Danger], answer: DefendAnswer) -> Document:
    """Those that end in one declaration."""
    source, target = dangers[0].source, dangers[0].target
    declaration = "A Détente"
    if source and target:
        strength = max(danger.strength or 0 for danger in dangers)
        declaration = f"{title(source)} -> {title(target)}, strength up to {strength},"
    ways = [
        f"{_preparation(it, answer.side)}, in {_odds(it.wins, answer.worlds, it.chance)}"
        for it in dangers
    ]
    return Document(f"{declaration} wins", reasons=ways)


def _preparation(danger: Danger, side: str) -> str:
    steps = ["makes a treaty"] if danger.treaty else []
    if danger.piece:
        cities = listed(map(title, danger.cities), "or")
        steps.append(f"builds {a_piece(danger.piece)} in {cities}")
    if steps:
        return f"if the {opponent(side)} {listed(steps)}"
    return "whatever the USA draws" if side == "ussr" else "at once"


def _standing_threats(answer: DefendAnswer) -> Document:
    start = f"As the pieces stand, the {opponent(answer.side)} has"
    if not answer.threats:
        return Document(f"{start} no strike that can win, in any world.", _threat_count(0))
    threats = [
        f"{title(threat.source)} -> {title(threat.target)}, strength up to {threat.strength}: "
        f"it wins in {_odds(threat.wins, answer.worlds, threat.chance)}."
        for threat in answer.threats
    ]
    once = "" if answer.allowed else ", once allowed"
    return Document(
        f"{start} {counted(len(threats), 'strike')} that could win{once}.",
        _threat_count(len(threats)),
        reasons=[*threats, *answer.obstacles],
        body=[_remedy(answer)],
    )


def _remedy(remedy: DefendAnswer | NextTurnDefence) -> Document:
    if remedy.add is None:
        advice = "The antimissiles that would stop all these strikes do not fit."
    else:
        add = additions(remedy.add, "antimissile", "antimissiles")
        advice = f"To stop these strikes, add {add}. No fewer will do."
    return Document(advice, reasons=[need.text for need in remedy.needs])


def deduce(answer: DeduceAnswer) -> Document:
    return Document(
        f"What the {side_name(answer.side)} knows: {_worlds(answer.worlds)}.",
        body=[_enemy_city(city, answer.worlds) for city in answer.cities],
    )


def _enemy_city(city: EnemyCity, worlds: int) -> Document:
    rows: list[list[Inline]] = []
    struck: dict[tuple[CitedFact, ...], list[str]] = defaultdict(list)
    for line in city.lines:
        first, *rest = (_mark(each, worlds) for each in line.marks)
        rows.append([str(line.line), (first, *(part for it in rest for part in (Span(", "), it)))])
        for each in line.marks:
            if each.reason is not None:
                struck[tuple(each.reason)].append(f"{each.piece} on line {line.line}")
    remarks: list[Document | str] = [
        Document(f"Struck off: {listed(marks)}.", reasons=[cite(fact) for fact in reason])
        for reason, marks in struck.items()
    ]
    remarks += [_aim(aim, worlds) for aim in city.aims] or ["It cannot fire."]
    if city.aims and city.commands < worlds:
        remarks.append(f"It has a command in {share(city.commands, worlds)}.")
    return Document(title(city.city), body=[Table((), rows), Bullets(remarks)])


def _mark(mark: Mark, worlds: int) -> Span:
    if not mark.worlds:
        return Span(f"not {mark.piece}", "faint")
    if mark.worlds == worlds:
        return Span(mark.piece)
    chance = f" (chance {percent(Fraction(mark.chance))})" if mark.chance else ""
    return Span(f"{mark.piece} {percent(Fraction(mark.worlds, worlds))}{chance}")


def _aim(aim: Aim, worlds: int) -> str:
    left = counted(aim.most_antimissiles, "antimissile")
    if aim.fewest_antimissiles < aim.most_antimissiles:
        left = f"{aim.fewest_antimissiles} to {left}"
    bonus = f" (strength {aim.strength})" if aim.strength > aim.missiles else ""
    return (
        f"It can fire at {title(aim.target)} in {share(aim.worlds, worlds)}: "
        f"at most {counted(aim.missiles, 'missile')}{bonus}, which would leave it {left}."
    )


def detente(answer: DetenteAnswer) -> Document:
    side, theirs = side_name(answer.side), str(answer.opponent_most)
    if answer.opponent_least < answer.opponent_most:
        theirs = f"from {answer.opponent_least} to {theirs}"
    if not answer.allowed:
        first = f"No: the {side} may not declare Détente yet."
    else:
        first = {
            "safe": "Yes: declaring Détente now wins.",
            "risky": "No: declaring Détente now is a gamble.",
            "losing": "No: declaring Détente now loses.",
        }[answer.verdict]
    lines = [
        *answer.obstacles,
        f"With bonuses, the {side} has {answer.money} money and the {opponent(answer.side)} "
        f"{theirs}. A tie goes to the USSR.",
        f"The {side} wins the count in {_odds(answer.wins, answer.worlds, answer.chance)}.",
    ]
    verdict = verdict_of(answer.verdict, is_allowed=answer.allowed)
    return Document(first, verdict, reasons=lines, body=because(answer.reason))


def retaliate(answer: RetaliateAnswer) -> Document:
    hit = title(answer.hit)
    if not answer.retaliations:
        first = f"{hit} is hit, and no city can retaliate."
    elif answer.retaliations[0].wins:
        first = f"{hit} is hit. Retaliate from {title(answer.retaliations[0].source)}."
    else:
        first = f"{hit} is hit, and no retaliation can get through."
    rows = []
    for row in answer.retaliations:
        name = f"{title(row.source)} -> {title(row.target)}, strength {row.strength}: "
        odds = f"it gets through in {_odds(row.wins, answer.worlds, row.chance)}."
        rows.append(Document((name, Span(odds, TONES[row.verdict])), body=because(row.reason)))
    return Document(first, reasons=[*rows, *answer.lacks.values()])


def build(answer: BuildAnswer) -> Document:
    compared = [] if answer.only_money_counts else ["Our strike", "Their strike"]

    def figures(prospects: Prospects) -> list[str]:
        detente = percent(Fraction(prospects.detente_wins, answer.worlds))
        return [*_strikes(prospects, answer.worlds), detente] if compared else [detente]

    def row(name: str, option: Candidate, exact: list[str]) -> list[Inline]:
        return [equal_mark(option, answer.advice), name, chance_text(option), *exact]

    now = figures(answer.now)
    rows = [
        row(f"{LETTERS[it.piece]} in {title(it.city)}", it.option, figures(it.then))
        for it in answer.placements
    ]
    redraws = (it for it in answer.advice.candidates if it.move["do"] == "redraw")
    rows += [row("(draw again)", option, [""] * len(now)) for option in redraws]
    rows.append([Span(cell, "faint") for cell in ("", "(as it is now)", "", *now)])
    columns = "A side's best strike, and our Détente, win" if compared else "Our Détente wins"
    legend = (
        f"The chance is that of winning the game. {columns} in the share shown of "
        f"{_worlds(answer.worlds)}, if declared at once. The table counts every world once, so its "
        "shares can differ from the chances above it, which are weighted."
    )
    table = Table(["", "Place", "Chance", *compared, "Détente"], rows, legend=legend)
    return advice_above(table, answer.advice)


def _strikes(prospects: Prospects, worlds: int) -> list[str]:
    def strike(cities: tuple[str, str] | None, wins: int) -> str:
        if cities is None:
            return "none"
        source, _ = cities
        return f"{title(source)} {percent(Fraction(wins, worlds))}"

    ours = strike(prospects.strike, prospects.strike_wins)
    if prospects.strike and prospects.strike_wins == worlds:
        ours = f"{title(prospects.strike[0])}, {'safe' if prospects.safe else 'not allowed'}"
    return [ours, strike(prospects.threat, prospects.threat_wins)]


def _worlds(number: int) -> str:
    return "1 world" if number == 1 else f"{number:,} worlds"


def _odds(wins: int, worlds: int, chance: str | None) -> str:
    is_open = chance and 0 < wins < worlds
    return share(wins, worlds) + (
        f", a chance of {percent(Fraction(chance or 0))}" if is_open else ""
    )


_DREW = Flag("drew", str, "The three pieces drawn, by name or letter.", "A,B,C")
_REDREW = Flag("redrew", str, "The kind of each three alike that were put back first.", "KINDS")

QUESTIONS = (
    Question(
        "strike",
        "Is there a safe first strike?",
        strikes,
        (Flag("brief", bool, "Verdicts and counts only, without reasons or chances."),),
    ),
    Question(
        "batteries",
        "How few antimissiles stop every retaliation?",
        partial(batteries, singular="antimissile", plural="antimissiles"),
    ),
    Question("defend", "What can the opponent win with, and what stops it?", defend),
    Question("deduce", "What does counting tell about the unseen?", deduce),
    Question("detente", "Does declaring Détente now surely win?", detente),
    Question("retaliate", "Which retaliation gets through?", retaliate),
    Question("build", "Which piece should go where?", build, (_DREW, _REDREW)),
    Question("move", SUMMARY, best_move, (_DREW, _REDREW, *BUDGET_FLAGS)),
    AHEAD,
)
