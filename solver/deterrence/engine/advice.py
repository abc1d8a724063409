"""The best move with its reasons in the game's words, and how another move compares with it.

Only a proof speaks of worlds. An estimate weights them, so it is a chance and never a share.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np

from referee.deterrence.arsenal import defence, has_command, interceptors, salvo
from referee.deterrence.components import (
    CITIES,
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    RING,
    STAND_IN_FIRST_PIECES,
    WEAPONS,
    City,
    Piece,
)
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
from referee.deterrence.record import DeterrenceRecord, Setup
from referee.deterrence.rules.ending import is_ready_to_attack
from referee.words import about, counted, listed, side_name, title
from solver.deadline import Deadline
from solver.deterrence.engine.kernel.policy import LAST_FOR_WAR, Policy
from solver.deterrence.engine.ranking import RatedAction, rank
from solver.deterrence.engine.root import SampledAfterstate, SearchRoot
from solver.deterrence.model.afterstate import Declaration
from solver.deterrence.model.view import View
from solver.engine.best_move import Budget, Candidate, Meter, MoveAnswer
from solver.engine.network import with_weights

# `scripts/train/deterrence` makes the file.
WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTING = "An estimated chance weights each world by the draws, and by a good player's habits."

# A smaller chance, or a smaller change in one, is not worth a sentence.
_NOTABLE = 0.05


def best_move(
    view: View, budget: Budget, drew: Sequence[Piece] = (), redrew: Sequence[Piece] = ()
) -> MoveAnswer:
    """The view must be of a legal record, and not yet have been asked anything."""
    policy, meter = warm_up(), Meter(budget, view.deadline)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    ranked = rank(now, now.root.actions, meter, budget.seed)
    for option in ranked:
        if option.outcome and isinstance(place := option.action, Place):
            option.action = Place(place.placed, place.city)  # A sure win needs no secrecy.
    notes = view.notes + ([] if ranked[0].outcome is not None else [WEIGHTING])
    return MoveAnswer.of(view.side, list(map(_candidate, ranked)), _Reasons(now, ranked), notes)


def compare(
    view: View,
    played: DeterrenceAction,
    budget: Budget,
    drew: Sequence[Piece] = (),
    redrew: Sequence[Piece] = (),
) -> tuple[Candidate, Candidate]:
    """The best move, and a legal one rated in the same worlds."""
    policy, meter = warm_up(), Meter(budget)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    actions = list(dict.fromkeys([played, *now.root.actions]))
    ranked = rank(now, actions, meter, budget.seed, kept=played)
    (as_played,) = (option for option in ranked if option.action == played)
    return _candidate(ranked[0]), _candidate(as_played)


@cache
def warm_up() -> Policy:
    """The shipped policy, with its code compiled or loaded by a first small search."""
    with np.load(WEIGHTS) as weights:
        policy = with_weights(Policy, weights)
    seconds = zip(CITIES, cycle(sorted(WEAPONS)))
    setup: Setup = {city: (STAND_IN_FIRST_PIECES[city], second) for city, second in seconds}
    view = View(DeterrenceRecord(setup=setup), "ussr", Deadline(float("inf")))
    now = SampledAfterstate(SearchRoot(view, (), (), policy, seed=0))
    rank(now, now.root.actions[:1], Meter(Budget(effort=1)), seed=0)
    return policy


def _candidate(option: RatedAction) -> Candidate:
    return Candidate.of(option.action, option.outcome, option.chance, option.margin)


class _Reasons:
    """The sentences about the best of the ranked options."""

    def __init__(self, now: SampledAfterstate, ranked: Sequence[RatedAction]) -> None:
        self._now, self._best, self._others = now, ranked[0], ranked[1:]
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
                yield "A fresh draw is likely to give more than these three do."
            case Draw() | Pass():
                yield from self._waiting()
        yield from self._threats()

    def _declaring(self, declaration: Declaration) -> Iterator[str]:
        odds = self._odds(declaration, self._best.outcome)
        if isinstance(declaration, Detente):
            yield f"The {self._us} has {self._then.money} money, which wins a Détente {odds}."
        else:
            yield f"{self._fires(declaration.source)}, and wins {odds}."
        waiting = [it.chance for it in self._others if isinstance(it.action, Draw | Pass | Treaty)]
        if waiting and self._best.outcome is None:
            yield from self._discount(declaration, self._best.chance)
            yield f"Playing on would leave a chance of {about(max(waiting))}."

    def _retaliating(self, source: City) -> Iterator[str]:
        best, hit = self._best, self._then.chance_to_hit(source)
        yield f"{self._fires(source)}, and gets through {_how_surely(hit, best.outcome)}."
        if hit - best.chance >= _NOTABLE:
            yield (
                "A good opponent attacks only when it trusts its defences, so the chance is "
                f"{about(best.chance)}."
            )

    def _building(self, place: Place) -> Iterator[str]:
        best = self._best
        if best.sequel:
            odds = self._odds(best.sequel, best.outcome)
            yield f"The {self._us} can then {best.sequel} at once, and win {odds}."
            yield from self._discount(best.sequel, best.chance)
            return
        if self._now.table.constructions >= LAST_FOR_WAR:
            yield "No attack can follow, so only the money counts."
            yield self._wealth(best.outcome)
            if not self._then.ends_the_game:
                yield f"The {self._them} still has the last construction to make."
            return
        yield self._use_of(place)
        yield from self._change_in_danger()
        yield from self._requirements(place.city)
        if place.spied:
            yield "If the spy saw the odd piece, it would know for certain what was placed."

    def _use_of(self, place: Place) -> str:
        city, arsenal = place.city, self._then.table.arsenal(place.city)
        if place.placed == "money":
            return self._wealth(None)
        if interceptors(city, arsenal) > interceptors(city, self._now.table.arsenal(city)):
            stops = defence(city, interceptors(city, arsenal))
            return f"{title(city)} then stops {counted(stops, 'missile')}."
        if has_command(city, arsenal) and not has_command(city, self._now.table.arsenal(city)):
            return f"A command lets a city strike first. {self._armament(city)}"
        return self._armament(city)

    def _armament(self, city: City) -> str:
        arsenal, name = self._then.table.arsenal(city), title(city)
        if not (target := RING.target(city, arsenal.ranges)):
            held = f"{counted(arsenal.missiles, 'missile')} and {counted(arsenal.ranges, 'range')}"
            return f"{name} then has {held}, and aims at no enemy city."
        aims = f"{name} then aims at {title(target)} with {counted(arsenal.missiles, 'missile')}"
        if not arsenal.missiles:
            return f"{name} then aims at {title(target)}, and needs a missile to fire."
        if has_command(city, arsenal) and self._then.chance(self._side, Attack(city)) >= _NOTABLE:
            return f"{aims}, and its strike wins {self._odds(Attack(city))}."
        lands = self._now.root.sample.fillings.meet(self._then.board.hits(city, target)).mean()
        return f"{aims}, and its retaliation gets through {_how_surely(float(lands))}."

    def _requirements(self, city: City) -> Iterator[str]:
        needs = {CONSTRUCTIONS_TO_ATTACK: "an attack", CONSTRUCTIONS_FOR_DETENTE: "a Détente"}
        if need := needs.get(size := self._then.table.size(city)):
            yield f"That makes {size} pieces in {title(city)}, as every city needs for {need}."

    def _disarming(self, treaty: Treaty) -> Iterator[str]:
        table, opponent = self._then.table, self._now.view.opponent
        lead = len(table.treaties[self._side]) - len(table.treaties[opponent])
        if lead > 0:
            more = counted(lead, "more treaty", "more treaties")
            yield f"The {self._them} may not attack until it has made {more}."
            if (danger := self._now.danger()) >= _NOTABLE:
                yield f"As things stand, it has a winning strike {_how_surely(danger)}."
        elif lead == 0:
            yield f"The {self._us} is then level in treaties, as it must be to attack."
        else:
            yield f"The {self._us} is behind in treaties, and may not attack until it draws level."
        if treaty.piece == "missile" and not salvo(self._now.table.arsenals(), treaty.city):
            yield f"{title(treaty.city)} aims at no enemy city, so its missile is idle."

    def _waiting(self) -> Iterator[str]:
        declarations = [it for it in self._others if isinstance(it.action, Attack | Detente)]
        for option in declarations:
            assert isinstance(option.action, Attack | Detente)
            odds = self._odds(option.action, option.outcome)
            yield f"To {option.action} now would win {odds}."
            yield from self._discount(option.action, option.chance)
        if any(isinstance(option.action, Treaty) for option in self._others):
            yield "No treaty looks worth the piece that it would cost now."
        elif not declarations:
            yield f"Nothing else is open to the {self._us}."

    def _discount(self, declaration: Declaration, chance: float) -> Iterator[str]:
        if self._then.chance(self._side, declaration) - chance >= _NOTABLE:
            yield f"Against a good opponent, who prepares for that, the chance is {about(chance)}."

    def _change_in_danger(self) -> Iterator[str]:
        before, after = self._now.danger(), self._then.danger()
        if before - after >= _NOTABLE:
            is_allowed = is_ready_to_attack(self._then.table, self._now.view.opponent)
            yield (
                f"The chance that the {self._them} has a winning strike falls from {about(before)} "
                f"to {about(after)}{'' if is_allowed else ', though it may not attack yet'}."
            )

    def _threats(self) -> Iterator[str]:
        if self._best.threat and self._best.is_hopeless:
            yield f"The {self._them} can then {self._best.threat} and win, if it sees that."
        elif threats := {str(it.threat): None for it in self._others if it.threat}:
            some = "Any other option" if all(it.threat for it in self._others) else "Some options"
            declare = listed(threats, "or")
            yield f"{some} would let the {self._them} {declare}, and win in every world."

    def _wealth(self, outcome: bool | None) -> str:
        odds = self._odds(Detente(), outcome)
        return f"The {self._us} then has {self._then.money} money, and would win on money {odds}."

    def _fires(self, city: City) -> str:
        fired = salvo(self._then.table.arsenals(), city)
        assert fired
        return f"{title(city)} fires {counted(fired.strength, 'missile')} at {title(fired.target)}"

    def _odds(self, declaration: Declaration, outcome: bool | None = None) -> str:
        return _how_surely(self._then.chance(self._side, declaration), outcome)


def _how_surely(chance: float, outcome: bool | None = None) -> str:
    if outcome is None:
        return f"with a chance of {about(chance)}"
    return "in every world" if outcome else "in no world"
