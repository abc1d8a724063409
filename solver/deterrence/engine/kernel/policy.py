"""How a side plays without searching, and how its options turn out in sampled worlds.

It takes the option that looks best on what it knows. Once a world is dealt, both sides play on by
their own marks, so neither gains from its secrets.
"""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.beliefs import (
    OpponentModel,
    count_money,
    detente_chance,
    infer,
    mark,
    strike_chance,
)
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
    add_appearance,
    play,
)
from solver.deterrence.engine.kernel.network import (
    Network,
    encode_background,
    encode_declaration,
    encode_position,
    winning_chance,
)
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    KINDS,
    MISSILE,
    NONE,
    RANGE,
    SIDES,
    USA,
    USSR,
    Table,
    can_strike,
    drawn,
    may_attack,
    may_declare_detente,
    opponent,
    richer,
    roll,
    strike_wins,
    wealth,
)
from solver.engine.compiling import compiled, inner
from solver.engine.layout import Flags, Floats, Ints

# A draw, a Détente, and for each city an attack and two treaties.
MOST_OPTIONS = 2 + 3 * CITIES
# Tokens are kept for the pieces that matter most, which come after this construction.
FIRST_COUNTER_ESPIONAGE = 12
# No declaration can follow a construction after this one, so only money counts.
LAST_FOR_WAR = LAST_CONSTRUCTION - 2
_TIE_BREAK, _ROUNDING = 1e-6, 1e-5

# A strike from each city, and last of all, where NONE points, the Détente.
DECLARATIONS = CITIES + 1
# Far more than any rollout takes, unless a side redraws for ever from a bag of one kind.
_MOST_DECISIONS = 200
_FINE_DIE = 1 << 20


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


class World:
    """All that the asking side cannot see, and the luck to come."""

    spaces: Annotated[Ints, CITIES, SPACES]
    pieces: Annotated[Ints, CITIES, KINDS]
    bag: Annotated[Ints, KINDS]
    rejects_return: bool
    seed: int


@compiled
def prepare(game: Game, model: OpponentModel, menu: Menu) -> None:
    """Work out the belief of the side to move, and list its options."""
    _infer_all(game, game.side, model)
    _complete_appearances(game, game.side)
    list_options(game, menu)


@compiled
def evaluate(game: Game, option: Option, policy: Policy, declarations: Floats) -> float:
    """The chance of playing on after an option. Those of the `declarations` are corrected."""
    known = game.knowledge[game.side]
    encode_background(known.encoder, game.table, game.side, known.belief)
    suppose(game, option, 1)
    encode_option(game, option)
    chance = winning_chance(policy.positions, known.positions, known.encoder.features)
    for source in range(NONE, CITIES):
        declarations[source] = corrected(game, policy, source, float(declarations[source]))
    suppose(game, option, -1)
    return chance


@compiled
def roll_out(
    games: list[Game],
    worlds: Sequence[World],
    options: Sequence[Option],
    policy: Policy,
    horizon: int,
    results: Floats,
) -> None:
    """Try each option in each world. `games` has the game as it is seen, and two to spare."""
    seen, dealt, trial = 0, 1, 2
    for row in range(len(worlds)):
        games[dealt] = games[seen]
        _deal(games[dealt], worlds[row], policy.model)
        for column in range(len(options)):
            games[trial] = games[dealt]
            results[row, column] = _play_on(games[trial], options[column], policy, horizon)


@compiled
def declare_everywhere(table: Table, side: int, worlds: Sequence[World], wins: Flags) -> None:
    """Whether each side's each declaration would win in each world, were it allowed."""
    unseen = table.powers[opponent(side)]
    for at in range(len(worlds)):
        for city in range(CITIES):
            for kind in range(KINDS):
                unseen.cities[city].pieces[kind] = worlds[at].pieces[city, kind]
        wins[richer(table), NONE, at] = True
        for attacker in range(SIDES):
            power, enemy = table.powers[attacker], table.powers[opponent(attacker)]
            for city in range(CITIES):
                wins[attacker, city, at] = can_strike(power, city) and strike_wins(
                    power, city, enemy
                )


@inner
def _play_on(game: Game, option: Option, policy: Policy, horizon: int) -> float:
    """The result, or the side's own estimate when it declares or has made so many constructions."""
    side, last = game.side, game.table.constructions + horizon
    play(game, option, policy.model)
    if game.phase == CLOSING:
        # The declarations that may follow this build are weighed over all the worlds at once.
        game.side, game.phase = USSR, OPENING
    for _ in range(_MOST_DECISIONS):
        if game.phase == OVER:
            return 1.0 if game.winner == side else 0.0
        best = choose(game, policy)
        if policy.menu.length == 0:
            break
        is_far_enough = game.phase == OPENING and game.table.constructions >= last
        if game.side == side and (is_far_enough or is_declaration(best)):
            return best.winning_chance
        play(game, best, policy.model)
    return 1.0 if richer(game.table) == side else 0.0


@inner
def _deal(game: Game, world: World, model: OpponentModel) -> None:
    table, enemy = game.table, opponent(game.side)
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
    _complete_appearances(game, enemy)
    _deal_marks(game)
    _infer_all(game, enemy, model)
    table.seed = table.rng_state


@inner
def _deal_marks(game: Game) -> None:
    """What the opponent's spy may have noted about the side's own pieces."""
    appearances, spy = game.knowledge[game.side].appearances, game.knowledge[opponent(game.side)]
    for city in range(CITIES):
        for space in range(SPACES):
            piece = game.table.powers[game.side].cities[city].spaces[space]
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
            mark(marks, piece, rival, marks.era)


@inner
def _complete_appearances(game: Game, side: int) -> None:
    """What the draws leave of a space's appearance goes to the piece that is there."""
    known = game.knowledge[side]
    for city in range(CITIES):
        for space in range(SPACES):
            piece = game.table.powers[side].cities[city].spaces[space]
            if piece == NONE:
                continue
            rest = 1.0
            for kind in range(KINDS):
                rest -= known.appearances[city, space, kind]
            known.appearances[city, space, piece] += rest
            for kind in range(KINDS):
                known.encoder.appearance[city, kind] += known.appearances[city, space, kind]


@inner
def _infer_all(game: Game, side: int, model: OpponentModel) -> None:
    belief = game.knowledge[side].belief
    for city in range(CITIES):
        infer(belief.cities[city], city, model)
    count_money(belief)
