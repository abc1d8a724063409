"""The words for one game of a league: who played it, where it is filed, and how it stands."""

from collections.abc import Callable, Sequence

from brink.services.league.model import Bid, Issue, LeagueGame, RecordSummary
from brink.wording.verdicts import in_plain_words
from referee import registry
from referee.words import capitalised, describe_progress, listed, side_name


def parted(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def whole_sentence(message: str) -> str:
    """A reader's message as a page shows it. A file's name keeps its case."""
    message = in_plain_words(message)
    begun = capitalised(message) if message.partition(" ")[0].isalpha() else message
    return begun if begun.endswith((".", "?")) else f"{begun}."


def place(record: RecordSummary, name_of: Callable[[str], str] = str) -> str:
    return parted(":", name_of(record.file), record.address)


def source(of: LeagueGame | Issue, name_of: Callable[[str], str] = str) -> str:
    """Its first record, or else its entry in the organiser's file, or else the file at issue."""
    if of.records:
        return place(of.records[0], name_of)
    if of.entry:
        return f"{name_of(of.entry.file)}, {of.entry.label}"
    return name_of(of.file) if isinstance(of, Issue) else ""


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


def counting(game: LeagueGame) -> str:
    return f"Counted: {result(game)}." if game.tally else "Not counted."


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
    return [*filter(None, [*parts, f"bid {bid(game.bid)}" if game.bid else None])]


def standing_moves(stand: Sequence[int]) -> str:
    """As in "move 7 stands", or nothing."""
    moves = listed(map(str, stand))
    return moves and (f"moves {moves} stand" if stand[1:] else f"move {moves} stands")


def standing(game: LeagueGame) -> str:
    """Who was ahead when an unfinished game stopped, and what else bears on its result."""
    verdict = game.verdict
    claim = "Its record claims a result." if verdict and verdict.claim else ""
    if not (verdict and (progress := verdict.progress)):
        return parted(" ", f"It stops in {stop(game)}.", claim)
    names = dict(zip(game.sides, game.players, strict=False))
    return parted(" ", describe_progress(progress, names.get(progress.ahead or "")), claim)


def stop(game: LeagueGame) -> str:
    """Where an unfinished game stops."""
    if game.verdict and game.verdict.turn:
        return f"turn {game.verdict.turn}"
    return f"move {game.records[0].length}"


def lead(game: LeagueGame) -> str:
    """As in "USA by 9 VP", or nothing for a game that keeps no running score."""
    if not (game.verdict and (progress := game.verdict.progress)):
        return ""
    return f"{side_name(progress.ahead)} by {abs(progress.lead)} VP" if progress.ahead else "level"
