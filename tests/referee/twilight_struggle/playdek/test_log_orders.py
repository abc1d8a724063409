"""A play is judged by its choices, dice and figures, however the log orders or repeats the rest."""

import re
from random import Random

import pytest

import referee
from referee.errors import Unreadable
from referee.judge import judge
from referee.twilight_struggle.game import GAME
from tests.referee.twilight_struggle.app import SIDES, simulated_log, write_log
from tests.referee.twilight_struggle.event_cases import CASES
from tests.referee.twilight_struggle.helpers import amounts as at
from tests.referee.twilight_struggle.helpers import markers, position
from tests.referee.twilight_struggle.logs import (
    check,
    entries,
    every_order,
    gist,
    scrambled,
    transcript_from,
    verdict_on,
)
from tests.referee.twilight_struggle.rare_plays import PLAYS


def table_after(transcript):
    assert verdict_on(transcript).violations == []
    return GAME.replay(transcript.record)


def next_header(table):
    """With an entry after it, a play is held to be whole."""
    if table.result or table.ask.topic != "round":
        return ""
    return f"Turn {table.turn}, {SIDES[table.ask.side]} AR{table.round}\n"


@pytest.mark.parametrize("seed", range(25))
def test_a_whole_game_in_any_order(seed):
    text, record = simulated_log(seed)
    transcript = GAME.read_log(scrambled(text, Random(seed)))
    assert gist(verdict_on(transcript)) == gist(judge(record))
    assert markers(table_after(transcript)) == markers(GAME.replay(record))


@pytest.mark.parametrize("card", CASES)
def test_every_event_in_any_order(card):
    rng = Random(card)
    for start, _, _ in CASES[card]:
        record = referee.parse(start)
        table, text = GAME.replay(record), write_log(record)
        for _ in range(8):
            transcript = transcript_from(start, scrambled(text, rng) + next_header(table))
            assert markers(table_after(transcript)) == markers(table)


@pytest.mark.parametrize("name", PLAYS)
def test_a_rare_play_in_every_order(name):
    start, entry, changed, following = PLAYS[name]
    before = markers(GAME.start(referee.parse(start)))
    for text in every_order(entry):
        after = markers(table_after(transcript_from(start, text + following)))
        assert {key: n for key, n in after.items() if n != before[key]} == changed, text


@pytest.mark.parametrize("name", PLAYS)
def test_a_rare_play_with_a_wrong_figure_is_caught_in_any_order(name):
    start, entry, _, following = PLAYS[name]
    figure = (
        r"(?<=\[)\d+(?=\]$)|\d+(?=\.$)|(?<=Ops to )\d|(?<=degrades to )[3-5]|(?<=improves to )\d"
    )
    found = list(re.finditer(figure, entry, re.MULTILINE))
    for each in found:
        wrong = f"{entry[: each.start()]}{int(each[0]) + 2}{entry[each.end() :]}"
        transcript = transcript_from(start, scrambled(wrong, Random(name)) + following)
        assert verdict_on(transcript).status == "illegal", wrong
    assert found


@pytest.mark.parametrize("seed", range(6))
def test_any_wrong_total_in_a_game_is_caught_in_its_entry(seed):
    rng, parts = Random(seed), entries(simulated_log(seed)[0])[:50]
    total = re.compile(r"(?m)(?<=\[)\d+(?=\]$)|(?<=Score is US )\d+|(?<=Ops to )\d")
    for at_ in rng.sample([n for n in range(1, len(parts) - 1) if total.search(parts[n])], 12):
        entry = parts[at_]
        each = rng.choice(list(total.finditer(entry)))
        wrong = scrambled(f"{entry[: each.start()]}{int(each[0]) + 7}{entry[each.end() :]}", rng)
        first = "".join(parts[:at_]).count("\n") + 1
        (violation,) = check("".join([*parts[:at_], wrong, parts[at_ + 1]])).violations
        assert first <= violation.line <= first + wrong.count("\n")


@pytest.mark.parametrize(
    ("lines", "is_legal"),
    [
        ("USSR +1 in France [3][1]\nUS -2 in France [1][1]", True),
        ("US -1 in France [2][0]\nUS -1 in France [1][0]\nUSSR +1 in France [1][1]", True),
        ("US -2 in France [1][0]\nUSSR +1 in France [3][1]", False),
        ("USSR +1 in France [3][1]\nUS -1 in France [2][1]", False),
    ],
)
def test_totals_may_run_in_another_order_if_they_end_right(lines, is_legal):
    text = f"Turn 8, USSR AR1: De Gaulle: Event: De Gaulle\n{lines}\nTurn 8, US AR1"
    text = text.replace("De Gaulle", "De Gaulle Leads France*")
    transcript = transcript_from(position(usa=at(france=3)), text)
    assert (verdict_on(transcript).status == "legal") == is_legal


@pytest.mark.parametrize(("gain", "note"), [(1, True), (0, False), (2, None)])
def test_the_apps_point_for_japan_under_shuttle_diplomacy(gain, note):
    start = position(ussr=at(japan=4), effects={"usa": ["shuttle-diplomacy"]})
    points = f"USSR gains {gain} VP. Score is USSR {gain}." if gain else ""
    text = f"Turn 8, USSR AR1: Asia Scoring: Event: Asia Scoring\n{points}\nTurn 8, US AR1"
    verdict = verdict_on(transcript_from(start, text))
    assert verdict.status == ("illegal" if note is None else "legal")
    assert any("Shuttle Diplomacy" in each for each in verdict.notes) == bool(note)


@pytest.mark.parametrize(("later", "lead"), [("US 2", 2), ("US 4", 4)])
def test_a_later_score_tells_a_tied_summit_from_an_unprinted_penalty(later, lead):
    start = position(round=7, to_move="usa", defcon=5, military_ops={"usa": 5, "ussr": 3})
    text = (
        "Turn 8, US AR7: Summit: Event: Summit\nUS gains 2 VP. Score is US 2.\n"
        "Turn 9, Headline Phase: Asia Scoring & NATO: USSR Headlines Asia Scoring\n"
        f"US Headlines NATO\nEvent: Asia Scoring\nNo VP awarded. Score is {later}."
    )
    assert table_after(transcript_from(start, text)).usa_lead == lead


@pytest.mark.parametrize(("gap", "lead"), [("\n\n", 2), ("\n", 4)])
def test_without_a_later_score_a_blank_line_tells_them_apart(gap, lead):
    start = position(round=7, to_move="usa", defcon=5, military_ops={"usa": 5, "ussr": 3})
    text = f"Turn 8, US AR7: Summit: Event: Summit{gap}US gains 2 VP. Score is US 2.\n"
    text += "Turn 9, Headline Phase: Fidel: USSR Headlines Fidel"
    assert table_after(transcript_from(start, text)).usa_lead == lead


def test_a_discard_that_is_said_twice_is_not_the_discard_of_a_held_card():
    start = position(round=7, to_move="usa", space={"usa": 6}, effects={"ussr": ["quagmire"]})
    text = "Turn 8, US AR7: Che: US discards Che\nUS discards Che\nTrap Roll: 6 > 4 -- Trap Remains in Effect\n"
    transcript = transcript_from(start, text + "Turn 8, Cleanup: US discards Nasser*")
    assert verdict_on(transcript).status == "legal"
    assert transcript.record.moves[-1].cards == ["nasser"]


def test_a_hand_that_is_shown_in_part_has_lost_lines():
    text = "Turn 8, US AR1: CIA Created: Event: CIA Created\nUSSR reveals Che\nTurn 8, USSR AR2"
    with pytest.raises(Unreadable, match="the USSR is to show its hand"):
        transcript_from(position(to_move="usa"), text)
