"""The page of a ruling or a replay."""

from brink.document.templates import fill, macro
from brink.services.saving import PAGE, save
from brink.web.pages.replay import replay
from brink.wording.headlines import headline, legality
from brink.wording.rulings import afterword, faults_found, move_heading
from brink.wording.timeline import stop_of
from referee import registry
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import side_name
from solver import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.adjudication import Ruling, rule_on

# What fills a template. The app puts the same into its own frame.
Contents = dict[str, object]

_afterword = macro("brink.web.pages", "lines.html", "afterword")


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
        return _without_secrets(record, public, verdict, deadline or Deadline())
    ruling = verdict if isinstance(verdict, Ruling) else None
    stop = stop_of(verdict)
    has_ended = stop or verdict.outcome != "unfinished"
    so_far = f"The game up to move {len(record.moves)}" if record.moves else "The start"
    closing = _afterword(afterword(ruling) if ruling else [], record_details(record))
    return {
        "game": registry.load(record.game).title,
        "kind": "ruling" if ruling else "replay",
        "status": verdict.status,
        "headline": headline(record, verdict) if ruling or has_ended else so_far,
        "legality": ruling and legality(record, ruling),
        "faults": faults_found(ruling, record) if ruling else [],
        "deciding_move": stop and stop.move and move_heading(record, stop.move),
        "replay": replay(record, verdict, aside=closing, deadline=deadline),
    }


def _without_secrets(
    record: AnyRecord, public: AnyRecord, verdict: Verdict, deadline: Deadline
) -> Contents:
    """Reasons would quote the secret moves, so the public ones are judged by themselves."""
    if isinstance(verdict, Ruling):
        standing = [record.moves[move - 1] for move in verdict.let_stand if move]
        moves = [number for number, move in enumerate(public.moves, 1) if move in standing]
        shown: Verdict = rule_on(public, moves + [0] * (0 in verdict.let_stand), deadline)
    else:
        shown = check(public)
    contents = game_contents(public, shown, deadline)
    contents["withheld"] = "Orders that are still secret are left out, and are not numbered here."
    faults = [[each.rule for each in it.violations] for it in (verdict, shown)]
    if verdict.status != shown.status or faults[0] != faults[1]:
        status = verdict.status.replace("-", " ").capitalize()
        hidden = f"{status}, for a reason that would give away a secret order."
        contents |= {"status": verdict.status, "headline": hidden, "legality": None}
    return contents


def players_and_occasion(record: AnyRecord) -> list[str]:
    players = record.players or []
    if isinstance(players, dict):
        players = [f"{side_name(side)}: {name}" for side, name in players.items()]
    return [text for text in (" · ".join(players), record.event, record.date) if text]


def record_details(record: AnyRecord) -> list[str]:
    notes = [record.notes] if isinstance(record.notes, str) else record.notes or []
    return [*players_and_occasion(record), *filter(None, notes)]
