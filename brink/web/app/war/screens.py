"""Starting a war, reading its thread, and rolling."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from starlette.responses import Response

from brink.document.prose import prose
from brink.games.app import GameApp, OwnScreens
from brink.games.three_phase_war.display import waiting_for
from brink.games.three_phase_war.languages import LANGUAGES
from brink.games.three_phase_war.markup import FORMATS
from brink.games.three_phase_war.picture import Theatre
from brink.games.three_phase_war.report import Reporter
from brink.games.three_phase_war.thread.reading import Reading
from brink.games.three_phase_war.thread.replies import reason, reply
from brink.games.three_phase_war.thread.summary import place, understood
from brink.services.exits import Stop
from brink.services.game_master.desk import Desk, found
from brink.services.game_master.files import RecordFile
from brink.web.app.visit import Visit, get, link, post
from referee.errors import Unreadable
from referee.three_phase_war.game import GAME
from referee.words import describe_end

# Two requests must not both find a phase open.
_rolling = Lock()


def choose(visit: Visit) -> Response:
    wars = []
    for path in sorted(filter(visit.folder.holds, visit.folder.root.glob("*.json"))):
        with suppress(Unreadable, Stop, OSError):
            sides = RecordFile(str(path)).record.regions_of
            wars.append((path.stem, _address(path), ", ".join(sides)))
    return visit.page("war/new.html", wars=wars)


def begin(visit: Visit) -> Response:
    with visit.folder.new_file("war") as path:
        found(path, visit.text("players"))
    _desk(visit, path).advance(roll=False)
    return visit.go_to(_address(path))


def show(visit: Visit) -> Response:
    return _page(visit, _desk(visit, _path(visit)))


def act(visit: Visit) -> Response:
    """Only the text that was last read back to the game master is saved or rolled."""
    step, posts = visit.choice("step", ("read", "save", "roll", "commit")), visit.text("posts")
    with _rolling:
        desk = _desk(visit, _path(visit))
        if visit.text("revision") != desk.file.revision:
            raise Unreadable("the war has moved on since this page was shown; open it again")
        reading = desk.read(posts)
        is_as_read = posts.split() == visit.text("as-read").split()
        if step == "read" or (step != "commit" and (reading.problems or not is_as_read)):
            return _page(visit, desk, reading)
        if step != "commit":
            desk.enter(reading)
        if step != "save" and not reading.after.result:
            desk.advance(roll=step == "roll")
    style = {name: visit.text(name) for name in ("format", "language")}
    return visit.go_to(link(_address(_path(visit)), **style))


def _page(visit: Visit, desk: Desk, reading: Reading | None = None) -> Response:
    markup, language = visit.choice("format", (*FORMATS,)), visit.choice("language", (*LANGUAGES,))
    reporter, war = Reporter(desk.record, LANGUAGES[language]), GAME.replay(desk.record)
    phase = visit.choice("phase", (*reversed(desk.resolved),)) if desk.resolved else None
    after = reading.after if reading else war
    ending = describe_end(war.result) if war.result else "All the orders are in."
    picture = Theatre(war)
    return visit.page(
        "war/war.html",
        name=_path(visit).stem,
        here=_address(_path(visit)),
        desk=desk,
        war=war,
        phases=[(each, each.capitalize()) for each in desk.resolved],
        style={"format": markup, "language": language, "phase": phase},
        post=FORMATS[markup](reporter.results(phase) if phase else reporter.opening()),
        standing=waiting_for(war) if war.awaited else ending,
        waiting=waiting_for(after) if after.awaited else None,
        understood=reading and prose(understood(reading, LANGUAGES[language])),
        problems=[(place(it), reason(it), reply(it)) for it in reading.problems] if reading else [],
        board=picture.whole(picture.parts(war)),
    )


def _path(visit: Visit) -> Path:
    return Path(visit.folder.file(f"{visit.text('name')}.json"))


def _desk(visit: Visit, path: Path) -> Desk:
    return Desk(str(path), str(visit.folder.path(f"{path.name}.seeds")))


def _address(path: Path) -> str:
    return f"/war/{quote(path.stem)}"


_ROUTES = (
    get("/war", choose),
    post("/war", begin),
    get("/war/{name}", show),
    post("/war/{name}", act),
)
_SUMMARY = "Paste the players' posts, roll, and copy the result"
APP = GameApp(screens=OwnScreens("/war", "Run a forum war", _SUMMARY, _ROUTES))
