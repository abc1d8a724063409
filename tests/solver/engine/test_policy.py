from types import SimpleNamespace

import numpy as np
import pytest

from solver.engine.policy import NOT_OFFERED, PolicyNetwork, draw_by_shares


def test_an_option_scores_by_its_offset_its_traits_and_its_tags():
    # One forecast, one trait and two tags.
    network = PolicyNetwork({"0.weight": np.zeros((1, 4)), "0.bias": np.log([3, 2, 1, 5])})
    decisions = SimpleNamespace(
        features=np.zeros((1, 1), np.float32),
        traits=np.array([[[0], [1], [0], [9]]], np.float32),
        tags=np.array([[[0], [0], [1], [1]]], np.int16),
        offsets=np.array([[np.log(3), 0, 0, NOT_OFFERED]], np.float32),
        guesses=np.zeros((1, 1), np.float32),
    )
    shares, forecasts, _ = network.judge(decisions)
    assert shares[0] == pytest.approx([0.3, 0.2, 0.5, 0])
    assert forecasts[0] == pytest.approx([0.75])


def test_no_luck_draws_an_option_without_a_share():
    shares = np.tile(np.array([0, 0.25, 0.7499, 0], np.float32), (4, 1))
    assert draw_by_shares(shares, np.array([0, 0.24, 0.26, 0.99999])).tolist() == [1, 1, 2, 2]
