import json
import re
import shutil
from html import unescape
from urllib.parse import parse_qs

import pytest

from brink.games.app import PositionDraft
from brink.games.deterrence_2x62.cards import drawn
from brink.services.examples import FIXTURES, PUZZLES
from brink.web.app.catalogue import EDITORS
from brink.web.app.context import link
from referee import read, registry
from referee.deterrence.components import CITIES, FIRST_PIECES
from referee.deterrence_2x62.record import describe_turn
from solver import solve
from tests.brink.web.app.helpers import USA_STRIKES, is_in_sight, problem, tap, tap_quickly, to_act

LOG = FIXTURES / "deterrence" / "disputes" / "account-ussr.json"


def answers(client, address):
    """The exact ones, as each button reads."""
    text = client.get(address.replace("/board?", "/board/answers?")).text
    found = re.findall(r'(?s)id="answer-(\w+)".*?<b[^>]*>(.*?)</b>', text)
    return {question: unescape(gist) for question, gist in found}, text


def marks(text, kind):
    return len(re.findall(rf'transform="[^"]*" class="{kind}"', text))


def test_a_kept_link_gives_the_commands_answer(client):
    address = (
        "/board?game=deterrence&as=ussr&san-diego=R+M/A+A/$&omaha=M+M+R+R+M/C+M/$&washington=$+M/A+R/$+A"
        "&london=C+M/A+A/$+R/$+A/$&warsaw=A+C+$+A&moscow=$+A+C+M&omsk=M+M+R+R+C+M&vladivostok=R+A+C+$"
    )
    gists, text = answers(client, f"{address}&show=strike&detail=omsk")
    assert (gists["strike"], gists["batteries"], gists["detente"]) == ("safe", "enough", "not yet")
    [strike] = solve(
        "strike", client.get(address.replace("/board", "/board/position.json")).json()
    ).strikes
    assert all(fact.text in unescape(text) for fact in strike.reason)
    assert marks(text, "proof") == sum(bool(fact.space) for fact in strike.reason) > 0


OWN_CITIES = "/board?as=ussr&warsaw=A+C+$+A&moscow=$+A+C+M&omsk=M+M+R+R+C+M&vladivostok=R+A+C+$"
OWN_CARDS = "/board?game=deterrence-2x62&warsaw=A+A&moscow=A+A&omsk=CMM+RR&beijing=A+A"


@pytest.mark.parametrize(
    ("address", "doubt"),
    [
        (OWN_CITIES, "missing in San Diego, Omaha, Washington and London"),
        (f"{OWN_CITIES}&san-diego=R+?&omaha=?+?&washington=$+?&london=?+?", "18 pieces and the USA 8"),
        (f"{OWN_CITIES}&san-diego=R+-&omaha=?+?&washington=$+?&london=?+?", "more gaps than"),
        (OWN_CARDS, "8 cards and the USA 0"),
        (f"{OWN_CARDS}&chicago=A+A&london=A+A&usa-treaties=2", "8 cards and the USA 6"),
    ],
)  # fmt: skip
def test_a_table_that_cannot_be_real_gets_no_verdict_until_it_is_confirmed(client, address, doubt):
    assert "strike" in answers(client, f"{address}&confirmed=1")[0]
    gists, text = answers(client, f"{address}&show=strike")
    assert (gists, doubt in text, "safe" in text, 'class="pill' in text) == ({}, True, False, False)


def test_a_confirmation_lasts_until_the_doubt_changes(client):
    def next_table(cursor):
        page = client.get(f"{OWN_CITIES}&london=A&confirmed=1&at={cursor}").text
        return re.search(r'id="key-M"[^>]*href="([^"]+)"', page)[1]

    assert "confirmed" in next_table("omsk.1")
    assert "confirmed" not in next_table("london.2")


def test_a_half_entered_position_in_a_file_is_doubted_too(client, folder):
    saved = client.get(OWN_CITIES.replace("/board", "/board/position.json")).text
    (folder / "half.json").write_text(saved)
    assert answers(client, "/board?file=half.json")[0] == {}


@pytest.mark.parametrize(
    ("cities", "message", "lit"),
    [
        ("omsk=C+C+C&moscow=C+C+C", "the box holds 5", 6),
        (
            "omsk=C+C+C+C+C&moscow=R+R+R+R+R+R+R+R+R+R&warsaw=R+R+R+R+R&omaha=M+M/A+R/C",
            "cannot all be true",
            1,
        ),
    ],
)
def test_marks_that_cannot_all_be_true_are_lit(client, cities, message, lit):
    gists, text = answers(client, f"/board?{cities}")
    assert (gists, message in text, marks(text, "clash")) == ({}, True, lit)


def test_a_move_of_a_game_in_the_folder(client, folder):
    shutil.copy(LOG, folder / "log.json")
    page = client.get("/board?file=log.json&after=3").text
    assert "Move 3 of" in page
    _, text = answers(client, "/board?file=log.json&after=21&show=detente")
    worlds = solve("detente", json.loads(LOG.read_text()), after=21).worlds
    assert f"{worlds:,} worlds" in text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("omsk=M+X", "is not a space"),
        ("omks=M", '"omks"'),
        ("Omsk=M", "as omsk"),
        ("chicago=M", '"chicago"'),
        ("as=usa&built=maybe", '"no" or "yes"'),
        ("game=chess", "deterrence or deterrence-2x62"),
        ("game=deterrence-2x62&omsk=MZ", "not a string of icons"),
        ("file=../elsewhere.json", "not in the folder"),
        ("file=missing.json", "missing.json"),
    ],
)
def test_a_bad_link_says_what_is_wrong(client, query, message):
    assert message in problem(client.get(f"/board?{query}"))


def test_what_a_chat_adds_to_a_link_is_passed_over(client):
    added = "&fbclid=IwAR0x&utm_source=chat&si=1&gclid=2&ref=share"
    assert answers(client, f"{USA_STRIKES}{added}")[0]["strike"] == "safe"


BEFORE_ITS_BUILD = USA_STRIKES.replace("moscow=$+A+C+$+R", "moscow=$+A+C+$+R+R")


def best(client, address):
    answers(client, address)
    return unescape(answers(client, f"{address}&show=move")[1])


def test_the_usa_that_has_built_is_told_to_strike_and_not_to_draw(client):
    gists, text = answers(client, USA_STRIKES)
    assert (gists["strike"], to_act(text)) == ("safe", "USA may declare")
    assert "Attack from Omaha." in best(client, USA_STRIKES)


def test_a_safe_strike_waits_for_its_turn(client):
    gists, text = answers(client, f"{BEFORE_ITS_BUILD}&show=strike")
    assert (gists["strike"], to_act(text)) == ("wait", "USA to move")
    assert "only after its build" in text
    assert "Attack from Omaha." not in best(client, BEFORE_ITS_BUILD)
    example = str(client.get("/board/example").url)
    gists, text = answers(client, example.replace("R%2F%24+A%2F%24&", "R%2F%24&") + "&show=strike")
    assert (gists["strike"], "the USA builds before that" in text) == ("wait", True)


def test_a_build_that_the_pieces_do_not_show_is_doubted(client):
    gists, text = answers(client, f"{BEFORE_ITS_BUILD}&built=yes")
    assert (gists, "as many after its build" in text) == ({}, True)
    assert answers(client, f"{BEFORE_ITS_BUILD}&built=yes&confirmed=1")[0]["strike"] == "safe"


def after_key(client, address, key="M"):
    return unescape(re.search(rf'id="key-{key}"[^>]*href="([^"]+)"', client.get(address).text)[1])


def test_a_draw_and_a_build_to_come_are_forgotten_once_the_piece_is_placed(client):
    drawn = f"{BEFORE_ITS_BUILD}&built=no&drew=M+A+R"
    assert "drew=" in after_key(client, f"{drawn}&at=omsk")
    placed = after_key(client, f"{drawn}&at=london")
    assert ("drew=" in placed, answers(client, placed)[0]["strike"]) == (False, "safe")


def test_no_key_overwrites_a_piece_that_was_not_picked(client):
    assert "omsk=M+A+A&" in (changed := after_key(client, "/board?omsk=A+A+A&at=omsk.1"))
    assert "omsk=M+A+A+M&" in after_key(client, changed)
    full = client.get("/board?omsk=A+A+A+A+A+R+R+R+R+R&at=omsk").text
    assert "href" not in re.search(r'<a id="key-M"[^>]*>', full)[0]


def test_the_other_sides_marks_are_asked_for_once(client):
    gists, text = answers(client, str(client.get("/board/example").url).replace("=ussr", "=usa"))
    assert (gists, "not entered, in San Diego, Omaha" in text) == ({}, True)


@pytest.mark.parametrize("kind", ["win-in-one", "win-in-two"])
def test_with_both_hands_entered_the_winning_turn_is_the_best(client, kind):
    puzzle = next(it for it in read(PUZZLES) if it.puzzle.kind == kind)
    editor, table = EDITORS[puzzle.game], registry.load(puzzle.game).replay(puzzle)
    draft = PositionDraft(table.mover, editor.words_of(table, table.mover))
    address = link("/board", game=puzzle.game, **draft.parameters())
    line = describe_turn(solve("win", editor.record(draft)).line)
    assert drawn(line) in answers(client, address)[1]
    assert answers(client, address)[0]["move"] == "wins"


def test_no_win_is_ruled_out_for_a_hand_that_was_not_entered(client):
    gists, text = answers(client, f"{OWN_CARDS}&confirmed=1&show=win")
    assert (gists["win"], "depends on your hand" in text) == ("unknown", True)


def test_from_the_first_page_to_should_i_attack(phone, audit):
    phone.goto("/")
    assert is_in_sight(phone, "#should-i-attack")
    tap(phone, "#should-i-attack")
    audit(phone)
    tap(phone, "text=USA, after my build")
    audit(phone)
    tap(phone, ".board [data-city=san-diego] [data-space='1']")
    table = parse_qs(USA_STRIKES)
    for _ in CITIES:
        city = parse_qs(phone.url)["at"][0]
        assert is_in_sight(phone, f".board [data-city={city}] .plate")
        pieces = table[city][0].split()[city in FIRST_PIECES :]
        tap_quickly(phone, *(f"[id='key-{piece}']" for piece in pieces), "#next-city")
    audit(phone)
    tap(phone, "#done")
    phone.wait_for_selector("text=Best: Attack from Omaha")
    assert is_in_sight(phone, "text=Yes: the USA has a safe first strike")
    audit(phone)
    position = phone.url
    tap(phone, "#sections >> text=Games")
    tap(phone, "#sections >> text=Board")
    assert phone.url == position


def test_answers_follow_the_taps(phone, audit):
    phone.goto("/")
    phone.tap("text=See an example position")
    phone.wait_for_selector("#answer-strike:has-text('safe')")
    tap(phone, ".board [data-city=san-diego] .name")
    tap_quickly(phone, "#key-remove", "#key-remove", "[id='key-M/A']", "[id='key-M/A']")
    phone.wait_for_selector("#answer-strike:has-text('risky')")
    phone.reload()
    tap(phone, "#answer-strike")
    tap(phone, "#detail-omsk")
    assert "It loses on this board" in phone.inner_text(".opened")
    assert phone.locator(".board [data-holds=marks]").count() == 0
    assert phone.locator(".controls").evaluate("it => it.scrollHeight <= it.clientHeight")
    assert is_in_sight(phone, "text=It loses on this board")
    audit(phone)
    tap(phone, "#answer-strike")
    tap_quickly(phone, *["#undo"] * 5)
    assert "san-diego=R&" in phone.url


def test_a_card_is_tapped_in_icon_by_icon(phone, audit):
    phone.goto("/board?game=deterrence-2x62&as=ussr")
    tap(phone, "#to-ussr-hand")
    assert is_in_sight(phone, "[data-side=ussr]")
    tap_quickly(phone, *(f"#key-{key}" for key in ("M", "C", "next", "R", "R")))
    assert "ussr-hand=CM+RR" in phone.url
    audit(phone)
    tap(phone, ".board [data-side=ussr] [data-card=CM]")
    tap(phone, "#key-remove")
    assert "ussr-hand=RR&" in phone.url
