"""Putting a question to the right game."""

from typing import Any

from msgspec.structs import replace

from referee import registry
from referee.errors import Illegal, Unreadable
from referee.judge import judge
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import counted, listed
from solver.checking import IllegalRecord, search
from solver.deadline import Deadline
from solver.inquiry import Answer, Engine, Inquiry
from solver.registry import solver_of


def ask(
    question: str,
    record: AnyRecord,
    side: str | None,
    after: int | None,
    engine: Engine,
    deadline: Deadline,
    options: dict[str, Any],
) -> Answer:
    game, solver = registry.load(record.game), solver_of(record.game)
    if question not in solver.questions:
        known = listed(solver.questions, "or")
        raise Unreadable(f'{game.title} has no question "{question}"; ask {known}')
    if engine != "cp-sat" and (engine != "enumerate" or question not in solver.enumerable):
        raise Unreadable(f'the engine "{engine}" does not answer "{question}" in {game.title}')

    whole, record = record, cut(record, after)
    solver.require_facts(question, record)
    is_side_named = bool(side)
    try:
        side = side_in(record, side or record.viewer)
        if (at := options.get("at")) is not None:
            record = cut(record, game.moves_before(record, str(at), side))
    except Illegal:
        require_legal(record, deadline)
        raise
    require_legal(record, deadline, may_search=engine == "cp-sat")
    inquiry = Inquiry(
        record, side, engine, deadline, whole.moves[len(record.moves) :], is_side_named
    )
    try:
        return solver.questions[question](inquiry, **options)
    except Illegal:
        require_legal(record, deadline)
        raise


def cut(record: AnyRecord, after: int | None) -> AnyRecord:
    """The record as it stood after so many moves, without its claim."""
    if after is not None and not 0 <= after <= len(record.moves):
        has = counted(len(record.moves), "move")
        raise Unreadable(f"there is no move {after} to stop after: the record has {has}")
    return replace(record, moves=record.moves[:after], result=None)


def side_in(record: AnyRecord, typed: str | None) -> str | None:
    """The side that a user means, however it is spelt."""
    return None if typed is None else registry.load(record.game).side_named(record, typed)


def require_legal(record: AnyRecord, deadline: Deadline, *, may_search: bool = True) -> Verdict:
    verdict = judge(record, check_time=deadline.remaining)
    if verdict.status == "undecided" and may_search:
        verdict = search(record, deadline).verdict
    if verdict.status == "illegal":
        raise IllegalRecord(verdict)
    return verdict
