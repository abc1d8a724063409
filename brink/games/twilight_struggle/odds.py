"""The odds in one country of a Twilight Struggle map, at the move shown."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from brink.document.model import Block, Document
from brink.document.templates import fill
from brink.games.app import GameApp, OddsPanel
from brink.games.twilight_struggle.questions import QUESTIONS
from brink.web.app.context import RequestContext
from referee.errors import Illegal, Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, AnyRecord
from referee.twilight_struggle.countries import COUNTRIES, country_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.rules.targets import require_target
from solver.asking import ask
from solver.twilight_struggle.moment import grant_of

_OPS = ("1", "2", "3", "4")


def _fields() -> Markup:
    countries = sorted((country_name(country), country) for country in COUNTRIES)
    return fill(__package__, "odds.html", countries=countries)


def _answer(record: AnyRecord, context: RequestContext) -> Document:
    assert isinstance(record, TwilightRecord)
    return Document(body=[*_answers(record, context)])


def _answers(record: TwilightRecord, context: RequestContext) -> Iterator[Block]:
    country = Vocabulary(COUNTRIES).read(context.text("country"), "country")
    side, ops = context.choice("as", SUPERPOWERS), int(context.choice("ops", _OPS))
    try:
        table = GAME.replay(record)
    except Illegal:
        raise Unreadable(
            "there are no odds after an illegal move; step back to before it"
        ) from None
    if table.result:
        raise Unreadable("the game is over here; step back to an earlier move")
    for question in ("coup", "realign"):
        answer: Any = ask(question, record, side, None, "cp-sat", context.deadline, {"ops": ops})
        try:
            grant = grant_of(table, side, ops, None)
            require_target(table, side, grant, country, is_coup=question == "coup")
        except Illegal as refusal:
            yield refusal.message
        else:
            here = replace(answer, targets=[it for it in answer.targets if it.country == country])
            yield next(it for it in QUESTIONS if it.name == question).document(here)


APP = GameApp(odds=OddsPanel("Odds at this move: tap a country", _fields, _answer))
