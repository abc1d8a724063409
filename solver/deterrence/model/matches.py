"""From one side's view to matches that it could be the view of."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from referee import Match
from referee.deterrence.actions import Draw, Drawn, Pass, Redraw
from referee.deterrence.components import Piece
from referee.deterrence.record import Build, DeterrenceMove, DeterrenceRecord
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.build import known_draw, without
from referee.errors import Unreadable
from referee.record import Superpower
from solver.deadline import Deadline
from solver.deterrence.model.draws import learn_draw
from solver.deterrence.model.view import View


def matches(
    record: DeterrenceRecord,
    side: Superpower,
    rng: Random,
    deadline: Deadline,
    drew: Sequence[Piece] = (),
    redrew: Sequence[Piece] = (),
) -> Iterator[Match]:
    """Endless independent deals of all that the side has not seen, by `View.random_world`.

    The USSR is taken to ask once the USA has declined to declare. With `drew`, the side has just
    drawn those pieces, after putting back three of each kind in `redrew`; each match stands there.
    """
    view = View(record, side, deadline)
    if drew:
        learn_draw(view, tuple(drew), redrew)
    if not view.worlds:
        raise Unreadable("no arrangement of the unseen pieces fits this record")
    while True:
        filled = view.evidence.filled(view.random_world(rng))
        match = Match(replace(filled, moves=[_with_spy(move, rng) for move in filled.moves]))
        if (side == "ussr" or drew) and Pass() in match.legal():
            match.push(Pass())
        if drew:
            if match.to_act != side:
                raise Unreadable("it is the other side's turn to build")
            put_back = [step for kind in redrew for step in (*[Drawn(kind)] * DRAWN, Redraw())]
            for step in Draw(), *put_back, *map(Drawn, drew):
                match.push(step)
        yield match


def _with_spy(move: DeterrenceMove, rng: Random) -> DeterrenceMove:
    if isinstance(move, Build) and move.spied is None:
        return replace(move, spied=rng.choice(without(known_draw(move), move.placed)))
    return move
