"""One game as the list shows it."""

from functools import cached_property
from pathlib import Path

from brink.services.league.judging import is_conflict, is_settled
from brink.services.league.model import LeagueGame, RecordSummary
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import link
from brink.web.app.dispute.case import naming
from brink.web.app.folder import Folder
from brink.web.app.games.under_way import UnderWay, under_way
from brink.wording import standings
from referee.verdict import PLAYED_LEGALLY
from referee.words import describe_verdict, sentence
from solver.review.reviewing import has_review, reviews_a_part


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
