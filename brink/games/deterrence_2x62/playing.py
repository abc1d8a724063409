"""The taps of a game or a puzzle of Deterrence 2X62, and why some are not allowed."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from brink.games.app import Attempt, StepControls, not_open
from brink.games.deterrence_2x62.cards import icon_of, name_of, named
from brink.games.deterrence_2x62.coach import COACH
from brink.games.ring.app import city_tap
from brink.games.taps import SURE, Tap, Way, confirmed
from referee.deterrence_2x62.components import CITIES, RING
from referee.deterrence_2x62.legal import legal_moves, purchases
from referee.deterrence_2x62.record import (
    Attack,
    Build,
    Buy,
    Peace,
    Relocate,
    Shift,
    TableMove,
    Treaty,
)
from referee.deterrence_2x62.rules.declarations import readiness_requirements
from referee.deterrence_2x62.rules.moves import carry_out, check
from referee.deterrence_2x62.rules.requirement import unmet
from referee.deterrence_2x62.state import Table
from referee.play import PartialMove
from referee.record import Action, Superpower
from referee.words import capitalised, counted, side_name
from solver.deterrence_2x62.puzzles import TurnPuzzle


def task(table: Table, side: Superpower, _begun: PartialMove) -> str:
    left = f"{counted(table.actions_left, 'action')} left" if table.hands[side] else "no card"
    return f"{side_name(side)}: {left if table.actions_left else table.pending().task}"


def taps_for(action: Action) -> list[Tap]:
    match action:
        case Build():
            return [_in_hand(action), city_tap(action.city)]
        case Treaty():
            return [_in_hand(action), Tap("treaty", "Play it as a treaty instead")]
        case Relocate():
            move = Tap("move", "Move", then="Tap the city whose top card moves")
            return [
                move,
                city_tap(action.source, then="Tap the city that gets it"),
                city_tap(action.to),
            ]
        case Shift():
            shift = Tap("shift", "Shift", then="The end card of which line?")
            return [
                shift,
                line_tap(action.source, then="To the end of which?"),
                line_tap(action.to),
            ]
        case Buy():
            return [tap_to_buy(action)]
        case Attack():
            attack = Tap("attack", "Attack", then="Tap the city that fires", look="grave")
            return confirmed(action, attack, city_tap(action.source), warning="This attack wins.")
        case Peace():
            warning = "The game ends, and more points win."
            return confirmed(action, Tap("peace", "Peace", look="grave"), warning=warning)
    return [Tap("pass", "End the turn", look="main")]


def _in_hand(move: Build | Treaty) -> Tap:
    on = f"[data-hand={move.by}] [data-card='{move.card}']"
    label, then = f"Play {name_of(move.card)}", "Tap the city that gets it"
    return Tap(move.card, label, icon_of(move.card), on, then, "picture")


def line_tap(number: int, then: str = "") -> Tap:
    return Tap(str(number), f"Line {number}", on=f"[data-line='{number}']", then=then)


def tap_to_buy(buy: Buy) -> Tap:
    on = f"[data-market] [data-card='{buy.card}']" if buy.card else "[data-deck]"
    if buy.line:
        on = f"[data-line='{buy.line}']"
    words = str(buy)
    return Tap(words, capitalised(named(words)), icon_of(buy.card or "?"), on, look="picture")


def barred(table: Table, side: Superpower, _begun: PartialMove) -> Iterator[Way]:
    if table.result or table.mover != side or not table.actions_left:
        return
    for move in _conceivable(table, side):
        if reasons := _objections(table, move):
            yield taps_for(move), " ".join(reasons)
    yield from (([city_tap(city)], "First tap what to do there.") for city in RING.of[side])


def _conceivable(table: Table, side: Superpower) -> Iterator[TableMove]:
    yield from (Build(side, card, city) for card, city in product(table.hands[side], CITIES))
    if table.may_move and any(table.stacks[city] for city in RING.of[side]):
        yield from (Relocate(side, *cities) for cities in product(RING.of[side], repeat=2))
    yield from (Attack(side, city) for city in RING.of[side])
    yield Peace(side)
    yield from purchases(table.supply, side)


def _objections(table: Table, move: TableMove) -> list[str]:
    """What keeps every city from attacking is said once, and not with each city's own fault."""
    if isinstance(move, Attack) and (unready := unmet(readiness_requirements(table, move.by))):
        return unready
    faults = (each.word() for each in check(table, move) if not each.is_met)
    return list(islice(faults, None if isinstance(move, Peace) else 1))


def attempt(posed: TurnPuzzle, parts: Sequence[str]) -> Attempt:
    """The answer to any of the puzzles is a whole turn, which needs no confirming."""
    table, side = posed.table.copy(), posed.side

    def open_moves() -> dict[str, TableMove]:
        return {str(move): move for move in legal_moves(table) if move.by == side}

    for part in parts:
        if not (move := open_moves().get(part)):
            raise not_open(part)
        carry_out(table, move)
    ways = [
        ([tap for tap in taps_for(move) if tap.key != SURE], part)
        for part, move in open_moves().items()
    ]
    lacks = f"The turn is not over: it remains to {table.pending().task}."
    return Attempt(
        task(table, side, {}),
        table,
        ways,
        ", then ".join(parts),
        lacks=lacks if ways and not table.is_idle else "",
        barred=[*barred(table, side, {})],
    )


CONTROLS = StepControls(task, taps_for, barred, coach=COACH)
