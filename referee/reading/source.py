"""One record's text as a typed record, with its place in a file and the line of each move."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee import registry
from referee.errors import Illegal, Unreadable, within
from referee.reading.beside import open_enclosed, open_on_disk
from referee.reading.limits import MAX_RECORD_BYTES, TOO_LARGE
from referee.reading.spelling import Vocabulary, fold
from referee.record import COMMON_ENDINGS, FORMAT, MAX_MOVES, AnyRecord, OpenBeside
from referee.verdict import Status, Verdict

if TYPE_CHECKING:
    from referee.reading.tidy import Tidier

_GAME_KEY = re.compile(rb'"game"\s*:\s*"([^"]*)"')
_GAME_NAMES = {name.encode(): name for name in registry.GAMES}
_encode = msgspec.json.Encoder().encode
_MOST_CUTS = 5


def parse_clean(data: bytes) -> AnyRecord | None:
    """The record, if it is written exactly as its types say. Otherwise it needs tidying."""
    named = _GAME_KEY.search(data)
    if named is None or named[1] not in _GAME_NAMES:
        return None
    try:
        record = _decoder(_GAME_NAMES[named[1]]).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    if _misspelt_ending(record) is not None:
        return None
    if _may_repeat_a_key(data, _encode(record)):
        from referee.reading.syntax import refuse_duplicate_keys

        refuse_duplicate_keys(data.decode())
    return record


def _may_repeat_a_key(data: bytes, written_again: bytes) -> bool:
    """Every key has a colon, so a duplicate that was dropped shows as one colon fewer."""
    if data.rstrip() == written_again:
        return False
    # An escape could be a colon that only the second count sees.
    return b"\\" in data or data.count(b":") != written_again.count(b":")


def parse_value(value: Any) -> AnyRecord:
    """Parsed JSON as a record, however it is spelt."""
    from referee.reading.tidy import is_ignored, refuse_newer_format

    if not isinstance(value, dict):
        raise Unreadable('a record is a JSON object, such as {"game": "deterrence", ...}')
    key_of = {fold(key): key for key in value if not is_ignored(key)}
    envelope = {name: value[key] for name, key in key_of.items()}
    refuse_newer_format(envelope.get("format"), FORMAT)
    if isinstance(moves := envelope.get("moves"), list) and len(moves) > MAX_MOVES:
        raise Unreadable(f"a record may hold at most {MAX_MOVES:,} moves", path=("moves",))
    if not isinstance(envelope.get("game"), str):
        raise Unreadable(f'the record must name its "game": {", ".join(registry.GAMES)}')
    with within(key_of["game"]):
        name = Vocabulary(registry.GAMES).read(envelope["game"], "game")
    return _with_ending_read(_tidier(name).read(value))


def _misspelt_ending(record: AnyRecord) -> str | None:
    """The claimed ending, if it is not one of the game's own words."""
    typed = record.result.ended_by if record.result and record.endings else None
    return None if typed in record.endings or typed in COMMON_ENDINGS else typed


def _with_ending_read(record: AnyRecord) -> AnyRecord:
    if record.result is None or (typed := _misspelt_ending(record)) is None:
        return record
    with within("result", "ended_by"):
        ending = Vocabulary([*record.endings, *COMMON_ENDINGS]).read(typed, "ending")
    return replace(record, result=replace(record.result, ended_by=ending))


@cache
def _decoder(name: str) -> "msgspec.json.Decoder[AnyRecord]":
    return msgspec.json.Decoder(registry.load(name).record_type)


@cache
def _tidier(name: str) -> "Tidier":
    from referee.reading.tidy import Tidier

    game = registry.load(name)
    return Tidier(game.record_type, game.spellings)


def refuse_seeds(file: str | None, data: bytes) -> None:
    """An error about a game master's seeds would quote them, so they are not read at all."""
    if re.search(r"(?i)\.seeds(\.\w+)?$", file or "") or re.match(rb"\W*[0-9a-f]{32}\s", data):
        raise Unreadable("this is a game master's file of seeds, which must stay secret")


class Source(Struct, frozen=True, gc=False):
    """The bytes of one record, or the `fault` that kept them from being read."""

    file: str | None
    line: int | None
    data: bytes = b""
    # Within a zip file, the files that the record names. A worker could not open them itself.
    enclosed: Mapping[str, bytes | str] | None = None
    fault: str | None = None
    # Which record of its line it is, from 1, where several begin on one.
    item: int | None = None

    def read(self) -> "ParsedRecord":
        """Raises `Unreadable`, with the line of the file."""
        try:
            return self._read()
        except Unreadable as error:
            error.line = self.line and self.line + (error.line or 1) - 1
            raise

    def read_before(self, at: str | None) -> "ParsedRecord":
        """As `read`, for a question that is about the moment `at` and may ignore what follows."""
        return self.read()

    def read_to_damage(self) -> "ParsedRecord":
        """As `read`; but of a log that turns unreadable, the part above, with that as `damage`."""
        return self.read()

    def unreadable(self, error: Unreadable) -> Verdict:
        verdict = self.unjudged("unreadable", str(error))
        if error.line and error.line != self.line:
            verdict.line, verdict.item = error.line, None
        return verdict

    def unjudged(self, status: Status, message: str) -> Verdict:
        """A verdict without a ruling. It still says which record is meant."""
        game, id_ = self._identity()
        verdict = Verdict.of(game, status, message=message)
        verdict.file, verdict.line, verdict.item, verdict.id = self.file, self.line, self.item, id_
        return verdict

    def _identity(self) -> tuple[str | None, str | int | None]:
        """The `game` and the `id`, as far as they can be made out."""
        from referee.reading import syntax

        found = {}
        # The text may be damaged in any way, and then gives what came before.
        with suppress(ValueError, IndexError):
            text = self.data[:MAX_RECORD_BYTES].decode("utf-8-sig", "replace")
            for key, value in syntax.top_level(text):
                if not key.lstrip().startswith("_"):
                    found[fold(key)] = value
        return Vocabulary(registry.GAMES).find(str(found.get("game"))), found.get("id")

    def _read(self) -> "ParsedRecord":
        if self.fault:
            raise Unreadable(self.fault)
        if len(self.data) > MAX_RECORD_BYTES:
            raise Unreadable(TOO_LARGE)
        if record := parse_clean(self.data):
            try:
                return ParsedRecord(self, record.completed(self._beside()))
            except Unreadable:
                pass  # The error comes again below, where its line is found.

        from referee.reading import syntax

        refuse_seeds(self.file, self.data)
        text = syntax.decode_text(self.data)
        value = syntax.parse_json(text)
        try:
            return ParsedRecord(self, parse_value(value).completed(self._beside()))
        except Unreadable as error:
            error.line = syntax.line_of(text, error.path)
            raise

    def _beside(self) -> OpenBeside | None:
        if self.enclosed is not None:
            return partial(open_enclosed, self.enclosed)
        return None if self.file is None else partial(open_on_disk, self.file)


class LogSource(Source, frozen=True, kw_only=True):
    """One text log in UTF-8, without what stood round it."""

    game: str
    notes: Sequence[str]

    def read(self) -> "ParsedRecord":
        # Blank lines stand in for what came before, so that the log's lines have their true numbers
        # in the record and in every message.
        text = "\n" * ((self.line or 1) - 1) + self.data.decode()
        try:
            log = registry.load(self.game).read_log(text)
        except Unreadable as error:
            error.line = max(error.line or 1, self.line or 1)
            raise
        lines = [log.start_line or self.line, *log.lines]
        return ParsedRecord(self, log.record, lines, [*log.notes, *self.notes], log.verdict)

    def read_before(self, at: str | None) -> "ParsedRecord":
        try:
            return self.read()
        except Unreadable as error:
            if at is None:
                raise
            # If the moment is not above the fault, the fault is the answer.
            with suppress(Unreadable, Illegal):
                parsed = self._above(error).read()
                registry.load(self.game).moves_before(parsed.record, at)
                return parsed
            raise

    def read_to_damage(self) -> "ParsedRecord":
        try:
            return self.read()
        except Unreadable as error:
            part, fault = self, error
            # The cut may leave half an entry, or uncover earlier damage.
            for _ in range(_MOST_CUTS):
                part = part._above(fault)
                try:
                    return replace(part.read(), damage=self.unreadable(error))
                except Unreadable as earlier:
                    fault = earlier
            raise

    def _above(self, error: Unreadable) -> "LogSource":
        lines = self.data.splitlines(keepends=True)[: (error.line or 1) - (self.line or 1)]
        return replace(self, data=b"".join(lines))

    def _identity(self) -> tuple[str | None, str | int | None]:
        return self.game, None


class ParsedRecord(Struct, frozen=True, gc=False):
    """A record together with the place that it came from."""

    source: Source
    record: AnyRecord
    # In a text log, the line of the start and of each move.
    log_lines: Sequence[int | None] | None = None
    notes: Sequence[str] = ()
    # Reading a legal log has played it through, so `check` need not do so again.
    verdict: Verdict | None = None
    # The verdict on a log of which this is only the readable part.
    damage: Verdict | None = None

    def label(self, verdict: Verdict) -> Verdict:
        """Give a verdict the record's id and players, and notes on how it was read."""
        verdict.label(self.record)
        verdict.notes[:0] = self.notes
        return verdict

    def place(self, verdict: Verdict) -> Verdict:
        """Complete a verdict on this record with its file, lines, id and players."""
        source = self.source
        verdict.file, verdict.line, verdict.item = source.file, source.line, source.item
        self.label(verdict)
        for violation in verdict.violations:
            violation.line = violation.line or self.line_of(violation.move)
        return verdict

    def line_of(self, move: int) -> int | None:
        from referee.reading import syntax

        if self.source.line is None:
            return None
        if self.log_lines is not None:
            return self.log_lines[move]
        path = ("moves", move - 1) if move else (self.record.start_key,)
        return self.source.line + syntax.line_of(syntax.decode_text(self.source.data), path) - 1
