"""Questions about a game, answered by search. The names in `__all__` are the public API."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, overload

from referee import RecordLike, Verdict, parse
from referee.reading.in_memory import verdict_on
from solver import checking
from solver.checking import IllegalRecord
from solver.deadline import DEFAULT_SECONDS, Deadline, OutOfTime

if TYPE_CHECKING:
    from solver.answers import AnyBatteries, AnyCoup, AnyDeduce, AnyDefend, AnyStrike, AnyWin
    from solver.defcon_1.questions.battle import BattleAnswer
    from solver.defcon_1.questions.conquer import ConquerAnswer
    from solver.deterrence.questions.detente import DetenteAnswer
    from solver.deterrence.questions.move import BuildAnswer
    from solver.deterrence.questions.retaliate import RetaliateAnswer
    from solver.engine.best_move import AheadAnswer, MoveAnswer
    from solver.inquiry import Answer, Engine
    from solver.review.model import Review
    from solver.rulings.adjudication import Ruling
    from solver.three_phase_war.odds import OddsAnswer
    from solver.twilight_struggle.questions.ops import OpsAnswer
    from solver.twilight_struggle.questions.realign import RealignAnswer
    from solver.twilight_struggle.questions.score import ScoreAnswer
    from solver.twilight_struggle.questions.survive import SurviveAnswer
    from solver.twilight_struggle.questions.war import WarAnswer

__all__ = ["IllegalRecord", "OutOfTime", "adjudicate", "check", "review_game", "solve"]


def check(record: RecordLike, *, time_limit: float = DEFAULT_SECONDS) -> Verdict:
    """Like `referee.check`, but unknowns are settled. It is `undecided` only if time runs out."""
    return verdict_on(record, lambda parsed: checking.check(parsed, time_limit))


# A question that is not listed here gives a plain `Answer` to a type checker.
@overload
def solve(question: Literal["strike"], record: RecordLike, **options: Any) -> AnyStrike: ...
@overload
def solve(question: Literal["batteries"], record: RecordLike, **options: Any) -> AnyBatteries: ...
@overload
def solve(question: Literal["defend"], record: RecordLike, **options: Any) -> AnyDefend: ...
@overload
def solve(question: Literal["deduce"], record: RecordLike, **options: Any) -> AnyDeduce: ...
@overload
def solve(question: Literal["coup"], record: RecordLike, **options: Any) -> AnyCoup: ...
@overload
def solve(question: Literal["detente"], record: RecordLike, **options: Any) -> DetenteAnswer: ...
@overload
def solve(
    question: Literal["retaliate"], record: RecordLike, **options: Any
) -> RetaliateAnswer: ...
@overload
def solve(question: Literal["build"], record: RecordLike, **options: Any) -> BuildAnswer: ...
@overload
def solve(question: Literal["win"], record: RecordLike, **options: Any) -> AnyWin: ...
@overload
def solve(question: Literal["realign"], record: RecordLike, **options: Any) -> RealignAnswer: ...
@overload
def solve(question: Literal["war"], record: RecordLike, **options: Any) -> WarAnswer: ...
@overload
def solve(question: Literal["score"], record: RecordLike, **options: Any) -> ScoreAnswer: ...
@overload
def solve(question: Literal["ops"], record: RecordLike, **options: Any) -> OpsAnswer: ...
@overload
def solve(question: Literal["survive"], record: RecordLike, **options: Any) -> SurviveAnswer: ...
@overload
def solve(question: Literal["odds"], record: RecordLike, **options: Any) -> OddsAnswer: ...
@overload
def solve(question: Literal["battle"], record: RecordLike, **options: Any) -> BattleAnswer: ...
@overload
def solve(question: Literal["conquer"], record: RecordLike, **options: Any) -> ConquerAnswer: ...
@overload
def solve(question: Literal["move"], record: RecordLike, **options: Any) -> MoveAnswer: ...
@overload
def solve(question: Literal["ahead"], record: RecordLike, **options: Any) -> AheadAnswer: ...
@overload
def solve(question: str, record: RecordLike, **options: Any) -> Answer: ...
def solve(
    question: str,
    record: RecordLike,
    *,
    side: str | None = None,
    after: int | None = None,
    engine: Engine = "cp-sat",
    time_limit: float = DEFAULT_SECONDS,
    **options: Any,
) -> Answer:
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
) -> Ruling:
    """A verdict with its reasoning, on one record or on both players' accounts of a game."""
    from referee.reading.in_memory import only_source
    from solver.rulings.accounts import rule_on_both, whole_copy
    from solver.rulings.adjudication import rule_on

    texts = [only_source(each) for each in (record, other) if isinstance(each, str | bytes)]
    if len(texts) == 2 and (whole := whole_copy(*texts)):
        ruling = rule_on(whole.record, let_stand, Deadline(time_limit))
        whole.label(ruling)
        return ruling
    if other is None:
        return rule_on(parse(record), let_stand, Deadline(time_limit))
    ruling, _ = rule_on_both(parse(record), parse(other), let_stand, Deadline(time_limit))
    return ruling


def review_game(
    record: RecordLike,
    other: RecordLike | None = None,
    *,
    effort: int | None = None,
    seed: int = 0,
    time_limit: float = DEFAULT_SECONDS,
) -> Review:
    """The answer of `brink review`, on one record or on both players' accounts of a game.

    Raises `Unreadable`, `IllegalRecord`, or `OutOfTime` with what was done in its `proved`.
    """
    from solver.review.reviewing import join_accounts, review

    parsed, deadline = parse(record), Deadline(time_limit)
    if other is not None:
        parsed = join_accounts(parsed, parse(other), deadline)
    return review(parsed, deadline, effort, seed)
