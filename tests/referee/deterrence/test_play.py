"""The steps of a match, held to the referee's verdict on the moves that they add up to."""

from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import referee
from referee import IllegalAction, Match
from referee.deterrence import play, record
from referee.deterrence.components import CITIES, PIECES
from referee.deterrence.game import GAME
from referee.errors import Illegal
from referee.record import SUPERPOWERS
from tests.referee.deterrence.helpers import build, move, opening, position, whole_game

WHOLE_MOVES = [
    play.Detente(),
    play.Concede(),
    *map(play.Attack, CITIES),
    *map(play.Retaliate, CITIES),
    *(play.Treaty(*where) for where in product(CITIES, range(12), PIECES)),
]
ARMED = {"moscow": "$ M M M R R", "london": "A M R $"}


def is_legal(table, move):
    try:
        GAME.play(table.copy(), [move])
    except Illegal:
        return False
    return True


def cuts(seed):
    """A game at a few points, and at the last ones, where the war and the full cities are."""
    game = whole_game(seed) if seed % 2 else GAME.simulate(Random(seed), {})
    ends = {*range(0, len(game.moves), 9), len(game.moves) - 2, len(game.moves) - 1}
    return [replace(game, moves=game.moves[:end]) for end in ends]


def draw(match, *pieces):
    for piece in pieces:
        match.push(play.Drawn(piece))


def take(match, *steps):
    for step in steps:
        match.push(match.read_action(step))
    return match


@pytest.mark.parametrize("seed", range(16))
def test_the_actions_are_the_moves_that_the_referee_accepts(seed):
    for game in cuts(seed):
        match, table = Match(game), GAME.replay(game)
        for _ in range(1 + (play.Pass() in match.legal())):
            side = match.to_act
            legal = {action for action in WHOLE_MOVES if is_legal(table, action.as_move(side))}
            assert set(match.legal()) - {play.Pass(), play.Draw()} == legal
            with suppress(IllegalAction):
                match.push(play.Pass())
        if play.Draw() in match.legal():
            match.push(play.Draw())
            while match.to_act == "chance":
                match.push(match.random_action(Random(seed + len(match.drew))))
            legal = {
                play.Place(placed, city, countered, spied if countered else None)
                for placed, city, spied, countered in product(PIECES, CITIES, PIECES, [False, True])
                if is_legal(
                    table, record.Build(side, match.drew, placed, city, spied, (), countered)
                )
            }
            assert set(match.legal()) - {play.Redraw()} == legal
            assert (play.Redraw() in match.legal()) == (len(set(match.drew)) == 1)


@pytest.mark.parametrize("seed", range(9))
def test_the_steps_add_up_to_the_moves_of_a_record(seed):
    game = whole_game(seed)
    match = Match(replace(game, moves=[]))
    for made in game.moves:
        if match.to_act != made.by:
            match.push(play.Pass())
        if isinstance(made, record.Treaty):
            match.push(play.Treaty(made.city, made.space, made.piece))
            continue
        match.push(play.Draw())
        for kind in made.redrew:
            draw(match, kind, kind, kind)
            match.push(play.Redraw())
        draw(match, *made.drew)
        if made.counter_espionage:
            match.push(play.Place(made.placed, made.city, True, made.spied))
        else:
            match.push(play.Place(made.placed, made.city))
            match.push(play.Spied(made.spied))
    assert (match.to_act, match.record()) == (None, game)


def test_the_chances_are_those_of_the_set_up_the_bag_and_the_spy():
    match = Match.new("deterrence")
    for chance in Fraction(3, 6), Fraction(2, 5), Fraction(1, 4):
        missile, found = match.chances()[1]
        assert (missile.piece, found) == ("missile", chance)
        match.push(missile)
    assert match.chances() == [(play.Dealt("london", "antimissile"), 1)]

    match = take(Match(opening()), {"do": "draw"})
    # Of the 23 money, two are on the board; and of the 20 missiles, six.
    for piece, chance in ("money", (21, 72)), ("missile", (14, 71)), ("money", (20, 70)):
        assert dict(match.chances())[play.Drawn(piece)] == Fraction(*chance)
        draw(match, piece)
    assert (match.to_act, match.drew) == ("ussr", ("money", "missile", "money"))
    take(match, {"do": "build", "placed": "money", "city": "omsk"})
    half = Fraction(1, 2)
    assert match.chances() == [(play.Spied("missile"), half), (play.Spied("money"), half)]


def test_the_usa_is_always_asked_so_that_the_question_gives_nothing_away():
    match = Match(opening(build("ussr", "omsk"), build("usa", "omaha")))
    assert (match.to_act, match.legal()) == ("usa", [play.Pass()])
    assert take(match, {"do": "pass"}).to_act == "ussr"


def test_a_hit_that_no_city_can_answer_ends_the_match():
    attack = {"do": "attack", "from": "moscow"}
    match = take(Match(position(moscow="$ M M M R R")), attack)
    assert (match.to_act, match.verdict().winner) == (None, "ussr")
    match = take(Match(position(**ARMED)), attack)
    assert match.legal() == [play.Retaliate("london"), play.Concede()]


def test_a_position_with_nobody_to_move_is_its_viewers_to_play():
    assert Match(position()).to_act == "ussr"
    assert Match(position(extra={"viewer": "usa"})).to_act == "usa"


def test_a_refusal_gives_the_rules_reason():
    with pytest.raises(IllegalAction, match="Omsk has no command, so it may not attack"):
        Match(position()).push(play.Attack("omsk"))


def wrong_moves(table, rng):
    for side, city in product(SUPERPOWERS, CITIES):
        pieces = rng.choices(PIECES, k=6)
        drew, redrew = tuple(pieces[:3]), tuple(rng.sample(PIECES, rng.randrange(3)))
        yield record.Build(side, drew, *pieces[3:4], city, pieces[4], redrew, True, pieces[5:])
        yield record.Treaty(side, city, rng.randint(1, 6), pieces[0])
        yield record.Attack(side, city, rng.choice([None, 1, 9]), rng.choice([None, *CITIES]))
        yield record.Retaliate(side, city, None, rng.choice([None, *CITIES]))
        yield record.Reveal(side, city, [None, *pieces[:2]], {pieces[2]: 9})
        yield from (record.Detente(side), record.Concede(side))


@pytest.mark.parametrize("seed", range(8))
def test_a_refused_move_leaves_the_table_as_it_was(seed):
    hit = referee.parse(position(move("ussr", "attack", "moscow"), **ARMED))
    for game in [hit, *cuts(seed)]:
        table = GAME.replay(GAME.seen_by(game, "usa") if seed % 4 > 1 else game)
        before = deepcopy(vars(table)) | {"move": table.move + 1}
        for wrong in wrong_moves(table, Random(seed)):
            trial = table.copy()
            try:
                GAME.play(trial, [wrong])
            except Illegal:
                assert vars(trial) == before
