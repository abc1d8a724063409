"""Bringing a dispute: records that are dropped in, pasted, or picked from the folder."""

from itertools import islice

from starlette.responses import Response

from brink.web.app.dispute.case import Case, has_several, naming
from brink.web.app.intake import LIMITS, Arrival, intake, require_a_record, uploads
from brink.web.app.visit import Visit, get, link, post
from referee.errors import Unreadable
from referee.reading.files import choice_of
from referee.registry import GAMES, titles

_MOST_OFFERED = 200
_PASTED = {"text": "The pasted text", "other_text": "The other pasted text"}


def form(visit: Visit) -> Response:
    records = (path for path in visit.folder.newest_first() if choice_of(path) == "read")
    offered = list(map(visit.folder.name, islice(records, _MOST_OFFERED)))
    return visit.page("dispute/bring.html", offered=offered, limits=LIMITS, titles=titles(GAMES))


def bring(visit: Visit) -> Response:
    """What is brought is saved, so that its ruling has a link."""
    folder, arrivals = visit.folder, [*uploads(visit), *_pasted(visit)]
    records = [(called, each) for called, each in arrivals if not each.is_companion]
    picked = [name for name in map(visit.text, ("file", "other")) if name]
    if not (given := [*(called for called, _ in records), *picked]):
        raise Unreadable("choose a file, or paste a record or a log")
    if len(given) > 2:
        raise Unreadable(
            f"a ruling takes one record or two accounts of one game, not {len(given)}. "
            "To add many games, drop them in Games"
        )
    with intake(folder) as taking:
        for _, each in arrivals:
            if each.is_companion:
                taking.keep(each)
        for called, each in records:
            require_a_record(folder, each, called)
        names = [*(taking.keep(each).name for _, each in records), *picked]
    if not any(has_several(folder, name) for name in names):
        # The ruling is remembered, and a refusal comes while the form is still there.
        Case(visit, list(map(folder.read, names)), [None] * len(names)).hear()
    return visit.go_to(link("/dispute/ruling", **naming([(name, None) for name in names])))


def _pasted(visit: Visit) -> list[tuple[str, Arrival]]:
    found = []
    for field, called in _PASTED.items():
        # A form sends every line break as CRLF.
        if (text := visit.text(field).replace("\r\n", "\n")).strip():
            name = "pasted.json" if text.lstrip().startswith(("{", "[")) else "pasted.txt"
            found.append((called, Arrival.named(name, text.encode())))
    return found


ROUTES = (get("/dispute", form), post("/dispute", bring))
