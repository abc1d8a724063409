"""What a ruling adds about wrong espionage marks: did one change what looked safe?"""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.deterrence.components import Marks
from referee.deterrence.record import Build, DeterrenceRecord
from referee.deterrence.rules.build import has_wrong_marks
from referee.errors import Unreadable
from referee.record import OPPONENT, Superpower
from referee.words import listed, side_name
from solver.deadline import Deadline
from solver.deterrence.review.decisions import decisions
from solver.deterrence.review.sure_wins import sure_declarations
from solver.deterrence.view import View


def remarks(record: DeterrenceRecord, deadline: Deadline) -> Iterator[str]:
    for number, move in enumerate(record.moves, 1):
        if isinstance(move, Build) and move.marks and has_wrong_marks(move):
            try:
                effect = _effect(
                    record, OPPONENT[move.by], {number: frozenset(move.marks)}, deadline
                )
            except Unreadable:
                effect = (
                    "may have changed what looked safe; that takes the spy's own pieces to tell"
                )
            yield f"The wrong mark at move {number} {effect}."


def _effect(
    record: DeterrenceRecord, spy: Superpower, believed: dict[int, Marks], deadline: Deadline
) -> str:
    declaring = (decision for decision in decisions(record, spy) if decision.may_declare)
    moments = [len(decision.moment.record.moves) for decision in declaring] + [len(record.moves)]
    # The last moment comes first: it is the one that a dispute is about.
    for after in sorted({moment for moment in moments if moment >= min(believed)}, reverse=True):
        then = replace(record, moves=record.moves[:after])
        right, wrong = View(then, spy, deadline), View(then, spy, deadline, believed)
        if right.table.result or right.evidence.attack or not wrong.worlds:
            continue
        is_sure, seems_sure = sure_declarations(right), sure_declarations(wrong)
        if false_hope := [win for win in seems_sure if win not in is_sure]:
            change = f"{listed(false_hope)} looked safe, though it was not"
        elif hidden := [win for win in is_sure if win not in seems_sure]:
            change = f"{listed(hidden)} looked unsafe, though it was a sure win"
        else:
            continue
        return f"misled the {side_name(spy)}: after move {after}, {change}"
    return f"never changed what looked safe to the {side_name(spy)}"
