"""The shared layers, compiled into a network that neither engine has."""

from typing import Annotated

import numba
import numpy as np
import pytest

from solver.engine.layout import Floats, blank, copy_of
from solver.engine.network import list_changes, log_odds, logistic, with_weights


class Layers:
    hidden_weights: Annotated[Floats, 2, 3]
    hidden_bias: Annotated[Floats, 2]
    output_weights: Annotated[Floats, 2]


class Evaluator:
    uses: int
    layers: Layers


def test_weights_reach_their_fields_and_a_negative_unit_is_silent():
    weights = {
        "layers.hidden_weights": [[1, 2, 3], [-1, -1, -1]],
        "layers.hidden_bias": [1, 1],
        "layers.output_weights": [0.1, 5],
    }
    layers, activations = with_weights(Evaluator, weights).layers, np.ones(3, np.float32)
    chance = numba.njit(lambda layers, inputs: logistic(log_odds(layers, inputs, -0.7)))
    assert chance(layers, activations) == pytest.approx(0.5)


def test_weights_for_no_field_are_refused():
    with pytest.raises(AttributeError):
        with_weights(Evaluator, {"layers.hiden_bias": [1, 1]})


def test_the_features_that_changed_are_listed():
    changed = np.zeros(4, np.int64)
    changes = list_changes(np.array([1, 2, 3, 4]), np.array([1, 0, 3, 0]), changed)
    assert changed[:changes].tolist() == [1, 3]


def test_a_copy_of_a_record_shares_nothing_with_it():
    first = blank(Evaluator)
    first.uses = 1
    second = copy_of(first)
    second.layers.hidden_bias[0] = 9
    assert (second.uses, first.layers.hidden_bias[0]) == (1, 0)
