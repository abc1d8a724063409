"""The ways in which a side can win in this turn, in every world and whatever the bag gives."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

from msgspec.structs import replace

from referee.deterrence import choices
from referee.deterrence.actions import DeterrenceAction, Draw, Place, Redraw, Treaty
from referee.deterrence.components import LAST_CONSTRUCTION, PIECES, RING, a_piece
from referee.deterrence.phase import ANY_PHASE
from referee.deterrence.rules.bag import DRAWN, may_put_back
from referee.deterrence.rules.detente import is_ready_for_detente
from referee.deterrence.rules.war import is_ready_to_attack
from referee.deterrence.state import Table
from referee.record import OPPONENT, Superpower
from referee.words import title
from solver.deadline import Deadline
from solver.deterrence.model.conditions import any_of
from solver.deterrence.model.draws import placements_of
from solver.deterrence.model.view import View
from solver.deterrence.questions.detente import detente_wins
from solver.deterrence.questions.strike import first_strikes
from solver.deterrence.review.decisions import Moment

# Three alike come last, as they are the slowest to settle.
_DRAWS = sorted(combinations_with_replacement(PIECES, DRAWN), key=may_put_back)
_THEN_THE_RIGHT_BUILD = "then the right build, whatever was drawn,"


def sure_declarations(view: View) -> list[str]:
    """Those whose requirements are met and that win in every world, whatever the phase."""
    found = []
    if is_ready_to_attack(view.table, view.side):
        for strike in first_strikes(view):
            wins = view.board.strike_wins(strike.source, strike.target)
            if view.count(wins) == view.worlds and view.is_certain(wins):
                found.append(f"an attack from {title(strike.source)} on {title(strike.target)}")
    if is_ready_for_detente(view.table, view.side) and _is_richer(view):
        found.append("declaring Détente")
    return found


class SureWins:
    """What can be proved at one moment."""

    def __init__(self, moment: Moment, deadline: Deadline) -> None:
        self._moment, self._deadline = moment, deadline
        self.view = moment.view(deadline)

    def ways(self) -> list[str]:
        """In words: every declaration that wins now, or else one way to build and win."""
        table, side = self.view.table, self._moment.side
        may_declare = side in table.phase.declarers and not self._moment.drew
        if may_declare and (declarations := sure_declarations(self.view)):
            return declarations
        way = next(filter(None, map(self.way_after, self._options())), None)
        return [way] if way else []

    def way_after(self, action: DeterrenceAction | None) -> str | None:
        """How a treaty or a step of a build leads to a win in this turn, if it does."""
        moment = self._moment
        if not _may_build_and_win(self.view.table, moment.side):
            return None
        match action:
            case Place():
                return self._way_after_placing(action)
            case Draw() if self._wins_with_any_draw():
                return f"drawing, and {_THEN_THE_RIGHT_BUILD}"
            case Redraw() if self._wins_after_putting_back():
                return f"putting the three back, and {_THEN_THE_RIGHT_BUILD}"
            case Treaty():
                moves = [*moment.record.moves, action.as_move(moment.side)]
                if self._at(record=replace(moment.record, moves=moves))._wins_with_any_draw():
                    given_up = f"{a_piece(action.piece)} in {title(action.city)}"
                    return f"a treaty on {given_up}, and {_THEN_THE_RIGHT_BUILD}"
        return None

    def _options(self) -> Iterator[DeterrenceAction]:
        table, side, drew = self.view.table, self._moment.side, self._moment.drew
        if drew:
            yield from (Place(piece, city) for piece, city in placements_of(table, side, drew))
            if may_put_back(drew):
                yield Redraw()
        # With the phase left open, nothing says that the USA had yet to build.
        elif side in table.phase.builders and not (side == "usa" and table.phase is ANY_PHASE):
            yield Draw()
            if _may_gain_by_treaty(table, side):
                yield from (Treaty(m.city, m.space, m.piece) for m in choices.treaties(table, side))

    def _way_after_placing(self, place: Place) -> str | None:
        then = self.view.adding(place.city, [place.placed])
        placing = f"placing {a_piece(place.placed)} in {title(place.city)}"
        if _is_last_build(self.view.table):
            return f"{placing}, as the last construction," if _is_richer(then) else None
        return next((f"{placing}, and then {win}," for win in sure_declarations(then)), None)

    def _wins_with_any_draw(self) -> bool:
        drawn = (self._at(drew=drew) for drew in _DRAWS)
        possible = (then for then in drawn if then.view.worlds)
        has_a_draw = self.view.evidence.bag.upcoming().everything.size() >= DRAWN
        return has_a_draw and all(then.ways() for then in possible)

    def _wins_after_putting_back(self) -> bool:
        kind, redrew = self._moment.drew[0], self._moment.redrew
        if kind not in redrew:
            return self._at(drew=(), redrew=(*redrew, kind))._wins_with_any_draw()
        # Nothing has changed since the last time, so it is enough that something else can come.
        view = self._at(drew=()).view
        other = any_of(view.evidence.bag.can_give({piece: 1}) for piece in PIECES if piece != kind)
        return view.count(other) == view.worlds

    def _at(self, **changes: Any) -> "SureWins":
        return SureWins(replace(self._moment, **changes), self._deadline)


def _is_richer(view: View) -> bool:
    wins = sum(map(view.count, view.board.wins_detente(view.side)))
    return wins == view.worlds and detente_wins(view) == wins


def _is_last_build(table: Table) -> bool:
    return table.constructions + 1 >= LAST_CONSTRUCTION


def _may_build_and_win(table: Table, side: Superpower) -> bool:
    """The USSR declares only before it builds."""
    return side == "usa" or _is_last_build(table)


def _may_gain_by_treaty(table: Table, side: Superpower) -> bool:
    """Within the turn, giving up a weapon helps only to catch up in treaties or to make room."""
    is_behind = len(table.treaties[side]) < len(table.treaties[OPPONENT[side]])
    return is_behind or not all(map(table.has_room, RING.of[side]))
