"""Filling in the draws that a record has forgotten, so that the referee can confirm a world."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from referee.deterrence.components import PIECES, Piece
from referee.deterrence.game import GAME
from referee.deterrence.record import Build, DeterrenceRecord
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT, check_redraws, pieces_left
from referee.deterrence.rules.build import known_draw
from referee.deterrence.state import Table
from referee.errors import Illegal
from referee.state import Trace
from solver.deadline import OutOfTime

_IN_DOUBT = "No way was found to fill in the forgotten draw of move {}; enter it if you can."


def with_draws(record: DeterrenceRecord, let_stand: frozenset[int]) -> DeterrenceRecord:
    """Every piece placed must be known. The pieces that were set aside unseen are made up."""
    moves = list(record.moves)
    if not any(isinstance(move, Build) and None in move.drew for move in moves):
        return record
    with suppress(Illegal):  # The referee will say so again.
        table = GAME.start(record, Trace(let_stand))
        for at, move in enumerate(moves):
            if isinstance(move, Build) and None in move.drew:
                builds = [later for later in moves[at:] if isinstance(later, Build)]
                first, second, third = _completed(table, builds)
                moves[at] = replace(move, drew=(first, second, third), marks=None)
            GAME.play(table, [moves[at]])
    return replace(record, moves=moves)


def _completed(table: Table, builds: Sequence[Build]) -> list[Piece]:
    """The first build's draw. Any piece will do that no later build needs from this bag."""
    drew = [*known_draw(builds[0])]
    bag = check_redraws(table.copy(), builds[0].redrew)
    left = pieces_left(table.constructions)
    in_this_bag = builds[: 1 if table.rejects_return or bag != table.bag else left // DRAWN]
    for were_alike in (True, False):
        needed = _needed(in_this_bag, left, were_alike=were_alike)
        spare = {kind: bag[kind] - needed[kind] for kind in PIECES}
        if min(spare.values()) >= 0 and sum(spare.values()) >= DRAWN - len(drew):
            while len(drew) < DRAWN:
                drew.append(kind := max(PIECES, key=spare.__getitem__))
                spare[kind] -= 1
            return drew
    raise OutOfTime(_IN_DOUBT.format(table.move + 1))


def _needed(builds: Sequence[Build], left: int, *, were_alike: bool) -> Counter[Piece]:
    """What the bag must hold. If its last six `were_alike`, nothing after them comes from it."""
    needed = taken = Counter(known_draw(builds[0]))
    for build in builds[1:]:
        left -= DRAWN
        for kind in build.redrew:
            if left == DRAWN or (left == FEW_LEFT and were_alike):
                return needed | (taken + Counter({kind: left}))
            needed = needed | (taken + Counter({kind: DRAWN}))
        taken = taken + Counter(known_draw(build))
        needed = needed | taken
    return needed
