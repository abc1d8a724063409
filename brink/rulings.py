"""A ruling as headed sections of sentences, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from brink.chronicle import Line, faults, step_line, stop_of
from brink.disputes import difference_lines, suspect_lines
from brink.verdicts import remarks
from referee import registry
from referee.record import AnyRecord
from referee.rule import ACCOUNTS
from referee.state import Step
from referee.verdict import Violation
from referee.words import describe_verdict, sentence
from solver.adjudication import Ruling

# The steps of a long game would bury its end.
STEPS_SHOWN = 30


class Section(Struct, frozen=True):
    heading: str
    lines: list[Line]


def headline(ruling: Ruling) -> str:
    return ruling.upshot or sentence(describe_verdict(ruling))


def sections(ruling: Ruling, record: AnyRecord, *, all_steps: bool = False) -> list[Section]:
    each = (_violation(ruling, record, violation) for violation in ruling.violations)
    found = [
        Section(heading, list(dict.fromkeys(line for part in parts for line in part.lines)))
        for heading, parts in groupby(each, key=lambda section: section.heading)
    ]
    found.append(Section("The other differences", list(map(Line, difference_lines(ruling)))))
    found.append(Section("Possible slips (a hint only)", list(map(Line, suspect_lines(ruling)))))
    found.append(Section("What was legal instead", [Line(text) for text in ruling.instead]))
    if all_steps or not stop_of(ruling):
        found += _reasoning(ruling.reasoning, record, all_steps)
    readings = [Line(reading.text) for reading in ruling.other_readings]
    accounts = [
        Line(f"{account.file}: {describe_verdict(account)}.") for account in ruling.accounts or ()
    ]
    versions = [
        Line(f"If {account.file} is right: {describe_verdict(version)}.")
        for account, version in zip(ruling.accounts or (), ruling.versions or (), strict=False)
    ]
    found += [
        Section("Under another reading", readings),
        Section("The result under each account, with the other's secrets filled in", versions),
        Section("Each account by itself", accounts),
        Section("Remarks", [Line(text.removeprefix("Note: ")) for text in remarks(ruling)]),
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


def _reasoning(steps: Sequence[Step], record: AnyRecord, all_steps: bool) -> Iterator[Section]:
    if len(steps) > STEPS_SHOWN and not all_steps:
        first_shown = steps[-STEPS_SHOWN].move
        if earlier := sum(step.move < first_shown for step in steps):
            text = f"{earlier} earlier steps are in the replay, --json and --all-steps."
            yield Section(f"Before move {first_shown}", [Line(text)])
            steps = steps[earlier:]
    for move, of_move in groupby(steps, key=lambda step: step.move):
        yield Section(move_heading(record, move), list(map(step_line, of_move)))


def move_heading(record: AnyRecord, move: int) -> str:
    if not 1 <= move <= len(record.moves):
        return f"Move {move}" if move else "The start"
    return f"Move {move}: {registry.load(record.game).describe(record.moves[move - 1])}"
