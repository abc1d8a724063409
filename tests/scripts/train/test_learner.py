"""The learner needs PyTorch, so these are skipped without it."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from scripts.train import league  # noqa: E402
from scripts.train.deterrence import model as deterrence  # noqa: E402
from scripts.train.deterrence_2x62 import model as cards  # noqa: E402
from scripts.train.learner import Kind, Learner, Opponent  # noqa: E402
from solver.deterrence_2x62.engine.search import new_planner  # noqa: E402
from solver.engine.network import log_odds  # noqa: E402
from solver.engine.policy import PolicyNetwork  # noqa: E402

ITSELF = [Opponent(Kind.ITSELF, 1)]


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    monkeypatch.setattr(deterrence.DeterrenceModel, "games_a_round", 48)
    monkeypatch.setattr(cards.Model2X62, "games_a_round", 32)


def shipped(course):
    model = course.new_model()
    model.adopt(dict(np.load(course.shipped)))
    return model


def first_batch(model):
    return next(iter(model.play(ITSELF, np.random.default_rng(0)).batches))


def test_the_deterrence_engine_reads_the_weights_as_the_learner_does():
    model = shipped(deterrence.COURSE)
    batch = first_batch(model)
    with torch.no_grad():
        scores, forecasts = model(batch)
    decisions = type("Decisions", (), {name: it.numpy() for name, it in batch.items()})
    judged = PolicyNetwork(model.weights()).judge(decisions)
    assert np.allclose(judged.shares, (scores + batch["offsets"]).softmax(1), atol=1e-3)
    assert np.allclose(judged.forecasts, forecasts.sigmoid(), atol=1e-3)


def test_the_2x62_engine_reads_the_weights_as_the_learner_does():
    model = shipped(cards.COURSE)
    steps = first_batch(model)["steps"][:1]
    levels = steps.reshape(cards.FEATURES, -1).sum(1).long().numpy()
    network = new_planner(model.weights()).network
    sums = network.sums + network.input_weights[range(cards.FEATURES), levels].sum(axis=0)
    assert log_odds(network, np.maximum(sums, 0), 0) == pytest.approx(model(steps).item(), abs=0.01)


def test_a_new_policy_learns_to_beat_a_frozen_one(monkeypatch):
    monkeypatch.setattr(deterrence.DeterrenceModel, "games_a_round", 192)
    learner, rng = Learner(deterrence.DeterrenceModel()), np.random.default_rng(0)
    victim = [Opponent(Kind.FROZEN, 1, learner.model.weights())]
    wins = [learner.learn(victim, 2e-3, 0.005, rng).wins[0] for _ in range(12)]
    assert wins[0] < 0.6 < 0.75 < wins[-1]


def test_values_are_learnt():
    learner = Learner(cards.Model2X62())
    batch = first_batch(shipped(cards.COURSE))
    before = learner.model.loss(batch, 0).item()
    for seed in range(12):
        learner.learn(ITSELF, 1e-3, 0, np.random.default_rng(seed))
    assert learner.model.loss(batch, 0).item() < before


def test_a_run_that_is_stopped_and_resumed_is_the_same_run(tmp_path, monkeypatch):
    monkeypatch.setattr(league, "ROUNDS_TO_EXPLOIT", 1)
    whole, resumed = (
        league.League(deterrence.COURSE._replace(rounds_a_season=2), seed=7) for _ in range(2)
    )
    for _ in range(3):
        whole.play_round(5)
    whole.save(tmp_path / "run")
    resumed.load(tmp_path / "run")
    for run in whole, resumed:
        run.play_round(5)
    assert Kind.EXPLOITER in resumed.wins
    for name, weights in whole.learner.weights().items():
        assert np.array_equal(weights, resumed.learner.weights()[name])
