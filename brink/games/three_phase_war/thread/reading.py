"""What a pasted thread does to a war's orders. It reads and writes no file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

from brink.games.three_phase_war.report import published
from brink.games.three_phase_war.thread.grammar import (
    Tokens,
    is_plain,
    is_target,
    may_be_order,
    of_kind,
    sentences,
)
from brink.games.three_phase_war.thread.ledger import Entry, Ledger
from brink.games.three_phase_war.thread.lexicon import Lexicon
from brink.games.three_phase_war.thread.naming import NameFinder
from brink.games.three_phase_war.thread.posts import Line, Post, Published, Splitter
from brink.games.three_phase_war.thread.scribe import GAME_WORDS, Remark, Scribe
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


class Reading:
    """`entered` has the marks of the posts that were read before, by the phase that was open."""

    def __init__(self, record: WarRecord, text: str, entered: Mapping[str, Sequence[str]]) -> None:
        self._record = record
        self.before = war = GAME.replay(record)
        self.ledgers = {side: Ledger(side, war) for side in war.sides}
        self.resigned: dict[str, Line] = {}
        self.passed_over: list[Remark] = []
        self.marks: list[str] = []
        self._strays: list[Remark] = []
        self._last_post: dict[str, list[Entry]] = {}
        for index, move in enumerate(record.moves):
            if isinstance(move, Order) and move.phase in war.phases_left:
                self.ledgers[move.by].entries.append(Entry(move.do, move, index=index))
        players = NameFinder(_spellings(record))
        self._lexicon = Lexicon(list(war.owner), players)
        self._published = Published(*published(record))
        posts = Splitter(players, self._published, self._lexicon.kinds).split(text)
        for post in self._new(posts, entered):
            self._read(post)
        self._ask_for_counts(self._judge())

    @property
    def problems(self) -> list[Remark]:
        faults = [Remark(e.line, side, e.fault) for side, e in self._entries() if e.fault]
        return sorted(faults + self._strays, key=lambda it: it.line.number if it.line else 0)

    @property
    def dropped(self) -> set[int]:
        """The record's moves that were withdrawn."""
        gone = (entry for ledger in self.ledgers.values() for entry, _ in ledger.withdrawn)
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
        return ((side, entry) for side, it in self.ledgers.items() for entry in it.entries)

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

    def _new(self, posts: list[Post], entered: Mapping[str, Sequence[str]]) -> Iterator[Post]:
        marks = [_mark(post) for post in posts]
        known = Counter(mark for each in entered.values() for mark in each)
        # A bare "pass" is the same in each phase, and is old only among other old posts.
        if not any(known[m] and self._verbs(p) for m, p in zip(marks, posts, strict=True)):
            known = Counter(entered.get(self.before.phase, ()))
        latest: dict[str | None, str] = {}
        for post, mark in zip(posts, marks, strict=True):
            is_double, latest[post.side] = latest.get(post.side) == mark, mark
            if known[mark] or is_double or (post.is_old and not self._looks_ahead(post)):
                known[mark] = max(0, known[mark] - 1)
                self.passed_over.append(Remark(post.lines[0], post.side, Event("seen")))
            else:
                self.marks.append(mark)
                yield post

    def _verbs(self, post: Post) -> set[str]:
        own = (line.text for line in post.lines if line.voice == "own")
        return {t.meaning for text in own for t in of_kind(self._lexicon.tokens(text), "verb")}

    def _looks_ahead(self, post: Post) -> bool:
        ahead = {"defend", "attack"} | ({"launch"} if self.before.phase == "nuclear" else set())
        return bool(self._verbs(post) & ahead)

    def _read(self, post: Post) -> None:
        side = post.side
        said: list[tuple[Line, Tokens]] = []
        for line in post.lines:
            tokens = self._lexicon.tokens(line.text)
            is_blank_form = "…" in line.text.replace("...", "…") and (
                fold(line.text) in self._published.lines
            )
            if line.voice == "unpaired":
                self._strays.append(Remark(line, None, Event("unpaired")))
            elif is_blank_form:
                continue
            elif side and line.voice == "own":
                for sentence in sentences(tokens):
                    if said and is_target(sentence):
                        above, begun = said.pop()
                        said.append((above, [*(t for t in begun if t.kind != "stop"), *sentence]))
                    else:
                        said.append((line, sentence))
            elif of_kind(tokens, *GAME_WORDS):
                self._not_own(post, line, tokens)
        if side:
            scribe = Scribe(self.ledgers[side], side, self.before, self._last_post.get(side))
            if written := scribe.write(said):
                self._last_post[side] = written
                self._judge()
            self.passed_over += scribe.passed_over
            self.resigned |= scribe.resigned

    def _not_own(self, post: Post, line: Line, tokens: Tokens) -> None:
        kind: str = line.voice
        if line.voice == "own":
            kind = "stranger" if post.name else "nameless"
        suspects = [each for each in sentences(tokens) if may_be_order(each)]
        if line.voice in ("own", "unsure") and not suspects:
            kind = "talk"
        elif line.voice == "signature" and any(map(_is_whole, suspects)):
            kind = "below-signature"
        is_problem = kind in ("stranger", "nameless", "unsure", "below-signature")
        remarks = self._strays if is_problem else self.passed_over
        remarks.append(Remark(line, post.side, Event(kind, name=post.name)))


def _is_whole(tokens: Tokens) -> bool:
    """Too like an order to be a motto."""
    has_details = of_kind(tokens, "region") and of_kind(tokens, "number", "unit", "asset")
    return is_plain(tokens) or bool(has_details)


def _spellings(record: WarRecord) -> dict[str, str]:
    sides = Names("side", record.regions_of)
    powers = {name: side for name in ("USA", "США", "USSR", "СССР") if (side := sides.find(name))}
    players = record.players.items() if isinstance(record.players, dict) else ()
    handles = {player: side for side, player in players if fold(player)}
    return powers | handles | {side: side for side in record.regions_of}


def _mark(post: Post) -> str:
    said = (fold(line.text) for line in post.lines if line.voice in ("own", "aside"))
    return sha256("\n".join([post.side or "", *said]).encode()).hexdigest()[:12]
