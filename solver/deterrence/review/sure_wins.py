"""In words, the ways in which a side could be sure to win in this turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.deterrence import choices
from referee.deterrence.actions import Attack, DeterrenceAction, Draw, Place, Redraw, Treaty
from referee.deterrence.arsenal import salvo
from referee.deterrence.components import LAST_CONSTRUCTION, RING, a_piece
from referee.deterrence.rules.bag import may_put_back
from referee.deterrence.state import ANY_PHASE, Table
from referee.record import OPPONENT, Superpower
from referee.words import title
from solver.deadline import Deadline
from solver.deterrence.model.afterstate import Afterstate
from solver.deterrence.model.draws import placements_of
from solver.deterrence.review.decisions import Situation

_THEN_THE_RIGHT_BUILD = "then the right build, whatever was drawn,"


def sure_declarations(then: Afterstate) -> Iterator[str]:
    for declaration in then.sure_declarations(then.view.side):
        if isinstance(declaration, Attack):
            strike = salvo(then.table.arsenals(), declaration.source)
            assert strike
            yield f"an attack from {title(strike.source)} on {title(strike.target)}"
        else:
            yield "declaring Détente"


class SureWins:
    """The sure wins of one situation."""

    def __init__(self, situation: Situation, deadline: Deadline) -> None:
        self._situation, self.view = situation, situation.view(deadline)
        self._now = Afterstate(self.view)

    def ways(self) -> list[str]:
        """Every declaration that wins now, or else one way to build and win."""
        may_declare = self.view.side in self.view.table.phase.declarers and not self._situation.drew
        if may_declare and (declarations := list(sure_declarations(self._now))):
            return declarations
        way = next(filter(None, map(self.way_after, self._options())), None)
        return [way] if way else []

    def way_after(self, action: DeterrenceAction | None) -> str | None:
        """How a treaty or a step of a build leads to a win in this turn, if it does."""
        if action is None or not _may_build_and_win(self.view.table, self.view.side):
            return None
        then = self._now.after(action)
        match action:
            case Place(piece, city) if win := next(sure_declarations(then), None):
                ending = "as the last construction" if then.ends_the_game else f"and then {win}"
                return f"placing {a_piece(piece)} in {title(city)}, {ending},"
            case Draw() if then.wins_whatever_is_drawn():
                return f"drawing, and {_THEN_THE_RIGHT_BUILD}"
            case Redraw() if self._after_putting_back().wins_whatever_is_drawn():
                return f"putting the three back, and {_THEN_THE_RIGHT_BUILD}"
            case Treaty(city, _, piece) if then.wins_whatever_is_drawn():
                return f"a treaty on {a_piece(piece)} in {title(city)}, and {_THEN_THE_RIGHT_BUILD}"
        return None

    def _options(self) -> Iterator[DeterrenceAction]:
        table, side, drew = self.view.table, self.view.side, self._situation.drew
        if drew:
            yield from (Place(piece, city) for piece, city in placements_of(table, side, drew))
            if may_put_back(drew):
                yield Redraw()
        # With the phase left open, nothing says that the USA had yet to build.
        elif side in table.phase.builders and not (side == "usa" and table.phase is ANY_PHASE):
            yield Draw()
            if _may_gain_by_treaty(table, side):
                yield from (Treaty(m.city, m.space, m.piece) for m in choices.treaties(table, side))

    def _after_putting_back(self) -> Afterstate:
        redrew = (*self._situation.redrew, self._situation.drew[0])
        return Afterstate(replace(self._situation, drew=(), redrew=redrew).view(self.view.deadline))


def _may_build_and_win(table: Table, side: Superpower) -> bool:
    """The USSR declares only before it builds."""
    return side == "usa" or table.constructions + 1 >= LAST_CONSTRUCTION


def _may_gain_by_treaty(table: Table, side: Superpower) -> bool:
    """Within the turn, giving up a weapon helps only to catch up in treaties or to make room."""
    is_behind = len(table.treaties[side]) < len(table.treaties[OPPONENT[side]])
    return is_behind or not all(map(table.has_room, RING.of[side]))
