"""A game inside the engine: the table, what each side knows of it, and whose decision is due."""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.beliefs import (
    Belief,
    OpponentModel,
    count_money,
    era_of,
    expected,
    infer,
    mark,
)
from solver.deterrence.engine.kernel.outlook import Outlook, best_retaliation, size_up
from solver.deterrence.engine.kernel.table import (
    CITIES,
    KINDS,
    NONE,
    RANGE,
    SIDES,
    USA,
    USSR,
    Table,
    draw,
    drawn,
    finish_construction,
    give_up,
    hits,
    opponent,
    place,
    put_back,
    richer,
    roll,
    target_of,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats

# Before a side's treaty, after it, with three pieces in hand, and after the USA's build.
OPENING, DRAWING, BUILDING, CLOSING, OVER = range(5)
DRAW, TREATY, BUILD, REDRAW, PASS, ATTACK, DETENTE = range(7)
# Each of three pieces in each city, with either reject shown to the spy or with neither.
MOST_OPTIONS = DRAWN * CITIES * DRAWN


class Option:
    """An action. `space` is that of a treaty, and `shown` what counter-espionage shows, or NONE."""

    action: int
    city: int
    piece: int
    space: int
    shown: int


class Knowledge:
    """All that a side acts on, besides its own pieces and what is public."""

    belief: Belief
    outlook: Outlook
    # Which of the opponent models the side goes by.
    model: int
    # What each own space seems to be to the opponent, going by the draws.
    appearances: Annotated[Floats, CITIES, SPACES, KINDS]


class Game:
    """The table, each side's knowledge, and the next decision with the first `choices` options."""

    table: Table
    knowledge: Annotated[Sequence[Knowledge], SIDES]
    side: int
    phase: int
    redraws: int
    options: Annotated[Sequence[Option], MOST_OPTIONS]
    choices: int
    winner: int


@inner
def play(game: Game, option: Option, models: Sequence[OpponentModel]) -> None:
    model = models[game.knowledge[opponent(game.side)].model]
    game.redraws = game.redraws + 1 if option.action == REDRAW else 0
    if option.action == BUILD:
        _build(game, option, model)
    elif option.action == PASS:
        game.side, game.phase = USSR, OPENING
    elif option.action == ATTACK:
        game.phase, game.winner = OVER, winner_of_war(game, option.city)
    elif option.action == DETENTE:
        game.phase, game.winner = OVER, richer(game.table)
    else:
        if option.action == TREATY:
            _make_treaty(game, option, model)
        elif option.action == REDRAW:
            _put_back(game)
        draw(game.table)
        for at in range(DRAWN):
            _expect_in_bag(game, game.table.drew[at], -1.0)
        game.phase = BUILDING


@inner
def rejected(table: Table, piece: int) -> tuple[int, int]:
    first, second, third = table.drew[0], table.drew[1], table.drew[2]
    if first == piece:
        return second, third
    return (first, third) if second == piece else (first, second)


@inner
def _set_appearance(appearance: Floats, table: Table, option: Option) -> None:
    """The spy hesitates between the piece placed and whichever reject it does not see."""
    one, other = rejected(table, option.piece)
    if option.shown != NONE:
        one = other = other if option.shown == one else one
    appearance[option.piece] += 0.5
    appearance[one] += 0.25
    appearance[other] += 0.25


@inner
def guess_bag(game: Game) -> None:
    """Each side's idea of a full bag: the box less its own pieces and those that it suspects."""
    for side in range(SIDES):
        enemy, belief = game.table.powers[opponent(side)], game.knowledge[side].belief
        for kind in range(KINDS):
            unseen, suspected = game.table.unplaced[kind], 0.0
            for city in range(CITIES):
                unseen += enemy.cities[city].pieces[kind]
                suspected += expected(belief.cities[city], kind)
            belief.bag[kind] = unseen - suspected


@inner
def _expect_in_bag(game: Game, kind: int, change: float) -> None:
    for side in range(SIDES):
        game.knowledge[side].belief.bag[kind] += change


@inner
def _put_back(game: Game) -> None:
    put_back(game.table)
    _expect_in_bag(game, game.table.drew[0], float(DRAWN))
    if game.table.rejects_return:
        guess_bag(game)


@inner
def _build(game: Game, option: Option, model: OpponentModel) -> None:
    table, known = game.table, game.knowledge[game.side]
    power = table.powers[game.side]
    space = place(table, power.cities[option.city], option.piece)
    _set_appearance(known.appearances[option.city, space], table, option)
    if option.shown != NONE:
        power.tokens -= 1
    _spy(game, option, space)
    _infer_again(game, option.city, model)
    if finish_construction(table):
        guess_bag(game)
    if table.constructions >= LAST_CONSTRUCTION:
        game.phase, game.winner = OVER, richer(table)
    else:
        game.side, game.phase = USA, OPENING if game.side == USSR else CLOSING


@inner
def _spy(game: Game, option: Option, space: int) -> None:
    table = game.table
    seen, unseen = rejected(table, option.piece)
    if unseen == option.shown or (option.shown == NONE and roll(table, 2)):
        seen, unseen = unseen, seen
    marks = game.knowledge[opponent(game.side)].belief.cities[option.city].marks[space]
    mark(marks, option.piece, unseen, era_of(table.constructions))
    marks.shown = option.shown
    if option.shown == NONE and drawn(table, seen) > 1:
        # Had one of a pair been placed, the spy would have seen the other only half the time.
        marks.odds[seen] /= 2


@inner
def _make_treaty(game: Game, option: Option, model: OpponentModel) -> None:
    power, known = game.table.powers[game.side], game.knowledge[game.side]
    city, space = option.city, option.space
    give_up(power, power.cities[city], space)
    known.appearances[city, space].fill(0)
    game.knowledge[opponent(game.side)].belief.cities[city].marks[space].is_occupied = False
    _infer_again(game, city, model)


@inner
def _infer_again(game: Game, city: int, model: OpponentModel) -> None:
    belief = game.knowledge[opponent(game.side)].belief
    infer(belief.cities[city], city, model)
    count_money(belief)


@inner
def winner_of_war(game: Game, source: int) -> int:
    """The winner, if the side that is hit picks its retaliation by its own marks."""
    attacker, defender = game.side, opponent(game.side)
    power, enemy = game.table.powers[attacker], game.table.powers[defender]
    if not hits(power, source, enemy):
        return defender
    known = game.knowledge[defender]
    size_up(known.outlook, game.table, defender, known.belief)
    hit = target_of(source, power.cities[source].pieces[RANGE])
    answer = best_retaliation(known.outlook, enemy, hit)
    return defender if hits(enemy, answer, power) else attacker
