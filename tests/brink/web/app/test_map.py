import gzip
import json
import re
import shutil
from html import unescape
from operator import methodcaller
from random import Random

import pytest

from brink.services.examples import FIXTURES, PUZZLES
from brink.web.app.catalogue import app_of
from referee import read
from referee.twilight_struggle import record as do
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.steps import key_of
from solver.deadline import Deadline
from solver.puzzles.generate import pose
from solver.twilight_struggle.puzzles.plays import read_play
from tests.brink.web.app.helpers import (
    country,
    heading,
    is_in_sight,
    problem,
    settled,
    tap,
    tap_quickly,
)

EXAMPLES = FIXTURES / "twilight-struggle"
LOG = (EXAMPLES / "simulated-playdek-log.txt").read_text()
NUMBERED = {n: it for n, it in enumerate(read(PUZZLES), 1) if it.game == "twilight-struggle"}


@pytest.fixture(autouse=True)
def _examples(folder):
    for name in ("mid-war.json", "last-rounds.json", "illegal-overspent.json"):
        shutil.copy(EXAMPLES / name, folder)
    (folder / "log.txt").write_text(LOG)
    (folder / "damaged.txt").write_text(LOG.replace("Turn 3, ", "What a roll!\nTurn 3, ", 1))


def words(reply):
    text = re.sub(r"(?s)<(style|script|aside|svg).*?</\1>|<[^>]+>", " ", reply.text)
    return " ".join(unescape(text).split())


def address(reply, id):
    return unescape(re.search(rf'id="{id}"[^>]*href="([^"]+)"', reply.text)[1])


def test_a_play_is_ruled_on_and_downloads_as_a_record(client, brink, tmp_path):
    asked = {"file": "mid-war.json", "steps": "play.allende use.coup target.colombia roll.ussr.3"}
    text = words(client.get("/map", params=asked))
    assert "That play is legal. USSR plays Allende." in text
    assert "A roll of 3 and 1 Op make 4, against 2 for Colombia: the coup succeeds by 2." in text
    (tmp_path / "kept.json").write_text(client.get("/map/download/record.json", params=asked).text)
    assert brink("check", tmp_path / "kept.json", "--json").json[0]["status"] == "legal"
    assert json.loads((tmp_path / "kept.json").read_text())["moves"][1]["country"] == "colombia"


def test_steps_are_ruled_on_again_once_the_position_is_changed(client):
    asked = {"turn": 5, "iran": "2-0", "zaire": "1-0", "steps": "play.fidel use.coup target.iran"}
    assert heading(client.get("/map", params=asked)) == "What does the USSR roll?"
    refused = client.get("/map", params={**asked, "defcon": 2})
    assert "may not attempt a coup in Iran: the Middle East is closed at DEFCON 2" in words(refused)
    changed = client.get(f"{address(refused, 'set-up')}&defcon=3")
    assert heading(client.get(address(changed, "done"))) == "What does the USSR roll?"


def test_the_odds_say_that_an_opponents_event_is_left_out(client):
    asked = {"turn": 1, "iran": "1-0", "steps": "play.cia-created use.coup target.iran"}
    assert "The event of CIA Created follows" in words(client.get("/map", params=asked))
    asked["steps"] = "play.fidel use.coup target.iran"
    assert "follows" not in words(client.get("/map", params=asked))


def test_a_trapped_side_is_told_that_its_card_is_a_discard(client):
    asked = {
        "turn": 5,
        "usa-events": "bear-trap",
        "ussr-hand": "fidel nasser",
        "why": "play.nasser",
    }
    reply = client.get("/map", params=asked)
    assert heading(reply) == "The USSR is caught in Bear Trap, and discards if it can."
    assert "it may discard to escape, but may not play Nasser" in words(reply)


def test_the_odds_are_the_solvers(brink, client, folder):
    [answer] = brink(
        "solve", "coup", folder / "mid-war.json", "--as", "usa", "--ops", 2, "--json"
    ).json
    [odds] = [it for it in answer["targets"] if it["country"] == "angola"]
    assert odds["winner"] == "ussr"
    position = {"turn": 5, "defcon": 3, "angola": "0-1", "at": "angola", "ops": 2}
    text = words(client.get("/map", params=position))
    assert f"A coup by the USA in Angola, with 2 Ops, succeeds on {odds['succeeds']} of 6" in text
    assert f"USA {' '.join(str(roll['usa']) for roll in odds['rolls'])} USSR" in text
    assert "may not" not in text


@pytest.mark.parametrize(
    ("more", "first"),
    [
        ({"at": "zaire"}, "This coup loses the game A coup by the USSR in Zaire"),
        ({"at": "cuba"}, "This coup loses the game A coup by the USA in Cuba"),
        ({"at": "cuba", "steps": "play.cia-created use.event"}, "This coup wins the game"),
        ({"steps": "play.allende use.coup target.zaire"}, "This coup loses the game"),
        (
            {"at": "thailand"},
            "Asia is closed to coups and realignments at DEFCON 2. The USSR needs 3 Ops",
        ),
        ({"at": "peru"}, "Nobody has influence in Peru to coup or realign. The USSR needs 2 Ops"),
    ],
)
def test_what_the_odds_say_first(client, more, first):
    reply = client.get("/map", params={"file": "mid-war.json", **more})
    odds = re.sub("<[^>]+>", " ", reply.text.partition('id="odds" class="prose">')[2])
    assert " ".join(odds.split()).startswith(first)


@pytest.mark.parametrize(
    ("question", "file", "more", "flags"),
    [
        ("win", "last-rounds.json", {"plays": 2}, ["--plays", 2]),
        ("survive", "mid-war.json", {}, []),
        ("deduce", "mid-war.json", {}, []),
        ("win", "log.txt", {"after": 100, "as": "ussr"}, ["--after", 100, "--as", "ussr"]),
    ],
)
def test_the_answers_are_the_commands(brink, client, folder, question, file, more, flags):
    text = words(client.get(f"/map/answer/{question}", params={"file": file, **more}))
    printed = brink("solve", question, folder / file, *flags).prose
    assert text[:60] == printed.replace(" - ", " ")[:60]
    assert "--" not in text


@pytest.mark.parametrize(
    ("question", "asked", "said"),
    [
        ("survive", {"turn": 5}, "That turns on 8 unseen cards of the USSR Name its whole hand"),
        ("win", {"turn": 5, "round": 0}, "A win is looked for only in the action rounds"),
        ("deduce", {"turn": 5, "usa-hand": "fidel"}, "The USA has 8 cards, and must hold no card"),
        (
            "win",
            {"file": "mid-war.json", "steps": "play.duck-and-cover use.event"},
            "The game is over",
        ),
    ],
)
def test_what_cannot_be_answered_says_what_to_do(client, question, asked, said):
    assert words(client.get(f"/map/answer/{question}", params=asked)).startswith(said)


def test_a_log_offers_the_cards_that_its_later_plays_reveal(client, folder):
    [record] = read(folder / "log.txt")
    after, play = next((n, it) for n, it in enumerate(record.moves) if isinstance(it, do.Play))
    assert (
        f'value="play.{play.card}"'
        in client.get("/map", params={"file": "log.txt", "after": after}).text
    )


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"file": "log.txt", "after": 9999}, "the table before its last play"),
        ({"file": "damaged.txt"}, "that can be read"),
        ({"file": "illegal-overspent.json"}, "Move 2 is illegal, so this is the table before it."),
    ],
)
def test_a_game_opens_at_the_last_moment_that_can_be_played_on(client, asked, said):
    reply = client.get("/map", params=asked)
    assert said in words(reply)
    assert 'id="tap-' in reply.text


def test_a_changed_log_is_read_again(client, folder):
    before = words(client.get("/map", params={"file": "log.txt"}))
    (folder / "log.txt").write_text(LOG.partition("Turn 2, ")[0])
    assert "Turn 5," in before
    assert "Turn 5," not in words(client.get("/map", params={"file": "log.txt"}))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"file": "../log.txt"}, "not in the folder"),
        ({"turn": 11}, "this link is damaged"),
        ({"turn": 1, "steps": "<b>"}, "is not a step"),
        ({"turn": 1, "usa-hand": "junta"}, "this position cannot be true"),
    ],
)
def test_bad_addresses(client, asked, message):
    assert message in problem(client.get("/map", params=asked)).lower()


def test_a_pasted_log_keeps_its_title_and_opens_on_what_decided_it(client, folder):
    reply = client.post(
        "/dispute", data={"text": f"[b]Final: <Ann> v Bob 1/2[/b]\n\nGood game!\n{LOG}\n"}
    )
    assert (folder / "Final Ann v Bob 1 2.txt").exists()
    assert "Final: &lt;Ann&gt; v Bob 1/2 · Twilight Struggle" in reply.text
    decided = unescape(re.search(r'data-load="([^"]+)"', reply.text)[1])
    assert words(settled(client, decided)).startswith("What decided the game Turn 5")


@pytest.mark.parametrize(
    "encoded", [str.encode, methodcaller("encode", "utf-16"), lambda it: gzip.compress(it.encode())]
)
def test_a_files_title_is_read_as_its_log_is(client, folder, encoded):
    (folder / "titled.txt").write_bytes(encoded(f"# Финал\r\n{LOG}"))
    assert "<b>Финал</b>" in client.get("/map", params={"file": "titled.txt"}).text


def test_two_accounts_lead_to_their_position(client, folder):
    shutil.copy(folder / "mid-war.json", folder / "copy.json")
    both = {"file": "mid-war.json", "other": "copy.json", "after": 0, "at": "zaire"}
    assert "This coup loses the game" in client.get("/dispute/own-board", params=both).text


def keys_for(posed, solution):
    """The taps of a typed solution, with some that the position may not ask for."""
    if posed.kind == "survive":
        return [f"{play.card}.{play.use}" for play in posed._read(solution)]
    play = TwilightPlay(Branch(GAME, posed.shown()), deals=False)
    line = read_play(posed.record, posed.record.viewer, solution)
    return [key_of(step) for move in line for step in play.follow(move)]


@pytest.mark.parametrize("number", NUMBERED)
def test_each_puzzle_is_solved_by_the_taps_on_offer(client, number):
    posed = pose(NUMBERED[number], Deadline())
    controls, parts = app_of(posed.record.game).puzzles[posed.kind], []
    for key in keys_for(posed, posed.solutions()[0]):
        parts += [key] * (key in [offered for _, offered in controls(posed, parts).ways])
    assert "Correct." in client.post(f"/puzzles/{number}", data={"part": parts}).text
    assert "not open" in problem(
        client.get(f"/puzzles/{number}", params={"part": [*parts, "pass"]})
    )


@pytest.mark.parametrize("number", NUMBERED)
def test_any_taps_on_a_puzzle_get_a_grade(number):
    posed, rng = pose(NUMBERED[number], Deadline()), Random(number)
    controls = app_of(posed.record.game).puzzles[posed.kind]
    for _ in range(12):
        parts = []
        while (attempt := controls(posed, parts)).ways:
            assert attempt.lacks
            parts.append(rng.choice(attempt.ways)[1])
        refutation = posed.refute(attempt.text)
        assert refutation.text if refutation else posed.explanation(attempt.text)


def test_defcon_is_not_said_to_be_2_after_an_event_has_raised_it(client):
    wrong = {"part": ["salt-negotiations.event", "lone-gunman.ops"]}
    assert "In round 7 DEFCON can be 2" in client.post("/puzzles/85", data=wrong).text


def test_a_newcomer_sets_up_a_position_and_plays_on_it(phone, audit):
    phone.goto("/")
    tap(phone, "a[href='/map']")
    audit(phone)
    tap(phone, "#new")
    phone.tap(".zoom >> text=World")
    phone.tap(country("zaire"))  # It is too small to mean, so this only zooms in.
    assert phone.inner_text(".zoom [aria-pressed=true]") == "Africa"
    tap(phone, country("zaire"))
    tap_quickly(phone, "#key-usa-2", country("angola"), "#key-ussr-1", "#key-ussr-3", "#undo")
    assert is_in_sight(phone, country("south-africa"))
    assert is_in_sight(phone, "#key-ussr-more")
    audit(phone)
    tap(phone, "#edit-tracks")
    tap_quickly(phone, "#key-turn-4", "#key-defcon-2")
    audit(phone)
    for button in ("#edit-cards", "#pile-ussr-hand", "#initials-cd", "#key-card-comecon"):
        tap(phone, button)
    audit(phone)
    tap(phone, "#done")
    for button in ("text=COMECON", "text=Coup"):
        tap(phone, f".choices >> {button}")
    assert phone.inner_text("#warning") == "A coup loses the game in Zaire, South Africa or Panama."
    tap(phone, country("angola"))
    assert "the USA has no influence there" in phone.inner_text("#why")
    tap(phone, country("zaire"))
    assert phone.inner_text("#odds h2") == "This coup loses the game"
    assert is_in_sight(phone, "#odds h2")
    audit(phone)
    tap(phone, "[data-key='roll.ussr.1']")
    assert phone.inner_text("h1").startswith("The USA wins: DEFCON fell to 1")
    assert "The USSR's Military Ops go to 3" in phone.inner_text("#ruling")
    audit(phone)


def test_quick_taps_on_the_map_all_count_and_can_be_taken_back(phone, audit):
    phone.goto(
        "/map?turn=5&poland=0-4&ussr-hand=nuclear-test-ban&steps=play.nuclear-test-ban+use.influence"
    )
    poland, romania = country("poland"), country("romania")
    tap_quickly(phone, poland, poland, ".zoom >> text=Europe", romania)
    assert phone.inner_text("h1") == "The USSR places influence: 1 Op left."
    audit(phone)
    phone.reload()
    phone.go_back()
    phone.wait_for_selector("h1:has-text('2 Ops left')")
    tap(phone, "#undo")
    tap_quickly(phone, romania, romania, romania)
    assert "USSR places 1 in Poland and 3 in Romania." in phone.inner_text("#ruling")
    assert is_in_sight(phone, "#ruling h2")
    phone.goto("/map")
    tap(phone, "text=Go on where you were")
    assert "3 in Romania" in phone.inner_text("#ruling")


def test_a_log_is_pasted_tapped_at_its_end_and_asked_about(phone, audit):
    phone.goto("/dispute")
    phone.fill("[name=text]", f"The final\n{LOG}")
    tap(phone, "text=Rule on it")
    phone.wait_for_selector("#decided >> text=What decided the game")
    assert is_in_sight(phone, "#decided li")
    audit(phone)
    phone.tap(".zoom >> text=Africa")
    tap(phone, country("south-africa"))
    assert "South Africa" in phone.inner_text("#odds")
    assert phone.inner_text(".source b") == "The final"
    audit(phone)
    for button in ("#close", "#previous", "#show-deduce"):
        tap(phone, button)
    phone.wait_for_selector("#answer h2")
    assert is_in_sight(phone, "#answer h2")
    audit(phone)


def test_a_puzzle_is_answered_on_the_map(phone, audit):
    phone.goto(f"/puzzles/{min(NUMBERED)}")
    audit(phone)
    tap(phone, "[data-key='play.solidarity']")
    tap(phone, "[data-key='use.influence']")
    tap_quickly(phone, country("italy"), country("italy"))
    assert phone.inner_text("h1") == "Correct."
    audit(phone)
