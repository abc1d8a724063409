"""The table: points, ties, ratings, and how each kind of game went."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from math import exp, fsum, sqrt

from brink.services.league.dates import in_time
from brink.services.league.model import (
    Bid,
    BidTotals,
    GameTotals,
    LeagueGame,
    Points,
    Row,
    Tally,
    TieBreak,
)
from referee import registry

MEAN_DECIMALS = 3
# The scale that players know from Elo.
_FIRST_RATING = 1500
# Variances: of a newcomer's rating, of a player's form in one game, and of the drift between games.
_FIRST_VARIANCE, _FORM, _DRIFT = 250**2, 125**2, 5**2
_WIN, _DRAW, _LOSS = range(3)


def rows_of(
    games: Sequence[LeagueGame], points: Points, tie_break: TieBreak = "head-to-head"
) -> list[Row]:
    """A row for each player of a game that counts, best first."""
    tallies = Counter(game.tally for game in games if game.tally)
    names = {name for tally in tallies for name in (*tally.winners, *tally.drawn, *tally.losers)}
    rows = {name: Row(player=name) for name in names}
    for tally, times in tallies.items():
        _add(rows, tally, times)
    for game in games:
        if game.entry and game.tally:
            for name in set(game.players):
                rows[name].by_organiser += 1
    for (kind, side, name), times in sorted(_wins_by_side(games).items()):
        rows[name].wins_by_side.setdefault(kind, {})[side] = times
    ratings = _ratings(games)
    for row in rows.values():
        row.played = row.wins + row.draws + row.losses
        total = round(row.wins * points.win + row.draws * points.draw + row.losses * points.loss, 6)
        row.points = int(total) if total == int(total) else total
        row.rating = ratings.get(row.player)
    for row in rows.values():
        row.opponents_mean = _opponents_mean(row, rows)
    return _ranked(list(rows.values()), tie_break)


def totals_of(games: Sequence[LeagueGame], rows: Sequence[Row]) -> list[GameTotals]:
    ways = Counter((g.game, g.ended_by, bool(g.tally.drawn)) for g in games if g.tally)
    by_game: dict[str | None, GameTotals] = {}
    for (kind, ended_by, is_draw), times in ways.most_common():
        totals = by_game.setdefault(kind, GameTotals(kind))
        totals.played += times
        totals.draws += times * is_draw
        ending = ended_by or "not known"
        totals.endings[ending] = totals.endings.get(ending, 0) + times
    for kind, totals in by_game.items():
        wins: Counter[str] = Counter()
        for row in rows:
            wins.update(row.wins_by_side.get(kind or "", {}))
        totals.wins_by_side = dict(wins.most_common())
    return sorted(by_game.values(), key=lambda totals: (-totals.played, totals.game or "~"))


def bids_of(games: Sequence[LeagueGame]) -> list[BidTotals]:
    """Over the recorded games of each kind in which any was bid for."""
    kinds = {game.game for game in games if game.tally and game.bid}
    by_bid: dict[Bid, BidTotals] = {}
    for game in games if kinds else ():
        if game.tally and game.records and game.game in kinds:
            totals = by_bid.setdefault(game.bid, BidTotals(game.bid))
            totals.played += 1
            totals.draws += bool(game.tally.drawn)
            for side, name in zip(game.sides, game.players, strict=False):
                wins = totals.wins_by_side.get(side, 0)
                totals.wins_by_side[side] = wins + (name in game.tally.winners)
    return [by_bid[bid] for bid in sorted(by_bid)]


def _add(rows: dict[str, Row], tally: Tally, times: int) -> None:
    for name in tally.winners:
        rows[name].wins += times
    for name in tally.drawn:
        rows[name].draws += times
    for name in tally.losers:
        rows[name].losses += times
    for one, other, result in _meetings(tally):
        rows[one].against.setdefault(other, [0, 0, 0])[result] += times
        rows[other].against.setdefault(one, [0, 0, 0])[_LOSS - result] += times


def _meetings(tally: Tally) -> list[tuple[str, str, int]]:
    """Pairs of players, with the first one's result. Two who share a win or a loss are no pair."""
    wins = [(*pair, _WIN) for pair in product(tally.winners or tally.drawn, tally.losers)]
    return wins + [(*pair, _DRAW) for pair in combinations(tally.drawn, 2)]


def _wins_by_side(games: Sequence[LeagueGame]) -> Counter[tuple[str, str, str]]:
    kinds = {game.game for game in games if game.game and game.tally}
    with_sides = {kind for kind in kinds if not registry.load(kind).sides_are_players}
    return Counter(
        (game.game, side, name)
        for game in games
        if game.tally and game.game and game.game in with_sides
        for side, name in zip(game.sides, game.players, strict=False)
        if name in game.tally.winners
        and (game.entry or game.verdict is None or side in game.verdict.winners)
    )


def _opponents_mean(row: Row, rows: dict[str, Row]) -> float | None:
    """An opponent who was met twice counts twice. What looks level in the table is level."""
    met = [(rows[name], sum(results)) for name, results in row.against.items()]
    total = fsum(times * opponent.points / opponent.played for opponent, times in met)
    return round(total / sum(times for _, times in met), MEAN_DECIMALS) if met else None


def _ranked(rows: list[Row], tie_break: TieBreak) -> list[Row]:
    def score(row: Row) -> tuple[float, float]:
        return -row.points, -(row.opponents_mean or 0) if tie_break == "opponents" else 0

    level: defaultdict[object, set[str]] = defaultdict(set)
    for row in rows:
        level[score(row)].add(row.player)

    def merit(row: Row) -> tuple[float, ...]:
        met = [results for name, results in row.against.items() if name in level[score(row)]]
        return *score(row), sum(results[_LOSS] - results[_WIN] for results in met), -row.wins

    rows.sort(key=lambda row: (merit(row), row.player.casefold()))
    first_with: dict[object, int] = {}
    for number, row in enumerate(rows, 1):
        row.rank = first_with.setdefault(merit(row), number)
    return rows


def _ratings(games: Sequence[LeagueGame]) -> dict[str, int]:
    """In the order of their dates, after the games that have none. If all lose, nobody moves."""
    ratings: defaultdict[str, float] = defaultdict(lambda: _FIRST_RATING)
    variances: defaultdict[str, float] = defaultdict(lambda: _FIRST_VARIANCE)
    for game in sorted(games, key=lambda game: in_time(game.date)):
        # Weng and Lin's Bradley-Terry update (2011). Each meeting is rated by itself, from the
        # ratings before the game, so that one loser gains nothing from another.
        changes = []
        for one, other, result in _meetings(game.tally) if game.tally else ():
            spread = sqrt(variances[one] + variances[other] + 2 * (_DRIFT + _FORM))
            expected = 1 / (1 + exp((ratings[other] - ratings[one]) / spread))
            surprise = (0.5 if result == _DRAW else 1) - expected
            for name, sign in (one, 1), (other, -1):
                variance = variances[name] + _DRIFT
                learnt = (sqrt(variance) / spread) ** 3 * expected * (1 - expected)
                narrowing = variance * (1 - learnt) / variances[name]
                changes.append((name, sign * surprise * variance / spread, narrowing))
        for name, gain, narrowing in changes:
            ratings[name] += gain
            variances[name] *= narrowing
    return {name: round(rating) for name, rating in ratings.items()}
