"""The interface between one game and the browser app, which itself names no game."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from msgspec import Struct

from brink.games.drawing.overlay import NOTHING, Overlay
from brink.games.editor import PositionEditor
from brink.games.taps import Tap, Way, Wizard
from referee.errors import Unreadable
from referee.play import PartialMove
from referee.reading.spelling import quoted
from referee.record import Action, AnyRecord, Superpower

if TYPE_CHECKING:
    from starlette.routing import Route

    from brink.document.model import Document
    from solver.deadline import Deadline


class Variant(Struct, frozen=True):
    """One of the record's `options` that a new game is asked for. The first value is the usual."""

    option: str
    question: str
    labels: Mapping[str, str]


class PlayControls(Struct, frozen=True):
    """How a seat plays. `task` is the heading for the side to act, given its view's state.

    `seen` tells the other side of a partial move, after "Waiting for the USA, who".
    """

    goal: str
    task: Callable[[Any, Superpower, PartialMove], str]
    taps_for: Callable[[Action], list[Tap]]
    seen: Callable[[PartialMove], str] = lambda _: ""


class RecorderControls(Struct, frozen=True):
    """How a game is recorded by taps. `compose` spells the next line, given a record and state.

    `opening` gives the lines that begin a record with these options.
    """

    compose: Callable[[Any, Any, Wizard], str]
    opening: Callable[[Mapping[str, str]], list[str]] = lambda _: []


class Attempt(Struct, frozen=True):
    """An answer to a puzzle, so far. `ways` lead to a further part; with none, it is complete."""

    advice: str
    state: Any
    ways: Sequence[Way]
    text: str
    overlay: Overlay = NOTHING


# How one kind of puzzle is answered: it takes a puzzle and the parts tapped so far.
PuzzleControls = Callable[[Any, Sequence[str]], Attempt]


def not_open(part: str) -> Unreadable:
    return Unreadable(f"{quoted(part)} is not open in this puzzle")


class OddsPanel(Struct, frozen=True):
    """A form under a ruling that asks about the move shown. `answer` gets the record up to there.

    A tap on the board chooses in the form's `select`, by the attribute in its `data-taps`.
    """

    summary: str
    fields: Callable[[], Markup]
    answer: Callable[[AnyRecord, Mapping[str, str], "Deadline"], "Document"]


class OwnScreens(Struct, frozen=True):
    """Screens that only this game has, offered on the first page by `title` and `summary`.

    The first is at `path`, and an unfinished record NAME.json goes on at `path`/NAME. A handler
    names the folder of its templates in `page(template, __package__)`.
    """

    path: str
    title: str
    summary: str
    routes: Sequence["Route"]


class GameApp(Struct, frozen=True, kw_only=True):
    """What a game brings to the app. It is offered on each screen that it has a part for."""

    variants: Sequence[Variant] = ()
    play: PlayControls | None = None
    recorder: RecorderControls | None = None
    editor: PositionEditor[Any] | None = None
    puzzles: Mapping[str, PuzzleControls] = {}
    odds: OddsPanel | None = None
    screens: OwnScreens | None = None
    # For a newcomer, on the first page.
    welcome: Callable[[], Markup] = Markup
