"""A moment of a game as one side knows it, in the form that the engine plays on from."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from referee.errors import WrongMoment
from referee.play import CHANCE
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import Card, card_name
from referee.twilight_struggle.countries import REGIONS, area_name
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.moves import due
from referee.twilight_struggle.steps import Step
from referee.words import counted, listed, side_name
from solver.twilight_struggle.hindsight import DeducedHand


class Standpoint(NamedTuple):
    """The `view` has none of the opponent's secrets. `hand` tells more of the side's own."""

    view: Branch
    side: Superpower
    hand: DeducedHand | None = None
    assumed: Sequence[str] = ()

    @classmethod
    def at_end_of(
        cls, record: do.TwilightRecord, side: Superpower, hand: DeducedHand | None = None
    ) -> Self:
        whole = Branch(GAME, named := playable(record))
        if whole.table.ask.topic == "unseen":
            raise WrongMoment("the record breaks off inside a move; ask about an earlier point")
        own = GAME.seen_by(TwilightPlay(whole, deals=False).record_for(side), side)
        assumed = []
        is_guessed = (named.moves, named.position) != (record.moves, record.position)
        if is_guessed and "chernobyl" in whole.table.effects:
            region = area_name(whole.table.chernobyl[0])
            assumed.append(f"Chernobyl's region is not on record, and is taken to be {region}.")
        return cls(Branch(GAME, own), side, hand, assumed)

    @property
    def sure_cards(self) -> Collection[Card]:
        shown = self.view.table.deck.hands[self.side].known
        return shown.union(self.hand.must_hold if self.hand else ())

    def is_to_choose(self, begun: Sequence[Step] = ()) -> bool:
        ask = self.view.table.ask
        if ask.picker == CHANCE or ask.topic in ("contest", "reveal", "sift"):
            return bool(begun)
        return (ask.picker or ask.side) in (self.side, None)

    def why_no_choice(self) -> str:
        return f"the {side_name(self.side)} has no choice to make now: {due(self.view.table.ask)}"

    def notes(self) -> Iterator[str]:
        deck, name = self.view.table.deck, side_name(self.side)
        yield from self.assumed
        if unseen := len(deck.hands[self.side]) - len(self.sure_cards):
            known = listed(map(card_name, sorted(self.sure_cards))) or "none of its cards"
            yield (
                f"Of the {name}'s hand, the record shows {known}. Its "
                f"{counted(unseen, 'unseen card is', 'unseen cards are')} dealt at random, and no "
                "plan plays one."
            )
        if deck.size is None:
            enemy = side_name(OPPONENT[self.side])
            yield f"The discards are not given, so the {enemy} may be dealt any card not in sight."


def playable(record: do.TwilightRecord) -> do.TwilightRecord:
    """The record as the engine plays on from it. Its outcomes need not be stated.

    Where Chernobyl's region is not on record, it is the first that the USSR then left alone.
    """
    record = replace(record, result=None, options=replace(record.options, outcomes="some"))
    moves, table = list(record.moves), GAME.start(record)
    unnamed = None
    for at, move in enumerate(record.moves):
        if table.ask.card == "chernobyl" and isinstance(move, do.Choose) and not move.option:
            unnamed = at
        GAME.play(table, [move])
        if table.needs_search:
            break
        if unnamed is not None and "chernobyl" in table.effects:
            moves[unnamed] = do.Choose("usa", table.chernobyl[0])
    if (start := record.position) and "chernobyl" in start.effects.get("usa", ()):
        left_alone = table.chernobyl if table.turn == start.turn else REGIONS
        record = replace(
            record, position=replace(start, chernobyl=start.chernobyl or left_alone[0])
        )
    return replace(record, moves=moves)
