"""From a draft to an order of the record, if it says all that an order needs."""

from collections import Counter

from msgspec import convert

from brink.games.three_phase_war.thread.grammar import ALL, GUARDS, UNITS, Doubt, Draft
from referee.three_phase_war.components import ASSETS
from referee.three_phase_war.record import Build, Order, Relocate, WarMove
from referee.three_phase_war.rules.orders import FORCES
from referee.three_phase_war.state import War


def order_from(draft: Draft, side: str, war: War) -> Order | None:
    """None for an order to send or build nothing."""
    verb = draft.verb
    if verb is None and war.phase == "pre-nuclear" and any(n for _, n in draft.assets):
        verb = "build"
    if verb is None:
        raise Doubt("no-verb")
    if draft.number == 0:
        return None
    if draft.region is None or (verb == "relocate" and draft.source is None):
        raise Doubt("no-route" if verb == "relocate" else "no-region")
    if verb == "build":
        return _build(draft, side, draft.region)
    if verb == "relocate" and draft.source:
        if any(asset != "population" for asset, _ in draft.assets):
            raise Doubt("tangled")
        if draft.number is None or draft.number == ALL:
            raise Doubt("no-count")
        return Relocate(side, draft.source, draft.region, draft.number)
    # In "2 defend Hills, 1 goes to Delta" the last is hardly sent to guard the enemy.
    if verb in GUARDS and draft.is_continued and war.owner[draft.region] != side:
        raise Doubt("no-verb")
    fields = {"by": side, "do": verb, "region": draft.region, "count": _sent(draft, side, war)}
    order: Order = convert(fields | _target(draft), WarMove)
    return order


def _build(draft: Draft, side: str, region: str) -> Build | None:
    built: Counter[str] = Counter()
    for asset, number in draft.assets or [("", None)]:
        if asset not in ASSETS[1:] or built[asset]:
            raise Doubt("no-facility")
        if number is None:
            raise Doubt("no-count")
        built[asset] = number
    return Build(side, region, **built) if built.total() else None


def _sent(draft: Draft, side: str, war: War) -> int:
    is_ahead = UNITS[draft.verb or ""] not in ("squadrons", FORCES[war.phase].sent)
    # Before their phase, "defend" and "strike" may well be meant for squadrons.
    if is_ahead and not draft.unit:
        raise Doubt("no-unit")
    if draft.source and war.owner[draft.source] != side:
        raise Doubt("tangled")
    if draft.number != ALL:
        return draft.number or 1
    if is_ahead or not draft.unit:
        raise Doubt("no-count")
    return war.forces(side, war.phase) or 1


def _target(draft: Draft) -> dict[str, str]:
    named = {asset for asset, _ in draft.assets}
    if draft.verb == "launch":
        named = {asset if asset == "population" else "facilities" for asset in named}
    elif draft.verb != "bomb":
        if named:
            raise Doubt("tangled")
        return {}
    if len(named) != 1 or (draft.verb == "bomb" and "facilities" in named):
        raise Doubt(f"no-{draft.verb}-target")
    return {"target": named.pop()}
