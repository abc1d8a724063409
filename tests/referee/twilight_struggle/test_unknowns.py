from itertools import product

import pytest

from referee.twilight_struggle.partial.unknowns import NOT_KNOWN, Cases, Fact

RULES = [
    lambda a, b: a - b >= 2,
    lambda a, b: (bool(a), a == b, 3 - b < a),
    lambda a, b: abs(a - 3) >= 2 and b != 1,
    lambda a, b: min(a + 2, 4) > max(b, 1),
    lambda a, b: (a + 1) // 2 + int(2 * b),
    lambda a, b: (a + b) - b == a,
    lambda a, b: [*range(a)][-1:] == [1] or b in (0, 4),
]


@pytest.mark.parametrize("rule", RULES)
def test_the_cases_give_every_result_that_some_values_do(rule):
    cases = Cases()
    a, b = (cases.number(Fact(name), 0, 5) for name in "ab")
    assert {*cases.each(lambda: rule(a, b))} >= {rule(*ab) for ab in product(range(6), repeat=2)}


def test_only_a_comparison_that_could_go_either_way_makes_two_cases():
    cases = Cases()
    lead = cases.number(Fact("vp"), -19, 19)
    assert [*cases.each(lambda: (lead + 1 > -20, f"{lead}"))] == [(True, NOT_KNOWN)]
    assert [*cases.each(lambda: (lead + 1 >= 20, f"{lead}"))] == [(True, "19"), (False, NOT_KNOWN)]
