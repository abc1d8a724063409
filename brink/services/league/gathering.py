"""From paths to a league."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache
from itertools import chain, permutations
from tempfile import TemporaryFile
from typing import get_args

from brink.services.batch.job import Kind
from brink.services.batch.run import outputs
from brink.services.league import counting, matters
from brink.services.league.bench import Bench
from brink.services.league.model import (
    Filed,
    League,
    LeagueGame,
    Matter,
    MatterKind,
    Points,
    Role,
    Selection,
)
from brink.services.league.names import Roster
from brink.services.league.organiser import (
    Decision,
    Orders,
    files_in,
    is_named_like_one,
    read_orders,
)
from brink.services.league.sameness import Group, Sorter
from brink.services.league.selection import day_of, is_selected
from brink.services.league.shelf import Shelf
from brink.services.league.survey import Sighting, Survey, sightings_in
from brink.services.league.table import rows_of, summaries_of
from referee.errors import Unreadable
from referee.reading.contents import Listener
from referee.reading.files import blocks
from referee.words import address
from solver.deadline import DEFAULT_SECONDS

# Told now and then how many records and bytes have been read. It may raise to stop the work.
Progress = Callable[[int, int], object]


def league_of(
    paths: Sequence[str],
    *,
    points: Points = Points(),  # noqa: B008 - it is frozen
    selection: Selection = Selection(),  # noqa: B008
    organisers_files: Sequence[str] | None = None,
    jobs: int | None = 1,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress = lambda records, size: None,
) -> League:
    """The league of the records in some files and folders.

    With one job there is no worker process; None uses every core. Unless the organiser's files
    are named, each folder's league.toml is read. Raises `Unreadable` for a fault in one of those.
    """
    orders = read_orders(files_in(paths) if organisers_files is None else organisers_files)
    with TemporaryFile() as store, ExitStack() as afterwards:
        # What is loaded and each verdict stay, so the collector need not look through them again.
        gc.freeze()
        afterwards.callback(gc.unfreeze)
        shelf, reading = Shelf(store), _Reading()
        found = map(shelf.put, blocks(paths, reading))
        with closing(outputs(Survey(seconds), found, jobs)) as reports:
            for report in reports:
                reading.sightings += sightings_in(report.text)
                reading.kinds.update(report.kinds)
                gc.freeze()
                progress(len(reading.sightings), reading.size)
        clerk = _Clerk(reading.sightings, orders, Bench(shelf, seconds), selection)
        clerk.enter_all()
        gc.freeze()
        rows = rows_of(clerk.games, points)
        summaries = summaries_of(clerk.games, rows)
    for_organiser = [*clerk.matters, *map(matters.passed_over, reading.possible_games)]
    if organisers_files is None:
        heeded = {*map(os.path.realpath, orders.files)}
        unheeded = (file for file in reading.organisers if os.path.realpath(file) not in heeded)
        for_organiser += map(matters.unheeded, unheeded)
    return League(
        rows=rows,
        games=clerk.games,
        matters=sorted(for_organiser, key=lambda matter: get_args(MatterKind).index(matter.kind)),
        summaries=summaries,
        points=points,
        selection=selection,
        left_out=clerk.left_out,
        files=[file for file in clerk.records_in if file],
        organisers_files=orders.files,
        kinds=reading.kinds,
    )


def _meeting(game: LeagueGame) -> tuple[object, ...]:
    return frozenset(game.players), day_of(game.date)


class _Reading(Listener):
    def __init__(self) -> None:
        self.sightings: list[Sighting] = []
        self.kinds: Counter[Kind] = Counter()
        self.size = 0
        self.possible_games: list[str] = []
        self.organisers: list[str] = []

    def took(self, size: int) -> None:
        self.size += size

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        if is_named_like_one(name):
            self.organisers.append(name)
        elif may_be_game:
            self.possible_games.append(name)


class _Clerk:
    """Enters each game once, with the organiser's word on it, and notes what is left to settle."""

    def __init__(
        self, sightings: list[Sighting], orders: Orders, bench: Bench, selection: Selection
    ) -> None:
        self._sightings = sightings
        self._orders = orders
        self._bench = bench
        self._selection = selection
        self.records_in = Counter(each.verdict.file for each in sightings)
        self._real_path = cache(os.path.realpath)
        self._idle = dict(orders.decisions)
        written = chain.from_iterable(each.players for each in sightings)
        self._roster = Roster(written, orders.aliases)
        self.games: list[LeagueGame] = []
        self.matters: list[Matter] = []
        self.left_out = 0

    def enter_all(self) -> None:
        player_of = self._roster.player_of.__getitem__
        for each in self._sightings:
            each.players = tuple(map(player_of, each.players))
        sorter = Sorter(self._bench, self._roster)
        for group in sorter.games(self._sightings):
            self._enter_records(group)
        for place, result, kind in self._orders.results:
            try:
                self._enter(counting.bare_game(result, kind, self._roster), [])
            except Unreadable as error:
                raise Unreadable(f"{place}: {error}") from None
        self.matters += [matters.idle_decision(at, d.record) for at, d in self._idle.values()]
        self.matters += self._lookalikes(sorter)
        self.matters += self._results_with_records()
        self.matters += self._near_misses()

    def _enter_records(self, group: Group) -> None:
        found: list[Matter] = []
        if len(group) == 1:
            game = counting.lone_game(group[0], self._filed(group[0], "main"))
            claims = [group[0].verdict]
        else:
            finding = self._bench.find(group)
            records = tuple(map(self._filed, group, finding.roles))
            game, found = counting.joint_game(group, records, finding, self._roster)
            claims = finding.claims
        if self._orders.decisions and (decision := self._overrule(game)):
            if decision.gives_result:
                self._enter(game, [])
                return
            if decision.players:
                found = [matter for matter in found if matter.kind != "other-players"]
        is_plain = game.tally and len(claims) == 1 and not (claims[0].claim or claims[0].message)
        self._enter(game, found if is_plain else [*found, *matters.of_game(game, claims)])

    def _enter(self, game: LeagueGame, found: list[Matter]) -> None:
        if selected := is_selected(game, self._selection):
            self.games.append(game)
            self.matters += found
        else:
            self.left_out += 1
            if selected is None:
                self.matters.append(matters.undated(game))

    def _filed(self, each: Sighting, role: Role) -> Filed:
        return Filed(each.verdict, role, self.records_in[each.verdict.file] == 1)

    def _overrule(self, game: LeagueGame) -> Decision | None:
        keys = dict.fromkeys(chain.from_iterable(map(self._keys, game.records)))
        decisions = [self._idle.pop(key) for key in keys if key in self._idle]
        if not decisions:
            return None
        (place, decision), *others = decisions
        if others:
            raise Unreadable(f"{others[0][0]} is on the same game as {place}")
        try:
            counting.overrule(game, decision, self._roster)
        except Unreadable as error:
            raise Unreadable(f"{place}: {error}") from None
        return decision

    def _keys(self, filed: Filed) -> list[str]:
        """The ways in which a decision may name a record."""
        file = self._real_path(filed.file)
        with_line = f"{file}:{address(filed.verdict.line, filed.verdict.item)}"
        return [file, with_line] if filed.is_whole_file else [with_line]

    def _lookalikes(self, sorter: Sorter) -> Iterator[Matter]:
        if not sorter.lookalikes:
            return
        open_games = {id(g.records[0].verdict) for g in self.games if not g.by_organiser}
        for one, other, moves in sorter.lookalikes:
            if {id(one.verdict), id(other.verdict)} <= open_games:
                yield matters.lookalike(self._filed(one, "main"), self._filed(other, "main"), moves)

    def _results_with_records(self) -> Iterator[Matter]:
        """A log may come in after the organiser has entered its result."""
        if not self._orders.results:
            return
        dated = [game for game in self.games if game.tally and day_of(game.date)]
        bare = {(*_meeting(game), game.game) for game in dated if not game.records}
        for game in dated:
            if game.records and any((*_meeting(game), kind) in bare for kind in (game.game, None)):
                yield matters.entered_too(game)

    def _near_misses(self) -> Iterator[Matter]:
        pairs = list(self._roster.near_misses())
        doubtful = set(chain.from_iterable(pairs))
        if not doubtful:
            return
        met = {game.players for game in self.games if not doubtful.isdisjoint(game.players)}
        playing = set(chain.from_iterable(met))
        # Two who have played each other are two players.
        opponents = {pair for players in met for pair in permutations(players, 2)}
        first_seen: dict[str, Sighting] = {}
        for each in self._sightings:
            for name in doubtful.intersection(each.players):
                first_seen.setdefault(name, each)
        for slip, meant in pairs:
            if (slip, meant) not in opponents and not playing.isdisjoint((slip, meant)):
                seen = first_seen.get(slip)
                yield matters.near_miss(slip, meant, self._filed(seen, "main") if seen else None)
