"""How a side plays without searching: it takes the option that looks best on what it knows."""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.espionage import Analyst
from solver.deterrence.engine.kernel.game import (
    ATTACK,
    BUILD,
    BUILDING,
    CLOSING,
    DETENTE,
    DRAW,
    OPENING,
    PASS,
    REDRAW,
    TREATY,
    Game,
    Option,
    add_appearance,
)
from solver.deterrence.engine.kernel.network import Network, winning_chance
from solver.deterrence.engine.kernel.odds import detente_chance, strike_chance
from solver.deterrence.engine.kernel.outlook import note_background, note_declaration, note_position
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    KINDS,
    MISSILE,
    NONE,
    RANGE,
    USA,
    USSR,
    can_strike,
    drawn,
    may_attack,
    may_declare_detente,
    opponent,
    wealth,
)
from solver.engine.compiling import inner

# A draw, a Détente, and for each city an attack and two treaties.
MOST_OPTIONS = 2 + 3 * CITIES
# Tokens are kept for the pieces that matter most, which come after this construction.
FIRST_COUNTER_ESPIONAGE = 12
# No declaration can follow a construction after this one, so only money counts.
LAST_FOR_WAR = LAST_CONSTRUCTION - 2
_TIE_BREAK, _ROUNDING = 1e-6, 1e-5


class Menu:
    options: Annotated[Sequence[Option], MOST_OPTIONS]
    length: int


class Player:
    """What self-play has taught, and room to work.

    Marks overrate a strike, since a good opponent prepares for the very one that they suggest. So
    `declarations` corrects the chance of declaring, and `positions` tells that of playing on.
    """

    positions: Network
    declarations: Network
    analyst: Analyst
    menu: Menu


@inner
def choose(game: Game, player: Player) -> Option:
    menu, mind = player.menu, game.minds[game.side]
    list_options(game, menu)
    note_background(mind.outlook, game.table, game.side, mind.intelligence)
    best = menu.options[0]
    for at in range(menu.length):
        option = menu.options[at]
        option.winning_chance = appraise(game, option, player)
        if option.winning_chance > best.winning_chance:
            best = option
    return best


@inner
def list_options(game: Game, menu: Menu) -> None:
    menu.length = 0
    if game.phase == BUILDING:
        _list_builds(game, menu)
        return
    _offer(menu, PASS if game.phase == CLOSING else DRAW, NONE, NONE)
    if game.phase == OPENING and game.table.powers[game.side].treaties_left > 0:
        _list_treaties(game, menu)
    if game.phase == (OPENING if game.side == USSR else CLOSING):
        for source in range(NONE, CITIES):
            if _may_declare(game, source):
                _offer(menu, DETENTE if source == NONE else ATTACK, source, NONE)


@inner
def appraise(game: Game, option: Option, player: Player) -> float:
    """The side's winning chance after an option. Its background must have been noted."""
    power, mind = game.table.powers[game.side], game.minds[game.side]
    suppose(game, option, 1)
    note_option(game, option)
    if is_declaration(option):
        chance = corrected(game, player, option.city, chance_by_marks(game, option.city))
    elif option.action == BUILD and game.table.constructions + 1 >= LAST_CONSTRUCTION:
        chance = chance_by_marks(game, NONE) + _TIE_BREAK * wealth(power)
    else:
        chance = winning_chance(player.positions, mind.positions, mind.outlook.features)
        if option.action == BUILD and game.side == USA:
            chance = _or_declaring(game, player, chance)
    suppose(game, option, -1)
    return chance


@inner
def note_option(game: Game, option: Option) -> None:
    """The option must be supposed."""
    mind, has_built = game.minds[game.side], option.action == BUILD or game.phase == CLOSING
    note_position(mind.outlook, game.table, game.side, mind.intelligence, has_built)


@inner
def is_declaration(option: Option) -> bool:
    return option.action == ATTACK or option.action == DETENTE


@inner
def chance_by_marks(game: Game, source: int) -> float:
    """Of a strike from a city, or with NONE of a Détente. The position must have been noted."""
    power, mind = game.table.powers[game.side], game.minds[game.side]
    if source == NONE:
        return detente_chance(mind.intelligence, game.side, wealth(power))
    pieces, survey = power.cities[source].pieces, mind.outlook.survey
    return strike_chance(survey, mind.intelligence, source, pieces[MISSILE], pieces[RANGE])


@inner
def corrected(game: Game, player: Player, source: int, by_marks: float) -> float:
    mind = game.minds[game.side]
    by_marks = min(max(by_marks, 0.0), 1.0)
    note_declaration(mind.outlook, game.table.powers[game.side], source, by_marks)
    if not _ROUNDING < by_marks < 1 - _ROUNDING:
        return by_marks
    return winning_chance(player.declarations, mind.declarations, mind.outlook.features)


@inner
def _offer(menu: Menu, action: int, city: int, piece: int) -> Option:
    option = menu.options[menu.length]
    menu.length += 1
    option.action, option.city, option.piece = action, city, piece
    option.space = option.shown = NONE
    return option


@inner
def _list_builds(game: Game, menu: Menu) -> None:
    table, power = game.table, game.table.powers[game.side]
    may_counter = power.tokens > 0 and FIRST_COUNTER_ESPIONAGE <= table.constructions < LAST_FOR_WAR
    for piece in range(KINDS):
        alike = drawn(table, piece)
        for city in range(CITIES):
            if alike and power.cities[city].occupied < SPACES:
                option = _offer(menu, BUILD, city, piece)
                # Were the spy to see the odd piece, it would know that one of the pair is placed.
                if may_counter and alike == 2:
                    option.shown = piece
        if alike == DRAWN:
            _offer(menu, REDRAW, NONE, piece)


@inner
def _list_treaties(game: Game, menu: Menu) -> None:
    """Of like pieces in a city, the one that the opponent is surest of tells it least."""
    appearances = game.minds[game.side].appearances
    for city in range(CITIES):
        spaces = game.table.powers[game.side].cities[city].spaces
        for piece in range(ANTIMISSILE + 1):
            surest, how_sure = NONE, -1.0
            for space in range(SPACES):
                if spaces[space] == piece and appearances[city, space, piece] > how_sure:
                    surest, how_sure = space, appearances[city, space, piece]
            if surest != NONE:
                _offer(menu, TREATY, city, piece).space = surest


@inner
def _may_declare(game: Game, source: int) -> bool:
    power = game.table.powers[game.side]
    if source == NONE:
        return may_declare_detente(power)
    return can_strike(power, source) and may_attack(power, game.table.powers[opponent(game.side)])


@inner
def suppose(game: Game, option: Option, sign: int) -> None:
    """Change the side's own totals as a build or a treaty would, or with -1 change them back."""
    if option.action != BUILD and option.action != TREATY:
        return
    power, mind = game.table.powers[game.side], game.minds[game.side]
    city, appearance = power.cities[option.city], mind.outlook.appearance[option.city]
    added = sign if option.action == BUILD else -sign
    city.pieces[option.piece] += added
    city.occupied += added
    if option.action == BUILD:
        add_appearance(appearance, game.table, option, float(sign))
        return
    power.treaties += sign
    power.treaties_left -= sign
    for kind in range(KINDS):
        appearance[kind] -= sign * mind.appearances[option.city, option.space, kind]


@inner
def _or_declaring(game: Game, player: Player, chance: float) -> float:
    """The USA may follow its build with a declaration, if that is better than its `chance`."""
    for source in range(NONE, CITIES):
        by_marks = chance_by_marks(game, source) if _may_declare(game, source) else 0.0
        if by_marks > chance:
            chance = max(chance, corrected(game, player, source, by_marks))
    return chance
