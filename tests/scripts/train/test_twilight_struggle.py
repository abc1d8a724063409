"""Twilight Struggle through the shared learner."""

from random import Random

import numpy as np
import pytest

from referee.judge import judge
from referee.record import SUPERPOWERS
from scripts.benchmarks.twilight_struggle_engine import by_advice, play
from scripts.train.self_play import DRAW, Experience, Lambdas, play_out, points
from scripts.train.twilight_struggle.games import USUAL_START, TwilightGames, result_of


def new_games(number):
    return TwilightGames([USUAL_START] * number, np.zeros((number, 2), np.int64), Random(0))


def at_random(games, which, rng):
    return np.array([rng.randrange(len(games.offers[game])) for game in which])


@pytest.fixture
def course(monkeypatch):
    pytest.importorskip("torch").set_num_threads(1)
    from scripts.train.twilight_struggle.model import COURSE, TwilightModel

    monkeypatch.setattr(TwilightModel, "games_a_round", 4)
    return COURSE._replace(rounds_a_season=1)


def test_the_hand_set_player_beats_random_play_in_games_that_the_referee_accepts():
    games = play([at_random, by_advice], np.array([[0, 1], [1, 0]]))
    assert games.winners.tolist() == [1, 0]
    for each, winner in zip(games.plays, games.winners, strict=True):
        verdict = judge(each.record())
        assert (verdict.status, verdict.winner) == ("legal", SUPERPOWERS[winner])
        assert verdict.ended_by == result_of(each).ended_by


def test_a_draw_counts_half():
    experience, winners = Experience(new_games(3)), np.array([0, 1, DRAW])
    experience.size, steps = 3, experience.steps[:3]
    steps["game"], steps["chance"] = range(3), 0.5
    experience.look_back(winners, np.zeros(3, np.float32), Lambdas(1, 1))
    assert steps["target"].tolist() == points(winners, 0).tolist() == [1, 0, 0.5]


def test_the_engine_judges_as_the_learner_does(course):
    import torch

    torch.manual_seed(0)
    model, twin = course.new_model(), course.new_model()
    experience = play_out(new_games(1), [model.network(model.weights())], np.random.default_rng(0))
    decisions = experience.decisions_at(np.arange(experience.size))
    with torch.no_grad():
        for parameter in model.parameters():
            parameter += 0.03 * torch.randn_like(parameter)
        model.centre_on(decisions)
        twin.adopt(model.weights())
        batch = {name: torch.from_numpy(it) for name, it in model.inputs(decisions).items()}
        judged = model.network(model.weights()).judge(decisions)
        for scores, forecasts in (model(batch), twin(batch)):
            assert np.allclose(judged.shares, (scores + batch["offsets"]).softmax(1), atol=1e-4)
            assert np.allclose(judged.forecasts, forecasts.sigmoid(), atol=1e-4)


def test_a_run_that_is_stopped_goes_on_as_if_it_had_not_been(course, tmp_path):
    from scripts.train.league import League

    league, resumed = League(course, 0), League(course, 0)
    league.play_round(5)
    league.save(tmp_path / "run")
    resumed.load(tmp_path / "run")
    before = league.learner.weights()
    for each in (league, resumed):
        each.play_round(5)
    assert "against past_self" in league.report()
    for name, array in league.learner.weights().items():
        assert np.array_equal(array, resumed.learner.weights()[name])
        assert not np.array_equal(array, before[name])
