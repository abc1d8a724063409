"""The six phases of a round, as the choices that are open between two moves."""

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.state import PendingDecision

Sides = tuple[Superpower, ...]


class Phase(Struct, frozen=True):
    """Who may do what next. Optional phases are passed over in silence, so several are open."""

    decision: PendingDecision
    builders: Sides = ()
    treaty_makers: Sides = ()
    declarers: Sides = ()
    retaliator: Superpower | None = None


_USSR: Sides = ("ussr",)
_USA: Sides = ("usa",)
_USSR_TURN = "attack, declare Détente, make a treaty or build"

ANY_PHASE = Phase(PendingDecision(SUPERPOWERS, "move"), SUPERPOWERS, SUPERPOWERS, SUPERPOWERS)
TURN_OF: dict[Superpower, Phase] = {
    "ussr": Phase(PendingDecision(_USSR, _USSR_TURN), _USSR, _USSR, declarers=_USSR),
    "usa": Phase(PendingDecision(_USA, "make a treaty or build"), _USA, _USA),
}
AFTER_TREATY = {
    side: Phase(PendingDecision((side,), "build"), builders=(side,)) for side in SUPERPOWERS
}
AFTER_BUILD: dict[Superpower, Phase] = {
    "ussr": TURN_OF["usa"],
    "usa": Phase(
        PendingDecision(_USSR, f"{_USSR_TURN}, unless the USA first attacks or declares Détente"),
        builders=_USSR,
        treaty_makers=_USSR,
        declarers=SUPERPOWERS,
    ),
}
AFTER_UNSEEN_STRIKE_ON = {
    side: Phase(
        PendingDecision((side,), "retaliate or concede, if the attack hit"), retaliator=side
    )
    for side in SUPERPOWERS
}
AFTER_HIT_ON = {
    side: Phase(PendingDecision((side,), "retaliate or concede"), retaliator=side)
    for side in SUPERPOWERS
}
