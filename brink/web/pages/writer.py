"""The page of a ruling or a replay."""

from msgspec.structs import replace

from brink.document.html import as_html
from brink.document.model import Bullets, Document, Span
from brink.document.templates import fill
from brink.services.saving import PAGE, save
from brink.web.pages.replay import replay
from brink.wording.headlines import headline
from brink.wording.rulings import afterword, move_heading, opening
from brink.wording.timeline import stop_of
from referee import registry
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import sentence, side_name
from solver import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.adjudication import Ruling, rule_on

# What fills a template. The app puts the same into its own frame.
Contents = dict[str, object]


def write_page(path: str, record: AnyRecord, verdict: Verdict, deadline: Deadline) -> None:
    try:
        save(path, game_page(record, verdict, deadline), PAGE)
    except OutOfTime:
        raise OutOfTime(f"The time limit passed before {path} could be written.") from None


def game_page(record: AnyRecord, verdict: Verdict, deadline: Deadline | None = None) -> str:
    return fill("brink.web.pages", "page.html", **game_contents(record, verdict, deadline))


def game_contents(record: AnyRecord, verdict: Verdict, deadline: Deadline | None) -> Contents:
    """A `Ruling` is shown with its reasons, and a plain verdict as a replay. Raises `OutOfTime`."""
    if (public := registry.load(record.game).public(record)) is not record:
        shown, start = _without_secrets(record, public, verdict, deadline or Deadline())
        record, verdict = public, shown
    else:
        start = _opening(record, verdict)
    sections = afterword(verdict) if isinstance(verdict, Ruling) else []
    if details := record_details(record):
        sections.append(Document("The record", details=details))
    closing = as_html(Document(body=sections))
    return {
        "game": registry.load(record.game).title,
        "kind": "ruling" if isinstance(verdict, Ruling) else "replay",
        "opening": as_html(start, level=1),
        "replay": replay(record, verdict, aside=closing, deadline=deadline),
    }


def _without_secrets(
    record: AnyRecord, public: AnyRecord, verdict: Verdict, deadline: Deadline
) -> tuple[Verdict, Document]:
    """The verdict on the public moves alone, and its opening. Reasons would quote the others."""
    if isinstance(verdict, Ruling):
        standing = [record.moves[move - 1] for move in verdict.let_stand if move]
        moves = [number for number, move in enumerate(public.moves, 1) if move in standing]
        shown: Verdict = rule_on(public, moves + [0] * (0 in verdict.let_stand), deadline)
    else:
        shown = check(public)
    start = _opening(public, shown)
    faults = [[each.rule for each in it.violations] for it in (verdict, shown)]
    if verdict.status != shown.status or faults[0] != faults[1]:
        status = verdict.status.replace("-", " ")
        start = Document(
            sentence(f"{status}, for a reason that would give away a secret order"),
            Span(status, "bad" if verdict.violations else "plain"),
            body=start.body if shown.violations else (),
        )
    withheld = "Orders that are still secret are left out, and are not numbered here."
    return shown, replace(start, details=[withheld])


def _opening(record: AnyRecord, verdict: Verdict) -> Document:
    stop = stop_of(verdict)
    if isinstance(verdict, Ruling):
        # The replay just below names the move at which judging stopped.
        named_below = move_heading(record, stop.move) if stop and stop.move else None
        start = opening(verdict, record)
        body = [
            Bullets(it.reasons) if isinstance(it, Document) and it.headline == named_below else it
            for it in start.body
        ]
        return replace(start, body=body)
    if stop or verdict.outcome != "unfinished":
        return Document(headline(record, verdict), Span(verdict.status, "bad" if stop else "plain"))
    return Document(f"The game up to move {len(record.moves)}" if record.moves else "The start")


def players_and_occasion(record: AnyRecord) -> list[str]:
    players = record.players or []
    if isinstance(players, dict):
        players = [f"{side_name(side)}: {name}" for side, name in players.items()]
    return [text for text in (" · ".join(players), record.event, record.date) if text]


def record_details(record: AnyRecord) -> list[str]:
    notes = [record.notes] if isinstance(record.notes, str) else record.notes or []
    return [*players_and_occasion(record), *filter(None, notes)]
