"""The taps of a game of Deterrence, and why some are not allowed."""

from collections.abc import Iterator
from itertools import product

from markupsafe import Markup
from msgspec.structs import replace

from brink.games.app import StepControls
from brink.games.deterrence.coach import COACH
from brink.games.deterrence.picture import piece_icon
from brink.games.ring.app import city_tap
from brink.games.taps import Tap, Way, confirmed
from referee.deterrence import record
from referee.deterrence.components import CITIES, RING, WEAPONS, Piece
from referee.deterrence.game import GAME
from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    Draw,
    Pass,
    Place,
    Redraw,
    Retaliate,
    Treaty,
)
from referee.deterrence.record import DeterrenceMove, read_piece
from referee.deterrence.rules.ending import attack_obstacles
from referee.deterrence.state import AFTER_BUILD, Table
from referee.errors import Illegal
from referee.play import PartialMove
from referee.record import Action, Superpower
from referee.words import side_name, title

_WHEN_TO_DECLARE = {
    "ussr": "The USSR attacks or declares Détente first thing in its turn, before any treaty.",
    "usa": "The USA attacks or declares Détente at the end of its turn, after its build.",
}


def task(table: Table, side: Superpower, begun: PartialMove) -> str:
    if begun:
        return "Keep one of " + _drawn(begun)
    if table.phase.retaliator:
        return f"{side_name(side)}: you are hit"
    if _has_built(table, side):
        return "USA: declare, or end the turn"
    return f"{side_name(side)}: your turn"


def _has_built(table: Table, side: Superpower) -> bool:
    return side == "usa" and table.phase is AFTER_BUILD["usa"]


def seen(begun: PartialMove) -> str:
    return "drew " + _drawn(begun)


def _drawn(begun: PartialMove) -> Markup:
    return Markup().join(piece_icon(read_piece(piece)) for piece in begun["drew"])


def taps_for(action: Action) -> list[Tap]:
    match action:
        case Place(spied=None):
            return [_piece(action.placed, "Tap the city that gets it"), city_tap(action.city)]
        case Place(spied=shown) if shown:
            return [
                Tap("counter", "Counter-spy", then="Which do you keep?", look="quiet"),
                _piece(action.placed, "Which is the spy shown?"),
                _piece(shown, f"Tap the city that gets the {action.placed}"),
                city_tap(action.city),
            ]
        case Treaty(city, space, piece):
            on = f"[data-city={city}] [data-space='{space}']"
            return [
                Tap("treaty", "Treaty", then="Tap the city that gives up a piece"),
                city_tap(city, then="Which piece do you give up?"),
                Tap(f"{city}-{space}", f"Line {space}", piece_icon(piece), on),
            ]
        case Attack(source):
            attack = Tap("attack", "Attack", then="Tap the city that fires", look="grave")
            warning = "If it is stopped or answered, you lose."
            return confirmed(action, attack, city_tap(source), warning=warning)
        case Retaliate(source):
            # A plain city tap has no button on a phone, which would leave only Concede.
            button = city_tap(source, f"Fire from {title(source)}")
            return [replace(button, on=f".city{button.on}", look="main")]
        case Detente():
            warning = "The game ends, and more money wins."
            return confirmed(action, Tap("detente", "Détente", look="grave"), warning=warning)
        case Concede():
            concede = Tap("concede", "Concede", look="quiet")
            return confirmed(action, concede, warning="You lose the game.")
    labels = {Draw(): "Draw three pieces", Redraw(): "Draw again", Pass(): "End the turn"}
    return [Tap(action.do, labels[action], look="plain" if action == Redraw() else "main")]


def _piece(piece: Piece, then: str) -> Tap:
    return Tap(piece, title(piece), piece_icon(piece), then=then)


def barred(table: Table, side: Superpower, begun: PartialMove) -> Iterator[Way]:
    for action, reason in _objections(table, side, begun):
        if reason:
            yield taps_for(action), reason
    if begun:
        yield from (([city_tap(city)], "First tap the piece to keep.") for city in RING.of[side])


def _objections(
    table: Table, side: Superpower, begun: PartialMove
) -> Iterator[tuple[Action, str | None]]:
    if begun:
        first, second, third = drew = tuple(map(read_piece, begun["drew"]))
        for piece, city in product(drew, CITIES):
            if city not in table.roomy_cities(side):
                build = record.Build(side, (first, second, third), piece, city, None)
                yield Place(piece, city), _objection(table, build)
    elif not table.phase.retaliator:
        yield from _declarations(table, side)
        yield from _treaties(table, side) if not _has_built(table, side) else ()


def _declarations(table: Table, side: Superpower) -> Iterator[tuple[Action, str | None]]:
    """The rules stop at the first fault, but a learner wants to know all that an attack lacks."""
    untimely = None if side in table.phase.declarers else _WHEN_TO_DECLARE[side]
    in_time = table.copy()
    in_time.phase = AFTER_BUILD["usa"]
    obstacles = " ".join(text for _, text in attack_obstacles(table, side))
    for city in RING.of[side]:
        yield Attack(city), untimely
        yield Attack(city), obstacles or _objection(in_time, Attack(city).as_move(side))
    yield Detente(), untimely
    yield Detente(), _objection(in_time, Detente().as_move(side))


def _treaties(table: Table, side: Superpower) -> Iterator[tuple[Action, str | None]]:
    for city in RING.of[side]:
        weapons = (
            Treaty(city, space, piece)
            for space in range(1, len(table.cities[city]) + 1)
            for piece in table.marks_at(city, space) & WEAPONS
        )
        if treaty := next(weapons, None):
            yield treaty, _objection(table, treaty.as_move(side))
        else:
            yield Treaty(city, 1, "missile"), f"{title(city)} has no missile or antimissile."


def _objection(table: Table, move: DeterrenceMove) -> str | None:
    try:
        GAME.play(table.copy(), [move])
    except Illegal as illegal:
        return illegal.message
    return None


CONTROLS = StepControls(task, taps_for, barred, coach=COACH, seen=seen)
