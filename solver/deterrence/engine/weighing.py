"""Every option of a turn, proved where that can be done and else estimated, and put in order."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from referee.deterrence.actions import (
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
from referee.deterrence.components import LAST_CONSTRUCTION
from solver.deterrence.engine import proofs
from solver.deterrence.engine.kernel.rollouts import DECLARATIONS, look_at
from solver.deterrence.engine.prospect import Declaration, Prospect, number_of
from solver.deterrence.engine.search import race
from solver.deterrence.engine.turn import Turn
from solver.deterrence.model.conditions import negate
from solver.engine.best_move import LEAST_ESTIMATE, MOST_ESTIMATE, Meter
from solver.engine.calibration import Calibration

# The search underrates early leads and overrates late ones. Fitted to self-play from deal 5000 on.
FIRST_SURENESS, LAST_SURENESS, OPTIMISM = 2.4, 0.7, 1.1
# An opponent who knows its own defences, and attacks, seldom lets a retaliation through.
AFTER_A_HIT = Calibration(sureness=0.8, optimism=25)


class Weighed(Struct):
    """An action with its winning chance. `outcome` is whether it wins, where that is proved."""

    action: DeterrenceAction
    then: Prospect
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


def weigh(
    now: Prospect,
    actions: Sequence[DeterrenceAction],
    meter: Meter,
    seed: int,
    kept: DeterrenceAction | None = None,
) -> list[Weighed]:
    """The best comes first. The action that is `kept` is searched as long as the best."""
    options = [Weighed(action, now.after(action)) for action in actions]
    impressions = {}
    for option in options:
        _prove(option)
        if option.outcome is not None:
            option.chance = float(option.outcome)
        elif (impression := _look_at(option)) is not None:
            impressions[option.action] = impression
    if impressions:
        is_won = any(option.outcome for option in options)
        estimates = race(now.turn, impressions, meter, seed, kept=kept, is_brief=is_won)
        for option in options:
            if estimate := estimates.get(option.action):
                _play_on_if_better(option, *estimate)
    ranked = _in_order(options)
    _correct(ranked, _calibration(now.turn))
    return ranked


def _correct(ranked: list[Weighed], calibration: Calibration) -> None:
    """A declaration is never rated up, and no option is rated above a better one."""
    ceiling = 1.0
    for option in ranked:
        if option.outcome is None:
            raw = min(max(option.chance, LEAST_ESTIMATE), MOST_ESTIMATE)
            if option.ends_the_game:
                ceiling = min(ceiling, raw)
            chance, option.margin = calibration.corrected(raw, option.margin)
            option.chance = ceiling = min(chance, ceiling)


def _calibration(turn: Turn) -> Calibration:
    if turn.hit:
        return AFTER_A_HIT
    played = turn.view.table.constructions / LAST_CONSTRUCTION
    return Calibration(FIRST_SURENESS + played * (LAST_SURENESS - FIRST_SURENESS), OPTIMISM)


def _prove(option: Weighed) -> None:
    then, turn = option.then, option.then.turn
    side = turn.view.side
    match option.action:
        case Concede():
            option.outcome = False
        case Retaliate(source):
            lands = then.board.hits_somewhere(source)
            _estimate(option, then.chance_to_hit(source))
            if proofs.always(turn, lands if option.chance else negate(lands)):
                option.outcome = bool(option.chance)
        case Attack() | Detente() as declaration:
            option.outcome = proofs.outcome_of(then, side, declaration)
        case Place() if then.ends_the_game:
            _estimate(option, then.chance(side, Detente()))
            option.outcome = proofs.outcome_of(then, side, Detente())
        case Place() if side == "usa" and (sequel := proofs.sure_declaration(then, side)):
            option.outcome, option.sequel = True, sequel
        case Place() | Pass():
            option.threat = proofs.sure_threat(then)
        case Draw() | Treaty() if side == "usa" and proofs.wins_whatever_is_drawn(then):
            option.outcome = True


def _look_at(option: Weighed) -> float | None:
    """Weigh any declaration that it is or allows. If play can go on, say how that looks."""
    action, then, turn = option.action, option.then, option.then.turn
    if turn.hit or then.ends_the_game:
        return None
    if isinstance(action, Attack | Detente):
        _, chances = _impressions(then, Pass(), [action])
        _estimate(option, chances[action])
        return None
    may_declare = isinstance(action, Place) and turn.view.side == "usa"
    impression, chances = _impressions(
        then, action, then.declarations("usa") if may_declare else []
    )
    if any(chances.values()):
        option.sequel = max(chances, key=chances.__getitem__)
        _estimate(option, chances[option.sequel])
    return impression


def _impressions(
    then: Prospect, action: DeterrenceAction, declarations: list[Declaration]
) -> tuple[float, dict[Declaration, float]]:
    """What the networks make of playing on after an action, and of each declaration."""
    turn, chances = then.turn, np.zeros(DECLARATIONS, np.float32)
    for declaration in declarations:
        chances[number_of(declaration)] = then.chance(turn.view.side, declaration)
    impression = look_at(turn.games[0], turn.option(action), turn.player, chances)
    return impression, {it: float(chances[number_of(it)]) for it in declarations}


def _estimate(option: Weighed, chance: float) -> None:
    option.chance, option.margin = chance, option.then.turn.sample.margin(chance)


def _play_on_if_better(option: Weighed, chance: float, margin: float) -> None:
    if option.sequel is None or (chance > option.chance and option.threat is None):
        option.chance, option.margin, option.sequel = chance, margin, None


def _in_order(options: list[Weighed]) -> list[Weighed]:
    """An option that only a mistake of the opponent could save is put no higher than the rest."""
    lowest = min((option.chance for option in options if not option.is_hopeless), default=1.0)
    for option in options:
        if option.is_hopeless:
            option.chance = min(option.chance, lowest)
    return sorted(options, key=_merit, reverse=True)


def _merit(option: Weighed) -> tuple[float, ...]:
    is_won, is_lost = option.outcome is True, option.outcome is False
    return is_won, not is_lost, not option.is_hopeless, option.chance, option.then.money
