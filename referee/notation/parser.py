"""From a line as people type it, on a phone too, to a change in a record."""

import re
from collections.abc import Iterable
from functools import cached_property, partial
from unicodedata import normalize

import msgspec

from referee.errors import Unreadable
from referee.game import AnyGame
from referee.notation.common import COMMON_VERBS, ending_as_line
from referee.notation.phrase import Words
from referee.notation.verbs import Grammar, Json, RecordDraft, Replayer, Verb
from referee.reading.beside import open_on_disk
from referee.reading.spelling import INVISIBLE, Vocabulary, fold
from referee.reading.tidy import Tidier
from referee.record import FORMAT, AnyMove, AnyRecord
from referee.words import listed

_NUMBER_OR_BULLET = re.compile(r"^\s*(\d{1,4}[.):]\s*|[-*•\u2013—]\s+)(?=[^\W\d])")
_COMMENT = re.compile(r"(^|\s)(#|//).*")
_MEANINGLESS = re.compile(r"""[,.:"'“”„\u2018\u2019«»()]""")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_GLUED_SEMICOLON = re.compile(r"^\s*([^\s;]+);")
_AFTER_A_VERB = re.compile(r"[,.:]+$")
# The first words of the games' names.
_TITLES = ("deterrence", "2x62", "deterrence2x62", "twilight", "twilightstruggle")


def is_blank(line: str) -> bool:
    """Also if it is only a comment."""
    return not _COMMENT.sub("", INVISIBLE.sub("", line)).strip()


def first_word(line: str) -> tuple[str, str]:
    """The word that says what kind of line it is, and the rest as it was typed."""
    line = _NUMBER_OR_BULLET.sub("", INVISIBLE.sub("", line))
    word, *rest = _GLUED_SEMICOLON.sub(r"\1 ;", line).split(None, 1) or [""]
    if fold(word) in _TITLES:
        return "game", " ".join([word, *rest])
    word, comma, glued = word.partition(",")
    return _AFTER_A_VERB.sub("", word) or comma, " ".join([glued, *rest]).strip()


def plain_words(text: str) -> list[str]:
    """Without a comment, and without the punctuation that a phone adds or beautifies."""
    text = _DASH.sub("-", normalize("NFKC", _COMMENT.sub("", text)))
    return re.sub(r"\s*/\s*", "/", _MEANINGLESS.sub(" ", " ".join(text.split()))).split()


class LineParser:
    """A parser of one game's typed lines.

    `others` are further words that may begin a line, which the caller deals with.
    `file` is where the record is kept, beside whatever it names.
    """

    def __init__(
        self, game: AnyGame, grammar: Grammar, others: Iterable[str] = (), file: str | None = None
    ) -> None:
        self.game, self.grammar, self.file = game, grammar, file
        self._replayer = Replayer(game, resumes=grammar.has_fixed_start)
        self.verbs = {verb.name: verb for verb in grammar.verbs}
        self.verbs |= {verb.name: verb for verb in COMMON_VERBS if verb.name not in self.verbs}
        shorts = {short: name for name, verb in self.verbs.items() for short in verb.short.split()}
        self.names = Vocabulary([*self.verbs, *others], {"exit": "quit", **shorts})

    def blank(self) -> Json:
        envelope = {"format": FORMAT, "game": self.game.name}
        return envelope | _copy_of(self.grammar.blank)

    def draft(self, json: Json) -> RecordDraft:
        record = self.record_in(json)
        return RecordDraft(self.game, _copy_of(json), record, self._replayer, self.record_in)

    def record_in(self, json: Json) -> AnyRecord:
        """It is asked for at every line, and most records need no tidying."""
        try:
            record = msgspec.convert(json, self.game.record_type, str_keys=True)
        except msgspec.ValidationError:
            record = self._tidier.read(json)
        beside = partial(open_on_disk, self.file) if self.file else None
        completed: AnyRecord = record.completed(beside)
        return completed

    def split(self, line: str) -> tuple[str, str]:
        """As `first_word`, but a side that is named first goes after the verb."""
        word, rest = first_word(line)
        if word.lower() == "the" and first_word(rest)[0].upper() in self.grammar.actors:
            word, rest = first_word(rest)
        if word.upper() in self.grammar.actors and rest:
            verb, rest = first_word(rest)
            return verb, f"{word} {rest}".strip()
        return word, rest

    def apply(self, line: str, json: Json) -> Json:
        """The record after a line, which may be several with ";" between. It judges nothing."""
        while not is_blank(line):
            typed, rest = self.split(line)
            name = self.names.complete(typed, "command")
            if name not in self.verbs or typed.endswith("?"):
                raise Unreadable(f'"{typed}" is no part of a record')
            verb, line = self.verbs[name], ""
            if not verb.is_prose:
                rest, _, line = _COMMENT.sub("", rest).partition(";")
            json = self._carry_out(verb, rest, self.draft(json))
        return json

    def line_of(self, move: AnyMove, viewer: str | None) -> str | None:
        return ending_as_line(move) or self.grammar.line_of(move, viewer)

    def warning(self, record: AnyRecord) -> str | None:
        """For an answer or a result that may be other than it should be."""
        missing = self.grammar.unentered(record)
        start = "set-up" if record.setup else "position"
        return f"This rests on a {start} that lacks {listed(missing)}." if missing else None

    @cached_property
    def _tidier(self) -> Tidier:
        return Tidier(self.game.record_type, self.game.spellings)

    def _carry_out(self, verb: Verb, text: str, draft: RecordDraft) -> Json:
        words = Words(text.split() if verb.is_prose else plain_words(text), self.game.spellings)
        try:
            verb.apply(words, draft)
            words.finish()
        except Unreadable as error:
            raise Mistyped(error.cause, verb) from None
        return draft.json


class Mistyped(Unreadable):
    """A line whose verb was understood, but not the rest."""

    def __init__(self, cause: str, verb: Verb) -> None:
        super().__init__(cause)
        self.usage = verb.usage


def _copy_of(json: Json) -> Json:
    copied: Json = msgspec.json.decode(msgspec.json.encode(json))
    return copied
