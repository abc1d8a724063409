"""Filling in what the asking side cannot see, so that a game can be played on from its view."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from referee.deterrence.components import SPACES
from solver.deterrence.engine.kernel.beliefs import OpponentModel, count_money, infer, mark
from solver.deterrence.engine.kernel.game import Game
from solver.deterrence.engine.kernel.table import (
    CITIES,
    KINDS,
    NONE,
    SIDES,
    Power,
    Table,
    can_strike,
    opponent,
    richer,
    roll,
    strike_wins,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Flags, Floats, Ints

# A strike from each city, and last of all, where NONE points, the Détente.
DECLARATIONS = CITIES + 1
_FINE_DIE = 1 << 20


class World:
    """All that the asking side cannot see, and the luck to come."""

    spaces: Annotated[Ints, CITIES, SPACES]
    pieces: Annotated[Ints, CITIES, KINDS]
    bag: Annotated[Ints, KINDS]
    rejects_return: bool
    seed: int


@compiled
def prepare(game: Game, side: int, model: OpponentModel) -> None:
    """Work out a side's belief from its marks, and how its pieces seem to the opponent."""
    belief, appearances = game.knowledge[side].belief, game.knowledge[side].appearances
    for city in range(CITIES):
        infer(belief.cities[city], city, model)
        for space in range(SPACES):
            piece = game.table.powers[side].cities[city].spaces[space]
            if piece != NONE:
                # What the draws leave of a space's appearance goes to the piece that is there.
                appearances[city, space, piece] += 1 - appearances[city, space].sum()
    count_money(belief)


@compiled
def declare_everywhere(table: Table, side: int, worlds: Sequence[World], wins: Flags) -> None:
    """Whether each side's each declaration would win in each world, were it allowed."""
    for at in range(len(worlds)):
        _fill(table.powers[opponent(side)], worlds[at])
        wins[richer(table), NONE, at] = True
        for attacker in range(SIDES):
            power, enemy = table.powers[attacker], table.powers[opponent(attacker)]
            for city in range(CITIES):
                wins[attacker, city, at] = can_strike(power, city) and strike_wins(
                    power, city, enemy
                )


@compiled
def strike_chances_with(
    table: Table, side: int, worlds: Sequence[World], attacker: int, piece: int
) -> Floats:
    """That a strike from each of the attacker's cities would win, with one more piece in it."""
    chances = np.zeros(CITIES, np.float32)
    power, enemy = table.powers[attacker], table.powers[opponent(attacker)]
    for world in worlds:
        _fill(table.powers[opponent(side)], world)
        for city in range(CITIES):
            power.cities[city].pieces[piece] += 1
            chances[city] += can_strike(power, city) and strike_wins(power, city, enemy)
            power.cities[city].pieces[piece] -= 1
    return chances / np.float32(len(worlds))


@inner
def _fill(power: Power, world: World) -> None:
    for city in range(CITIES):
        for kind in range(KINDS):
            power.cities[city].pieces[kind] = world.pieces[city, kind]


@inner
def deal(game: Game, side: int, world: World, model: OpponentModel) -> None:
    """Make the game as a side sees it into the whole game, as it is in one world."""
    table, enemy = game.table, opponent(side)
    table.rejects_return, table.rng_state = world.rejects_return, world.seed
    for city in range(CITIES):
        hidden = table.powers[enemy].cities[city]
        for space in range(SPACES):
            hidden.spaces[space] = world.spaces[city, space]
        for kind in range(KINDS):
            hidden.pieces[kind] = world.pieces[city, kind]
            table.unplaced[kind] -= world.pieces[city, kind]
    for kind in range(KINDS):
        table.bag[kind] = world.bag[kind]
    _deal_marks(game, side)
    prepare(game, enemy, model)
    table.seed = table.rng_state


@inner
def _deal_marks(game: Game, side: int) -> None:
    """What the opponent's spy may have noted about the side's own pieces."""
    appearances, spy = game.knowledge[side].appearances, game.knowledge[opponent(side)]
    for city in range(CITIES):
        for space in range(SPACES):
            piece = game.table.powers[side].cities[city].spaces[space]
            if piece == NONE:
                continue
            # Half of a space's appearance is its piece, and the other half is the spy's doubt.
            doubt, rival = roll(game.table, _FINE_DIE) / _FINE_DIE / 2, piece
            for kind in range(KINDS):
                doubt -= appearances[city, space, kind] - (0.5 if kind == piece else 0.0)
                if doubt < 0:
                    rival = kind
                    break
            marks = spy.belief.cities[city].marks[space]
            shown = marks.shown
            mark(marks, piece, rival, marks.era)
            marks.shown = shown
