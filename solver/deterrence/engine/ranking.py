"""Every option of a turn, proved where that can be done and else estimated, and put in order.

The policy's shares stand for gaps in winning chance, by its `TEMPERATURE`. The search corrects
those gaps by a part of what it finds, so the shares that follow stay close to the policy's.
"""

from math import inf, log

import numpy as np
from msgspec import Struct

from referee.deterrence.play import (
    Attack,
    Concede,
    Detente,
    DeterrenceAction,
    Draw,
    Pass,
    Place,
    Retaliate,
    Treaty,
)
from solver.deterrence.engine.afterstate import SampledAfterstate, number_of
from solver.deterrence.engine.kernel.features import forecast_of, log_odds_of
from solver.deterrence.engine.kernel.options import LAST_FOR_WAR
from solver.deterrence.engine.search import Opinion, Rollouts
from solver.deterrence.engine.weights import TEMPERATURE
from solver.deterrence.model.afterstate import Declaration
from solver.deterrence.model.conditions import negate
from solver.engine.best_move import Budget, Meter
from solver.engine.layout import Floats
from solver.engine.network import logistic
from solver.engine.race import Calibration, Indexes, Race

# By how much the policy and the search tend to miss the gap between two close options.
PRIOR_ERROR, MISJUDGEMENT = 0.007, 0.01
# The policy does not tell a bad option from a very bad one.
PRIOR_REACH = 0.08
# A use of counter-espionage that is rarer than this is not weighed.
_RARE = 0.01
_NEVER = 1e-9
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.85

# An opponent who knows its own defences, and attacks, seldom lets a retaliation through.
AFTER_A_HIT = Calibration(slope=0.8, bias=-log(25))


class RatedAction(Struct):
    """An action with its winning chance. `outcome` is whether it wins, where that is proved."""

    action: DeterrenceAction
    then: SampledAfterstate
    # How often it is chosen: by the policy at first, and in the end by the engine.
    share: float
    chance: float = 0.0
    margin: float = 0.0
    outcome: bool | None = None
    # The likeliest to win of the declarations that may follow the USA's build.
    sequel: Declaration | None = None
    # The opponent's declaration that would then win in every world.
    threat: Declaration | None = None

    @property
    def is_hopeless(self) -> bool:
        return self.outcome is False or (self.threat is not None and self.sequel is None)


def rank(
    now: SampledAfterstate, meter: Meter, seed: int, kept: DeterrenceAction | None = None
) -> list[RatedAction]:
    """The best comes first. A legal action that is `kept` is searched as long as the best."""
    root, places = now.root, now.root.actions()
    opinion = None if root.hit else Opinion(root)
    shares = {it: float(opinion.shares[at]) if opinion else 0.0 for it, at in places.items()}
    options = [
        RatedAction(action, now.after(action), share)
        for action, share in shares.items()
        if action == kept or share >= _RARE or not (isinstance(action, Place) and action.spied)
    ]
    if kept and kept not in shares:
        like = (share for action, share in shares.items() if is_like(action, kept))
        options.append(RatedAction(kept, now.after(kept), max(like, default=0)))
    for option in options:
        _prove(option)
        if option.outcome is not None:
            option.chance = float(option.outcome)
    runners = [it for it in options if it.outcome is None and not it.then.ends_the_game]
    if opinion and runners:
        # Beside a proved win, the other options get a single heat.
        is_won = any(option.outcome for option in options)
        _race(runners, opinion, Meter(Budget(effort=1)) if is_won else meter, seed, kept)
    only_money_counts = now.table.constructions >= LAST_FOR_WAR
    ranked = _in_order(_by_money(options) if only_money_counts else options)
    _share_out(ranked, mixes=bool(opinion and runners) and not only_money_counts)
    return ranked


def is_like(one: DeterrenceAction, other: DeterrenceAction) -> bool:
    """Whether they leave the same pieces, whatever the opponent gets to see."""
    match one, other:
        case Place(), Place():
            return (one.placed, one.city) == (other.placed, other.city)
        case Treaty(), Treaty():
            return (one.piece, one.city) == (other.piece, other.city)
    return one == other


def _race(
    runners: list[RatedAction],
    opinion: Opinion,
    meter: Meter,
    seed: int,
    kept: DeterrenceAction | None,
) -> None:
    root, actions = runners[0].then.root, [option.action for option in runners]
    rollouts = Rollouts(root, actions, seed)
    forecasts = np.array([_forecast(option, opinion) for option in runners])

    def heat(running: Indexes) -> Floats:
        return np.where(np.isnan(forecasts[running]), rollouts.heat(running), forecasts[running])

    priors = TEMPERATURE * np.log([option.share + _NEVER for option in runners])
    # Where the game is played out to its end, the policy's opinion counts for nothing.
    error = inf if root.view.table.constructions >= LAST_FOR_WAR else PRIOR_ERROR
    race = Race(priors, error, heat, MISJUDGEMENT, PRIOR_REACH)
    staying = [at for at, action in enumerate(actions) if action == kept]
    race.run_by_elimination(meter, _SHARE_TO_SEARCH, staying)
    chances, margins = race.estimates(root.sample.effective_size)
    for option, chance, margin in zip(runners, chances.tolist(), margins.tolist(), strict=True):
        option.chance, option.margin = chance, margin


def _forecast(option: RatedAction, opinion: Opinion) -> float:
    """A declaration's chance in the sampled worlds, as the network corrects it. Else NaN."""
    if not isinstance(declaration := option.action, Attack | Detente):
        return np.nan
    by_marks = option.then.chance(option.then.view.side, declaration)
    correction = opinion.corrections[forecast_of(number_of(declaration))]
    return logistic(log_odds_of(by_marks) + correction)


def _prove(option: RatedAction) -> None:
    then, side, margin = option.then, option.then.view.side, option.then.root.sample.margin
    match option.action:
        case Concede():
            option.outcome = False
        case Retaliate(source):
            lands = then.board.hits_somewhere(source)
            hits = then.chance_to_hit(source)
            option.chance, option.margin = AFTER_A_HIT.corrected(hits, margin(hits))
            if then.is_certain(lands if hits else negate(lands)):
                option.outcome = bool(hits)
        case Attack() | Detente() as declaration:
            option.outcome = then.outcome(declaration)
        case Place() if then.ends_the_game:
            option.chance = then.chance(side, Detente())
            option.margin, option.outcome = margin(option.chance), then.outcome(Detente())
        case Place() if side == "usa" and (sequel := next(then.sure_declarations(side), None)):
            option.outcome, option.sequel = True, sequel
        case Place() if side == "usa":
            option.sequel, option.threat = then.likeliest_declaration(), then.sure_threat()
        case Place() | Pass():
            option.threat = then.sure_threat()
        case Draw() | Treaty() if side == "usa" and then.wins_whatever_is_drawn():
            option.outcome = True


def _by_money(options: list[RatedAction]) -> list[RatedAction]:
    """When only money counts, no build is rated above one that leaves more of it."""
    builds = [option for option in options if isinstance(option.action, Place)]
    for build in builds:
        richer = (it.chance for it in builds if it.then.money > build.then.money)
        build.chance = min([build.chance, *richer])
    return options


def _share_out(ranked: list[RatedAction], *, mixes: bool) -> None:
    """A proved win is always taken, and a hopeless option only for want of another."""
    best = ranked[0]
    mixes = mixes and best.outcome is None and not best.is_hopeless
    gaps = np.array([option.chance - best.chance for option in ranked])
    is_open = [option is best or (mixes and not option.is_hopeless) for option in ranked]
    likings = np.exp(np.where(is_open, gaps, -inf) / TEMPERATURE)
    for option, share in zip(ranked, (likings / likings.sum()).tolist(), strict=True):
        option.share = share


def _in_order(options: list[RatedAction]) -> list[RatedAction]:
    """An option that only a mistake of the opponent could save is put no higher than the rest."""
    lowest = min((option.chance for option in options if not option.is_hopeless), default=1.0)
    for option in options:
        if option.is_hopeless:
            option.chance = min(option.chance, lowest)
    return sorted(options, key=_merit, reverse=True)


def _merit(option: RatedAction) -> tuple[float, ...]:
    is_won, is_lost = option.outcome is True, option.outcome is False
    return is_won, not is_lost, not option.is_hopeless, option.chance, option.then.money
