import json
import re
import shutil
from html import unescape

import pytest

from brink.services.examples import FIXTURES
from solver import solve
from tests.brink.web.app.helpers import problem, tap

LOG = FIXTURES / "deterrence" / "disputes" / "account-ussr.json"


def answers(client, address):
    """The exact ones, as each button reads."""
    text = client.get(address.replace("/board?", "/board/answers?")).text
    found = re.findall(r'(?s)id="answer-(\w+)".*?<b[^>]*>(.*?)</b>', text)
    return {question: unescape(gist) for question, gist in found}, text


def test_a_kept_link_gives_the_commands_answer(client):
    address = (
        "/board?game=deterrence&as=ussr&san-diego=R+M/A+A/$&omaha=M+M+R+R+M/C+M/$&washington=$+M/A+R/$+A"
        "&london=C+M/A+A/$+R/$&warsaw=A+C+$+A&moscow=$+A+C+M&omsk=M+M+R+R+C+M&vladivostok=R+A+C+$"
    )
    gists, text = answers(client, f"{address}&show=strike&detail=omsk")
    assert (gists["strike"], gists["batteries"], gists["detente"]) == ("safe", "enough", "not yet")
    [strike] = solve(
        "strike", client.get(address.replace("/board", "/board/position.json")).json()
    ).strikes
    assert all(fact.text in unescape(text) for fact in strike.reason)
    assert text.count('<circle class="lit"') == sum(bool(fact.space) for fact in strike.reason) > 0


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
    assert (gists, message in text, text.count('<circle class="lit"')) == ({}, True, lit)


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
        ("game=chess", "deterrence or deterrence-2x62"),
        ("game=deterrence-2x62&omsk=MZ", "not a string of icons"),
        ("file=../elsewhere.json", "not in the folder"),
        ("file=missing.json", "missing.json"),
    ],
)
def test_a_bad_link_says_what_is_wrong(client, query, message):
    assert message in problem(client.get(f"/board?{query}"))


def test_answers_follow_the_taps(phone, audit):
    phone.goto("/")
    phone.tap("text=See an example position")
    phone.wait_for_selector("#answer-strike:has-text('safe')")
    phone.wait_for_selector("text=Best: Attack")
    audit(phone)
    tap(phone, ".board [data-city=san-diego] .name")
    tap(phone, "[id='key-M/A']")
    phone.wait_for_selector("#answer-strike:has-text('risky')")
    audit(phone)
    phone.reload()
    tap(phone, "#answer-strike")
    tap(phone, "#detail-omsk")
    assert "It loses on this board" in phone.inner_text(".opened")
    assert phone.locator(".board [data-holds=marks]").count() == 0
    audit(phone)


def test_a_card_is_tapped_in_icon_by_icon(phone):
    phone.goto("/board?game=deterrence-2x62")
    tap(phone, ".board [data-city=omsk] .name")
    for key in ("M", "C", "next", "R", "R"):
        tap(phone, f"#key-{key}")
    assert "omsk=CM+RR" in phone.url
    tap(phone, ".board [data-city=omsk] [data-card=RR]")
    tap(phone, "#key-remove")
    assert "omsk=CM&" in phone.url
