"""What a pasted thread does to a war's orders. It reads and writes no file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from brink.three_phase_war.report import published
from brink.three_phase_war.thread.completing import order_from
from brink.three_phase_war.thread.grammar import (
    Doubt,
    Draft,
    Tokens,
    drafts,
    is_plain,
    may_be_order,
    of_kind,
    sentences,
)
from brink.three_phase_war.thread.ledger import Entry, Ledger, amended
from brink.three_phase_war.thread.lexicon import Lexicon
from brink.three_phase_war.thread.naming import NameFinder
from brink.three_phase_war.thread.posts import Line, Post, Published, Splitter
from referee.errors import Illegal
from referee.reading.spelling import fold
from referee.record import Resign
from referee.three_phase_war.components import PHASES
from referee.three_phase_war.game import GAME
from referee.three_phase_war.language import Event
from referee.three_phase_war.names import Names
from referee.three_phase_war.record import Order, Pass, WarRecord
from referee.three_phase_war.rules.orders import forces_left
from referee.three_phase_war.state import War

_GAME_WORDS = ("verb", "region", "unit", "asset", "pass", "resign", "cancel")


class Remark(NamedTuple):
    """On a line of the paste, or without one on an order that the record had."""

    line: Line | None
    side: str | None
    said: Event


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
        posts = Splitter(players, self._published, self._lexicon.is_game_talk).split(text)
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
        side, said = post.side, []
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
                said += [(line, sentence) for sentence in sentences(tokens)]
            elif of_kind(tokens, *_GAME_WORDS):
                self._not_own(post, line, tokens)
        if side:
            writer = _Writer(self, side, self._last_post.get(side))
            if written := writer.write(said):
                self._last_post[side] = written
                self._judge()

    def _not_own(self, post: Post, line: Line, tokens: Tokens) -> None:
        kind: str = line.voice
        if line.voice == "own":
            kind = "stranger" if post.name else "nameless"
        suspects = [each for each in sentences(tokens) if may_be_order(each)]
        if line.voice in ("own", "unsure") and not suspects:
            kind = "talk"
        elif line.voice == "signature" and any(map(is_plain, suspects)):
            kind = "below-signature"
        is_problem = kind in ("stranger", "nameless", "unsure", "below-signature")
        remarks = self._strays if is_problem else self.passed_over
        remarks.append(Remark(line, post.side, Event(kind, name=post.name)))


class _Writer:
    """Enters the sentences of one post in its side's ledger."""

    def __init__(self, reading: Reading, side: str, last_post: list[Entry] | None) -> None:
        self._reading, self._side, self._last_post = reading, side, last_post
        self._ledger, self._war = reading.ledgers[side], reading.before
        self._batch: list[Entry] = []
        self._mode: str | None = None
        self._heading = Draft()

    def write(self, said: Sequence[tuple[Line, Tokens]]) -> list[Entry]:
        before = list(self._ledger.entries)
        for line, tokens in said:
            try:
                self._sentence(line, tokens)
            except Doubt as doubt:
                verb = next((t.meaning for t in of_kind(tokens, "verb")), self._heading.verb)
                self._batch.append(Entry(verb, None, line, fault=doubt.reason))
        self._begin(None)
        return [entry for entry in self._ledger.entries if entry not in before]

    def _begin(self, mode: str | None) -> None:
        has_orders = any(entry.cost for entry in self._batch)
        batch = [e for e in self._batch if not (has_orders and self._is_idle(e))]
        self._ledger.enter(batch, self._mode)
        self._batch, self._mode = [], mode

    def _is_idle(self, entry: Entry) -> bool:
        """A pass beside orders for the same phase says only that there are no more."""
        phases = {each.order.phase for each in self._batch if each.order and each.cost}
        return isinstance(entry.order, Pass) and entry.order.phase in phases

    def _sentence(self, line: Line, tokens: Tokens) -> None:
        kinds = {token.kind for token in tokens}
        words = [token for token in tokens if token.kind not in ("pass", "resign")]
        is_clear = is_plain(words) and "question" not in kinds
        has_parts = bool(kinds & {"verb", "region", "number", "unit", "asset"})
        is_order = may_be_order(tokens)
        if is_clear or is_order:
            self._turn(line, kinds, is_clear)
        if is_clear and "resign" in kinds and not has_parts:
            self._reading.resigned[self._side] = line
        elif is_clear and "pass" in kinds and not has_parts:
            self._batch.append(Entry("pass", Pass(self._side, self._war.phase), line))
        elif is_clear and (heading := self._heading_in(tokens)):
            self._heading = heading
            self._reading.passed_over += [Remark(line, self._side, Event("heading"))]
        elif is_order or (is_clear and "region" in kinds and self._heading.verb):
            self._orders(line, tokens)
        elif kinds & {"cancel", "reset", "unpost"} and not (is_clear and "cancel" not in kinds):
            raise Doubt("which-earlier")
        elif "if" in kinds and self._batch and len(tokens) < 5:
            raise Doubt("if")
        elif kinds & {*_GAME_WORDS, "fix"}:
            self._reading.passed_over.append(Remark(line, self._side, Event("talk")))

    def _turn(self, line: Line, kinds: set[str], is_clear: bool) -> None:
        """Heed the words that say how what follows stands to earlier orders."""
        if is_clear and "reset" in kinds:
            self._begin(None)
            self._ledger.withdraw(self._ledger.entries, line)
        elif is_clear and "unpost" in kinds:
            if self._last_post is None:
                raise Doubt("which-earlier")
            self._ledger.withdraw(self._last_post, line)
        elif "also" in kinds and ("fix" in kinds or self._mode == "fix" or not self._batch):
            self._begin("also")
        elif kinds & {"swap", "cancel"} or ("fix" in kinds and self._mode != "fix"):
            self._begin("fix" if "fix" in kinds and "cancel" not in kinds else None)

    def _heading_in(self, tokens: Tokens) -> Draft | None:
        """As "Build:" or "Hills:", above a list."""
        match of_kind(tokens, "verb", "region", "number", "asset", "cancel", "swap"):
            case [verb] if verb.kind == "verb":
                return Draft(verb.meaning)
            case [place] if place.kind == "region" and self._heading.verb in (None, "build"):
                return Draft(self._heading.verb, place.meaning)
            case [verb, place] if (verb.meaning, place.kind) == ("build", "region"):
                return Draft("build", place.meaning) if tokens[-1].kind == "colon" else None
        return None

    def _orders(self, line: Line, tokens: Tokens) -> None:
        if is_plain(tokens):
            self._require_own(tokens)
        kinds = [token.kind for token in tokens]
        if "cancel" in kinds:
            named = drafts(tokens, Draft()) or [Draft()]
            if len(named) > 1:
                raise Doubt("tangled")
            self._ledger.withdraw([self._ledger.meant_by(named[0])], line)
        elif "swap" in kinds:
            self._swap(line, tokens, kinds.index("swap"))
        else:
            if "verb" in kinds:
                self._heading = Draft()
            self._batch += [self._entry(line, draft) for draft in drafts(tokens, self._heading)]

    def _swap(self, line: Line, tokens: Tokens, at: int) -> None:
        new, old = tokens[:at], tokens[at + 1 :]
        if not of_kind(new, *_GAME_WORDS):
            # The old order comes first, up to a comma or else the new one's verb.
            cuts = [n for n, token in enumerate(old) if n and token.kind in ("comma", "verb")]
            new, old = ([*new, *old[cuts[0] :]], old[: cuts[0]]) if cuts else ((), old)
        match drafts(new, Draft()), drafts(old, Draft()):
            case [wanted], [unwanted]:
                replaced = self._ledger.meant_by(unwanted)
                entry = self._entry(line, amended(wanted, replaced))
                self._ledger.withdraw([replaced], line)
                self._ledger.enter([entry], "also")
            case _:
                raise Doubt("which-earlier")

    def _require_own(self, tokens: Tokens) -> None:
        """Another side may be named only as the owner of the region, and not as who acts."""
        owners = {self._war.owner[token.meaning] for token in of_kind(tokens, "region")}
        named = of_kind(tokens, "side", "verb")
        for token in of_kind(tokens, "side"):
            if token.meaning != self._side and (token is named[0] or token.meaning not in owners):
                raise Doubt("other-side", word=token.meaning)

    def _entry(self, line: Line, draft: Draft) -> Entry:
        order = order_from(draft, self._side, self._war) or Pass(self._side, self._war.phase)
        is_counted = draft.count is not None or order.do in ("build", "pass")
        return Entry(order.do, order, line, is_counted=is_counted)


def _spellings(record: WarRecord) -> dict[str, str]:
    sides = Names("side", record.regions_of)
    powers = {name: side for name in ("USA", "США", "USSR", "СССР") if (side := sides.find(name))}
    players = record.players.items() if isinstance(record.players, dict) else ()
    handles = {player: side for side, player in players if fold(player)}
    return powers | handles | {side: side for side in record.regions_of}


def _mark(post: Post) -> str:
    said = (fold(line.text) for line in post.lines if line.voice in ("own", "aside"))
    return sha256("\n".join([post.side or "", *said]).encode()).hexdigest()[:12]
