"""How a thread was read, in words: for the game master, and in replies to the players."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from brink.document.model import Bullets, Document
from brink.games.three_phase_war.report import LANGUAGES, Reporter
from referee.errors import cut_short
from referee.reading.spelling import fold
from referee.three_phase_war import catalogue as rule
from referee.three_phase_war.components import BUDGET, SQUADRONS
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.language import Event, Language
from referee.three_phase_war.record import Commit, WarRecord
from referee.three_phase_war.rules.orders import FORCES, forces_left
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.order_book import Entry, OrderBook
from referee.three_phase_war.thread.posts import Published
from referee.three_phase_war.thread.reading import Remark, ThreadReading
from referee.words import counted, listed, side_name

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
    "unsure": (
        "Is this your own order, or someone's words that you quote?",
        "Это ваш приказ или цитата?",
    ),
    "lead-in": (
        'Is this an order, though it stands under "{word}"?',
        "Это приказ? Он стоит после слов «{word}».",
    ),
    "edited": (
        "This post seems to have been edited since its orders were taken. Which of them stand?",
        "Похоже, сообщение изменено после приёма приказов. Какие из них в силе?",
    ),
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
    "unpaired": "This tag has no partner, so it is not clear what is quoted or struck out.",
    "quoted": "quoted",
    "struck": "struck out",
    "aside": "set aside",
    "signature": "a signature",
    "talk": "taken as talk",
    "heading": "taken as a heading",
    "seen": "this post was read before",
    "old-pass": 'this post was read before; a new one can say "pass in the {phase:word} phase"',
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


def published(record: WarRecord) -> Published:
    """All that brink may have given the game master to post so far, in either language."""
    at_start = replace(record, moves=[move for move in record.moves if isinstance(move, Commit)])
    posts, latest = [], set()
    for language in LANGUAGES.values():
        reporter = Reporter(record, language)
        results = [reporter.results(phase) for phase in record.resolved]
        posts += [Reporter(at_start, language).opening(), reporter.opening(), *results]
        latest |= {fold(post[0].heading) for post in results[-1:]}
    lines = (line for post in posts for heading, items in post for line in (heading, *items))
    any_reply = re.compile("|".join(map(_pattern_of, _ASKED_OF_A_PLAYER["reply"])))
    titles = {fold(post[0].heading) for post in posts}
    return Published(titles, latest, {*map(fold, lines)}, any_reply)


def _pattern_of(reply: str) -> str:
    """A reply as it comes back: perhaps wrapped, and with other quotation marks."""
    opening, closing = (
        r"\W{1,12}".join(re.findall(r"\w+", part))
        for part in re.split(r"\{text\}.*\{reason\}", reply.removeprefix("{side}"))
    )
    between = rf"(?:(?!\n\s*\n|, {opening} ).){{1,500}}?"
    return rf"(?s:(?:Reply: )?\b[^\n:.,»\]]{{1,60}},\s+{opening}\W{between}{closing}[\"»”]?\.?)"


def summary(reading: ThreadReading, language: Language) -> Document:
    """For the game master's eyes alone, since it has orders that are still secret."""
    after, sections = reading.after, []
    for side, book in reading.books.items():
        lines = [*_orders(book, language), *_unused(after, side)]
        if line := reading.resigned.get(side):
            lines.append(f"Line {line.number}: {side_name(side)} resigns.")
        if lines:
            sections.append(Document(side_name(side), body=[Bullets(lines)]))
    if remarks := sorted(reading.passed_over, key=lambda it: it.line.number if it.line else 0):
        lines = [*dict.fromkeys(f"{place(each)} ({reason(each)})" for each in remarks)]
        sections.append(Document("Not taken as orders", body=[Bullets(lines)]))
    return Document(body=sections)


def to_settle(reading: ThreadReading) -> Document:
    def item(problem: Remark) -> Document:
        answer = reply(problem)
        replies = [f"Reply: {answer}"] if answer else []
        return Document(place(problem), body=[reason(problem), *replies])

    items = [*map(item, reading.problems)]
    return Document(f"{counted(len(items), 'line')} to settle", body=[Bullets(items)])


def place(remark: Remark) -> str:
    who = f", {side_name(remark.side)}" if remark.side else ""
    if remark.line is None:
        return f"Entered earlier{who}"
    return f'Line {remark.line.number}{who}: "{cut_short(remark.line.text)}"'


def _orders(book: OrderBook, language: Language) -> Iterator[str]:
    def said(entry: Entry) -> str:
        where = f"Line {entry.line.number}" if entry.line else "Entered earlier"
        text = entry.line.text if entry.line else ""
        words = language.say(event_of(entry.order)) if entry.order else f'"{cut_short(text)}"'
        return f"{where}: {words}"

    yield from (said(entry) for entry in book.entries if not entry.fault)
    yield from (f"Withdrawn by line {by.number}. {said(entry)}" for entry, by in book.withdrawn)


def _unused(war: War, side: str) -> Iterator[str]:
    if (war.phase, side) not in war.posted:
        return
    money = BUDGET - war.spent[side] if war.phase == "pre-nuclear" else 0
    idle = forces_left(war, side, war.phase)
    left = [f"{money} million"] * bool(money)
    if left := left + [_EN.counted(idle, FORCES[war.phase].sent)] * bool(idle):
        yield f"Left unused: {listed(left)}."


def reason(remark: Remark) -> str:
    said = remark.said
    return str(said.facts["message"]) if said.kind == "illegal" else _EN.say(said)


def reply(remark: Remark) -> str | None:
    """In the language of the line. None if there is nobody to ask."""
    said, side = remark.said, remark.side or remark.said.facts.get("name")
    if not side:
        return None
    text = cut_short(remark.line.text) if remark.line else "your earlier orders"
    if len(re.findall("(?i)[а-я]", text)) <= len(re.findall("(?i)[a-z]", text)):
        return _EN.say(Event("reply", side=side, text=text, reason=reason(remark)))
    if said.kind == "illegal":
        why = _RULES_IN_RUSSIAN.get(said.facts["rule"], "Вы уже вышли из игры.")
    else:
        why = _RU.say(said)
    return _RU.say(Event("reply", side=side, text=text, reason=why))
