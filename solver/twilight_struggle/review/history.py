"""One replay of a game, kept for its review: the moves, the timeline and its biggest swings."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from operator import neg
from typing import Self

from msgspec import Struct

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import REGIONS, Area, Region
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.outcomes import AnyOutcome
from referee.twilight_struggle.record import Action, Escape, Headline, Play, Timed, TwilightRecord
from referee.twilight_struggle.rules.turn import shortfall
from referee.twilight_struggle.state import Phase, Table
from referee.twilight_struggle.tracks import LAST_TURN
from solver.twilight_struggle.questions.score import SCORED, region_score

Gains = Mapping[Superpower, float]


class MadeMove(Struct, frozen=True):
    """A move, the table `before` it, and what it brought about. Its deck is the final one."""

    number: int
    move: Action
    before: Table
    outcomes: list[AnyOutcome]

    @property
    def ends_the_turn(self) -> bool:
        """Whether its action round is the turn's last, as things stood."""
        table = self.before
        last = max((table.rounds(side), side == "usa") for side in SUPERPOWERS)
        return (table.round, table.phasing == "usa") >= last

    @property
    def ends_the_game(self) -> bool:
        return self.before.turn == LAST_TURN and self.ends_the_turn


class TimelineRow(Struct, frozen=True):
    """The game after a phase. `lead`, its `change` and the `regions` are positive for the USA.

    `shortfall` is what each side's Military Ops would cost it, and `europe` who controls that.
    `winning_chance` is the engine's estimate for the USA.
    """

    move: int
    turn: int
    round: int
    phase: Phase
    by: Superpower | None
    cards: list[Card]
    lead: int
    change: int
    defcon: int
    shortfall: dict[Superpower, int]
    regions: dict[Area, int]
    europe: Superpower | None
    winning_chance: float | None = None


class ChanceSwing(Struct, frozen=True):
    """How a side's winning chance got from `start` to `end`, by the engine's estimate.

    `dice`, `cards` and `decisions` are those of both sides, and add up to the change.
    """

    side: Superpower
    start: float
    end: float
    dice: float
    cards: float
    decisions: float
    own_dice: float
    own_cards: float

    @classmethod
    def of(cls, side: Superpower, start: float, end: float, dice: Gains, cards: Gains) -> Self:
        """From what each side's dice and cards did to the USA's chance."""
        luck = sum(dice.values()), sum(cards.values())
        changes = *luck, end - start - sum(luck), dice[side], cards[side]
        if side == "ussr":
            return cls(side, *(round(it, 3) for it in (1 - start, 1 - end, *map(neg, changes))))
        return cls(side, *(round(it, 3) for it in (start, end, *changes)))


class History:
    """A game's moves and timeline, up to a move that rests on an unseen die or choice."""

    def __init__(self, record: TwilightRecord) -> None:
        self.record = record
        self.table = table = GAME.start(record)
        self.made: list[MadeMove] = []
        self.timeline: list[TimelineRow] = []
        self.moves = 0
        self._lead = table.usa_lead
        self._cards: list[Card] = []
        table.after_phase = self._add_row
        for number, move in enumerate(record.moves, 1):
            if isinstance(move, Action) and table.ask.topic == "unseen":
                break
            before = table.copy()
            before.waiting_headlines = dict(table.waiting_headlines)
            if isinstance(move, Headline | Play | Escape):
                self._cards.append(move.card)
            GAME.play(table, [move])
            if table.needs_search:
                break
            self.moves = number
            if isinstance(move, Action):
                self.made.append(MadeMove(number, move, before, table.outcomes + table.mentions))
        self._add_last_row()
        (self.result,) = GAME.endings(table)
        # A log often stops at a Wargames that wins, without a line for its choice.
        progress = self.result.progress
        self.winner = progress.wargames if progress else self.result.winner
        # The moves at which a side chose its card, or sat out a round.
        self.choices = [
            made
            for made in self.made
            if made.before.ask.topic in ("headline", "round") and isinstance(made.move, Timed)
        ]
        # The same, but a headline phase has only its first.
        self.openings = [made for made in self.choices if not made.before.waiting_headlines]

    @property
    def is_between_plays(self) -> bool:
        """Whether the record stops with no play under way, as it does when the game is over."""
        table = self.table
        is_due = table.ask.topic in ("headline", "round") and not table.waiting_headlines
        return is_due or bool(table.result or table.final_result)

    @cached_property
    def rounds(self) -> list[list[MadeMove]]:
        """The moves of each action round, from the card on."""
        found: list[list[MadeMove]] = []
        starts = {made.number for made in self.choices}
        for made in self.made:
            if made.number in starts:
                found.append([made])
            elif found and made.before.may_have_held is None:
                found[-1].append(made)
        return [moves for moves in found if moves[0].before.round]

    def _add_last_row(self) -> None:
        """For a phase that the end of the game or of the record cuts short."""
        last = self.timeline[-1] if self.timeline else None
        if last and (last.turn, last.phase) == (LAST_TURN, "end-of-turn"):
            if self.table.usa_lead != last.lead:
                self._add_row("final-scoring")
        elif self._cards or self.table.usa_lead != self._lead:
            self._add_row("action-round" if self.table.round else "headline")

    def _add_row(self, phase: Phase) -> None:
        table = self.table
        regions = {area: region_score(table, area) for area in SCORED}
        europe = regions["europe"]
        levels: dict[Superpower, str] = {"usa": europe.usa.level, "ussr": europe.ussr.level}
        self.timeline.append(
            TimelineRow(
                move=table.move,
                turn=table.turn,
                round=table.round,
                phase=phase,
                by=table.phasing if phase == "action-round" else None,
                cards=self._cards,
                lead=table.usa_lead,
                change=table.usa_lead - self._lead,
                defcon=table.defcon,
                shortfall={side: shortfall(table, side) for side in SUPERPOWERS},
                regions={area: found.net for area, found in regions.items()},
                europe=next((side for side in levels if levels[side] == "control"), None),
            )
        )
        self._lead, self._cards = table.usa_lead, []


def own_choices(moves: list[MadeMove]) -> list[MadeMove]:
    """The moves of a round that its player chose, and that no unseen card had a part in."""
    topics = ("round", "use", "ops", "realignment", "influence", "war", "option", "defcon")
    return [it for it in moves if it.move.by == moves[0].move.by and it.before.ask.topic in topics]


MOST_SWINGS = 5
LEAST_SWING = 3


class Swing(Struct, frozen=True):
    """A `row` of the timeline, from 0, and its change in VP or in what a `region` would score."""

    row: int
    move: int
    vp: int
    region: Region | None = None


def vp_swings(timeline: list[TimelineRow]) -> list[Swing]:
    """Final scoring only counts up what was on the map."""
    rows = enumerate(timeline)
    return _biggest([Swing(at, r.move, r.change) for at, r in rows if r.phase != "final-scoring"])


def map_swings(timeline: list[TimelineRow]) -> list[Swing]:
    """Control of Europe has no worth in VP, so it is left out."""
    return _biggest(
        [
            Swing(at, row.move, row.regions[region] - last.regions[region], region)
            for at, (last, row) in enumerate(pairwise(timeline), 1)
            for region in REGIONS
            if region != "europe" or not (last.europe or row.europe)
        ]
    )


def _biggest(swings: list[Swing]) -> list[Swing]:
    large = [swing for swing in swings if abs(swing.vp) >= LEAST_SWING]
    biggest = sorted(large, key=lambda swing: -abs(swing.vp))[:MOST_SWINGS]
    return [swing for swing in large if swing in biggest]
