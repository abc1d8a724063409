"""Which records tell of the same game."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, takewhile

from brink.services.league.bench import Bench, is_conflict
from brink.services.league.model import Names
from brink.services.league.names import Roster, name_key
from brink.services.league.selection import day_of
from brink.services.league.survey import STRETCH, Sighting, plays
from referee import registry

# So many moves are not played twice by chance.
_TELLING = 12
# The share of their moves that two records of one game have alike, despite slips or a changed end.
_MOST = 0.8
# Two players' own logs are expected to differ more.
_MOST_OF_RIVALS = 0.5
# How many games a record is held against, of those that share one key with it.
_CANDIDATES = 30

Group = list[Sighting]


class Sorter:
    """Sorts records into games. `lookalikes` count as two, despite so many moves alike."""

    def __init__(self, bench: Bench, roster: Roster) -> None:
        self._bench = bench
        self._roster = roster
        self._under: defaultdict[Hashable, list[Group]] = defaultdict(list)
        self.lookalikes: list[tuple[Sighting, Sighting, int]] = []

    def games(self, sightings: Sequence[Sighting]) -> Iterator[Group]:
        """The records of each game, the fullest first, in the order in which those were read."""
        stretches = Counter(chain.from_iterable(each.stretches for each in sightings))
        repeated = {stretch for stretch, number in stretches.items() if number > 1}
        sought = {_company(each) for each in sightings if _is_found_by_players(each)}
        doubtful = [
            each
            for each in sightings
            if not repeated.isdisjoint(each.stretches)
            or (sought and each.digest is not None and _company(each) in sought)
        ]
        group_of = {id(each): self._file(each) for each in sorted(doubtful, key=_fullest_first)}
        for each in sightings:
            if (group := group_of.get(id(each)) or [each])[0] is each:
                yield group

    def _file(self, new: Sighting) -> Group:
        """A record joins one game only, so a common opening cannot tie two games together."""
        keys = [new.digest, *new.stretches, _company(new)]
        looked_up = keys if _is_found_by_players(new) else keys[:-1]
        near = {id(g): g for key in looked_up for g in reversed(self._under[key][-_CANDIDATES:])}
        doubts = len(self.lookalikes)
        for group in near.values():
            if self._is_same(group[0], new):
                del self.lookalikes[doubts:]
                group.append(new)
                return group
        del self.lookalikes[doubts + 1 :]
        group = [new]
        for key in keys:
            self._under[key].append(group)
        return group

    def _is_same(self, full: Sighting, new: Sighting) -> bool:
        if full.verdict.game != new.verdict.game:
            return False
        is_telling = new.length >= _TELLING
        if is_telling and full.digest == new.digest:
            return True
        if not self._may_be_same_players(full, new):
            return is_telling and self._is_renamed(full, new)
        if is_telling and self._is_same_play(full, new):
            return True
        if _are_told_apart(full, new):
            # Two players may each write the date or the event in their own way.
            if not is_telling and new.length > 1 and _are_rivals(full, new):
                self._doubt_if_alike(full, new, self._likeness(full, new)[1])
            return False
        return full.digest == new.digest or self._fit_together(full, new)

    def _is_renamed(self, full: Sighting, new: Sighting) -> bool:
        """Play that is the same from first to last is one game, whatever names are put on it."""
        if full.length != new.length and {*full.stretches[1:]}.isdisjoint(new.stretches):
            return False
        opening, alike = self._likeness(full, new)
        if opening < full.length:
            self._doubt_if_alike(full, new, alike)
        return opening == full.length

    def _doubt_if_alike(self, full: Sighting, new: Sighting, alike: int) -> None:
        """Only their names or labels part these two, and those may be careless or forged."""
        if alike >= _MOST * full.length and new.verdict.outcome != "unfinished":
            self.lookalikes.append((full, new, alike))

    def _is_same_play(self, full: Sighting, new: Sighting) -> bool:
        if new.length < full.length and self._bench.is_cut_from(full, new):
            return not _are_told_apart(full, new)
        opening, alike = self._likeness(full, new)
        if opening == new.length:
            return opening == full.length or not _are_told_apart(full, new)
        if _are_rivals(full, new):
            share = _MOST if _are_told_apart(full, new) else _MOST_OF_RIVALS
            # The opening that any two games may share does not count for them.
            return alike >= _MOST * new.length or alike - opening >= share * (new.length - opening)
        if _are_told_apart(full, new):
            self._doubt_if_alike(full, new, alike)
            return False
        is_cut = new.verdict.outcome == "unfinished"
        if alike >= _MOST * (new.length if is_cut else full.length):
            return True
        if opening >= _TELLING:
            self.lookalikes.append((full, new, opening))
        return False

    def _fit_together(self, full: Sighting, new: Sighting) -> bool:
        """For a record whose moves say too little: a very short game, or only its last board."""
        one, other = (self._bench.record(each) for each in (full, new))
        opening, alike = self._likeness(full, new)
        is_board = (one.setup is None) != (other.setup is None)
        are_rivals = _are_rivals(full, new)
        is_labelled_alike = any(a and a == b for a, b in _labels(full, new)[:2])
        # A claim with hardly a move behind it would fit any game between these players.
        may_be_cut = opening == new.length and (is_labelled_alike or not new.verdict.claim)
        if not (is_board or are_rivals or may_be_cut):
            return False
        if self._bench.is_cut_from(full, new):
            return True
        is_short_and_alike = new.length < _TELLING and alike >= _MOST_OF_RIVALS * full.length
        if (
            are_rivals
            and all(new.players)
            and (is_labelled_alike if is_board else is_short_and_alike)
        ):
            return True
        ruling, _ = self._bench.hear(one, other)
        return ruling.status in ("legal", "wrong-result", "illegal") and not is_conflict(ruling)

    def _likeness(self, full: Sighting, new: Sighting) -> tuple[int, int]:
        """How many moves are alike from the start, and how many in all."""
        mark = registry.load(str(full.verdict.game)).landmark
        one, other = ([*map(mark, plays(self._bench.record(each)))] for each in (full, new))
        opening = len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])
        rest = SequenceMatcher(None, one[opening:], other[opening:], autojunk=False)
        # Single moves are alike by chance.
        runs = [run.size for run in rest.get_matching_blocks() if run.size > 1]
        return opening, opening + sum(runs)

    def _may_be_same_players(self, full: Sighting, new: Sighting) -> bool:
        def fits(one: str, other: str) -> bool:
            return not one or not other or one == other or self._roster.are_near(one, other)

        if len(full.players) != len(new.players):
            return False
        if full.sides and new.sides:
            return all(map(fits, full.players, new.players))
        return all(any(fits(name, other) for other in full.players) for name in new.players)


def _is_found_by_players(each: Sighting) -> bool:
    return each.digest is not None and (each.length < STRETCH or each.viewer is not None)


def _company(each: Sighting) -> tuple[str | None, Names]:
    return each.verdict.game, tuple(sorted(each.players))


def _fullest_first(each: Sighting) -> tuple[int, bool, bool, int, str]:
    verdict = each.verdict
    is_open = verdict.outcome == "unfinished"
    return (
        -each.length,
        is_open,
        verdict.status != "legal",
        each.players.count(""),
        verdict.date or "",
    )


def _are_rivals(one: Sighting, other: Sighting) -> bool:
    return None not in (one.viewer, other.viewer) and one.viewer != other.viewer


def _labels(one: Sighting, other: Sighting) -> list[tuple[object, object]]:
    """The id, date and event of each, however they are written."""

    def of(each: Sighting) -> tuple[object, ...]:
        verdict = each.verdict
        date = day_of(verdict.date) or name_key(verdict.date or "")
        return "" if verdict.id is None else str(verdict.id), date, name_key(verdict.event or "")

    return [*zip(of(one), of(other), strict=True)]


def _are_told_apart(one: Sighting, other: Sighting) -> bool:
    # Each player numbers their own logs.
    labels = _labels(one, other)[_are_rivals(one, other) :]
    return any(a and b and a != b for a, b in labels)
