"""A league as documents, for the terminal, the page and the app."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from brink.document.model import (
    Block,
    Bullets,
    Diagram,
    Document,
    Fold,
    Inline,
    NextStep,
    Table,
)
from brink.document.spreadsheet import csv_line
from brink.services.league.dates import when
from brink.services.league.model import Issue, IssueKind, League, LeagueGame, Row, TieBreak
from brink.services.league.table import MEAN_DECIMALS
from brink.wording import issues, league_games
from brink.wording.league_games import parted, place, players, result, source, title
from referee.reading.spelling import quoted
from referee.words import sentence, side_name

CSV_COLUMNS = (
    *("player", "rank", "played", "wins", "draws", "losses", "points"),
    *("rating", "by_organiser", "opponents_mean"),
)
_MEAN = "Opp."
_TIE_BREAKS: dict[TieBreak, str] = {
    "head-to-head": "",
    "opponents": f"by the mean of the opponents' points a game ({_MEAN}), then ",
}
_FIGURES = ("Played", "Won", "Drawn", "Lost", "Points", _MEAN, "Rating")
T = TypeVar("T")
# Longer tables and lists are folded, unless all is asked for.
_ROWS_SHOWN, _ITEMS_SHOWN = 100, 20


class Standings(Struct, frozen=True):
    """The documents on one league.

    `name_of` gives the name that a file is shown by. No list is longer than `most`.
    """

    league: League
    whole: bool = False
    most: int | None = None
    name_of: Callable[[str], str] = str

    def table(self) -> Document:
        league = self.league
        games = _number(sum(totals.played for totals in league.totals), "game")
        headline = f"{games} counted, {_number(len(league.rows), 'player')}"
        figures = [name for name in _FIGURES if name != _MEAN or league.tie_break == "opponents"]
        rows = [[str(row.rank), row.player, *_figures(row, figures)] for row in league.rows]
        columns, fold = ("#", "Player", *figures), self._fold(_ROWS_SHOWN)
        table = Table(columns, rows, ("#", *figures), " ".join(_legend(league)), fold)
        return Document(parted(": ", scope(league), headline), body=[_accounting(league), table])

    def cross_table(self, most_players: int) -> Document:
        rows = self.league.rows[:most_players]
        numbers = [str(number) for number in range(1, len(rows) + 1)]
        cells = [
            [f"{number} {row.player}", *(_meetings(row, other) for other in rows)]
            for number, row in zip(numbers, rows, strict=True)
        ]
        among = f", among the first {len(rows)}" if len(rows) < len(self.league.rows) else ""
        legend = f"Won-drawn-lost against each column's player{among}."
        return _section("Cross table", Table(["", *numbers], cells, numbers, legend))

    def totals(self) -> Document:
        rows = [
            [
                title(totals.game),
                f"{totals.played:,}",
                f"{totals.draws:,}",
                _wins_by_side(totals.wins_by_side),
                ", ".join(f"{way.replace('-', ' ')} {n:,}" for way, n in totals.endings.items()),
            ]
            for totals in self.league.totals
        ]
        columns = "Game", "Played", "Drawn", "Wins by side", "Endings"
        return _section("How the games went", Table(columns, rows, columns[1:3]))

    def bids(self) -> Document:
        rows = [
            [
                league_games.bid(totals.bid) or "None",
                f"{totals.played:,}",
                f"{totals.draws:,}",
                _wins_by_side(totals.wins_by_side),
            ]
            for totals in self.league.bids
        ]
        columns = "Bid", "Played", "Drawn", "Wins by side"
        legend = "A bid is the extra that a side started with, whether it was bid or agreed."
        return _section("How the bids went", Table(columns, rows, columns[1:3], legend))

    def decided(self) -> Document:
        games = [game for game in self.league.games if game.entry]
        return self._list("On the organiser's word", self._game, games)

    def games(self) -> Document:
        games = self.league.games
        return self._list(f"All {_number(len(games), 'game')}", self._game, games)

    def issues(self) -> Document:
        by_kind = groupby(self.league.issues, lambda issue: issue.kind)
        topics = [self._topic(kind, [*group]) for kind, group in by_kind]
        headline = f"For the organiser: {len(self.league.issues):,}"
        return Document(headline, body=topics) if topics else Document()

    def _topic(self, kind: IssueKind, found: Sequence[Issue]) -> Document:
        if kind != "unfinished":
            return self._list(issues.HEADINGS[kind], self._issue, found)
        rows = [self._unfinished(it.game) for it in found[: self.most] if it.game]
        names = "Record", "Players", "Stops in", "Ahead", "Bid"
        used = [at for at in range(len(names)) if any(row[at] for row in rows)]
        sheet = Table(
            [names[at] for at in used],
            [[row[at] for at in used] for row in rows],
            legend="None of these counts until you decide it.",
            fold=self._fold(_ROWS_SHOWN),
        )
        return _section(issues.HEADINGS[kind], sheet, len(found))

    def _unfinished(self, game: LeagueGame) -> list[Inline]:
        standing = league_games.stop(game), league_games.lead(game), league_games.bid(game.bid)
        return [source(game, self.name_of), players(game), *standing]

    def _fold(self, after: int) -> Fold | None:
        return None if self.whole else Fold(after, "--all")

    def _list(self, headline: str, say: Callable[[T], Document], items: Sequence[T]) -> Document:
        bullets = Bullets([*map(say, items[: self.most])], fold=self._fold(_ITEMS_SHOWN))
        return _section(headline, bullets, len(items))

    def _game(self, game: LeagueGame) -> Document:
        about = ", ".join(league_games.about(game)) or title(None)
        sources = [
            place(record, self.name_of) + " (duplicate)" * (role == "copy")
            for record, role in zip(game.records, game.roles, strict=True)
        ]
        headline = parted(": ", players(game), result(game))
        details = [about, *(sources or [source(game, self.name_of)])]
        stands = game.stand and sentence(league_games.standing_moves(game.stand))
        return Document(parted(" ", f"{headline}.", stands or None, game.reason), details=details)

    def _issue(self, issue: Issue) -> Document:
        game = issue.game
        sources = [place(record, self.name_of) for record in issue.records]
        if not sources and not issue.names:
            sources = [source(each, self.name_of) for each in (game or issue, issue.other) if each]
        body: list[Block] = [parted(" ", issues.finding(issue), issues.remedy(issue))]
        if issue.names:
            alias = " = ".join(json.dumps(name, ensure_ascii=False) for name in issue.names)
            body.append(Diagram([alias]))
        if game and any(game.players) and issue.kind not in ("other-players", "undated"):
            outcome = f"counted, {result(game)}" if game.tally else "not counted"
            body.append(f"{players(game)}: {outcome}.")
        command = issues.command(issue)
        steps = [NextStep("See why", command)] if command else []
        return Document(" and ".join(sources), body=body, next_steps=steps)


def as_csv(league: League) -> str:
    rows = ([getattr(row, column) for column in CSV_COLUMNS] for row in league.rows)
    return "".join(map(csv_line, [CSV_COLUMNS, *rows]))


def scope(league: League) -> str:
    """What the selection keeps, or nothing if there is none."""
    wanted = league.selection
    since = f"from {wanted.since}" if wanted.since else None
    until = f"until {wanted.until}" if wanted.until else None
    return parted(", ", wanted.game and title(wanted.game), wanted.event, since, until)


def _section(headline: str, contents: Table | Bullets, total: int = 0) -> Document:
    """Nothing, if it would be empty. `total` is the length of a list that was cut short."""
    shown = len(contents.rows if isinstance(contents, Table) else contents.items)
    rest = f"The first {shown:,} of {total:,} are shown." if total > shown else ""
    return Document(headline, body=[contents, rest]) if shown else Document()


def _number(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _accounting(league: League) -> str:
    """How the records add up to the games that count."""
    roles = Counter(role for game in league.games for role in game.roles)
    parts = {
        "duplicates": roles["copy"],
        "paired with another account": roles["account"],
        "games not counted": sum(not (game.tally or game.is_practice) for game in league.games),
        "practice against the engine": sum(game.is_practice for game in league.games),
        "games outside the selection": league.left_out,
        "results without a record": sum(not game.records for game in league.games),
    }
    details = "".join(f"; {label}: {count:,}" for label, count in parts.items() if count)
    return f"Records read: {league.kinds.total():,}{details}."


def _legend(league: League) -> list[str]:
    points = league.points
    sentences = [
        f"Points: {points.win:g} for a win, {points.draw:g} for a draw, {points.loss:g} for a "
        f"loss. Ties are broken {_TIE_BREAKS[league.tie_break]}by wins less losses among those "
        "tied, then by all wins."
    ]
    dates = Counter(game.date for game in league.games if game.tally)
    if unsure := [date for date in dates if date and not when(date).day]:
        games, example = _number(sum(dates[date] for date in unsure), "game"), quoted(unsure[0])
        sentences.append(
            f"The day of {games} is not sure, as in {example}; such games are rated first."
        )
    if any(row.by_organiser for row in league.rows):
        sentences.append("A * marks players with games that rest on the organiser's word.")
    return sentences if league.rows else []


def _figures(row: Row, columns: Sequence[str]) -> list[str]:
    played = f"{'*' if row.by_organiser else ''}{row.played:,}"
    counts = (f"{count:,}" for count in (row.wins, row.draws, row.losses, row.points))
    mean = "" if row.opponents_mean is None else f"{row.opponents_mean:.{MEAN_DECIMALS}f}"
    cells = played, *counts, mean, "" if row.rating is None else str(row.rating)
    return [cell for name, cell in zip(_FIGURES, cells, strict=True) if name in columns]


def _wins_by_side(wins: Mapping[str, int]) -> str:
    return ", ".join(f"{side_name(side)} {number:,}" for side, number in wins.items())


def _meetings(row: Row, opponent: Row) -> str:
    return "-".join(map(str, row.against.get(opponent.player, ".")))
