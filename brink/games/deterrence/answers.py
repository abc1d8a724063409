"""Deterrence's own answers in words."""

from collections import defaultdict
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from brink.document import screen
from brink.games.ring.answers import VERDICT_STYLES, additions, share
from brink.games.ring.best_move import advice_above, chance_text
from brink.wording.verdicts import cite
from referee.deterrence.components import LETTERS, a_piece
from referee.record import OPPONENT, superpower
from referee.verdict import Cited
from referee.words import counted, listed, percent, side_name, title
from solver.deterrence.questions.build import BuildAnswer, Prospects
from solver.deterrence.questions.deduce import Aim, DeduceAnswer, EnemyCity, Mark
from solver.deterrence.questions.defend import DefendAnswer, Outlook
from solver.deterrence.questions.detente import DetenteAnswer
from solver.deterrence.questions.next_turn import Danger
from solver.deterrence.questions.retaliate import RetaliateAnswer
from solver.engine.best_move import Candidate


def defend(answer: DefendAnswer) -> RenderableType:
    enemy, turn = _opponent(answer.side), answer.next_turn
    if turn is None:
        return _standing_threats(answer)
    if turn.dangers:
        first = f"The {enemy} could win in its next turn."
    else:
        first = f"No strike or Détente of the {enemy} can win in its next turn, in any world."
    by_declaration = defaultdict(list)
    for danger in turn.dangers:
        by_declaration[danger.source, danger.target].append(danger)
    lines = [_dangers(dangers, answer) for dangers in by_declaration.values()]
    if turn.needs and answer.obstacles:
        lines.append(" ".join([*answer.obstacles, "It can mend that and attack in one turn."]))
    parts: list[RenderableType] = [screen.heading(first), screen.bullets(lines)]
    if turn.needs:
        parts += ["", _remedy(turn)]
    listed_already = {(it.source, it.target) for it in turn.dangers if not it.piece}
    if any((threat.source, threat.target) not in listed_already for threat in answer.threats):
        parts += ["", _standing_threats(answer)]
    elif answer.add and answer.add != turn.add:
        enough = additions(answer.add, "antimissile", "antimissiles")
        parts.append(f"Against the pieces that stand now, it is enough to add {enough}.")
    return Group(*parts)


def _dangers(dangers: list[Danger], answer: DefendAnswer) -> RenderableType:
    """Those that end in one declaration."""
    source, target = dangers[0].source, dangers[0].target
    declaration = "A Détente"
    if source and target:
        strength = max(danger.strength or 0 for danger in dangers)
        declaration = f"{title(source)} -> {title(target)}, strength up to {strength},"
    ways = (
        f"{_preparation(it, answer.side)}, in {_odds(it.wins, answer.worlds, it.chance)}"
        for it in dangers
    )
    return Group(f"{declaration} wins", screen.bullets(ways))


def _preparation(danger: Danger, side: str) -> str:
    steps = ["makes a treaty"] if danger.treaty else []
    if danger.piece:
        cities = listed(map(title, danger.cities), "or")
        steps.append(f"builds {a_piece(danger.piece)} in {cities}")
    if steps:
        return f"if the {_opponent(side)} {listed(steps)}"
    return "whatever the USA draws" if side == "ussr" else "at once"


def _standing_threats(answer: DefendAnswer) -> RenderableType:
    start = f"As the pieces stand, the {_opponent(answer.side)} has"
    if not answer.threats:
        return screen.heading(f"{start} no strike that can win, in any world.")
    threats = [
        f"{title(threat.source)} -> {title(threat.target)}, strength up to {threat.strength}: "
        f"it wins in {_odds(threat.wins, answer.worlds, threat.chance)}."
        for threat in answer.threats
    ]
    once = "" if answer.allowed else ", once allowed"
    return Group(
        screen.heading(f"{start} {counted(len(threats), 'strike')} that could win{once}."),
        screen.bullets([*threats, *answer.obstacles]),
        "",
        _remedy(answer),
    )


def _remedy(remedy: DefendAnswer | Outlook) -> RenderableType:
    if remedy.add is None:
        advice = "The antimissiles that would stop all these strikes do not fit."
    else:
        add = additions(remedy.add, "antimissile", "antimissiles")
        advice = f"To stop these strikes, add {add}. No fewer will do."
    return Group(screen.heading(advice), screen.bullets(need.text for need in remedy.needs))


def deduce(answer: DeduceAnswer) -> RenderableType:
    fit = _worlds(answer.worlds)
    parts: list[RenderableType] = [
        screen.heading(f"What the {side_name(answer.side)} knows: {fit}.")
    ]
    for city in answer.cities:
        parts += ["", screen.heading(title(city.city)), _enemy_city(city, answer.worlds)]
    return Group(*parts)


def _enemy_city(city: EnemyCity, worlds: int) -> RenderableType:
    lines = screen.table("", "", numbers=[""])
    lines.show_header, lines.columns[1].justify = False, "left"
    struck: dict[tuple[Cited, ...], list[str]] = {}
    for line in city.lines:
        lines.add_row(str(line.line), Text(", ").join(_mark(mark, worlds) for mark in line.marks))
        for mark in line.marks:
            if mark.reason is not None:
                struck.setdefault(tuple(mark.reason), []).append(
                    f"{mark.piece} on line {line.line}"
                )
    remarks: list[RenderableType] = [
        Group(f"Struck off: {listed(marks)}.", screen.bullets(map(cite, reason)))
        for reason, marks in struck.items()
    ]
    remarks += [_aim(aim, worlds) for aim in city.aims] or ["It cannot fire."]
    if city.aims and city.commands < worlds:
        remarks.append(f"It has a command in {share(city.commands, worlds)}.")
    return screen.indented(lines, screen.bullets(remarks))


def _mark(mark: Mark, worlds: int) -> Text:
    if not mark.worlds:
        return Text(f"not {mark.piece}", "dim")
    if mark.worlds == worlds:
        return Text(mark.piece)
    chance = f" (chance {percent(Fraction(mark.chance))})" if mark.chance else ""
    return Text(f"{mark.piece} {percent(Fraction(mark.worlds, worlds))}{chance}")


def _aim(aim: Aim, worlds: int) -> str:
    left = counted(aim.most_antimissiles, "antimissile")
    if aim.fewest_antimissiles < aim.most_antimissiles:
        left = f"{aim.fewest_antimissiles} to {left}"
    bonus = f" (strength {aim.strength})" if aim.strength > aim.missiles else ""
    return (
        f"It can fire at {title(aim.target)} in {share(aim.worlds, worlds)}: "
        f"at most {counted(aim.missiles, 'missile')}{bonus}, which would leave it {left}."
    )


def detente(answer: DetenteAnswer) -> RenderableType:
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
        f"With bonuses, the {side} has {answer.money} money and the {_opponent(answer.side)} "
        f"{theirs}. A tie goes to the USSR.",
        f"The {side} wins the count in {_odds(answer.wins, answer.worlds, answer.chance)}.",
    ]
    return Group(screen.heading(first), screen.bullets(lines), _because(answer.reason))


def retaliate(answer: RetaliateAnswer) -> RenderableType:
    hit = title(answer.hit)
    if not answer.retaliations:
        first = f"{hit} is hit, and no city can retaliate."
    elif answer.retaliations[0].wins:
        first = f"{hit} is hit. Retaliate from {title(answer.retaliations[0].source)}."
    else:
        first = f"{hit} is hit, and no retaliation can get through."
    rows: list[RenderableType] = []
    for row in answer.retaliations:
        name = f"{title(row.source)} -> {title(row.target)}, strength {row.strength}: "
        odds = f"it gets through in {_odds(row.wins, answer.worlds, row.chance)}."
        rows.append(
            Group(Text.assemble(name, (odds, VERDICT_STYLES[row.verdict])), _because(row.reason))
        )
    return Group(screen.heading(first), screen.bullets([*rows, *answer.lacks.values()]))


def build(answer: BuildAnswer) -> RenderableType:
    strikes = [] if answer.only_money_counts else ["Our strike", "Their strike"]
    grid = screen.table("", "Place", "Chance", *strikes, "Détente")

    def figures(prospects: Prospects) -> list[str]:
        detente = percent(Fraction(prospects.detente_wins, answer.worlds))
        return [*_strikes(prospects, answer.worlds), detente] if strikes else [detente]

    def add(name: str, option: Candidate, *exact: str) -> None:
        mark = "=" if option.move in answer.advice.near_equal else ""
        grid.add_row(mark, name, chance_text(option), *exact)

    for it in answer.placements:
        add(f"{LETTERS[it.piece]} in {title(it.city)}", it.option, *figures(it.then))
    for option in answer.advice.candidates:
        if option.move["do"] == "redraw":
            add("(draw again)", option)
    grid.add_row("", "(as it is now)", "", *figures(answer.now), style="dim")
    columns = "A side's best strike, and our Détente, win" if strikes else "Our Détente wins"
    return Group(
        advice_above(grid, answer.advice),
        "",
        f"The chance is that of winning the game. {columns} in the share shown of "
        f"{_worlds(answer.worlds)}, if declared at once. The table counts every world once, so its "
        "shares can differ from the weighted ones above it.",
    )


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
    return counted(number, "world").replace(str(number), f"{number:,}")


def _odds(wins: int, worlds: int, chance: str | None) -> str:
    is_open = chance and 0 < wins < worlds
    return share(wins, worlds) + (
        f", a chance of {percent(Fraction(chance or 0))}" if is_open else ""
    )


def _because(reason: list[Cited] | None) -> RenderableType:
    return Group("Because:", screen.bullets(map(cite, reason))) if reason else Group()


def _opponent(side: str) -> str:
    return side_name(OPPONENT[superpower(side)])
