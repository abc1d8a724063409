from random import Random

import pytest

import solver
from referee import Match, to_json
from tests.solver.deterrence.engine.test_move import position


def ahead(record, side):
    return solver.solve("ahead", record, side=side, effort=32)


@pytest.mark.parametrize("game", ["deterrence", "deterrence-2x62"])
def test_either_side_has_a_chance_at_any_moment_from_its_own_view(game):
    match, rng = Match.new(game), Random(3)
    while match.to_act:
        match.push(match.random_action(rng))
    record, winner = match.record(), match.verdict().winner
    for side in "ussr", "usa":
        for after in [*range(0, len(record.moves), 5), len(record.moves) - 1]:
            whole, own = (
                solver.solve("ahead", it, side=side, after=after, effort=16)
                for it in (record, match.view(side))
            )
            assert whole.winning_chance == own.winning_chance
            assert whole.proved == (whole.winning_chance in (0, 1))
    last = ahead(record, winner)
    assert (last.winning_chance, last.proved) == (1, True)


def test_a_side_that_waits_sees_the_strike_coming():
    own = {"warsaw": "A $ $ $", "moscow": "$ A A A", "omsk": "M A A $", "vladivostok": "R A A $"}
    doomed = position("usa", washington="$ M R R M M", **own)
    safe = position("usa", washington="$ A A A", **own | {"moscow": "$ M R R M M M"})
    assert ahead(doomed, "ussr").winning_chance < 0.1
    assert ahead(safe, "ussr").winning_chance > 0.6


def test_an_attacker_waits_for_the_retaliation():
    attack = [{"by": "usa", "do": "attack", "from": "washington"}]
    record = position(
        None, moves=attack, washington="$ M R R M M", london="$ $ $ $", warsaw="A M R/$ $"
    )
    answer = ahead(record, "usa")
    assert (answer.winning_chance, answer.proved) == (0.5, False)


def test_the_command_calls_an_estimate_an_estimate(brink):
    run = brink("solve", "ahead", "-", "--effort", 1, stdin=to_json(position("usa")))
    assert run.out.startswith("The USA looks to be ahead.")
    assert "That is an estimate." in run.out
