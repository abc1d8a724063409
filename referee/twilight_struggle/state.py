"""The table in a game of Twilight Struggle, and the few ways in which its markers move."""

from collections.abc import Callable, Iterable
from typing import Literal, NoReturn

from referee.errors import Illegal
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.rule import Rule
from referee.state import PendingDecision, State, Trace
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import tracks
from referee.twilight_struggle.asks import Ask, Objection, Script
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.countries import COUNTRIES, REGIONS, STABILITY, Country, Region
from referee.twilight_struggle.deck import Deck
from referee.twilight_struggle.narration import in_words, rule_behind
from referee.twilight_struggle.outcomes import (
    AnyOutcome,
    DefconLevel,
    Effect,
    Influence,
    MilitaryOps,
    Points,
    SideOrNone,
)
from referee.twilight_struggle.record import Options
from referee.verdict import Result
from referee.words import sentence, side_name

Phase = Literal["headline", "action-round", "end-of-turn", "final-scoring"]


class Ended(Exception):
    """The game has ended in the middle of whatever the rules were doing."""


def _tell_nobody(_phase: Phase) -> None:
    pass


class Table(State):
    """The state of a game. `script` is the rest of it, paused at the decision `ask`."""

    script: Script
    ask: Ask

    def __init__(self, options: Options, trace: Trace | None) -> None:
        super().__init__(SUPERPOWERS, trace)
        self.options = options
        self.turn = 1
        self.round = 0
        self.phasing: Superpower = "ussr"
        self.defcon = tracks.PEACE
        self.usa_lead = 0
        self.influence = {side: dict.fromkeys(COUNTRIES, 0) for side in SUPERPOWERS}
        self.footholds = self.influence
        self.military_ops = dict.fromkeys(SUPERPOWERS, 0)
        self.space = dict.fromkeys(SUPERPOWERS, 0)
        self.space_attempts = dict.fromkeys(SUPERPOWERS, 0)
        self.china_holder: Superpower = "ussr"
        self.china_face_up = True
        self.deck = Deck(optional_cards=options.optional_cards)
        # Each lasting event in play, with the side or sides whose event it was.
        self.effects: dict[Card, tuple[Superpower, ...]] = {}
        # The regions that Chernobyl may have closed: one, unless the choice was not seen.
        self.chernobyl: tuple[Region, ...] = REGIONS
        self.oil_round = False
        self.has_unspent_ops = False
        self.fell_to_defcon_2 = False
        # Whether the round under way is the one that We Will Bury You waits for.
        self.is_burial_due = False
        self.events_under_way: tuple[Card, ...] = ()
        # The opponent's event that follows the Ops now being spent.
        self.event_to_come: Card | None = None
        self.waiting_headlines: dict[Superpower, Card] = {}
        # Between two turns, the scoring cards that each side may have kept unseen.
        self.may_have_held: dict[Superpower, list[Card]] | None = None
        # What the last move brought about. A complete record has to state the first list only.
        self.outcomes: list[AnyOutcome] = []
        self.mentions: list[AnyOutcome] = []
        # The last VP for Military Ops. Older logs leave them out, along with the end of the turn.
        self.penalty: AnyOutcome | None = None
        # What the final scoring has decided, while a last discard may still follow.
        self.final_result: Result | None = None
        # The reader of a log plays a foul as it stands, for the referee to find in the record.
        self.overlooks_fouls = False
        self.fouls_overlooked = 0
        # Told as each phase ends, since one move can end a round, end the turn and deal again.
        self.after_phase: Callable[[Phase], None] = _tell_nobody

    def turn_reached(self) -> int | None:
        return None if "turn" in self.unknown else self.turn

    def pending(self) -> PendingDecision:
        return PendingDecision((self.ask.side,) if self.ask.side else SUPERPOWERS, self.ask.task)

    def copy(self) -> "Table":
        """A copy on which to try an operation, as if a round began. It shares the cards."""
        other = object.__new__(Table)
        other.__dict__ = self.__dict__.copy()
        other.influence = {side: points.copy() for side, points in self.influence.items()}
        other.military_ops, other.effects = dict(self.military_ops), dict(self.effects)
        other.space, other.space_attempts = dict(self.space), dict(self.space_attempts)
        other.outcomes, other.mentions, other.notes, other.trace = [], [], [], None
        other.events_under_way, other.event_to_come = (), None
        other.after_phase = _tell_nobody
        other.fix_reach()
        return other

    def snapshot(self) -> "Table":
        """A copy with cards of its own, to be taken as a round begins."""
        other = self.copy()
        other.deck, other.waiting_headlines = self.deck.copy(), {}
        vars(other).pop("script", None)  # It would keep the first table alive.
        return other

    def uphold(self, objection: Objection | None) -> None:
        """Refuse the move, if there is an objection to it."""
        if objection is None:
            return
        if objection.is_impossible:
            raise Illegal(objection.rule, objection.sentence())
        self.foul(objection.rule, objection.sentence())

    def refuse(self, illegal: Illegal) -> None:
        if self.overlooks_fouls:
            self.fouls_overlooked += 1
        else:
            super().refuse(illegal)

    def explain(self, rule: Rule, text: str) -> None:
        if self.result is None or not self.events_under_way:
            super().explain(rule, text)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def report(self, outcome: AnyOutcome) -> None:
        if self.result is not None:
            self.mention(outcome)
            return
        self.outcomes.append(outcome)
        if self.trace is not None and (cited := rule_behind(outcome, self.trace.steps)):
            self.explain(cited, sentence(in_words(outcome)))

    def mention(self, outcome: AnyOutcome) -> None:
        """Report what a record may state, but loses nothing by leaving out."""
        self.mentions.append(outcome)

    def listing(self) -> "Table":
        """The table, when its map is read only to list where an event's choice may go.

        A search tells those readings from the others, since they do not bear on what follows.
        """
        return self

    def controls(self, side: Superpower, country: Country) -> bool:
        influence = self.influence
        return influence[side][country] - influence[OPPONENT[side]][country] >= STABILITY[country]

    def controlled(self, side: Superpower, countries: Iterable[Country]) -> list[Country]:
        own, enemy = self.influence[side], self.influence[OPPONENT[side]]
        return [each for each in countries if own[each] - enemy[each] >= STABILITY[each]]

    def lead(self, side: Superpower) -> int:
        return self.usa_lead if side == "usa" else -self.usa_lead

    def has_ability(self, side: Superpower, box: int) -> bool:
        return self.space[side] >= box > self.space[OPPONENT[side]]

    def suffers(self, side: Superpower, card: Card) -> bool:
        """Whether the opponent has this event in play."""
        return OPPONENT[side] in self.effects.get(card, ())

    def rounds(self, side: Superpower) -> int:
        if (self.oil_round and side == "usa") or self.has_ability(side, tracks.EIGHT_ROUNDS):
            return tracks.MOST_ROUNDS
        return tracks.usual_rounds(self.turn)

    def fix_reach(self) -> None:
        self.footholds = {
            "ussr": self.influence["ussr"].copy(),
            "usa": self.influence["usa"].copy(),
        }

    def shift(self, side: Superpower, country: Country, change: int) -> None:
        """Add influence, or take away as much of it as there is."""
        influence = self.influence
        change = max(change, -influence[side][country])
        if change:
            influence[side][country] += change
            usa, ussr = influence["usa"][country], influence["ussr"][country]
            self.report(Influence(country, side, change, usa, ussr))

    def award(self, side: Superpower, points: int, *, can_win: bool = True) -> None:
        """Give a side VP, or its opponent if they are negative."""
        if points < 0:
            side, points = OPPONENT[side], -points
        outcome = self.score_after(side, points)
        if not points or self.result is not None:
            self.mention(outcome)
            return
        self.report(outcome)
        self.usa_lead += points if side == "usa" else -points
        if can_win and abs(self.usa_lead) >= tracks.WINNING_LEAD:
            self._conclude(self._result_on_points("victory-points"))

    def score_after(self, side: Superpower, points: int) -> Points:
        lead = self.lead(side) + points
        leader: SideOrNone = side if lead > 0 else OPPONENT[side] if lead else "none"
        return Points(side if points else "none", points, leader, abs(lead))

    def leader(self) -> SideOrNone:
        return "usa" if self.usa_lead > 0 else "ussr" if self.usa_lead else "none"

    def set_defcon(self, level: int) -> None:
        level = max(1, min(level, tracks.PEACE))
        if level == self.defcon:
            return
        self.report(DefconLevel(level, level > self.defcon))
        if self.result is not None:
            return
        self.defcon = level
        self.fell_to_defcon_2 |= level == 2
        if level == 1:
            loser = side_name(self.phasing)
            self.explain(rule.DEFCON, f"The {loser} is the phasing side, so it loses at DEFCON 1.")
            self._conclude(Result("win", (OPPONENT[self.phasing],), "defcon"))

    def earn_military_ops(self, side: Superpower, ops: int) -> None:
        level = min(self.military_ops[side] + ops, tracks.MOST_MILITARY_OPS)
        self.report(MilitaryOps(side, level))
        if self.result is None:
            self.military_ops[side] = level

    def begin_effect(self, card: Card, side: Superpower) -> None:
        self.effects[card] = (*self.effects.get(card, ()), side)
        self.mention(Effect(card, True))

    def end_effect(self, card: Card) -> None:
        for _ in self.effects.pop(card, ()):
            self.mention(Effect(card, False))

    def end(self, winner: Superpower, ended_by: str) -> NoReturn:
        self.result = self.result or Result("win", (winner,), ended_by)
        raise Ended

    def end_on_points(self, ended_by: str) -> NoReturn:
        self.result = self.result or self._result_on_points(ended_by)
        raise Ended

    def _conclude(self, result: Result) -> None:
        """Fix the result, after which no track moves.

        An event still runs to its next decision, only to mention what a log may print of it.
        """
        self.result = result
        if not self.events_under_way:
            raise Ended

    def _result_on_points(self, ended_by: str) -> Result:
        score: dict[str, int] = {side: max(0, self.lead(side)) for side in SUPERPOWERS}
        leader = self.leader()
        if leader == "none":
            self.explain(rule.VICTORY, "The score is level, so the game is a draw.")
            return Result("draw", (), ended_by, score)
        self.explain(rule.VICTORY, f"The {side_name(leader)} wins, {score[leader]} VP ahead.")
        return Result("win", (leader,), ended_by, score)
