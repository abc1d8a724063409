"""Questions about a game, answered by search. The names in `__all__` are the public API."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from referee import RecordLike, Verdict, parse
from solver import checking
from solver.checking import IllegalRecord
from solver.deadline import DEFAULT_SECONDS, Deadline, OutOfTime

if TYPE_CHECKING:
    from solver.adjudication import Ruling
    from solver.inquiry import Engine

__all__ = ["IllegalRecord", "OutOfTime", "adjudicate", "check", "solve"]


def check(record: RecordLike, *, time_limit: float = DEFAULT_SECONDS) -> Verdict:
    """Like `referee.check`, but unknowns are settled. It is `undecided` only if time runs out."""
    parsed = parse(record)
    verdict = checking.check(parsed, time_limit)
    verdict.id = parsed.id
    return verdict


def solve(
    question: str,
    record: RecordLike,
    *,
    side: str | None = None,
    after: int | None = None,
    engine: "Engine" = "cp-sat",
    time_limit: float = DEFAULT_SECONDS,
    **options: Any,
) -> Any:
    """The answer of `brink solve`, with its JSON fields as attributes (`from` is `source`).

    `options` are the question's own flags. Raises `Unreadable`, `IllegalRecord` or `OutOfTime`.
    """
    from solver.asking import ask

    return ask(question, parse(record), side, after, engine, Deadline(time_limit), options)


def adjudicate(
    record: RecordLike,
    other: RecordLike | None = None,
    *,
    let_stand: Iterable[int] = (),
    time_limit: float = DEFAULT_SECONDS,
) -> "Ruling":
    """A verdict with its reasoning, on one record or on both players' accounts of a game."""
    from solver.accounts import rule_on_both
    from solver.adjudication import rule_on

    if other is None:
        return rule_on(parse(record), let_stand, Deadline(time_limit))
    return rule_on_both(parse(record), parse(other), let_stand, Deadline(time_limit))[0]
