"""The opening of a ruling or a page: who won and why, with the players' names."""

from brink.games.registry import presenter_of
from referee.record import AnyRecord, Forfeit, Resign
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import describe_result, describe_verdict, listed, sentence, side_name
from solver.rulings.adjudication import Ruling


def headline(record: AnyRecord, verdict: Verdict) -> str:
    """One sentence. A player's name keeps its small first letter."""
    if isinstance(verdict, Ruling) and verdict.upshot:
        return verdict.upshot
    if not verdict.violations:
        if verdict.status not in PLAYED_LEGALLY:
            return sentence(describe_verdict(verdict))
        result = _result(record, verdict)
        return f"{result}." if verdict.winners else sentence(result)
    first = verdict.violations[0]
    text = f"Illegal at move {first.move}" if first.move else "Illegal from the start"
    text += f", by {_player(record, first.by)}" if first.by else ""
    if verdict.outcome != "unfinished":
        text += f"; if that stands, {_result(record, verdict)}"
    return f"{text}."


def _result(record: AnyRecord, verdict: Verdict) -> str:
    if verdict.outcome == "undetermined":
        return "the game is over, but what was not seen decides who wins"
    if verdict.outcome == "unfinished":
        return describe_result(verdict)
    winners = listed(_player(record, side) for side in verdict.winners)
    outcome = {
        "win": f"{winners} {'wins' if verdict.winner else 'share the win'}",
        "draw": "the game is drawn",
        "all-lose": "everybody loses",
    }[verdict.outcome]
    reason = _withdrawal(record, verdict) or presenter_of(record.game).narrator().reason(
        record, verdict
    )
    return f"{outcome}: {reason}" if reason else outcome


def _withdrawal(record: AnyRecord, verdict: Verdict) -> str | None:
    if verdict.ended_by == "agree-draw":
        return "the sides agreed on it"
    match next((move for move in reversed(record.moves) if move.do == verdict.ended_by), None):
        case Resign(by=side):
            return f"{_player(record, side)} resigned"
        case Forfeit(by=side, reason=reason):
            return f"{_player(record, side)} forfeited ({reason})"
    return None


def _player(record: AnyRecord, side: str) -> str:
    name = record.players.get(side) if isinstance(record.players, dict) else None
    return f"{name} ({side_name(side)})" if name and name != side_name(side) else side_name(side)
