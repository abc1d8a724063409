"""The map's screens: choosing a table, setting one up, playing on it and asking about it."""

from markupsafe import escape
from starlette.responses import HTMLResponse, Response

from brink.document.html import as_html
from brink.games.app import GameApp, OwnBoard
from brink.games.drawing.picture import Overlay
from brink.games.screens import OwnScreens, ScreenRequest, link
from brink.games.taps import menu, refused_at
from brink.games.twilight_struggle.app import drafts, pages, setting_up
from brink.games.twilight_struggle.app.answers import answer
from brink.games.twilight_struggle.app.odds import odds_of_the_roll
from brink.games.twilight_struggle.app.pages import PATH, MapPage
from brink.games.twilight_struggle.app.playing import CONTROLS, EXTRA_INFLUENCE
from brink.games.twilight_struggle.app.puzzles import PUZZLES
from brink.games.twilight_struggle.app.trials import History
from brink.games.twilight_struggle.map.picture import Map
from brink.services.examples import FIXTURES
from brink.services.opening import read_one
from referee.errors import Unreadable
from referee.record import AnyRecord
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.record import TwilightRecord
from referee.writing import as_json, dump

_EXAMPLE = FIXTURES / "twilight-struggle" / "mid-war.json"
_EDITED = {"influence": "Influence", "tracks": "Tracks", "cards": "Cards"}


def show(context: ScreenRequest) -> Response:
    if context.text("edit"):
        return _set_up(context)
    if not (context.text("file") or context.text("turn")):
        return _welcome(context)
    page = MapPage(context)
    stepper = page.trial.stepper
    prompts = context.prompts(menu(stepper.ways()))
    return context.page(
        "table.html",
        __package__,
        page=page,
        pages=pages,
        as_text=escape,
        prompts=prompts,
        refused=refused_at(prompts[-1], stepper.barred_ways()),
        roll_odds=odds_of_the_roll(stepper.play),
        countries=COUNTRIES,
    )


def go_on(context: ScreenRequest) -> Response:
    return context.go_to(link(PATH, file=f"{context.text('name')}.json"))


def ask(context: ScreenRequest) -> Response:
    page, question = MapPage(context), context.choice("question", pages.QUESTIONS)
    document = answer(question, page.trial, page.side, int(page.plays), context.deadline)
    return HTMLResponse(as_html(document))


def download(context: ScreenRequest) -> Response:
    return Response(dump(as_json(MapPage(context).trial.record())), media_type="application/json")


def _welcome(context: ScreenRequest) -> Response:
    return context.page(
        "welcome.html",
        __package__,
        new=link(PATH, **drafts.starting_draft(), edit="influence"),
        example=link(PATH, **_position_at_the_end(read_one(str(_EXAMPLE)).record)),
    )


def _set_up(context: ScreenRequest) -> Response:
    draft = drafts.draft_in(context.text)
    edited, pile = context.choice("edit", _EDITED), context.choice("pile", drafts.PILES)
    country, initials = pages.country_in(context), context.text("initials")
    table, fault = setting_up.laid_out(drafts.record_of(draft))
    match edited:
        case "influence":
            rows = [*setting_up.influence_rows(draft, country)] if country else []
        case "tracks":
            rows = [*setting_up.track_rows(draft)]
        case _:
            rows = [*setting_up.pile_rows(draft, pile, initials)]
    kept = {**draft, "steps": context.text("steps")}
    return context.page(
        "set_up.html",
        __package__,
        fields={**kept, "edit": edited, "at": country, "pile": pile, "initials": initials},
        done=link(PATH, **kept),
        empty=link(PATH, turn=1, edit="influence"),
        tabs=_EDITED,
        piles={name: (label, drafts.cards_in(draft, name)) for name, label in drafts.PILES.items()},
        initials=setting_up.initials_for(draft, pile),
        rows=rows,
        fault=fault,
        countries=COUNTRIES,
        board=Map(table).draw(table, Overlay(cities=[country] if country else [])),
    )


def _position_at_the_end(record: AnyRecord) -> drafts.Draft:
    assert isinstance(record, TwilightRecord)
    history = History(record)
    if draft := history.draft(history.last):
        return draft
    raise Unreadable("the set-up is not finished here; step to a later move")


def _is_whole(record: AnyRecord) -> bool:
    return not (record.position and record.position.unknown)


_PAGES = {
    PATH: show,
    f"{PATH}/answer/{{question}}": ask,
    f"{PATH}/download/record.json": download,
    f"{PATH}/{{name}}": go_on,
}
_SUMMARY = "Play a card on any position, and ask what wins"
_INVITATION = "Tap a country for its odds"
APP = GameApp(
    variants=[EXTRA_INFLUENCE],
    play=CONTROLS,
    puzzles=PUZZLES,
    screens=OwnScreens(PATH, "Twilight Struggle map", _SUMMARY, _PAGES, forms={}),
    board=OwnBoard(PATH, "data-country", _INVITATION, _is_whole, _position_at_the_end),
)
