"""How a side plays without searching: it takes the option that looks best on what it knows."""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.beliefs import OpponentModel
from solver.deterrence.engine.kernel.features import (
    encode_background,
    encode_declaration,
    encode_position,
)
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
    """The options of one decision: the first `length` of them count."""

    options: Annotated[Sequence[Option], MOST_OPTIONS]
    length: int


class Policy:
    """The networks and habits that self-play has taught, and room to work.

    Marks overrate a strike, since a good opponent prepares for the very one that they suggest. So
    `declarations` corrects the chance of declaring, and `positions` tells that of playing on.
    """

    positions: Network
    declarations: Network
    model: OpponentModel
    menu: Menu


@inner
def choose(game: Game, policy: Policy) -> Option:
    menu, known = policy.menu, game.knowledge[game.side]
    list_options(game, menu)
    encode_background(known.encoder, game.table, game.side, known.belief)
    best = menu.options[0]
    for at in range(menu.length):
        option = menu.options[at]
        option.winning_chance = appraise(game, option, policy)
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
def appraise(game: Game, option: Option, policy: Policy) -> float:
    """The side's winning chance after an option. Its background must have been encoded."""
    power, known = game.table.powers[game.side], game.knowledge[game.side]
    suppose(game, option, 1)
    encode_option(game, option)
    if is_declaration(option):
        chance = corrected(game, policy, option.city, chance_by_marks(game, option.city))
    elif option.action == BUILD and game.table.constructions + 1 >= LAST_CONSTRUCTION:
        chance = chance_by_marks(game, NONE) + _TIE_BREAK * wealth(power)
    else:
        chance = winning_chance(policy.positions, known.positions, known.encoder.features)
        if option.action == BUILD and game.side == USA:
            chance = _or_declaring(game, policy, chance)
    suppose(game, option, -1)
    return chance


@inner
def encode_option(game: Game, option: Option) -> None:
    """The option must be supposed."""
    known, has_built = game.knowledge[game.side], option.action == BUILD or game.phase == CLOSING
    encode_position(known.encoder, game.table, game.side, known.belief, has_built)


@inner
def is_declaration(option: Option) -> bool:
    return option.action == ATTACK or option.action == DETENTE


@inner
def chance_by_marks(game: Game, source: int) -> float:
    """Of a strike from a city, or with NONE of a Détente. The position must have been encoded."""
    power, known = game.table.powers[game.side], game.knowledge[game.side]
    if source == NONE:
        return detente_chance(known.belief, game.side, wealth(power))
    pieces, city_odds = power.cities[source].pieces, known.encoder.city_odds
    return strike_chance(city_odds, known.belief, source, pieces[MISSILE], pieces[RANGE])


@inner
def corrected(game: Game, policy: Policy, source: int, by_marks: float) -> float:
    known = game.knowledge[game.side]
    by_marks = min(max(by_marks, 0.0), 1.0)
    encode_declaration(known.encoder, game.table.powers[game.side], source, by_marks)
    if not _ROUNDING < by_marks < 1 - _ROUNDING:
        return by_marks
    return winning_chance(policy.declarations, known.declarations, known.encoder.features)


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
    appearances = game.knowledge[game.side].appearances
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
    power, known = game.table.powers[game.side], game.knowledge[game.side]
    city, appearance = power.cities[option.city], known.encoder.appearance[option.city]
    added = sign if option.action == BUILD else -sign
    city.pieces[option.piece] += added
    city.occupied += added
    if option.action == BUILD:
        add_appearance(appearance, game.table, option, float(sign))
        return
    power.treaties += sign
    power.treaties_left -= sign
    for kind in range(KINDS):
        appearance[kind] -= sign * known.appearances[option.city, option.space, kind]


@inner
def _or_declaring(game: Game, policy: Policy, chance: float) -> float:
    """The USA may follow its build with a declaration, if that is better than its `chance`."""
    for source in range(NONE, CITIES):
        by_marks = chance_by_marks(game, source) if _may_declare(game, source) else 0.0
        if by_marks > chance:
            chance = max(chance, corrected(game, policy, source, by_marks))
    return chance
