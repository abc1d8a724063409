"""Why a turn works, in the referee's own numbers."""

from referee.deterrence_2x62.legal import FinishedTurn, after_turn
from referee.deterrence_2x62.record import Turn, describe_turn
from referee.deterrence_2x62.rules.declarations import outcome_requirements, peace_requirements
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import SUPERPOWERS
from referee.words import counted, listed, side_name
from solver.deterrence_2x62.questions.win import Reply


def why_it_wins(table: Table, turn: Turn) -> list[str]:
    """What would go wrong without each move that prepares the end, and then the end itself."""
    end, steps = after_turn(table, turn), []
    assert end.result is not None
    for at, move in enumerate(turn[:-1] if end.result.ended_by != "deck" else ()):
        if fault := _why_it_fails(table, turn[:at] + turn[at + 1 :]):
            steps.append(f"The {side_name(move.by)} has to {move}. Otherwise: {fault}")
    return [*steps, *_how_it_ends(end)]


def why_no_defence_holds(
    after: Table, threat: FinishedTurn | None, replies: list[Reply]
) -> list[str]:
    steps = []
    if threat:
        blow = _how_it_ends(threat.table)[0 if threat.table.salvos else -1]
        steps.append(f"It threatens to {describe_turn(threat.moves)}. {blow}")
    defences = counted(sum(len(reply.defences) for reply in replies), "distinct defence")
    steps.append(f"The {side_name(after.mover)} has {defences}, and none holds.")
    for reply in replies:
        shortest = min(reply.defences, key=len)
        some = f'{len(reply.defences)} of them, such as "{describe_turn(shortest)}"'
        answer = describe_turn(reply.answer) if reply.turns else "the score is enough"
        steps.append(f"Against {some if replies[1:] else 'any'}: {answer}.")
    return steps


def why_threats_fail(after: Table, threats: list[Turn]) -> list[str]:
    """Those that fail for one reason are told together."""
    alike: dict[str | None, list[Turn]] = {}
    for threat in threats:
        alike.setdefault(_why_it_fails(after, threat), []).append(threat)
    steps = []
    for fault, (first, *rest) in alike.items():
        more = f" (and {counted(len(rest), 'more turn')} like it)" if rest else ""
        was = f"The {side_name(after.mover)} threatened to {describe_turn(first)}{more}"
        steps.append(f"{was}. That now fails. {fault}")
    return steps


def _how_it_ends(end: Table) -> list[str]:
    if end.salvos:
        return [each.word() for each in outcome_requirements(end, end.salvos[0])]
    is_peace = end.result and end.result.ended_by == "peace"
    needs = peace_requirements(end, end.mover) if is_peace else ()
    return [*(each.word() for each in needs), _score(end)]


def _why_it_fails(table: Table, turn: Turn) -> str | None:
    """None if the turn, which is meant to end the game, wins."""
    try:
        end = after_turn(table, turn)
    except Illegal as illegal:
        return illegal.message
    return None if end.result and end.result.winner == table.mover else _score(end)


def _score(end: Table) -> str:
    scores = listed(f"{end.score(side)} for the {side_name(side)}" for side in SUPERPOWERS)
    tie = " A tie goes to the USSR." if end.score("ussr") == end.score("usa") else ""
    return f"The score is {scores}.{tie}"
