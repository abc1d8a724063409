"""Deterrence 2X62 for a newcomer: its lessons, and the opponent's threats."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from brink.games.coaching import Alert, Choice, Coach, Lesson
from brink.games.deterrence_2x62.cards import MEANINGS
from brink.games.drawing.picture import Arrow, Overlay
from brink.games.ring.picture import token_icon
from referee.deterrence_2x62.components import (
    FIXED,
    ICON_ORDER,
    LAST_TURN,
    TREATY,
    UNSEEN,
    card_name,
)
from referee.deterrence_2x62.deal import Deal
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import FinishedTurn, winning_declarations
from referee.deterrence_2x62.record import (
    Attack,
    Buy,
    Record2X62,
    Relocate,
    Shift,
    TableMove,
    describe_move,
    describe_turn,
)
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import listed, side_name, title

_Matters = Callable[[Choice[Table]], bool]
_ICONS = dict(zip(MEANINGS, map(token_icon, ICON_ORDER, MEANINGS), strict=True))


def _lesson(
    heading: str, text: str, matters: _Matters, *, is_pressing: bool = False
) -> Lesson[Table]:
    return Lesson(heading, Markup(text).format_map(_ICONS), matters, is_pressing)


def _from_turn(turn: int) -> _Matters:
    return lambda it: (it.state.turn or 0) >= turn


def _holds(icon: str) -> _Matters:
    """From the side's second turn on, as the first is busy enough."""
    return lambda it: _from_turn(3)(it) and icon in "".join(it.state.hands[it.side])


def _may_play(choice: Choice[Table]) -> bool:
    return choice.state.actions_left > 0


LESSONS = (
    _lesson(
        "How to win",
        "Make an attack that cannot be stopped or answered, or have more points after turn 23. "
        "Tap a card, then a city of yours. Most turns play two, on different cities.",
        _may_play,
    ),
    _lesson(
        "The icons",
        "{missile} Missiles attack. {battery} A battery stops one. "
        "{range} Ranges aim them. {command} A command lets the city attack. {investment} "
        "Investments score.",
        lambda _: True,
    ),
    _lesson(
        "Buying",
        "You end your turn by taking cards until you hold four. They cost nothing. The other side "
        "sees those that you take face up.",
        lambda it: it.offers(Buy),
    ),
    _lesson(
        "Points",
        "Each {investment} investment scores a point, and every three in one city score one more. "
        "A tie goes to the USSR.",
        lambda it: _from_turn(3)(it) and not _may_play(it),
    ),
    _lesson(
        "Aim",
        "Each {range} range moves a city's aim one city along the arrows, so an inner city needs "
        "two to reach the enemy. All its ranges count. Its target is named under its cards.",
        lambda it: _from_turn(3)(it) and _may_play(it),
    ),
    _lesson(
        "Attacking",
        "You need two cards in each of your cities, and no treaty on the table. The city that "
        "fires needs a {command}, and more {missile} than its target has {battery}.",
        _from_turn(4),
    ),
    _lesson(
        "Retaliation",
        "You may not attack if a retaliation would get through. The city that is hit fires back, "
        "and so does each neighbour with a {command}. So your {missile} protect you too.",
        _from_turn(5),
    ),
    _lesson(
        "Moving a card",
        "Before your first action you may move the top card of a city to its neighbour, for "
        "free. A card with {fixed} is fixed, and never moves.",
        lambda it: it.offers(Relocate) and (_from_turn(5)(it) or _holds(FIXED)(it)),
    ),
    _lesson(
        "The lines of the market",
        "In General Mode only the card at the right end of a line is for sale. In place of moving "
        "a card, you may shift one of those to the end of another line.",
        lambda it: it.offers(Shift) and _from_turn(7)(it),
    ),
    _lesson(
        "Treaties",
        "A card with {treaty} may be played as a treaty instead. While there is one on the "
        "table, nobody may attack. One played against the other side's cancels it, and both go.",
        lambda it: _may_play(it) and (_holds(TREATY)(it) or any(it.state.treaties.values())),
        is_pressing=True,
    ),
    _lesson(
        "Peace",
        "With three treaties and more {investment} investments than the other side, you may "
        "declare peace. That ends the game, and more points win, bonuses included.",
        lambda it: _from_turn(11)(it) or max(it.state.treaties.values()) > 1,
    ),
    _lesson(
        "The end",
        "The USA's last turn is number 22. The USSR then has one action, and the points are "
        "counted.",
        _from_turn(LAST_TURN - 4),
    ),
    _lesson(
        "A winning attack",
        "Attack is open to you only when it wins.",
        lambda it: it.offers(Attack),
        is_pressing=True,
    ),
)


def standing(table: Table, side: Superpower) -> str:
    other = OPPONENT[side]
    points = f"points {table.score(side)} to {table.score(other)}"
    treaties = f"treaties {table.treaties[side]} to {table.treaties[other]}"
    return f"Turn {table.turn} of {LAST_TURN} · Your {points}, {treaties}"


def news(turn: Sequence[TableMove]) -> str:
    """In one sentence, with the purchases together."""
    subject = f"The {side_name(turn[0].by)} "
    plays = (describe_move(move) for move in turn if not isinstance(move, Buy))
    deeds = [text.removeprefix(subject).removesuffix(".") for text in plays]
    if bought := [card_name(move.card or UNSEEN) for move in turn if isinstance(move, Buy)]:
        deeds.append(f"buys {listed(bought)}")
    return f"{subject}{listed(deeds)}."


def threat(view: Record2X62, side: Superpower) -> Alert | None:
    """A declaration that would win if the side did no more, first by the cards that it has seen."""
    idle, enemy = after_passing(GAME.replay(view)), OPPONENT[side]
    if idle.result:
        return None
    if win := next(winning_declarations(idle), None):
        means = describe_turn(win.moves[:-1])
        return _danger(win, f". It only has to {means}" if win.moves[1:] else "")
    if UNSEEN not in idle.hands[enemy]:
        return None
    # Only one card can be played before a declaration, so a hand of them all tries each in turn.
    idle.hands[enemy] = tuple(Deal.of(view).unnamed)
    win = next(winning_declarations(idle), None)
    return win and _danger(win, ", if it holds the right card")


def _danger(win: FinishedTurn, proviso: str) -> Alert:
    can = f"The {side_name(win.table.mover)} can win next turn"
    if not win.table.salvos:
        return Alert("Danger.", f"{can} by a peace{proviso}. A treaty cancels one of its own.")
    strike = win.table.salvos[0]
    attack = f"by attacking {title(strike.target)} from {title(strike.source)}"
    return Alert(
        "Danger.",
        f"{can} {attack}{proviso}. Look for batteries, a retaliation or a treaty.",
        Overlay(arrows=[Arrow(strike.source, strike.target, "threat", "risky")]),
    )


COACH = Coach(lessons=LESSONS, standing=standing, news=news, threat=threat)
