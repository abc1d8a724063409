"""Cutting a pasted thread into posts: who wrote each line, and what is only quoted."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from referee.reading.spelling import fold
from referee.three_phase_war.thread.lexicon import Lexicon, words_of
from referee.three_phase_war.thread.markup import PostLine, Voice, lines_of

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
_RULE = re.compile(r"--|—|[-_=~—]{3,}")
_QUOTE_ENDS = re.compile(r"(?i)(click to expand|нажмите(,? чтобы раскрыть| для раскрытия))\W*")
_QUOTED_MAIL = re.compile(
    r"(?i)\W*(begin |начало )?(original|forwarded|исходн|перес[ыл]|перенапр|переадрес)\w* "
    r"(message|e?mail|сообщени|письм)\w*\W*"
)
_EDITED = re.compile(
    r"(?i)\((edited|изменено|ред\.)\)|^(last edited|последн\w+ (раз )?редактиров|отредактировано).*"
)
_LONGEST_HEADER = 12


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


def header_at(lines: Sequence[PostLine], lexicon: Lexicon) -> Header | None:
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


@dataclass
class Post:
    """What one writer posted at one time. `side` is None unless the writer is a player."""

    side: str | None = None
    name: str = ""
    stamp: str = ""
    lines: list[PostLine] = field(default_factory=list)
    is_edited: bool = False
    # Where it stands to the results of the last phase, if the paste has them.
    is_above_results: bool = False
    is_below_results: bool = False

    @property
    def first_line(self) -> PostLine:
        return min(self.lines, key=lambda line: line.voice != "own")


class Published(NamedTuple):
    """What the game master may have posted, and so is no order.

    The titles, those of the last results and all the lines are folded.
    """

    titles: Collection[str]
    latest: Collection[str]
    lines: Collection[str]
    reply: re.Pattern[str]


class PostSplitter:
    """A reader of one paste, line by line.

    The first headers fix the thread's form. A line that names a writer in any other form starts no
    post: it makes the rest of the post "unsure", or "quoted" where the thread has had those words.
    """

    def __init__(self, lexicon: Lexicon, published: Published) -> None:
        self._lexicon, self._published = lexicon, published
        self._posts = [Post()]
        self._form: Form | None = None
        self._layout: str | None = None
        self._voice: Voice = "own"
        self._seen = set(published.lines)
        self._follows_gap = True
        self._is_in_report = self._has_results = False
        # Whether the doubt lasts to the end of the post, as it does under a quoted mail.
        self._is_lasting = False
        self._awaits_sender = False

    def split(self, text: str) -> list[Post]:
        text = re.sub(r"\r\n?", "\n", text)
        text = self._published.reply.sub(lambda reply: "\n" * reply[0].count("\n"), text)
        lines, at = list(lines_of(text)), 0
        while at < len(lines):
            line, length = lines[at], 1
            if line.voice != "own":
                self._posts[-1].lines.append(line)
            elif line.text and not self._take_furniture(line):
                length = self._take(lines[at : at + _LONGEST_HEADER])
            self._follows_gap = not line.text or bool(_RULE.fullmatch(line.text))
            at += length
        return [post for post in self._posts if post.lines]

    def _take_furniture(self, line: PostLine) -> bool:
        """Whether the line is the forum's or the game master's, and so neither header nor text."""
        folded, post = fold(line.text), self._posts[-1]
        post.is_edited |= bool(_EDITED.search(line.text))
        if folded in self._published.titles:
            self._begin_report(is_latest=folded in self._published.latest)
        elif _RULE.fullmatch(line.text):
            self._voice = "signature" if post.lines and self._voice == "own" else self._voice
        elif _QUOTE_ENDS.fullmatch(line.text):
            self._voice = "own" if self._voice == "unsure" else self._voice
        elif _QUOTED_MAIL.fullmatch(line.text):
            self._voice, self._is_lasting, self._awaits_sender = "unsure", True, True
        else:
            is_ours = folded in self._published.lines and (
                self._is_in_report or "…" in line.text.replace("...", "…")
            )
            return is_ours or any(it.fullmatch(line.text) for it in (PROFILE, _EDITED))
        return True

    def _begin_report(self, *, is_latest: bool) -> None:
        self._is_in_report = True
        if self._voice == "unsure" or (self._posts[-1].side and self._form != "name"):
            self._voice = "unsure"
            return
        if is_latest and not self._has_results:
            self._has_results = True
            for post in self._posts:
                post.is_above_results = True
        self._posts.append(Post())

    def _take(self, lines: list[PostLine]) -> int:
        """Take a header or a line of text. It gives the number of lines that were taken."""
        line = lines[0]
        header = header_at(lines, self._lexicon)
        if header is None or self._is_text(header, line):
            if self._may_be_header(line):
                self._voice, self._is_lasting = "unsure", True
            self._add(line)
            return 1
        following = next((each for each in lines[header.length :] if each.text), line)
        is_attribution = not header.rest and following.voice == "quoted"
        said = header.rest
        if self._begins_post(header, is_attribution=is_attribution):
            if header.side:
                self._form, self._layout = header.form, header.layout
            elif header.name and header.form != "name":
                self._form = self._form or header.form
            post = Post(header.side, header.name, header.stamp, is_below_results=self._has_results)
            post.is_edited = bool(_EDITED.search(line.text))
            if "mail" in header.form:
                post.lines += [it._replace(voice="aside") for it in lines[1 : header.length]]
            self._posts.append(post)
            self._voice, self._is_in_report, self._is_lasting = "own", False, False
        elif not is_attribution:
            self._voice = "unsure"
            self._is_lasting |= header.form != "citing"
            said = line.text if said and fold(said) not in self._seen else said
        self._awaits_sender = False
        self._add(line._replace(text=said))
        return header.length

    def _is_text(self, header: Header, line: PostLine) -> bool:
        """As "Note: ..." and a writer's own name are, in a thread that has better headers."""
        if header.form != "name":
            return False
        if self._form in (None, "name"):
            return not (header.side or ":" in line.text or self._follows_gap or line.text.istitle())
        return header.side in (None, self._posts[-1].side)

    def _may_be_header(self, line: PostLine) -> bool:
        """As "Blue's turn", where bare names head the posts; but not "Blue, you will pay"."""
        end, sides = self._lexicon.players.at(words := words_of(line.text), 0)
        is_another = sides and self._posts[-1].side not in sides and "," not in words[end : end + 1]
        return bool(self._form == "name" and self._follows_gap and is_another)

    def _begins_post(self, header: Header, *, is_attribution: bool) -> bool:
        if self._awaits_sender and self._posts[-1].side:
            return False
        if header.form == "citing":
            is_set_off = self._follows_gap and not is_attribution
            return bool(header.name) and is_set_off and self._form in (None, "citing")
        if self._form is None or header.is_time_alone:
            return True
        if self._form == "name":
            return "mail" not in header.form and (self._voice != "unsure" or self._follows_gap)
        if header.side and self._layout not in (None, header.layout):
            return False
        return header.form == self._form and ("mail" not in header.form or self._follows_gap)

    def _add(self, line: PostLine) -> None:
        text = _EDITED.sub("", line.text).strip()
        if not fold(text):
            return
        voice, lines = self._voice, self._posts[-1].lines
        if fold(text) in self._seen and (voice == "unsure" or text[0] in '"«“„'):
            voice = "quoted"
        # A quote that has lost its tags ends where a new paragraph has new words.
        elif voice == "unsure" and self._follows_gap and not self._is_lasting:
            voice = self._voice = "own" if lines and lines[-1].voice == "quoted" else voice
        self._seen.add(fold(text))
        lines.append(PostLine(line.number, text, voice))
