"""One side's orders, as its posts add to them, correct them and withdraw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.three_phase_war.components import BUDGET
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Build, Mission, Order, Pass, Relocate
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.grammar import UNITS, AmbiguousOrder, Draft
from referee.three_phase_war.thread.markup import Line


@dataclass(eq=False)
class Entry:
    """An order, or a line that may be one. One from the record has its `index` there."""

    verb: str | None
    order: Order | None
    line: Line | None = None
    index: int | None = None
    fault: Event | None = None
    is_counted: bool = True

    @property
    def region(self) -> str | None:
        return getattr(self.order, "region", None) or getattr(self.order, "to", None)

    @property
    def means(self) -> str | None:
        """What it spends."""
        return UNITS.get(self.verb or "", self.verb)

    @property
    def cost(self) -> int:
        if isinstance(self.order, Build):
            return self.order.built.facilities
        return self.order.count if isinstance(self.order, Mission | Relocate) else 0


class OrderBook:
    """One side's orders that are not yet resolved, and its lines that were asked about."""

    def __init__(self, side: str, war: War) -> None:
        self._side, self._war = side, war
        self.entries: list[Entry] = []
        self.withdrawn: list[tuple[Entry, Line]] = []

    def withdraw(self, entries: Sequence[Entry], by: Line) -> None:
        self.withdrawn += [(entry, by) for entry in entries if entry in self.entries]
        self.entries = [entry for entry in self.entries if entry not in entries]

    def meant_by(self, draft: Draft) -> Entry:
        """The one earlier order that has all that the draft states."""
        fitting = [
            entry
            for entry in self.entries
            if entry.order
            and draft.verb in (None, entry.verb)
            and draft.region in (None, entry.region)
            and draft.number in (None, entry.cost)
            and {asset for asset, _ in draft.assets} <= _assets(entry.order)
        ]
        if len(fitting) != 1:
            raise AmbiguousOrder("which-earlier")
        return fitting[0]

    def enter(self, batch: Sequence[Entry], mode: str | None) -> None:
        """Orders that were written together. `mode` is "fix", "also" or "regret", as was said."""
        earlier = list(self.entries)
        for entry in batch:
            if entry.order and entry.line:
                try:
                    gone = self._superseded(entry, batch, earlier, mode)
                except AmbiguousOrder as ambiguous:
                    entry.order, entry.fault, gone = None, ambiguous.reason, []
                self.withdraw(gone, entry.line)
                earlier = [each for each in earlier if each not in gone]
        self.entries += batch

    def _superseded(
        self, new: Entry, batch: Sequence[Entry], earlier: Sequence[Entry], mode: str | None
    ) -> list[Entry]:
        assert new.order
        in_phase = [each for each in earlier if each.order and each.order.phase == new.order.phase]
        passes = [each for each in in_phase if isinstance(each.order, Pass)]
        if isinstance(new.order, Pass):
            if in_phase != passes and mode not in ("fix", "also"):
                raise AmbiguousOrder("which-earlier")
            return in_phase if mode == "fix" else passes
        rivals = [each for each in earlier if each.means == new.means]
        if mode == "also" or not rivals:
            return passes
        alike = [each for each in rivals if each.verb == new.verb]
        here = [each for each in alike if each.region == new.region]
        if answered := [each for each in alike if each.fault and (not here or each in here)]:
            return passes + answered[:1]
        if mode == "fix":
            spent = sum(each.cost for each in (*batch, *rivals) if each.means == new.means)
            is_over = spent > self._most(new)
            return passes + _corrected(new, here or alike or (rivals if is_over else []))
        if any(each.order == new.order for each in here):
            raise AmbiguousOrder("repeat")
        if isinstance(new.order, Build):
            here = [each for each in here if _assets(each.order) & _assets(new.order)]
        elif isinstance(new.order, Relocate):
            here = [each for each in here if _source(each.order) == _source(new.order)]
        if here or (alike and mode == "regret"):
            raise AmbiguousOrder("more-or-instead")
        return passes

    def _most(self, entry: Entry) -> int:
        if isinstance(entry.order, Mission):
            return self._war.forces(self._side, entry.order.phase)
        return BUDGET


def _corrected(new: Entry, candidates: list[Entry]) -> list[Entry]:
    if len(candidates) != 1:
        raise AmbiguousOrder("which-earlier")
    (old,) = candidates
    if isinstance(old.order, Build) and not _assets(old.order) <= _assets(new.order):
        raise AmbiguousOrder("which-earlier")
    if not new.is_counted and old.cost > 1:
        raise AmbiguousOrder("no-count")
    return candidates


def _source(order: Order | None) -> str | None:
    return order.source if isinstance(order, Relocate) else None


def _assets(order: Order | None) -> set[str]:
    if isinstance(order, Build):
        return {asset for asset, number in order.built._asdict().items() if number}
    return {getattr(order, "target", "population")}


def amended(draft: Draft, old: Entry) -> Draft:
    """In "Forest instead of Delta", all that is not said again stays."""
    if not isinstance(old.order, Mission) or draft.verb not in (None, old.verb):
        if draft.number is None and old.cost > 1 and draft.verb != "build":
            raise AmbiguousOrder("no-count")
        return draft
    target = getattr(old.order, "target", None)
    assets = draft.assets or (((target, None),) if target else ())
    count = old.cost if draft.number is None else draft.number
    return Draft(old.verb, draft.region or old.region, draft.source, count, assets, old.means)
