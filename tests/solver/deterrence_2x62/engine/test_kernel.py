"""The kernel restates the rules, so it is held to the referee. Here it runs as plain Python."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from referee import Match
from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import legal_turns, winning_declarations
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Attack, Peace
from referee.deterrence_2x62.rules.turn import after_passing
from referee.record import SUPERPOWERS
from solver.deadline import Deadline
from solver.deterrence_2x62.engine.conversion import as_board, as_numbers, numbered_moves
from solver.deterrence_2x62.engine.kernel import network, rules
from solver.deterrence_2x62.engine.kernel.board import NOBODY, SIDES, movable_card, packed
from solver.deterrence_2x62.engine.kernel.planning import (
    TurnPlan,
    is_hopeless,
    plan_after,
    wins_now,
)
from solver.deterrence_2x62.engine.search import warm_up
from solver.deterrence_2x62.questions.defend import graded_turns
from solver.engine.layout import blank, copy_of
from tests.referee.deterrence_2x62.helpers import random_position, table_of

SUPPLIES = ("none", "standard", "general")


def board_of(table):
    return as_board(table, (), ())


def contents(board):
    """All that matters, whichever slot or place of the market a card is in."""
    lines = [tuple(line[:size]) for line, size in zip(board.lines, board.lengths, strict=True)]
    resources = (board.icons % packed("T")).tolist()
    tops = [movable_card(board, city) for city in range(8)]
    return {
        "cities": (resources, tops, np.minimum(board.heights, 9).tolist()),
        "hands": [sorted(hand) for hand in board.hands.tolist()],
        "supply": (
            lines if board.general else sorted(lines),
            board.deck[: board.deck_size].tolist(),
        ),
        "turn": (board.mover, board.turn, board.may_move, board.actions_left, board.built_on),
        "treaties": board.treaties.tolist(),
    }


def kernel_choices(board, table):
    meant, found = numbered_moves(table), set()
    for number in rules.moves_of_the_phase(board):
        if rules.is_legal(board, number) and number in meant:
            found.add(meant[number])
        elif rules.is_legal(board, number):
            after = copy_of(board)
            rules.play(after, number)
            found |= kernel_choices(after, table) if after.mover == board.mover else {Pass()}
    return found


def play_both(match, rng):
    """Step by step to the end, with no declaration. The result is the number of steps."""
    for steps in range(150):
        table = match.play.table.copy()
        board = board_of(table)
        legal = [move for move in match.legal() if not isinstance(move, Attack | Peace)]
        assert kernel_choices(board, table) == set(legal)
        move = rng.choice(legal)
        numbers = {meant: number for number, meant in numbered_moves(table).items()}
        for number in as_numbers(table, numbers.get(move)):
            rules.play(board, number)
        match.push(move)
        while match.to_act == "chance":
            match.push(match.random_action(rng))
        if match.to_act is None:
            assert SIDES[board.winner] == match.play.table.result.winner
            return steps
        assert board.winner == NOBODY
        assert contents(board) == contents(board_of(match.play.table))
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("mode", ["standard", "general"])
@pytest.mark.parametrize("seed", range(4))
def test_whole_games_go_as_in_a_match(mode, seed):
    record = GAME.simulate(Random(seed), {"mode": mode})
    assert play_both(Match(replace(record, moves=[], result=None)), Random(seed)) > 80


@pytest.mark.parametrize("supply", SUPPLIES)
def test_short_hands_and_markets_go_as_in_a_match(supply):
    rng = Random(supply)
    for _ in range(15):
        record = random_position(rng, hand=rng.randrange(3), supply=supply, to_move="ussr", turn=19)
        play_both(Match(record), rng)


def test_a_win_in_this_turn_is_found_exactly():
    rng, wins = Random(1), 0
    for _ in range(300):
        table = table_of(random_position(rng, hand=rng.randrange(4), fixed=0.3))
        expected = any(winning_declarations(table))
        assert wins_now(as_board(table, (), ())) == expected
        wins += expected
    assert 30 < wins < 270


def test_a_win_in_the_last_turn_is_found_exactly():
    rng, wins = Random(2), 0
    for _ in range(60):
        table = table_of(random_position(rng, hand=1, to_move="ussr", turn=LAST_TURN))
        expected = any(after.result.winner == "ussr" for _, after in legal_turns(table))
        assert wins_now(as_board(table, (), ())) == expected
        wins += expected
    assert 10 < wins < 50


def test_a_plan_loses_only_if_every_turn_does():
    rng, planner, seen = Random(3), copy_of(warm_up()), []
    while seen.count(True) < 8 or seen.count(False) < 8:
        table = table_of(random_position(rng, supply=rng.choice(SUPPLIES), usa="CMR MRR"))
        idle = as_board(after_passing(table), (), ())
        if wins_now(idle) and not wins_now(as_board(table, (), ())):
            plan_after(planner, as_board(table, (), ()), blank(TurnPlan), 1)
            is_lost = not any(is_safe for _, is_safe in graded_turns(table, Deadline()))
            assert is_hopeless(planner.plans[0].value) == is_lost
            seen.append(is_lost)


@pytest.mark.parametrize("side", SUPERPOWERS)
def test_the_features_fill_their_row(side):
    encoder = blank(network.Encoder)
    network.encode(board_of(table_of(random_position(Random(4)))), SIDES.index(side), encoder)
    assert encoder.written == network.FEATURES
