"""An opponent for benchmarks: OpenSpiel's information set Monte Carlo tree search, over `Match`.

It has OpenSpiel's usual settings and random rollouts. Those run on the match itself, which is
several times quicker than through the adapter. An action's number is its place in the match's list.
"""

from contextlib import suppress
from functools import cached_property
from random import Random
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from referee import Match, registry, to_json
from referee.record import SUPERPOWERS, Action
from scripts.redealing import matches
from solver.deadline import Deadline, OutOfTime
from solver.engine.players import Seat

EXPLORATION = 1.4
# Dealing a world costs about as much as a simulation, so after this many they are used again.
WORLDS = 50


def move(seat: Seat, rng: Random, think: float) -> Action:
    until, game = process_time() + think, Game(seat, rng)
    bot, root = _TimedBot(game, rng, until), game.deal()
    with suppress(OutOfTime):
        bot.run_search(root)
    numbers, weights = zip(*bot.get_final_policy(root, bot.lookup_node(root)), strict=True)
    return root.match.legal()[rng.choices(numbers, weights)[0]]


class Game:
    """The game from one decision on, as far as the search asks about it."""

    dynamics = pyspiel.GameType.Dynamics.SEQUENTIAL
    information = pyspiel.GameType.Information.IMPERFECT_INFORMATION

    def __init__(self, seat: Seat, rng: Random) -> None:
        self.rules = registry.load(seat.view.game)
        self._worlds = matches(seat.view, seat.side, rng, Deadline(), **seat.partial_move)

    def get_type(self) -> "Game":
        return self

    def deal(self) -> "State":
        return State(self, next(self._worlds))


class State:
    """A match in OpenSpiel's words."""

    def __init__(self, game: Game, match: Match) -> None:
        self._game, self.match, self._steps = game, match, 0

    def resample_from_infostate(self, _player: int, _sampler: object) -> "State":
        """The search asks this only of its root."""
        return self._game.deal()

    def clone(self) -> "State":
        twin = State(self._game, self.match.copy())
        twin._steps, twin._knowledge = self._steps, self._knowledge
        return twin

    def get_game(self) -> Game:
        return self._game

    def current_player(self) -> int:
        return SUPERPOWERS.index(self.match.to_act)

    def is_terminal(self) -> bool:
        return self.match.to_act is None

    def is_chance_node(self) -> bool:
        return self.match.to_act == "chance"

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return list(range(len(self.match.legal())))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, float(chance)) for number, (_, chance) in enumerate(self.match.chances())]

    def apply_action(self, number: int) -> None:
        self.match.push((self.match.legal() or list(dict(self.match.chances())))[number])
        self._steps += 1
        vars(self).pop("_knowledge", None)

    def information_state_string(self) -> str:
        return self._knowledge

    def returns(self) -> list[int]:
        winner = self._game.rules.endings(self.match.play.table)[0].winner
        return [0 if winner is None else 1 if side == winner else -1 for side in SUPERPOWERS]

    @cached_property
    def _knowledge(self) -> str:
        view = to_json(self.match.view(self.match.to_act))
        return f"{self._steps} {sorted(self.match.drew)} {view}"


class _Rollouts(RandomRolloutEvaluator):
    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._rng = rng

    def evaluate(self, state: State) -> list[int]:
        """The search has done with the state, so it is played out as it is."""
        while state.match.to_act:
            state.match.push(state.match.random_action(self._rng))
        return state.returns()


class _TimedBot(ISMCTSBot):
    """OpenSpiel's own limit is a number of simulations."""

    def __init__(self, game: Game, rng: Random, until: float) -> None:
        luck = np.random.RandomState(rng.getrandbits(32))
        super().__init__(game, _Rollouts(rng), EXPLORATION, 10**9, WORLDS, luck)
        self._until = until

    def sample_root_state(self, state: State) -> State:
        if process_time() >= self._until and self.lookup_node(state).total_visits > 0:
            raise OutOfTime
        return super().sample_root_state(state)
