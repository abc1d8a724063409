"""The espionage board, with all that counting adds to it."""

from collections.abc import Hashable, Iterator

from msgspec import Struct

from referee.deterrence.arsenal import interceptors, strength
from referee.deterrence.components import ANY_PIECE, PIECES, RING, City, Piece
from referee.deterrence.record import DeterrenceRecord
from referee.verdict import CitedFact
from solver.deterrence.model.board import interceptor_kinds
from solver.deterrence.model.conditions import atoms, both, given, opposite
from solver.deterrence.model.evidence import is_one_of
from solver.deterrence.model.view import View
from solver.inquiry import Answer, Inquiry


class Mark(Struct, omit_defaults=True):
    """One thing that a space was marked as. With no worlds it is struck off, for the `reason`."""

    piece: str
    worlds: int
    chance: str | None = None
    reason: list[CitedFact] | None = None


class MarkedSpace(Struct):
    """One enemy space, by its line, and what it may hold."""

    line: int
    marks: list[Mark]


class Aim(Struct):
    """A target that a city can have, its largest salvo there, and the defence which that leaves.

    Commands in a Command Centre are among the antimissiles; a Defence Centre's bonus is not.
    """

    target: str
    worlds: int
    missiles: int
    strength: int
    fewest_antimissiles: int
    most_antimissiles: int


class EnemyCity(Struct):
    """What is known of one enemy city. It could command an attack in `commands` worlds."""

    city: str
    lines: list[MarkedSpace]
    commands: int
    aims: list[Aim]


class DeduceAnswer(Answer):
    """The answer of `deduce`."""

    side: str
    worlds: int
    cities: list[EnemyCity]


def deduce(inquiry: Inquiry[DeterrenceRecord]) -> DeduceAnswer:
    view = View.of(inquiry)
    cities = [
        EnemyCity(
            city,
            list(_lines(view, city)),
            view.count(view.board.has_command(city)),
            list(_aims(view, city)),
        )
        for city in RING.of[view.opponent]
    ]
    notes = view.notes_with(odds=view.has_odds and view.worlds > 1)
    return DeduceAnswer(side=view.side, worlds=view.worlds, cities=cities, notes=notes)


def _lines(view: View, city: City) -> Iterator[MarkedSpace]:
    # Pieces that every fact treats alike have the same counts, and "?" makes many of them.
    first_alike: dict[Hashable, int] = {}
    for line, piece in view.evidence.lines(city).items():
        kinds = [dict(atom.terms).get(piece) for atom in atoms(view.knowledge)]
        twin = first_alike.setdefault((view.marks[piece], *kinds), piece)
        yield MarkedSpace(
            line, [_mark(view, piece, twin, k) for k in PIECES if k in view.marks[piece]]
        )


def _mark(view: View, piece: int, twin: int, kind: Piece) -> Mark:
    worlds = view.count(given(view.marks, is_one_of(twin, frozenset({kind}))))
    if not worlds:
        return Mark(kind, 0, reason=view.reason(is_one_of(piece, ANY_PIECE - {kind})))
    return Mark(kind, worlds, view.chance(given(view.marks, is_one_of(piece, frozenset({kind})))))


def _aims(view: View, city: City) -> Iterator[Aim]:
    board = view.board
    shields = board.terms(city, *interceptor_kinds(city))
    for target in RING.of[view.side]:
        armed = both(board.aims(city, target), board.has_missiles(city))
        if world := view.find(armed, most=board.terms(city, "missile")):
            missiles = view.arsenals(world)[city].missiles
            at_its_most = both(armed, board.has_missiles(city, missiles))
            fewest, most = (
                interceptors(city, view.arsenals(view.find(at_its_most, terms) or world)[city])
                for terms in (opposite(shields), shields)
            )
            yield Aim(target, view.count(armed), missiles, strength(city, missiles), fewest, most)
