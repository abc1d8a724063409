from math import log

import pytest

from solver.engine.calibration import Calibration


def test_log_odds_are_scaled_and_then_shifted():
    assert Calibration(slope=2, bias=0).corrected(0.75, 0) == (pytest.approx(0.9), 0)
    assert Calibration(slope=1, bias=-log(3)).corrected(0.75, 0) == (pytest.approx(0.5), 0)


def test_a_margin_that_passes_a_certainty_is_cut_there():
    assert Calibration(slope=1, bias=0).corrected(0.9, 0.3) == pytest.approx((0.9, 0.2))
