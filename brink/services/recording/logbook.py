"""The file that a game is recorded in, which only ever holds a legal record, and edits to it."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from brink.services.exits import Stop
from brink.services.hosting import SEALED
from brink.services.opening import read_one
from brink.services.saving import contents, save_over
from referee.accounts.entries import as_json
from referee.errors import Illegal, Unreadable
from referee.notation.parser import LineParser
from referee.notation.verbs import Json
from referee.reading.source import LogSource, Source
from referee.reading.syntax import decode_text, parse_json
from referee.reading.unpack import GZIP_MAGIC, ZIP_MAGIC
from referee.record import AnyRecord
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import span
from referee.writing import dump
from solver import check
from solver.checking import is_possible
from solver.deadline import Deadline, OutOfTime
from solver.rulings.slips import Correction
from solver.rulings.suspects import suspects

_LONGEST_ROUND = 12


class _Version(NamedTuple):
    """The file on the other side of a change, and what the change is called."""

    json: Json
    change: str


class Logbook:
    """A record's file. It is held as JSON, so that its own notes and spelling survive each save."""

    def __init__(self, reader: LineParser, path: Path) -> None:
        self.reader, self.game, self.path = reader, reader.game, path
        self._on_disk = contents(path)
        self._earlier: list[_Version] = []
        self._undone: list[_Version] = []
        self.json = self._resume() if (self._on_disk or b"").strip() else reader.blank()
        self.record = self._as_read(self.json)
        self.verdict = check(self.record)

    @property
    def revision(self) -> str:
        """Equal for as long as the file is."""
        return sha256(self._on_disk or b"").hexdigest()[:16]

    @property
    def is_stale(self) -> bool:
        return contents(self.path) != self._on_disk

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self.record.moves)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def keep(self, json: Json, change: str | None = None) -> Verdict:
        """Save it if it is legal, and either way give its verdict. A named change can be undone."""
        before = self.json
        verdict = self._adopt(json)
        if self.json != before and change:
            self._earlier.append(_Version(before, change))
            self._undone.clear()
        return verdict

    def undo(self) -> str:
        """Take back the last change, or in a resumed file the last move, and name it."""
        if not self.can_undo:
            raise Unreadable("there is nothing to undo")
        return self._restore(self._earlier or [self._before_the_last_move()], self._undone)

    def redo(self) -> str:
        if not self.can_redo:
            raise Unreadable("there is nothing to redo")
        return self._restore(self._undone, self._earlier)

    def _restore(self, versions: list[_Version], way_back: list[_Version]) -> str:
        now, (json, change) = self.json, versions[-1]
        if (verdict := self._adopt(json)).status not in PLAYED_LEGALLY:
            raise Stop(verdict)
        versions.pop()
        way_back.append(_Version(now, change))
        return change

    def _before_the_last_move(self) -> _Version:
        draft, moves = self.reader.draft(self.json), self.record.moves
        draft.moves().pop()
        return _Version(draft.json, f"move {len(moves)}: {self.game.describe(moves[-1])}")

    def _adopt(self, json: Json) -> Verdict:
        record = self._as_read(json)
        verdict = check(record)
        if verdict.status in PLAYED_LEGALLY:
            self._on_disk = save_over(self.path, self._on_disk, dump(json))
            self.json, self.record, self.verdict = json, record, verdict
        return verdict

    def _as_read(self, json: Json) -> AnyRecord:
        """Just as any command will read it from the file."""
        return Source(str(self.path), None, dump(json).encode()).read().record

    def _resume(self) -> Json:
        if (self._on_disk or b"").startswith((GZIP_MAGIC, *ZIP_MAGIC)):
            raise Unreadable(f"{self.path} is packed; unpack it to go on recording")
        parsed = read_one(str(self.path))
        if isinstance(parsed.source, LogSource):
            raise Unreadable(f'{self.path} is text; edit it, or "brink convert" it to go on here')
        if parsed.record.game != self.game.name:
            raise Unreadable(f"{self.path} is a game of {parsed.record.game}")
        json: Json = parse_json(decode_text(parsed.source.data))
        if SEALED in json:
            raise Unreadable(f"{self.path} is a game that brink is hosting; go on playing it")
        verdict = parsed.place(check(parsed.record))
        if verdict.status not in PLAYED_LEGALLY:
            raise Stop(verdict)
        return json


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
