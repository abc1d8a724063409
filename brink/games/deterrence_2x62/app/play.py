"""The taps that make each move of Deterrence 2X62, in a game or in a puzzle."""

from collections.abc import Sequence
from typing import Any

from brink.games.app import Attempt, not_open
from brink.games.ring.app import city_tap
from brink.games.ring.picture import card_icon
from brink.games.taps import SURE, Tap, confirmed
from referee.deterrence_2x62.legal import legal_moves
from referee.deterrence_2x62.record import Attack, Build, Buy, Peace, Relocate, Shift, Treaty
from referee.deterrence_2x62.rules.moves import carry_out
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
            return [_in_hand(action), Tap("treaty", "As a treaty")]
        case Relocate():
            move = Tap("move", "Move", then="Tap the city whose top card moves.")
            return [
                move,
                city_tap(action.source, then="Tap the city that gets it."),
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
            attack = Tap("attack", "Attack", then="Tap the city that fires.", look="grave")
            return confirmed(action, attack, city_tap(action.source))
        case Peace():
            return confirmed(action, Tap("peace", "Peace", look="grave"))
    return [Tap("pass", "End the turn", look="main")]


def _in_hand(move: Build | Treaty) -> Tap:
    on = f"[data-hand={move.by}] [data-card='{move.card}']"
    return Tap(
        move.card,
        f"Play {move.card}",
        card_icon(move.card),
        on,
        "Tap the city that gets it.",
        "picture",
    )


def line_tap(number: int, then: str = "") -> Tap:
    return Tap(str(number), f"Line {number}", on=f"[data-line='{number}']", then=then)


def tap_to_buy(buy: Buy) -> Tap:
    on = f"[data-market] [data-card='{buy.card}']" if buy.card else "[data-deck]"
    if buy.line:
        on = f"[data-line='{buy.line}']"
    words = str(buy)
    return Tap(words, capitalised(words), card_icon(buy.card or "?"), on, look="picture")


def attempt(posed: TurnPuzzle, parts: Sequence[str]) -> Attempt:
    """The answer to any of the puzzles is a whole turn, which needs no confirming."""
    table = posed.table.copy()

    def open_moves() -> dict[str, Any]:
        return {str(move): move for move in legal_moves(table) if move.by == posed.side}

    for part in parts:
        if not (move := open_moves().get(part)):
            raise not_open(part)
        carry_out(table, move)
    ways = [
        ([tap for tap in taps_for(move) if tap.key != SURE], part)
        for part, move in open_moves().items()
    ]
    return Attempt("Play the whole turn.", table, ways, ", then ".join(parts))
