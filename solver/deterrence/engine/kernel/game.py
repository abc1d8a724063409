"""A game inside the search: the table, what each side knows of it, and whose decision is due."""

from collections.abc import Sequence
from typing import Annotated

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from referee.deterrence.rules.bag import DRAWN
from solver.deterrence.engine.kernel.espionage import (
    Analyst,
    Intelligence,
    count_money,
    era_of,
    expected,
    mark,
    study,
)
from solver.deterrence.engine.kernel.layout import Floats
from solver.deterrence.engine.kernel.network import Activity
from solver.deterrence.engine.kernel.odds import best_retaliation, take_survey
from solver.deterrence.engine.kernel.outlook import Outlook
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

# Before a side's treaty, after it, with three pieces in hand, and after the USA's build.
OPENING, DRAWING, BUILDING, CLOSING, OVER = range(5)
DRAW, TREATY, BUILD, REDRAW, PASS, ATTACK, DETENTE = range(7)


class Option:
    """`space` is that of a treaty, and `shown` the piece that counter-espionage shows, or NONE."""

    action: int
    city: int
    piece: int
    space: int
    shown: int
    winning_chance: float


class Mind:
    """All that a side acts on, besides its own pieces and what is public."""

    intelligence: Intelligence
    outlook: Outlook
    positions: Activity
    declarations: Activity
    # What each own space seems to be to the opponent, going by the draws.
    appearances: Annotated[Floats, CITIES, SPACES, KINDS]


class Game:
    table: Table
    minds: Annotated[Sequence[Mind], SIDES]
    side: int
    phase: int
    winner: int


@inner
def play(game: Game, option: Option, analyst: Analyst) -> None:
    if option.action == BUILD:
        _build(game, option, analyst)
    elif option.action == PASS:
        game.side, game.phase = USSR, OPENING
    elif option.action == ATTACK:
        game.phase, game.winner = OVER, winner_of_war(game, option.city)
    elif option.action == DETENTE:
        game.phase, game.winner = OVER, richer(game.table)
    else:
        if option.action == TREATY:
            _make_treaty(game, option, analyst)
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
def add_appearance(appearance: Floats, table: Table, option: Option, sign: float) -> None:
    """The spy hesitates between the piece placed and whichever reject it does not see."""
    one, other = rejected(table, option.piece)
    if option.shown != NONE:
        one = other = other if option.shown == one else one
    appearance[option.piece] += sign / 2
    appearance[one] += sign / 4
    appearance[other] += sign / 4


@inner
def guess_bag(game: Game) -> None:
    """Each side's idea of a full bag: the box less its own pieces and those that it suspects."""
    for side in range(SIDES):
        enemy, intelligence = game.table.powers[opponent(side)], game.minds[side].intelligence
        for kind in range(KINDS):
            unseen, suspected = game.table.unplaced[kind], 0.0
            for city in range(CITIES):
                unseen += enemy.cities[city].pieces[kind]
                suspected += expected(intelligence.cities[city], kind)
            intelligence.bag[kind] = unseen - suspected


@inner
def _expect_in_bag(game: Game, kind: int, change: float) -> None:
    for side in range(SIDES):
        game.minds[side].intelligence.bag[kind] += change


@inner
def _put_back(game: Game) -> None:
    put_back(game.table)
    _expect_in_bag(game, game.table.drew[0], float(DRAWN))
    if game.table.rejects_return:
        guess_bag(game)


@inner
def _build(game: Game, option: Option, analyst: Analyst) -> None:
    table, mind = game.table, game.minds[game.side]
    power = table.powers[game.side]
    space = place(table, power.cities[option.city], option.piece)
    add_appearance(mind.outlook.appearance[option.city], table, option, 1.0)
    add_appearance(mind.appearances[option.city, space], table, option, 1.0)
    if option.shown != NONE:
        power.tokens -= 1
    _spy(game, option, space)
    _restudy(game, option.city, analyst)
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
    marks = game.minds[opponent(game.side)].intelligence.cities[option.city].marks[space]
    mark(marks, option.piece, unseen, era_of(table.constructions))
    if option.shown == NONE and drawn(table, seen) > 1:
        # Had one of a pair been placed, the spy would have seen the other only half the time.
        marks.odds[seen] /= 2


@inner
def _make_treaty(game: Game, option: Option, analyst: Analyst) -> None:
    power, mind = game.table.powers[game.side], game.minds[game.side]
    city, space = option.city, option.space
    give_up(power, power.cities[city], space)
    for kind in range(KINDS):
        mind.outlook.appearance[city, kind] -= mind.appearances[city, space, kind]
        mind.appearances[city, space, kind] = 0
    game.minds[opponent(game.side)].intelligence.cities[city].marks[space].is_occupied = False
    _restudy(game, city, analyst)


@inner
def _restudy(game: Game, city: int, analyst: Analyst) -> None:
    intelligence = game.minds[opponent(game.side)].intelligence
    study(intelligence.cities[city], city, analyst)
    count_money(intelligence)


@inner
def winner_of_war(game: Game, source: int) -> int:
    """The winner, if the side that is hit picks its retaliation by its own marks."""
    attacker, defender = game.side, opponent(game.side)
    power, enemy = game.table.powers[attacker], game.table.powers[defender]
    if not hits(power, source, enemy):
        return defender
    survey = game.minds[defender].outlook.survey
    take_survey(survey, enemy, game.minds[defender].intelligence)
    answer = best_retaliation(survey, enemy, target_of(source, power.cities[source].pieces[RANGE]))
    return defender if hits(enemy, answer, power) else attacker
