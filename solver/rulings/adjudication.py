"""A reasoned ruling on one record."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from referee import registry
from referee.judge import judge, violation
from referee.record import AnyRecord
from referee.state import Trace, TraceStep
from referee.verdict import Verdict
from referee.words import describe_verdict
from solver.checking import search
from solver.deadline import Deadline
from solver.game import Settlement
from solver.registry import solver_of
from solver.rulings.differences import Difference
from solver.rulings.suspects import Suspect, suspects

ONE_FILLING = (
    "Some pieces were never shown. The reasoning follows one way of filling them in; "
    "every legal way gives the same winner."
)


class OtherReading(Struct):
    """The verdict under another reading of the rulebook, where that differs."""

    option: str
    value: str | int | bool
    text: str
    verdict: Verdict


class Ruling(Verdict, kw_only=True):
    """A verdict with its reasoning. Its fields are those of `brink adjudicate --json`."""

    reasoning: list[TraceStep]
    instead: list[str]
    let_stand: list[int]
    other_readings: list[OtherReading]
    # With two accounts: the verdict on each alone, and on each side's version of a conflict.
    accounts: list[Verdict] | None = None
    versions: list[Verdict] | None = None
    conflicts: list[Difference] | None = None
    # What the conflicts come to, in a sentence or two.
    upshot: str | None = None
    suspects: list[Suspect] | None = None


def rule_on(record: AnyRecord, let_stand: Iterable[int], deadline: Deadline) -> Ruling:
    return with_suspects(reasoned(record, let_stand, deadline), record, deadline)


def with_suspects(ruling: Ruling, record: AnyRecord, deadline: Deadline) -> Ruling:
    """A move that is let stand is agreed to have been made, so it leaves nothing to suspect."""
    if ruling.violations and not ruling.let_stand:
        ruling.suspects = suspects(record, deadline)
    return ruling


def reasoned(record: AnyRecord, let_stand: Iterable[int], deadline: Deadline) -> Ruling:
    waived = frozenset(let_stand)
    verdict, trace = _judge_traced(record, waived, deadline)
    stop = _stopped_at(verdict, trace)
    ruling = Ruling(
        **asdict(verdict),
        reasoning=trace.steps,
        instead=[],
        let_stand=sorted({move for move, _ in trace.fouls} - {stop}),
        other_readings=list(_other_readings(record, verdict, waived, deadline)),
    )
    if stop:
        game = registry.load(record.game)
        state = game.replay(record, stop - 1, Trace(waived))
        ruling.instead = game.instead(state, record.moves[stop - 1])
    for move in sorted(waived - {*ruling.let_stand}):
        if move == stop:
            ruling.notes.append(f"Move {move} cannot stand: there is no way to carry it out.")
        elif move <= (len(record.moves) if stop is None else stop):
            ruling.notes.append(f"Move {move} breaks no rule, so there is nothing to let stand.")
        else:
            ruling.notes.append(f"Move {move} was to stand, but the game never reaches it.")
    if not ruling.violations and (remarks := solver_of(record.game).remarks):
        ruling.notes += remarks(record, deadline)
    return ruling


def _stopped_at(verdict: Verdict, trace: Trace) -> int | None:
    """The move at which judging stopped, as opposed to those that were let stand."""
    return verdict.violations[-1].move if len(verdict.violations) > len(trace.fouls) else None


def _judge_traced(
    record: AnyRecord, waived: frozenset[int], deadline: Deadline
) -> tuple[Verdict, Trace]:
    trace = Trace(waived)
    verdict = judge(record, trace, deadline.remaining)
    if verdict.status == "undecided":
        trace = Trace(waived)
        settlement = search(record, deadline, trace)
        verdict, trace.steps = settlement.verdict, _steps_of_example(settlement)
    if trace.fouls:
        verdict.status = "illegal"
        verdict.violations[:0] = [violation(record, *foul) for foul in trace.fouls]
    return verdict, trace


def _steps_of_example(settlement: Settlement) -> list[TraceStep]:
    """An example shows why a result holds, but would mislead where the result is open."""
    verdict = settlement.verdict
    if settlement.steps is not None:
        return settlement.steps
    if not verdict.winners:
        return []
    trace = Trace(settlement.let_stand)
    judge(settlement.example, trace)
    if not settlement.is_exact and trace.steps:
        verdict.notes.append(ONE_FILLING)
    return trace.steps


def _other_readings(
    record: AnyRecord, verdict: Verdict, waived: frozenset[int], deadline: Deadline
) -> Iterator[OtherReading]:
    for reading in registry.load(record.game).readings:
        for value in reading.values:
            if value == getattr(record.options, reading.option):
                continue
            options = replace(record.options, **{reading.option: value})
            other, _ = _judge_traced(replace(record, options=options), waived, deadline)
            if _gist(other) != _gist(verdict):
                text = (
                    f"The ruling turns on our reading of {reading.question}. "
                    f"Under the other reading it would be: {describe_verdict(other)}."
                )
                yield OtherReading(reading.option, value, text, other)


def _gist(verdict: Verdict) -> object:
    return verdict.status, verdict.outcome, verdict.winners, [v.move for v in verdict.violations]
