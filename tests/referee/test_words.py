from fractions import Fraction

import pytest

from referee.words import about, percent


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0, "0%"),
        (Fraction(1), "100%"),
        (Fraction(3, 4), "75%"),
        (Fraction(1, 3), "33.3%"),
        (Fraction(1, 1000), "0.1%"),
        (Fraction(999, 1000), "99.9%"),
        (Fraction(1, 1001), "under 0.1%"),
        (Fraction(1, 10**400), "under 0.1%"),
        (1 - Fraction(1, 10**30), "over 99.9%"),
    ],
)
def test_only_a_certainty_is_shown_as_one(share, words):
    assert percent(share) == words


def test_an_estimate_is_never_a_certainty():
    assert percent(1.0, estimate=True) == "over 99.9%"
    assert [about(chance) for chance in (0, 0.009, 0.01, 0.644, 0.99, 0.991, 1)] == [
        *["under 1%"] * 2,
        *["about 1%", "about 64%", "about 99%"],
        *["over 99%"] * 2,
    ]
