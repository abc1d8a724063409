from datetime import date

import pytest

from brink.services.league.dates import clearest, compare, in_time, is_between, when

DAY = "2026-04-18"


@pytest.mark.parametrize(
    "written",
    ["2026/4/18", "18 April 2026", "April 18th, 2026", "18.04.2026", "4/18/2026 7pm", "18-Apr-2026", " 20260418 ",
     "Sat, 18 Apr 2026 19:00:00 +0200", "2026-04-18 19:00 CET", "2026-04-18, round 2", "2026-04-18 19:00 +99"],
)  # fmt: skip
def test_spellings_of_one_day(written):
    assert (when(written).day, compare(written, DAY)) == (date(2026, 4, 18), "same")


@pytest.mark.parametrize(
    "written",
    [
        "03/04/2026",
        "18/04/26",
        "18 April",
        "April 2026",
        "week 1",
        "2026-18-04",
        "9" * 500,
        "",
        None,
    ],
)
def test_no_day_is_guessed(written):
    assert when(written).day is None


def test_a_year_that_comes_first_is_followed_by_the_month():
    assert when("2026/4/3").day == when("2026.04.03 19:30").day == date(2026, 4, 3)


@pytest.mark.parametrize(
    ("one", "other", "agreement"),
    [
        (DAY, None, "fits"),
        (DAY, "19 April 2026", "apart"),
        (DAY, "18 April", "fits"),
        (DAY, "18 May", "apart"),
        (DAY, "Easter", "unknown"),
        ("Week 1", "week1", "same"),
        ("03/04/2026", "2026-03-04", "fits"),
        ("03/04/2026", "2026-04-03", "fits"),
        ("03/04/2026", "2025-04-03", "apart"),
        ("03/04/2026", "2026-04-04", "apart"),
        (f"{DAY} 19:00", "18 April 2026, 7:00:42 pm", "same"),
        (f"{DAY} 19:00", f"{DAY} 19:01", "apart"),
        (f"{DAY} 00:30", f"{DAY} 19:00", "apart"),
        (f"{DAY} 00:00:00", f"{DAY} 19:00", "same"),
        (f"{DAY}T23:00-05:00", "2026-04-19T04:00Z", "same"),
        (f"{DAY}T23:00-05:00", f"{DAY}T23:00Z", "apart"),
        (f"{DAY}T19:00Z", f"{DAY} 21:00", "unknown"),
    ],
)
def test_two_dates(one, other, agreement):
    assert compare(one, other) == compare(other, one) == agreement


def test_the_order_in_time():
    ordered = [
        "03/04/2026",
        "17 April 2026",
        DAY,
        f"{DAY} 9:05",
        f"{DAY}T14:00+03:00",
        f"{DAY}T12:00Z",
    ]
    assert sorted([*ordered[3:], *ordered[2::-1]], key=in_time) == ordered


@pytest.mark.parametrize(
    ("written", "since", "until", "answer"),
    [
        ("03/04/2026", date(2026, 3, 4), date(2026, 4, 3), True),
        ("03/04/2026", date(2026, 4, 1), None, None),
        ("03/04/2026", None, date(2026, 3, 3), False),
        ("18 April", None, date(2026, 5, 1), None),
    ],
)
def test_a_span_needs_every_reading_to_agree(written, since, until, answer):
    assert is_between(written, since, until) is answer


def test_the_clearest_date_says_most():
    assert clearest([None, "18/04/26", DAY, f"{DAY} 19:00"]) == f"{DAY} 19:00"
    assert clearest(["18/04/26", DAY]) == DAY
