"""A record as one side knows it, and how two accounts fit together."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from referee.game import BoardFacts, Reconciler, same_by
from referee.reading.spelling import fold
from referee.three_phase_war.record import Order, Relocate, WarRecord
from referee.three_phase_war.state import War
from referee.words import listed


def seen_by(record: WarRecord, side: str | None) -> WarRecord:
    """Without the orders that are still secret from that side, or from an onlooker.

    Relocations are open, and every order is made public when its phase is resolved.
    """
    resolved = record.resolved
    moves = [
        move
        for move in record.moves
        if not isinstance(move, Order)
        or isinstance(move, Relocate)
        or move.phase in resolved
        or move.by == side
    ]
    return replace(record, viewer=side, moves=moves)


def board_facts(war: War) -> BoardFacts:
    facts: dict[str, object] = {"the phase": war.phase}
    for side, regions in war.regions_of.items():
        facts[f"the score of {side.title()}"] = war.score[side]
        for region in regions:
            held = war.holdings[region]._asdict().items()
            facts |= {f'"{kind}" in {region.title()}': number for kind, number in held}
    facts["the regions"] = listed(sorted(map(str.title, war.owner)))
    return {name: [value] for name, value in facts.items()}


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    if isinstance(value, list):
        return sorted(map(_folded, value))
    return fold(value) if isinstance(value, str) else value


_same_names = same_by(lambda value: _folded(to_builtins(value)))


def _by_name(merge: Reconciler) -> Reconciler:
    """Each account may give entries that the other leaves out."""

    def reconcile(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
        spelt = {fold(name): name for name in first}
        merged = dict(first)
        for typed, value in second.items():
            name = spelt.get(fold(typed), typed)
            merged[name] = merge(first[name], value) if name in first else value
        return merged

    return reconcile


def _same_announcement(first: Any, second: Any) -> Any:
    one, other = to_builtins(first), to_builtins(second)
    return replace(first, **_by_name(_same_names)(one, other))


RECONCILERS: dict[str, Reconciler] = {
    **dict.fromkeys(("setup", "position", "by", "region", "source", "to"), _same_names),
    "regions": _by_name(_same_announcement),
    "score": _by_name(_same_names),
}
