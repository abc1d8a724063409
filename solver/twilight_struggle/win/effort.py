"""What the parts of one search share: its limits, and what it has learnt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from referee.twilight_struggle import record as do
from solver.deadline import Deadline, OutOfTime
from solver.twilight_struggle.win.decisions import Tree
from solver.twilight_struggle.win.realignments import Attempts, Plan, Realigner

_MOST_REALIGNERS = 500


class Postponed(Exception):
    """One option has had its share of the effort, and waits until the others have had theirs."""


class Effort:
    """The work of one search. It is counted in nodes, so the clock never changes an answer."""

    def __init__(self, deadline: Deadline, most_nodes: float = inf) -> None:
        self._deadline, self._most_nodes = deadline, most_nodes
        self.nodes = 0
        self.limit = inf
        self._cutoffs: Counter[do.Play] = Counter()
        self._realigners: dict[tuple[Plan, Attempts], Realigner] = {}

    def spend(self) -> None:
        self.nodes += 1
        self._deadline.remaining()
        if self.nodes > self._most_nodes:
            raise OutOfTime
        if self.nodes > self.limit:
            raise Postponed

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """For writing out a line whose chance is already proved."""
        limits = self._deadline, self._most_nodes
        self._deadline, self._most_nodes, self.limit = Deadline(inf), inf, inf
        yield
        self._deadline, self._most_nodes = limits

    def realigner(self, plan: Plan, attempts: Attempts) -> Realigner:
        if (plan, attempts) not in self._realigners:
            if len(self._realigners) >= _MOST_REALIGNERS:
                del self._realigners[next(iter(self._realigners))]
            self._realigners[plan, attempts] = Realigner(plan, attempts, self.spend)
        return self._realigners[plan, attempts]

    def ordered(self, options: Sequence[Tree]) -> Sequence[Tree]:
        """The cards that have most often been good enough come first."""
        if not (options and isinstance(options[0], do.Play)):
            return options
        cutoffs = self._cutoffs
        return sorted(options, key=lambda each: -cutoffs[each] if isinstance(each, do.Play) else 0)

    def note_cutoff(self, option: object) -> None:
        if isinstance(option, do.Play):
            self._cutoffs[option] += 1
