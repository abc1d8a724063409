"""What the drawings of both Deterrence games share: pieces, cards, the ring and the missiles."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from math import ceil, cos, sin, sqrt, tau
from typing import Any, NamedTuple

from markupsafe import Markup

from brink.document.templates import fill, macro, part
from brink.games.drawing.picture import NOTHING, Overlay, Parts, Picture
from brink.games.ring.wording import describe_targets
from referee.game import StateT
from referee.ring import Ring, Salvo
from referee.words import title

# Pieces and cards go by the letters that both games use, and need no style sheet.
_CARD_WIDTH, _CARD_HEIGHT = 40, 56
_RADIUS = 14

_token, _card, _alone = (
    part(__package__, "icons.html", name) for name in ("token", "card", "alone")
)
_aim, _flights, _overlay, _banner = (
    macro(__package__, "ring_parts.html", name) for name in ("aim", "flights", "overlay", "banner")
)
# The ring is upright, and a unit is a pixel on a phone.
WIDTH = 366
CITY_WIDTH, CITY_HEIGHT = 155, 106
_TOP, _GAP, _BOTTOM = 34, 15, 20
_SPACES_IN_A_ROW = 5
TO_MOVE = "to move"


def token(letters: Sequence[str]) -> Markup:
    """A disc 28 wide, about the origin. With several letters it is split, a slice for each."""
    share = tau / len(letters)
    edges = [tau * 3 / 8 + share * at for at in range(len(letters) + 1)]
    slices = (
        (letter, _polar(start, _RADIUS), _polar(end, _RADIUS), _polar(start + share / 2, 7))
        for letter, start, end in zip(letters, edges, edges[1:], strict=False)
    )
    return _token(tuple(slices))


def card_face(letters: str) -> Markup:
    """A card 40 by 56, about the origin, with its icons in as few columns as will do."""
    columns = 1 if len(letters) <= 2 else ceil(sqrt(len(letters) / 1.5))
    rows = max(1, ceil(len(letters) / columns))
    size = min((_CARD_WIDTH - 3) / columns, (_CARD_HEIGHT - 4) / rows, 30)

    def centre(at: int) -> tuple[float, float]:
        row, column = divmod(at, columns)
        in_row = min(columns, len(letters) - row * columns)
        return round((column - (in_row - 1) / 2) * size, 1), round((row - (rows - 1) / 2) * size, 1)

    icons = tuple((token(letter), centre(at)) for at, letter in enumerate(letters))
    return _card(icons, round(size / 29, 2), letters == "?")


def token_icon(letters: Sequence[str], label: str) -> Markup:
    """A `token` as an element of its own, as high as a line of text unless it is styled."""
    return _alone(token(letters), 30, 30, label)


def card_icon(letters: str, name: str = "") -> Markup:
    """A card as an element of its own. "?" lies face down."""
    label = "an unseen card" if letters == "?" else name or letters
    return _alone(card_face(letters), _CARD_WIDTH + 2, _CARD_HEIGHT + 2, label)


def _polar(angle: float, radius: float) -> str:
    return f"{radius * cos(angle):.1f} {radius * sin(angle):.1f}"


class Point(NamedTuple):
    """A place on the drawing."""

    x: float
    y: float


class Course(NamedTuple):
    """An arrow: its line and its head as SVG paths, and the middle of its label."""

    line: str
    head: str
    label: Point


class Layout:
    """Where things lie: the USA's cities run down the left, and the USSR's up the right."""

    def __init__(self, ring: Ring[Any]) -> None:
        self.width, self.city_width, self.city_height = WIDTH, CITY_WIDTH, CITY_HEIGHT
        self.rows = [_TOP + row * (CITY_HEIGHT + _GAP) for row in range(4)]
        self.height = self.rows[-1] + CITY_HEIGHT + _BOTTOM
        columns = {1: ring.of["usa"], WIDTH - CITY_WIDTH - 1: ring.of["ussr"][::-1]}
        self.corner = {
            city: Point(x, y)
            for x, cities in columns.items()
            for y, city in zip(self.rows, cities, strict=True)
        }

    @staticmethod
    def space(number: int) -> Point:
        """The middle of a space, from its city's corner."""
        row, column = divmod(number - 1, _SPACES_IN_A_ROW)
        return Point(17.5 + 30 * column, 39 + 31 * row)

    def course(self, source: str, target: str) -> Course:
        """Each side leaves and lands at heights of its own, so that no label hides a head."""
        way = self._way_out(source)
        start = self._inner_edge(source, -way * 0.32)
        end = self._inner_edge(target, -way * 0.08)
        landing = -self._way_out(target)
        neck = end.x - landing * 9
        return Course(
            f"M{start.x} {start.y}C{start.x + way * 34} {start.y} "
            f"{neck - landing * 28} {end.y} {neck} {end.y}",
            f"M{end.x + landing} {end.y}l{-landing * 11} -6v12z",
            Point(start.x + way * 20, start.y),
        )

    def _way_out(self, city: str) -> int:
        return 1 if self.corner[city].x < WIDTH / 2 else -1

    def _inner_edge(self, city: str, below_middle: float) -> Point:
        x, y = self.corner[city]
        edge = x + CITY_WIDTH if self._way_out(city) > 0 else x
        return Point(edge, round(y + self.city_height * (0.5 + below_middle)))


class RingPicture(Picture[StateT]):
    """A ring of cities. Each is an element with `data-city`, which holds all that lies on it."""

    has_secrets = True
    ring: Ring[Any]
    layout: Layout
    # The icons of the key, with their meanings.
    key: Sequence[tuple[Markup, str]]

    def begin_play(self, state: Any) -> None:
        self._before: StateT = state.copy()

    def caption(self, city: Any) -> str:
        """A word beside the city's name."""
        return ""

    def tasks(self, state: StateT) -> Mapping[str, str]:
        """Who is to act, with a word or two for what."""
        sides = state.pending().sides
        return {} if state.result or len(sides) > 1 else {sides[0]: TO_MOVE}

    @abstractmethod
    def contents(self, state: StateT, city: Any) -> Markup:
        """What lies on a city, from its corner."""

    @abstractmethod
    def targets(self, state: StateT, city: Any) -> Sequence[str | None]:
        """The enemy cities at which it may aim, with None for no enemy."""

    @abstractmethod
    def salvos(self, state: StateT) -> Sequence[Salvo[Any]]:
        """The missiles to draw in flight."""

    @abstractmethod
    def supplies(self, state: StateT) -> Markup:
        """What lies beside the board, as HTML."""

    def draw(self, state: StateT, overlay: Overlay = NOTHING) -> Markup:
        parts = {**self.parts(state), "overlay": _overlay(self.layout, overlay)}
        if overlay.to_act is not None:
            tasks = self.tasks(state)
            told = {side: tasks.get(side, TO_MOVE) for side in overlay.to_act}
            parts["banner"] = _banner(self.layout, told)
        return self.whole(parts)

    def parts(self, state: StateT) -> Parts:
        targets = {city: self.targets(state, city) for city in self.ring.cities}
        aims = [(city, aim[0]) for city, aim in targets.items() if len(aim) == 1 and aim[0]]
        return {
            **{city: self._city(state, city, aim) for city, aim in targets.items()},
            "banner": _banner(self.layout, self.tasks(state)),
            "flights": _flights(self.layout, self.ring, aims, self.salvos(state)),
            "supplies": self.supplies(state),
            "overlay": Markup(),
        }

    def whole(self, parts: Parts) -> Markup:
        return fill(__package__, "ring.html", parts=parts, picture=self, title=title)

    def _city(self, state: StateT, city: str, targets: Sequence[str | None]) -> Markup:
        words = describe_targets(targets, most_listed=2)
        return self.contents(state, city) + _aim(self.layout, words, any(targets))
