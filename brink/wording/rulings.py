"""A ruling in words: who won and why, its reasoning, and what follows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from brink.document.model import Bullets, Document, Fold, NextStep, Span
from brink.games.registry import presenter_of
from brink.wording.timeline import faults, start_of_last_play, step_line, stop_of
from brink.wording.verdicts import remarks
from referee import registry
from referee.conclusion import describe_claim
from referee.record import AnyRecord, Forfeit, Resign
from referee.rule import ACCOUNTS
from referee.state import Trace
from referee.verdict import PLAYED_LEGALLY, Verdict, Violation
from referee.words import (
    counted,
    describe_result,
    describe_verdict,
    listed,
    places,
    sentence,
    side_name,
)
from solver.rulings.adjudication import Ruling
from solver.rulings.suspects import Suspect

SUSPECTS_SHOWN = 5
# Of an unfinished game, which has no deciding move.
_STEPS_SHOWN = 30


def ruling_document(ruling: Ruling, record: AnyRecord, *, all_steps: bool) -> Document:
    """All of it. A page has the `opening` and the `afterword`, with its replay between them."""
    since, board = _deciding_point(ruling, record)
    since = 0 if all_steps else since
    steps = (step for step in ruling.reasoning if step.move >= since)
    reasoning = [
        Document(move_heading(record, move), reasons=[*map(step_line, of_move)])
        for move, of_move in groupby(steps, key=lambda step: step.move)
    ]
    earlier = sum(step.move < since for step in ruling.reasoning)
    if earlier and not stop_of(ruling):
        more = NextStep(f"To see {counted(earlier, 'earlier step')}, add", command="--all-steps")
        reasoning.append(Document(next_steps=[more]))
    start = opening(ruling, record)
    return replace(
        start,
        headline=f"Ruling: {start.headline}",
        body=[*start.body, *reasoning, *afterword(ruling), board],
    )


def opening(ruling: Ruling, record: AnyRecord) -> Document:
    """Who won and why, and a section for each move that is at fault."""
    warnings = []
    if ruling.status == "wrong-result" and record.result:
        warnings = [f"Wrong result: the record claims {describe_claim(record.result)}."]
    legality = "Every move is legal." if ruling.status in ("legal", "wrong-result") else ""
    return Document(
        headline(record, ruling),
        Span(ruling.status, "bad" if ruling.status == "illegal" else "plain"),
        warnings,
        body=[legality, *_faults(ruling, record)],
    )


def afterword(ruling: Ruling) -> list[Document]:
    """All that follows the faults and the steps."""
    accounts = [f"{each.file}: {describe_verdict(each)}." for each in ruling.accounts or ()]
    versions = [
        f"If {account.file} is right: {describe_verdict(version)}."
        for account, version in zip(ruling.accounts or (), ruling.versions or (), strict=False)
    ]
    # The opening has told of a wrong claim.
    told = ruling.message if ruling.status == "wrong-result" else None
    return [
        *_section("The other differences", _differences(ruling)),
        *_suspects(ruling.suspects or []),
        *_section("What was legal instead", ruling.instead),
        *_section("Under another reading", [each.text for each in ruling.other_readings]),
        *_section("The result under each account, with the other's secrets filled in", versions),
        *_section("Each account by itself", accounts),
        *_section("Remarks", [text for text in remarks(ruling, note="{}") if text != told]),
    ]


def move_heading(record: AnyRecord, move: int) -> str:
    if not 1 <= move <= len(record.moves):
        return f"Move {move}" if move else "The start"
    return f"Move {move}: {registry.load(record.game).describe(record.moves[move - 1])}"


def _section(heading: str, lines: Sequence[str]) -> list[Document]:
    return [Document(heading, reasons=lines)] if lines else []


def _faults(ruling: Ruling, record: AnyRecord) -> Iterator[Document]:
    def heading(violation: Violation) -> str:
        is_conflict = violation.rule == ACCOUNTS.id
        return "The first conflict" if is_conflict else move_heading(record, violation.move)

    for title, group in groupby(ruling.violations, heading):
        violations = list(group)
        lines = faults(violations)
        if violations[0].move in ruling.let_stand:
            lines.append("It is let stand, and the rest of the game is judged with it.")
        yield Document(title, reasons=lines)


def _deciding_point(ruling: Ruling, record: AnyRecord) -> tuple[int, Document]:
    """The first move whose steps matter, and the board if there is one to show."""
    draw, trace = presenter_of(record.game).board, Trace(frozenset(ruling.let_stand))
    if stop := stop_of(ruling):
        if not stop.move:
            return len(record.moves) + 1, Document()
        board = draw(registry.load(record.game).replay(record, stop.move - 1, trace))
        return len(record.moves) + 1, replace(board, headline=f"The board before move {stop.move}")
    if ruling.outcome == "unfinished":
        return next((step.move for step in ruling.reasoning[-_STEPS_SHOWN:]), 0), Document()
    since, state = start_of_last_play(record, trace)
    return since, replace(draw(state), headline="The board at the end")


def _differences(ruling: Ruling) -> list[str]:
    """Every difference between two accounts but the one that is given as the violation."""
    told = {violation.message for violation in ruling.violations}
    others = [each for each in ruling.conflicts or () if each.text not in told]
    if len(ruling.conflicts or ()) == 1 and ruling.upshot:
        return []
    return [f"{f'Move {each.move}' if each.move else 'The start'}: {each.text}" for each in others]


def _suspects(suspects: Sequence[Suspect]) -> Iterator[Document]:
    """One suspect for each of the latest moves comes first, and the others are folded away."""
    by_moves = {_moves_of(suspect): suspect for suspect in reversed(suspects)}
    shown = [each for each in suspects if each in by_moves.values()][:SUSPECTS_SHOWN]
    rest = [each for each in suspects if each not in shown]
    moves = [move for each in rest for move in _moves_of(each)]
    if suspects:
        slips = Bullets([each.text for each in shown + rest], fold=Fold(len(shown)))
        where = f"Those other corrections are at {places(moves)}." if rest else ""
        yield Document("Possible slips (a hint only)", body=[slips, where])


def _moves_of(suspect: Suspect) -> tuple[int, ...]:
    return tuple(each.move for each in suspect.corrections)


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
