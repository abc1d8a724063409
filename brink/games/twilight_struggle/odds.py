"""The odds in one country of a Twilight Struggle map, at the move shown."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from brink.document.model import Block, Document
from brink.document.templates import fill
from brink.games.app import GameApp, OddsPanel
from brink.games.twilight_struggle.questions import QUESTIONS
from referee.errors import Illegal, Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, AnyRecord, superpower
from referee.twilight_struggle.countries import COUNTRIES, country_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.rules.targets import objection
from solver.asking import ask
from solver.deadline import Deadline
from solver.twilight_struggle.questions.flags import grant_of

_OPS = ("1", "2", "3", "4")


def _fields() -> Markup:
    countries = sorted((country_name(country), country) for country in COUNTRIES)
    return fill(__package__, "odds.html", countries=countries)


def _answer(record: AnyRecord, form: Mapping[str, str], deadline: Deadline) -> Document:
    assert isinstance(record, TwilightRecord)
    return Document(body=[*_answers(record, form, deadline)])


def _answers(
    record: TwilightRecord, form: Mapping[str, str], deadline: Deadline
) -> Iterator[Block]:
    country = Vocabulary(COUNTRIES).read(form.get("country", ""), "country")
    side = superpower(Vocabulary(SUPERPOWERS).read(form.get("as", SUPERPOWERS[0]), "side"))
    ops = int(Vocabulary(_OPS).read(form.get("ops", _OPS[0]), "number of Ops"))
    try:
        table = GAME.replay(record)
    except Illegal:
        raise Unreadable(
            "there are no odds after an illegal move; step back to before it"
        ) from None
    if table.result:
        raise Unreadable("the game is over here; step back to an earlier move")
    for question in ("coup", "realign"):
        answer: Any = ask(question, record, side, None, "cp-sat", deadline, {"ops": ops})
        try:
            grant = grant_of(table, side, ops, None)
            table.uphold(objection(table, side, grant, country, is_coup=question == "coup"))
        except Illegal as refusal:
            yield refusal.message
        else:
            here = replace(answer, targets=[it for it in answer.targets if it.country == country])
            yield next(it for it in QUESTIONS if it.name == question).document(here)


APP = GameApp(odds=OddsPanel("Odds at this move: tap a country", _fields, _answer))
