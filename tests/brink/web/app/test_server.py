import socket
from threading import Event

import pytest
from starlette.responses import Response

from brink.web.app import server
from brink.web.app.context import get
from brink.web.app.folder import MAX_UPLOAD_BYTES
from scripts.serving import serving
from tests.brink.web.app.helpers import problem, two_seats


@pytest.fixture
def shared(folder):
    with serving(folder, key="the-key") as site:
        yield site


def every_route():
    for route in server.ROUTES:
        path = route.path_format.format_map(dict.fromkeys(route.param_convertors, "game"))
        yield from ((method, path) for method in sorted(route.methods - {"HEAD"}))


@pytest.mark.parametrize(
    "header",
    [{"Host": "stranger.invalid"}, {"Origin": "http://stranger.invalid"}, {"Origin": "null"}],
)
def test_foreign_hosts_and_origins_are_refused(client, folder, header):
    assert client.get("/", headers=header).status_code == 403
    assert client.post("/play", headers=header).status_code == 403
    assert list(folder.iterdir()) == []


def test_a_shared_app_answers_no_route_without_a_secret(shared, visitor, folder):
    two_seats(folder)
    stranger = visitor(shared)
    for method, path in every_route():
        reply = stranger.request(method, path, params={"key": "wrong"})
        assert (path, reply.status_code) == (path, 404 if path.startswith("/seat/") else 403)


def test_the_printed_link_lets_its_holder_in(shared, visitor):
    holder = visitor(shared)
    assert holder.get(shared.link).url == f"{shared.origin}/"
    assert holder.get("/play").status_code == 200


def test_a_seat_opens_that_seat_and_nothing_else(shared, visitor, folder):
    _, seats = two_seats(folder)
    guest = visitor(shared)
    assert "USSR: your turn" in guest.post(f"{seats['ussr']}/claim").text
    assert guest.get(f"{seats['ussr']}/static/main.js").status_code == 200
    assert {guest.request(*route).status_code for route in every_route()} == {403, 404}


def test_a_stranger_cannot_tell_which_games_exist(shared, visitor, folder):
    two_seats(folder)
    (folder / "damaged.json").write_text("{")
    said = {problem(visitor(shared).get(f"/seat/{name}/x")) for name in ("game", "damaged", "none")}
    assert len(said) == 1


def test_a_link_out_of_the_folder_is_not_followed(client, folder, tmp_path):
    outside, _ = two_seats(tmp_path)
    (folder / "game.json").symlink_to(outside.path)
    assert "not in the folder" in problem(client.get("/play/game"))


def test_an_upload_past_the_limit_is_refused_unread(site):
    host = site.origin.removeprefix("http://")
    with socket.create_connection(("127.0.0.1", int(host.split(":")[1]))) as connection:
        head = f"POST /play HTTP/1.1\r\nHost: {host}\r\nContent-Length: {MAX_UPLOAD_BYTES + 1}\r\n"
        connection.sendall(
            f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n".encode()
        )
        with connection.makefile() as reply:
            assert " 413 " in reply.readline()


def test_a_search_blocks_nobody_and_stops_when_it_is_given_up(folder, visitor, monkeypatch):
    begun, stopped = Event(), Event()

    def search(context):
        begun.set()
        while not context.deadline.has_passed:
            pass
        stopped.set()
        return Response()

    monkeypatch.setattr(server, "ROUTES", (*server.ROUTES, get("/search", search)))
    with serving(folder) as site:
        host = site.origin.removeprefix("http://")
        with socket.create_connection(("127.0.0.1", int(host.split(":")[1]))) as connection:
            connection.sendall(f"GET /search HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            assert begun.wait(30)
            assert visitor(site).get("/").status_code == 200
            assert not stopped.is_set()
        assert stopped.wait(30)
