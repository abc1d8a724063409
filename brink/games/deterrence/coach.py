"""Deterrence for a newcomer: its lessons, the opponent's threats, and what a hit has shown."""

from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from brink.games.coaching import Alert, Choice, Coach, Lesson
from brink.games.deterrence.picture import piece_icon
from brink.games.drawing.picture import Arrow, Badge, Overlay
from brink.games.ring.wording import opponent
from referee.deterrence.arsenal import defence, interceptors, retaliations, strength, wealth
from referee.deterrence.components import (
    COMMAND_CENTRES,
    LAST_CONSTRUCTION,
    PIECES,
    RING,
    City,
    a_piece,
    some,
)
from referee.deterrence.game import GAME
from referee.deterrence.play import Attack, Detente, Redraw
from referee.deterrence.record import Attack as AttackMove
from referee.deterrence.record import Build, DeterrenceMove, DeterrenceRecord, Treaty
from referee.deterrence.rules.ending import describe_retaliator
from referee.deterrence.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import listed, percent, side_name, title
from solver import solve
from solver.deterrence.questions.defend import Danger, DefendAnswer

_Matters = Callable[[Choice[Table]], bool]
_ICONS = {piece: piece_icon(piece) for piece in PIECES} | {
    "marks": piece_icon(("missile", "range"))
}
_SECONDS_FOR_A_THREAT = 5


def _lesson(
    heading: str, text: str, matters: _Matters, *, is_pressing: bool = False
) -> Lesson[Table]:
    return Lesson(heading, Markup(text).format_map(_ICONS), matters, is_pressing)


def _from_round(number: int) -> _Matters:
    return lambda it: it.state.constructions // 2 + 1 >= number


def _after_a_draw(from_round: int) -> _Matters:
    return lambda it: bool(it.begun) and _from_round(from_round)(it)


LESSONS = (
    _lesson(
        "How to win",
        "Make an attack that gets through and is not answered, or have more money if no war "
        "comes. In each turn you draw three pieces, and hide one in a city of yours.",
        lambda it: not it.begun,
    ),
    _lesson(
        "The pieces",
        "{missile} Missiles attack. {antimissile} An antimissile stops one. {range} Ranges aim "
        "them. {command} A command lets a city attack. {money} Money wins if no war comes.",
        _after_a_draw(1),
    ),
    _lesson(
        "Spies",
        "Both sides see every draw, and the other side's spy sees one of the two pieces that were "
        "not kept. A split piece such as {marks} is one of those that it shows.",
        _from_round(2),
    ),
    _lesson(
        "Aim",
        "Each {range} range moves a city's aim one city along the arrows, so an inner city needs "
        "two to reach the enemy. All its ranges count. Its target is named under its pieces.",
        _after_a_draw(2),
    ),
    _lesson(
        "Treaties",
        "Before a draw you may give up a missile or an antimissile as a treaty, three times in a "
        "game. A side with fewer treaties than the other may not attack.",
        lambda it: _from_round(3)(it) or bool(it.state.treaties[OPPONENT[it.side]]),
    ),
    _lesson(
        "The centres",
        "Two or more count one extra: {missile} in an Attack city, {antimissile} in Defence, "
        "{money} in Financial. A Command city needs no {command} to attack, and each one there "
        "stops a missile.",
        _after_a_draw(3),
    ),
    _lesson(
        "Attacking",
        "You need four pieces in each city. One with a {command} fires its {missile}, and hits if "
        "they outnumber the target's {antimissile}. The USSR attacks before it draws, the USA "
        "after it builds.",
        _from_round(4),
    ),
    _lesson(
        "Counter-espionage",
        "Twice in a game you may choose which piece the spy sees, to leave it in doubt about the "
        "one that you keep. Tap Counter-spy before you choose.",
        _after_a_draw(4),
    ),
    _lesson(
        "Retaliation",
        "After a hit, one city fires back: the one that was hit, or a neighbour that has a "
        "{command} or is a Command city. If that gets through, the attacker loses.",
        _from_round(5),
    ),
    _lesson(
        "The end at 40",
        "The game ends when 40 pieces have been built, 20 by each side. The side with more "
        "{money} money then wins, and a tie goes to the USSR.",
        _from_round(6),
    ),
    _lesson(
        "Three alike",
        "If you keep one of three alike, the other side knows what it is. You may put them back "
        "and draw again.",
        lambda it: it.offers(Redraw),
        is_pressing=True,
    ),
    _lesson(
        "Détente",
        "With six pieces in each of its cities, a side may declare Détente when it could attack. "
        "That ends the game at once, and more {money} money wins.",
        lambda it: _from_round(14)(it) or it.offers(Detente),
    ),
    _lesson(
        "One shot",
        "An attack ends the game: you lose if it is stopped, or if a retaliation gets through. "
        "Count every split piece as the worst that it can be.",
        lambda it: it.offers(Attack),
        is_pressing=True,
    ),
)


def standing(table: Table, side: Superpower) -> str:
    money = sum(wealth(city, table.arsenal(city).money) for city in RING.of[side])
    own, other = (len(table.treaties[each]) for each in (side, OPPONENT[side]))
    has = f"Your money {money}, treaties {own} to {other}"
    return f"Built {table.constructions} of {LAST_CONSTRUCTION} · {has}"


def news(turn: Sequence[DeterrenceMove]) -> Markup:
    return Markup(" ").join(map(_told, turn))


def _told(move: DeterrenceMove) -> str:
    who = f"The {side_name(move.by)}"
    match move:
        case Build():
            drew = Markup().join(_ICONS[piece] for piece in move.drew if piece)
            saw = "was shown" if move.counter_espionage else "saw"
            spied = Markup(" Your spy {} {}.").format(saw, _ICONS[move.spied]) if move.spied else ""
            built = Markup("{} drew {} and built in {}.{}")
            return built.format(who, drew, title(move.city), spied)
        case Treaty():
            gave = Markup("{} gave up {} in {} as a treaty.")
            return gave.format(who, _ICONS[move.piece], title(move.city))
    return GAME.describe(move)


def hit(view: DeterrenceRecord, side: Superpower) -> Alert | None:
    """An attacker shows its missiles and ranges, so a view names them and the target."""
    attack = view.moves[-1] if view.moves else None
    if not (isinstance(attack, AttackMove) and attack.target and attack.missiles):
        return None
    table, source, target = GAME.replay(view), attack.source, attack.target
    ranges = next(n for n in range(len(RING.cities)) if RING.aim(source, n) == target)
    shown = [some(attack.missiles, "missile"), some(ranges, "range")]
    shown += ["a command"] * (source not in COMMAND_CENTRES)
    fired = strength(source, attack.missiles)
    stopped = defence(target, interceptors(target, table.arsenal(target)))
    blow = f"{title(source)} showed {listed(shown)}: strength {fired} against your {stopped}."
    rule = "Fire back from one city. If that gets through, you win."
    return Alert(
        f"{title(target)} is hit.",
        " ".join([blow, rule, *_answers(table, target)]),
        Overlay(
            arrows=[Arrow(source, target, f"{fired} v {stopped}", "bad")],
            badges=[Badge(target, "hit", "bad")],
        ),
    )


def _answers(table: Table, target: City) -> Iterator[str]:
    able = {answer.source: answer for answer in retaliations(table.arsenals(), target)}
    for city in RING.retaliators(target):
        if answer := able.get(city):
            yield f"{title(city)} can fire at {title(answer.target)}, strength {answer.strength}."
        else:
            yield describe_retaliator(table, city, target)


def threat(view: DeterrenceRecord, side: Superpower) -> Alert | None:
    """The first danger that `defend` lists, which needs the least luck."""
    answer = solve("defend", view, side=side, time_limit=_SECONDS_FOR_A_THREAT)
    assert isinstance(answer, DefendAnswer)
    if not (turn := answer.next_turn) or not turn.dangers:
        return None
    danger = turn.dangers[0]
    text = f"The {opponent(side)} can win next turn {_how(danger, answer.worlds)}."
    if not (danger.source and danger.target):
        return Alert("Danger.", text)
    remedy = "Look for antimissiles, a retaliation or a treaty."
    if turn.add and turn.minimum == 1:
        remedy = f"An antimissile in {title(*turn.add)} would stop every attack."
    arrow = Arrow(danger.source, danger.target, "threat", "risky")
    return Alert("Danger.", f"{text} {remedy}", Overlay(arrows=[arrow]))


def _how(danger: Danger, worlds: int) -> str:
    parts = ["on money"]
    if danger.source and danger.target:
        parts = [f"by attacking {title(danger.target)} from {title(danger.source)}"]
    if danger.piece:
        parts.append(f"if it draws {a_piece(danger.piece)}")
    if danger.wins < worlds:
        parts.append(f"in {percent(danger.wins / worlds, 0)} of the ways that its pieces can lie")
    return ", ".join(parts)


COACH = Coach(lessons=LESSONS, standing=standing, news=news, alert=hit, threat=threat)
