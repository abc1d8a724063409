"""Showing what stands behind the screen."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import Piece, a_piece, one_of, some
from referee.deterrence.record import Reveal
from referee.deterrence.state import Table, marks_of
from referee.errors import Illegal
from referee.words import title


def reveal(table: Table, move: Reveal) -> None:
    spaces = table.cities[move.city]
    for index, shown in enumerate(move.pieces or ()):
        marks = marks_of(spaces[index] if index < len(spaces) else "empty")
        if shown is None or (shown == "empty" and not marks):
            continue
        if shown == "empty" or shown not in marks:
            seen = shown if shown == "empty" else a_piece(shown)
            place = f"{title(move.city)}'s line {index + 1}"
            message = f"{place} is shown as {seen}, but holds {one_of(marks) or 'nothing'}."
            raise Illegal(rule.REVEAL, message)
        spaces[index] = shown
    for piece, number in (move.counts or {}).items():
        _check_count(table, move, piece, number)


def _check_count(table: Table, move: Reveal, piece: Piece, number: int) -> None:
    spaces = table.cities[move.city]
    fewest, most = spaces.count(piece), sum(piece in marks_of(space) for space in spaces)
    if not fewest <= number <= most:
        holds = most if fewest == most else f"from {fewest} to {most}"
        message = f"{title(move.city)} is shown with {some(number, piece)}, but holds {holds}."
        raise Illegal(rule.REVEAL, message)
