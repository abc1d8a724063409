"""The page of a ruling or a replay."""

from collections.abc import Sequence

from brink.page.replay import replay
from brink.page.templates import fill
from brink.rulings import headline, sections
from brink.saving import is_same_file, save
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import archive_holding
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import side_name
from solver.adjudication import Ruling


def write_page(path: str, record: AnyRecord, verdict: Verdict, *, sources: Sequence[str]) -> None:
    """A `Ruling` is shown with its reasons; a plain verdict only says how the replay ends."""
    if any(is_same_file(path, archive_holding(source) or source) for source in sources):
        raise Unreadable(f"the page would overwrite the record {path}; give --html another name")
    game = registry.load(record.game)
    ruling = verdict if isinstance(verdict, Ruling) else None
    page = fill(
        "brink.page",
        "page.html",
        game=game.title,
        details=_details(record),
        headline=ruling and headline(ruling),
        status=ruling and ruling.status,
        sections=sections(ruling, record) if ruling else [],
        replay=replay(record, verdict) if all(v.move for v in verdict.violations) else "",
    )
    save(path, page)


def _details(record: AnyRecord) -> list[str]:
    players = record.players or []
    if isinstance(players, dict):
        players = [f"{side_name(side)}: {name}" for side, name in players.items()]
    notes = [record.notes] if isinstance(record.notes, str) else record.notes or []
    return [text for text in (" · ".join(players), record.event, record.date, *notes) if text]
