from math import inf

import numpy as np
import pytest

from solver.engine.race import Tally


def raced(worlds, errors=0.02):
    """The second option looks worse at first, and does better by 0.1 in every world."""
    tally = Tally(np.array([0.5, 0.45, 0.3]), errors)
    luck = np.linspace(0.1, 0.7, worlds)
    tally.add(np.array([0, 1]), np.column_stack([luck, luck + 0.1]))
    return tally


def test_the_worlds_outweigh_a_first_impression_only_in_numbers():
    assert raced(2).estimates()[0].argmax() == 0
    assert raced(1000).estimates()[0][:2] == pytest.approx([0.4, 0.5], abs=0.001)
    assert raced(2, errors=inf).estimates()[0][:2] == pytest.approx([0.4, 0.5])


def test_an_option_that_never_ran_keeps_its_first_gap():
    gaps, errors = raced(100).gaps()
    assert (gaps[2], errors[2]) == pytest.approx((-0.2, 0.02), abs=0.001)


def test_worlds_that_repeat_do_not_narrow_the_margin():
    _, margins = raced(1000).estimates()
    assert raced(1000).estimates(distinct_worlds=10)[1][0] == pytest.approx(10 * margins[0])
