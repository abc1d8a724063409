"""The file that a game is recorded in. It only ever holds a legal record."""

from copy import deepcopy
from pathlib import Path

from brink.failure import Stop
from brink.inputs import read_one
from brink.recording.notation import Draft, Json
from brink.saving import save
from referee import parse
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.reading.syntax import decode_text, parse_json
from referee.reading.unpack import GZIP_MAGIC, ZIP_MAGIC
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.writing import dump
from solver import check


class Logbook:
    """Holds the file as JSON, so that its own notes and spelling survive each save."""

    def __init__(self, game: AnyGame, path: str, blank: Json) -> None:
        self.game = game
        self._path = Path(path)
        self._on_disk = self._read()
        self._earlier: list[Json] = []
        self._json = self._resume() if (self._on_disk or b"").strip() else blank
        self.record = parse(self._json)
        self.verdict = check(self.record)

    def draft(self) -> Draft:
        state = self.game.replay(self.record)
        return Draft(deepcopy(self._json), self.record, state, self.game.spellings)

    def keep(self, draft: Draft) -> Verdict:
        """Save the draft if it is legal. Either way, return its verdict."""
        before = self._json
        verdict = self._adopt(draft.json)
        if self._json is not before:
            self._earlier.append(before)
        return verdict

    def set_viewer(self, side: str) -> None:
        draft = self.draft()
        draft.put("viewer", value=side)
        self._adopt(draft.json)

    def undo(self) -> None:
        """Take back the last line, or in a resumed file the last move."""
        if self._earlier:
            self._adopt(self._earlier[-1])
            self._earlier.pop()
        elif self.record.moves:
            draft = self.draft()
            draft.moves().pop()
            self._adopt(draft.json)
        else:
            raise Unreadable("there is nothing to undo")

    def _adopt(self, json: Json) -> Verdict:
        record = parse(json)
        verdict = check(record)
        if verdict.status in PLAYED_LEGALLY:
            if self._read() != self._on_disk:
                raise Unreadable(f"{self._path} was changed by something else; quit and resume it")
            save(self._path, dump(json))
            self._json, self.record, self.verdict, self._on_disk = (
                json,
                record,
                verdict,
                self._read(),
            )
        return verdict

    def _resume(self) -> Json:
        if (self._on_disk or b"").startswith((GZIP_MAGIC, *ZIP_MAGIC)):
            raise Unreadable(f"{self._path} is packed; unpack it to go on recording")
        document = read_one(str(self._path))
        if document.record.game != self.game.name:
            raise Unreadable(f"{self._path} is a game of {document.record.game}")
        verdict = document.place(check(document.record))
        if verdict.status not in PLAYED_LEGALLY:
            raise Stop(verdict)
        json: Json = parse_json(decode_text(document.source.data))
        return json

    def _read(self) -> bytes | None:
        return self._path.read_bytes() if self._path.exists() else None
