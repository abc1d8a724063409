"""The options of a decision, and playing on to the next one that leaves a choice."""

from collections.abc import Sequence

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.beliefs import OpponentModel
from solver.deterrence.engine.kernel.game import (
    ATTACK,
    BUILD,
    BUILDING,
    CLOSING,
    DETENTE,
    DRAW,
    OPENING,
    OVER,
    PASS,
    REDRAW,
    TREATY,
    Game,
    Option,
    play,
    rejected,
)
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    KINDS,
    NONE,
    USSR,
    can_strike,
    drawn,
    may_attack,
    may_declare_detente,
    opponent,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Ints

# No declaration can follow a construction after this one, so only money counts.
LAST_FOR_WAR = LAST_CONSTRUCTION - 2
# The rules set no limit, but a bag of one kind would let a side redraw for ever.
MOST_REDRAWS = 4


@compiled
def act(games: Sequence[Game], which: Ints, choices: Ints, models: Sequence[OpponentModel]) -> None:
    """In each of these games, play the option that is chosen."""
    for at in range(len(which)):
        game = games[which[at]]
        play(game, game.options[choices[at]], models)
        go_to_a_choice(game, models)


@inner
def go_to_a_choice(game: Game, models: Sequence[OpponentModel]) -> None:
    list_options(game)
    while game.choices == 1:
        play(game, game.options[0], models)
        list_options(game)


@compiled
def list_options(game: Game) -> None:
    game.choices = 0
    if game.phase == BUILDING:
        _list_builds(game)
    elif game.phase != OVER:
        _offer(game, PASS if game.phase == CLOSING else DRAW, NONE, NONE)
    if game.phase == OPENING and game.table.powers[game.side].treaties_left > 0:
        _list_treaties(game)
    if game.phase == (OPENING if game.side == USSR else CLOSING):
        _list_declarations(game)


@inner
def is_declaration(option: Option) -> bool:
    return option.action == ATTACK or option.action == DETENTE


@inner
def _offer(game: Game, action: int, city: int, piece: int) -> Option:
    option = game.options[game.choices]
    game.choices += 1
    option.action, option.city, option.piece = action, city, piece
    option.space = option.shown = NONE
    return option


@inner
def _list_builds(game: Game) -> None:
    table, power = game.table, game.table.powers[game.side]
    for piece in range(KINDS):
        alike = drawn(table, piece)
        for city in range(CITIES):
            if alike and power.cities[city].occupied < SPACES:
                _offer(game, BUILD, city, piece)
                if power.tokens > 0 and alike < DRAWN:
                    _list_counter_espionage(game, city, piece)
        if alike == DRAWN and game.redraws < MOST_REDRAWS:
            _offer(game, REDRAW, NONE, piece)


@inner
def _list_counter_espionage(game: Game, city: int, piece: int) -> None:
    """A spy that is shown the odd piece knows that one of the pair was placed. That is left out."""
    one, other = rejected(game.table, piece)
    for shown in range(KINDS):
        if (shown == one and other != piece) or (shown == other and one != piece):
            _offer(game, BUILD, city, piece).shown = shown


@inner
def _list_treaties(game: Game) -> None:
    """Of like pieces in a city, the one that the opponent is surest of tells it least."""
    appearances = game.knowledge[game.side].appearances
    for city in range(CITIES):
        spaces = game.table.powers[game.side].cities[city].spaces
        for piece in range(ANTIMISSILE + 1):
            surest, how_sure = NONE, -1.0
            for space in range(SPACES):
                if spaces[space] == piece and appearances[city, space, piece] > how_sure:
                    surest, how_sure = space, appearances[city, space, piece]
            if surest != NONE:
                _offer(game, TREATY, city, piece).space = surest


@inner
def _list_declarations(game: Game) -> None:
    power, enemy = game.table.powers[game.side], game.table.powers[opponent(game.side)]
    if may_attack(power, enemy):
        for city in range(CITIES):
            if can_strike(power, city):
                _offer(game, ATTACK, city, NONE)
    if may_declare_detente(power):
        _offer(game, DETENTE, NONE, NONE)
