"""From the records of one game to what it gives its players, and what stands in the way."""

from collections.abc import Sequence

from brink.services.league import matters
from brink.services.league.bench import Finding, is_settled
from brink.services.league.model import Filed, LeagueGame, Matter, Names, Tally
from brink.services.league.names import Roster
from brink.services.league.organiser import BareResult, Word
from brink.services.league.survey import Sighting
from referee import registry
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary, quoted
from referee.record import SUPERPOWERS
from referee.words import listed


def lone_game(only: Sighting, filed: Filed) -> LeagueGame:
    verdict = only.verdict
    game = LeagueGame(
        game=verdict.game,
        records=(filed,),
        verdict=verdict,
        sides=only.sides,
        players=only.players,
        date=verdict.date,
        event=verdict.event,
        withdrawn=only.withdrawn,
    )
    _count_by_verdict(game)
    return game


def joint_game(
    group: Sequence[Sighting], records: tuple[Filed, ...], finding: Finding, roster: Roster
) -> tuple[LeagueGame, list[Matter]]:
    """Each record may supply what the others leave out."""
    seated = [each for each in group if each.sides and any(each.players)]
    first = seated[0] if seated else min(group, key=lambda each: each.players.count(""))
    columns = zip(*(each.players for each in seated or [first]), strict=False)
    names = [set(column) - {""} for column in columns]
    players = tuple(roster.likelier(written) if written else "" for written in names)
    game = LeagueGame(
        game=finding.verdict.game,
        records=records,
        verdict=finding.verdict,
        sides=first.sides,
        players=players,
        date=next((each.verdict.date for each in group if each.verdict.date), None),
        event=next((each.verdict.event for each in group if each.verdict.event), None),
        withdrawn=max((each.withdrawn for each in group), key=len),
    )

    def differs(each: Sighting) -> bool:
        def fits(name: str, player: str) -> bool:
            return name in ("", player) or roster.are_near(name, player)

        if each.sides:
            return not all(map(fits, each.players, players))
        return not all(any(fits(name, player) for player in players) for name in each.players)

    found = []
    if any(map(differs, group)):
        game.players = first.players
        found.append(matters.other_players(game, group))
    else:
        _count_by_verdict(game)
    if finding.conflict:
        found.append(matters.conflict(game, *finding.conflict))
    return game, found


def _count_by_verdict(game: LeagueGame) -> None:
    verdict, players = game.verdict, game.players
    if not (verdict and is_settled(verdict)) or "" in players or len(set(players)) < 2:
        return
    if not game.sides and (verdict.outcome == "win" or game.withdrawn):
        return
    if verdict.outcome == "draw":
        left = _players_of(game, game.withdrawn)
        game.tally = _tally(players, drawn=[name for name in players if name not in left])
    else:
        game.tally = _tally(players, _players_of(game, verdict.winners))
    game.ended_by = verdict.ended_by


def _players_of(game: LeagueGame, sides: Sequence[str]) -> list[str]:
    return [game.players[game.sides.index(side)] for side in sides if side in game.sides]


def _tally(players: Names, winners: Sequence[str] = (), drawn: Sequence[str] = ()) -> Tally:
    losers = [name for name in players if name not in (winners or drawn)]
    return Tally(_once(winners), _once(drawn), _once(losers))


def _once(names: Sequence[str]) -> Names:
    """A player of several sides plays once."""
    return tuple(dict.fromkeys(names) if len(names) > 1 else names)


def bare_game(result: BareResult, kind: str | None, roster: Roster) -> LeagueGame:
    game = LeagueGame(
        game=kind, records=(), verdict=None, sides=(), players=(), date=None, event=None
    )
    overrule(game, result, roster)
    return game


def overrule(game: LeagueGame, word: Word, roster: Roster) -> None:
    """Apply what the organiser says. Raises `Unreadable` if it does not fit the game."""
    game.by_organiser, game.reason = True, word.reason
    game.date, game.event = word.date or game.date, word.event or game.event
    if word.players:
        _seat(game, word.players, roster)
    if not word.gives_result:
        if word.players:
            game.tally = None
            _count_by_verdict(game)
        return
    game.tally, game.ended_by = None, "organiser"
    if word.outcome == "void":
        return
    if "" in game.players or len(set(game.players)) < 2:
        raise Unreadable('the game lacks its players\' names; give them as "players"')
    winners = [_winner(game, typed, roster) for typed in word.all_winners]
    game.tally = _tally(game.players, winners, game.players if word.outcome == "draw" else ())


def _seat(game: LeagueGame, players: dict[str, str] | list[str], roster: Roster) -> None:
    if isinstance(players, list):
        game.sides, game.players = (), tuple(map(roster.player, players))
        return
    sides = game.sides or (registry.load(game.game).possible_sides if game.game else ())
    known = _as_spelt_in(game, sides or SUPERPOWERS)
    seats = dict(zip(game.sides, game.players, strict=False))
    for typed, name in players.items():
        side = known.read(typed, "side") if sides else known.find(typed)
        seats[side or typed] = roster.player(name)
    game.sides, game.players = tuple(seats), tuple(seats.values())


def _winner(game: LeagueGame, typed: str, roster: Roster) -> str:
    if (player := roster.player(typed)) in game.players:
        return player
    if side := _as_spelt_in(game, game.sides).find(typed):
        return game.players[game.sides.index(side)]
    players = listed(map(quoted, dict.fromkeys(game.players)))
    raise Unreadable(f"the winner {quoted(typed)} is not in this game of {players}")


def _as_spelt_in(game: LeagueGame, sides: Sequence[str]) -> Vocabulary:
    return Vocabulary(sides, registry.load(game.game).spellings if game.game else None)
