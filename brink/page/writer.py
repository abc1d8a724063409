"""The page of a ruling, a replay or a review."""

from collections.abc import Sequence

from brink.page.replay import replay
from brink.page.templates import fill
from brink.reviews import Report
from brink.rulings import headline, sections
from brink.saving import is_same_file, save
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import archive_holding
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import describe_result, sentence, side_name
from solver import check
from solver.adjudication import Ruling
from solver.asking import cut


def write_page(path: str, record: AnyRecord, verdict: Verdict, *, sources: Sequence[str]) -> None:
    """A `Ruling` is shown with its reasons; a plain verdict only says how the replay ends."""
    refuse_to_overwrite(path, sources)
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


def review_page(record: AnyRecord, report: Report, notes: Sequence[str], warning: str = "") -> str:
    verdict = check(cut(record, None))
    return fill(
        "brink.page",
        "review.html",
        game=registry.load(record.game).title,
        details=_details(record),
        headline=report.opening or sentence(describe_result(verdict)),
        graph=report.graph,
        replay=replay(record, verdict, report.commentary, report.aside()),
        small_graphs=report.small_graphs,
        figures=report.figures,
        sections=report.sections,
        notes=notes,
        warning=warning,
    )


def refuse_to_overwrite(path: str, sources: Sequence[str]) -> None:
    if any(is_same_file(path, archive_holding(source) or source) for source in sources):
        raise Unreadable(f"the page would overwrite the record {path}; give --html another name")


def _details(record: AnyRecord) -> list[str]:
    players = record.players or []
    if isinstance(players, dict):
        players = [f"{side_name(side)}: {name}" for side, name in players.items()]
    notes = [record.notes] if isinstance(record.notes, str) else record.notes or []
    return [text for text in (" · ".join(players), record.event, record.date, *notes) if text]
