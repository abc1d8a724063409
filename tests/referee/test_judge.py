import pytest

import solver

WAR = {
    "game": "three-phase-war",
    "setup": {"Red": ["A", "B", "C"], "Blue": ["D", "E", "F"]},
    "moves": [{"by": "Red", "do": "pass", "phase": "pre-nuclear"}] * 1500,
}


@pytest.mark.parametrize(("seconds", "status"), [(0, "undecided"), (600, "legal")])
def test_the_time_limit_stops_a_long_record_that_needs_no_search(seconds, status):
    assert solver.check(WAR, time_limit=seconds).status == status
