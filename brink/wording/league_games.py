"""The words for one game of a league: who played it, where it is filed, and how it stands."""

from collections.abc import Callable

from brink.services.league.model import Bid, LeagueGame, RecordSummary
from referee import registry
from referee.words import counted, listed, side_name


def parted(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def place(record: RecordSummary, name_of: Callable[[str], str] = str) -> str:
    return parted(":", name_of(record.file), record.address)


def title(game: str | None) -> str:
    return registry.load(game).title if game else "Game not named"


def result(game: LeagueGame) -> str:
    if game.is_practice:
        return "practice against the engine, not counted"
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


def bid(extras: Bid) -> str:
    """As in "USA +2"."""
    return ", ".join(f"{side_name(side)} +{extra}" for side, extra in extras)


def about(game: LeagueGame) -> list[str]:
    """What tells it from other games of the same players."""
    parts = game.game and title(game.game), game.event, game.date
    return [*filter(None, [*parts, game.bid and f"bid {bid(game.bid)}"])]


def standing_moves(game: LeagueGame) -> str:
    """As in "move 7 stands", or nothing."""
    moves = listed(map(str, game.stand))
    return moves and (f"moves {moves} stand" if game.stand[1:] else f"move {moves} stands")


def stop(game: LeagueGame) -> str:
    """Where an unfinished game stops."""
    if game.verdict and game.verdict.turn:
        return f"turn {game.verdict.turn}"
    return counted(game.records[0].length, "move")


def lead(game: LeagueGame) -> str:
    """As in "USA by 9 VP", or nothing for a game that keeps no running score."""
    if not (game.verdict and (progress := game.verdict.progress)):
        return ""
    return f"{side_name(progress.ahead)} by {abs(progress.lead)} VP" if progress.ahead else "level"
