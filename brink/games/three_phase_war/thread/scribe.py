"""Taking down one post: which of its sentences are orders, and which change earlier ones."""

from collections.abc import Sequence
from typing import NamedTuple

from brink.games.three_phase_war.thread.completing import order_from
from brink.games.three_phase_war.thread.grammar import (
    GUARDS,
    UNITS,
    Doubt,
    Draft,
    Tokens,
    drafts,
    is_plain,
    may_be_order,
    of_kind,
)
from brink.games.three_phase_war.thread.ledger import Entry, Ledger, amended
from brink.games.three_phase_war.thread.posts import Line
from referee.three_phase_war.components import PHASES, Phase
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Order, Pass
from referee.three_phase_war.state import War

GAME_WORDS = ("verb", "region", "unit", "asset", "pass", "resign", "cancel")
_PARTS = {"verb", "region", "number", "unit", "asset"}
_WORTH_LISTING = {*GAME_WORDS, "fix", "vague", "all", "near-region"}


class Remark(NamedTuple):
    """On a line of the paste, or without one on an order that the record had."""

    line: Line | None
    side: str | None
    said: Event


def _phase_in(tokens: Tokens) -> Phase | None:
    return next((phase for token in tokens for phase in PHASES if phase == token.meaning), None)


class Scribe:
    """Enters the sentences of one post in its side's ledger."""

    def __init__(self, ledger: Ledger, side: str, war: War, last_post: list[Entry] | None) -> None:
        self._ledger, self._side, self._war, self._last_post = ledger, side, war, last_post
        self.passed_over: list[Remark] = []
        self.resigned: dict[str, Line] = {}
        self._batch: list[Entry] = []
        self._mode: str | None = None
        self._heading = Draft()
        # Another line may be a heading that we cannot read, so it ends the list.
        self._is_list_broken = False
        self._phase = war.phase
        # Another side whose name stood alone above the next order.
        self._named: str | None = None

    def write(self, said: Sequence[tuple[Line, Tokens]]) -> list[Entry]:
        before = list(self._ledger.entries)
        for at, (line, tokens) in enumerate(said):
            try:
                if not self._is_last_word(line, [each for _, each in said[at:]]):
                    self._sentence(line, tokens)
            except Doubt as doubt:
                verb = next((t.meaning for t in of_kind(tokens, "verb")), self._heading.verb)
                self._batch.append(Entry(verb, None, line, fault=doubt.reason))
        self._begin(None)
        return [entry for entry in self._ledger.entries if entry not in before]

    def _is_last_word(self, line: Line, rest: Sequence[Tokens]) -> bool:
        """ "These are my final orders", with none below, withdraws nothing."""
        is_anew = any(token.meaning == "anew" for token in of_kind(rest[0], "reset"))
        if not is_anew or any(may_be_order(each) or of_kind(each, "pass") for each in rest):
            return False
        if self._ledger.entries:
            raise Doubt("which-earlier")
        self.passed_over.append(Remark(line, self._side, Event("talk")))
        return True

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
        has_parts = bool(kinds & _PARTS)
        is_order = may_be_order(tokens)
        if is_clear and not has_parts:
            self._take_bearings(tokens)
        if is_clear or is_order:
            self._turn(line, kinds, is_clear)
        if is_clear and "resign" in kinds and not has_parts:
            self.resigned[self._side] = line
            asked = [e for e in self._ledger.entries if e.fault and e.fault.kind == "leave"]
            self._ledger.withdraw(asked, line)
        elif "leave" in kinds and not is_order:
            raise Doubt("leave")
        elif is_clear and "pass" in kinds and not has_parts:
            order = Pass(self._side, _phase_in(of_kind(tokens, "pass")) or self._phase)
            self._require_unnamed(order)
            self._batch.append(Entry("pass", order, line))
        elif is_clear and (heading := self._heading_in(tokens)):
            self._heading, self._is_list_broken = heading, False
            self.passed_over += [Remark(line, self._side, Event("heading"))]
        elif is_order or (is_clear and "region" in kinds and self._heading.verb):
            self._orders(line, tokens)
        elif kinds & {"cancel", "reset", "unpost"} and not (is_clear and "cancel" not in kinds):
            raise Doubt("which-earlier")
        elif "if" in kinds and self._batch and (len(tokens) < 5 or tokens[0].meaning == "only"):
            raise Doubt("if")
        else:
            self._is_list_broken |= not (is_clear and kinds & {"unit", "number"})
            if kinds & _WORTH_LISTING or (has_parts and "colon" not in kinds):
                self.passed_over.append(Remark(line, self._side, Event("talk")))

    def _take_bearings(self, tokens: Tokens) -> None:
        """From a sentence that has no part of an order, but may name a phase or a side."""
        self._phase = _phase_in(of_kind(tokens, "phase")) or self._phase
        for token in of_kind(tokens, "side"):
            if token.meaning == self._side:
                continue
            if of_kind(tokens, "pass", "resign", "reset", "unpost"):
                raise Doubt("other-side", word=token.meaning)
            if len(of_kind(tokens, "side", "colon")) == len(tokens):
                self._named = token.meaning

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
        elif "regret" in kinds and not self._mode:
            self._begin("regret")

    def _heading_in(self, tokens: Tokens) -> Draft | None:
        """As "Build:" or "Hills:", above a list."""
        # "Bomb Blue" and "Armies to Hills" are orders that lack a part.
        is_order = of_kind(tokens, "side", "unit", "all") and tokens[-1].kind != "colon"
        match of_kind(tokens, "verb", "region", "number", "asset", "cancel", "swap", "pass"):
            case [verb] if verb.kind == "verb":
                return None if is_order else Draft(verb.meaning)
            case [place] if place.kind == "region" and self._heading.verb in (None, "build"):
                return None if is_order else Draft(self._heading.verb, place.meaning)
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
            if named[0] == Draft() or any(token.meaning for token in of_kind(tokens, "cancel")):
                raise Doubt("which-earlier")
            self._ledger.withdraw([self._ledger.meant_by(named[0])], line)
        elif "swap" in kinds:
            self._swap(line, tokens, kinds.index("swap"))
        else:
            if "verb" in kinds:
                self._heading = Draft()
            elif "region" in kinds:
                self._heading = Draft(self._heading.verb)
            heading = Draft() if self._is_list_broken else self._heading
            self._batch += [self._entry(line, draft) for draft in drafts(tokens, heading)]

    def _swap(self, line: Line, tokens: Tokens, at: int) -> None:
        new, old = tokens[:at], tokens[at + 1 :]
        if not of_kind(new, *GAME_WORDS):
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
            is_stray = token is named[0] or (owners and token.meaning not in owners)
            if token.meaning != self._side and is_stray:
                raise Doubt("other-side", word=token.meaning)

    def _require_unnamed(self, order: Order) -> None:
        """A name above an order is its enemy, or else may be the header of another post."""
        named, self._named = self._named, None
        is_hostile = order.do in UNITS and order.do not in GUARDS
        if named and not (is_hostile and self._war.owner[getattr(order, "region", "")] == named):
            raise Doubt("other-side", word=named)

    def _entry(self, line: Line, draft: Draft) -> Entry:
        order = order_from(draft, self._side, self._war) or Pass(self._side, self._war.phase)
        self._require_unnamed(order)
        is_counted = draft.number is not None or order.do in ("build", "pass")
        return Entry(order.do, order, line, is_counted=is_counted)
