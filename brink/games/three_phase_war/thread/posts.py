"""Cutting a pasted thread into posts: who wrote each line, and what is only quoted."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from brink.games.three_phase_war.thread.naming import NameFinder, words_of
from referee.reading.spelling import fold

Voice = Literal["own", "quoted", "struck", "aside", "signature", "unsure", "unpaired"]

_QUOTE = re.compile(r"""(?i)(\[/?(?:quote|цитата)(?:[= ](?:"[^"]*"|[^\]"])*)?\])""")
_STRUCK = re.compile(r"(?i)\[(?:s|strike|del)\](.*?)\[/(?:s|strike|del)\]|~~(.+?)~~")
_STRUCK_LINES = re.compile(r"(?is)\[(s|strike|del)\].*?\[/\1\]")
_IN_QUOTATION_MARKS = re.compile(r'["«“„][^"«»“”]+["»”“]\W*')
_QUOTE_ENDS = re.compile(r"(?i)(click to expand|нажмите(,? чтобы раскрыть| для раскрытия))\W*")
_HANDLE = re.compile(r"[^\W\d]\w*[\d_]\w*:?")
_MARKUP = re.compile(
    r"(?i)\[/?(?:[biu]|colou?r|size|font|list|li|code|spoiler|hide|center|url)(?:=[^\]]*)?\]"
    r"|[`\ufeff\u200b]|\*\*|(?<!\w)[:;]-?[)(DP]+(?!\w)|\((?:edited|изменено|ред\.)\)"
)
_RULE = re.compile(r"--|—|[-_=~—]{3,}")
_BULLET = re.compile(r"^(?:[-*•–—]\s*|\d{1,2}(?:\)|\.(?!\d))\s*)")
_DATE = re.compile(r"(?i)\d:\d\d|\d[./-]\d\d?[./-]\d|\b(?:19|20)\d\d\b|[#№]\d|\bago\b|\bназад\b")
_COLON = re.compile(r"(?<!\d):|:(?!\d)|(?<=\w)>")
_CITING = re.compile("wrote|said|writes|quote|originally|(на)?писала?|сказала?|пишет|цитата")
_HEADER_WORD = re.compile(
    r"\d+(st|nd|rd|th|t\d+|[ap]m|z)?|by|on|at|from|of|for|re|post(ed)?|author|player|date|sent|orders?|[ap]m"
    "|utc|gmt|msk|today|yesterday|ago|(minute|hour|day)s?|(mon|tues?|wed(nes)?|thu(rs)?|fri"
    "|sat(ur)?|sun)(day)?|(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?"
    "|(sept?|nov|dec)(ember)?|сообщение|пост|автор|игрок|дата|от|в|г|а|приказы?|отправлено|добавлено"
    "|сегодня|вчера|назад|час(а|ов)?|минут.?|пн|вт|ср|чт|пт|сб|вс|ма[ия]|мар(та?)?|авг(уста?)?"
    "|(янв|фев|апр|июн|июл|сен|окт|ноя|дек)(.{0,4}[ья])?|"
)
_PROFILE = re.compile(
    r"(?i)(posts|messages|joined|registered|location|reputation|last edited|сообщени[йя]"
    r"|зарегистрирован|регистрация|откуда|репутация)\s*:.*"
    r"|(joined|messages|reaction score|регистрация|сообщения|реакции)( \w{3})? [\d\W]+"
)
_MASTER = ("gm", "gamemaster", "гм", "ведущии", "мастер")


class Line(NamedTuple):
    number: int
    text: str
    voice: Voice = "own"


@dataclass
class Post:
    """`side` is None under a name that is no player's, or under none."""

    side: str | None
    name: str = ""
    lines: list[Line] = field(default_factory=list)
    # It stands above the results of the phase before this one.
    is_old: bool = False


class Published(NamedTuple):
    """The game master's own posts, folded: their titles, the latest title, and all their lines."""

    titles: Collection[str]
    latest: Collection[str]
    lines: Collection[str]


class _Header(NamedTuple):
    side: str | None
    name: str
    rest: str
    is_dated: bool
    is_citing: bool


class Splitter:
    def __init__(
        self, players: NameFinder, published: Published, kinds: Callable[[str], set[str]]
    ) -> None:
        """`kinds` gives the kinds of word that a text has."""
        self._players, self._published, self._kinds = players, published, kinds
        self._posts = [Post(None)]
        self._header: _Header | None = None
        self._voice: Voice = "own"
        self._is_ours = self._follows_gap = False
        self._seen = set(published.lines)

    def split(self, text: str) -> list[Post]:
        lines = list(_lines(text))
        for at, line in enumerate(lines):
            if line.voice != "own":
                self._posts[-1].lines.append(line)
            elif line.text:
                self._take(line, next((each for each in lines[at + 1 : at + 4] if each.text), None))
            self._follows_gap = not line.text or bool(_RULE.fullmatch(line.text))
        return [post for post in self._posts if post.lines]

    def _take(self, line: Line, following: Line | None) -> None:
        folded = fold(line.text)
        if folded in self._published.titles and self._voice != "unsure":
            if folded in self._published.latest and not any(p.is_old for p in self._posts):
                for post in self._posts:
                    post.is_old = True
            self._posts.append(Post(None))
            self._is_ours = True
        elif _RULE.fullmatch(line.text):
            if self._posts[-1].lines:
                self._voice = "signature"
        elif _QUOTE_ENDS.fullmatch(line.text):
            self._voice = "own" if self._voice == "unsure" else self._voice
        elif folded in ("quote", "цитата") and self._voice == "own":
            # Alone between posts it is the forum's button, and the next header ends it.
            is_marked = following and following.voice == "quoted"
            self._voice = "own" if is_marked else "unsure"
        elif _PROFILE.fullmatch(line.text):
            return
        elif not (self._is_ours and folded in self._published.lines):
            header = None if self._repeats(line) else self._header_in(line.text)
            if header and header.is_citing and self._opens_quote(header, following):
                is_marked = not header.rest and following and following.voice == "quoted"
                self._voice = self._voice if is_marked else "unsure"
            elif header:
                self._posts.append(Post(header.side, header.name))
                self._header, self._voice, self._is_ours = header, "own", False
            self._add(line._replace(text=header.rest) if header else line)

    def _repeats(self, line: Line) -> bool:
        return self._voice == "unsure" and fold(line.text) in self._seen

    def _add(self, line: Line) -> None:
        text = _BULLET.sub("", line.text)
        if not fold(text) or _PROFILE.fullmatch(text):
            return
        voice, lines = self._voice, self._posts[-1].lines
        if voice == "own" and _IN_QUOTATION_MARKS.fullmatch(text):
            voice = "quoted" if fold(text) in self._seen else "unsure"
        elif voice == "unsure" and fold(text) in self._seen:
            voice = "quoted"
        elif voice == "unsure" and self._follows_gap and lines and lines[-1].voice == "quoted":
            voice = self._voice = "own"
        self._seen.add(fold(text))
        lines.append(Line(line.number, text, voice))

    def _opens_quote(self, header: _Header, following: Line | None) -> bool:
        """ "Red wrote:" heads a post on some forums, and on others a quote with no visible end."""
        if not header.rest and following and following.voice == "quoted":
            return not self._header or not self._header.is_citing or not self._follows_gap
        if self._header is None or self._is_ours:
            return False
        if self._header.is_citing:
            return not self._posts[-1].lines
        has_posted = any(post.side == header.side for post in self._posts)
        return has_posted or not (self._follows_gap and self._posts[-1].lines)

    def _header_in(self, text: str) -> _Header | None:
        head, *rest = _COLON.split(text, 1)
        labels = map(fold, words_of(head))
        if rest and all(_HEADER_WORD.fullmatch(w) or w in ("quote", "цитата") for w in labels):
            # As in "From: Red" and "Quote from: Red".
            head, *rest = _COLON.split(f"{head} {rest[0]}", 1)
        words = words_of(head)
        if len(words) > 30 or text.startswith("@"):
            return None
        sides, others = self._parted(words)
        said = "".join(rest).strip()
        is_citing = any(_CITING.fullmatch(fold(word)) for word in others)
        others = [word for word in others if not _CITING.fullmatch(fold(word))]
        if all(_HEADER_WORD.fullmatch(fold(word)) for word in words_of(said)):
            head, said = text, ""
        is_dated = bool(_DATE.search(head))
        before = self._header
        is_inside = bool(before and before.is_dated and not (is_dated or is_citing))
        has_title = (is_dated or "(" in head) and self._is_name(others)
        if len(sides) == 1 and (not others or has_title):
            is_address = is_inside and not self._follows_gap
            return None if is_address else _Header(sides[0], sides[0], said, is_dated, is_citing)
        header = _Header(None, " ".join(others), said, is_dated, is_citing)
        if not sides and _HANDLE.fullmatch(text) and "unknown" in self._kinds(text):
            return header._replace(name=text.rstrip(":"))
        if is_inside:
            return None
        if sides:
            # What follows a header that cannot be read must not fall to the writer above.
            post, opens = self._posts[-1], rest or self._opens_with_name(words)
            is_likely = is_dated or bool(self._follows_gap and opens and not said)
            is_new = is_likely and post.lines and post.side not in sides
            return header._replace(name=head, rest=text, is_dated=False) if is_new else None
        is_set_off = self._follows_gap or not before or before.rest or fold(head) in _MASTER
        is_bare_name = len(others) == len(words) and all(word[0].isupper() for word in words)
        is_likely = is_dated or is_citing or bool(is_set_off and (rest or is_bare_name))
        # Beside a date, a name may have words of the game in it: "Big Bomber, 12:31".
        is_proper = all(word[0].isupper() or _HANDLE.fullmatch(word) for word in others)
        is_signed = is_dated and is_proper and len(others) <= 3 and not said
        if is_signed and "unknown" in self._kinds(header.name):
            return header
        return header if is_likely and self._is_name(others) else None

    def _parted(self, words: Sequence[str]) -> tuple[list[str], list[str]]:
        """The sides that the words name, and the words that no header would have."""
        sides, others, at = [], [], 0
        while at < len(words):
            end, found = self._players.at(words, at)
            sides += found
            if not found and not _HEADER_WORD.fullmatch(fold(words[at])):
                others.append(words[at])
            at = max(end, at + 1)
        return list(dict.fromkeys(sides)), others

    def _opens_with_name(self, words: Sequence[str]) -> bool:
        """But not as in "Blue, you will pay"."""
        end, _ = self._players.at(words, 0)
        return end > 0 and "," not in words[end : end + 1]

    def _is_name(self, words: Sequence[str]) -> bool:
        return 0 < len(words) <= 3 and self._kinds(" ".join(words)) <= {"unknown"}


def _lines(text: str) -> Iterator[Line]:
    """Without markup. A line that is quoted in part comes in pieces."""
    open_quotes: list[Line] = []
    text = re.sub(r"\r\n?", "\n", text)
    text = _STRUCK_LINES.sub(lambda struck: struck[0].replace("\n", "[/s]\n[s]"), text)
    for number, typed in enumerate(text.split("\n"), 1):
        if typed.lstrip().startswith("//"):
            yield Line(number, typed.strip(" /\t"), "aside")
            continue
        pieces = _QUOTE.split(typed)
        for at, piece in enumerate(pieces):
            if at % 2 and not piece.startswith("[/"):
                open_quotes.append(Line(number, piece, "unpaired"))
            elif at % 2 and open_quotes:
                open_quotes.pop()
            elif at % 2:
                yield Line(number, piece, "unpaired")
            elif piece.strip() or len(pieces) == 1:
                for struck in _STRUCK.finditer(piece):
                    yield Line(number, struck[1] or struck[2] or "", "struck")
                said = " ".join(_MARKUP.sub(" ", _STRUCK.sub(" ", piece)).split())
                is_quoted = open_quotes or said.startswith((">", "&gt;"))
                items = [item.lstrip("> ").rstrip() for item in said.split("[*]")]
                for item in [*filter(None, items)] or [""]:
                    yield Line(number, item, "quoted" if is_quoted else "own")
    yield from open_quotes
