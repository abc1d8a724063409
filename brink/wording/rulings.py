"""A ruling as headed sections of sentences, for the terminal and the page alike."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from brink.services.exits import Stop
from brink.wording.disputes import difference_lines, suspect_lines
from brink.wording.timeline import Line, faults, step_line
from brink.wording.verdicts import remarks
from referee import registry
from referee.reading.source import Document
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.verdict import Verdict, Violation
from referee.words import describe_verdict
from solver.deadline import Deadline, OutOfTime
from solver.rulings.accounts import rule_on_both
from solver.rulings.adjudication import Ruling, rule_on


class Section(Struct, frozen=True):
    heading: str
    lines: list[Line]


def rule_on_documents(
    documents: Sequence[Document], let_stand: Sequence[int], deadline: Deadline
) -> tuple[Ruling, AnyRecord]:
    """On one record or two accounts. The ruling's moves are those of the record with it."""
    first = documents[0]
    try:
        if len(documents) == 1:
            ruling = rule_on(first.record, let_stand, deadline)
            first.place(ruling)
            return ruling, first.record
        ruling, merged = rule_on_both(first.record, documents[1].record, let_stand, deadline)
    except OutOfTime as late:
        undecided = Verdict.of(first.record.game, "undecided", message=str(late))
        raise Stop(first.place(undecided)) from None
    for document, verdict in zip(documents, ruling.accounts or (), strict=True):
        document.place(verdict)
    ruling.file, ruling.line, ruling.item = first.source.file, first.source.line, first.source.item
    ruling.label(merged)
    return ruling, merged


def faults_found(ruling: Ruling, record: AnyRecord) -> list[Section]:
    each = (_violation(ruling, record, violation) for violation in ruling.violations)
    return [
        Section(heading, list(dict.fromkeys(line for part in parts for line in part.lines)))
        for heading, parts in groupby(each, key=lambda section: section.heading)
    ]


def reasoning(ruling: Ruling, record: AnyRecord, since: int) -> list[Section]:
    """The steps from that move on."""
    steps = (step for step in ruling.reasoning if step.move >= since)
    return [
        Section(move_heading(record, move), list(map(step_line, of_move)))
        for move, of_move in groupby(steps, key=lambda step: step.move)
    ]


def afterword(ruling: Ruling) -> list[Section]:
    """All that follows the faults and the steps."""
    readings = [Line(reading.text) for reading in ruling.other_readings]
    accounts = [
        Line(f"{account.file}: {describe_verdict(account)}.") for account in ruling.accounts or ()
    ]
    versions = [
        Line(f"If {account.file} is right: {describe_verdict(version)}.")
        for account, version in zip(ruling.accounts or (), ruling.versions or (), strict=False)
    ]
    # The opening has told of a wrong claim.
    told = ruling.message if ruling.status == "wrong-result" else None
    said = [Line(text.removeprefix("Note: ")) for text in remarks(ruling) if text != told]
    found = [
        Section("The other differences", list(map(Line, difference_lines(ruling)))),
        Section("Possible slips (a hint only)", list(map(Line, suspect_lines(ruling)))),
        Section("What was legal instead", [Line(text) for text in ruling.instead]),
        Section("Under another reading", readings),
        Section("The result under each account, with the other's secrets filled in", versions),
        Section("Each account by itself", accounts),
        Section("Remarks", said),
    ]
    return [section for section in found if section.lines]


def _violation(ruling: Ruling, record: AnyRecord, violation: Violation) -> Section:
    heading = move_heading(record, violation.move)
    if violation.rule == ACCOUNTS.id:
        heading = "The first conflict"
    lines = faults([violation])
    if violation.move in ruling.let_stand:
        lines.append(Line("It is let stand, and the rest of the game is judged with it."))
    return Section(heading, lines)


def move_heading(record: AnyRecord, move: int) -> str:
    if not 1 <= move <= len(record.moves):
        return f"Move {move}" if move else "The start"
    return f"Move {move}: {registry.load(record.game).describe(record.moves[move - 1])}"
