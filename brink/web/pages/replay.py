"""The page of a ruling or a replay, and its stepping board, which a review's page has too.

On such a page, a click on an element with `data-move="N"` shows the board after move N, and so
does `replay.go(N)`. After each step, `#replay` sends a bubbling "moved" event with N as `detail`.
"""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from brink.document.html import as_html
from brink.document.model import Bullets, Document, Span
from brink.document.templates import fill
from brink.games.drawing.picture import Parts, Picture
from brink.games.registry import presenter_of
from brink.services.saving import PAGE, save
from brink.wording.reviews import Remark
from brink.wording.rulings import afterword, headline, move_heading, opening
from brink.wording.timeline import Moment, moments, stop_of
from referee import registry
from referee.reading.source import ParsedRecord
from referee.record import SUPERPOWERS, AnyRecord
from referee.rule import EVERY_GAME
from referee.verdict import Verdict
from referee.words import sentence, side_name
from solver import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.adjudication import Ruling, rule_on

# What fills a template. The app puts the same into its own frame.
Contents = dict[str, object]
_MOVES_UNFOLDED = 60


def write_page(
    path: str,
    record: AnyRecord,
    verdict: Verdict,
    deadline: Deadline,
    accounts: Sequence[ParsedRecord] = (),
) -> None:
    try:
        save(path, game_page(game_contents(record, verdict, deadline, accounts)), PAGE)
    except OutOfTime:
        raise OutOfTime(f"The time limit passed before {path} could be written.") from None


def game_page(contents: Contents) -> str:
    return fill("brink.web.pages", "page.html", **contents)


def game_contents(
    record: AnyRecord, verdict: Verdict, deadline: Deadline, accounts: Sequence[ParsedRecord] = ()
) -> Contents:
    """A `Ruling` is shown with its reasons, and a plain verdict as a replay. Raises `OutOfTime`.

    The `accounts` that the record was merged from may hold secrets that it does not.
    """
    public = registry.load(record.game).public
    if any(public(it) is not it for it in (record, *(each.record for each in accounts))):
        verdict, start = _without_secrets(record, public(record), verdict, deadline)
        record = public(record)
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


class _View:
    """A game as one side saw it, or all of it: each move, with the parts that it changed."""

    def __init__(
        self,
        record: AnyRecord,
        verdict: Verdict | None,
        fragments: dict[Markup, int],
        deadline: Deadline | None,
    ) -> None:
        start = registry.load(record.game).start(record)
        self.picture: Picture[Any] = presenter_of(record.game).drawing(start)
        self.told: list[Moment] = []
        self.changes: list[dict[str, int]] = []
        self.shown: Parts = {}
        for moment, state in moments(record, verdict, self.picture.begin_play):
            if deadline:
                deadline.remaining()
            parts = self.picture.parts(state) if state else self.shown
            changed = [name for name, part in parts.items() if part != self.shown.get(name)]
            self.changes.append(
                {n: fragments.setdefault(parts[n], len(fragments)) for n in changed}
            )
            self.told.append(moment)
            self.shown = parts

    def frames(self) -> list[dict[str, object]]:
        return [
            {
                "move": moment.move,
                "title": moment.heading if moment.opens else None,
                "steps": _steps(moment),
                "standing": moment.standing,
                "illegal": moment.is_illegal,
                "changes": changes,
            }
            for moment, changes in zip(self.told, self.changes, strict=True)
        ]


def replay(
    record: AnyRecord,
    verdict: Verdict | None = None,
    commentary: Sequence[Remark] = (),
    aside: str = "",
    *,
    deadline: Deadline | None = None,
) -> Markup:
    """The board with its buttons, each move's steps and the list of moves. It opens at the end.

    `aside` is markup to follow the steps. A game that is illegal from the start has no board.
    """
    game = registry.load(record.game)
    rules = [*game.rules, *EVERY_GAME]
    if verdict and (stop := stop_of(verdict)) and not stop.move:
        return aside + fill("brink.web.pages", "rule_notes.html", rules=rules)
    fragments: dict[Markup, int] = {}
    whole = _View(record, verdict, fragments, deadline)
    views = {"all": whole}
    if whole.picture.has_secrets and record.viewer is None:
        for side in SUPERPOWERS:
            view = _View(game.seen_by(game.spelt_out(record), side), verdict, fragments, deadline)
            if view.changes != whole.changes and len(view.told) == len(whole.told):
                views[side] = view
    for view in views.values():
        for moment in view.told:
            moment.lines[:0] = [each.text for each in commentary if each.move == moment.move]
    last_play = max(index for index, moment in enumerate(whole.told) if moment.opens)
    frames = {name: view.frames() for name, view in views.items()}
    return fill(
        "brink.web.pages",
        "replay.html",
        board=whole.picture.whole(whole.shown),
        aside=aside,
        steps=_steps,
        views=list(views),
        last_play=whole.told[last_play:],
        chapters=_chapters(whole.told[1:]),
        is_short=len(record.moves) <= _MOVES_UNFOLDED,
        rules=rules,
        data=_script_data({**_by_lines(fragments), "views": frames}),
    )


def _steps(moment: Moment) -> Markup:
    """The move that opens a play has its heading above the board."""
    verdict = Span("illegal", "bad") if moment.is_illegal else None
    heading = "" if moment.opens else moment.heading
    return as_html(Document(heading, verdict, reasons=moment.lines), level=3)


def _chapters(told: Iterable[Moment]) -> list[tuple[str, list[list[Moment]]]]:
    plays: list[list[Moment]] = []
    for moment in told:
        if moment.opens:
            plays.append([])
        plays[-1].append(moment)
    return [(name, list(group)) for name, group in groupby(plays, lambda play: play[0].chapter)]


def _by_lines(fragments: Iterable[str]) -> dict[str, object]:
    """Each fragment as the numbers of its lines, since most of a part stays when it changes."""
    lines: dict[str, int] = {}
    numbered = [
        [lines.setdefault(line, len(lines)) for line in str.split(fragment, "\n")]
        for fragment in fragments
    ]
    return {"lines": list(lines), "fragments": numbered}


def _script_data(data: object) -> Markup:
    """JSON in which no script can begin or end. To escape each "<" would cost a third more."""
    text = json.dumps(data, separators=(",", ":")).replace("</", "<\\/")
    return Markup(re.sub("(?i)<(?=!|script)", r"\\u003c", text))
