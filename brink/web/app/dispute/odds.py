"""The odds in one country of a Twilight Struggle map, at the move shown."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from starlette.responses import HTMLResponse, Response

from brink.document.html import as_html
from brink.document.model import Block, Document
from brink.games.registry import presenter_of
from brink.web.app.dispute.case import Case
from referee.errors import Illegal, Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS
from referee.twilight_struggle.countries import COUNTRIES, Country, country_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.rules.targets import require_target
from solver.asking import ask, cut
from solver.twilight_struggle.moment import grant_of

_OPS = ("1", "2", "3", "4")


def countries_of(case: Case) -> list[tuple[str, Country]]:
    """Those that can be asked about, by name."""
    if case.game != GAME.name:
        return []
    return sorted((country_name(country), country) for country in COUNTRIES)


def odds(case: Case) -> Response:
    record = cut(case.record, case.visit.number("after"))
    if not isinstance(record, TwilightRecord):
        raise Unreadable(f"the odds of coups and realignments are for {GAME.title}")
    return HTMLResponse(as_html(Document(body=[*_answers(case, record)]), level=3))


def _answers(case: Case, record: TwilightRecord) -> Iterator[Block]:
    visit = case.visit
    country = Vocabulary(COUNTRIES).read(visit.text("country"), "country")
    side, ops = visit.choice("as", SUPERPOWERS), int(visit.choice("ops", _OPS))
    try:
        table = GAME.replay(record)
    except Illegal:
        raise Unreadable(
            "there are no odds after an illegal move; step back to before it"
        ) from None
    if table.result:
        raise Unreadable("the game is over here; step back to an earlier move")
    for question in ("coup", "realign"):
        answer: Any = ask(question, record, side, None, "cp-sat", visit.deadline, {"ops": ops})
        try:
            grant = grant_of(table, side, ops, None)
            require_target(table, side, grant, country, is_coup=question == "coup")
        except Illegal as refusal:
            yield refusal.message
        else:
            here = replace(answer, targets=[it for it in answer.targets if it.country == country])
            yield presenter_of(GAME.name).questions_by_name[question].document(here)
