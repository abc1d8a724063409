"""The games of the folder: their verdicts, the standings, and adding more."""

from functools import cached_property, partial
from pathlib import Path

from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.league.counting import is_conflict, is_settled
from brink.services.league.model import League, LeagueGame, RecordSummary
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import RequestContext, attachment, get, link, post
from brink.web.app.dispute.case import naming
from brink.web.app.folder import LIMITS, Folder, require_a_record, upload_store, uploads
from brink.web.app.games.choices import Choices
from brink.web.app.games.league import Page, Screen, contents_of
from brink.web.app.home import UnderWay, under_way
from brink.web.pages.standings import MOST_CROSSED, league_page
from brink.wording import league_games
from brink.wording.standings import Standings, as_csv
from referee.errors import Unreadable
from referee.reading.files import archive_holding
from referee.verdict import PLAYED_LEGALLY
from referee.words import describe_verdict, sentence
from solver.review.reviewing import has_review, reviews_a_part

_ADDED, _SKIPPED, _NOT_ADDED = "added", "already here", "not added"
# Without it, Excel takes a CSV file for one in the local code page.
_BYTE_ORDER_MARK = "\ufeff"


def games(context: RequestContext, report: dict[str, list[str]] | None = None) -> Response:
    screen, listing = Screen(context), partial(Listing, context.folder)
    found = screen.contents.newest_first if screen.contents else []
    if words := context.text("q").casefold().split():
        found = [game for game in found if listing(game).matches(words)]
    page = Page.of(context, found)
    listed = {"page": page, "shown": [*map(listing, page.items)], "found": len(found)}
    return screen.show("list.html", report=report, limits=LIMITS, **listed)


def league_table(context: RequestContext) -> Response:
    screen = Screen(context)
    if not (contents := screen.contents):
        return screen.show("standings.html")
    waiting = {id(it.game) for it in contents.league.issues if it.game and not it.game.tally}
    return screen.show(
        "standings.html",
        say=Standings(contents.league),
        crossed=MOST_CROSSED,
        waiting=len(waiting),
        tie_breaks=Choices(context.folder, contents).tie_breaks(),
    )


def page_to_send(context: RequestContext) -> Response:
    page = league_page(_sound_league(context.folder), context.folder.name, for_players=True)
    return attachment(page, "text/html")


def spreadsheet(context: RequestContext) -> Response:
    return attachment(_BYTE_ORDER_MARK + as_csv(_sound_league(context.folder)), "text/csv")


def _sound_league(folder: Folder) -> League:
    if (contents := contents_of(folder).result()).fault:
        raise contents.fault
    return contents.league


def add(context: RequestContext) -> Response:
    """One file that cannot be read holds up no other."""
    if not (received := uploads(context.form)):
        raise Unreadable("choose the files to add")
    report: dict[str, list[str]] = {_ADDED: [], _SKIPPED: [], _NOT_ADDED: []}
    with upload_store(context.folder) as store:
        for called, upload in received:
            try:
                if not upload.is_companion:
                    require_a_record(context.folder, upload, called)
                name, is_new = store.keep(upload)
            except (Unreadable, Stop, OSError) as error:
                report[_NOT_ADDED].append(context.explain(error))
            else:
                line = name if name == called else f"{called}, as {name}"
                report[_ADDED if is_new else _SKIPPED].append(line)
    return games(context, {outcome: lines for outcome, lines in report.items() if lines})


def address_of(folder: Folder, page: str, *records: RecordSummary, **more: object) -> str:
    places = [(folder.name(each.file), each.address) for each in records]
    return link(page, **naming(places), **more)


class Listing:
    """The words and links of one game."""

    def __init__(self, folder: Folder, game: LeagueGame) -> None:
        self._folder, self.game = folder, game
        self._accounts = game.accounts
        self.status = game.verdict.status if game.verdict else None
        self.is_faulty = self.status not in (None, "legal") and game.ended_by != "organiser"
        places = [league_games.place(each, folder.name) for each in game.records]
        self.title = league_games.players(game) or (places.pop(0) if places else "No record")
        self.about = " · ".join([*league_games.about(game), *places])

    @property
    def verdict(self) -> str:
        game, verdict = self.game, self.game.verdict
        said = []
        if verdict:
            said += ["the accounts disagree" if is_conflict(verdict) else describe_verdict(verdict)]
            if verdict.progress and verdict.progress.wargames:
                said += ["it stops at a winning Wargames"]
        if game.stand:
            said.insert(0, f"on the organiser's word, {league_games.standing_moves(game.stand)}")
        if game.ended_by == "organiser":
            said += [f"on the organiser's word, {league_games.result(game)}"]
        elif game.is_practice:
            said += [league_games.result(game)]
        elif verdict and is_settled(verdict) and any(game.players) and not game.tally:
            said += ["it is not counted"]
        return " ".join([*map(sentence, said), *filter(None, [game.reason])])

    @property
    def standing(self) -> str:
        return league_games.standing(self.game)

    @property
    def files(self) -> list[str]:
        """For a record in a zip file, that file."""
        paths = (archive_holding(each.file) or each.file for each in self.game.records)
        return list(dict.fromkeys(map(self._folder.name, paths)))

    def decision_address(self, back: str) -> str:
        """An entered result is taken back from the list of what was settled."""
        if not self.game.records:
            return "/games/settle?settled=1#entries"
        return address_of(self._folder, "/games/game", self.game.records[0], back=back)

    @property
    def fault(self) -> str | None:
        """Why it could not be judged."""
        verdict = self.game.verdict
        if not (verdict and verdict.message and self.status in ("unreadable", "error")):
            return None
        return league_games.whole_sentence(verdict.message)

    def matches(self, words: list[str]) -> bool:
        text = f"{self.title} {self.about} {self.verdict}".casefold()
        return all(word in text for word in words)

    @cached_property
    def under_way(self) -> UnderWay | None:
        verdict = self.game.verdict
        if not (verdict and self.status == "legal" and verdict.outcome == "unfinished"):
            return None
        # A seat's download or a second account may be heard before the file that is played in.
        found = (under_way(self._folder, Path(each.file)) for each in self.game.records)
        return next(filter(None, found), None)

    @property
    def links(self) -> dict[str, str]:
        """By their labels."""
        game, pages = self.game.game or "", {}
        if self._accounts and not self.fault:
            stand = list(self.game.stand)
            pages["Ruling"] = address_of(
                self._folder, "/dispute/ruling", *self._accounts, stand=stand
            )
        is_faulty = self.status in ("illegal", "unreadable")
        if is_faulty and game and len(self._accounts) == 1 and reviews_a_part(game):
            pages["Review"] = address_of(self._folder, "/dispute/review", self._accounts[0])
        is_hosted = self.under_way and self.under_way.is_hosted
        if self.status in PLAYED_LEGALLY and not (is_hosted or self.game.stand):
            if has_review(game):
                pages["Review"] = address_of(self._folder, "/dispute/review", *self._accounts)
            if game in EDITORS:
                pages["Board"] = address_of(self._folder, "/board", self._accounts[0])
        return pages


ROUTES = (
    get("/games", games),
    post("/games", add),
    get("/games/standings", league_table),
    get("/games/standings.html", page_to_send),
    get("/games/standings.csv", spreadsheet),
)
