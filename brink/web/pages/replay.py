"""The page of a ruling or a replay, and its stepping board, which a review's page has too.

On such a page, a click on an element with `data-move="N"` shows the board after move N, and so
does `replay.go(N)`. After each step, `#replay` sends a bubbling "moved" event with N as `detail`.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from brink.document.html import as_html
from brink.document.model import Bullets, Document, Span, Tone
from brink.document.templates import fill
from brink.games.drawing.picture import Parts, Picture
from brink.games.registry import presenter_of
from brink.services.adjudicating import RuledGame
from brink.services.saving import PAGE, save
from brink.wording.reviews import Remark
from brink.wording.rulings import afterword, headline, move_heading, opening
from brink.wording.timeline import Moment, moments, stop_of
from referee import registry
from referee.record import SUPERPOWERS, AnyRecord
from referee.rule import EVERY_GAME
from referee.verdict import Verdict
from referee.words import sentence, side_name
from solver import check
from solver.deadline import Deadline, OutOfTime
from solver.rulings.adjudication import reasoned

# What fills a template. The app puts the same into its own frame.
Contents = dict[str, object]
_MOVES_UNFOLDED = 60
# Where a rule names the key of a record that changes it, which means nothing on a page.
_OPTION = re.compile(r" \(option \w+\)")


def write_page(path: str, contents: Callable[[], Contents]) -> None:
    try:
        save(path, game_page(contents()), PAGE)
    except OutOfTime:
        raise OutOfTime(f"The time limit passed before {path} could be written.") from None


def game_page(contents: Contents) -> str:
    return fill("brink.web.pages", "page.html", **contents)


def replay_contents(record: AnyRecord, verdict: Verdict, deadline: Deadline) -> Contents:
    """Raises `OutOfTime`."""
    public = registry.load(record.game).public(record)
    shown = verdict if public is record else check(public)
    if stop_of(shown) or shown.outcome != "unfinished":
        tone: Tone = "bad" if stop_of(shown) else "plain"
        start = Document(headline(public, shown), Span(shown.status, tone))
    else:
        played = len(public.moves)
        start = Document(f"The game up to move {played}" if played else "The start")
    if public is not record:
        start = _owning_up_to_secrets(start, verdict, shown)
    closing = as_html(Document(body=_the_record(public)))
    return _contents(public, "replay", start, replay(public, shown, (), closing, deadline=deadline))


def ruling_contents(ruled: RuledGame, deadline: Deadline, believed: int | None = None) -> Contents:
    """Of two accounts that conflict, the one `believed` is replayed. Raises `OutOfTime`."""
    believed = ruled.first_legal if believed is None else believed
    if ruled.has_secrets:
        whole, ruled = ruled.ruling, ruled.without_secrets(deadline)
        start = _owning_up_to_secrets(_opening(ruled, believed), whole, ruled.ruling)
    else:
        start = _opening(ruled, believed)
    record, verdict, commentary = ruled.record, ruled.ruling, []
    if ruled.versions:
        version = ruled.versions[believed]
        record, verdict = version.record, reasoned(version.record, (), deadline)
        commentary = [Remark(it.text, version.move_of(it, believed)) for it in ruled.differences]
    closing = as_html(Document(body=[*afterword(ruled), *_the_record(record)]))
    moves = replay(record, verdict, commentary, closing, deadline=deadline)
    replayed = ruled.names[believed] if ruled.versions else None
    return _contents(record, "ruling", start, moves, replayed)


def _contents(
    record: AnyRecord, kind: str, start: Document, moves: Markup, replayed: str | None = None
) -> Contents:
    return {
        "game": registry.load(record.game).title,
        "kind": kind,
        "opening": as_html(start, level=1),
        "replayed": replayed,
        "replay": moves,
    }


def _owning_up_to_secrets(start: Document, verdict: Verdict, shown: Verdict) -> Document:
    """`start` opens the verdict that is `shown`, which is on the public moves alone."""
    faults = [[each.rule for each in it.violations] for it in (verdict, shown)]
    if verdict.status != shown.status or faults[0] != faults[1]:
        status = verdict.status.replace("-", " ")
        start = Document(
            sentence(f"{status}, for a reason that would give away a secret order"),
            Span(status, "bad" if verdict.violations else "plain"),
            body=start.body if shown.violations else (),
        )
    withheld = "Orders that are still secret are left out, and are not numbered here."
    return replace(start, details=[withheld])


def _opening(ruled: RuledGame, believed: int) -> Document:
    # The replay just below names the move at which judging stopped.
    stop = stop_of(ruled.ruling)
    in_full = presenter_of(ruled.record.game).narrator().in_full
    named_below = in_full(move_heading(ruled.record, stop.move)) if stop and stop.move else None
    start = opening(ruled, believed)
    body = [
        Bullets(it.reasons) if isinstance(it, Document) and it.headline == named_below else it
        for it in start.body
    ]
    return replace(start, body=body)


def _the_record(record: AnyRecord) -> list[Document]:
    return [Document("The record", details=details)] if (details := record_details(record)) else []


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
        in_full = presenter_of(record.game).narrator().in_full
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
            self.told.append(moment.reworded(in_full))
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
    rules = [replace(it, text=_OPTION.sub("", it.text)) for it in (*game.rules, *EVERY_GAME)]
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
