"""Changing a record anywhere in its moves, and what would mend one that the referee refuses."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from referee.accounts.entries import as_json
from referee.errors import Illegal, Unreadable
from referee.notation.parser import LineParser
from referee.notation.verbs import Json
from referee.words import span
from solver.checking import is_possible
from solver.deadline import Deadline, OutOfTime
from solver.rulings.slips import Correction
from solver.rulings.suspects import suspects

_LONGEST_ROUND = 12


class Edit(Struct, frozen=True):
    """The moves of `lines` take the place of so many `dropped`, from move `at` on."""

    at: int
    dropped: int
    lines: str

    def applied_to(self, json: Json, reader: LineParser) -> Json:
        """The lines are read as the game stood at that move."""
        before = reader.draft(json)
        replaced, later = before.moves()[self.at - 1 :][: self.dropped], before.moves()[self.end :]
        del before.moves()[self.at - 1 :]
        try:
            after = reader.draft(reader.apply(self.lines, before.json))
        except Illegal as illegal:
            raise Unreadable(f"the line rests on one that is illegal: {illegal.message}") from None
        added = after.moves()[self.at - 1 :]
        if self.lines and not added and (replaced or later):
            raise Unreadable("that line is no move; type it by itself, at any time")
        for old, new in zip(replaced, added, strict=False):
            new |= _remarks_in(old)
        after.moves().extend(later)
        return after.json

    @property
    def end(self) -> int:
        """The last move that is not kept as a later one."""
        return self.at - 1 + self.dropped


class Remedy(Struct, frozen=True):
    """A legal record that is close to a refused one. `text` says how it differs."""

    text: str
    json: Json


def remedies(
    json: Json, edit: Edit, shift: int, reader: LineParser, deadline: Deadline
) -> list[Remedy]:
    """For the record that an edit led to, in which its later moves are `shift` further on."""
    if not edit.lines:
        return list(_longer_deletion(json, edit, reader, deadline))
    last_in_place = edit.end + shift
    return [
        Remedy(suspect.text, _with(json, suspect.corrections, reader))
        for suspect in suspects(reader.record_in(json), deadline)
        # The number of a move that has shifted would mislead.
        if (not shift or suspect.corrections[-1].move <= last_in_place)
        # What is missing just before this line is better typed than guessed.
        and not any(each.inserted and each.move == edit.at for each in suspect.corrections)
    ]


def _longer_deletion(
    json: Json, edit: Edit, reader: LineParser, deadline: Deadline
) -> Iterator[Remedy]:
    """A move seldom goes without the rest of its round."""
    later = len(reader.record_in(json).moves) - edit.at + 1
    for more in range(1, min(later, _LONGEST_ROUND) + 1):
        shorter = Edit(edit.at, more, "").applied_to(json, reader)
        try:
            if is_possible(reader.record_in(shorter), deadline):
                gone = span(range(edit.at, edit.end + more + 1))
                yield Remedy(f"If {gone} are deleted together, all the rest fits.", shorter)
                return
        except OutOfTime:
            return


def _with(json: Json, corrections: Sequence[Correction], reader: LineParser) -> Json:
    """The corrections come in the order of their moves. Remarks in the file are kept."""
    draft = reader.draft(json)
    for each in reversed(corrections):
        number, part = each.move, each.corrected
        if each.inserted:
            draft.moves().insert(number - 1, as_json(part))
        elif not number:
            start = "setup" if draft.record.setup else "position"
            draft.put(start, value=as_json(part) | _remarks_in(draft.at(start)))
        elif part is None:
            del draft.moves()[number - 1]
        else:
            draft.moves()[number - 1] = as_json(part) | _remarks_in(draft.moves()[number - 1])
    return draft.json


def _remarks_in(part: Json) -> Json:
    return {key: value for key, value in part.items() if key.startswith("_")}
