from collections import Counter
from random import Random

import pytest

from referee import Match
from referee.deterrence.play import Detente, Draw, Pass
from solver.engine.best_move import Budget, Candidate, MoveAnswer
from solver.engine.players import Seat, advise, mix, next_steps
from solver.inquiry import Refuted

GAMES = [
    ("deterrence", {}),
    ("deterrence-2x62", {"mode": "standard"}),
    ("deterrence-2x62", {"mode": "general"}),
]


def first_decision(game, options):
    match, rng = Match.new(game, options), Random(0)
    while match.to_act == "chance" or len(match.legal()) == 1:
        match.push(match.random_action(rng))
    return match


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_two_levels_play_a_whole_legal_game(game, options):
    match, rng, levels = Match.new(game, options), Random(1), {"ussr": "easy", "usa": "medium"}
    while actor := match.to_act:
        is_chance = actor == "chance"
        match.push(
            match.random_action(rng) if is_chance else next_steps(match, levels[actor], rng)[0]
        )
    assert match.verdict().ended_by


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_each_option_of_the_engine_is_an_action_of_its_own(game, options):
    seat = Seat.at(first_decision(game, options))
    options = advise(seat, Budget(effort=1)).candidates
    assert len({seat.action(option.move) for option in options}) == len(options) > 1


def test_an_opponent_draws_its_move_by_the_shares():
    shares = {Draw(): 0.75, Detente(): 0.25, Pass(): 0}
    options = [Candidate.of(action, None, 0.5, share=share) for action, share in shares.items()]
    answer, rng = MoveAnswer.of("ussr", options, []), Random(0)
    drawn = Counter(mix(answer, rng)["do"] for _ in range(1000))
    assert set(drawn) == {"draw", "detente"}
    assert drawn["detente"] == pytest.approx(250, abs=40)


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_the_shares_add_up_and_the_first_is_the_greatest(game, options):
    answer = advise(Seat.at(first_decision(game, options)), Budget(effort=1))
    shares = [option.share for option in answer.candidates]
    assert sum(shares) == pytest.approx(1, abs=0.005)
    assert shares == sorted(shares, reverse=True)


def test_a_move_that_is_not_open_is_never_played():
    with pytest.raises(Refuted, match="could not confirm"):
        Seat.at(first_decision("deterrence", {})).action({"do": "detente"})
