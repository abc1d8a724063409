"""The questions of DEFCON 1: their flags, and their answers in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from brink.document.model import Bullets, Document, Table
from brink.games.presenter import Flag, FlagQuestion, Question, deferred
from referee.words import counted, listed

if TYPE_CHECKING:
    from referee.defcon_1.moves import DefconMove
    from solver.defcon_1.plans import Fallback
    from solver.defcon_1.questions.battle import Battle, BattleAnswer, BattleFromFlags
    from solver.defcon_1.questions.conquer import ConquerAnswer
    from solver.defcon_1.questions.coup import CoupAnswer, CoupCase, CoupFromFlags, CoupPlan
    from solver.defcon_1.questions.strike import StrikeAnswer, StrikePlan


def coup(answer: CoupAnswer) -> Document:
    lines = [_coup(plan) for plan in answer.coups] or ["It may attempt no coup."]
    return Document(f"{answer.side} has {answer.has} influence.", reasons=lines)


def _coup(plan: CoupPlan) -> str:
    if plan.obstacle:
        return f"{plan.area}: not allowed. {plan.obstacle}"
    verdict = "certain" if plan.certain else "not certain"
    bids = [f"{each.bloc} can bid {each.bid}, which {each.answer} beats." for each in plan.rivals]
    parts = " ".join(bids) or "Nobody can contest it."
    return f"{plan.area}: {verdict}; it takes {plan.influence}, with {plan.cost} to begin. {parts}"


def battle(answer: BattleAnswer) -> Document:
    if not answer.battles:
        return Document("No such attack is allowed.")
    if len(answer.battles) == 1:
        return _battle(*answer.battles)
    numbers, rows = ["Attack", "Defence", "Needs"], []
    for each in answer.battles:
        sides = f"{each.attack}+{each.support}", f"{each.defence}+{each.defender_support}"
        rows.append([each.source, each.to, *sides, str(each.needs), each.verdict])
    legend = 'Each side has strength + support. "Needs" is the support that is sure.'
    return Document(body=[Table(["From", "To", *numbers, "Verdict"], rows, numbers, legend)])


def _battle(fight: Battle) -> Document:
    numbers = (
        f"The attacker has strength {fight.attack} and {fight.support} support, the defender "
        f"{fight.defence} and {fight.defender_support}. It takes {fight.least} support if the "
        f"defender engages none, and {fight.needs} to be sure."
    )
    headline = f"{fight.source} against {fight.to}: {fight.verdict}."
    return Document(headline, body=[fight.obstacle or numbers])


def battle_from_flags(fight: BattleFromFlags) -> Document:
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
    return Document(title, body=lines)


def coup_from_flags(answer: CoupFromFlags) -> Document:
    first, last = answer.cases[0], answer.cases[-1]
    if first.influence == last.influence:
        return _coup_case(answer, first, "The")
    ahead = _coup_case(answer, first, "If you are ahead of the rival in initiative, the")
    return Document(body=[ahead, _coup_case(answer, last, "If the rival is ahead, the")])


def _coup_case(answer: CoupFromFlags, case: CoupCase, opening: str) -> Document:
    title = f"{opening} coup takes {case.influence} influence to be sure."
    if answer.has is not None:
        title += f" Your {answer.has} is {'enough' if case.certain else 'not enough'}."
    if case.bid is None:
        return Document(title, body=["You pay 1 to begin, and the rival cannot pay to contest."])
    entry = "controls the area, so enters for free," if answer.controlled else "pays 1 to contest"
    tie = ", and win the tie" if case.answer == case.bid else ""
    bids = f"The rival {entry} and can bid {case.bid}. You bid {case.answer}{tie}."
    return Document(title, body=[f"You pay 1 to begin. {bids}"])


def conquer(answer: ConquerAnswer) -> Document:
    goal = "; ".join(
        listed(part.among)
        if part.count == len(part.among)
        else f"{part.count} of {listed(part.among, 'or')}"
        for part in answer.goal
    )
    without = f" without {listed(answer.left_out, 'or')}" if answer.left_out else ""
    if not answer.possible:
        title = f"{answer.side} cannot be sure to take {goal}{without}."
        return Document(title, body=[answer.reason or ""])
    if not answer.moves:
        return Document(f"{answer.side} already controls {goal}.")
    proved = f"No plan can promise less{without}."
    least = proved if answer.is_least else "That is not proved the least."
    return Document(
        f"{answer.side} takes {goal} for {answer.oil} oil at worst.",
        body=[
            _numbered(answer.moves, answer.fallbacks),
            f"{least} In the last attack on each place, engage support while not ahead.",
        ],
    )


def _numbered(moves: Sequence[DefconMove], fallbacks: Sequence[Fallback] = ()) -> Bullets:
    from referee.defcon_1.describe import describe_move
    from referee.defcon_1.moves import Attack

    steps = []
    attacked: set[str] = set()
    for number, move in enumerate(moves, 1):
        text = describe_move(move) or ""
        if isinstance(move, Attack):
            if move.to in attacked:
                text += " (If it has not fallen.)"
            attacked.add(move.to)
        cases = [_fallback(each) for each in fallbacks if each.move == number]
        steps.append(Document(text, reasons=cases))
    return Bullets(steps, numbered=True)


def _fallback(fallback: Fallback) -> Document:
    then = "go on with this instead:" if fallback.moves else "nothing more is needed."
    return Document(
        f"If the defender engages {fallback.engaged}, {then}",
        body=[_numbered(fallback.moves, fallback.fallbacks)],
    )


def strike(answer: StrikeAnswer) -> Document:
    enemies = listed(answer.against)
    verdict = (
        f"can leave {enemies} no missile" if answer.safe else f"has no safe strike on {enemies}"
    )
    plans = [_salvo("The most damage", answer.most)] if answer.most.moves else []
    if answer.disarming and answer.disarming.damage.missiles:
        plans.append(_salvo("Hitting every silo", answer.disarming))
    return Document(f"{answer.side} {verdict}.", reasons=answer.obstacles, body=plans)


def _salvo(title: str, salvo: StrikePlan) -> Document:
    damage = salvo.damage
    losses = [
        f"{damage.strength} strength",
        counted(damage.resources, "resource"),
        counted(damage.factories, "factory", "factories"),
        counted(damage.missiles, "missile"),
    ]
    return Document(f"{title}, {damage.total}: {listed(losses)}", body=[_numbered(salvo.moves)])


_COUP = FlagQuestion(
    "--influence 4 --rival-influence 2",
    deferred("solver.defcon_1.questions.coup:coup_from_flags"),
    coup_from_flags,
    (
        Flag("influence", int, "your influence, before you pay for the coup.", "N"),
        Flag("rival_influence", int, "the influence of the bloc that may oppose it.", "N"),
        Flag("initiative", str, "who is ahead, and so wins a tie; by default, both.", "mine|rival"),
        Flag("controlled", bool, "the rival controls the area; by default it is neutral."),
    ),
)
_BATTLE = FlagQuestion(
    "--attacker armored --defender mechanized --defender-support 1",
    deferred("solver.defcon_1.questions.battle:battle_from_flags"),
    battle_from_flags,
    (
        Flag(
            "attacker",
            str,
            "a strength, or motorized (1), mechanized (2), armored (3), frigate (1), cruiser (2) "
            "or cvbg (3).",
            "UNIT",
        ),
        Flag("defender", str, "the same, or bunker (3), unstable (1) or empty (0).", "UNIT"),
        Flag("support", int, "the attacker's tactical launchers, or at sea submarines.", "N"),
        Flag("defender_support", int, "the defender's.", "N"),
    ),
)

QUESTIONS = (
    Question(
        "coup",
        "The least influence that wins a coup against any bid.",
        coup,
        (Flag("area", str, "Where; by default, wherever a coup is allowed.", "NAME"),),
        _COUP,
    ),
    Question(
        "battle",
        "Whether an attack succeeds against any support, and with how little.",
        battle,
        (
            Flag("from_", str, "The attacker's place; by default, any.", "NAME"),
            Flag("to", str, "The place attacked; by default, any.", "NAME"),
        ),
        _BATTLE,
    ),
    Question(
        "conquer",
        "The least oil, and the moves, that are sure to take some areas in this phase.",
        conquer,
        (
            Flag("area", list[str], "An area or territory to take; may be repeated.", "NAME"),
            Flag("objective", str, "An objective card to fulfil.", "CARD"),
        ),
    ),
    Question(
        "strike",
        "The targets that destroy most, and whether a first strike leaves no answer.",
        strike,
        (Flag("against", list[str], "An enemy; may be repeated. By default, all.", "BLOC"),),
    ),
)
