"""From a record to its verdict, by the rules alone."""

from collections.abc import Callable

from referee import registry
from referee.conclusion import conclusion
from referee.errors import Illegal
from referee.record import AnyRecord
from referee.state import Trace
from referee.verdict import Verdict, Violation

NEEDS_SEARCH = "The record has unknowns that only a search can settle: use solver.check."
# So many take about a second at worst.
_UNTIMED_MOVES = 1000


def judge(
    record: AnyRecord,
    trace: Trace | None = None,
    check_time: Callable[[], object] | None = None,
) -> Verdict:
    """In a very long record it calls `check_time` before each move, which may raise to stop it."""
    game = registry.load(record.game)
    try:
        state = game.start(record, trace)
    except Illegal as illegal:
        return refusal(record, violation(record, 0, illegal))
    try:
        game.play(state, record.moves[:_UNTIMED_MOVES])
        for move in record.moves[_UNTIMED_MOVES:]:
            if check_time:
                check_time()
            game.play(state, [move])
        endings = game.endings(state)
    except Illegal as illegal:
        verdict = refusal(record, violation(record, state.move, illegal))
    else:
        verdict = conclusion(record, endings)
    if state.needs_search or state.unknown:
        # Even a plain violation may come after a move that counting shows to be impossible.
        verdict = Verdict.of(record.game, "undecided", message=NEEDS_SEARCH)
    verdict.notes, verdict.turn = state.notes, state.turn_reached()
    return verdict


def violation(record: AnyRecord, move: int, illegal: Illegal) -> Violation:
    by = record.moves[move - 1].by if move and illegal.names_mover else None
    rule = illegal.rule
    return Violation(move, illegal.line, by, rule.id, rule.section, illegal.message)


def refusal(record: AnyRecord, first: Violation) -> Verdict:
    verdict = Verdict.of(record.game, "illegal")
    verdict.violations.append(first)
    return verdict
