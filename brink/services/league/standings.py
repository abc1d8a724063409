"""From paths to a league."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, filterfalse
from pathlib import Path
from threading import Lock
from typing import get_args

from msgspec.structs import replace

from brink.services.league import counting, dates
from brink.services.league.counting import GameJudge
from brink.services.league.duplicates import Ambiguity, DuplicateFinder, repeats
from brink.services.league.model import (
    Issue,
    IssueKind,
    League,
    LeagueGame,
    OverridePlace,
    Points,
    RecordSummary,
    Selection,
    TieBreak,
)
from brink.services.league.names import Roster, name_key
from brink.services.league.organiser import (
    Decision,
    Misfit,
    Overrides,
    files_in,
    is_named_like_one,
    keys_of,
    path_key,
    read_overrides,
)
from brink.services.league.scan import Progress, RecordStore, Scan, scan
from brink.services.league.table import bids_of, rows_of, totals_of
from referee.reading.files import choice_of
from solver.deadline import DEFAULT_SECONDS
from solver.engine.players import ENGINE_NAMES

_ENGINES = frozenset(ENGINE_NAMES.values())


def league_of(
    paths: Sequence[str],
    *,
    points: Points = Points(),  # noqa: B008 - it is frozen
    selection: Selection = Selection(),  # noqa: B008
    tie_break: TieBreak | None = None,
    organisers_files: Sequence[str] | None = None,
    jobs: int | None = 1,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress = lambda records, size: None,
) -> League:
    """The league of the records in some files and folders.

    With one job there is no worker process; None uses every core. Unless the organiser's files
    are named, each folder's league.toml is read. Raises `Unreadable` for a fault in one of those.
    """

    def freeze_and_tell(records: int, size: int) -> None:
        # What is loaded and each verdict stay, so the collector need not look through them again.
        gc.freeze()
        progress(records, size)

    overrides = read_overrides(files_in(paths) if organisers_files is None else organisers_files)
    overrides.tie_break = tie_break or overrides.tie_break
    store = RecordStore()
    try:
        gc.freeze()
        found = scan(paths, store, seconds, jobs, freeze_and_tell)
        if organisers_files is not None:
            found.not_read = {f: it for f, it in found.not_read.items() if not is_named_like_one(f)}
        judge = GameJudge(store, seconds)
        return _LeagueBuilder([found], overrides, judge, selection).league(points)
    finally:
        gc.unfreeze()


class LeagueCache:
    """The league of a folder that changes. Only the files that have changed are judged again."""

    def __init__(self) -> None:
        self._store = RecordStore()
        self._judge = GameJudge(self._store, DEFAULT_SECONDS)
        self._scans: dict[str, tuple[Hashable, Scan]] = {}
        self._updating = Lock()

    def league(
        self,
        stamps: Mapping[str, Hashable],
        overrides: Overrides,
        progress: Callable[[int, int], object],
    ) -> League:
        """`stamps` has a value for each file that changes when it does, or None to pass it over.

        `progress` is told how many files are done, and of how many. It may raise to stop the work.
        """
        with self._updating:
            # A record's verdict may turn on a pack, which may be any file beside it.
            folder = hash(tuple(it for it in stamps.items() if it[0] not in overrides.files))
            scans: list[Scan] = []
            for file, stamp in stamps.items():
                version, found = self._scans.get(file, (None, None))
                if found is None or version != (stamp, found.may_name_files and folder):
                    found = self._scan(file, is_open=stamp is not None)
                    self._scans[file] = (stamp, found.may_name_files and folder), found
                    progress(len(scans), len(stamps))
                scans.append(found)
            return _LeagueBuilder(scans, overrides, self._judge, Selection()).league(Points())

    def _scan(self, file: str, *, is_open: bool) -> Scan:
        choice = choice_of(Path(file)) if is_open else "name"
        if choice == "read":
            return scan([file], self._store, DEFAULT_SECONDS, 1, lambda records, size: None)
        found = Scan()
        found.passed_over(file, may_be_game=choice == "name")
        return found


class _LeagueBuilder:
    """The maker of one league: it enters each game once, and notes the issues that are left."""

    def __init__(
        self, scans: Sequence[Scan], overrides: Overrides, judge: GameJudge, selection: Selection
    ) -> None:
        self._scans = scans
        self._overrides = overrides
        self._judge = judge
        self._selection = selection
        self._path_key = cache(path_key)
        self._keys = partial(keys_of, key_of_file=self._path_key)
        self._unused = dict(overrides.decisions.values())
        written = [each for found in scans for each in found.records]
        self._roster = Roster((each.players for each in written), overrides.aliases)
        # A scan may be used again under other aliases, so its summaries stay as they are.
        respelt = self._roster.respelt
        self._records = [
            replace(each, players=respelt[each.players]) if each.players in respelt else each
            for each in written
        ]
        self._games: list[LeagueGame] = []
        self._issues: list[Issue] = []
        self._left_out = 0

    def league(self, points: Points) -> League:
        results = [
            counting.apply(entry, result, LeagueGame(game=kind), self._roster)
            for entry, result, kind in self._overrides.results
        ]
        self._roster.meetings.update(game.players for game in results)
        finder = DuplicateFinder(self._judge, self._roster)
        for records in self._parted([*finder.games(self._records)], finder.ambiguities):
            self._enter_records(records)
        for game in results:
            self._enter(game, [])
        for issue in chain(self._ambiguous(finder.ambiguities), repeats(self._games)):
            if issue.kind == "repeat" and issue.game:
                issue.game.tally = issue.game.ended_by = None
            self._issues.append(issue)
        found = chain(self._issues, self._near_misses(), self._files_not_read())
        issues = filterfalse(self._is_dismissed, found) if self._overrides.dismissed else found
        rows = rows_of(self._games, points, self._overrides.tie_break)
        return League(
            rows=rows,
            games=self._games,
            issues=sorted(issues, key=lambda issue: get_args(IssueKind).index(issue.kind)),
            totals=totals_of(self._games, rows),
            bids=bids_of(self._games),
            points=points,
            tie_break=self._overrides.tie_break,
            selection=self._selection,
            left_out=self._left_out,
            kinds=Counter(chain.from_iterable(found.kinds.elements() for found in self._scans)),
        )

    def _parted(
        self, games: list[list[RecordSummary]], ambiguities: Sequence[Ambiguity]
    ) -> Iterator[list[RecordSummary]]:
        """A record that was merged in doubt is taken out again if the organiser says so."""
        merged = (it.record for it in ambiguities if it.kind == "merged")
        apart = {id(it) for it in merged if any(d.separate for _, d in self._decisions([it]))}
        for records in games:
            yield [each for each in records if id(each) not in apart]
            yield from ([each] for each in records if id(each) in apart)

    def _enter_records(self, records: Sequence[RecordSummary]) -> None:
        entry, decision = self._take_decision(records) or (None, None)
        stand = decision.stand if decision else ()
        found: list[Issue] = []
        if len(records) == 1 and not stand:
            game, claims = counting.lone_game(records[0]), [records[0].verdict]
        else:
            judgement = self._judge.judge(records, stand)
            game, found = counting.joint_game(records, judgement, self._roster)
            claims = judgement.claims
        if not (decision or self._selection.practice or _ENGINES.isdisjoint(game.players)):
            game.is_practice, game.tally, game.ended_by = True, None, None
            self._enter(game, [])
            return
        if entry and decision:
            as_played = game.tally
            counting.apply(entry, decision, game, self._roster)
            if decision.gives_result:
                is_overruled = as_played and as_played != game.tally
                self._enter(game, self._overtaken(game) if is_overruled else [])
                return
            if decision.players:
                found = [issue for issue in found if issue.kind != "other-players"]
        is_plain = game.tally and len(claims) == 1 and not (claims[0].claim or claims[0].message)
        self._enter(game, found if is_plain else [*found, *counting.issues_of(game, claims)])

    def _enter(self, game: LeagueGame, found: list[Issue]) -> None:
        if selected := _is_selected(game, self._selection):
            self._games.append(game)
            self._issues += found
        else:
            self._left_out += 1
            if selected is None:
                self._issues.append(Issue("undated", game))

    def _decisions(self, records: Sequence[RecordSummary]) -> list[tuple[OverridePlace, Decision]]:
        keys = dict.fromkeys(chain.from_iterable(map(self._keys, records)))
        return [self._overrides.decisions[key] for key in keys if key in self._overrides.decisions]

    def _take_decision(
        self, records: Sequence[RecordSummary]
    ) -> tuple[OverridePlace, Decision] | None:
        if not (self._unused and (decisions := self._decisions(records))):
            return None
        (entry, decision), *others = decisions
        if others:
            raise Misfit(others[0][0], f"it is on the same game as {entry.label}")
        self._unused.pop(entry, None)
        return entry, decision

    def _overtaken(self, game: LeagueGame) -> list[Issue]:
        """A decision on an unfinished record may have been made before the whole one came in."""
        decided = next(each for each in game.records if self._decisions([each]))
        if (decided.verdict.status, decided.verdict.outcome) != ("legal", "unfinished"):
            return []
        return [Issue("overtaken", game, (decided, game.records[0]), game.accounts, game.verdict)]

    def _is_dismissed(self, issue: Issue) -> bool:
        keys = self._keys(issue.records[0]) if issue.records else [self._path_key(issue.file)]
        return any((key, issue.kind) in self._overrides.dismissed for key in keys)

    def _ambiguous(self, ambiguities: Sequence[Ambiguity]) -> Iterator[Issue]:
        """A decision on the first record settles the matter, and so does voiding the other."""
        if not ambiguities:
            return
        game_of = {id(record): game for game in self._games for record in game.records}
        for kind, record, original, moves in ambiguities:
            game, other = game_of.get(id(record)), game_of.get(id(original))
            if game and other and not (game.entry or game.is_practice or _is_void(other)):
                both = record, original
                is_only_game = kind == "repeat" and not other.tally
                kind = "lookalike" if is_only_game else kind
                yield Issue(kind, game, both, both, other=other, moves=moves)

    def _near_misses(self) -> Iterator[Issue]:
        pairs = list(self._roster.near_misses())
        if not pairs:
            return
        playing = {name for game in self._games if not game.is_practice for name in game.players}
        first_seen = {name: (each,) for each in reversed(self._records) for name in each.players}
        for slip, meant in pairs:
            if slip in playing or meant in playing:
                yield Issue("near-miss", records=first_seen.get(slip, ()), names=(slip, meant))

    def _files_not_read(self) -> Iterator[Issue]:
        for entry, decision in self._unused.items():
            yield Issue("no-record", file=decision.record, entry=entry)
        heeded = {*map(os.path.realpath, self._overrides.files)}
        for found in self._scans:
            for file, may_be_game in found.not_read.items():
                if is_named_like_one(file):
                    if os.path.realpath(file) not in heeded:
                        yield Issue("misplaced", file=file)
                elif may_be_game:
                    yield Issue("passed-over", file=file)


def _is_void(game: LeagueGame) -> bool:
    return bool(game.entry and not game.tally)


def _is_selected(game: LeagueGame, selection: Selection) -> bool | None:
    """None if that turns on a date which the game lacks. What cannot be read may be any game."""
    if selection.game and game.game != selection.game and (game.game or not game.records):
        return False
    if not game.players:
        return True
    if selection.event is not None and name_key(game.event or "") != name_key(selection.event):
        return False
    if not (selection.since or selection.until):
        return True
    return dates.is_between(game.date, selection.since, selection.until)
