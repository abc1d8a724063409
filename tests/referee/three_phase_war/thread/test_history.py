"""A thread that is pasted again, with new, old and edited posts."""

import pytest
from msgspec.structs import replace

from brink.games.three_phase_war.thread import reason
from referee.three_phase_war.record import Resolve
from tests.referee.three_phase_war.thread.helpers import (
    BLUE,
    NORTH,
    RED,
    START,
    questions,
    read,
    spelt,
)

ROLL = Resolve("game-master", "pre-nuclear", dice=[])
BUILD = "Build 9 silos in Hills\n"


def after(first, second, *, is_rolled=False, has_times=True):
    earlier = read(first)
    assert not earlier.problems
    record = replace(START, moves=earlier.added + [ROLL] * is_rolled)
    marks = earlier.posts_read
    if not has_times:
        texts = (mark.split(":")[0] for mark in marks["pre-nuclear"].split())
        marks = {"pre-nuclear": " ".join(texts)}
    return read(second, record, marks)


def later(header):
    return header.replace("03", "04")


@pytest.mark.parametrize("has_times", [True, False])
@pytest.mark.parametrize("is_rolled", [True, False])
@pytest.mark.parametrize(("red", "blue"), [(RED, BLUE), ("Red:\n", "Blue:\n")])
def test_the_same_paste_adds_nothing(red, blue, is_rolled, has_times):
    thread = f"{blue}pass\n{red}{BUILD}"
    reading = after(thread, thread, is_rolled=is_rolled, has_times=has_times)
    assert (reading.added, reading.dropped, reading.problems) == ([], set(), [])


@pytest.mark.parametrize("has_times", [True, False])
@pytest.mark.parametrize(("red", "blue"), [(RED, BLUE), ("Red:\n", "Blue:\n")])
@pytest.mark.parametrize("old", ["", "{red}{build}{blue}pass\n"])
def test_a_new_pass_is_new(red, blue, old, has_times):
    second = old.format(red=red, blue=blue, build=BUILD) + f"{later(blue)}pass"
    reading = after(f"{red}{BUILD}{blue}pass", second, is_rolled=True, has_times=has_times)
    assert spelt(reading.added) == "pass Blue nuclear"


def test_a_pass_is_known_by_its_time():
    reading = after(f"{NORTH}Пас", f"{later(NORTH)}Пас", is_rolled=True)
    assert spelt(reading.added) == "pass Север nuclear"


def test_a_time_that_reads_otherwise_tomorrow_is_no_new_post():
    first = "Blue, today at 10:15\npass"
    assert not after(first, first.replace("today", "yesterday") + "\n", is_rolled=True).added


RESULTS = "Three-phase war: results of the pre-nuclear phase\n"
OPENING = "Three-phase war: post your orders for the pre-nuclear phase\n"


def test_a_post_above_the_last_results_counts_only_if_it_looks_ahead():
    late = "Blue: patrol Delta\nRed: launch 9 missiles at Delta population\n"
    reading = after(f"Red: {BUILD}", f"{OPENING}{late}{RESULTS}Север: пас", is_rolled=True)
    assert spelt(reading.added) == "launch Red Delta count=9 population; pass Север nuclear"
    assert not reading.problems


def test_results_within_a_players_post_make_no_post_old():
    reading = after(RED + BUILD, f"{BLUE}pass\n{later(RED)}{RESULTS}", is_rolled=True)
    assert spelt(reading.added) == "pass Blue nuclear"


def test_a_pass_under_the_results_is_new():
    reading = after("Blue: pass", f"{RESULTS}Blue: pass\nRed: hm", is_rolled=True)
    assert spelt(reading.added) == "pass Blue nuclear"


def test_an_edit_leaves_the_orders_of_new_posts():
    reading = after(RED + BUILD, f"{later(RED)}Patrol Coast\n{RED}{BUILD}Good luck!")
    assert spelt(reading.added) == "patrol Red Coast; build Red Hills silos=9"


def test_an_old_pass_among_old_posts_is_old():
    first = f"Red: {BUILD}Blue: pass"
    reading = after(f"{first}\nСевер: пас", first, is_rolled=True)
    assert (reading.added, [it.said.kind for it in reading.passed_over]) == ([], ["seen", "seen"])


def test_a_pass_that_cannot_be_told_from_the_last_comes_with_advice():
    record = replace(START, moves=[*read(f"Red: {BUILD}").added, ROLL])
    (remark,) = read("Red: pass", record, read("Red: pass").posts_read).passed_over
    advised = reason(remark).split('"')[1]
    assert spelt(read(f"Red: {advised}", record).added) == "pass Red nuclear"


def test_a_pass_under_new_orders_is_new():
    second = f"Red: {BUILD}Red: launch 9 missiles at Delta population\nBlue: pass"
    reading = after(f"Red: {BUILD}Blue: pass", second, is_rolled=True)
    assert spelt(reading.added).endswith("pass Blue nuclear")


@pytest.mark.parametrize("edited", [BUILD, "Patrol Coast", "[s]Bomb Delta silos[/s]", "Hm."])
def test_an_edited_post_keeps_no_deleted_order(edited):
    reading = after(f"{RED}{BUILD}Bomb Delta silos", RED + edited)
    assert (questions(reading), reading.dropped) == (["edited"], {0, 1})


@pytest.mark.parametrize(
    "second", ["Red: Patrol Coast\nBlue: pass", "Red: Patrol Coast (edited)", f"Red: {BUILD}"]
)
def test_an_edit_shows_without_times_too(second):
    assert after(f"Red: {BUILD}Bomb Delta silos\nBlue: pass", second).problems


@pytest.mark.parametrize("edited", [f"{BUILD}Patrol Coast", "New orders\nPatrol Coast"])
def test_an_edit_that_leaves_no_doubt_is_taken(edited):
    reading = after(RED + BUILD, RED + edited)
    assert (questions(reading), reading.dropped) == ([], {0})
    assert spelt(reading.added).endswith("patrol Red Coast")
    assert len(reading.posts_read["pre-nuclear"].split()) == 1


@pytest.mark.parametrize("old", ["", RED + BUILD])
def test_a_later_post_is_no_edit(old):
    reading = after(f"{RED}{BUILD}{BLUE}pass", f"{old}{BLUE}pass\n{later(RED)}Patrol Coast")
    assert (spelt(reading.added), reading.dropped) == ("patrol Red Coast", set())


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Red: patrol Hills with 3 squadrons", "15e0837456a9"),
        ("From: Red\nDate: 3 March 2025\npatrol Coast", "5095374f993e"),
    ],
)
def test_marks_without_times_as_a_release_saved_them(text, mark):
    assert not read(text, posts_read={"pre-nuclear": mark}).added
