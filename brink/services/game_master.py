"""Running a three-phase war, for the command and the app: its files, secret seeds and rolls."""

import json
import os
import re
import secrets
from collections.abc import Callable, Collection, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from brink.services.exits import Stop
from brink.services.opening import read_one
from brink.services.saving import OutputKind, contents, require_writable, save_over
from referee.errors import Unreadable, UsageError
from referee.judge import judge
from referee.notation.verbs import RecordDraft
from referee.reading.source import parse_value
from referee.reading.spelling import fold, quoted
from referee.record import AnyMove, Claim
from referee.three_phase_war.components import FEWEST_SIDES, GAME_MASTER, REGIONS_A_SIDE, Phase
from referee.three_phase_war.dice import hash_of, is_seed
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Commit, WarMove, WarRecord
from referee.three_phase_war.rules.master import claim_of, commitment, resolution, uncommitted
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.posts import Published
from referee.three_phase_war.thread.reading import ThreadReading
from referee.three_phase_war.view import seen_by
from referee.words import counted
from referee.writing import as_json, dump

_POSTS_READ = "_posts_read"
_SEED_BYTES = 16
_OWNER_ONLY = 0o600
_ENTRY = re.compile(
    r"(?:[-*•]\s+|\d+[.)]\s+)?(?P<side>.+?)(?:\s*\((?P<player>[^()]+)\))?"
    r"\s*(?:[:\t,;]|\s[-–—]\s)(?P<regions>.*)"
)


def _new_seed(_: Phase) -> str:
    return secrets.token_hex(_SEED_BYTES)


def _holds_seeds(path: Path) -> bool:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return path.suffix == ".seeds" or all(map(is_seed, filter(None, map(str.strip, lines))))


SEEDS = OutputKind("a file of seeds", _holds_seeds)


class GameMaster:
    """The keeper of one war's record and seeds. `notes` are not for the players' eyes."""

    def __init__(self, path: str, seeds: str | None = None) -> None:
        self.file, self.seeds = RecordFile(path), SeedFile(seeds or f"{path}.seeds")
        self.notes: list[str] = []
        verdict = judge(self.record)
        if verdict.status != "legal":
            raise Stop(self.file.parsed.place(verdict))

    @property
    def record(self) -> WarRecord:
        return self.file.record

    @property
    def has_just_rolled(self) -> bool:
        """Nothing has come in since the last roll, so another may be that request sent twice."""
        moves = self.record.since_last_roll
        return bool(self.record.resolved) and all(move.by == GAME_MASTER for move in moves)

    def open_war(self) -> War:
        war = GAME.replay(self.record)
        war.require_open("to report a resolved phase again, name it with --phase")
        return war

    def read(self, posts: str, published: Published) -> ThreadReading:
        self.open_war()
        return ThreadReading(self.record, posts, published, self.file.posts_read)

    def enter(self, reading: ThreadReading) -> None:
        """Save the orders of a reading that has no problems."""
        assert not reading.problems
        self.file.posts_read = reading.posts_read
        if reading.added or reading.dropped:
            self.file.amend(reading.added, None, reading.dropped)

    def commit(self, seed_for: Callable[[Phase], str] = _new_seed) -> None:
        """Add every hash that can still be published."""
        if moves := self._commitments(self.open_war(), seed_for):
            self.file.amend(moves, None)

    def roll(self, *, go_on: bool) -> None:
        """Resolve the open phase. That cannot be undone, so a missing player takes `go_on`."""
        war = self.open_war()
        if war.awaited and not go_on:
            raise Unreadable("nothing was rolled, since a player has not posted")
        closing = resolution(war, self._open_seed(war))
        GAME.play(war, [closing])
        moves = [closing, *self._commitments(war)]
        self.file.amend(moves, claim_of(war.result) if war.result else None)

    def _commitments(self, war: War, seed_for: Callable[[Phase], str] = _new_seed) -> list[WarMove]:
        fresh = {phase: seed_for(phase) for phase in uncommitted(war)}
        if fresh:
            # A hash must never reach the record before its seed is safe.
            self.seeds.keep(list(fresh.values()))
            self.notes.append(
                f"The seeds are in {self.seeds.path}. Keep that file, and keep it secret."
            )
        return [commitment(phase, seed) for phase, seed in fresh.items()]

    def _open_seed(self, war: War) -> str:
        if published := war.hashes.get(war.phase):
            return self.seeds.find(war.phase, published)
        self.notes.append(
            f"No hash was published for the {war.phase} phase, so its dice come from a new seed. "
            "To bind yourself in advance, run brink resolve before the first order is entered."
        )
        return _new_seed(war.phase)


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

        draft = RecordDraft(GAME, self._typed, self.record)
        draft.put("moves", value=kept(draft.moves()) + msgspec.to_builtins([*moves]))
        if result and self.record.result is None:
            draft.put("result", value=msgspec.to_builtins(result))
        self._saved = save_over(
            Path(self.path), self._saved, self._text(draft.key(self._typed, "moves"))
        )
        old = self.record
        self.record = replace(old, moves=[*kept(old.moves), *moves], result=old.result or result)

    def _text(self, own: str) -> str:
        if Path(self.path).suffix.lower() in (".jsonl", ".ndjson"):
            return msgspec.json.encode(self._typed).decode() + "\n"
        # `dump` gives each move one line only if the list has its plain name, not its `own`.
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
        raise UsageError(
            f"a hash was published for the {phase} phase, but {self.path} {fault}",
            "; name the file of seeds with --seeds",
        )

    def keep(self, seeds: Sequence[str]) -> None:
        def private(path: str, flags: int) -> int:
            return os.open(path, flags, _OWNER_ONLY)

        require_writable(self.path, SEEDS)
        with open(self.path, "a", encoding="utf-8", opener=private) as stream:
            # The last line of a file that was edited by hand may have no end.
            if stream.tell():
                stream.write("\n")
            stream.writelines(f"{seed}\n" for seed in seeds)
            stream.flush()
            os.fsync(stream.fileno())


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


def create_war(path: Path, players: str, name: str = "") -> None:
    if path.exists():
        raise Unreadable(f"{path} exists already; name a new file for a new war")
    save_over(path, None, dump(new_war(players) | ({"event": name} if name else {})))


def new_war(text: str) -> dict[str, object]:
    """The record. A line is "Red: Coast, Hills, Steppe", or "Red (Red Fox): ..." with a handle."""
    setup: dict[str, list[str]] = {}
    players, faults = {}, []
    taken: dict[tuple[str, str], int] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            continue
        entry = _ENTRY.fullmatch(line)
        typed = re.split("[,;\t]", entry["regions"].rstrip(".")) if entry else []
        regions = [region.strip() for region in typed if region.strip()]
        if not entry or len(regions) != REGIONS_A_SIDE:
            has = f"{quoted(line)} has {counted(len(regions), 'region')}"
            faults.append(f'line {number}: {has}; write it as "Red: Coast, Hills, Steppe"')
            continue
        for kind, name in [("side", entry["side"]), *(("region", each) for each in regions)]:
            if first := taken.get((kind, fold(name))):
                faults.append(
                    f"line {number}: the {kind} {quoted(name)} is on line {first} already"
                )
            taken.setdefault((kind, fold(name)), number)
        setup[entry["side"]] = regions
        if entry["player"]:
            players[entry["side"]] = entry["player"].strip()
    if not faults and len(setup) < FEWEST_SIDES:
        faults.append(f"a war takes at least {FEWEST_SIDES} players, each on a line")
    if faults:
        raise Unreadable("; ".join(faults))
    record: dict[str, object] = {"game": GAME.name, "setup": setup, "moves": []}
    record |= {"players": players} if players else {}
    try:
        parse_value(record)
    except Unreadable as error:
        raise Unreadable(error.cause) from None
    return record
