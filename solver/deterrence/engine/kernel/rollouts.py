"""Starting and stopping the games in which options are tried out. The policy plays them."""

from collections.abc import Sequence

import numpy as np

from solver.deterrence.engine.kernel.beliefs import OpponentModel
from solver.deterrence.engine.kernel.dealing import World, deal
from solver.deterrence.engine.kernel.features import forecast_of
from solver.deterrence.engine.kernel.game import OVER, Game, Option, play
from solver.deterrence.engine.kernel.options import go_to_a_choice, is_declaration
from solver.deterrence.engine.kernel.table import NONE
from solver.engine.compiling import compiled
from solver.engine.layout import Floats, Ints
from solver.engine.policy import WINNING


@compiled
def begin(
    seen: Game,
    side: int,
    worlds: Sequence[World],
    options: Sequence[Option],
    models: Sequence[OpponentModel],
    trials: list[Game],
) -> None:
    """Each option in each world, from the game that a side has `seen`. An action may be NONE."""
    for row in range(len(worlds)):
        first = row * len(options)
        trials[first] = seen
        deal(trials[first], side, worlds[row], models[0])
        for column in range(len(options) - 1, -1, -1):
            if column:
                trials[first + column] = trials[first]
            if options[column].action != NONE:
                play(trials[first + column], options[column], models)
            go_to_a_choice(trials[first + column], models)


@compiled
def go_on(
    trials: Sequence[Game],
    which: Ints,
    choices: Ints,
    forecasts: Floats,
    side: int,
    horizon: int,
    models: Sequence[OpponentModel],
    results: Floats,
) -> Ints:
    """Play these choices, and say which trials are still open.

    A trial's result is the side's own forecast, once it declares or the `horizon` is reached.
    """
    is_open = np.zeros(len(which), np.bool_)
    for at in range(len(which)):
        game = trials[which[at]]
        option = game.options[choices[at]]
        if game.side == side and game.table.constructions >= horizon:
            results[which[at]] = forecasts[at, WINNING]
        elif game.side == side and is_declaration(option):
            results[which[at]] = forecasts[at, forecast_of(option.city)]
        else:
            play(game, option, models)
            go_to_a_choice(game, models)
            results[which[at]], is_open[at] = game.winner == side, game.phase != OVER
    return which[is_open]
