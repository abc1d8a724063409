"""Moves and choices in words."""

from contextlib import suppress

from msgspec.structs import asdict

from referee.errors import Illegal
from referee.record import AnyMove
from referee.three_phase_war.components import BUDGET
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.language import ENGLISH, Event
from referee.three_phase_war.record import Build, Commit, Order, Resolve
from referee.three_phase_war.rules.master import carry_out, faces_in, faults_in, uncommitted
from referee.three_phase_war.rules.orders import FORCES, forces_left
from referee.three_phase_war.state import War
from referee.words import counted, listed, side_name

_LAST_EVENTS_SHOWN = 12


def event_of(order: Order) -> Event:
    built = {"built": order.built} if isinstance(order, Build) else {}
    return Event(order.do, **asdict(order), **built)


def describe_move(move: AnyMove) -> str | None:
    match move:
        case Order():
            return ENGLISH.say(event_of(move))
        case Commit():
            return f"The game master publishes the hash {move.hash} for the {move.phase} phase."
        case Resolve():
            dice = "its seed" if move.dice is None else "no dice"
            if move.dice:
                faces = " ".join(str(face or "?") for face in move.dice)
                dice = f"the {'dice' if move.dice[1:] else 'die'} {faces}"
            return f"The game master resolves the {move.phase} phase with {dice}."
    return None


def choices(war: War, move: AnyMove) -> list[str]:
    """What could have been done in place of `move`."""
    if war.result:
        return ["Nothing follows the end of the game."]
    if isinstance(move, Resolve) and move.phase == war.phase:
        return _true_account(war, move)
    lines = _orders_left(war, move.by) if move.by in war.playing else []
    if isinstance(move, Commit) and (phases := uncommitted(war)):
        lines.append(
            f"The game master could publish a new hash for the {listed(phases, 'or')} phase."
        )
    return [*lines, f"The game master could resolve the {war.phase} phase."]


def _orders_left(war: War, side: str) -> list[str]:
    options = []
    if war.phase == "pre-nuclear":
        own = war.regions_of[side]
        spare = [f"{n} from {r}" for r in own if (n := war.holdings[r].population - 1) > 0]
        if spare:
            options.append(f"move agglomerations between its regions: up to {listed(spare)}")
        if (money := BUDGET - war.spent[side]) > 0:
            facilities = counted(money, "facility", "facilities")
            options.append(f"build up to {facilities} in {listed(own, 'or')}")
    for phase in war.phases_left:
        if left := forces_left(war, side, phase):
            ahead = "" if phase == war.phase else f", ahead of the {phase} phase"
            options.append(f"give orders to {ENGLISH.counted(left, FORCES[phase].sent)}{ahead}")
    lines = [f"{side_name(side)} could {option}." for option in options]
    return lines or [f"{side_name(side)} had no order left to give."]


def _true_account(war: War, move: Resolve) -> list[str]:
    """What the dice did where the announcement is wrong, or else how the phase ran last."""
    after = war.copy()
    events = after.events = []
    with suppress(Illegal):
        carry_out(after, Dice(faces_in(war, move)))
        regions = {name for name, said in move.regions.items() if faults_in(after, name, said)}
        sides = {side for side, points in move.score.items() if points != after.score[side]}
        if regions or sides:
            return _account_of(war, events, regions, sides)
    lines = [ENGLISH.say(event) for event in events[-_LAST_EVENTS_SHOWN:]]
    if earlier := len(events) - len(lines):
        lines.insert(0, f"After {counted(earlier, 'earlier step')}, the dice as given run thus.")
    return lines


def _account_of(before: War, events: list[Event], regions: set[str], sides: set[str]) -> list[str]:
    lines = [
        ENGLISH.format("Before the dice, {} has: {}.", region, holding)
        for region, holding in before.holdings.items()
        if region in regions
    ]
    lines += [
        ENGLISH.format("Before the dice, {} has {:points}.", side, points)
        for side, points in before.score.items()
        if side in sides
    ]
    # A side's score turns on its own regions, and on those that it sent anything against.
    concerned = regions | {region for side in sides for region in before.regions_of[side]}
    concerned |= {_about(event, "region") for event in events if _about(event, "side") in sides}
    return lines + [ENGLISH.say(event) for event in events if _about(event, "region") in concerned]


def _about(event: Event, fact: str) -> str:
    """The region or the side that an event concerns, if any."""
    name: str = event.facts.get("purpose", event).facts.get(fact, "")
    return name
