"""Every option of a turn, proved where that can be done and else estimated, and put in order."""

from collections.abc import Sequence
from itertools import cycle
from math import inf, log
from typing import Any

import numpy as np
from msgspec import Struct

from referee.deterrence.components import LAST_CONSTRUCTION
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
from solver.deterrence.engine.kernel.game import Option
from solver.deterrence.engine.kernel.policy import DECLARATIONS, LAST_FOR_WAR, evaluate, roll_out
from solver.deterrence.engine.kernel.table import RNG_MODULUS
from solver.deterrence.engine.root import SampledAfterstate, SearchRoot, number_of
from solver.deterrence.engine.worlds import WORLDS
from solver.deterrence.model.afterstate import Declaration
from solver.deterrence.model.conditions import negate
from solver.engine.best_move import LEAST_ESTIMATE, MOST_ESTIMATE, Budget, Meter
from solver.engine.layout import Floats, blanks
from solver.engine.race import Calibration, Indexes, Race

# Constructions played out before the network is asked.
HORIZON = 2
# By how much the network tends to miss the gap between two options.
PRIOR_ERROR = 0.02
_WORLDS_IN_A_HEAT = 32
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.93

# The search underrates early leads and overrates late ones. Fitted to self-play from deal 5000 on.
FIRST_SLOPE, LAST_SLOPE, BIAS = 2.4, 0.7, -log(1.1)
# An opponent who knows its own defences, and attacks, seldom lets a retaliation through.
AFTER_A_HIT = Calibration(slope=0.8, bias=-log(25))


class RatedAction(Struct):
    """An action with its winning chance. `outcome` is whether it wins, where that is proved."""

    action: DeterrenceAction
    then: SampledAfterstate
    chance: float = 0.0
    margin: float = 0.0
    outcome: bool | None = None
    # The declaration that is to follow the USA's build.
    sequel: Declaration | None = None
    # The opponent's declaration that would then win in every world.
    threat: Declaration | None = None

    @property
    def ends_the_game(self) -> bool:
        return isinstance(self.sequel or self.action, Attack | Detente) or self.then.ends_the_game

    @property
    def is_hopeless(self) -> bool:
        return self.outcome is False or (self.threat is not None and self.sequel is None)


def rank(
    now: SampledAfterstate,
    actions: Sequence[DeterrenceAction],
    meter: Meter,
    seed: int,
    kept: DeterrenceAction | None = None,
) -> list[RatedAction]:
    """The best comes first. The action that is `kept` is searched as long as the best."""
    options = [RatedAction(action, now.after(action)) for action in actions]
    runners = []
    for option in options:
        _prove(option)
        if option.outcome is not None:
            option.chance = float(option.outcome)
        elif (prior := _evaluate(option)) is not None:
            runners.append((option, prior))
    if runners:
        # Beside a proved win, the other options get a single heat.
        is_won = any(option.outcome for option in options)
        _race(now.root, runners, Meter(Budget(effort=1)) if is_won else meter, seed, kept)
    ranked = _in_order(options)
    _correct(ranked, _calibration(now.root))
    return ranked


def _race(
    root: SearchRoot,
    runners: list[tuple[RatedAction, float]],
    meter: Meter,
    seed: int,
    kept: DeterrenceAction | None,
) -> None:
    """Rate playing on after each of these options, which come with their priors."""
    options, priors = zip(*runners, strict=True)
    packed: Any = blanks(Option, len(options))
    packed[:] = [root.option(option.action) for option in options]
    rng, starts = np.random.default_rng(seed), cycle(range(0, WORLDS, _WORLDS_IN_A_HEAT))

    def heat(running: Indexes) -> Floats:
        worlds = root.sample.worlds[next(starts) :][:_WORLDS_IN_A_HEAT]
        worlds.seed = rng.integers(1, RNG_MODULUS, len(worlds))
        results = np.zeros((len(worlds), len(running)), np.float32)
        roll_out(root.games, worlds, packed[running], root.policy, HORIZON, results)
        return results

    # Where the game is played out to its end, the network's opinion counts for nothing.
    error = inf if root.view.table.constructions >= LAST_FOR_WAR else PRIOR_ERROR
    race = Race(np.array(priors), error, heat)
    staying = [at for at, option in enumerate(options) if option.action == kept]
    race.run_by_elimination(meter, _SHARE_TO_SEARCH, staying)
    chances, margins = race.estimates(root.sample.effective_size)
    for option, chance, margin in zip(options, chances.tolist(), margins.tolist(), strict=True):
        if option.sequel is None or (chance > option.chance and option.threat is None):
            option.chance, option.margin, option.sequel = chance, margin, None


def _correct(ranked: list[RatedAction], calibration: Calibration) -> None:
    """A declaration is never rated up, and no option is rated above a better one."""
    ceiling = 1.0
    for option in ranked:
        if option.outcome is None:
            raw = min(max(option.chance, LEAST_ESTIMATE), MOST_ESTIMATE)
            if option.ends_the_game:
                ceiling = min(ceiling, raw)
            chance, option.margin = calibration.corrected(raw, option.margin)
            option.chance = ceiling = min(chance, ceiling)


def _calibration(root: SearchRoot) -> Calibration:
    if root.hit:
        return AFTER_A_HIT
    played = root.view.table.constructions / LAST_CONSTRUCTION
    return Calibration(FIRST_SLOPE + played * (LAST_SLOPE - FIRST_SLOPE), BIAS)


def _prove(option: RatedAction) -> None:
    then, side = option.then, option.then.view.side
    match option.action:
        case Concede():
            option.outcome = False
        case Retaliate(source):
            lands = then.board.hits_somewhere(source)
            _estimate(option, then.chance_to_hit(source))
            if then.is_certain(lands if option.chance else negate(lands)):
                option.outcome = bool(option.chance)
        case Attack() | Detente() as declaration:
            option.outcome = then.outcome(declaration)
        case Place() if then.ends_the_game:
            _estimate(option, then.chance(side, Detente()))
            option.outcome = then.outcome(Detente())
        case Place() if side == "usa" and (sequel := next(then.sure_declarations(side), None)):
            option.outcome, option.sequel = True, sequel
        case Place() | Pass():
            option.threat = then.sure_threat()
        case Draw() | Treaty() if side == "usa" and then.wins_whatever_is_drawn():
            option.outcome = True


def _evaluate(option: RatedAction) -> float | None:
    """Rate any declaration that it is or allows. If play can go on, say how that looks."""
    action, then, root = option.action, option.then, option.then.root
    if root.hit or then.ends_the_game:
        return None
    if isinstance(action, Attack | Detente):
        _, chances = _priors(then, Pass(), [action])
        _estimate(option, chances[action])
        return None
    may_declare = isinstance(action, Place) and root.view.side == "usa"
    prior, chances = _priors(then, action, then.declarations("usa") if may_declare else [])
    if any(chances.values()):
        option.sequel = max(chances, key=chances.__getitem__)
        _estimate(option, chances[option.sequel])
    return prior


def _priors(
    then: SampledAfterstate, action: DeterrenceAction, declarations: list[Declaration]
) -> tuple[float, dict[Declaration, float]]:
    """What the networks make of playing on after an action, and of each declaration."""
    root, chances = then.root, np.zeros(DECLARATIONS, np.float32)
    for declaration in declarations:
        chances[number_of(declaration)] = then.chance(root.view.side, declaration)
    prior = evaluate(root.games[0], root.option(action), root.policy, chances)
    return prior, {it: float(chances[number_of(it)]) for it in declarations}


def _estimate(option: RatedAction, chance: float) -> None:
    option.chance, option.margin = chance, option.then.root.sample.margin(chance)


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
