"""What one run of the app serves, and who is let in. Every request passes here first."""

from secrets import compare_digest
from urllib.parse import urlsplit

from msgspec import Struct
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from brink.web.app.folder import Folder

# Addresses under it carry a seat's own secret, and need no other.
SEATS = "/seat/"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'unsafe-inline'; script-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_KEY = (
    "This needs the link that brink serve printed. Open that link, or scan its QR code. "
    "It is new each time that brink serve is started."
)
_A_MONTH = 30 * 24 * 60 * 60


class Site(Struct, frozen=True):
    """One run of the app, at the printed `origin`. Without a `key`, it serves this computer."""

    folder: Folder
    origin: str
    key: str | None = None

    @property
    def link(self) -> str:
        return f"{self.origin}/?key={self.key}" if self.key else f"{self.origin}/"


class Guard:
    """Middleware that refuses foreign hosts, other sites' pages and browsers without the key."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._interception(Request(scope)) or self._app
        await answer(scope, receive, send_with_headers)

    def _interception(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        if host.lower() not in self._own_hosts(request):
            return PlainTextResponse("brink does not answer to this host name.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("brink does not answer pages of other sites.", 403)
        key = self._site.key
        if key and request.method == "GET" and is_same(request.query_params.get("key", ""), key):
            welcome = RedirectResponse(request.url.remove_query_params("key"), 303)
            welcome.set_cookie(_cookie(self._site), key, max_age=_A_MONTH, httponly=True)
            return welcome
        if has_key(request, self._site) or request.scope["path"].startswith(SEATS):
            return None
        return PlainTextResponse(_NO_KEY, 403)

    def _own_hosts(self, request: Request) -> set[str]:
        """The printed one, and the address that was called. Any other name may be a stranger's."""
        address, port = request.scope["server"]
        names = (urlsplit(self._site.origin).hostname or "", address, "localhost")
        hosts = {bracketed(name) for name in names}
        return {f"{host}:{port}" for host in hosts} | (hosts if port == 80 else set())


def has_key(request: Request, site: Site) -> bool:
    return site.key is None or is_same(request.cookies.get(_cookie(site), ""), site.key)


def is_same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


def bracketed(host: str) -> str:
    """As a link writes it, which for an IPv6 address is in brackets."""
    return f"[{host}]" if ":" in host else host


def _cookie(site: Site) -> str:
    # A browser shares cookies among all the ports of a host.
    return f"brink-{urlsplit(site.origin).port}"
