"""Which records tell of the same game, and which games may be one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice, takewhile
from typing import Literal, NamedTuple

from brink.services.league import dates
from brink.services.league.counting import EXACT_MOVES, GameJudge, is_conflict
from brink.services.league.dates import Agreement
from brink.services.league.model import Issue, LeagueGame, Names, RecordSummary
from brink.services.league.names import Roster, name_key
from brink.services.league.scan import STRETCH, plays
from referee import registry
from referee.record import COMMON_ENDINGS

# So many moves are not played twice by chance.
_TELLING = 12
# The share of their moves that two records of one game have alike, despite slips or a changed end.
_MOST = 0.8
# Two players' own logs are expected to differ more.
_MOST_OF_RIVALS = 0.5
# How many games a record is held against, of those that share one key with it.
_CANDIDATES = 30


class Ambiguity(NamedTuple):
    """A record that may have been sorted wrongly, and the one that it has so many moves of."""

    kind: Literal["repeat", "lookalike", "merged"]
    record: RecordSummary
    other: RecordSummary
    moves: int


class _Labels(NamedTuple):
    """What a record says of which game it is."""

    date: str | None
    event: str | None
    id: str | int | None = None
    viewer: str | None = None

    @classmethod
    def of(cls, record: RecordSummary) -> "_Labels":
        return cls(record.verdict.date, record.verdict.event, record.verdict.id, record.viewer)

    def compare(self, other: "_Labels") -> Agreement:
        events = {name_key(self.event or ""), name_key(other.event or "")} - {""}
        ids = [str(each.id) for each in (self, other) if each.id is not None]
        # Each player numbers their own logs.
        if len(events) > 1 or (len({*ids}) > 1 and not _are_rivals(self, other)):
            return "apart"
        by_date = dates.compare(self.date, other.date)
        return "same" if len(ids) > len({*ids}) and by_date != "apart" else by_date


class _Group:
    """The records of one game so far, the fullest first."""

    def __init__(self, fullest: RecordSummary) -> None:
        self.fullest, self.records, self._labels = fullest, [fullest], {_Labels.of(fullest)}

    def add(self, record: RecordSummary) -> None:
        self.records.append(record)
        self._labels.add(_Labels.of(record))

    def compare(self, record: RecordSummary) -> Agreement:
        """With every member, so that one without a date cannot tie two days together."""
        found = {*map(_Labels.of(record).compare, self._labels)}
        strongest_first: list[Agreement] = ["apart", "unknown", "same", "fits"]
        return min(found, key=strongest_first.index)


class DuplicateFinder:
    """The sorter of records into games. `ambiguities` has what it could not be sure of."""

    def __init__(self, judge: GameJudge, roster: Roster) -> None:
        self._judge = judge
        self._roster = roster
        self._under: defaultdict[Hashable, list[_Group]] = defaultdict(list)
        self.ambiguities: list[Ambiguity] = []

    def games(self, records: Sequence[RecordSummary]) -> Iterator[list[RecordSummary]]:
        """The records of each game, the fullest first, in the order in which those were read."""
        stretches = Counter(chain.from_iterable(each.stretches for each in records))
        repeated = {stretch for stretch, number in stretches.items() if number > 1}
        sought = {_pairing(each) for each in records if _is_found_by_players(each)}
        suspects = [
            each
            for each in records
            if not repeated.isdisjoint(each.stretches)
            or (sought and each.digest is not None and _pairing(each) in sought)
        ]
        groups = {id(each): self._sort(each) for each in sorted(suspects, key=_fullest_first)}
        for each in records:
            if (group := groups.get(id(each)) or [each])[0] is each:
                yield group

    def _sort(self, new: RecordSummary) -> list[RecordSummary]:
        """A record joins one game only, so a common opening cannot tie two games together."""
        keys = [new.digest, *new.stretches, _pairing(new)]
        looked_up = keys if _is_found_by_players(new) else keys[:-1]
        near = {g: None for key in looked_up for g in reversed(self._under[key][-_CANDIDATES:])}
        # Each with how its labels agree, or None if its players are others.
        candidates = [
            (group, group.compare(new) if self._may_be_same_players(group.fullest, new) else None)
            for group in near
            if group.fullest.verdict.game == new.verdict.game
        ]
        for group, labels in sorted(candidates, key=lambda each: each[1] != "same"):
            if self._is_same(group.fullest, new, labels):
                if labels == "fits" and _may_have_happened_twice(group.fullest, new):
                    self.ambiguities.append(Ambiguity("merged", new, group.fullest, new.length))
                group.add(new)
                return group.records
        found = (self._ambiguity(group.fullest, new, labels) for group, labels in candidates)
        self.ambiguities += islice(filter(None, found), 1)
        group = _Group(new)
        for key in keys:
            self._under[key].append(group)
        return group.records

    def _is_same(self, full: RecordSummary, new: RecordSummary, labels: Agreement | None) -> bool:
        is_telling = new.length >= _TELLING
        if is_telling and full.digest == new.digest:
            return True
        if labels is None:
            # Play that is the same from first to last is one game, whatever names are put on it.
            is_as_long = is_telling and full.length == new.length
            return is_as_long and self._likeness(full, new)[0] == full.length
        is_apart = labels in ("apart", "unknown")
        if is_telling and self._is_same_play(full, new, is_apart=is_apart):
            return True
        if is_apart:
            return False
        if full.digest == new.digest:
            return True
        if full.length == new.length and self._moves_copied(full, new) >= EXACT_MOVES:
            return True
        return self._fit_together(full, new, is_labelled_alike=labels == "same")

    def _is_same_play(self, full: RecordSummary, new: RecordSummary, *, is_apart: bool) -> bool:
        if new.length < full.length and self._judge.is_cut_from(full, new):
            return not is_apart
        opening, alike = self._likeness(full, new)
        if opening == new.length:
            return opening == full.length or not is_apart
        if _are_rivals(full, new):
            share = _MOST if is_apart else _MOST_OF_RIVALS
            # The opening that any two games may share does not count for them.
            return alike >= _MOST * new.length or alike - opening >= share * (new.length - opening)
        is_cut = new.verdict.outcome == "unfinished"
        return not is_apart and alike >= _MOST * (new.length if is_cut else full.length)

    def _fit_together(
        self, full: RecordSummary, new: RecordSummary, *, is_labelled_alike: bool
    ) -> bool:
        """For a record whose moves say too little: a very short game, or only its last board."""
        one, other = self._judge.record(full), self._judge.record(new)
        opening, alike = self._likeness(full, new)
        is_board = (one.setup is None) != (other.setup is None)
        are_rivals = _are_rivals(full, new)
        # A claim with hardly a move behind it would fit any game between these players.
        may_be_cut = opening == new.length and (is_labelled_alike or not new.verdict.claim)
        if not (is_board or are_rivals or may_be_cut):
            return False
        if self._judge.is_cut_from(full, new):
            return True
        is_short_and_alike = new.length < _TELLING and alike >= _MOST_OF_RIVALS * full.length
        if (
            are_rivals
            and all(new.players)
            and (is_labelled_alike if is_board else is_short_and_alike)
        ):
            return True
        ruling, _ = self._judge.rule_on_both(one, other)
        return ruling.status in ("legal", "wrong-result", "illegal") and not is_conflict(ruling)

    def _ambiguity(
        self, full: RecordSummary, new: RecordSummary, labels: Agreement | None
    ) -> Ambiguity | None:
        """Names and labels may be careless or forged, so games that only they part are listed."""
        # An unfinished game is listed anyway, and one without play is left to `repeats`.
        if new.verdict.outcome == "unfinished" or _has_no_play(new):
            return None
        is_unparted = labels not in (None, "apart")
        copied = new.length if full.digest == new.digest else self._moves_copied(full, new)
        if copied >= EXACT_MOVES or (copied and is_unparted):
            is_repeat = is_unparted and copied >= EXACT_MOVES
            return Ambiguity("repeat" if is_repeat else "lookalike", new, full, copied)
        if new.length < _TELLING and not (labels and _are_rivals(full, new)):
            return None
        if labels is None and {*full.stretches[1:]}.isdisjoint(new.stretches):
            return None
        opening, alike = self._likeness(full, new)
        if alike >= _MOST * full.length or (is_unparted and opening >= _TELLING):
            return Ambiguity("lookalike", new, full, alike)
        return None

    def _moves_copied(self, full: RecordSummary, new: RecordSummary) -> int:
        # Most games are played out, and need not be read again for this.
        is_given_up = new.verdict.ended_by in COMMON_ENDINGS or len(new.players) > 2
        return self._judge.moves_copied(full, new) if is_given_up else 0

    def _likeness(self, full: RecordSummary, new: RecordSummary) -> tuple[int, int]:
        """How many moves are alike from the start, and how many in all."""
        mark = registry.load(str(full.verdict.game)).landmark
        one, other = ([*map(mark, plays(self._judge.record(each)))] for each in (full, new))
        opening = len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])
        rest = SequenceMatcher(None, one[opening:], other[opening:], autojunk=False)
        # Single moves are alike by chance.
        runs = [run.size for run in rest.get_matching_blocks() if run.size > 1]
        return opening, opening + sum(runs)

    def _may_be_same_players(self, full: RecordSummary, new: RecordSummary) -> bool:
        """Only play can show that a near name is a slip: Mark's forfeit is not Mary's."""
        allows_slips = full.length >= _TELLING

        def fits(one: str, other: str) -> bool:
            is_same = not one or not other or one == other
            return is_same or (allows_slips and self._roster.are_near(one, other))

        if len(full.players) != len(new.players):
            return False
        if full.sides and new.sides:
            return all(map(fits, full.players, new.players))
        return all(any(fits(name, other) for other in full.players) for name in new.players)


def repeats(games: Sequence[LeagueGame]) -> Iterator[Issue]:
    """A forfeit or an entered result has no play to tell it by, so it may be another game again.

    If that has the same day and result, the issue is a "repeat", and else a "lookalike".
    """
    unplayed = [game for game in games if game.tally and _is_unplayed(game)]
    if not unplayed:
        return
    sought = {frozenset(game.players) for game in unplayed}
    # By their players, and then by each day that they may have been on, or None.
    earlier: dict[frozenset[str], defaultdict[object, list[LeagueGame]]] = {
        players: defaultdict(list) for players in sought
    }
    played = (game for game in games if game.tally and not _is_unplayed(game))
    for game in chain(played, unplayed):
        if (by_day := earlier.get(frozenset(game.players))) is None:
            continue
        days: list[object] = [(day.month, day.day) for day in dates.when(game.date).days]
        if _is_unplayed(game) and not (_is_decided(game) or game.is_separate):
            lists = [by_day[day] for day in (*days, None)] if days else [*by_day.values()]
            if issue := _repeat_among(chain.from_iterable(lists), game):
                yield issue
        for day in days or [None]:
            by_day[day].append(game)


def _repeat_among(others: Iterable[LeagueGame], game: LeagueGame) -> Issue | None:
    lookalike = None
    for other in others:
        labels = _labels_of(game).compare(_labels_of(other))
        if labels == "apart" or not other.tally or not _may_be_seated_alike(game, other):
            continue
        is_same_result = _result(game) == _result(other)
        # A forfeit may well follow a game that was played on the same day.
        if labels == "same" and is_same_result and (not game.records or _is_unplayed(other)):
            return Issue("repeat", game, other=other)
        # The organiser does not enter one game with two results.
        if is_same_result or other.records:
            lookalike = lookalike or Issue("lookalike", game, other=other)
    return lookalike


def _is_unplayed(game: LeagueGame) -> bool:
    return not game.records or _has_no_play(game.records[0])


def _has_no_play(record: RecordSummary) -> bool:
    return record.length < len(record.players) and record.verdict.ended_by in COMMON_ENDINGS


def _is_decided(game: LeagueGame) -> bool:
    return bool(game.records) and game.ended_by == "organiser"


def _labels_of(game: LeagueGame) -> _Labels:
    return _Labels(game.date, game.event, game.records[0].verdict.id if game.records else None)


def _may_be_seated_alike(one: LeagueGame, other: LeagueGame) -> bool:
    seats = dict(zip(one.sides, one.players, strict=False))
    others = zip(other.sides, other.players, strict=False)
    is_same_kind = not (one.game and other.game) or one.game == other.game
    return is_same_kind and all(seats.get(side, name) == name for side, name in others)


def _result(game: LeagueGame) -> object:
    return game.tally and ({*game.tally.winners}, {*game.tally.drawn})


def _may_have_happened_twice(full: RecordSummary, new: RecordSummary) -> bool:
    is_read_twice = (full.file, full.address) == (new.file, new.address)
    is_finished = new.verdict.outcome != "unfinished"
    return full.length < EXACT_MOVES and is_finished and not is_read_twice


def _is_found_by_players(each: RecordSummary) -> bool:
    """A copy of so few moves, with an ending added, need not share a stretch with its game."""
    is_short = each.length < STRETCH + len(each.players) - 1
    return each.digest is not None and (is_short or each.viewer is not None)


def _pairing(each: RecordSummary) -> tuple[str | None, Names]:
    return each.verdict.game, tuple(sorted(each.players))


def _fullest_first(each: RecordSummary) -> tuple[object, ...]:
    verdict = each.verdict
    is_open, is_faulty = verdict.outcome == "unfinished", verdict.status != "legal"
    # In the order of their dates, the copies of a forfeit are never far apart.
    when = not verdict.date, dates.in_time(verdict.date)
    return -each.length, is_open, is_faulty, each.players.count(""), when


def _are_rivals(one: RecordSummary | _Labels, other: RecordSummary | _Labels) -> bool:
    return None not in (one.viewer, other.viewer) and one.viewer != other.viewer
