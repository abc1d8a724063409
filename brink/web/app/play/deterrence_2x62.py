"""The taps that make each move of Deterrence 2X62."""

from brink.games.ring.icons import card_icon
from brink.web.app.taps import Tap, city_tap, confirmed
from referee.deterrence_2x62.record import Attack, Build, Buy, Peace, Relocate, Shift, Treaty
from referee.deterrence_2x62.state import Table
from referee.play import Actor
from referee.record import Action
from referee.words import counted


def task(table: Table, _actor: Actor | None) -> str:
    if not table.actions_left:
        return table.pending().task
    return (
        f"{counted(table.actions_left, 'action')} left" if table.hands[table.mover] else "no card"
    )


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
    return Tap(words, words[0].upper() + words[1:], card_icon(buy.card or "?"), on, look="picture")
