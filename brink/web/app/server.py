"""The app put together, and run on a socket."""

import socket
import sys
from contextlib import suppress
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from brink.web.app import board, home, play, puzzles, record
from brink.web.app.catalogue import OWN_SCREENS, PLAY
from brink.web.app.context import RequestContext, get, post, script
from brink.web.app.dispute import pages as dispute
from brink.web.app.folder import MAX_UPLOAD_BYTES
from brink.web.app.games import counted, files, listing, results, settling
from brink.web.app.guard import Guard, Site
from solver.registry import solver_of

ROUTES = (
    *(route for it in (home, play, record, board, dispute, puzzles) for route in it.ROUTES),
    *(route for it in (listing, settling, results, files, counted) for route in it.ROUTES),
    *(get(*page) for screens in OWN_SCREENS.values() for page in screens.pages.items()),
    *(post(*form) for screens in OWN_SCREENS.values() for form in screens.forms.items()),
    get("/static/{module}", script),
)
_REFUSALS = {
    404: "There is no such page.",
    413: f"That is larger than the limit of {MAX_UPLOAD_BYTES // 2**20} MB at a time.",
}
# A tap shares the interpreter with searches, and waits this long each time that it asks for it.
_SECONDS_A_SWITCH = 0.001


class _Server(uvicorn.Server):
    """A server that hangs up when it is stopped. That ends searches and stalled uploads."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for connection in self.server_state.connections:
            connection.transport.abort()
        await super().shutdown(sockets)


def server_for(site: Site) -> uvicorn.Server:
    app = Starlette(
        routes=ROUTES,
        middleware=[Middleware(Guard, site)],
        exception_handlers={HTTPException: _refuse, ClientDisconnect: _drop},
        max_body_size=MAX_UPLOAD_BYTES,
    )
    app.state.site = site
    # An access log would print the secrets in the links.
    settings = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False
    )
    return _Server(settings)


def serve(site: Site, listener: socket.socket) -> None:
    """Until Ctrl-C."""
    sys.setswitchinterval(_SECONDS_A_SWITCH)
    # Or else each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    Thread(target=warm_up, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server_for(site).run([listener])


def warm_up() -> None:
    """Load the solvers and the engines while the first page is being read."""
    for game in PLAY:
        if reviewer := solver_of(game).reviewer:
            reviewer.warm_up()


def _drop(request: Request, error: Exception) -> Response:
    """An upload was broken off. Nothing of it is kept, and nobody is left to tell."""
    return Response(status_code=400)


def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = _REFUSALS.get(error.status_code, error.detail)
    return RequestContext(request, FormData()).problem(message, error.status_code)
