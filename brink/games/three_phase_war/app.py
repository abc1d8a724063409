"""The game master's screens: starting a war, reading its thread, and rolling."""

from threading import Lock
from urllib.parse import quote

from starlette.responses import Response

from brink.document.html import as_html
from brink.games.app import GameApp, OwnScreens
from brink.games.three_phase_war.picture import WarPicture
from brink.games.three_phase_war.report import FORMATS, LANGUAGES, Reporter
from brink.games.three_phase_war.thread import place, published, reason, reply, summary
from brink.games.three_phase_war.wording import waiting_for
from brink.services.game_master import GameMaster, create_war
from brink.web.app.context import RequestContext, get, link, post
from referee.errors import Unreadable
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import WarRecord
from referee.three_phase_war.thread.reading import ThreadReading
from referee.three_phase_war.view import seen_by
from referee.words import describe_end

# Two requests must not both find a phase open.
_rolling = Lock()


def choose(context: RequestContext) -> Response:
    wars = [
        (stem, _address(stem), ", ".join(parsed.record.regions_of))
        for stem, parsed in context.folder.latest_records()
        if isinstance(parsed.record, WarRecord)
    ]
    return context.page("new_war.html", __package__, wars=wars)


def begin(context: RequestContext) -> Response:
    with context.folder.new_file("war") as path:
        create_war(path, context.text("players"))
    _master(context, path.stem).commit()
    return context.go_to(_address(path.stem))


def show(context: RequestContext) -> Response:
    return _page(context, _master(context, context.text("name")))


def act(context: RequestContext) -> Response:
    """Only the text that was last read back to the game master is saved or rolled."""
    step = context.choice("step", ("read", "save", "roll", "go-on", "commit"))
    posts = context.text("posts")
    with _rolling:
        master = _master(context, context.text("name"))
        if context.text("revision") != master.file.revision:
            raise Unreadable("the war has moved on since this page was shown; open it again")
        reading = master.read(posts, published(master.record))
        is_as_read = posts.split() == context.text("as-read").split()
        is_unsettled = reading.problems or (step == "roll" and reading.after.awaited)
        if step == "read" or (step != "commit" and (is_unsettled or not is_as_read)):
            return _page(context, master, reading)
        if step == "commit":
            master.commit()
        else:
            master.enter(reading)
        if step in ("roll", "go-on") and not reading.after.result:
            master.roll(go_on=step == "go-on")
    style = {name: context.text(name) for name in ("format", "language")}
    return context.go_to(link(_address(context.text("name")), **style))


def _page(
    context: RequestContext, master: GameMaster, reading: ThreadReading | None = None
) -> Response:
    markup, language = context.choice("format", FORMATS), context.choice("language", LANGUAGES)
    reporter, war = Reporter(master.record, LANGUAGES[language]), GAME.replay(master.record)
    resolved = master.record.resolved
    phase = context.choice("phase", reversed(resolved)) if resolved else None
    after = reading.after if reading else war
    ending = describe_end(war.result) if war.result else "All the orders are in."
    public = GAME.replay(seen_by(master.record, None))
    return context.page(
        "war.html",
        __package__,
        name=context.text("name"),
        here=_address(context.text("name")),
        revision=master.file.revision,
        war=war,
        phases=[(each, each.capitalize()) for each in resolved],
        style={"format": markup, "language": language, "phase": phase},
        post=FORMATS[markup](reporter.results(phase) if phase else reporter.opening()),
        standing=waiting_for(war) if war.awaited else ending,
        waiting=waiting_for(after) if after.awaited else None,
        summary=reading and as_html(summary(reading, LANGUAGES[language]), 3),
        problems=[(place(it), reason(it), reply(it)) for it in reading.problems] if reading else [],
        board=WarPicture(public).draw(public),
    )


def _master(context: RequestContext, name: str) -> GameMaster:
    folder = context.folder
    return GameMaster(folder.file(f"{name}.json"), str(folder.path(f"{name}.json.seeds")))


def _address(name: str) -> str:
    return f"/war/{quote(name)}"


_ROUTES = (
    get("/war", choose),
    post("/war", begin),
    get("/war/{name}", show),
    post("/war/{name}", act),
)
_SUMMARY = "Paste the players' posts, roll, and copy the result"
APP = GameApp(screens=OwnScreens("/war", "Run a forum war", _SUMMARY, _ROUTES))
