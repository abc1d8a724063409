"""The entries of the organiser's file in words, for those who never open it."""

from brink.services.league.editing import Alias
from brink.services.league.model import LeagueGame
from brink.services.league.names import name_key
from brink.services.league.organiser import Decision, Dismissal, EnteredResult, Misfit
from brink.wording import league_games
from brink.wording.issues import HEADINGS
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.words import listed, sentence, side_name

_OUTCOMES = {"draw": "a draw", "all-lose": "everybody loses", "void": "void"}


def describe_entry(
    entry: Alias | Decision | EnteredResult | Dismissal, game: LeagueGame | None
) -> str:
    """With its `game`, the winner is named as the table names them."""
    if isinstance(entry, Alias):
        if name_key(entry.alias) == name_key(entry.name):
            return f"{quoted(entry.name)} is no slip for another name."
        return f"{quoted(entry.alias)} plays as {quoted(entry.name)}."
    if isinstance(entry, Dismissal) and entry.issue == "misplaced":
        return f"{entry.record}: seen, and not asked about again."
    if isinstance(entry, Dismissal):
        return f"{entry.record}: dismissed from {quoted(HEADINGS[entry.issue])}."
    names = entry.players.values() if isinstance(entry.players, dict) else entry.players
    players = " v ".join(names or ())
    about, parts = players, [_result(entry, game)]
    if isinstance(entry, Decision):
        about = entry.record
        parts += [league_games.standing_moves(entry.stand), players and f"played by {players}"]
    parts += [entry.date or "", entry.event or "", "a game of its own" * entry.separate]
    return league_games.parted(" ", f"{about}: {league_games.parted('; ', *parts)}.", entry.reason)


def describe_fault(fault: Exception, file: str) -> str:
    """Without the file's name."""
    if isinstance(fault, Misfit):
        return sentence(fault.why)
    cause = fault.cause if isinstance(fault, Unreadable) else str(fault)
    cause = cause.removeprefix(file).lstrip(":0123456789 ")
    return league_games.whole_sentence(cause)


def _result(entry: Decision | EnteredResult, game: LeagueGame | None) -> str:
    if not (winners := entry.all_winners):
        return _OUTCOMES.get(entry.outcome or "", "")
    if game and game.tally:
        return league_games.result(game)
    return f"a win for {listed(map(side_name, winners))}"
