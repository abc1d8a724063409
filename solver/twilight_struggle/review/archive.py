"""Wins, endings and the use of each card, over many games."""

from collections import Counter

from msgspec import Struct, field

from referee import registry
from referee.errors import Unreadable
from referee.record import SUPERPOWERS, AnyRecord, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.record import TwilightRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.inquiry import Answer
from solver.twilight_struggle.review.history import History
from solver.twilight_struggle.review.spending import CardPlay, plays


class GameSummary(Answer):
    """All that an archive keeps of one game."""

    winner: str | None
    ended_by: str | None
    wargames: str | None
    plays: list[CardPlay]


class ArchiveSummary(Struct):
    """The totals over many games.

    `wins` count by side or "nobody", and so does each of the `endings`, "unfinished" too.

    `wargames` counts the unfinished games that stop at a Wargames with which the side would win.
    """

    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    endings: dict[str, Counter[str]] = {}
    wargames: Counter[str] = field(default_factory=Counter)
    cards: dict[Card, dict[Superpower, Counter[str]]] = {}

    def add(self, game: GameSummary) -> None:
        winner = game.winner or "nobody"
        self.games += 1
        self.wins[winner] += 1
        self.endings.setdefault(game.ended_by or "unfinished", Counter())[winner] += 1
        if game.wargames:
            self.wargames[game.wargames] += 1
        for play in game.plays:
            uses = self.cards.setdefault(play.card, {side: Counter() for side in SUPERPOWERS})
            uses[play.by][play.use] += 1


def summarise_game(record: AnyRecord, seconds: float) -> GameSummary:
    if not isinstance(record, TwilightRecord):
        title = registry.load(record.game).title
        raise Unreadable(f"--summary is for Twilight Struggle, not for {title}")
    verdict = require_legal(cut(record, None), Deadline(seconds))
    wargames = verdict.progress.wargames if verdict.progress else None
    return GameSummary(verdict.winner, verdict.ended_by, wargames, plays(History(record).made))
