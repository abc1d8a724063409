"""What a pasted thread does to a war's orders. It reads and writes no file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Literal, NamedTuple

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
from referee.three_phase_war.thread.grammar import (
    GAME_WORDS,
    Sentence,
    is_plain,
    may_be_order,
    may_count,
    of_kind,
    sentences,
    without_bullet,
)
from referee.three_phase_war.thread.lexicon import Lexicon
from referee.three_phase_war.thread.markup import PostLine
from referee.three_phase_war.thread.order_book import Entry, OrderBook, PostParser
from referee.three_phase_war.thread.posts import Post, PostSplitter, Published

# An "edited" post stands, or may stand, in the place of one that was entered in the open phase.
Age = Literal["new", "old", "edited"]

_LAST_PASTE = "last-paste"


class Mark(NamedTuple):
    """The hashes by which a post is known again: of its text, and of its time if it has one."""

    text: str
    stamp: str = ""

    @classmethod
    def of(cls, post: Post) -> "Mark":
        def digest(*parts: str) -> str:
            return sha256("\n".join([post.side or "", *parts]).encode()).hexdigest()[:12]

        said = (line.text for line in post.lines if line.voice in ("own", "aside"))
        text = digest(*(fold(without_bullet(line)) for line in said))
        return cls(text, post.stamp and digest(post.stamp))


class History:
    """One paste set against a record's `_posts_read`: the marks of each phase and the last paste.

    `ages` has the age of each post, and `stored` what to keep once the paste is entered.
    """

    def __init__(
        self,
        stored: Mapping[str, str],
        phase: str,
        posts: Sequence[Post],
        has_orders: Callable[[Post], bool],
    ) -> None:
        self._phase, self._posts, self._has_orders = phase, posts, has_orders
        self._marks = [*map(Mark.of, posts)]
        self._read: dict[str, list[Mark]] = {
            each: _marks_in(stored.get(each, "")) for each in PHASES
        }
        last = _marks_in(stored.get(_LAST_PASTE, ""))
        above = self._marks[: sum(not post.is_below_results for post in posts)]
        self._repeated = len(last) if above[: len(last)] == last else 0
        self._unmatched = {each: [*marks] for each, marks in self._read.items()}
        self.ages = [*self._ages([*self._phases_entered()])]
        new = [mark for mark, age in zip(self._marks, self.ages, strict=True) if age != "old"]
        edited = {mark.stamp for mark in new if mark.stamp}
        gone = [mark for mark in self._unmatched[phase] if mark.stamp in edited]
        kept = [mark for mark in self._read[phase] if mark not in gone]
        self.stored = {**stored, phase: _text_of(kept + new), _LAST_PASTE: _text_of(self._marks)}

    def _phases_entered(self) -> Iterator[str | None]:
        """For each post, the phase in which it was entered. A mark serves one post."""
        follows_new_orders = False
        for at, (post, mark) in enumerate(zip(self._posts, self._marks, strict=True)):
            is_recent = at >= self._repeated and (follows_new_orders or post.is_below_results)
            twins = (
                (phase, other)
                for phase, marks in self._unmatched.items()
                for other in marks
                if other.text == mark.text
                and (
                    other.stamp == mark.stamp
                    if other.stamp and mark.stamp
                    else phase == self._phase
                    or self._has_orders(post)
                    or (not is_recent and self._is_pasted_again(phase))
                )
            )
            phase, twin = next(twins, (None, None))
            if phase and twin:
                self._unmatched[phase].remove(twin)
            follows_new_orders |= self._has_orders(post) and phase in (None, self._phase)
            yield phase

    def _is_pasted_again(self, phase: str) -> bool:
        """ "Pass" reads alike in every phase, so it is old only among its old neighbours."""
        read = {mark.text for mark in self._read[phase]}
        pasted = {mark.text: post for post, mark in zip(self._posts, self._marks, strict=True)}
        return read <= pasted.keys() or any(self._has_orders(pasted[it]) for it in read & {*pasted})

    def _ages(self, phases: Sequence[str | None]) -> Iterator[Age]:
        found = {it.side for it, of in zip(self._posts, phases, strict=True) if of == self._phase}
        earlier: dict[str | None, list[Mark]] = {}
        for at, (post, mark) in enumerate(zip(self._posts, self._marks, strict=True)):
            own = earlier.setdefault(post.side, [])
            is_double = self._has_orders(post) and any(mark.text == it.text for it in own[-1:])
            # Without times, an edit shows in that the side's post is missing among the others.
            is_suspect = post.side not in found and bool(found or post.is_edited)
            if phases[at] or at < self._repeated or is_double or (mark.stamp and mark in own):
                yield "old"
            elif any(
                mark.stamp == gone.stamp if mark.stamp and gone.stamp else is_suspect
                for gone in self._unmatched[self._phase]
            ):
                yield "edited"
            else:
                yield "new"
            own.append(mark)


def _marks_in(text: str) -> list[Mark]:
    return [Mark(*each.split(":", 1)) for each in text.split()]


def _text_of(marks: Sequence[Mark]) -> str:
    return " ".join(":".join(filter(None, mark)) for mark in marks)


class Remark(NamedTuple):
    """A question or a note on a line of the paste, or without one on an order of the record."""

    line: PostLine | None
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
        self.resigned: dict[str, PostLine] = {}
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
