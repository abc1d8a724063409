"""The verdict on legal moves: how the game stands, and whether the record's claim holds."""

from collections.abc import Sequence
from typing import Any

from referee.record import AnyRecord, Claim
from referee.verdict import UNFINISHED, Result, Verdict
from referee.words import describe_result, listed, side_name


def conclusion(record: AnyRecord, endings: Sequence[Result]) -> Verdict:
    """The verdict on legal moves, given every way in which the game may stand after them."""
    result = endings[0] if len(endings) == 1 else _common_result(endings)
    verdict = Verdict.of(record.game, "legal", result)
    if record.result is None or _fits(record.result, result):
        return verdict
    fits = [_fits(record.result, ending) for ending in endings]
    if not any(fits) and result.outcome != "unfinished":
        verdict.status = "wrong-result"
        verdict.message = (
            f"The record claims {describe_claim(record.result)}, but {describe_result(result)}."
        )
    elif not all(fits):
        verdict.claim = "unverified"
    return verdict


def _common_result(endings: Sequence[Result]) -> Result:
    if any(ending.outcome == "unfinished" for ending in endings):
        return UNFINISHED
    first = endings[0]

    def agreed(*fields: str) -> bool:
        return all(getattr(e, field) == getattr(first, field) for e in endings for field in fields)

    ended_by = first.ended_by if agreed("ended_by") else None
    if not agreed("outcome", "winners"):
        return Result("undetermined", ended_by=ended_by)
    return Result(first.outcome, first.winners, ended_by, first.score if agreed("score") else None)


def _fits(claim: Claim[Any], ending: Result) -> bool:
    score = ending.score
    return (
        claim.winner in (None, ending.winner)
        and (claim.winners is None or set(claim.winners) == set(ending.winners))
        and claim.outcome in (None, ending.outcome)
        and claim.ended_by in (None, ending.ended_by)
        and (not claim.score or (score is not None and claim.score.items() <= score.items()))
    )


def describe_claim(claim: Claim[Any]) -> str:
    parts = []
    if winners := claim.winners or ([claim.winner] if claim.winner else []):
        parts.append(f"a win for {listed(map(side_name, winners))}")
    elif claim.outcome:
        parts.append(f'the outcome "{claim.outcome}"')
    if claim.ended_by:
        parts.append(f'an end by "{claim.ended_by}"')
    if claim.score:
        points = (f"{side_name(side)} {points}" for side, points in claim.score.items())
        parts.append(f"the score {', '.join(points)}")
    return listed(parts) or "that nobody won"
