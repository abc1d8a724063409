"""One request as a handler sees it, and the replies that it can give.

A handler is a plain function of a `RequestContext`. It runs in a thread, so it may search for as
long as the deadline allows, and the deadline is cancelled when the browser stops waiting.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from brink.document.html import as_html
from brink.document.templates import fill
from brink.games.screens import link as link
from brink.games.taps import Dialogue, Prompt, Wizard
from brink.services import exits
from brink.web.app.folder import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES
from brink.web.app.guard import SEATS, Site, has_key
from brink.wording.verdicts import explain, in_plain_words
from referee.errors import Unreadable
from referee.reading.spelling import quoted
from referee.words import capitalised, counted, side_name
from solver.deadline import Deadline

Word = TypeVar("Word", bound=str)
_TEMPLATES = f"{__package__}.templates"
_SCRIPTS = {path.name: path for path in Path(__file__).with_name("static").glob("*.js")}


class RequestContext:
    """A request with its form, the site that it came to, and its deadline."""

    def __init__(self, request: Request, form: FormData) -> None:
        self.request, self.form = request, form
        self._values = {**request.query_params, **form, **request.path_params}
        self.site: Site = request.app.state.site
        self.folder = self.site.folder
        self.deadline = Deadline()
        # Where this browser may fetch the scripts. A seat has them under its own link.
        self.root = ""

    @property
    def has_key(self) -> bool:
        """Whether this browser may see the whole app, and not only a seat."""
        return has_key(self.request, self.site)

    @property
    def origin(self) -> str:
        """For links to hand on: the address that this device called, unless it is this computer."""
        url = self.request.url
        is_local = url.hostname in ("localhost", "127.0.0.1", "::1")
        return self.site.origin if is_local else f"http://{url.netloc}"

    @property
    def section(self) -> str:
        """The first part of the path. A seat belongs to Play."""
        path = self.request.url.path
        return "play" if path.startswith(SEATS) else path.split("/")[1]

    def text(self, name: str) -> str:
        """A part of the path, a field of the form or a parameter of the address."""
        return str(self._values.get(name, ""))

    def number(self, name: str) -> int | None:
        typed = self.text(name).strip()
        return _whole_number(name, typed) if typed else None

    def numbers(self, name: str) -> list[int]:
        """Of a parameter that the address may repeat."""
        return [_whole_number(name, typed) for typed in self.request.query_params.getlist(name)]

    def prompts(self, dialogue: Dialogue) -> list[Prompt]:
        """As far as the taps in the address lead."""
        return Wizard(dialogue, self.request.query_params.getlist("tap")).prompts

    def choice(self, name: str, offered: Iterable[Word]) -> Word:
        """One of those offered, of which the first is the default."""
        options = list(offered)
        typed = self.text(name) or options[0]
        if typed not in options:
            raise Unreadable(f"{name} takes {' or '.join(options)}, not {quoted(typed)}")
        return options[options.index(typed)]

    def page(self, template: str, package: str = _TEMPLATES, /, **values: object) -> Response:
        """Fill a template by its path within the package. A whole page extends `app.html`."""
        return HTMLResponse(fill(package, template, context=self, **_IN_EVERY_TEMPLATE, **values))

    def go_to(self, address: str) -> Response:
        """After a change. The script follows `Location` itself, so as to keep the address."""
        if self._is_by_script:
            return Response(headers={"Location": address})
        return RedirectResponse(address, 303)

    def problem(self, message: str, status: int) -> Response:
        """The script shows it in place. It gets status 200, as a browser logs any other."""
        reply = self.page("problem.html", message=message)
        reply.status_code = 200 if self._is_by_script else status
        return reply

    def explain(self, error: Exception) -> str:
        """Its cause, with files named as the folder names them."""
        message = in_plain_words(explain(error)[0]).replace(f"{self.folder.root}{os.sep}", "")
        is_word = message.partition(" ")[0].isalpha()  # A file's name keeps its case.
        return capitalised(message) if is_word else message

    @property
    def _is_by_script(self) -> bool:
        return "x-brink" in self.request.headers


Handler = Callable[[RequestContext], Response]


def script(context: RequestContext) -> Response:
    if path := _SCRIPTS.get(context.text("module")):
        return FileResponse(path, media_type="text/javascript")
    return context.problem("There is no such script.", 404)


def attachment(text: str, media_type: str = "application/json") -> Response:
    return Response(text, headers={"Content-Disposition": "attachment"}, media_type=media_type)


_IN_EVERY_TEMPLATE = {it.__name__: it for it in (as_html, counted, link, side_name)}


def _whole_number(name: str, typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 10):
        raise Unreadable(f"{name} takes a whole number, not {quoted(typed)}")
    return int(typed)


def get(path: str, handler: Handler) -> Route:
    return _route(path, handler, "GET")


def post(path: str, handler: Handler) -> Route:
    return _route(path, handler, "POST")


def _route(path: str, handler: Handler, method: str) -> Route:
    async def endpoint(request: Request) -> Response:
        async with request.form(max_files=MAX_UPLOAD_FILES, max_part_size=MAX_UPLOAD_BYTES) as form:
            context = RequestContext(request, form)
            watch = asyncio.create_task(_cancel_when_gone(context))
            try:
                return await run_in_threadpool(_answer, handler, context)
            finally:
                watch.cancel()

    return Route(path, endpoint, methods=[method])


async def _cancel_when_gone(context: RequestContext) -> None:
    while (await context.request.receive())["type"] != "http.disconnect":
        pass
    context.deadline.is_cancelled = True


def _answer(handler: Handler, context: RequestContext) -> Response:
    try:
        return handler(context)
    except Exception as error:
        if is_ours := explain(error)[1] == exits.OUR_FAULT:
            logging.getLogger(__name__).exception("A request failed.")
        return context.problem(context.explain(error), 500 if is_ours else 422)
