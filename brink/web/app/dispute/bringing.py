"""Bringing a dispute: records that are dropped in, pasted, or picked from the folder."""

from itertools import islice

from starlette.responses import Response

from brink.web.app.context import RequestContext, get, link, post
from brink.web.app.dispute.case import Case, has_several, naming
from brink.web.app.uploads import LIMITS, Upload, require_a_record, upload_store, uploads
from referee.errors import Unreadable
from referee.reading.files import choice_of
from referee.registry import GAMES, titles

_MOST_OFFERED = 200
_PASTED = {"text": "The pasted text", "other_text": "The other pasted text"}


def form(context: RequestContext) -> Response:
    records = (path for path in context.folder.newest_first() if choice_of(path) == "read")
    offered = list(map(context.folder.name, islice(records, _MOST_OFFERED)))
    return context.page("dispute/bring.html", offered=offered, limits=LIMITS, titles=titles(GAMES))


def bring(context: RequestContext) -> Response:
    """What is brought is saved, so that its ruling has a link."""
    folder, received = context.folder, [*uploads(context), *_pasted(context)]
    records = [(called, each) for called, each in received if not each.is_companion]
    picked = [name for name in map(context.text, ("file", "other")) if name]
    if not (given := [*(called for called, _ in records), *picked]):
        raise Unreadable("choose a file, or paste a record or a log")
    if len(given) > 2:
        raise Unreadable(
            f"a ruling takes one record or two accounts of one game, not {len(given)}. "
            "To add many games, drop them in Games"
        )
    page = "review" if context.text("page") == "review" else "ruling"
    to_damage = page == "review" and len(given) == 1
    with upload_store(folder) as store:
        for _, each in received:
            if each.is_companion:
                store.keep(each)
        for called, each in records:
            require_a_record(folder, each, called, to_damage=to_damage)
        names = [*(store.keep(each).name for _, each in records), *picked]
    if not any(has_several(folder, name) for name in names):
        # The ruling is remembered, and a refusal comes while the form is still there.
        accounts = [folder.read(name, to_damage=to_damage) for name in names]
        Case(context, accounts, [None] * len(names)).rule()
    return context.go_to(link(f"/dispute/{page}", **naming([(name, None) for name in names])))


def _pasted(context: RequestContext) -> list[tuple[str, Upload]]:
    found = []
    for field, called in _PASTED.items():
        # A form sends every line break as CRLF.
        if (text := context.text(field).replace("\r\n", "\n")).strip():
            name = "pasted.json" if text.lstrip().startswith(("{", "[")) else "pasted.txt"
            found.append((called, Upload.named(name, text.encode())))
    return found


ROUTES = (get("/dispute", form), post("/dispute", bring))
