"""The file that a game is recorded in. It only ever holds a legal record."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from brink.services.exits import Stop
from brink.services.hosting import SEALED
from brink.services.opening import read_one
from brink.services.saving import contents, save_over
from referee.errors import Unreadable
from referee.notation.parser import LineParser
from referee.notation.verbs import Json
from referee.reading.source import LogSource, Source
from referee.reading.syntax import decode_text, parse_json
from referee.reading.unpack import GZIP_MAGIC, ZIP_MAGIC
from referee.record import AnyRecord
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.writing import dump
from solver import check


class _Version(NamedTuple):
    """The file on the other side of a change, and what the change is called."""

    json: Json
    change: str


class Logbook:
    """Holds the file as JSON, so that its own notes and spelling survive each save."""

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
