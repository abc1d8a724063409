import json
import re
import shutil
from html import unescape
from threading import Event

import pytest

from brink.services.examples import FIXTURES
from brink.services.hosting import HostedGame
from brink.web.app.dispute import reviews
from referee.registry import GAMES
from scripts.serving import serving
from solver.review.reviewing import review
from tests.brink.games.twilight_struggle.review.test_faulty_logs import FAULTY
from tests.brink.web.app.helpers import SHORTHAND, heading, problem, settled, two_seats, words_of

DISPUTES = FIXTURES / "deterrence" / "disputes"


@pytest.fixture
def ungraded(monkeypatch):
    """Reviews without the engine."""
    monkeypatch.setattr(reviews, "review_game", lambda *of, progress: review(*of[:2], effort=0))


@pytest.mark.parametrize("game", GAMES)
def test_the_download_is_the_commands_page(brink, client, folder, tmp_path, game):
    shutil.copy(FIXTURES / game / "templates" / "record.json", folder)
    brink("adjudicate", folder / "record.json", "--html", tmp_path / "page.html")
    kept = client.get("/dispute/ruling.html?file=record.json")
    assert kept.text == (tmp_path / "page.html").read_text(encoding="utf-8")
    shown = client.get("/dispute/ruling?file=record.json")
    assert (heading(shown), 'id="sections"' in shown.text) == (heading(kept), True)


def test_two_accounts_are_named_as_the_folder_names_them(client, folder):
    both = {"file": "account-ussr.json", "other": "account-usa.json"}
    for name in both.values():
        shutil.copy(DISPUTES / name, folder)
    text = client.get("/dispute/ruling", params=both).text
    assert "<li>account-usa.json, kept by USA: legal" in text
    assert str(folder) not in text
    board = client.get("/dispute/board", params={**both, "after": 4, "as": "usa"})
    assert (board.url.path, board.url.params["as"], problem(board)) == ("/board", "usa", None)


def test_a_file_of_several_records_asks_which(client, folder):
    shutil.copy(FIXTURES / "league" / "april.zip", folder)
    asked = client.get("/dispute/ruling?file=april.zip")
    assert heading(asked) == "april.zip holds several records. Which one?"
    links = re.findall(r'class="card" href="(.*?)"', asked.text)
    assert len(set(links)) > 1
    assert " · Ruling" in client.get(unescape(links[0])).text


@pytest.mark.parametrize("name", ["../out.json", "link.json", "link.json:1", "within", ""])
@pytest.mark.parametrize("page", ["/dispute/ruling", "/board"])
def test_nothing_is_read_from_beyond_the_folder(client, folder, name, page):
    shutil.copy(DISPUTES / "tied-detente.json", outside := folder.parent / "out.json")
    (folder / "within").mkdir()
    for place in (folder, folder / "within"):
        (place / "link.json").symlink_to(outside)
    assert "the folder of games" in problem(client.get(page, params={"file": name or " "}))


def test_a_move_that_cannot_stand_is_not_offered_again(client, folder):
    record = json.loads((DISPUTES / "tied-detente.json").read_text())
    record["moves"].append(record["moves"][-1])
    (folder / "late.json").write_text(json.dumps(record))
    last = len(record["moves"])
    text = client.get("/dispute/ruling", params={"file": "late.json", "stand": last}).text
    assert f"Move {last} cannot stand" in text
    assert f"Let move {last} stand" not in text


def test_a_review_opens_at_once_and_is_made_once(client, folder, monkeypatch):
    made, may_end = [], Event()

    def slowly(record, deadline, effort, progress):
        made.append(record)
        progress(1, 4)
        may_end.wait()
        return review(record, deadline, effort=0)

    monkeypatch.setattr(reviews, "review_game", slowly)
    record = json.loads((DISPUTES / "tied-detente.json").read_text()) | {"event": str(folder)}
    for name in ("one.json", "copy.json"):
        (folder / name).write_text(json.dumps(record))
    waiting = client.get("/dispute/review?file=one.json")
    may_end.set()
    assert "Graded 1 of 4 decisions" in waiting.text
    assert heading(waiting) == heading(client.get("/dispute/ruling?file=one.json"))
    assert 'id="replay"' in settled(client, "/dispute/review?file=copy.json").text
    assert len(made) == 1


@pytest.mark.parametrize("fault", FAULTY)
@pytest.mark.usefixtures("ungraded")
def test_a_pasted_log_is_reviewed_up_to_its_fault(client, fault):
    brought = client.post("/dispute", data={"text": FAULTY[fault], "page": "review"})
    assert heading(settled(client, str(brought.url))).startswith("Only a part is reviewed.")
    assert "/dispute/review?file=pasted.txt" in settled(client, "/games").text
    ruling = client.get("/dispute/ruling?file=pasted.txt")
    assert ">Review<" in ruling.text if fault == "illegal" else "unreadable" in problem(ruling)


def test_what_has_no_review_says_why(client, folder):
    shutil.copy(DISPUTES / "illegal-fourth-treaty.json", folder / "bad.json")
    shutil.copy(FIXTURES / "defcon-1" / "landing.json", folder)
    assert "illegal at move" in problem(settled(client, "/dispute/review?file=bad.json"))
    assert "not for DEFCON 1" in problem(settled(client, "/dispute/review?file=landing.json"))


@pytest.mark.usefixtures("ungraded")
def test_a_seat_looks_back_only_after_the_end_and_only_within_itself(folder, visitor):
    hosted, seats = two_seats(folder)
    seat, kinds = seats["usa"], ("ruling", "review", "ruling.html", "review.html")
    with serving(folder, key="the-key") as site:
        guest, host = visitor(site), visitor(site)
        host.get(site.link)
        guest.post(f"{seat}/claim")
        for kind in kinds:
            assert "when the game is over" in problem(guest.get(f"{seat}/{kind}"))
        for kind in ("review", "review.html"):
            assert "still being played" in problem(host.get(f"/dispute/{kind}?file=game.json"))
        HostedGame.open(hosted.path).resign("ussr")
        for kind in kinds:
            reply = settled(guest, f"{seat}/{kind}")
            assert heading(reply) == "USA wins: USSR resigned."
            links = re.findall(r'(?:href|src|action)="(/.*?)"', reply.text)
            assert all(link.startswith(seat) for link in links)
            assert links or kind.endswith(".html")


def test_a_difference_in_the_cards_names_them(client, folder):
    accounts = FIXTURES / "deterrence-2x62" / "disputes"
    ussr = json.loads((accounts / "peace-ussr.json").read_text())
    ussr["setup"]["market"][2] = "CMF"
    (folder / "ussr.json").write_text(json.dumps(ussr))
    (folder / "usa.json").write_bytes((accounts / "peace-usa.json").read_bytes())
    text = words_of(client.get("/dispute/ruling?file=ussr.json&other=usa.json"))
    differences = text.partition("Where the accounts differ")[2].partition("The result")[0]
    assert "[command + missile + fixed]" in differences
    assert SHORTHAND.findall(differences) == []
