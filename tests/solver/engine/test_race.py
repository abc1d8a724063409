from collections import Counter
from math import inf, log

import numpy as np
import pytest

from solver.engine.best_move import Budget, Meter
from solver.engine.race import Calibration, Race

PRIORS = np.array([0.5, 0.45, 0.3])
# The second option looks worse at first, and does better by 0.1 in every world.
GAPS = np.array([0, 0.1, -0.1])


def race_of(worlds, errors=0.02):
    """A race with so many worlds in a heat, and the number of heats that each option runs in."""
    heats = Counter()

    def heat(running):
        heats.update(running.tolist())
        return np.linspace(0.1, 0.7, worlds)[:, None] + GAPS[running]

    return Race(PRIORS, errors, heat), heats


def one_heat(worlds, errors=0.02):
    race, _ = race_of(worlds, errors)
    race.run_by_upper_bound(Meter(Budget(effort=1)), share=1, runners=2)
    return race


def test_the_worlds_outweigh_a_prior_only_in_numbers():
    assert one_heat(2).estimates()[0].argmax() == 0
    assert one_heat(1000).estimates()[0][:2] == pytest.approx([0.4, 0.5], abs=0.001)


def test_a_prior_that_is_not_trusted_counts_for_nothing():
    assert one_heat(2, errors=inf).estimates()[0][:2] == pytest.approx([0.4, 0.5])


def test_an_option_that_never_ran_keeps_its_first_gap():
    chances, _ = one_heat(100).estimates()
    assert chances[2] - chances[0] == pytest.approx(-0.2, abs=0.001)


def test_worlds_that_repeat_do_not_narrow_the_margin():
    _, margins = one_heat(1000).estimates()
    assert one_heat(1000).estimates(distinct_worlds=10)[1][0] == pytest.approx(10 * margins[0])


def test_a_beaten_option_drops_out_but_the_favourite_runs_until_the_choice_is_clear():
    race, heats = race_of(128)
    race.run_by_elimination(Meter(Budget(effort=10**6)), share=1)
    assert heats == {0: 8, 1: 8, 2: 1}


def test_an_option_that_is_kept_runs_until_the_budget_is_spent():
    race, heats = race_of(100)
    race.run_by_elimination(Meter(Budget(effort=6000)), share=1, kept=[2])
    assert heats == {0: 20, 1: 20, 2: 20}


def test_log_odds_are_scaled_and_then_shifted():
    assert Calibration(slope=2, bias=0).corrected(0.75, 0) == (pytest.approx(0.9), 0)
    assert Calibration(slope=1, bias=-log(3)).corrected(0.75, 0) == (pytest.approx(0.5), 0)


def test_a_margin_that_passes_a_certainty_is_cut_there():
    assert Calibration(slope=1, bias=0).corrected(0.9, 0.3) == pytest.approx((0.9, 0.2))


@pytest.mark.parametrize(("kept", "second"), [((), 1), ([2], 2), ([2, 1], 1)])
def test_a_small_heat_always_has_room_for_the_best_of_those_kept(kept, second):
    race, heats = race_of(100)
    race.run_by_upper_bound(Meter(Budget(effort=1000)), share=1, runners=2, kept=kept)
    assert heats == {0: 5, second: 5}
