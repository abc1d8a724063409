"""An accident to a log blames nobody, and what mail and chats do to it changes nothing."""

import html
import re
import textwrap
from random import Random

import pytest

import referee
from referee.errors import Unreadable
from referee.twilight_struggle.game import GAME
from referee.writing import as_json
from tests.referee.twilight_struggle.app import simulated_log
from tests.referee.twilight_struggle.helpers import position
from tests.referee.twilight_struggle.logs import check, gist, transcript_from, verdict_on

LOG = """\
SETUP: Red Fox will play as USSR.
Blue Jay will play as USA.
Scenario: Standard
Time per Player: 45 Minutes
USSR +6 in Poland [0][6]
US +7 in Italy [7][0]

Turn 1, Headline Phase: Nasser* & Containment*: USSR Headlines Nasser*
US Headlines Containment*
Event: Containment*
Containment* is now in play.
Event: Nasser*
USSR +2 in Egypt [0][2]

Turn 1, USSR AR1: Fidel*: Coup (2 Ops):
Target: Iran
SUCCESS: 4 [ + 2 - 2x2 = 2 ]
US -1 in Iran [0][0]
USSR +1 in Iran [0][1]
USSR Military Ops to 2
DEFCON degrades to 4

Turn 1, US AR1: Defectors: Place Influence (2 Ops):
US +2 in France [2][0]
US +1 in Greece [1][0]

Turn 1, USSR AR2: COMECON*: Event: COMECON*
USSR +1 in Poland [0][7]
USSR +1 in Hungary [0][1]
USSR +1 in Romania [0][1]
USSR +1 in Bulgaria [0][1]

Turn 1, US AR2: Truman Doctrine*: Place Influence (1 Ops):
US +2 in Algeria [2][0]

Turn 1, USSR AR3: Arab-Israeli War: Space Race (2 Ops):
Die roll: 5 -- Failed! (Needed 3 or less)

Turn 1, US AR3: Duck and Cover: Place Influence (3 Ops):
US +4 in Greece [5][0]

Turn 1, USSR AR4: Decolonization: Place Influence (2 Ops):
USSR +2 in Iran [0][3]
USSR wins by Forfeit
"""
LINES = LOG.split("\n")


def without(*numbers):
    return "\n".join(line for number, line in enumerate(LINES, 1) if number not in numbers)


def refusal(text):
    with pytest.raises(Unreadable, match=r"(?i)nobody is shown") as caught:
        referee.check(text)
    return caught.value


@pytest.mark.parametrize(
    ("lost", "words"),
    [
        (9, "the USA headlines Containment"),
        (12, "the event Nasser happens"),
        (13, "the USSR gains 2 influence in Egypt"),
        (19, "the USSR gains 1 influence in Iran"),
        (20, "the USSR's Military Ops go to 2"),
        (21, "DEFCON degrades to 4"),
    ],
)
def test_a_lost_report_is_legal_with_a_note(lost, words):
    verdict = referee.check(without(lost))
    assert (verdict.status, verdict.winner) == ("legal", "ussr")
    assert f"does not say that {words}" in verdict.notes[0]
    assert referee.check(as_json(referee.parse(without(lost)))).status == "legal"


def test_a_lost_report_that_later_figures_contradict_is_a_wrong_figure():
    (violation,) = referee.check(without(19).replace("Iran [0][3]", "Iran [0][2]")).violations
    assert (violation.by, violation.line) == (None, 42)


@pytest.mark.parametrize(
    ("lost", "line", "words"),
    [
        (25, 24, "on line 39 USA influence in Greece has jumped by 1"),
        # France is never named again, but Algeria can be reached only from there.
        (24, 24, "does not use all that Defectors allows, and without them line 32 does not fit"),
        (30, 27, "COMECON, but this entry stops short"),
        (33, 35, "rounds are missing"),
    ],
)
def test_a_lost_choice_is_unreadable_where_it_was_lost(lost, line, words):
    error = refusal(without(lost))
    assert (error.line, words in error.cause) == (line, True)


def test_ops_left_unspent_do_not_excuse_a_foul_that_they_cannot_explain():
    text = without(25).replace("Greece [5]", "Greece [4]").replace("Algeria", "Chile")
    (violation,) = check(text).violations
    assert (violation.by, violation.line) == ("usa", 32)


@pytest.mark.parametrize(("first", "last"), [(16, 21), (19, 25), (8, 34), (23, 23)])
def test_an_overlapping_paste_is_named_if_it_matters(first, last):
    text = "\n".join(LINES[:last] + LINES[first - 1 :])
    if first == 16:
        assert referee.check(text).status == "legal"
    else:
        assert "the log repeats line" in refusal(text).cause


@pytest.mark.parametrize(
    ("old", "new", "line", "by"),
    [
        ("Egypt [0][2]", "Egypt [0][3]", 13, None),
        ("SUCCESS: 4", "SUCCESS: 5", 17, None),
        ("SUCCESS: 4", "SUCCESS: 7", 16, None),
        ("Ops to 2", "Ops to 3", 20, None),
        ("+4 in Greece [5]", "+4 in Greece [6]", 40, None),
        ("+2 in France [2]", "+3 in France [3]", 23, "usa"),
        ("+2 in Algeria [2]", "+2 in Chile [2]", 33, "usa"),
        ("+1 in Hungary [0][1]", "+2 in Hungary [0][2]", 28, "ussr"),
        ("Decolonization", "Junta", 42, "ussr"),
        # The next total for Greece shows that this point was never on the board.
        ("+1 in Greece [1]", "+2 in Greece [2]", 23, None),
        ("+2 in France [2]", "+3 in France [2]", 23, None),
    ],
)
def test_only_a_forbidden_choice_with_agreeing_figures_names_a_player(old, new, line, by):
    text = LOG.replace(old, new)
    (violation,) = check(text).violations
    assert (violation.line, violation.by) == (line, by)
    assert referee.check(as_json(referee.parse(text))).violations[0].by == by


def test_a_second_coup_is_laid_to_the_side_that_makes_it():
    coup = "Coup (2 Ops):\nTarget: Panama\nFAILURE: 1 [ + 2 - 2x2 = -1 ]\nUSSR Military Ops to 4\n"
    (violation,) = check(LOG.replace("to 4\n", f"to 4\n{coup}")).violations
    assert violation.by == "ussr"


def test_a_last_round_without_its_header_is_not_a_second_operation():
    text = "\n".join([*LINES[:21], "Place Influence (2 Ops):", "US +2 in France [2][0]"])
    assert refusal(text).line == 15


def test_a_log_cut_within_a_number_has_no_wrong_figure():
    scoring = "Turn 1, US AR4: Mideast Scoring: Event: Mideast Scoring\nUSSR gains 10 VP. Score is "
    text = LOG.replace("USSR wins by Forfeit\n", scoring)
    assert "cut off within this line" in refusal(text + "USSR 1").cause


@pytest.mark.parametrize("seed", range(4))
def test_no_accident_names_a_player_or_another_winner(seed):
    rng, (text, record) = Random(seed), simulated_log(seed)
    lines = text.split("\n")[:300]
    for _ in range(25):
        at, size = rng.randrange(6, len(lines)), rng.choice([1, 1, 3, 12])
        damaged = lines[:at] + lines[at : at + size] * rng.choice([0, 2]) + lines[at + size :]
        try:
            verdict = referee.check("\n".join(damaged))
        except Unreadable:
            continue
        assert not any(violation.by for violation in verdict.violations), (at, size)
        assert verdict.winner in (None, record.result.winner)


def test_a_round_of_endless_lines_is_refused_unread():
    flood = "".join(f"USSR +1 in Poland [{n}][0]\n" for n in range(900))
    assert (
        "has 903 lines" in refusal(LOG.replace("US +2 in France", flood + "US +2 in France")).cause
    )


def wrapped(width):
    return lambda text: "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def in_messages(header):
    return lambda text: header + re.sub(r"(?s)(.{300}.*?\n)", rf"\g<1>{header}", text)


PASTES = {
    **{f"wrapped at {width}": wrapped(width) for width in (18, 25, 33, 40, 52, 64, 72)},
    "broken anywhere": lambda text: re.sub(r"(.{70})(.)", r"\1\n\2", text),
    "wrapped and quoted": lambda text: "He wrote:\n" + textwrap.indent(wrapped(50)(text), "> "),
    "escaped and quoted": lambda text: html.escape(textwrap.indent(text, "> ")),
    "escaped twice": lambda text: html.escape(html.escape(text)),
    "typeset": lambda text: text.replace("--", "—").replace("-", "−").replace('"', "”"),
    "Discord": in_messages("Red Fox — Today at 8:15 PM\n"),
    "Discord in three lines": in_messages("Red Fox\n — \n03/01/2027 20:15\n"),
    "Discord, compact": in_messages("[8:15 PM]Red Fox: "),
    "WhatsApp": in_messages("\u200e[03/01/27, 8:15:07\u202fPM] Red Fox: "),
    "WhatsApp on Android": in_messages("03.01.27, 20:15 - Red Fox: "),
    "Slack": in_messages("Red Fox\n  8:15 PM\n"),
    "Telegram": in_messages("Red Fox, [03.01.2027 20:15]\n"),
    "IRC": lambda text: textwrap.indent(text, "[20:15] <fox> "),
    "wrapped in a chat": lambda text: in_messages("Red Fox  8:15 PM\n")(wrapped(40)(text)),
}


@pytest.mark.parametrize("paste", PASTES)
def test_a_pasted_log_is_the_same_log(paste):
    for text in LOG, simulated_log(2)[0]:
        assert referee.parse(PASTES[paste](text)) == referee.parse(text)


@pytest.mark.parametrize("paste", PASTES)
def test_a_pasted_log_keeps_the_line_numbers_of_its_file(paste):
    text = PASTES[paste](LOG.replace("Ops to 2", "Ops to 3"))
    (violation,) = referee.check(text).violations
    assert "USSR Military" in text.split("\n")[violation.line - 1]


@pytest.mark.parametrize(
    ("card", "vp"), [("Duck and Cover", 4), ("Soviets Shoot Down KAL-007*", 2)]
)
def test_vp_that_a_log_prints_after_defcon_1_are_not_awarded(card, vp):
    text = f"Turn 8, US AR1: {card}: Event: {card}\nDEFCON degrades to 1\n"
    text += f"US gains {vp} VP. Score is US {vp + 17}."
    transcript = transcript_from(position(to_move="usa", defcon=2, vp={"usa": 17}), text)
    assert gist(verdict_on(transcript)) == ("legal", "ussr", "defcon", [])
    assert GAME.replay(transcript.record).usa_lead == 17


def test_a_lost_line_of_the_set_up_is_not_a_card_that_nobody_could_hold():
    assert (
        "line for the optional cards"
        in refusal(LOG.replace("Defectors", "The Cambridge Five")).cause
    )


@pytest.mark.parametrize(
    "coup", ["", "Target: Haiti\nSUCCESS: 1 [ + 2 - 2x1 = 1 ]\nUS -1 in Haiti [0][0]\n"]
)
def test_the_ops_of_an_event_are_checked_even_if_unused(coup):
    start = position(usa={"haiti": 1}, effects={"usa": ["red-scare-purge"]})
    text = f"Turn 8, USSR AR1: Che: Event: Che\nCoup (3 Ops):\n{coup}Turn 8, US AR1"
    (violation,) = verdict_on(transcript_from(start, text)).violations
    assert (violation.line, violation.by) == (2, None)


def test_a_final_scoring_that_is_not_printed_names_no_winner_if_lines_seem_lost():
    hands = {"usa": ["nato"], "ussr": []}
    start = position(turn=10, round=7, to_move="usa", usa={"uk": 1}, hands=hands)
    text = "Turn 10, US AR7: NATO*: Place Influence (4 Ops):\nUS +{0} in France [{0}][0]\n: :"
    assert verdict_on(transcript_from(start, text.format(4))).winner == "usa"
    with pytest.raises(Unreadable, match="could change the winner"):
        transcript_from(start, text.format(1))


def test_a_repeat_that_begins_and_ends_with_the_same_line_is_found():
    attempt = "Target: Haiti\nUSSR rolls 1\nUS rolls {} (+1) = {}\n"
    twice = (attempt.format(5, 6) + "Target: Haiti\n") * 2
    text = f"Turn 8, USSR AR1: Fidel*: Realignment (2 Ops):\n{twice}"
    text += attempt.format(3, 4).removeprefix("Target: Haiti\n") + "Turn 8, US AR1"
    with pytest.raises(Unreadable, match="repeats lines 2 to 5"):
        transcript_from(position(usa={"haiti": 1}), text)
