"""Showing what stands behind the screen."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import City, Piece, a_piece, line_name, one_of, some
from referee.deterrence.record import Reveal
from referee.deterrence.state import Space, Table, marks_of
from referee.errors import Illegal
from referee.words import title


def reveal(table: Table, move: Reveal) -> None:
    spaces = table.cities[move.city].copy()
    for index, shown in enumerate(move.pieces or ()):
        marks = table.marks_at(move.city, index + 1)
        if shown is None or (shown == "empty" and not marks):
            continue
        if shown == "empty" or shown not in marks:
            seen = shown if shown == "empty" else a_piece(shown)
            place = line_name(move.city, index + 1)
            message = f"{place} is shown as {seen}, but holds {one_of(marks) or 'nothing'}."
            raise Illegal(rule.REVEAL, message)
        spaces[index] = shown
    for piece, number in (move.counts or {}).items():
        _check_count(move.city, spaces, piece, number)
    table.cities[move.city] = spaces


def _check_count(city: City, spaces: list[Space], piece: Piece, number: int) -> None:
    fewest, most = spaces.count(piece), sum(piece in marks_of(space) for space in spaces)
    if not fewest <= number <= most:
        holds = most if fewest == most else f"from {fewest} to {most}"
        message = f"{title(city)} is shown with {some(number, piece)}, but holds {holds}."
        raise Illegal(rule.REVEAL, message)
