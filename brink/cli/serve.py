"""brink serve"""

import errno
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated

import ifaddr
import segno
import typer

from brink.document import terminal
from brink.web.app.folder import Folder
from brink.web.app.guard import Site, bracketed
from brink.web.app.server import serve
from referee.errors import Unreadable

USUAL_PORT = 8262
_LOOPBACK = "127.0.0.1"
# Reserved for documentation, so no host has it and only the default route leads there.
_NOWHERE = ("192.0.2.1", 9)


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="Where the games are kept.")
    ] = Path(),
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = USUAL_PORT,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Let other devices in, by a link with a secret; 0.0.0.0 is every network.",
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page at once.")] = True,
) -> None:
    """Open brink in the browser: play, record, ask, settle a dispute and keep a league.

    Only this computer can reach it, unless --host is given. That is for a trusted network.
    """
    with _listen(host or _LOOPBACK, port) as listener:
        folder.mkdir(parents=True, exist_ok=True)
        address, port = listener.getsockname()[:2]
        names = _own_addresses() if ip_address(address).is_unspecified else [host or address]
        key = token_urlsafe(16) if host else None
        site, *others = (
            Site(Folder(folder), f"http://{bracketed(name.lower())}:{port}", key) for name in names
        )
        _announce(site, [other.link for other in others])
        if browser:
            webbrowser.open(site.link)
        serve(site, listener)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unreadable(f"port {port} is taken; give another with --port") from None
        raise Unreadable(f"--host {host} cannot be listened on: {error.strerror}") from None


def _own_addresses() -> list[str]:
    """Those that a phone might reach, with the likeliest first: that of the default route."""
    adapters, routed = ifaddr.get_adapters(), _default_route_address()
    own = {each.ip for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)}
    reachable = [ip for ip in own if not ip.startswith(("127.", "169.254."))] or [_LOOPBACK]
    return sorted(reachable, key=lambda ip: (ip != routed, not ip.startswith("192.168."), ip))


def _default_route_address() -> str | None:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


def _announce(site: Site, other_links: list[str]) -> None:
    print(f"Open {site.link}")
    print(f"Games are kept in {terminal.harmless(str(site.folder.root))}. Ctrl-C stops.")
    if site.key:
        print("Whoever has this link can read and add games. On a phone, scan this:")
        segno.make(site.link, micro=False).terminal(compact=True, border=2)
    else:
        print("To let phones in too, start it with --host 0.0.0.0.")
    if other_links:
        print("If the phone cannot reach that, try this computer's other addresses:")
        print("\n".join(f"  {link}" for link in other_links))
    sys.stdout.flush()
