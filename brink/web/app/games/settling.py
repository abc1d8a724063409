"""What needs the organiser: the list, the sheet of unfinished games, and mending their file."""

from typing import NamedTuple

from starlette.responses import Response

from brink.services.league.editing import OrganiserFile
from brink.services.league.history import History
from brink.services.league.model import Issue
from brink.services.league.names import name_key
from brink.services.league.organiser import FILE_NAME
from brink.web.app.context import RequestContext, get, link, post
from brink.web.app.folder import Folder
from brink.web.app.games.choices import LISTED_SECTIONS, Choice, Choices, same_player
from brink.web.app.games.league import FolderGames, Page, Screen, changing, go_back, organiser_file
from brink.web.app.games.listing import Listing, address_of
from brink.wording import issues, league_games
from brink.wording.entries import describe_entry, describe_fault
from brink.wording.league_games import whole_sentence
from referee.errors import Unreadable
from referee.reading.files import archive_holding


class Card(NamedTuple):
    """One thing to settle, with its buttons and its links by their labels."""

    heading: str
    title: str
    finding: str
    details: list[str]
    choices: list[Choice]
    remedies: dict[str, str]
    links: dict[str, str]


def settle(context: RequestContext) -> Response:
    screen = Screen(context)
    if not (contents := screen.contents):
        return screen.show("settle.html")
    choices = Choices(context.folder, contents)
    if contents.fault:
        return screen.show(
            "mend.html",
            fault=describe_fault(contents.fault, str(context.folder.root / FILE_NAME)),
            mending=choices.mending(),
            text=_text_of(context.folder, contents),
        )
    page = Page.of(context, choices.issues)
    return screen.show(
        "settle.html",
        page=page,
        cards=[_card(context.folder, choices, issue, screen.address()) for issue in page.items],
        unfinished=choices.unfinished,
        entries=choices.taking_back(),
        players=contents.league.players,
    )


def unfinished(context: RequestContext) -> Response:
    screen = Screen(context)
    if not screen.contents or screen.contents.fault:
        return settle(context)
    choices = Choices(context.folder, screen.contents)
    page = Page.of(context, choices.unfinished)
    rows = [Listing(context.folder, game) for game in page.items]
    return screen.show("unfinished.html", page=page, rows=rows, choices=choices)


def choose(context: RequestContext) -> Response:
    with changing(context.folder) as draft:
        choice = Choices(context.folder, draft.contents).find(context.text("choice"))
        upshot = choice.make(draft)
        if not draft.contents.fault:
            draft.tried()
        change = draft.save(league_games.parted(" ", choice.said, upshot))
        return go_back(context, done=None if context.text("stay") else change.number)


def join_names(context: RequestContext) -> Response:
    alias, name = context.text("alias"), context.text("name")
    if not (name_key(alias) and name_key(name)) or name_key(alias) == name_key(name):
        raise Unreadable("choose two different names")
    with changing(context.folder) as draft:
        draft.require_sound()
        if met := next((it for it in draft.league.games if {alias, name} <= {*it.players}), None):
            place = league_games.source(met, context.folder.name)
            raise Unreadable(f"they have played each other, in {place}; correct its names first")
        (choice := same_player(alias, name)).make(draft)
        draft.tried()
        return go_back(context, done=draft.save(choice.said).number)


def rewrite(context: RequestContext) -> Response:
    """The faulty file goes to the bin, and only a sound one takes its place."""
    with changing(context.folder) as draft:
        if not draft.contents.fault:
            raise Unreadable("the file has been mended meanwhile; reload the page")
        file = OrganiserFile(context.folder.path(FILE_NAME), context.text("text"))
        try:
            draft.tried(file)
        except Unreadable as fault:
            raise Unreadable(describe_fault(fault, str(file.path))) from None
        edits = {FILE_NAME: (draft.contents.written, draft.encoded(file))}
        change = draft.save("The organiser's file is mended.", edits, FILE_NAME)
        return go_back(context, done=change.number)


def undo(context: RequestContext) -> Response:
    with changing(context.folder):
        History(context.folder.root).undo(context.number("change") or 0)
        return go_back(context, undone=1)


def _text_of(folder: Folder, contents: FolderGames) -> str:
    try:
        return organiser_file(folder.root / FILE_NAME, contents.written).text
    except Unreadable:
        return (contents.written or b"").decode(errors="replace")


def _card(folder: Folder, choices: Choices, issue: Issue, back: str) -> Card:
    game, buttons = issue.game, choices.of(issue)
    places = [league_games.place(each, folder.name) for each in issue.records]
    if not (places or issue.names):
        places = [league_games.source(it, folder.name) for it in (game or issue, issue.other) if it]
    title = league_games.players(game) if game and issue.kind != "other-players" else ""
    if issue.names:
        title = " or ".join(issue.names) + "?"
    details = [league_games.counting(game)] if game and not issue.other else []
    details += [" and ".join(places)] if title and places else []
    if issue.kind == "misplaced":
        try:
            details += _contents_of(*choices.misplaced(issue.file))
        except (Unreadable, OSError) as error:
            details.append(f"It cannot be used. {describe_fault(error, issue.file)}")
            buttons = buttons[-1:]
    return Card(
        issues.HEADINGS[issue.kind],
        title or " and ".join(places),
        whole_sentence(issues.finding(issue).replace(f"{folder.root}/", "")),
        details,
        buttons,
        *_links(folder, issue, back),
    )


def _links(folder: Folder, issue: Issue, back: str) -> tuple[dict[str, str], dict[str, str]]:
    """The screens on which it is settled, and those that tell more."""
    game, remedies, links = issue.game, {}, {}
    if issue.kind in ("unreadable", "passed-over"):
        file = issue.records[0].file if issue.records else issue.file
        name = folder.name(archive_holding(file) or file)
        remedies["Replace or remove"] = link("/games/file", name=name, back=back)
    if issue.evidence:
        stand = list(game.stand) if game else []
        links["See why"] = address_of(folder, "/dispute/ruling", *issue.evidence, stand=stand)
    if game and game.records and not issue.other:
        form = address_of(folder, "/games/game", game.records[0], back=back)
        if issue.kind == "unreadable":
            remedies["Give its result"] = form
        elif game.lacks_names or issue.kind == "players":
            remedies["Name the players"] = form
        else:
            links["Decide otherwise"] = form
    return remedies, links


def _contents_of(other: OrganiserFile, faulty: list[str]) -> list[str]:
    """Anybody may have put it in a zip file, so it is shown before it is used."""
    said = [describe_entry(entry.value, None) for entry in other.entries(*LISTED_SECTIONS)]
    faults = (f"Faulty, and so left out: {code}" for code in faulty)
    return ["It says:" if said else "It settles nothing.", *said, *faults]


ROUTES = (
    get("/games/settle", settle),
    post("/games/settle", choose),
    get("/games/unfinished", unfinished),
    post("/games/names", join_names),
    post("/games/mend", rewrite),
    post("/games/undo", undo),
)
