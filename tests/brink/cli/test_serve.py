import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import httpx
import pytest

from brink.cli import serve

SERVE = [sys.executable, "-m", "brink", "serve", "--port", "0", "--no-browser"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def page_at(link):
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as client:
        return client.get(link).text


@pytest.mark.parametrize("flags", [[], ["--host", "127.0.0.1"]])
def test_the_command_prints_a_link_that_works(tmp_path, flags):
    with subprocess.Popen([*SERVE, tmp_path / "new", *flags], **PIPES) as process:
        link = process.stdout.readline().split()[-1]
        page = page_at(link)
        process.terminate()
        rest = process.stdout.read()
    assert link.startswith("http://127.0.0.1:")
    assert "Play a game" in page
    assert ("?key=" in link, "█" in rest) == (bool(flags), bool(flags))


def test_a_port_that_is_taken(brink, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = brink("serve", tmp_path, "--port", str(taken.getsockname()[1]), "--no-browser")
    assert (run.status, "is taken; give another with --port" in run.prose) == (2, True)


def half_an_upload(link):
    address = urlsplit(link)
    connection = socket.create_connection((address.hostname, address.port))
    connection.sendall(
        f"POST /games HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: 9999\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        '--b\r\nContent-Disposition: form-data; name="files"; filename="a.json"\r\n\r\n{'.encode()
    )
    return connection


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_it_quietly_despite_broken_and_stalled_uploads(tmp_path):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*SERVE, tmp_path], preexec_fn=heed_ctrl_c, **PIPES) as process:
        try:
            link = process.stdout.readline().split()[-1]
            half_an_upload(link).close()
            with half_an_upload(link):
                page_at(link)
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (0, "", [])


@pytest.mark.parametrize(
    ("routed", "offered"),
    [
        ("10.0.0.7", ["10.0.0.7", "192.168.56.1", "172.17.0.1"]),
        (OSError("no route"), ["192.168.56.1", "10.0.0.7", "172.17.0.1"]),
    ],
)
def test_the_default_route_gets_the_code_and_the_rest_are_printed(
    monkeypatch, capsys, tmp_path, routed, offered
):
    own = ["127.0.0.1", "192.168.56.1", ("fe80::1", 0, 2), "169.254.3.3", "172.17.0.1", "10.0.0.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in own]
    sockets, code = MagicMock(), MagicMock()
    sockets.create_server().__enter__().getsockname.return_value = ("0.0.0.0", 8262)
    probe = sockets.socket().__enter__()
    probe.getsockname.side_effect = [routed if isinstance(routed, OSError) else (routed, 1)]
    sockets.socket().__exit__.return_value = False
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: adapters)
    for name, stand_in in {"socket": sockets, "segno": code, "serve": MagicMock()}.items():
        monkeypatch.setattr(serve, name, stand_in)
    serve.command(tmp_path, host="0.0.0.0", browser=False)
    links = [word for word in capsys.readouterr().out.split() if word.startswith("http")]
    assert [urlsplit(link).hostname for link in links] == offered
    assert code.make.call_args.args == (links[0],)
    assert [name for name, *_ in probe.method_calls] == ["connect", "getsockname"]
