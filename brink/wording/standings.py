"""A league as documents, for the terminal, the page and the app."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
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
    Span,
    Table,
)
from brink.services.league.dates import when
from brink.services.league.model import Issue, IssueKind, League, LeagueGame, RecordSummary, Row
from brink.services.league.organiser import FILE_NAME
from referee import registry
from referee.reading.spelling import quoted
from referee.verdict import Verdict
from referee.words import (
    cite,
    counted,
    describe_progress,
    describe_result,
    describe_verdict,
    listed,
    sentence,
    side_name,
)
from solver.rulings.adjudication import Ruling

_FIGURES = ("Played", "Won", "Drawn", "Lost", "Points", "Rating")
_HEADINGS: dict[IssueKind, str] = {
    "conflict": "Accounts that disagree",
    "other-players": "One game under different names",
    "illegal": "Illegal games",
    "wrong-result": "Claims that the moves refute",
    "wargames": "Games that stop at a winning Wargames",
    "unverified": "Unverified claims",
    "undetermined": "Results that turn on what was not seen",
    "players": "Missing names",
    "near-miss": "Names that may be one player",
    "repeat": "Games that seem to repeat another",
    "lookalike": "Games that may be one",
    "merged": "Records that may be two games",
    "unreadable": "Records that could not be read",
    "undecided": "Out of time",
    "undated": "Games without a sure date",
    "no-record": "Decisions without a record",
    "passed-over": "Files that were passed over",
    "misplaced": "Organiser's files that were passed over",
    "unfinished": "Unfinished games",
}
T = TypeVar("T")
# Longer tables and lists are folded, unless all is asked for.
_ROWS_SHOWN, _ITEMS_SHOWN = 100, 20


class Standings(Struct, frozen=True):
    """The documents on one league.

    `name_of` gives the name that a file is shown by, and `link` the address of the ruling on one
    record or on two. No list is longer than `most`.
    """

    league: League
    whole: bool = False
    most: int | None = None
    name_of: Callable[[str], str] = str
    link: Callable[..., str] = lambda *records: ""

    def table(self) -> Document:
        league = self.league
        games = _number(sum(totals.played for totals in league.totals), "game")
        headline = f"{games} counted, {_number(len(league.rows), 'player')}"
        rows = [[str(row.rank), row.player, *_figures(row)] for row in league.rows]
        columns, fold = ("#", "Player", *_FIGURES), self._fold(_ROWS_SHOWN)
        table = Table(columns, rows, ("#", *_FIGURES), " ".join(_legend(league)), fold)
        return Document(_parted(": ", scope(league), headline), body=[_accounting(league), table])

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
                ", ".join(f"{side_name(side)} {n:,}" for side, n in totals.wins_by_side.items()),
                ", ".join(f"{way.replace('-', ' ')} {n:,}" for way, n in totals.endings.items()),
            ]
            for totals in self.league.totals
        ]
        columns = "Game", "Played", "Drawn", "Wins by side", "Endings"
        return _section("How the games went", Table(columns, rows, columns[1:3]))

    def decided(self) -> Document:
        games = [game for game in self.league.games if game.entry]
        return self._list("On the organiser's word", self._game, games)

    def games(self) -> Document:
        games = self.league.games
        return self._list(f"All {_number(len(games), 'game')}", self._game, games)

    def issues(self) -> Document:
        by_kind = groupby(self.league.issues, lambda issue: issue.kind)
        topics = [self._list(_HEADINGS[kind], self._issue, [*group]) for kind, group in by_kind]
        headline = f"For the organiser: {len(self.league.issues):,}"
        return Document(headline, body=topics) if topics else Document()

    def _fold(self, after: int) -> Fold | None:
        return None if self.whole else Fold(after, "--all")

    def _list(self, headline: str, say: Callable[[T], Document], items: Sequence[T]) -> Document:
        bullets = Bullets([*map(say, items[: self.most])], fold=self._fold(_ITEMS_SHOWN))
        return _section(headline, bullets, len(items))

    def _game(self, game: LeagueGame) -> Document:
        about = _parted(", ", title(game.game), game.event, game.date)
        sources: list[Inline] = [
            (
                Span(place(record, self.name_of), address=self.link(record)),
                " (duplicate)" * (role == "copy"),
            )
            for record, role in zip(game.records, game.roles, strict=True)
        ]
        headline = _parted(": ", players(game), result(game))
        details = [about, *(sources or [self._source(game)])]
        return Document(_parted(" ", f"{headline}.", game.reason), details=details)

    def _source(self, of: LeagueGame | Issue) -> str:
        if of.entry and not of.records:
            return f"{self.name_of(of.entry.file)}, {of.entry.label}"
        return (
            self.name_of(of.file) if isinstance(of, Issue) else place(of.records[0], self.name_of)
        )

    def _issue(self, issue: Issue) -> Document:
        game = issue.game
        sources = [place(record, self.name_of) for record in issue.records]
        if not sources and not issue.names:
            sources = [self._source(each) for each in (game or issue, issue.other) if each]
        body: list[Block] = [_explanation(issue)]
        if issue.names:
            alias = " = ".join(json.dumps(name, ensure_ascii=False) for name in issue.names)
            body.append(Diagram([alias]))
        if game and any(game.players) and issue.kind not in ("other-players", "undated"):
            outcome = f"counted, {result(game)}" if game.tally else "not counted"
            body.append(f"{players(game)}: {outcome}.")
        address = self.link(*issue.evidence) if issue.evidence else ""
        command = _command(issue)
        steps = [NextStep("See why", command, address)] if command else []
        return Document(" and ".join(sources), body=body, next_steps=steps)


def scope(league: League) -> str:
    """What the selection keeps, or nothing if there is none."""
    wanted = league.selection
    since = f"from {wanted.since}" if wanted.since else None
    until = f"until {wanted.until}" if wanted.until else None
    return _parted(", ", wanted.game and title(wanted.game), wanted.event, since, until)


def place(record: RecordSummary, name_of: Callable[[str], str] = str) -> str:
    return _parted(":", name_of(record.file), record.address)


def title(game: str | None) -> str:
    return registry.load(game).title if game else "Game not named"


def result(game: LeagueGame) -> str:
    if game.tally is None:
        return "void" if game.ended_by == "organiser" else "not counted"
    if winners := game.tally.winners:
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    return "a draw" if game.tally.drawn else "everybody loses"


def players(of: LeagueGame | RecordSummary) -> str:
    """As in "Red Fox (USSR) v Blue Jay (USA)", or nothing if nobody is named."""
    seats = zip(of.sides or of.players, of.players, strict=True)
    names = (
        (name or "?") + ("" if side == name else f" ({side_name(side)})") for side, name in seats
    )
    return " v ".join(names) if any(of.players) else ""


def _section(headline: str, contents: Table | Bullets, total: int = 0) -> Document:
    """Nothing, if it would be empty. `total` is the length of a list that was cut short."""
    shown = len(contents.rows if isinstance(contents, Table) else contents.items)
    rest = f"The first {shown:,} of {total:,} are shown." if total > shown else ""
    return Document(headline, body=[contents, rest]) if shown else Document()


def _parted(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def _number(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _accounting(league: League) -> str:
    """How the records add up to the games that count."""
    roles = Counter(role for game in league.games for role in game.roles)
    parts = {
        "duplicates": roles["copy"],
        "paired with another account": roles["account"],
        "games not counted": sum(game.tally is None for game in league.games),
        "games outside the selection": league.left_out,
        "results without a record": sum(not game.records for game in league.games),
    }
    details = "".join(f"; {label}: {count:,}" for label, count in parts.items() if count)
    return f"Records read: {league.kinds.total():,}{details}."


def _legend(league: League) -> list[str]:
    points = league.points
    sentences = [
        f"Points: {points.win:g} for a win, {points.draw:g} for a draw, {points.loss:g} for a "
        "loss. Ties are broken by wins less losses among those tied, then by all wins."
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


def _figures(row: Row) -> list[str]:
    played = f"{'*' if row.by_organiser else ''}{row.played:,}"
    counts = (f"{count:,}" for count in (row.wins, row.draws, row.losses, row.points))
    return [played, *counts, "" if row.rating is None else str(row.rating)]


def _meetings(row: Row, opponent: Row) -> str:
    return "-".join(map(str, row.against.get(opponent.player, ".")))


def _explanation(issue: Issue) -> str:
    if issue.verdict and issue.game:
        return _on_verdict(issue.kind, issue.verdict, issue.game)
    if issue.game and issue.other:
        return _on_pair(issue, is_recorded=bool(issue.game.records))
    match issue.kind:
        case "other-players":
            seatings = "; or ".join(map(players, issue.records))
            return (
                f"The same game is filed under different players: {seatings}. "
                f'Add an alias, or a decision with "players", to {FILE_NAME}.'
            )
        case "near-miss":
            slip, meant = map(quoted, issue.names)
            return (
                f"{slip} is close to {meant}. They count as two players "
                f"unless {FILE_NAME} has this line under [aliases]:"
            )
        case "undated" if issue.game:
            return f"{_on_date(issue.game.date)}, so the game is left out."
        case "no-record":
            return f"{quoted(issue.file)} is not among the records read."
        case "misplaced":
            return f"It was not read. Put it at the top of the folder as {FILE_NAME}."
    return "It was not read, but may hold a game."


def _on_verdict(kind: IssueKind, verdict: Verdict, game: LeagueGame) -> str:
    first = verdict.violations[:1]
    cause = " ".join(it for each in first for it in (each.message, *map(cite, each.conflict or ())))
    match kind:
        case "conflict" if isinstance(verdict, Ruling):
            others = len(verdict.conflicts or ()) - 1
            more = f"They have {counted(others, 'other difference')}." if others > 0 else None
            return _parted(" ", cause, more, verdict.upshot)
        case "illegal":
            return f"{sentence(describe_verdict(verdict))} {cause}"
        case "wargames" if verdict.progress:
            remedy = f'If it ended so, give the "winner" in a decision in {FILE_NAME}.'
            return f"{describe_progress(verdict.progress)} {remedy}"
        case "unverified":
            return f"The moves do not settle what is claimed: {describe_result(verdict)}."
        case "undetermined":
            show = verdict.must_show and f"To decide it, show {listed(verdict.must_show)}."
            return _parted(" ", sentence(describe_result(verdict)), show or None)
        case "unfinished":
            return f"The record stops{f' in turn {verdict.turn}' if verdict.turn else ''}."
        case "players":
            remedy = f'Give "players" by side, in the record or in a decision in {FILE_NAME}.'
            return f"{_lack_of_names(game)} {remedy}"
    return cause or verdict.message or ""


def _on_pair(issue: Issue, *, is_recorded: bool) -> str:
    if issue.kind == "merged":
        return (
            "These are alike, and no sure date or id shows that they are one game, but they count "
            f"once. If they are two, decide the first in {FILE_NAME} and add the other as a result."
        )
    if issue.kind == "lookalike":
        why = f"These have {_number(issue.moves, 'move')} alike"
        why = why if issue.moves else "These have the same players, and no date tells them apart"
        void = f"make the first void by a decision in {FILE_NAME}"
        remedy = void if is_recorded else "take the result out"
        return (
            f"{why}, but they count as two games. If they are one, {remedy}; "
            f'if they are two, give each its "date" there, with the time if need be.'
        )
    why = "The first has the same players, day and result as the second"
    if issue.moves:
        why = f"The first is the second cut short after {issue.moves} moves, and then given up"
    remedy = "give each its time of day"
    if is_recorded:
        remedy = f'give its "winner" in a decision in {FILE_NAME}'
    return f"{why}, so only the second counts. If it is another game, {remedy}."


def _on_date(written: str | None) -> str:
    if not written:
        return "It has no date"
    if len(days := sorted(when(written).days)) > 1:
        readings = listed((f"{day.day} {day:%B} {day.year}" for day in days), "or")
        return f"The date {quoted(written)} may be {readings}"
    return f"The date {quoted(written)} is not like 2026-03-31"


def _lack_of_names(game: LeagueGame) -> str:
    if not any(game.players):
        return "No player is named."
    if not game.sides:
        return "The record does not say who played which side."
    seats = zip(game.sides, game.players, strict=True)
    if unnamed := [side_name(side) for side, name in seats if not name]:
        return f"No player is named for {listed(unnamed)}."
    return "One name stands for every side."


def _command(issue: Issue) -> str:
    """The command that shows more, if there is one."""
    if issue.kind in ("unreadable", "passed-over"):
        files = [record.file for record in issue.records] or [issue.file]
        return shlex.join(["brink", "check", *map(_argument, files)])
    is_shown = issue.kind in ("unfinished", "players", "wargames")
    records = issue.evidence[: 1 if is_shown else 2]
    words = [_argument(place(record)) for record in records]
    if len(records) == 1 and (only := records[0]).address:
        words = [_argument(only.file), "--line", only.address]
    if issue.kind == "undecided":
        words += ["--time-limit", "600"]
    return shlex.join(["brink", "show" if is_shown else "adjudicate", *words]) if records else ""


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path.partition(":")[0] != "-" else path
