"""Twilight Struggle step by step."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self, cast

from msgspec import json
from msgspec.structs import replace

from referee.game import Game
from referee.play import CHANCE, PartialMove, Play
from referee.reading.tidy import read_as
from referee.record import OPPONENT, Action, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.following import steps_towards
from referee.twilight_struggle.legal import Stepping, deal, next_move
from referee.twilight_struggle.refusals import why_not
from referee.twilight_struggle.rules.coup import CRISIS, ways_to_lift
from referee.twilight_struggle.rules.hands import HELD
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import Step
from referee.twilight_struggle.tracks import SEES_HEADLINE


class TwilightPlay(Play[Step]):
    """A branch of a game, and the steps of the move that is begun on it.

    If it `deals`, chance deals each card as soon as it is drawn. If not, unseen cards stay unseen,
    and a side is offered every card that it may hold.
    """

    _offer: Sequence[Step]

    def __init__(self, branch: Branch, *, deals: bool = True) -> None:
        """Raises `ValueError` if the record breaks off within a move."""
        if branch.table.ask.topic == "unseen" and branch.table.result is None:
            raise ValueError(f"{_UNKNOWNS}: it lacks a die, a target or a choice")
        self.branch = branch
        self.deals = deals
        self._begin_move()

    @property
    def table(self) -> Table:
        """The table after the finished moves."""
        return self.branch.table

    def legal(self) -> Sequence[Step]:
        return self._offer

    def odds(self) -> Mapping[Step, int]:
        return Counter(self._offer)

    def apply(self, action: Step) -> None:
        moves: Sequence[do.TwilightMove]
        if isinstance(action, steps.Lift):
            moves = [do.Lift(cast("Superpower", self.to_act), action.country)]
        else:
            try:
                self.to_act, self._offer = self._stepping.send(action)
            except StopIteration as finished:
                moves = finished.value if isinstance(finished.value, list) else [finished.value]
            else:
                self.begun.append(action)
                return
        for move in moves:
            self.branch.make(move)
        self._begin_move()

    def objection(self, action: Action) -> str | None:
        if self.to_act is None or self.to_act == CHANCE:
            return None
        return why_not(self.table, self.to_act, self.begun, action)

    def read_action(self, move: Mapping[str, Any]) -> Step:
        return _step_written(json.encode(dict(move)))

    def partial_move(self) -> PartialMove:
        is_begun = self.begun and self.to_act != CHANCE
        return {"begun": tuple(map(steps.key_of, self.begun))} if is_begun else {}

    def steps_to(self, move: Mapping[str, Any]) -> list[Step]:
        by = self.table.ask.side or self.to_act
        return self.copy().follow(
            read_as(cast("type[do.Action]", do.TwilightMove), {**move, "by": by})
        )

    def follow(self, move: do.Action) -> list[Step]:
        """Take the side's steps towards the move, up to any die, and as far as they are open."""
        wanted, taken = steps_towards(move), list[Step]()
        for step in self.begun:
            if step in wanted:
                wanted.remove(step)
        while open_ := next(filter(self._offer.__contains__, wanted), None):
            wanted.remove(open_)
            taken.append(open_)
            self.apply(open_)
            if not self.begun:
                break
        return taken

    def copy(self) -> Self:
        other = type(self)(self.branch.copy(), deals=self.deals)
        for step in self.begun:
            other.apply(step)
        return other

    def record(self) -> do.TwilightRecord:
        return self.branch.record()

    def record_for(self, side: Superpower) -> do.TwilightRecord:
        record, table, enemy = self.record(), self.table, OPPONENT[side]
        if (position := record.position) and (hand := position.hands.get(enemy)):
            hands = position.hands | {enemy: [None] * len(hand)}
            record = replace(record, position=replace(position, hands=hands))
        is_face_down = table.ask.topic == "headline" and enemy in table.waiting_headlines
        if is_face_down and not table.has_ability(side, SEES_HEADLINE):
            last = max(i for i, move in enumerate(record.moves) if isinstance(move, do.Headline))
            del record.moves[last]
        elif table.result and table.result.ended_by == HELD:
            # The hand is shown. Without it, the rules go on to outcomes that never came.
            record.moves.extend(
                do.Hold(enemy, card) for card in table.deck.known_among(enemy, SCORING)[:1]
            )
            record = replace(record, options=replace(record.options, outcomes="some"))
        return record

    def _begin_move(self) -> None:
        table = self.branch.table
        # The steps taken towards the next move.
        self.begun: list[Step] = []
        self._offer = ()
        if table.result or table.final_result:
            self.to_act = None
            return
        self._stepping: Stepping[do.Action | list[do.Hand]] = (
            deal(table.deck) if self.deals and table.deck.has_hidden_cards() else next_move(table)
        )
        actor, self._offer = next(self._stepping)
        self.to_act = actor
        if CRISIS in table.effects and actor != CHANCE and table.suffers(actor, CRISIS):
            self._offer = [*self._offer, *map(steps.Lift, ways_to_lift(table, actor))]


@lru_cache(maxsize=2048)
def _step_written(written: bytes) -> Step:
    """A hosted game reads its hundreds of steps again at every tap."""
    return read_as(cast("type[Step]", Step), json.decode(written))


_UNKNOWNS = "a match knows every secret, but this record has unknowns"


def resume(game: Game[do.TwilightRecord, Table], record: do.TwilightRecord) -> TwilightPlay:
    """The play at the end of a record, in which only the cards just drawn may still be unseen."""
    branch = Branch(game, replace(record, viewer=None))
    table = branch.table
    if table.deck.has_hidden_cards() and not (table.result or table.final_result):
        actions = [i for i, move in enumerate(record.moves) if isinstance(move, do.Action)]
        is_just_drawn = (
            not game.replay(record, actions[-1]).deck.has_hidden_cards()
            if actions
            else record.setup is not None
        )
        if record.viewer or not is_just_drawn:
            raise ValueError(f'{_UNKNOWNS}: write down each side\'s cards with a "hand" move')
    if "chernobyl" in table.effects and len(table.chernobyl) > 1 and table.ask.card != "chernobyl":
        raise ValueError(f"{_UNKNOWNS}: it does not name Chernobyl's region")
    return TwilightPlay(branch)
