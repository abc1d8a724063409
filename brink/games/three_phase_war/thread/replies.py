"""Why a line was not taken, and the reply that asks its writer to mend it."""

import re

from brink.games.three_phase_war.languages import LANGUAGES
from brink.games.three_phase_war.thread.scribe import Remark
from referee.errors import cut_short
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import BUDGET, SQUADRONS
from referee.three_phase_war.language import Event

# In English and in Russian.
_ASKED_OF_A_PLAYER = {
    "unknown": (
        'If this is an order, I cannot tell what "{word}" means in it.',
        "Если это приказ, то непонятно, что в нём значит «{word}».",
    ),
    "near-region": (
        'There is no region "{word}". Did you mean {nearest}?',
        "Региона «{word}» нет. Имелся в виду регион «{nearest}»?",
    ),
    "ambiguous": ('"{word}" fits more than one name.', "«{word}» подходит к нескольким названиям."),
    "if": ("An order can be neither conditional nor a joke.", "Приказ должен быть без оговорок."),
    "question": ("Is this an order or a question?", "Это приказ или вопрос?"),
    "other-side": (
        "Is this your own order? It names {word}.",
        "Это ваш приказ? В нём названа другая сторона: {word}.",
    ),
    "tangled": (
        "This can be read in more than one way; give each order a line of its own.",
        "Это можно понять по-разному; пишите каждый приказ с новой строки.",
    ),
    "no-verb": ("What is to be done there?", "Не сказано, что нужно сделать."),
    "no-region": ("Which region?", "Не назван регион."),
    "no-route": ("From which region, and to which?", "Из какого региона и в какой?"),
    "no-count": ("How many?", "Не указано количество."),
    "no-unit": ("With squadrons, missiles or armies?", "Эскадрильями, ракетами или армиями?"),
    "no-facility": ("How many ABM systems, silos and bases?", "Сколько систем ПРО, шахт и баз?"),
    "no-bomb-target": (
        "Name one target: population, ABM, silos or bases.",
        "Назовите одну цель: население, ПРО, шахты или базы.",
    ),
    "no-launch-target": (
        "Name one target: population or facilities.",
        "Назовите одну цель: население или объекты.",
    ),
    "which-earlier": (
        "I cannot tell which of your earlier orders this changes.",
        "Непонятно, какой из прежних приказов это меняет.",
    ),
    "repeat": (
        "You gave this order before. Is it meant once or twice?",
        "Такой приказ уже был. Выполнить его один раз или два?",
    ),
    "more-or-instead": (
        "Is this as well as your earlier order, or instead of it?",
        "Это в дополнение к прежнему приказу или вместо него?",
    ),
    "leave": (
        'If you are leaving the game, write "I resign".',
        "Если вы выходите из игры, напишите «Сдаюсь».",
    ),
    "below-signature": (
        "Is this an order, or part of your signature?",
        "Это приказ или часть подписи?",
    ),
    "unsure": ("Is this your order, or part of the quote?", "Это ваш приказ или часть цитаты?"),
    "stranger": (
        'No player is called "{name}". Whose order is it?',
        "Игрока «{name}» нет. Чей это приказ?",
    ),
    "reply": (
        '{side}, about "{text}": {reason} Please post all your orders again, under the words '
        '"New orders".',
        "{side}, о строке «{text}». {reason} Пришлите, пожалуйста, все приказы заново, начав со "
        "слов «Новые приказы».",
    ),
}
_TOLD_TO_THE_MASTER = {
    "nameless": "This may be an order, but it stands under no player's name.",
    "unpaired": "This quote tag has no partner, so it is not clear what is quoted.",
    "quoted": "quoted",
    "struck": "struck out",
    "aside": "set aside",
    "signature": "a signature",
    "talk": "taken as talk",
    "heading": "taken as a heading",
    "seen": "this post was read before",
}
# The referee gives its reasons in English alone.
_RULES_IN_RUSSIAN = {
    rule.PHASE_ORDER.id: "Фаза для этого приказа уже прошла.",
    rule.OWN_REGION.id: "Строить и переселять можно только в своих регионах.",
    rule.ENEMY_REGION.id: "Это ваш собственный регион.",
    rule.RELOCATE.id: "Переселять нужно в другой регион, оставляя хотя бы одну агломерацию.",
    rule.BUDGET.id: f"На всё строительство есть только {BUDGET} миллионов.",
    rule.SQUADRONS.id: f"Эскадрилий всего {SQUADRONS}.",
    rule.SILOS.id: "Ракет заявлено больше, чем у вас шахт.",
    rule.BASES.id: "Армий заявлено больше, чем у вас баз.",
    rule.BOTH_SIDES.id: "Нельзя и атаковать, и защищать один регион.",
}
_EN, _RU = (
    LANGUAGES[code].with_phrases(
        _TOLD_TO_THE_MASTER | {kind: both[at] for kind, both in _ASKED_OF_A_PLAYER.items()}
    )
    for at, code in enumerate(("en", "ru"))
)


def reason(remark: Remark) -> str:
    said = remark.said
    return str(said.facts["message"]) if said.kind == "illegal" else _EN.say(said)


def reply(remark: Remark) -> str | None:
    """In the language of the line. None if there is nobody to ask."""
    said, side = remark.said, remark.side or remark.said.facts.get("name")
    if not side:
        return None
    if remark.line is None:
        return f"{side}, an earlier order of yours no longer fits: {reason(remark)}"
    text = cut_short(remark.line.text)
    if len(re.findall("(?i)[а-я]", text)) <= len(re.findall("(?i)[a-z]", text)):
        return _EN.say(Event("reply", side=side, text=text, reason=reason(remark)))
    if said.kind == "illegal":
        why = _RULES_IN_RUSSIAN.get(said.facts["rule"], "Вы уже вышли из игры.")
    else:
        why = _RU.say(said)
    return _RU.say(Event("reply", side=side, text=text, reason=why))
