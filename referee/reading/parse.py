"""One record's bytes or parsed JSON as a typed record."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, fold
from referee.record import COMMON_ENDINGS, FORMAT, MAX_MOVES, AnyRecord

if TYPE_CHECKING:
    from referee.reading.tidy import Tidier

_GAME_KEY = re.compile(rb'"game"\s*:\s*"([^"]*)"')
_GAME_NAMES = {name.encode(): name for name in registry.GAMES}
_encode = msgspec.json.Encoder().encode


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
    from referee.reading.tidy import is_ignored

    if not isinstance(value, dict):
        raise Unreadable('a record is a JSON object, such as {"game": "deterrence", ...}')
    key_of = {fold(key): key for key in value if not is_ignored(key)}
    envelope = {name: value[key] for name, key in key_of.items()}
    _refuse_newer_format(envelope.get("format"))
    if isinstance(moves := envelope.get("moves"), list) and len(moves) > MAX_MOVES:
        raise Unreadable(f"a record may hold at most {MAX_MOVES:,} moves", path=("moves",))
    if not isinstance(envelope.get("game"), str):
        raise Unreadable(f'the record must name its "game": {", ".join(registry.GAMES)}')
    try:
        name = Vocabulary(registry.GAMES).read(envelope["game"], "game")
    except Unreadable as error:
        error.path = (key_of["game"],)
        raise
    return _with_ending_read(_tidier(name).read(value))


def _misspelt_ending(record: AnyRecord) -> str | None:
    """The claimed ending, if it is not one of the game's own words."""
    typed = record.result.ended_by if record.result and record.endings else None
    return None if typed in record.endings or typed in COMMON_ENDINGS else typed


def _with_ending_read(record: AnyRecord) -> AnyRecord:
    if record.result is None or (typed := _misspelt_ending(record)) is None:
        return record
    try:
        ending = Vocabulary([*record.endings, *COMMON_ENDINGS]).read(typed, "ending")
    except Unreadable as error:
        raise Unreadable(error.cause, path=("result", "ended_by")) from None
    return replace(record, result=replace(record.result, ended_by=ending))


def _refuse_newer_format(version: Any) -> None:
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", str(version)) and int(version) > FORMAT:
        cause = f"format {version} is newer than this brink reads ({FORMAT}); upgrade brink"
        raise Unreadable(cause, path=("format",))


@cache
def _decoder(name: str) -> "msgspec.json.Decoder[AnyRecord]":
    return msgspec.json.Decoder(registry.load(name).record_type)


@cache
def _tidier(name: str) -> "Tidier":
    from referee.reading.tidy import Tidier

    game = registry.load(name)
    return Tidier(game.record_type, game.spellings)
