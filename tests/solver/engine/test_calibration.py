import pytest

from solver.engine.calibration import Calibration


def test_odds_are_raised_and_then_divided():
    assert Calibration(sureness=2, optimism=1).corrected(0.75, 0) == (pytest.approx(0.9), 0)
    assert Calibration(sureness=1, optimism=3).corrected(0.75, 0) == (pytest.approx(0.5), 0)


def test_a_margin_that_passes_a_certainty_is_cut_there():
    assert Calibration(sureness=1, optimism=1).corrected(0.9, 0.3) == pytest.approx((0.9, 0.2))
