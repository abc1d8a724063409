"""What the draws from the bag tell about the pieces that are not in it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy

from msgspec import Struct

from referee.deterrence import catalogue as rule
from referee.deterrence.components import (
    BOX,
    FIRST_PASS_ENDS,
    PIECES,
    Marks,
    Piece,
    a_piece,
    plural,
)
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT, pieces_left
from referee.rule import Rule
from solver.deterrence.model.conditions import (
    Condition,
    all_of,
    any_of,
    both,
    count,
    given,
    negate,
    split,
    terms_of,
)
from solver.deterrence.model.facts import Fact, Pieces


class Supply(Struct, frozen=True):
    """The bag as the box less the first `placed` pieces of the board, and less `gone`.

    So many `forgotten` pieces are gone too. Some of them were placed: those are in `perhaps`, under
    each kind that they would use up. The rest may have been anything, so they limit no kind.
    """

    placed: int
    gone: Mapping[Piece, int]
    forgotten: int = 0
    perhaps: Mapping[Piece, Sequence[int]] = {}

    def size(self) -> int:
        return sum(BOX.values()) - self.placed - sum(self.gone.values()) - self.forgotten

    def taken(self, kind: Piece) -> list[int]:
        """The pieces on the board that are missing from the bag if they are of that kind."""
        return [*range(self.placed), *self.perhaps.get(kind, ())]


class BagDraw(Struct, frozen=True):
    """A draw: from `everything` if the rejects had returned, else from `kept_out`."""

    drawn: Mapping[Piece, int]
    rejects_return: Condition
    everything: Supply
    kept_out: Supply


class Bag:
    """The bag through a record, where its content depends on pieces that were not seen."""

    _rejects_return: Condition

    def __init__(self, pieces: Pieces, in_treaties: list[Piece], *, has_history: bool) -> None:
        self.draws: list[BagDraw] = []
        self._pieces = pieces
        self._in_treaties = Counter(in_treaties)
        self._has_history = has_history
        self._constructions = 0
        self._start_pass()

    def box_facts(self) -> Iterator[Fact]:
        for kind in PIECES:
            yield from self._enough(self._everything(), kind, 0, 0, rule.BOX)

    def put_back(self, move: int, kind: Piece) -> Iterator[Fact]:
        yield from self._take(move, {kind: DRAWN}, rule.REDRAW)
        self._rejects_return = self._rejects_return_after(kind)

    def after_putting_back(self, kind: Piece) -> "Bag":
        """A copy, to be asked what it could give if three of that kind were put back."""
        then = copy(self)
        then._rejects_return = self._rejects_return_after(kind)
        return then

    def draw(self, move: int, drew: tuple[Piece, ...]) -> Iterator[Fact]:
        yield from self._take(move, Counter(drew), rule.DRAW)
        for kind in drew:
            self._drawn_at[kind].append(move)

    def forget(self, move: int, known: Sequence[Piece], kinds: Marks) -> Iterator[Fact]:
        """The draw had more than the `known`. The piece just placed was one, if of `kinds`."""
        self._forgotten += DRAWN - len(known)
        for kind in sorted(kinds):
            self._perhaps[kind] = (*self._perhaps.get(kind, ()), len(self._pieces.marks) - 1)
            if self._rejects_return is not False:
                yield from self._enough(
                    self._everything(), kind, known.count(kind), move, rule.DRAW
                )
            if self._rejects_return is not True:
                # What three that were put back have shown is no part of what follows.
                self._topics[kind] += self._most_needed[kind] > len(self._drawn_at[kind])
                self._most_needed[kind] = len(self._drawn_at[kind])
                yield from self._enough_this_pass(self._kept_out(), kind, 0, move, rule.DRAW)

    def upcoming(self) -> BagDraw:
        """The bag as the next draw will find it."""
        return BagDraw({}, self._rejects_return, self._everything(), self._kept_out())

    def can_give(self, drawn: Mapping[Piece, int]) -> Condition:
        return self._of_supply(
            lambda supply: all_of(self._holds(supply, *each) for each in drawn.items())
        )

    def may_hold_only(self, kind: Piece) -> Condition:
        return self._of_supply(lambda supply: self._holds(supply, kind, supply.size()))

    def may_give(self, kind: Piece) -> Condition:
        """Whether one can come in this round, if need be after the last three are put back."""
        if self._rejects_return is True or pieces_left(self._constructions) > FEW_LEFT:
            return self.can_give({kind: 1})
        alike = any_of(self.can_give({other: DRAWN}) for other in PIECES)
        return any_of(
            [self.can_give({kind: 1}), both(alike, self._holds(self._everything(), kind, 1))]
        )

    def suppose_last_put_back(self) -> Condition:
        """Take it that the last few pieces were drawn and put back. That needs them all alike."""
        left = pieces_left(self._constructions)
        alike = (
            any_of(self.can_give({kind: left}) for kind in PIECES) if left <= FEW_LEFT else False
        )
        self._rejects_return = True
        return alike

    def finish_construction(self) -> None:
        self._constructions += 1
        if self._constructions == FIRST_PASS_ENDS:
            self._start_pass()

    def _of_supply(self, claim: Callable[[Supply], Condition]) -> Condition:
        """A claim about the supply that the next draw comes from."""
        # Pieces that this hung on may have been shown since.
        rejects_return = given(self._pieces.marks, self._rejects_return)
        returned = both(rejects_return, claim(self._everything()))
        return any_of([returned, both(negate(rejects_return), claim(self._kept_out()))])

    def _rejects_return_after(self, put_back: Piece) -> Condition:
        if (left := pieces_left(self._constructions)) > FEW_LEFT:
            return self._rejects_return
        all_alike = left == DRAWN or self._holds(self._kept_out(), put_back, left)
        return any_of([self._rejects_return, all_alike])

    def _start_pass(self) -> None:
        self._placed_before_pass = len(self._pieces.marks)
        self._drawn_at: dict[Piece, list[int]] = {kind: [] for kind in PIECES}
        self._most_needed: Counter[Piece] = Counter()
        self._topics: Counter[Piece] = Counter()
        self._forgotten = 0
        self._perhaps: dict[Piece, tuple[int, ...]] = {}
        self._rejects_return = not self._has_history

    def _everything(self) -> Supply:
        return Supply(len(self._pieces.marks), self._in_treaties)

    def _kept_out(self) -> Supply:
        drawn = {kind: len(moves) for kind, moves in self._drawn_at.items()}
        return Supply(self._placed_before_pass, drawn, self._forgotten, self._perhaps.copy())

    def _take(self, move: int, drawn: Mapping[Piece, int], broken: Rule) -> Iterator[Fact]:
        everything, kept_out = self._everything(), self._kept_out()
        self.draws.append(BagDraw(drawn, self._rejects_return, everything, kept_out))
        for kind, number in drawn.items():
            if self._rejects_return is not False:
                yield from self._enough(everything, kind, number, move, broken)
            needed = kept_out.gone[kind] + number
            if self._rejects_return is not True and needed > self._most_needed[kind]:
                self._most_needed[kind] = needed
                yield from self._enough_this_pass(kept_out, kind, number, move, broken)

    def _enough_this_pass(
        self, supply: Supply, kind: Piece, number: int, move: int, broken: Rule
    ) -> Iterator[Fact]:
        for fact in self._enough(supply, kind, number, move, broken):
            also = (*fact.also, *self._drawn_at[kind])
            if self._rejects_return is False:
                topic = supply.placed, kind, self._topics[kind]
                yield Fact(fact.condition, fact.text, move, broken, also, topic=topic)
            else:
                text = f"{fact.text} (Unless the last six in the bag were alike.)"
                yield Fact(any_of([self._rejects_return, fact.condition]), text, move, broken, also)

    def _enough(
        self, supply: Supply, kind: Piece, number: int, move: int, broken: Rule
    ) -> Iterator[Fact]:
        condition = self._holds(supply, kind, number)
        if condition is True:
            return
        pieces = self._pieces
        known = [piece for piece in supply.taken(kind) if pieces.marks[piece] == {kind}]
        _, candidates = split(terms_of(supply.taken(kind), kind), pieces.marks)
        seen = len(known) + supply.gone.get(kind, 0) + number
        text = _word_limit(pieces.name(piece for piece, _ in candidates), kind, seen)
        yield Fact(condition, text, move, broken, tuple(pieces.known_from[p] for p in known))

    def _holds(self, supply: Supply, kind: Piece, number: int) -> Condition:
        most_placed = BOX[kind] - supply.gone.get(kind, 0) - number
        return count(terms_of(supply.taken(kind), kind), most_placed.__ge__, self._pieces.marks)


def _word_limit(spaces: str, kind: Piece, seen: int) -> str:
    box, spare = BOX[kind], BOX[kind] - seen
    if spare < 0:
        return f"The box holds only {box} {plural(kind)}, but {seen} have been seen."
    if spare == 0:
        return f"{spaces} cannot be {a_piece(kind)}: all {box} have been seen elsewhere."
    kinds = a_piece(kind) if spare == 1 else plural(kind)
    return (
        f"At most {spare} of {spaces} can be {kinds}: {seen} of the {box} have been seen elsewhere."
    )
