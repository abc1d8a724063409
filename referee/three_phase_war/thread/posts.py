"""Cutting a pasted thread into posts: who wrote each line, and what is only quoted."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.reading.spelling import fold
from referee.three_phase_war.thread.headers import PROFILE, Form, Header, header_at
from referee.three_phase_war.thread.lexicon import Lexicon, words_of
from referee.three_phase_war.thread.markup import Line, Voice, lines_of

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


@dataclass
class Post:
    """What one writer posted at one time. `side` is None unless the writer is a player."""

    side: str | None = None
    name: str = ""
    stamp: str = ""
    lines: list[Line] = field(default_factory=list)
    is_edited: bool = False
    # Where it stands to the results of the last phase, if the paste has them.
    is_above_results: bool = False
    is_below_results: bool = False

    @property
    def first_line(self) -> Line:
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

    def _take_furniture(self, line: Line) -> bool:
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

    def _take(self, lines: list[Line]) -> int:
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

    def _is_text(self, header: Header, line: Line) -> bool:
        """As "Note: ..." and a writer's own name are, in a thread that has better headers."""
        if header.form != "name":
            return False
        if self._form in (None, "name"):
            return not (header.side or ":" in line.text or self._follows_gap or line.text.istitle())
        return header.side in (None, self._posts[-1].side)

    def _may_be_header(self, line: Line) -> bool:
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

    def _add(self, line: Line) -> None:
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
        lines.append(Line(line.number, text, voice))
