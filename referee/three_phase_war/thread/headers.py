"""Telling the header of a post from its text."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from referee.reading.spelling import fold
from referee.three_phase_war.thread.lexicon import Lexicon, words_of
from referee.three_phase_war.thread.markup import Line

# "Red:", "Red wrote:", "by Red » 10:15", "[10:15] Red:", and "From: Red" above "Date:" or "Sent:".
Form = Literal["name", "citing", "dated", "chat", "mail", "sent-mail"]

_MONTH = (
    "(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?|(sept?|nov|dec)"
    r"(ember)?|ма[ияй]|мар(та?)?|авг(уста?)?|(янв|фев|апр|июн|июл|сен|окт|ноя|дек)(\w{0,4}[ья])?"
)
_DATE = re.compile(
    rf"(?i)\d:\d\d|\d[./-]\d\d?[./-]\d|\d ({_MONTH})\b|\b({_MONTH})\.? \d|[#№]\d|\b(ago|назад)\b"
)
_RELATIVE = re.compile(r"(?i)\b(today|yesterday|ago|сегодня|вчера|назад)\b")
_HEADER_WORD = re.compile(
    r"\d+(st|nd|rd|th|t\d+|[ap]m|z)?|by|on|at|from|of|for|re|post(ed)?|author|player|date|sent"
    "|orders?|[ap]m|utc|gmt|msk|today|yesterday|ago|(minute|hour|day)s?"
    "|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|сообщение|пост|автор|игрок|дата|от|кого"
    "|в|г|а|приказы?|отправлено|добавлено|сегодня|вчера|назад|час(а|ов)?|минут.?"
    f"|пн|вт|ср|чт|пт|сб|вс|{_MONTH}|"
)
_CITING = re.compile("wrote|said|says|writes|quote|originally|(на)?писала?|сказала?|пишет|цитата")
_COLON = re.compile(r"(?<!\d):|:(?!\d)|(?<=\w)>")
_ADDRESS = re.compile(r"[<\[]?(?<![\w.+:-])[\w.+:-]+@[\w.-]+[>\]]?")
_MAIL = re.compile(r"(?i)(from|от|от кого) ?:")
_SENT = re.compile(r"(?i)(sent|отправлено) ?:")
_MAIL_FIELD = re.compile(r"(?i)(to|cc|subject|кому|копия|тема) ?:.*")
PROFILE = re.compile(
    r"(?i)(posts|messages|joined|registered|location|reputation|сообщени[йя]"
    r"|зарегистрирован|регистрация|откуда|репутация)\s*:.*"
    r"|(joined|messages|reaction score|регистрация|сообщения|реакции)( \w{3})? [\d\W]+"
)
_MOST_WORDS_IN_A_NAME, _MOST_WORDS_BESIDE_A_DATE, _LONGEST_HEAD = 3, 8, 200


class Header(NamedTuple):
    """A line that names a writer or a time, with the lines under it that belong to it.

    `side` is None unless the name is exactly a player's. `rest` is the text after the name.
    `layout` is alike in all the dated headers of one forum.
    """

    form: Form
    side: str | None
    name: str
    dates: str = ""
    rest: str = ""
    layout: str = ""
    length: int = 1

    @property
    def is_time_alone(self) -> bool:
        return self.form == "dated" and not self.name

    @property
    def stamp(self) -> str:
        """When the post was written, if that will read the same tomorrow."""
        parts = re.finditer(rf"(?i)\d+|\b({_MONTH})\b", self.dates)
        return "" if _RELATIVE.search(self.dates) else " ".join(part[0] for part in parts)


def header_at(lines: Sequence[Line], lexicon: Lexicon) -> Header | None:
    """The header with which `lines` begin, if they may begin with one."""
    header = _header_in(lines[0].text, lexicon)
    if header is None or header.rest:
        return header
    below = [line.text for line in takewhile(lambda it: it.text and it.voice == "own", lines[1:])]
    if header.is_time_alone and below and ":" not in below[0]:
        named = _header_in(below[0], lexicon)
        if named and named.form == "name":
            header = header._replace(side=named.side, name=named.name, length=2)
    for at, text in enumerate(below[header.length - 1 :], header.length + 1):
        time = _header_in(text, lexicon)
        if time and time.is_time_alone:
            form: Form = "dated" if header.form == "name" else header.form
            form = "sent-mail" if form == "mail" and _SENT.match(text) else form
            header = header._replace(form=form, dates=f"{header.dates} {text}", length=at)
        elif PROFILE.fullmatch(text) or ("mail" in header.form and _is_mail_field(text, lexicon)):
            header = header._replace(length=at)
        # A rank, such as "Senior member", may stand between the name and the time.
        elif not (at == 2 and header.form == "name" and _is_name(text, lexicon)):
            break
    return header


def _header_in(text: str, lexicon: Lexicon) -> Header | None:
    def is_label(part: str) -> bool:
        return _names_in(part, lexicon) == ([], [])

    head, *rest = _COLON.split(_ADDRESS.sub(" ", text), 1)
    if len(head) > _LONGEST_HEAD:
        return None
    if rest and is_label(re.sub("(?i)quote|цитата", "", head)):
        head, *rest = _COLON.split(f"{head} {rest[0]}", 1)
    if rest and _DATE.search(rest[0]) and is_label(rest[0]):
        head, rest = f"{head} {rest[0]}", []
    said = "".join(rest).strip()
    sides, others = _names_in(re.sub(r"\(.*?\)", " ", head), lexicon)
    is_citing = any(_CITING.fullmatch(fold(word)) for word in others)
    others = [word for word in others if not _CITING.fullmatch(fold(word))]
    # All that stands before "»" is the name, be it "Red Sun".
    if signed := re.fullmatch(
        r"(?i)(?:.*\b(?:post)?by |сообщение ?)?([^«»(]+?) ?(?:\(.*\) )?».*", head
    ):
        end, sides = lexicon.players.at(words := words_of(signed[1]), 0)
        sides, others = (sides, []) if end == len(words) else ([], [signed[1]])
    side = sides[0] if len(sides) == 1 and not others else None
    name = side or " ".join([*sides, *others])
    kinds = lexicon.kinds(name)
    is_order = {"verb", "region"} <= kinds or kinds & {"resign", "pass"}
    is_brief = len(others) <= _MOST_WORDS_BESIDE_A_DATE
    is_signed = signed or not others or ("unknown" in kinds and is_brief and not is_order)
    if is_citing:
        is_attribution = rest or len(others) < 2
        return Header("citing", side, name, rest=said) if is_attribution else None
    if _MAIL.match(text) and is_signed:
        return Header("mail", side, name or text, rest=said)
    if _DATE.search(head) and is_signed and (name or not said):
        return Header("chat" if rest else "dated", side, name, head, said, _layout(head, lexicon))
    is_bare = rest or not re.search(r"[.,!?]", text)
    if not text.startswith("@") and (side or (is_bare and _is_name(name, lexicon))):
        return Header("name", side, name, rest=said)
    return None


def _layout(head: str, lexicon: Lexicon) -> str:
    """Whether a player's name comes first, and the sign that follows it."""
    words = words_of(re.sub(r"\(.*?\)", " ", head).replace("_", " ~ "))
    for at in range(len(words)):
        end, sides = lexicon.players.at(words, at)
        if sides:
            return "…" * bool(at) + "".join(word for word in words[end:][:1] if not fold(word))
    return ""


def _names_in(text: str, lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """The sides that a text names, and its other words that no header would have."""
    words, sides, others, at = words_of(text), [], [], 0
    while at < len(words):
        end, found = lexicon.players.at(words, at)
        sides += found
        if not found and not _HEADER_WORD.fullmatch(fold(words[at])):
            others.append(words[at])
        at = max(end, at + 1)
    return list(dict.fromkeys(sides)), others


def _is_mail_field(text: str, lexicon: Lexicon) -> bool:
    """A subject may be the very order, and is then left to be asked about."""
    return bool(_MAIL_FIELD.fullmatch(text)) and not {"verb", "region"} <= lexicon.kinds(text)


def _is_name(text: str, lexicon: Lexicon) -> bool:
    """A few words that mean nothing in an order."""
    kinds = lexicon.kinds(text)
    is_handle = "unknown" in kinds and kinds <= {"unknown", "side", "number"}
    return is_handle and len(text.split()) <= _MOST_WORDS_IN_A_NAME
