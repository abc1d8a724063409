"""Pieces and cards, by the letters that both games use. They need no style sheet."""

from collections.abc import Sequence
from math import ceil, cos, sin, sqrt, tau

from markupsafe import Markup

from brink.document.templates import part

_CARD_WIDTH, _CARD_HEIGHT = 40, 56
_RADIUS = 14

_token, _card, _alone = (
    part(__package__, "icons.html", name) for name in ("token", "card", "alone")
)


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


def card_icon(letters: str) -> Markup:
    """A card as an element of its own. "?" lies face down."""
    label = "an unseen card" if letters == "?" else letters
    return _alone(card_face(letters), _CARD_WIDTH + 2, _CARD_HEIGHT + 2, label)


def _polar(angle: float, radius: float) -> str:
    return f"{radius * cos(angle):.1f} {radius * sin(angle):.1f}"
