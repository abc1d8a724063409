"""Many games played side by side by policy networks, and what each decision turned out to gain."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

import numba
import numpy as np

from solver.engine.layout import Flags, Floats, Ints, blanks
from solver.engine.policy import WINNING, Judgement, draw_by_shares

NOBODY = -1
# In place of a winning side.
DRAW = 2

STEP = np.dtype(
    [
        *((name, np.int64) for name in ("game", "side", "choice")),
        *((name, np.float32) for name in ("share", "favourite", "chance", "remaining")),
        *((name, np.float32) for name in ("target", "advantage")),
        ("is_own", np.bool_),
    ],
    align=True,
)


class Lambdas(NamedTuple):
    """How much of what follows a decision comes from the play, and not from the next estimate."""

    target: float
    advantage: float


class Network(Protocol):
    def judge(self, decisions: Any, /) -> Judgement: ...


class Notes(NamedTuple):
    """What the trainer knows of some decisions, besides what their sides do."""

    sides: Ints
    # Whether the policy chooses freely, and no quirk pushes it.
    is_own: Flags
    # The share of a whole game that is still to be played.
    remaining: Floats
    # What would come of each forecast, or NaN.
    truths: Floats


class Games(Protocol):
    """Games of two sides. Player 0 is the model, and player 1 its first opponent."""

    decision: type
    most_decisions: int
    winners: Ints

    def players_to_act(self) -> Ints:
        """NOBODY where the game is over."""

    def observe(self, which: Ints, decisions: Any) -> Notes: ...

    def act(self, which: Ints, choices: Ints) -> None: ...


class Experience:
    """The model's first `size` decisions, in the order in which they were made."""

    def __init__(self, games: Games) -> None:
        room = len(games.winners) * games.most_decisions
        self.decisions, self.size = _room_for(games.decision, room), 0
        self.steps = np.zeros(room, STEP)
        self.truths = np.zeros((0, 0), np.float32)

    def decisions_at(self, rows: Ints) -> np.ndarray:
        """Copied as bytes, which is several times quicker than field by field."""
        as_bytes = np.asarray(self.decisions).view(np.uint8).reshape(len(self.decisions), -1)
        return as_bytes.take(rows, axis=0).view(self.decisions.dtype)[:, 0]

    def look_back(self, winners: Ints, handicaps: Floats, lambdas: Lambdas) -> None:
        _look_back(self.steps[: self.size], winners, handicaps, *lambdas)


def points(winners: Ints, sides: Ints | int) -> np.ndarray:
    """A draw counts half."""
    return (winners == sides) + (winners == DRAW) / 2


@cache
def _room_for(decision: type, number: int) -> Any:
    return blanks(decision, number)


def play_out(
    games: Games, networks: Sequence[Network | None], rng: np.random.Generator
) -> Experience:
    experience, truths = Experience(games), []
    while ((players := games.players_to_act()) != NOBODY).any():
        for player, network in enumerate(networks):
            if not len(which := np.flatnonzero(players == player)):
                continue
            rows = slice(experience.size, experience.size + len(which))
            notes = games.observe(which, decisions := experience.decisions[rows])
            shares, forecasts, _ = network.judge(decisions)
            choices = draw_by_shares(shares, rng.random(len(which)))
            games.act(which, choices)
            if player == 0:
                steps = experience.steps[rows]
                steps["game"], steps["side"], steps["choice"] = which, notes.sides, choices
                steps["share"] = shares[np.arange(len(which)), choices]
                steps["favourite"], steps["chance"] = shares.max(axis=1), forecasts[:, WINNING]
                steps["is_own"], steps["remaining"] = notes.is_own, notes.remaining
                experience.size = rows.stop
                truths.append(notes.truths)
    experience.truths = np.concatenate(truths)
    return experience


@numba.njit(cache=True)
def _look_back(
    steps: np.ndarray, winners: Ints, handicaps: Floats, of_target: float, of_advantage: float
) -> None:
    """Work back from each result, mixing each later estimate into the returns before it."""
    targets = np.stack((winners == 0, winners == 1), axis=1).astype(np.float64)
    targets[winners == DRAW] = 0.5
    returns = targets.copy()
    for step in steps[::-1]:
        at = step.game, step.side
        wins = step.chance * np.exp(handicaps[step.game] * step.remaining)
        chance = wins / (wins + 1 - step.chance)
        step.target, step.advantage = targets[at], returns[at] - chance
        targets[at] = chance + of_target * (targets[at] - chance)
        returns[at] = chance + of_advantage * (returns[at] - chance)
