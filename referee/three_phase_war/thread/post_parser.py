"""One post of a player: which of its sentences are orders, and which change earlier ones."""

from collections.abc import Sequence

from referee.three_phase_war.components import PHASES, Phase
from referee.three_phase_war.record import Pass
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.grammar import AmbiguousOrder, Draft, drafts, order_from
from referee.three_phase_war.thread.markup import Line
from referee.three_phase_war.thread.order_book import Entry, OrderBook, amended
from referee.three_phase_war.thread.sentences import (
    GAME_WORDS,
    Sentence,
    Tokens,
    is_plain,
    is_talk,
    may_be_order,
    may_count,
    of_kind,
)

_PARTS = ("verb", "region", "number", "unit", "asset")
_WORTH_LISTING = (*GAME_WORDS, "fix", "vague", "all", "near-region")


class PostParser:
    """A parser that enters one post in its side's order book.

    `passed_over` has the lines that speak of the game and are no orders, each with the reason.
    """

    def __init__(self, book: OrderBook, side: str, war: War) -> None:
        self._book, self._side, self._war = book, side, war
        self.passed_over: list[tuple[Line, str]] = []
        self.resignation: Line | None = None
        self._batch: list[Entry] = []
        self._mode: str | None = None
        self._heading = Draft()
        self._phase = war.phase
        # A line such as "For example:", on which all that follows may depend.
        self._lead_in: Line | None = None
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

    def _sentence(self, line: Line, tokens: Tokens) -> None:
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

    def _talk(self, line: Line, tokens: Tokens, kinds: set[str], is_clear: bool) -> None:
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

    def _note_change(self, line: Line, kinds: set[str], is_clear: bool) -> None:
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

    def _orders(self, line: Line, tokens: Tokens) -> None:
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

    def _swap(self, line: Line, tokens: Tokens, at: int) -> None:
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

    def _entry(self, line: Line, draft: Draft) -> Entry:
        order = order_from(draft, self._side, self._war) or Pass(self._side, self._war.phase)
        is_counted = draft.number is not None or order.do in ("build", "pass")
        return Entry(order.do, order, line, is_counted=is_counted)


def _phase_in(tokens: Tokens) -> Phase | None:
    return next((phase for token in tokens for phase in PHASES if phase == token.meaning), None)
