"""A ruling in words: who won and why, its reasoning, and what follows."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from brink.document.model import BoardLink, Bullets, Document, Fold, NextStep, RuleNote, Span
from brink.games.registry import presenter_of
from brink.services.adjudicating import RuledGame
from brink.wording.timeline import faults, start_of_last_play, step_line, stop_of
from brink.wording.verdicts import remarks
from referee import registry
from referee.conclusion import describe_claim
from referee.record import AnyRecord, Forfeit, Resign
from referee.rule import ACCOUNTS
from referee.state import Trace
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import (
    counted,
    describe_result,
    describe_verdict,
    listed,
    places,
    player_name,
    sentence,
)
from solver.rulings.adjudication import OtherReading, Ruling
from solver.rulings.differences import Difference, Version, common_result
from solver.rulings.suspects import Suspect

SUSPECTS_SHOWN = 5
# Of an unfinished game, which has no deciding move.
_STEPS_SHOWN = 30
_DIFFERENCES_UNFOLDED = 4


def ruling_document(ruled: RuledGame, *, all_steps: bool) -> Document:
    """All of it. A page has the `opening` and the `afterword`, with its replay between them."""
    ruling, record = ruled.ruling, ruled.record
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
    start = opening(ruled)
    return replace(
        start,
        headline=f"Ruling: {start.headline}",
        body=[*start.body, *reasoning, *afterword(ruled), board],
    )


def opening(ruled: RuledGame, replayed: int | None = None) -> Document:
    """Who won and why, each move that is at fault, and where two accounts differ.

    On a page, cards are named in full, and the differences lead to the version that is `replayed`.
    """
    ruling, record = ruled.ruling, ruled.record
    warnings = []
    if ruling.status == "wrong-result":
        # Merged accounts have no claim of their own. The message names the one that is wrong.
        claim = record.result and f"the record claims {describe_claim(record.result)}."
        warnings = [f"Wrong result: {claim or ruling.message}"]
    legality = "Every move is legal." if ruling.status in ("legal", "wrong-result") else ""
    lacking = ruling.message if ruling.status == "undecided" else None
    word = str if replayed is None else presenter_of(record.game).narrator().in_full
    conflicts = [*_differences(ruled, replayed, word), *_versions(ruled)]
    is_bad = ruling.status == "illegal" and not common_result(ruling.versions or ())
    return Document(
        headline(record, ruling),
        Span(ruling.status, "bad" if is_bad else "plain"),
        warnings,
        body=[lacking or legality, *_faults(ruling, record, word), *conflicts],
    )


def afterword(ruled: RuledGame) -> list[Document]:
    """All that follows the faults and the steps."""
    ruling = ruled.ruling
    # The opening has told of a wrong claim, and of what an undecided ruling lacks.
    told = ruling.message if ruling.status in ("wrong-result", "undecided") else None
    return [
        *_suspects(ruling.suspects or []),
        *_section("What was legal instead", ruling.instead),
        *_other_readings(ruling.other_readings),
        *_section("Each account by itself", [*_each_account(ruled)]),
        *_section("Remarks", [text for text in remarks(ruling, note="{}") if text != told]),
    ]


def move_heading(record: AnyRecord, move: int) -> str:
    if not 1 <= move <= len(record.moves):
        return f"Move {move}" if move else "The start"
    return f"Move {move}: {registry.load(record.game).describe(record.moves[move - 1])}"


def _section(heading: str, lines: Sequence[str]) -> list[Document]:
    return [Document(heading, reasons=lines)] if lines else []


def _faults(ruling: Ruling, record: AnyRecord, word: Callable[[str], str]) -> Iterator[Document]:
    fouls = (each for each in ruling.violations if each.rule != ACCOUNTS.id)
    for title, group in groupby(fouls, lambda foul: move_heading(record, foul.move)):
        violations = [replace(it, message=word(it.message)) for it in group]
        lines = faults(violations)
        if violations[0].move in ruling.let_stand:
            lines.append("It is let stand, and the rest of the game is judged with it.")
        yield Document(word(title), reasons=lines)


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


def _differences(
    ruled: RuledGame, replayed: int | None, word: Callable[[str], str]
) -> Iterator[Document]:
    def item(difference: Difference) -> Document:
        where = f"Move {difference.move}" if difference.move else "The start"
        decides = ", which decides the result" if difference.decides else ""
        heading = f"{where}: {difference.subject}{decides}."
        links = []
        if replayed is not None and ruled.versions:
            links = [BoardLink(ruled.versions[replayed].move_of(difference, replayed))]
        in_each = difference.in_each(ruled.names)
        says = [(Span(f"{name}: ", "faint"), word(said)) for name, said in in_each]
        return Document((Span(heading, "strong"), *links), body=says or [word(difference.text)])

    if found := ruled.ruling.conflicts:
        clashes = [each for each in ruled.ruling.violations if each.rule == ACCOUNTS.id]
        is_listed = any(not it.says or it.text == c.message for it in found for c in clashes)
        fold = None if replayed is None else Fold(_DIFFERENCES_UNFOLDED)
        yield Document(
            ("Where the accounts differ", RuleNote(ACCOUNTS.id, ACCOUNTS.section)),
            reasons=[] if is_listed else faults(clashes),
            body=[Bullets([*map(item, found)], fold=fold)],
        )


def _versions(ruled: RuledGame) -> list[Document]:
    def result(version: Version) -> str:
        if version.verdict.status not in PLAYED_LEGALLY:
            return f"the game is {describe_verdict(version.verdict)}"
        return _result(version.record, version.verdict)

    results = [*map(result, ruled.versions)]
    lines = [f"If {name} is right, {it}." for name, it in zip(ruled.names, results, strict=False)]
    if len({*results}) == 1:
        lines = [f"Whichever is right, {results[0]}."]
    return _section("The result, with each account's secrets filled in from the other", lines)


def _each_account(ruled: RuledGame) -> Iterator[str]:
    verdicts = ruled.ruling.accounts or ()
    for name, account, verdict in zip(ruled.names, ruled.accounts, verdicts, strict=False):
        keeper = f", kept by {_player(account, account.viewer)}" if account.viewer else ""
        yield f"{name}{keeper}: {describe_verdict(verdict)}."


def _other_readings(readings: Sequence[OtherReading]) -> Iterator[Document]:
    def item(reading: OtherReading) -> Document:
        option = json.dumps({reading.option: reading.value}).strip("{}")
        step = NextStep("To rule so, add to the record's options", command=option)
        return Document(reading.text, next_steps=[step])

    if readings:
        yield Document("Under another reading", reasons=[*map(item, readings)])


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
    return player_name(record.players, side)
