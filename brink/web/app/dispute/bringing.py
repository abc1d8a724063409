"""Bringing records in for a ruling: picked, dropped or pasted."""

import re
from itertools import islice

from starlette.responses import Response

from brink.services.titles import title_above
from brink.web.app.context import RequestContext, link
from brink.web.app.dispute.case import Case, both_accounts, has_several, naming
from brink.web.app.dispute.reviews import to_review
from brink.web.app.folder import LIMITS, Folder, Upload, require_a_record, upload_store, uploads
from referee.errors import Unreadable
from referee.reading.files import choice_of, sources
from referee.registry import GAMES, titles
from solver.rulings.accounts import whole_copy

_MOST_FILES_OFFERED = 200
_PASTED = {"text": "The pasted text", "other_text": "The other pasted text"}


def form(context: RequestContext) -> Response:
    records = (path for path in context.folder.newest_first() if choice_of(path) == "read")
    offered = list(map(context.folder.name, islice(records, _MOST_FILES_OFFERED)))
    return context.page("dispute/bring.html", offered=offered, limits=LIMITS, titles=titles(GAMES))


def bring(context: RequestContext) -> Response:
    """What is brought is saved, so that its ruling has a link. What is refused is not."""
    folder, received = context.folder, [*uploads(context.form), *_pasted(context)]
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
    with upload_store(folder) as store, store.all_or_nothing():
        for _, each in received:
            if each.is_companion:
                store.keep(each)
        if not _has_whole_copy(folder, [each for _, each in records], picked):
            for called, each in records:
                require_a_record(folder, each, called, to_damage=to_damage)
        names = [*(store.keep(each).name for _, each in records), *picked]
        places = both_accounts(folder, *names) or [(name, None) for name in names]
        if len(places) > len(names) or not any(has_several(folder, name) for name in names):
            # The ruling is remembered, and a refusal comes while the form is still there.
            case = Case(context, places, to_damage=to_damage)
            if context.text("text") and len(given) == 1:
                _require_enough_facts(case)
            if page == "review":
                to_review(case)
    return context.go_to(link(f"/dispute/{page}", **naming(places)))


def _require_enough_facts(case: Case) -> None:
    """A typed position that lacks a fact stays in its box, where the fact can be added."""
    if case.record.position and case.verdict.status == "undecided" and case.verdict.message:
        raise Unreadable(case.verdict.message)


def _has_whole_copy(folder: Folder, received: list[Upload], picked: list[str]) -> bool:
    """Beside its whole copy, even a log that cannot be read is taken."""
    files = [
        *(it.sources(folder) for it in received),
        *(sources([folder.file(it)]) for it in picked),
    ]
    found = [source for file in files for source in islice(file, 2)]
    return len(files) == len(found) == 2 and whole_copy(*found) is not None


def _pasted(context: RequestContext) -> list[tuple[str, Upload]]:
    found = []
    for field, called in _PASTED.items():
        # A form sends every line break as CRLF.
        if (text := context.text(field).replace("\r\n", "\n")).strip():
            found.append((called, _named_by_its_title(context.folder, text)))
    return found


def _named_by_its_title(folder: Folder, text: str) -> Upload:
    is_json = text.lstrip().startswith(("{", "["))
    untitled = Upload.named("pasted.json" if is_json else "pasted.txt", text.encode())
    first = next(untitled.sources(folder), None)
    words = re.findall(r"[\w,+()'&-]+", (first and title_above(text, first)) or "")
    return Upload.named(f"{' '.join(words)}.txt", untitled.data) if words else untitled
