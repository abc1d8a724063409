"""The guard alone, in front of an app that says yes. No socket is opened."""

import asyncio
from http.cookies import SimpleCookie

import pytest
from starlette.datastructures import Headers
from starlette.responses import Response

from brink.web.app.guard import Guard, Site

HOST, KEY = "table.test:8262", "the-key"
LET_IN, REFUSED = 204, 403


def ask(path="/", *, method="GET", key=None, printed=HOST, called=("10.0.0.7", 8262), **headers):
    """The status and headers of the reply. A header that is None is left out."""
    path, _, query = path.partition("?")
    given = {name: value for name, value in ({"host": HOST} | headers).items() if value is not None}
    scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
    scope |= {"headers": Headers(given).raw, "server": called}
    sent = []

    async def send(message):
        sent.append(message)

    guard = Guard(Response(status_code=LET_IN), Site(None, f"http://{printed}", key))
    asyncio.run(guard(scope, None, send))
    start, body = sent
    assert "headers" not in body
    return start["status"], Headers(raw=start["headers"])


def near_misses(right):
    """What a match by prefix, suffix, containment or order would let through."""
    return [f"{right}0", f"{right}.stranger.test", f"x{right}", right[:-1], right[1:], "", "~"]


@pytest.mark.parametrize("host", [HOST, HOST.upper(), "localhost:8262", "10.0.0.7:8262"])
def test_its_own_names_are_answered(host):
    assert ask(host=host)[0] == ask(host=host, origin=f"http://{host}")[0] == LET_IN


def test_an_ipv6_address_is_in_brackets():
    assert ask(host="[::1]:8262", called=("::1", 8262))[0] == LET_IN


@pytest.mark.parametrize("host", [*near_misses(HOST), "10.0.0.8:8262", "localhost:80", None])
def test_any_other_host_is_refused(host):
    assert ask(host=host)[0] == REFUSED


@pytest.mark.parametrize(("port", "status"), [(79, REFUSED), (80, LET_IN), (81, REFUSED)])
def test_only_port_80_goes_without_saying(port, status):
    site = {"printed": f"table.test:{port}", "called": ("10.0.0.7", port)}
    assert ask(host="table.test", **site)[0] == status
    assert ask(host=f"table.test:{port}", **site)[0] == LET_IN


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "origin",
    [*near_misses(f"http://{HOST}"), f"https://{HOST}", "http://localhost:8262", "null"],
)
def test_any_other_origin_is_refused(method, origin):
    assert ask(method=method, origin=origin)[0] == REFUSED


@pytest.mark.parametrize("path", ["/seat/game/secret", f"/?key={KEY}"])
@pytest.mark.parametrize("header", ["host", "origin"])
def test_no_secret_excuses_a_foreign_host_or_origin(path, header):
    assert ask(path, key=KEY, cookie=f"brink-8262={KEY}", **{header: "stranger.test"})[0] == REFUSED


def test_the_printed_link_trades_its_key_for_a_cookie():
    status, headers = ask(f"/board?key={KEY}&as=usa", key=KEY)
    cookie = SimpleCookie(headers["set-cookie"])["brink-8262"]
    assert (status, headers["location"]) == (303, f"http://{HOST}/board?as=usa")
    assert (cookie.value, cookie["httponly"], cookie["max-age"]) == (KEY, True, "2592000")
    assert ask(key=KEY, cookie=f"brink-8262={KEY}")[0] == LET_IN


@pytest.mark.parametrize("wrong", [*near_misses(KEY), KEY.upper(), "é"])
def test_any_other_key_is_refused(wrong):
    assert ask(f"/?key={wrong}".replace("é", "%C3%A9"), key=KEY)[0] == REFUSED
    assert ask(key=KEY, cookie=f"brink-8262={wrong}")[0] == REFUSED


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_a_key_in_the_address_only_opens_a_page(method):
    assert ask(f"/?key={KEY}", method=method, key=KEY)[0] == REFUSED


def test_the_cookie_of_another_port_does_not_count():
    assert ask(key=KEY, cookie=f"brink-8263={KEY}")[0] == REFUSED


@pytest.mark.parametrize(
    ("path", "status"),
    [("/seat/game/x", LET_IN), ("/seat", REFUSED), ("/seats/x", REFUSED), ("/x/seat/", REFUSED)],
)
def test_only_a_seat_needs_no_key(path, status):
    assert ask(path, key=KEY)[0] == status


@pytest.mark.parametrize("host", [HOST, "stranger.test"])
def test_no_reply_may_be_framed_stored_or_sniffed(host):
    _, headers = ask(host=host)
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-store", "nosniff")
    assert headers["referrer-policy"] == "same-origin"
