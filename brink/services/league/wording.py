"""The words that the terminal and the page share."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from brink.services.league.matters import seating
from brink.services.league.model import League, LeagueGame, Matter, MatterKind, Row, Summary
from brink.services.league.table import RATED_GAMES
from referee import registry
from referee.words import listed, side_name

COLUMNS = ("Played", "Won", "Drawn", "Lost", "Points", "Rating")
_HEADINGS: dict[MatterKind, str] = {
    "conflict": "Accounts that disagree",
    "other-players": "One game under different names",
    "illegal": "Illegal games",
    "wrong-result": "Claims that the moves refute",
    "unverified": "Unverified claims",
    "undetermined": "Results that turn on what was not seen",
    "players": "Missing names",
    "near-miss": "Names that may be one player",
    "lookalike": "Games that may be one",
    "unreadable": "Records that could not be read",
    "undecided": "Out of time",
    "undated": "Games without a date",
    "organiser": "Decisions without a record",
    "passed-over": "Files that were passed over",
    "unfinished": "Unfinished games",
}


class Topic(Struct, frozen=True):
    heading: str
    matters: list[Matter]


def number(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def headline(league: League) -> str:
    counted = sum(summary.played for summary in league.summaries)
    return f"{number(counted, 'game')} counted, {number(len(league.rows), 'player')}"


def scope(league: League) -> str:
    """What the selection keeps, or nothing if there is none."""
    wanted = league.selection
    parts = [
        wanted.game and registry.load(wanted.game).title,
        wanted.event,
        f"from {wanted.since}" if wanted.since else None,
        f"until {wanted.until}" if wanted.until else None,
    ]
    return ", ".join(filter(None, parts))


def accounting(league: League) -> str:
    """How the records add up to the games that count."""
    roles = Counter(filed.role for game in league.games for filed in game.records)
    parts = {
        "duplicates": roles["copy"],
        "paired with another account": roles["account"],
        "games not counted": sum(game.tally is None for game in league.games),
        "games outside the selection": league.left_out,
        "results without a record": sum(not game.records for game in league.games),
    }
    details = "".join(f"; {label}: {count:,}" for label, count in parts.items() if count)
    return f"Records read: {league.kinds.total():,}{details}."


def rules(league: League) -> list[str]:
    points = league.points
    lines = [
        f"Points: {points.win:g} for a win, {points.draw:g} for a draw, {points.loss:g} for a "
        "loss. Ties are broken by wins less losses among those tied, then by all wins."
    ]
    if sum(summary.played for summary in league.summaries) > RATED_GAMES:
        lines.append(f"Ratings rest on the latest {RATED_GAMES:,} games.")
    if any(row.by_organiser for row in league.rows):
        lines.append("* Some of these games rest on the organiser's word.")
    return lines


def figures(row: Row) -> list[str]:
    """Under `COLUMNS`."""
    played = f"{'*' if row.by_organiser else ''}{row.played:,}"
    counts = (f"{count:,}" for count in (row.wins, row.draws, row.losses, row.points))
    return [played, *counts, "" if row.rating is None else str(row.rating)]


def meeting(row: Row, opponent: Row) -> str:
    """A cell of the cross table: wins, draws and losses."""
    return "-".join(map(str, row.against.get(opponent.player, ())))


def title(game: str | None) -> str:
    return registry.load(game).title if game else "Game not named"


def how_it_went(summary: Summary) -> list[str]:
    wins = [f"{side_name(side)} {count:,}" for side, count in summary.wins_by_side.items()]
    endings = (f"{ending.replace('-', ' ')} {n:,}" for ending, n in summary.endings.items())
    return [", ".join(wins), ", ".join(endings)]


def result(game: LeagueGame) -> str:
    if game.tally is None:
        return "void" if game.ended_by == "organiser" else "not counted"
    if winners := game.tally.winners:
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    return "a draw" if game.tally.drawn else "everybody loses"


def players(game: LeagueGame) -> str:
    return seating(game.sides, game.players) if any(game.players) else ""


def places(matter: Matter) -> str:
    return " and ".join(filed.place for filed in matter.records)


def consequence(matter: Matter) -> str:
    """Who played, and what becomes of the game meanwhile."""
    game = matter.game
    if game is None or not (who := players(game)) or matter.kind in ("other-players", "undated"):
        return ""
    return f"{who}: {f'counted, {result(game)}' if game.tally else 'not counted'}."


def topics(league: League) -> list[Topic]:
    by_kind = groupby(league.matters, lambda matter: matter.kind)
    return [Topic(_HEADINGS[kind], list(matters)) for kind, matters in by_kind]


def organisers_word(league: League) -> Iterator[str]:
    for game in league.games:
        if game.by_organiser:
            source = game.records[0].place if game.records else "No record"
            who = f" {players(game)}:" if any(game.players) else ""
            yield f"{source}.{who} {result(game)}.{f' {game.reason}' if game.reason else ''}"
