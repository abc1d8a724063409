"""What is certain this turn. A sampled world can refute a claim; only the count proves one."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from referee.deterrence.actions import Place
from referee.deterrence.components import LAST_CONSTRUCTION, PIECES, Piece
from referee.deterrence.rules.bag import DRAWN
from referee.record import Superpower
from solver.deterrence.engine.afterstate import Afterstate, Declaration
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.model.conditions import Condition, both, negate
from solver.deterrence.model.draws import placements_of
from solver.engine.layout import Flags
from solver.inquiry import confirm

Draw = Counter[Piece]
# Those of two kinds come first, since they are the likeliest to refute a claim about every draw.
_DRAWS: list[Draw] = sorted(
    map(Counter, combinations_with_replacement(PIECES, DRAWN)), key=lambda draw: len(draw) != 2
)


def always(root: SearchRoot, condition: Condition, given: Condition = True) -> bool:
    """Whether it holds in every world that fits what is `given`."""
    failure = both(given, negate(condition))
    return not root.sample.fillings.meet(failure).any() and root.view.count(failure) == 0


def outcome_of(then: Afterstate, side: Superpower, declaration: Declaration) -> bool | None:
    """Whether a declaration wins, if that is the same in every world."""
    sampled = then.wins(side, declaration)
    if sampled.any() != sampled.all():
        return None
    wins = then.wins_when(side, declaration)
    confirm(bool((then.root.sample.fillings.meet(wins) == sampled).all()), "the engine's rules")
    outcome = bool(sampled.all())
    return outcome if always(then.root, wins if outcome else negate(wins)) else None


def sure_declaration(then: Afterstate, side: Superpower) -> Declaration | None:
    promising = (it for it in then.declarations(side) if then.wins(side, it).all())
    return next((it for it in promising if outcome_of(then, side, it)), None)


def sure_threat(then: Afterstate) -> Declaration | None:
    """A declaration of the opponent's coming turn that wins in every world."""
    opponent = then.root.view.opponent
    made_by_then = then.table.constructions + (1 if opponent == "usa" else 0)
    return sure_declaration(then, opponent) if made_by_then < LAST_CONSTRUCTION else None


def wins_whatever_is_drawn(then: Afterstate) -> bool:
    """Whether every draw gives the USA a build, and then a declaration, that cannot fail."""
    # The sampled worlds are asked about every draw before the count is asked about any.
    return all(_is_promising(then, d) for d in _DRAWS) and all(_is_sure(then, d) for d in _DRAWS)


def _is_promising(then: Afterstate, draw: Draw) -> bool:
    giving = then.root.sample.giving(draw)
    return len(draw) == 1 or not giving.any() or any(_finishes(then, draw, giving))


def _is_sure(then: Afterstate, draw: Draw) -> bool:
    root, bag = then.root, then.root.view.evidence.bag
    is_drawn = bag.can_give(draw)
    if always(root, negate(is_drawn)):
        return True
    for built, declaration in _finishes(then, draw, root.sample.giving(draw)):
        wins = built.wins_when("usa", declaration)
        if always(root, wins) or always(root, wins, given=is_drawn):
            return True
    # Three alike can be put back until something else comes, if the bag holds anything else.
    left = int(root.sample.bags.sum(axis=1).min())
    return len(draw) == 1 and always(root, negate(bag.can_give(dict.fromkeys(draw, left))))


def _finishes(
    then: Afterstate, draw: Draw, worlds: Flags
) -> Iterator[tuple[Afterstate, Declaration]]:
    """Each build and declaration that wins in all of these sampled worlds."""
    for piece, city in placements_of(then.table, "usa", list(draw)):
        built = then.after(Place(piece, city))
        for declaration in built.declarations("usa"):
            if built.wins("usa", declaration)[worlds].all():
                yield built, declaration
