"""The game master's screens: starting a war, reading its thread, and rolling."""

import re
from threading import Lock
from urllib.parse import quote, urlencode

from starlette.responses import Response

from brink.document.html import as_html
from brink.games.app import GameApp
from brink.games.screens import OwnScreens, ScreenRequest
from brink.games.three_phase_war.picture import WarPicture
from brink.games.three_phase_war.report import FORMATS, LANGUAGES, Reporter
from brink.games.three_phase_war.thread import place, published, reason, reply, summary
from brink.games.three_phase_war.wording import waiting_for
from brink.services.game_master import GameMaster, create_war
from referee.errors import Unreadable
from referee.three_phase_war.components import GAME_MASTER
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.reading import ThreadReading
from referee.three_phase_war.view import seen_by
from referee.words import describe_end, listed, side_name

# Two requests must not both find a phase open.
_rolling = Lock()
_LONGEST_STEM = 40


def choose(request: ScreenRequest) -> Response:
    wars = [
        (_name_of(parsed.record, stem), _address(stem), ", ".join(parsed.record.regions_of))
        for stem, parsed in request.folder.latest_records()
        if isinstance(parsed.record, WarRecord)
    ]
    return request.page("new_war.html", __package__, wars=wars)


def begin(request: ScreenRequest) -> Response:
    name = " ".join(request.text("event").split())
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_STEM].rstrip("-")
    with request.folder.new_file(stem or "war") as path:
        create_war(path, request.text("players"), name)
    _master(request, path.stem).commit()
    return request.go_to(_address(path.stem))


def show(request: ScreenRequest) -> Response:
    return _page(request, _master(request, request.text("name")))


def act(request: ScreenRequest) -> Response:
    """Only the text that was last read back to the game master is saved or rolled.

    A "roll" that lacks a player is asked about, and "go-on" is the answer yes.
    """
    step = request.choice("step", ("read", "save", "roll", "go-on", "commit"))
    posts = _posts(request)
    with _rolling:
        master = _master(request, request.text("name"))
        if request.text("revision") != master.file.revision:
            raise Unreadable("the war has moved on since this page was shown; open it again")
        reading = master.read(posts, published(master.record))
        if step == "commit":
            master.commit()
            return _page(request, master)
        if step == "read" or reading.problems or posts.split() != request.text("as-read").split():
            return _page(request, master, reading)
        if step == "roll" and reading.after.awaited:
            return _page(request, master, reading, is_asking=True)
        if posts.strip():
            master.enter(reading)
        if step != "save" and not reading.after.result:
            master.roll(go_on=step == "go-on")
    style = urlencode({name: request.text(name) for name in ("format", "language")})
    return request.go_to(f"{_address(request.text('name'))}?{style}")


def _posts(request: ScreenRequest) -> str:
    """The thread, with // before the line that the game master has just called no order."""
    lines = enumerate(request.text("posts").split("\n"), 1)
    return "\n".join(f"// {it}" if str(at) == request.text("aside") else it for at, it in lines)


def _page(
    request: ScreenRequest,
    master: GameMaster,
    reading: ThreadReading | None = None,
    *,
    is_asking: bool = False,
) -> Response:
    markup, language = request.choice("format", FORMATS), request.choice("language", LANGUAGES)
    record, stem = master.record, request.text("name")
    reporter, war = Reporter(record, LANGUAGES[language]), GAME.replay(record)
    phase = request.choice("phase", reversed(record.resolved)) if record.resolved else None
    after, public = reading.after if reading else war, GAME.replay(seen_by(record, None))
    problems = reading.problems if reading else []
    return request.page(
        "war.html",
        __package__,
        name=_name_of(record, stem),
        here=_address(stem),
        file=f"{stem}.json",
        revision=master.file.revision,
        war=war,
        phases=[(each, each.capitalize()) for each in record.resolved],
        style={"format": markup, "language": language, "phase": phase},
        post=FORMATS[markup](reporter.results(phase) if phase else reporter.opening()),
        posts=_posts(request),
        has_posts=any(move.by != GAME_MASTER for move in record.since_last_roll),
        standing=_standing(after),
        missing=listed(map(side_name, after.awaited)),
        is_ending=bool(after.result),
        is_asking=is_asking,
        summary=reading and as_html(summary(reading, LANGUAGES[language]), 3),
        problems=[
            (it.line and it.line.number, place(it), reason(it), reply(it)) for it in problems
        ],
        board=WarPicture(public).draw(public),
    )


def _standing(war: War) -> str:
    if war.result:
        return describe_end(war.result)
    if war.awaited:
        return waiting_for(war)
    has_orders = any(phase == war.phase for phase, _ in war.posted)
    return "All the orders are in." if has_orders else "Nobody has forces for this phase."


def _master(request: ScreenRequest, stem: str) -> GameMaster:
    folder = request.folder
    return GameMaster(folder.file(f"{stem}.json"), str(folder.path(f"{stem}.json.seeds")))


def _name_of(record: WarRecord, stem: str) -> str:
    return record.event or stem


def _address(stem: str) -> str:
    return f"/war/{quote(stem)}"


APP = GameApp(
    screens=OwnScreens(
        "/war",
        "Run a forum war",
        "Paste the players' posts, roll, and copy the result",
        pages={"/war": choose, "/war/{name}": show},
        forms={"/war": begin, "/war/{name}": act},
    )
)
