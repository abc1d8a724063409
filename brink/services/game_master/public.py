"""The copy of a war's record that may be published."""

from functools import partial
from pathlib import Path

from brink.services.exits import Stop
from brink.services.opening import read_one
from brink.services.saving import OutputKind
from referee.errors import Unreadable
from referee.three_phase_war.record import Commit, WarRecord
from referee.three_phase_war.view import seen_by
from referee.writing import as_json, dump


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
