"""Playdek logs. The games are simulated, and the text is written by a stand-in for the app."""

import re
from random import Random

import pytest

import referee
from referee.errors import Unreadable
from referee.judge import judge
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.playdek.lines import tokens_of
from referee.writing import as_json
from tests.referee.twilight_struggle.app import name
from tests.referee.twilight_struggle.app import simulated_log as log_of
from tests.referee.twilight_struggle.helpers import PREFIX, position
from tests.referee.twilight_struggle.logs import check, entries, gist, read_from, transcript_from

OPENING = """\
SETUP: : Player 1 will play as USSR.
Player 2 will play as USA.
Handicap influence: US +2
Scenario: Standard
Optional Cards Added
Time per Player: 45 Minutes
USSR +6 in Poland [0][6]
US +7 in Italy [7][0]
US +2 in Iran [3][0]

Turn 1, Headline Phase: Nasser* & Containment*: USSR Headlines Nasser*
US Headlines Containment*
Event: Containment*
Containment* is now in play.

Event: Nasser*
USSR +2 in Egypt [0][2]

Turn 1, USSR AR1: Fidel*: Coup (2 Ops):
Target: Iran
SUCCESS: 4 [ + 2 - 2x2 = 2 ]
US -2 in Iran [1][0]
USSR Military Ops to 2
DEFCON degrades to 4

Turn 1, US AR1: Defectors: Place Influence (2 Ops):
US +3 in France [3][0]
"""
NEXT = "\nTurn 1, USSR AR2: COMECON*: Space Race (3 Ops):\n"


@pytest.mark.parametrize("seed", range(25))
def test_a_simulated_game_survives_the_trip_through_a_log(seed):
    text, record = log_of(seed)
    assert gist(check(text)) == gist(judge(record))
    assert gist(judge(record))[0] == "legal"


@pytest.mark.parametrize(
    "mess",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", " \n\n\t").replace(" ", "  "),
        lambda text: text.replace("\n\n", "\n--- Turn 1 ---\n[score -3]\n[defcon 2]\n"),
        lambda text: re.sub(r"(?m)(Cleanup|AR\d):[: ]*$", r"\1", text),
        lambda text: text.upper(),
        lambda text: text.lower(),
        lambda text: re.sub(r"\bUS\b(?!/)", "U.S.A.", text).replace("USSR", "Soviet Union"),
        lambda text: "REPLAY 7\nDATA_SOURCE=x\n" + text.replace("\n\n", "\n[score 1] [defcon 2]\n"),
    ],
)
def test_spacing_case_and_spelling_are_forgiven(mess):
    text, _ = log_of(2)
    assert GAME.read_log(mess(text)).record.moves == GAME.read_log(text).record.moves


@pytest.mark.parametrize(
    ("old", "new", "line", "rule"),
    [
        ("+6 in Poland [0][6]", "+7 in Poland [0][7]", 7, "setup"),
        ("influence: US +2", "influence: US +1", 8, "setup"),
        ("+2 in Egypt [0][2]", "+3 in Egypt [0][3]", 17, "outcomes"),
        ("+2 in Egypt [0][2]", "+2 in Egypt [0][3]", 17, "outcomes"),
        ("AR1: Fidel*", "AR1: Nasser*", 19, "deck"),
        ("AR1: Fidel*", "AR1: Junta", 19, "deck"),
        ("Coup (2 Ops)", "Coup (3 Ops)", 19, "outcomes"),
        ("Target: Iran", "Target: Iraq", 20, "target"),
        ("SUCCESS: 4", "SUCCESS: 3", 21, "outcomes"),
        ("SUCCESS: 4", "SUCCESS: 7", 20, "die"),
        ("SUCCESS: 4", "FAILURE: 4", 21, "outcomes"),
        ("Ops to 2", "Ops to 3", 23, "outcomes"),
        ("degrades to 4", "improves to 4", 24, "outcomes"),
        ("degrades to 4", "degrades to 4\nUSSR gains 1 VP. Score is USSR 1.", 25, "outcomes"),
        ("degrades to 4", "degrades to 4\nEvent: Fidel*", 25, "outcomes"),
        ("degrades to 4", "degrades to 4\nUSSR discards Asia Scoring", 25, "outcomes"),
        (
            "degrades to 4",
            "degrades to 4\nPlace Influence (2 Ops):\nUSSR +2 in Iraq [0][3]",
            25,
            "ops",
        ),
        ("+3 in France [3][0]", "+4 in France [4][0]", 26, "placement.cost"),
        ("+3 in France [3][0]", "+3 in Chile [3][0]", 26, "placement.reach"),
    ],
)
def test_a_tampered_line_is_cited(old, new, line, rule):
    text = (OPENING + NEXT).replace(old, new, 1)
    verdict = check(text)
    assert [(v.line, v.rule) for v in verdict.violations] == [(line, PREFIX + rule)]
    converted = referee.parse(as_json(GAME.read_log(text).record))
    assert gist(judge(converted)) == gist(verdict)


@pytest.mark.parametrize("lost", [1, 2, 14])
def test_a_log_that_has_lost_rounds_blames_nobody(lost):
    parts = entries(log_of(2)[0])[:45]
    for at in range(1, len(parts) - lost):
        with pytest.raises(Unreadable, match=r"rounds are missing.*Nobody is shown") as caught:
            GAME.read_log("".join(parts[:at] + parts[at + lost :]))
        assert caught.value.line == "".join(parts[:at]).count("\n") + 1


@pytest.mark.parametrize("first_kept", range(3, 20))
def test_a_log_that_has_lost_its_set_up_blames_nobody(first_kept):
    text = "\n".join((OPENING + NEXT).splitlines()[first_kept:])
    with pytest.raises(Unreadable, match="lost its set-up"):
        GAME.read_log(text)


def test_a_set_up_that_falls_short_has_lost_lines():
    with pytest.raises(Unreadable, match="lost its set-up or a part of it"):
        GAME.read_log(OPENING.replace("US +7 in Italy [7][0]\n", ""))


def test_a_fault_before_a_gap_still_stands():
    text = OPENING.replace("[0][2]", "[0][3]") + NEXT.replace("AR2", "AR5")
    assert [violation.line for violation in check(text).violations] == [17]


def test_a_round_that_nobody_is_entitled_to_is_illegal():
    turn = re.split(r"(?m)^(?=Turn 1, Cleanup)", log_of(2)[0])[0]
    (violation,) = check(turn + "Turn 1, USSR AR7: The China Card").violations
    assert (violation.by, violation.line) == ("ussr", turn.count("\n") + 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Headlines Nasser*", "Headlines Fidel*", 11, "headline phase of turn 1 cannot be"),
        ("AR1: Fidel*", "AR2: Fidel*", 19, "the USSR is to play action round 1"),
        ("US +3 in France [3][0]", "USSR +3 in France [0][3]", 26, "stops short"),
        ("Handicap influence: US +2", "", 1, "lost its line for a handicap"),
        ("Coup (2 Ops):", "", 19, "the USSR is to say how it uses Fidel"),
        ("Target: Iran\n", "", 20, "fits no decision"),
        ("SUCCESS: 4 [ + 2 - 2x2 = 2 ]\n", "", 19, "stops short"),
        ("degrades to 4", "degrades to 4\n*RESHUFFLE*", 25, "discards are reshuffled"),
        ("degrades to 4", "degrades to 4\nNATO* is now in play.", 25, "NATO comes into play"),
        ("degrades to 4", "degrades to 4\nNATO* is no longer in play.", 25, "NATO leaves play"),
    ],
)
def test_what_is_neither_a_choice_nor_a_figure_blames_nobody(old, new, line, words):
    with pytest.raises(Unreadable, match=f"(?i){words}.*nobody is shown") as caught:
        GAME.read_log((OPENING + NEXT).replace(old, new, 1))
    assert caught.value.line == line


def test_an_eighth_round_without_an_entry_is_a_pass_or_a_loss():
    start = position(round=7, to_move="usa", effects={"usa": ["north-sea-oil"]}, oil_round=True)
    start["position"]["military_ops"] = {"usa": 5, "ussr": 5}
    text = "Turn 8, US AR7: Che: Space Race (3 Ops):\nDie roll: 6 -- Failed! (Needed 3 or less)\n"
    text += (
        "Turn 9, Headline Phase: Allende & Nasser: USSR Headlines Allende\nUS Headlines Nasser\n"
    )
    assert "taken as passed" in transcript_from(start, text).notes[0]
    with pytest.raises(Unreadable, match="a round has no entry here"):
        transcript_from(start, text + "USSR +2 in Egypt [3][2]")


def test_a_log_cut_at_any_line_is_legal():
    lines = log_of(2)[0].splitlines()
    for end in [*range(1, 120), *range(120, len(lines), 23)]:
        assert check("\n".join(lines[:end])).violations == [], end


@pytest.mark.parametrize(
    ("line", "status", "winner"),
    [
        ("US wins by Forfeit", "legal", "usa"),
        ("US wins by Unknown", "legal", None),
        ("TIE!", "legal", None),
        ("US wins by Held Scoring Card", "legal", None),
    ],
)
def test_a_closing_line_on_an_unfinished_game(line, status, winner):
    verdict = check(OPENING + line)
    assert (verdict.status, verdict.winner) == (status, winner)


def test_a_closing_line_is_checked():
    text, record = log_of(2)
    winner = record.result.winner
    loser = "usa" if winner == "ussr" else "ussr"
    assert check(f"{text}{winner} wins by Unknown").status == "legal"
    assert check(f"{text}{loser} wins by Unknown").status == "wrong-result"


def test_a_bid_is_a_handicap():
    bids = "Player 1 bids 2 Influence for USSR\nAdditional Influence from bidding: US +2"
    assert check(OPENING.replace("Handicap influence: US +2", bids)).status == "legal"


def test_older_logs_do_not_print_the_penalty_for_military_ops():
    text = log_of(2)[0]
    penalty = r"(Turn \d+, Cleanup): \w+ gains .*\n(?=\nTurn)"
    assert re.search(penalty, text)
    assert "does not say" in GAME.read_log(re.sub(penalty, r"\1\n", text, count=1)).notes[0]
    older = re.sub(penalty, "", text)
    assert gist(check(older)) == gist(check(text))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Target: Iran", "Target: Irann", 20, 'did you mean "iran"'),
        ("Target: Iran", "Good game!", 20, "not a line of a Playdek log"),
        ("Standard", "Late War", 4, "only the Standard scenario"),
        ("Ops to 2", "Ops to 2222", 23, "not a line"),
        ("Target: Iran", "US wins by DEFCON\nTarget: Iran", 20, "goes on after"),
        ("in France [3][0]", "in Fra", 27, "cut off within this line"),
        ("Fidel*: Coup", "Fidelio: Coup", 19, "unknown card"),
    ],
)
def test_a_line_that_is_not_understood_is_never_skipped(old, new, line, words):
    with pytest.raises(Unreadable, match=words) as caught:
        GAME.read_log(OPENING.replace(old, new, 1))
    assert caught.value.line == line


def test_no_scrambling_of_lines_gives_anything_but_a_verdict():
    rng = Random(1)
    pool = [line for seed in range(6) for line in log_of(seed)[0].splitlines() if line]
    statuses = set()
    for _ in range(300):
        lines = log_of(rng.randrange(6))[0].splitlines()[: rng.randrange(5, 250)]
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(lines))
            lines[at : at + rng.randint(0, 2)] = rng.sample(pool, rng.randint(1, 2))
        try:
            statuses.add(check("\n".join(lines)).status)
        except Unreadable:
            statuses.add("unreadable")
    assert "illegal" in statuses
    assert statuses <= {"legal", "illegal", "unreadable"}


@pytest.mark.parametrize("shown", ["", "USSR reveals Africa Scoring\n"])
def test_a_held_scoring_card_ends_a_log(shown):
    turns = re.split(r"(?m)^(?=Turn 5, Headline)", log_of(0)[0])[0]
    shown = shown.replace("Africa", "South America" if "Africa Scoring" in turns else "Africa")
    verdict = check(f"{turns}{shown}US wins by Held Scoring Card")
    assert gist(verdict) == ("legal", "usa", "held-scoring-card", [])


def last_play(ended_by):
    """A log that ends so, without the lines after its last event is named."""
    for seed in range(200):
        text, record = log_of(seed)
        verdict = judge(record)
        lines = text.splitlines()
        if verdict.ended_by == ended_by and "Event: " in lines[-2] and " VP" in lines[-1]:
            return "\n".join(lines[:-1]), verdict.winner
    raise LookupError(ended_by)


def test_the_last_vp_need_not_be_printed():
    text, winner = last_play("victory-points")
    for ending in "", f"\n{winner} wins by Victory Points":
        assert gist(check(text + ending)) == ("legal", winner, "victory-points", [])


def test_wargames_ends_a_log_only_if_it_says_so():
    text, winner = last_play("wargames")
    assert check(text).outcome == "unfinished"
    assert gist(check(f"{text}\n{winner} wins by WarGames")) == ("legal", winner, "wargames", [])


def test_unlabelled_lines_after_a_run_of_influence():
    crisis = "Turn 4, USSR AR1: Cuban Missile Crisis*: Event: Cuban Missile Crisis*\n"
    suez = "Turn 4, US AR1: Suez Crisis*: Event: Suez Crisis*\nUS -2 in UK [3][0]\n"
    lift = "US -2 in Turkey [0][0]\nCuban Missile Crisis* is no longer in play.\n"
    start = position(turn=4, defcon=2, usa={"uk": 5, "turkey": 2})
    assert read_from(start, crisis + suez + lift) == ["play", "event"] * 2 + ["remove", "lift"]

    bury = 'Turn 4, US AR1: "We Will Bury You"*: Event: "We Will Bury You"*\nDEFCON degrades to 2\n'
    ops = "Place Influence (4 Ops):\nUS +4 in Mexico [4][0]\nUS +1 in Canada [5][0]\n"
    start = position(turn=4, to_move="usa", defcon=3, usa={"canada": 4}, effects={"usa": ["norad"]})
    assert read_from(start, bury + ops) == ["play", "event", "place", "place"]


def test_norad_may_be_declined():
    bury = 'Turn 4, US AR1: "We Will Bury You"*: Event: "We Will Bury You"*\nDEFCON degrades to 2\n'
    ops = "Place Influence (4 Ops):\nUS +4 in Mexico [4][0]\nTurn 4, USSR AR2: Fidel*"
    start = position(turn=4, to_move="usa", defcon=3, usa={"canada": 4}, effects={"usa": ["norad"]})
    assert read_from(start, bury + ops) == ["play", "event", "place", "pass", "play"]


def test_an_event_that_leaves_the_display_stays_in_force():
    text = OPENING.replace("degrades to 4", "degrades to 4\nContainment* is no longer in play.")
    assert check(text).status == "legal"  # The USA goes on to place 3 with a card of 2 Ops.
    assert "Line 25 takes Containment out of" in GAME.read_log(text).notes[0]


@pytest.mark.parametrize(("gain", "is_legal"), [(1, True), (3, True), (2, False)])
def test_final_scoring_may_take_in_the_penalty(gain, is_legal):
    start = position(turn=10, round=7, to_move="usa", defcon=2, military_ops={"usa": 2})
    start["position"] |= {"hands": {"usa": [], "ussr": []}, "china": {"holder": "usa"}}
    text = f"Turn 10, US AR7\n\nUS gains {gain} VP. Score is US 3."
    verdict = judge(transcript_from(start, text).record)
    assert (verdict.winner == "usa") == is_legal


@pytest.mark.parametrize("colons", [": :", ":"])
def test_a_round_without_a_card_may_have_a_body(colons):
    effects = {"ussr": ["we-will-bury-you"]}
    start = position(to_move="usa", hands={"usa": []}, effects=effects)
    assert read_from(start, f"Turn 8, US AR1{colons} USSR gains 3 VP. Score is USSR 3.") == ["pass"]


def test_an_empty_header_may_follow_the_end():
    start = position(vp={"ussr": 19})
    text = "Turn 8, USSR AR1: Glasnost*: Event: Glasnost*\nUSSR gains 2 VP. Score is USSR 21.\n"
    assert read_from(start, text + "Turn 8, US AR1") == ["play", "event"]


@pytest.mark.parametrize(
    "lines",
    [
        ["plays UN Intervention", "plays UN Intervention", "Event: UN Intervention", "plays Fidel"],
        ["plays Fidel", "plays Fidel", "Event: UN Intervention"],
        ["plays Fidel", "plays UN Intervention"],
    ],
)
def test_un_intervention_on_the_card_that_grain_sales_drew(lines):
    drawn = "Turn 8, US AR1: Grain Sales: Event: Grain Sales\nUSSR reveals Fidel\n"
    played = "\n".join(lines).replace("plays", "US plays")
    text = f"{drawn}{played}\nPlace Influence (2 Ops):\nUS +2 in Mexico [2][0]"
    assert read_from(position(to_move="usa"), text) == ["play", "event", "take", "play", "place"]


def test_un_intervention_in_the_next_round_is_not_part_of_grain_sales():
    drawn = "Turn 8, US AR1: Grain Sales: Event: Grain Sales\nUSSR reveals Arms Race\n"
    rest = "US plays Arms Race\nEvent: Arms Race\n"
    rest += "Turn 8, USSR AR2: UN Intervention: Event: UN Intervention"
    assert read_from(position(to_move="usa"), drawn + rest)[-3:] == ["event", "play", "event"]


def test_a_player_may_have_no_handle():
    assert check(OPENING.replace("Player 1", "")).status == "legal"


@pytest.mark.parametrize(
    "shape",
    [
        "Event: {}",
        "US Headlines {}",
        "US plays {}",
        "US discards {}",
        "USSR reveals {} from hand",
        "US returns {} to USSR",
        "{} is now in play.",
        "{} is no longer in play.",
        "Turn 1, US AR1: {}",
    ],
)
def test_no_cards_name_is_mistaken_for_part_of_its_line(shape):
    for card in CARDS:
        assert [token.card for token in tokens_of(shape.format(name(card)))] == [card]
