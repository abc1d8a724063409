"""The game master's files: the record, its public copy, and the seeds that are still secret."""

import json
import os
import secrets
from collections.abc import Collection, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from brink.services.exits import Stop
from brink.services.opening import read_one
from brink.services.saving import OutputKind, contents, save_over
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.reading.tidy import is_ignored
from referee.record import AnyMove, Claim
from referee.three_phase_war.components import Phase
from referee.three_phase_war.dice import hash_of, is_seed
from referee.three_phase_war.record import Commit, WarRecord
from referee.three_phase_war.spellings import SPELLINGS
from referee.three_phase_war.view import seen_by
from referee.writing import as_json, dump

_POSTS_READ = "_posts_read"
_SEED_BYTES = 16
_OWNER_ONLY = 0o600


class RecordFile:
    """A record that is added to as its writer typed it, so that no key or spelling is lost."""

    def __init__(self, path: str) -> None:
        if path == "-" or (Path(path).exists() and not Path(path).is_file()):
            raise Unreadable(f"{path}: the dice are written into the record, so name its file")
        self.path = path
        self._saved = contents(Path(path))
        self.parsed = read_one(path)
        record = self.parsed.record
        if not isinstance(record, WarRecord):
            raise Unreadable(f"{path}: only a three-phase-war can be resolved, not {record.game}")
        self.record = record
        self._typed = self._read_as_typed()

    @property
    def revision(self) -> str:
        return sha256(self._saved or b"").hexdigest()

    @property
    def posts_read(self) -> dict[str, str]:
        """What the thread's reader keeps of earlier pastes. It is saved with the next moves."""
        typed = self._typed.get(_POSTS_READ)
        return {key: str(marks) for key, marks in typed.items()} if isinstance(typed, dict) else {}

    @posts_read.setter
    def posts_read(self, marks: dict[str, str]) -> None:
        self._typed[_POSTS_READ] = marks

    def amend(
        self, moves: Sequence[AnyMove], result: Claim[str] | None, dropped: Collection[int] = ()
    ) -> None:
        """Drop and append moves, and claim the result unless the file already claims one."""

        def kept(old: Sequence[Any]) -> list[Any]:
            return [move for index, move in enumerate(old) if index not in dropped]

        typed, key = self._typed, self._key("moves")
        typed[key] = kept(typed.get(key, ())) + msgspec.to_builtins([*moves])
        if result and self.record.result is None:
            typed[self._key("result")] = msgspec.to_builtins(result)
        self._saved = save_over(Path(self.path), self._saved, self._text())
        old = self.record
        self.record = replace(old, moves=[*kept(old.moves), *moves], result=old.result or result)

    def _text(self) -> str:
        if Path(self.path).suffix.lower() in (".jsonl", ".ndjson"):
            return msgspec.json.encode(self._typed).decode() + "\n"
        # `dump` gives each move one line only if the list has its plain name.
        own = self._key("moves")
        text = dump({"moves" if key == own else key: value for key, value in self._typed.items()})
        return text.replace('\n  "moves":', f"\n  {msgspec.json.encode(own).decode()}:", 1)

    def _read_as_typed(self) -> dict[str, Any]:
        try:
            typed = json.loads(Path(self.path).read_bytes())
        except ValueError:
            typed = None
        if not isinstance(typed, dict):
            raise Unreadable(
                f"{self.path} cannot be written back as it is: save it as one JSON object "
                "in UTF-8, not packed and not in a list"
            )
        return typed

    def _key(self, name: str) -> str:
        """The key as this file spells it."""
        words = Vocabulary([name], SPELLINGS)
        keys = (key for key in self._typed if not is_ignored(key))
        return next((key for key in keys if words.find(key, plural=False)), name)


class SeedFile:
    """A file of seeds, one to a line. It is only ever added to, and only its owner may read it."""

    def __init__(self, path: str) -> None:
        self.path = path

    def find(self, phase: Phase, published: str) -> str:
        try:
            text = Path(self.path).read_text(encoding="utf-8-sig", errors="replace")
        except FileNotFoundError:
            fault = "does not exist"
        else:
            for seed in filter(is_seed, text.split()):
                if hash_of(seed) == published:
                    return seed
            fault = "has no seed with that hash"
        raise Unreadable(
            f"a hash was published for the {phase} phase, but {self.path} {fault}; "
            "name the file of seeds with --seeds"
        )

    def keep(self, seeds: Sequence[str]) -> None:
        def private(path: str, flags: int) -> int:
            return os.open(path, flags, _OWNER_ONLY)

        with open(self.path, "a", encoding="utf-8", opener=private) as stream:
            # The last line of a file that was edited by hand may have no end.
            if stream.tell():
                stream.write("\n")
            stream.writelines(f"{seed}\n" for seed in seeds)
            stream.flush()
            os.fsync(stream.fileno())


def new_seed() -> str:
    return secrets.token_hex(_SEED_BYTES)


def public_text(record: WarRecord) -> str:
    return dump(as_json(seen_by(record, None)))


def public_copy_of(war_file: str) -> OutputKind:
    return OutputKind("an earlier public copy of this war", partial(_is_copy_of, war_file))


def _is_copy_of(war_file: str, path: Path) -> bool:
    """A war without secrets looks like its public copy, so another war's file never counts."""
    try:
        war, copy = read_one(war_file).record, read_one(str(path)).record
    except (Unreadable, Stop):
        return False
    return (
        isinstance(copy, WarRecord)
        and (copy.setup, copy.position) == (war.setup, war.position)
        and all(move in war.moves for move in copy.moves if isinstance(move, Commit))
        and path.read_bytes().splitlines() == public_text(copy).encode().splitlines()
        and not Path(f"{path}.seeds").exists()
    )
