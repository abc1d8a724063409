"""Why the best option is the best, in the game's words.

Only an exact count speaks of worlds. An estimate weights them, so it is a chance and never a share.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from referee.deterrence.arsenal import salvo
from referee.deterrence.components import City, a_piece, one_of
from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    DeterrenceAction,
    Draw,
    Pass,
    Place,
    Redraw,
    Retaliate,
    Treaty,
)
from referee.deterrence.rules.build import without
from referee.words import about, counted, listed, side_name, title
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.contrast import NOTABLE, chief_gain
from solver.deterrence.engine.kernel.options import LAST_FOR_WAR
from solver.deterrence.engine.ranking import RatedAction, is_like
from solver.deterrence.engine.threats import wait_to_attack, worst_threats
from solver.deterrence.model.afterstate import Declaration
from solver.engine.best_move import NEGLIGIBLE, OFTEN

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Reasons:
    """The sentences about the best of the ranked options. The first compares it with the next."""

    def __init__(self, now: SampledAfterstate, ranked: Sequence[RatedAction]) -> None:
        self._now, self._best, self._ranked = now, ranked[0], ranked
        self._others = [it for it in ranked if not is_like(it.action, self._best.action)]
        self._then, self._side = self._best.then, now.view.side
        self._us, self._them = side_name(self._side), side_name(now.view.opponent)

    def __iter__(self) -> Iterator[str]:
        best = self._best
        match best.action:
            case Attack() | Detente() as declaration:
                yield from self._declaring(declaration)
            case Retaliate(source):
                yield from self._retaliating(source)
            case Concede():
                yield f"No city of the {self._us} can retaliate."
            case Place() as place:
                yield from self._building(place)
            case Treaty() | Draw() if best.outcome:
                yield f"Whatever it draws, the {self._us} can then build and win in every world."
            case Treaty() as treaty:
                yield from self._disarming(treaty)
            case Redraw():
                yield self._redrawing()
            case Draw() | Pass():
                yield self._waiting()
        yield from self._mixture()
        yield from self._threats()

    def _declaring(self, declaration: Declaration) -> Iterator[str]:
        best, odds = self._best, self._odds(declaration, self._best.outcome)
        if isinstance(declaration, Detente):
            said = f"The {self._us} has {self._then.money} money, which wins a Détente {odds}."
        else:
            said = f"{self._fires(declaration.source)}, and wins {odds}."
        waiting = [it.chance for it in self._others if isinstance(it.action, Draw | Pass | Treaty)]
        if waiting and best.outcome is None:
            said += self._discount(declaration, best.chance)
            said += f" Playing on would leave a chance of {about(max(waiting))}."
        yield said

    def _retaliating(self, source: City) -> Iterator[str]:
        best, hit = self._best, self._then.chance_to_hit(source)
        said = f"{self._fires(source)}, and gets through {_how_surely(hit, best.outcome)}."
        if isinstance(other := self._others[0].action, Retaliate):
            odds = _how_surely(self._then.chance_to_hit(other.source), self._others[0].outcome)
            said += f" From {title(other.source)} it would get through {odds}."
        yield said
        if hit - best.chance >= NOTABLE:
            yield (
                "A good opponent attacks only when it trusts its defences, so the chance is "
                f"{about(best.chance)}."
            )

    def _building(self, place: Place) -> Iterator[str]:
        best = self._best
        if best.outcome and best.sequel:
            yield f"The {self._us} can then {best.sequel} at once, and win in every world."
            return
        if self._now.table.constructions >= LAST_FOR_WAR:
            odds = self._odds(Detente(), best.outcome)
            has = f"The {self._us} then has {self._then.money} money, and would win on it {odds}."
            yield f"No attack can follow, so only the money counts. {has}"
            if not self._then.ends_the_game:
                yield f"The {self._them} still has the last construction to make."
            return
        if self._others:
            yield self._contrast(self._others[0])
        if best.sequel and self._then.chance(self._side, best.sequel) >= best.chance - NOTABLE:
            odds, discount = self._odds(best.sequel), self._discount(best.sequel, best.chance)
            yield f"The {self._us} can then {best.sequel} at once, and win {odds}.{discount}"
        if place.spied:
            marks = one_of(without(self._now.root.drew, place.spied))
            yield f"Shown {a_piece(place.spied)}, the spy must mark the new piece as {marks}."

    def _contrast(self, rival: RatedAction) -> str:
        is_close = self._best.chance - rival.chance <= NEGLIGIBLE
        lead = f"The next best{', and about as good,' * is_close} is to {_plainly(rival.action)}."
        if gain := chief_gain(self._then, rival.then):
            return f"{lead} Unlike that, this {gain}."
        unsure = f"{lead} No figure tells them apart, so the engine goes by its own games."
        gain = chief_gain(self._then, self._now)
        return f"{unsure} This {gain}." if gain else unsure

    def _redrawing(self) -> str:
        kind, rival = self._now.root.drew[0], self._others[0]
        return (
            f"The best use of these three is to {rival.action}, and the spy would be sure that it "
            f"is {a_piece(kind)}. A fresh draw is likely to give more."
        )

    def _disarming(self, treaty: Treaty) -> Iterator[str]:
        table, opponent = self._then.table, self._now.view.opponent
        lead = len(table.treaties[self._side]) - len(table.treaties[opponent])
        if lead > 0:
            more = counted(lead, "more treaty", "more treaties")
            said = f"The {self._them} may then not attack until it has made {more}."
            if (danger := self._now.danger()) >= NOTABLE:
                said += f" Without this, it has a winning strike {_how_surely(danger)}."
            yield said
        elif lead == 0:
            yield f"Without a treaty the {self._us} may not attack. This one makes it level."
        else:
            yield f"The {self._us} may not attack until it is level in treaties. This is a step."
        if treaty.piece == "missile" and not salvo(self._now.table.arsenals(), treaty.city):
            yield f"{title(treaty.city)} aims at no enemy city, so its missile is idle."

    def _waiting(self) -> str:
        if not self._others:
            return f"Nothing else is open to the {self._us}."
        rival, left = self._others[0], about(self._best.chance)
        if isinstance(rival.action, Attack | Detente):
            said = f"To {rival.action} now would win {self._odds(rival.action, rival.outcome)}."
            said += self._discount(rival.action, rival.chance)
            return f"{said} Playing on leaves a chance of {left}."
        assert isinstance(rival.action, Treaty)
        piece, city = a_piece(rival.action.piece), title(rival.action.city)
        cost = f"The next best is a treaty, which would cost {piece} in {city}."
        if wait := wait_to_attack(self._now.table, self._now.view.opponent):
            return f"{cost} Even without it, {wait}."
        danger = _how_surely(self._now.danger())
        return f"{cost} The {self._them} has a winning strike to put off {danger}."

    def _discount(self, declaration: Declaration, chance: float) -> str:
        if self._then.chance(self._side, declaration) - chance < NOTABLE:
            return ""
        return f" Against a good opponent, who prepares for that, the chance is {about(chance)}."

    def _mixture(self) -> Iterator[str]:
        shares: dict[str, float] = defaultdict(float)
        for option in self._ranked:
            shares[_plainly(option.action)] += option.share
        often = [f"{it} {times(share)}" for it, share in shares.items() if share >= OFTEN]
        if len(often) > 1:
            yield f"Good play mixes here. The engine would {listed(often)}."

    def _threats(self) -> Iterator[str]:
        best = self._best
        if best.outcome or not isinstance(best.action, Place | Treaty | Draw | Redraw | Pass):
            return
        if best.threat and best.is_hopeless:
            yield f"The {self._them} can then {best.threat} and win, if it sees that."
            return
        yield from worst_threats(self._then)
        if threats := {str(it.threat): None for it in self._others if it.threat}:
            some = "Any other option" if all(it.threat for it in self._others) else "Some options"
            declare = listed(threats, "or")
            yield f"{some} would let the {self._them} {declare}, and win in every world."

    def _fires(self, city: City) -> str:
        fired = salvo(self._then.table.arsenals(), city)
        assert fired
        return f"{title(city)} fires {counted(fired.strength, 'missile')} at {title(fired.target)}"

    def _odds(self, declaration: Declaration, outcome: bool | None = None) -> str:
        return _how_surely(self._then.chance(self._side, declaration), outcome)


def _plainly(action: DeterrenceAction) -> str:
    """Without what the opponent gets to see."""
    match action:
        case Place(piece, city):
            return str(Place(piece, city))
        case Treaty(city, _, piece):
            return f"give up {a_piece(piece)} in {title(city)}"
    return str(action)


def times(share: float) -> str:
    """As in "two times in three"."""
    times = Fraction(share).limit_denominator(5 if 0.17 < share < 0.83 else 10)
    noun = "time" if times.numerator == 1 else "times"
    return f"{_NUMBERS[times.numerator]} {noun} in {_NUMBERS[times.denominator]}"


def _how_surely(chance: float, outcome: bool | None = None) -> str:
    if outcome is None:
        return f"with a chance of {about(chance)}"
    return "in every world" if outcome else "in no world"
