"""The answers to DEFCON 1's questions, in words."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from brink.document import screen
from referee.defcon_1.describe import describe_move
from referee.defcon_1.moves import Attack, DefconMove
from referee.words import counted, listed
from solver.defcon_1.questions.battle import Battle, BattleAnswer
from solver.defcon_1.questions.conquer import ConquerAnswer
from solver.defcon_1.questions.coup import CoupAnswer, CoupPlan
from solver.defcon_1.questions.sketches import CoupCase, SketchedBattle, SketchedCoup
from solver.defcon_1.questions.strike import StrikeAnswer, StrikePlan
from solver.defcon_1.search.plans import Fallback


def coup(answer: CoupAnswer) -> RenderableType:
    lines = [_coup(plan) for plan in answer.coups] or ["It may attempt no coup."]
    return Group(
        screen.heading(f"{answer.side} has {answer.has} influence."), screen.bullets(lines)
    )


def _coup(plan: CoupPlan) -> str:
    if plan.obstacle:
        return f"{plan.area}: not allowed. {plan.obstacle}"
    verdict = "certain" if plan.certain else "not certain"
    bids = [f"{each.bloc} can bid {each.bid}, which {each.answer} beats." for each in plan.rivals]
    parts = " ".join(bids) or "Nobody can contest it."
    return f"{plan.area}: {verdict}; it takes {plan.influence}, with {plan.cost} to begin. {parts}"


def battle(answer: BattleAnswer) -> RenderableType:
    if len(answer.battles) < 2:
        return (
            Group(*map(_battle, answer.battles)) if answer.battles else "No such attack is allowed."
        )
    numbers = ["Attack", "Defence", "Needs"]
    grid = screen.table("From", "To", *numbers, "Verdict", numbers=numbers)
    for each in answer.battles:
        sides = f"{each.attack}+{each.support}", f"{each.defence}+{each.defender_support}"
        grid.add_row(each.source, each.to, *sides, str(each.needs), each.verdict)
    return Group(grid, "", 'Each side has strength + support. "Needs" is the support that is sure.')


def _battle(fight: Battle) -> RenderableType:
    title = screen.heading(f"{fight.source} against {fight.to}: {fight.verdict}.")
    if fight.obstacle:
        return Group(title, fight.obstacle)
    return Group(
        title,
        f"The attacker has strength {fight.attack} and {fight.support} support, the defender "
        f"{fight.defence} and {fight.defender_support}. It takes {fight.least} support if the "
        f"defender engages none, and {fight.needs} to be sure.",
    )


def sketch_battle(fight: SketchedBattle) -> RenderableType:
    ours, theirs = fight.attack + fight.support, fight.defence + fight.defender_support
    title = {
        "certain": "The attack wins, whatever the defender does.",
        "stoppable": "The defender can stop the attack.",
        "illegal": "The attack is not allowed, since it cannot win.",
    }[fight.verdict]
    lines = [
        f"Attack {fight.attack} + {fight.support} support = {ours}, against defence "
        f"{fight.defence} + {fight.defender_support} support = {theirs}. "
        "The attacker needs more than the defender; a tie fails."
    ]
    if fight.needs:
        unopposed = f", or {fight.least} if the defender engages none" * (fight.least < fight.needs)
        lines.append(f"It takes {fight.needs} support to be sure{unopposed}.")
    return Group(screen.heading(title), *lines)


def sketch_coup(answer: SketchedCoup) -> RenderableType:
    first, last = answer.cases[0], answer.cases[-1]
    if first.influence == last.influence:
        return Group(*_coup_case(answer, first, "The"))
    return Group(
        *_coup_case(answer, first, "If you are ahead of the rival in initiative, the"),
        "",
        *_coup_case(answer, last, "If the rival is ahead, the"),
    )


def _coup_case(answer: SketchedCoup, case: CoupCase, opening: str) -> list[RenderableType]:
    title = f"{opening} coup takes {case.influence} influence to be sure."
    if answer.has is not None:
        title += f" Your {answer.has} is {'enough' if case.certain else 'not enough'}."
    if case.bid is None:
        return [screen.heading(title), "You pay 1 to begin, and the rival cannot pay to contest."]
    entry = "controls the area, so enters for free," if answer.controlled else "pays 1 to contest"
    tie = ", and win the tie" if case.answer == case.bid else ""
    bids = f"The rival {entry} and can bid {case.bid}. You bid {case.answer}{tie}."
    return [screen.heading(title), f"You pay 1 to begin. {bids}"]


def conquer(answer: ConquerAnswer) -> RenderableType:
    goal = "; ".join(
        listed(part.among)
        if part.count == len(part.among)
        else f"{part.count} of {listed(part.among, 'or')}"
        for part in answer.goal
    )
    without = f" without {listed(answer.left_out, 'or')}" if answer.left_out else ""
    if not answer.possible:
        title = f"{answer.side} cannot be sure to take {goal}{without}."
        return Group(screen.heading(title), answer.reason or "")
    if not answer.moves:
        return screen.heading(f"{answer.side} already controls {goal}.")
    proved = f"No plan can promise less{without}."
    least = proved if answer.is_least else "That is not proved the least."
    return Group(
        screen.heading(f"{answer.side} takes {goal} for {answer.oil} oil at worst."),
        _numbered(answer.moves, answer.fallbacks),
        f"{least} In the last attack on each place, engage support while not ahead.",
    )


def _numbered(moves: Sequence[DefconMove], fallbacks: Sequence[Fallback] = ()) -> RenderableType:
    lines: list[RenderableType] = []
    attacked: set[str] = set()
    for number, move in enumerate(moves, 1):
        text = f"{number}. {describe_move(move)}"
        if isinstance(move, Attack):
            if move.to in attacked:
                text += " (If it has not fallen.)"
            attacked.add(move.to)
        lines += [text, *(_fallback(each) for each in fallbacks if each.move == number)]
    return screen.indented(*lines)


def _fallback(fallback: Fallback) -> RenderableType:
    case = f" If the defender engages {fallback.engaged}"
    if not fallback.moves:
        return screen.indented(f"{case}, nothing more is needed.")
    return screen.indented(
        f"{case}, go on with this instead:", _numbered(fallback.moves, fallback.fallbacks)
    )


def strike(answer: StrikeAnswer) -> RenderableType:
    enemies = listed(answer.against)
    verdict = (
        f"can leave {enemies} no missile" if answer.safe else f"has no safe strike on {enemies}"
    )
    parts = [screen.heading(f"{answer.side} {verdict}."), screen.bullets(answer.obstacles)]
    if answer.most.moves:
        parts += _salvo("The most damage", answer.most)
    if answer.disarming and answer.disarming.damage.missiles:
        parts += _salvo("Hitting every silo", answer.disarming)
    return Group(*parts)


def _salvo(title: str, salvo: StrikePlan) -> list[RenderableType]:
    damage = salvo.damage
    losses = [
        f"{damage.strength} strength",
        counted(damage.resources, "resource"),
        counted(damage.factories, "factory", "factories"),
        counted(damage.missiles, "missile"),
    ]
    return [
        "",
        screen.heading(f"{title}, {damage.total}: {listed(losses)}"),
        _numbered(salvo.moves),
    ]
