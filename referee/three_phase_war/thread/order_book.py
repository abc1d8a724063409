"""One side's orders, as its posts add to them, correct them and withdraw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.three_phase_war.components import BUDGET, PHASES, Phase
from referee.three_phase_war.language import Event
from referee.three_phase_war.record import Build, Mission, Order, Pass, Relocate
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.grammar import (
    GAME_WORDS,
    UNITS,
    AmbiguousOrder,
    Draft,
    Sentence,
    Tokens,
    drafts,
    is_plain,
    is_talk,
    may_be_order,
    may_count,
    of_kind,
    order_from,
)
from referee.three_phase_war.thread.markup import PostLine

_PARTS = ("verb", "region", "number", "unit", "asset")
_WORTH_LISTING = (*GAME_WORDS, "fix", "vague", "all", "near-region")


@dataclass(eq=False)
class Entry:
    """An order, or a line that may be one. One from the record has its `index` there."""

    verb: str | None
    order: Order | None
    line: PostLine | None = None
    index: int | None = None
    fault: Event | None = None
    is_counted: bool = True

    @property
    def region(self) -> str | None:
        return getattr(self.order, "region", None) or getattr(self.order, "to", None)

    @property
    def means(self) -> str | None:
        """What it spends."""
        return UNITS.get(self.verb or "", self.verb)

    @property
    def cost(self) -> int:
        if isinstance(self.order, Build):
            return self.order.built.facilities
        return self.order.count if isinstance(self.order, Mission | Relocate) else 0


class OrderBook:
    """One side's orders that are not yet resolved, and its lines that were asked about."""

    def __init__(self, side: str, war: War) -> None:
        self._side, self._war = side, war
        self.entries: list[Entry] = []
        self.withdrawn: list[tuple[Entry, PostLine]] = []

    def withdraw(self, entries: Sequence[Entry], by: PostLine) -> None:
        self.withdrawn += [(entry, by) for entry in entries if entry in self.entries]
        self.entries = [entry for entry in self.entries if entry not in entries]

    def meant_by(self, draft: Draft) -> Entry:
        """The one earlier order that has all that the draft states."""
        fitting = [
            entry
            for entry in self.entries
            if entry.order
            and draft.verb in (None, entry.verb)
            and draft.region in (None, entry.region)
            and draft.number in (None, entry.cost)
            and {asset for asset, _ in draft.assets} <= _assets(entry.order)
        ]
        if len(fitting) != 1:
            raise AmbiguousOrder("which-earlier")
        return fitting[0]

    def enter(self, batch: Sequence[Entry], mode: str | None) -> None:
        """Orders that were written together. `mode` is "fix", "also" or "regret", as was said."""
        earlier = list(self.entries)
        for entry in batch:
            if entry.order and entry.line:
                try:
                    gone = self._superseded(entry, batch, earlier, mode)
                except AmbiguousOrder as ambiguous:
                    entry.order, entry.fault, gone = None, ambiguous.reason, []
                self.withdraw(gone, entry.line)
                earlier = [each for each in earlier if each not in gone]
        self.entries += batch

    def _superseded(
        self, new: Entry, batch: Sequence[Entry], earlier: Sequence[Entry], mode: str | None
    ) -> list[Entry]:
        assert new.order
        in_phase = [each for each in earlier if each.order and each.order.phase == new.order.phase]
        passes = [each for each in in_phase if isinstance(each.order, Pass)]
        if isinstance(new.order, Pass):
            if in_phase != passes and mode not in ("fix", "also"):
                raise AmbiguousOrder("which-earlier")
            return in_phase if mode == "fix" else passes
        rivals = [each for each in earlier if each.means == new.means]
        if mode == "also" or not rivals:
            return passes
        alike = [each for each in rivals if each.verb == new.verb]
        here = [each for each in alike if each.region == new.region]
        if answered := [each for each in alike if each.fault and (not here or each in here)]:
            return passes + answered[:1]
        if mode == "fix":
            spent = sum(each.cost for each in (*batch, *rivals) if each.means == new.means)
            is_over = spent > self._most(new)
            return passes + _corrected(new, here or alike or (rivals if is_over else []))
        if any(each.order == new.order for each in here):
            raise AmbiguousOrder("repeat")
        if isinstance(new.order, Build):
            here = [each for each in here if _assets(each.order) & _assets(new.order)]
        elif isinstance(new.order, Relocate):
            here = [each for each in here if _source(each.order) == _source(new.order)]
        if here or (alike and mode == "regret"):
            raise AmbiguousOrder("more-or-instead")
        return passes

    def _most(self, entry: Entry) -> int:
        if isinstance(entry.order, Mission):
            return self._war.forces(self._side, entry.order.phase)
        return BUDGET


def _corrected(new: Entry, candidates: list[Entry]) -> list[Entry]:
    if len(candidates) != 1:
        raise AmbiguousOrder("which-earlier")
    (old,) = candidates
    if isinstance(old.order, Build) and not _assets(old.order) <= _assets(new.order):
        raise AmbiguousOrder("which-earlier")
    if not new.is_counted and old.cost > 1:
        raise AmbiguousOrder("no-count")
    return candidates


def _source(order: Order | None) -> str | None:
    return order.source if isinstance(order, Relocate) else None


def _assets(order: Order | None) -> set[str]:
    if isinstance(order, Build):
        return {asset for asset, number in order.built._asdict().items() if number}
    return {getattr(order, "target", "population")}


def amended(draft: Draft, old: Entry) -> Draft:
    """In "Forest instead of Delta", all that is not said again stays."""
    if not isinstance(old.order, Mission) or draft.verb not in (None, old.verb):
        if draft.number is None and old.cost > 1 and draft.verb != "build":
            raise AmbiguousOrder("no-count")
        return draft
    target = getattr(old.order, "target", None)
    assets = draft.assets or (((target, None),) if target else ())
    count = old.cost if draft.number is None else draft.number
    return Draft(old.verb, draft.region or old.region, draft.source, count, assets, old.means)


class PostParser:
    """A parser that enters one post in its side's order book.

    `passed_over` has the lines that speak of the game and are no orders, each with the reason.
    """

    def __init__(self, book: OrderBook, side: str, war: War) -> None:
        self._book, self._side, self._war = book, side, war
        self.passed_over: list[tuple[PostLine, str]] = []
        self.resignation: PostLine | None = None
        self._batch: list[Entry] = []
        self._mode: str | None = None
        self._heading = Draft()
        self._phase = war.phase
        # A line such as "For example:", on which all that follows may depend.
        self._lead_in: PostLine | None = None
        self._is_in_quotation = False

    def parse(self, sentences: Sequence[Sentence]) -> None:
        for at, (line, tokens) in enumerate(sentences):
            try:
                self._require_standing(tokens)
                is_anew = any(token.meaning == "anew" for token in tokens)
                if not (is_anew and self._is_last_word(sentences[at:])):
                    self._sentence(line, tokens)
            except AmbiguousOrder as ambiguous:
                verb = next((t.meaning for t in of_kind(tokens, "verb")), self._heading.verb)
                self._batch.append(Entry(verb, None, line, fault=ambiguous.reason))
            self._is_in_quotation ^= len(of_kind(tokens, "quote")) % 2 == 1
            if self._is_lead_in(tokens):
                self._lead_in = line
        self._begin(None)

    def _is_lead_in(self, tokens: Tokens) -> bool:
        if tokens[-1].kind != "colon":
            return False
        names_another = any(token.meaning != self._side for token in of_kind(tokens, "side"))
        if names_another or of_kind(tokens, "if", "hedge", "not", "you"):
            return True
        return is_talk(tokens) and not any(it.meaning in ("orders", "anew") for it in tokens)

    def _require_standing(self, tokens: Tokens) -> None:
        """Refuse a sentence that the text around it puts in doubt."""
        if self._is_in_quotation and may_count(tokens):
            raise AmbiguousOrder("unsure")
        if self._lead_in and may_count(tokens):
            raise AmbiguousOrder("lead-in", word=self._lead_in.text)

    def _is_last_word(self, rest: Sequence[Sentence]) -> bool:
        """ "These are my final orders", with none below, withdraws nothing."""
        if any(may_be_order(it) or of_kind(it, "pass") for _, it in rest):
            return False
        if self._book.entries:
            raise AmbiguousOrder("which-earlier")
        return True

    def _begin(self, mode: str | None) -> None:
        """Enter the orders so far. A pass beside them says only that there are no more."""
        phases = {each.order.phase for each in self._batch if each.order and each.cost}
        idle = [e for e in self._batch if isinstance(e.order, Pass) and e.order.phase in phases]
        self._book.enter([each for each in self._batch if each not in idle], self._mode)
        self._batch, self._mode = [], mode

    def _sentence(self, line: PostLine, tokens: Tokens) -> None:
        kinds = {token.kind for token in tokens}
        is_clear = not is_talk(tokens) and "question" not in kinds
        is_bare = is_clear and kinds.isdisjoint(_PARTS)
        is_order = may_be_order(tokens)
        if is_bare:
            self._phase = _phase_in(of_kind(tokens, "phase")) or self._phase
        if is_clear and kinds & {"pass", "resign", "reset"}:
            self._require_own(tokens)
        if is_clear or is_order:
            self._note_change(line, kinds, is_clear)
        if is_bare and "resign" in kinds:
            self.resignation = line
            asked = [e for e in self._book.entries if e.fault and e.fault.kind == "leave"]
            self._book.withdraw(asked, line)
        elif kinds & {"leave", "resign"} and not is_order:
            raise AmbiguousOrder("leave")
        elif is_bare and "pass" in kinds:
            order = Pass(self._side, _phase_in(of_kind(tokens, "pass")) or self._phase)
            self._batch.append(Entry("pass", order, line))
        elif is_clear and (heading := self._heading_in(tokens)):
            self._heading = heading
            self.passed_over.append((line, "heading"))
        elif is_order or (is_clear and "region" in kinds and self._heading.verb):
            self._orders(line, tokens)
        else:
            self._talk(line, tokens, kinds, is_clear)

    def _talk(self, line: PostLine, tokens: Tokens, kinds: set[str], is_clear: bool) -> None:
        """A sentence that is no order may still take one back, or hang a condition on it."""
        if "cancel" in kinds or ("reset" in kinds and not is_clear and self._book.entries):
            raise AmbiguousOrder("which-earlier")
        is_condition = "if" in kinds and (len(tokens) < 5 or tokens[0].meaning == "only")
        if self._batch and (is_condition or kinds - {"stop"} == {"not"}):
            raise AmbiguousOrder("if")
        # It may be a heading that we cannot read, so it ends the list.
        if not (is_clear and kinds & {"unit", "number"}):
            self._heading = Draft()
        if of_kind(tokens, *_WORTH_LISTING) or ("number" in kinds and "colon" not in kinds):
            self.passed_over.append((line, "talk"))

    def _note_change(self, line: PostLine, kinds: set[str], is_clear: bool) -> None:
        """Heed the words that say how what follows stands to earlier orders."""
        if is_clear and "reset" in kinds:
            self._begin(None)
            self._book.withdraw(self._book.entries, line)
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

    def _orders(self, line: PostLine, tokens: Tokens) -> None:
        if is_plain(tokens):
            self._require_own(tokens)
        kinds = [token.kind for token in tokens]
        if "cancel" in kinds:
            named = drafts(tokens, Draft()) or [Draft()]
            if len(named) > 1:
                raise AmbiguousOrder("tangled")
            if named[0] == Draft() or any(token.meaning for token in of_kind(tokens, "cancel")):
                raise AmbiguousOrder("which-earlier")
            self._book.withdraw([self._book.meant_by(named[0])], line)
        elif "swap" in kinds:
            self._swap(line, tokens, kinds.index("swap"))
        else:
            if "verb" in kinds:
                self._heading = Draft()
            elif "region" in kinds:
                self._heading = Draft(self._heading.verb)
            self._batch += [self._entry(line, draft) for draft in drafts(tokens, self._heading)]

    def _swap(self, line: PostLine, tokens: Tokens, at: int) -> None:
        new, old = tokens[:at], tokens[at + 1 :]
        if not of_kind(new, *GAME_WORDS):
            # The old order comes first, up to a comma or else the new one's verb.
            cuts = [n for n, token in enumerate(old) if n and token.kind in ("comma", "verb")]
            new, old = ([*new, *old[cuts[0] :]], old[: cuts[0]]) if cuts else ((), old)
        match drafts(new, Draft()), drafts(old, Draft()):
            case [wanted], [unwanted]:
                replaced = self._book.meant_by(unwanted)
                entry = self._entry(line, amended(wanted, replaced))
                self._book.withdraw([replaced], line)
                self._book.enter([entry], "also")
            case _:
                raise AmbiguousOrder("which-earlier")

    def _require_own(self, tokens: Tokens) -> None:
        """Another side may be named only as the owner of the region, and not as who acts."""
        owners = {self._war.owner[token.meaning] for token in of_kind(tokens, "region")}
        named = of_kind(tokens, "side", "verb")
        for token in of_kind(tokens, "side"):
            is_stray = token is named[0] or (owners and token.meaning not in owners)
            if token.meaning != self._side and is_stray:
                raise AmbiguousOrder("other-side", word=token.meaning)

    def _entry(self, line: PostLine, draft: Draft) -> Entry:
        order = order_from(draft, self._side, self._war) or Pass(self._side, self._war.phase)
        is_counted = draft.number is not None or order.do in ("build", "pass")
        return Entry(order.do, order, line, is_counted=is_counted)


def _phase_in(tokens: Tokens) -> Phase | None:
    return next((phase for token in tokens for phase in PHASES if phase == token.meaning), None)
