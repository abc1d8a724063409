"""The games of the folder: their verdicts, the standings, and adding more."""

from datetime import date
from functools import cached_property, lru_cache, partial
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from starlette.responses import Response

from brink.services.exits import Stop
from brink.services.league.counting import is_conflict, is_settled
from brink.services.league.dates import when
from brink.services.league.model import League, LeagueGame, RecordSummary
from brink.services.league.organiser import FILE_NAME
from brink.services.league.standings import LeagueCache
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import RequestContext, get, link, post
from brink.web.app.dispute import naming
from brink.web.app.folder import LIMITS, Folder, Stamp, require_a_record, upload_store, uploads
from brink.web.app.home import UnderWay, under_way
from brink.web.app.jobs import BackgroundJob, BackgroundJobs, OnProgress
from brink.web.pages.standings import league_body
from brink.wording import standings
from referee.errors import Unreadable
from referee.reading.files import archive_holding
from referee.verdict import PLAYED_LEGALLY
from referee.words import describe_verdict, sentence
from solver.review.reviewing import has_review, reviews_a_part

_GAMES_A_PAGE = 30
_ADDED, _SKIPPED, _NOT_ADDED = "added", "already here", "not added"


class FolderGames(NamedTuple):
    """The games of the folder. With a `fault` in the organiser's file, that is left out."""

    league: League
    newest_first: list[LeagueGame]
    fault: Unreadable | None


_readings: BackgroundJobs[FolderGames] = BackgroundJobs(most=1)


def games(context: RequestContext, report: dict[str, list[str]] | None = None) -> Response:
    state = _state(context)
    listing = partial(Listing, context.folder)
    found = state["contents"].newest_first if state["contents"] else []
    if words := context.text("q").casefold().split():
        found = [game for game in found if listing(game).matches(words)]
    pages = max(ceil(len(found) / _GAMES_A_PAGE), 1)
    page = min(context.number("page") or 1, pages)
    shown = list(map(listing, found[(page - 1) * _GAMES_A_PAGE : page * _GAMES_A_PAGE]))
    paging = {"shown": shown, "found": len(found), "page": page, "pages": pages}
    return context.page("games/list.html", report=report, **state, **paging)


def league_table(context: RequestContext) -> Response:
    state, link = _state(context), partial(address_of, context.folder, "/dispute/ruling")
    contents = state["contents"]
    league = contents and league_body(contents.league, name_of=context.folder.name, link=link)
    return context.page("games/standings.html", report=None, league=league, **state)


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


def _state(context: RequestContext) -> dict[str, Any]:
    """What both pages show. There are no contents while the folder is being read."""
    job = contents_of(context.folder, is_awaited=bool(context.text("awaited")))
    return {"job": job, "contents": job.result() if job.ends_soon() else None, "limits": LIMITS}


def contents_of(folder: Folder, *, is_awaited: bool = False) -> BackgroundJob[FolderGames]:
    """Whoever awaits them gets them, or else a game in play could put off the answer for ever."""
    stamps = folder.entries()
    return _readings.get(folder, partial(_read, folder, stamps), None if is_awaited else stamps)


@lru_cache(maxsize=1)
def _cache_of(folder: Folder) -> LeagueCache:
    return LeagueCache()


def _read(folder: Folder, stamps: dict[str, Stamp | None], tell: OnProgress) -> FolderGames:
    cache, organisers_file = _cache_of(folder), str(folder.root / FILE_NAME)
    overrides = [organisers_file] if stamps.get(organisers_file) else []
    try:
        league, fault = cache.league(stamps, overrides, tell), None
    except Unreadable as error:
        league, fault = cache.league(stamps, [], tell), error

    def age(game: LeagueGame) -> tuple[date, float]:
        """A game without a date is as old as its file."""
        file = game.records[0].file if game.records else organisers_file
        stamp = stamps.get(file) or stamps.get(str(archive_holding(file)))
        changed = stamp.changed if stamp else 0
        return when(game.date).day or date.fromtimestamp(changed), changed

    return FolderGames(league, sorted(league.games, key=age, reverse=True), fault)


def address_of(folder: Folder, page: str, *records: RecordSummary) -> str:
    return link(page, **naming([(folder.name(each.file), each.address) for each in records]))


class Listing:
    """The words and links of one game."""

    def __init__(self, folder: Folder, game: LeagueGame) -> None:
        self._folder, self._game = folder, game
        self._accounts = game.accounts
        self.status = game.verdict.status if game.verdict else None
        places = [standings.place(each, folder.name) for each in game.records]
        self.title = standings.players(game) or (places.pop(0) if places else "No record")
        kind = standings.title(game.game) if game.game else None
        self.about = " · ".join(filter(None, [kind, game.event, game.date, *places]))

    @property
    def verdict(self) -> str:
        game, verdict = self._game, self._game.verdict
        said = []
        if verdict:
            said += ["the accounts disagree" if is_conflict(verdict) else describe_verdict(verdict)]
            if verdict.progress and verdict.progress.wargames:
                said += ["it stops at a winning Wargames"]
        if game.entry:
            said += [f"on the organiser's word, {standings.result(game)}"]
        elif verdict and is_settled(verdict) and any(game.players) and not game.tally:
            said += ["it is not counted"]
        return " ".join(map(sentence, said))

    @property
    def fault(self) -> str | None:
        """Why it could not be judged."""
        verdict = self._game.verdict
        return verdict.message if verdict and self.status in ("unreadable", "error") else None

    def matches(self, words: list[str]) -> bool:
        text = f"{self.title} {self.about} {self.verdict}".casefold()
        return all(word in text for word in words)

    @cached_property
    def under_way(self) -> UnderWay | None:
        verdict = self._game.verdict
        if not (verdict and self.status == "legal" and verdict.outcome == "unfinished"):
            return None
        # A seat's download or a second account may be heard before the file that is played in.
        found = (under_way(self._folder, Path(each.file)) for each in self._game.records)
        return next(filter(None, found), None)

    @property
    def links(self) -> dict[str, str]:
        """By their labels."""
        game, pages = self._game.game or "", {}
        if self._accounts and not self.fault:
            pages["Ruling"] = address_of(self._folder, "/dispute/ruling", *self._accounts)
        is_faulty = self.status in ("illegal", "unreadable")
        if is_faulty and game and len(self._accounts) == 1 and reviews_a_part(game):
            pages["Review"] = address_of(self._folder, "/dispute/review", self._accounts[0])
        if self.status in PLAYED_LEGALLY and not (self.under_way and self.under_way.is_hosted):
            if has_review(game):
                pages["Review"] = address_of(self._folder, "/dispute/review", *self._accounts)
            if game in EDITORS:
                pages["Board"] = address_of(self._folder, "/board", self._accounts[0])
        return pages


ROUTES = (get("/games", games), post("/games", add), get("/games/standings", league_table))
