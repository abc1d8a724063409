"""What a pasted thread does to a war's orders. It reads and writes no file."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from referee.errors import Illegal
from referee.reading.spelling import fold
from referee.record import Resign
from referee.three_phase_war.components import PHASES
from referee.three_phase_war.game import GAME
from referee.three_phase_war.language import Event
from referee.three_phase_war.names import Names
from referee.three_phase_war.record import Order, WarRecord
from referee.three_phase_war.rules.orders import forces_left
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.history import History
from referee.three_phase_war.thread.lexicon import Lexicon
from referee.three_phase_war.thread.markup import Line
from referee.three_phase_war.thread.order_book import Entry, OrderBook
from referee.three_phase_war.thread.post_parser import PostParser
from referee.three_phase_war.thread.posts import Post, PostSplitter, Published
from referee.three_phase_war.thread.sentences import (
    GAME_WORDS,
    Sentence,
    is_plain,
    may_be_order,
    may_count,
    of_kind,
    sentences,
)


class Remark(NamedTuple):
    """A question or a note on a line of the paste, or without one on an order of the record."""

    line: Line | None
    side: str | None
    said: Event


class ThreadReading:
    """The orders that one paste adds and withdraws, and the lines that must be settled first.

    `posts_read` is what the record keeps of earlier pastes; the attribute has this one added.
    """

    def __init__(
        self, record: WarRecord, text: str, published: Published, posts_read: Mapping[str, str]
    ) -> None:
        self._record = record
        self._war = war = GAME.replay(record)
        self.books = {side: OrderBook(side, war) for side in war.sides}
        self.resigned: dict[str, Line] = {}
        self.passed_over: list[Remark] = []
        self._strays: list[Remark] = []
        for index, move in enumerate(record.moves):
            if isinstance(move, Order) and move.phase in war.phases_left:
                self.books[move.by].entries.append(Entry(move.do, move, index=index))
        self._lexicon = Lexicon(list(war.owner), _spellings(record))
        posts = PostSplitter(self._lexicon, published).split(text)
        history = History(posts_read, war.phase, posts, self._has_orders)
        self.posts_read = history.stored
        for post, age in zip(posts, history.ages, strict=True):
            if age == "old" or (post.is_above_results and not self._looks_ahead(post)):
                is_pass = self._words(post, "pass") and not self._has_orders(post)
                kind = "old-pass" if is_pass and post.side in war.awaited else "seen"
                note = Event(kind, phase=war.phase)
                self.passed_over.append(Remark(post.first_line, post.side, note))
                continue
            if post.side and age == "edited":
                self._read_edited(post, post.side)
            elif post.side:
                self._read(post, post.side)
            self._list_others(post)
        self._ask_for_counts(self._judge())

    @property
    def problems(self) -> list[Remark]:
        faults = [Remark(e.line, side, e.fault) for side, e in self._entries() if e.fault]
        return sorted(faults + self._strays, key=lambda it: it.line.number if it.line else 0)

    @property
    def dropped(self) -> set[int]:
        """The record's moves that were withdrawn."""
        gone = (entry for book in self.books.values() for entry, _ in book.withdrawn)
        return {entry.index for entry in gone if entry.index is not None}

    @property
    def added(self) -> list[Order | Resign[str]]:
        return [*(e.order for e in self._posted() if e.order), *map(Resign, self.resigned)]

    @property
    def after(self) -> War:
        """The war with every order that is legal."""
        war = self._judge()
        with suppress(Illegal):
            GAME.play(war, map(Resign, self.resigned))
        return war

    def _entries(self) -> Iterator[tuple[str, Entry]]:
        return ((side, entry) for side, it in self.books.items() for entry in it.entries)

    def _posted(self) -> list[Entry]:
        """In the order of posting, but by phase, so that a silo stands before it is fired."""
        places = {
            entry: (PHASES.index(entry.order.phase), entry.line.number)
            for _, entry in self._entries()
            if entry.order and entry.line
        }
        return sorted(places, key=places.__getitem__)

    def _judge(self) -> War:
        """The referee refuses an order before it changes anything, so all can be tried."""
        war, dropped = GAME.start(self._record), self.dropped
        kept = {entry.index: entry for _, entry in self._entries()}
        moves = [(m, kept.get(at)) for at, m in enumerate(self._record.moves) if at not in dropped]
        for move, entry in [*moves, *((e.order, e) for e in self._posted() if e.order)]:
            fault = None
            try:
                GAME.play(war, [move])
            except Illegal as illegal:
                fault = Event("illegal", rule=illegal.rule.id, message=illegal.message)
            if entry and (fault or (entry.fault and entry.fault.kind == "illegal")):
                entry.fault = fault
        return war

    def _ask_for_counts(self, war: War) -> None:
        """ "Attack Delta" is one army if no other is left idle. Squadrons are ordered singly."""
        for side, entry in self._entries():
            order = entry.order
            is_open = not (entry.is_counted or entry.fault or entry.means == "squadrons")
            if is_open and order and forces_left(war, side, order.phase):
                entry.fault = Event("no-count")

    def _words(self, post: Post, *kinds: str) -> set[str]:
        """The meanings of the writer's own words of those kinds."""
        own = (self._lexicon.tokens(line.text) for line in post.lines if line.voice == "own")
        return {token.meaning for tokens in own for token in of_kind(tokens, *kinds)}

    def _has_orders(self, post: Post) -> bool:
        return bool(self._words(post, "verb", "region", "resign"))

    def _looks_ahead(self, post: Post) -> bool:
        ahead = {"defend", "attack"} | ({"launch"} if self._war.phase == "nuclear" else set())
        return bool(self._words(post, "verb") & ahead)

    def _read(self, post: Post, side: str) -> None:
        parser = PostParser(self.books[side], side, self._war)
        parser.parse(sentences((it for it in post.lines if it.voice == "own"), self._lexicon))
        self.passed_over += [Remark(line, side, Event(why)) for line, why in parser.passed_over]
        if parser.resignation:
            self.resigned[side] = parser.resignation
        if self._has_orders(post):
            self._judge()

    def _read_edited(self, post: Post, side: str) -> None:
        """It takes the place of the side's saved orders, and is asked about if it lacks one."""
        book, line = self.books[side], post.first_line
        since = len(self._record.moves) - len(self._record.since_last_roll)
        saved = [it for it in book.entries if it.index is not None and it.index >= since]
        question = Entry(None, None, line, fault=Event("edited"))
        book.withdraw(saved, line)
        book.entries.append(question)
        self._read(post, side)
        kept = [entry.order for entry in book.entries]
        if question in book.entries and all(it.order in kept or not it.cost for it in saved):
            book.entries.remove(question)

    def _list_others(self, post: Post) -> None:
        """List or ask about each sentence that is not a player's own."""
        lines = [line for line in post.lines if line.voice != "own" or not post.side]
        self._strays += [
            Remark(it, None, Event(it.voice)) for it in lines if it.voice == "unpaired"
        ]
        found = sentences(lines, self._lexicon)
        questions = {it.line: asked for it in found if (asked := _question_on(it, post))}
        for line, kind in questions.items():
            question = Event(kind, name=post.name)
            if post.side:
                # So that the player's "New orders" settles it.
                self.books[post.side].entries.append(Entry(None, None, line, fault=question))
            else:
                self._strays.append(Remark(line, None, question))
        for line, tokens in found:
            if line not in questions and of_kind(tokens, *GAME_WORDS):
                why = "talk" if line.voice in ("own", "unsure") else line.voice
                self.passed_over.append(Remark(line, post.side, Event(why)))


def _question_on(sentence: Sentence, post: Post) -> str | None:
    line, tokens = sentence
    if line.voice == "signature":
        has_details = of_kind(tokens, "region") and of_kind(tokens, "number", "unit", "asset")
        is_no_motto = may_be_order(tokens) and (is_plain(tokens) or has_details)
        return "below-signature" if is_no_motto else None
    if line.voice not in ("own", "unsure") or not may_count(tokens):
        return None
    return "unsure" if post.side else "stranger" if post.name else "nameless"


def _spellings(record: WarRecord) -> dict[str, str]:
    sides = Names("side", record.regions_of)
    powers = {name: side for name in ("USA", "США", "USSR", "СССР") if (side := sides.find(name))}
    players = record.players.items() if isinstance(record.players, dict) else ()
    handles = {player: side for side, player in players if fold(player)}
    return powers | handles | {side: side for side in record.regions_of}
