"""A later post that adds to a side's orders, corrects them or withdraws them."""

import pytest

from tests.referee.three_phase_war.thread.helpers import orders, questions, read

TWO = "bomb Delta silos x2"
PATROLS = "patrol Coast x2\npatrol Hills"


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        (TWO, "1 squadron at Forest instead of Delta", "bomb Red Forest silos"),
        (TWO, "bomb Forest x3 instead of Delta", "bomb Red Forest count=3 silos"),
        (TWO, "bomb Delta bases instead of Delta silos", "bomb Red Delta count=2 bases"),
        (TWO, "Correction: bomb Forest silos with 1 squadron", "bomb Red Forest silos"),
        (TWO, "Correction: bomb Delta silos x3", "bomb Red Delta count=3 silos"),
        (TWO, "Correction: patrol Coast x2", "patrol Red Coast count=2"),
        (TWO, "Correction: pass", "pass Red pre-nuclear"),
        (TWO, "1 patrols Coast instead of bombing Delta", "patrol Red Coast"),
        (TWO, "cancel bombing Delta with 2 squadrons", ""),
        (PATROLS, "cancel the patrol with 2 squadrons", "patrol Red Hills"),
        (PATROLS, "cancel the patrol with 1 squadron", "patrol Red Coast count=2"),
        (PATROLS, "Correction: patrol Coast x1", "patrol Red Hills; patrol Red Coast"),
        ("bomb Delta silos\nbomb Delta bases", "cancel bomb Delta bases", "bomb Red Delta silos"),
        ("3 silos in Hills", "Correction: 4 silos in Hills", "build Red Hills silos=4"),
        (
            "3 silos in Hills",
            "build 2 ABM in Hills instead of 3 silos in Hills",
            "build Red Hills abm=2",
        ),
        ("move 2 from Coast to Hills", "cancel the move to Hills", ""),
        ("patrol Coast", "bomb Delta silos instead of the patrol", "bomb Red Delta silos"),
        (
            "2 silos in Hills",
            "Instead of building in Hills, build 1 base and 1 ABM in Coast",
            "build Red Coast abm=1 bases=1",
        ),
        (TWO, "Instead of Delta silos bomb Forest", "bomb Red Forest count=2 silos"),
        ("patrol Coast", "cancel the patrol\nRed: patrol Coast", "patrol Red Coast"),
        (
            "move 1 from Coast to Hills",
            "move 1 from St. Anne to Hills",
            "relocate Red Coast Hills; relocate Red St. Anne Hills",
        ),
        ("pass", "patrol Coast", "patrol Red Coast"),
        ("pass", "pass", "pass Red pre-nuclear"),
        ("patrol Coast", "also patrol Coast", "patrol Red Coast; patrol Red Coast"),
        ("patrol Coast", "patrol Hills", "patrol Red Coast; patrol Red Hills"),
        ("patrol Coast", "no launches", "patrol Red Coast; pass Red nuclear"),
    ],
)
def test_a_change(first, second, meant):
    assert orders(f"Red: {first}\nRed: {second}") == meant


@pytest.mark.parametrize(
    ("first", "second", "question"),
    [
        (TWO, "cancel bombing Delta with 1 squadron", "which-earlier"),
        (TWO, "Forest instead of bombing Delta x3", "which-earlier"),
        (TWO, "cancel bombing Delta bases", "which-earlier"),
        (TWO, "cancel the patrol over Delta", "which-earlier"),
        (TWO, "Correction: bomb Forest silos", "no-count"),
        (TWO, "patrol Coast instead of bombing Delta", "no-count"),
        (TWO, "Correction: patrol Coast x1", "which-earlier"),
        (TWO, "pass", "which-earlier"),
        (TWO, "patrol Hills x3", "illegal"),
        (PATROLS, "cancel the patrol", "which-earlier"),
        ("patrol Coast\npass", "patrol Coast\nThanks", "repeat"),
        ("3 silos and 1 base in Hills", "Correction: 4 silos in Hills", "which-earlier"),
        ("move 1 from Coast to Hills", "move 2 from Coast to Hills", "more-or-instead"),
    ],
)
def test_a_change_that_is_asked_about(first, second, question):
    assert questions(read(f"Red: {first}\nRed: {second}")) == [question]
