"""What a finding may rest on, and the solver's questions as a review asks them."""

from collections.abc import Container, Sequence
from fractions import Fraction
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CHINA, SCORING
from referee.twilight_struggle.events.registry import HARMLESS, HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.state import Table
from referee.words import side_name
from solver.deadline import Deadline
from solver.review.model import Finding, FindingKind, Ungraded
from solver.twilight_struggle.hindsight import DeducedHand, Hindsight
from solver.twilight_struggle.lines import every_roll, odds_of_every_roll
from solver.twilight_struggle.questions.survive import SurviveAnswer, with_each_hand
from solver.twilight_struggle.review.history import History, MadeMove
from solver.twilight_struggle.win.analysis import Analysis

# The work for each question. It is not a time, so every machine gives the same review.
MOST_NODES = 6000


class TwilightFinding(Finding):
    """A finding, with the turn and the action round of its move, and its gist as `brief`."""

    turn: int
    round: int
    brief: str

    @classmethod
    def at(cls, made: MadeMove, kind: FindingKind, brief: str, *more: str) -> "TwilightFinding":
        text, table = " ".join(filter(None, [brief, *more])), made.before
        return cls(made.number, made.move.by, kind, text, table.turn, table.round, brief)


class Evidence(Struct, frozen=True):
    """A game's history and what is known of the hands, on which other moves can be tried."""

    history: History
    hindsight: Hindsight
    deadline: Deadline

    def hand(self, made: MadeMove, side: Superpower | None = None) -> DeducedHand:
        """A side's before the move; or else the mover's."""
        return self.hindsight.hand(side or made.move.by, made.number - 1)

    def sees_opponents_hand(self, made: MadeMove) -> bool:
        enemy, seen = OPPONENT[made.move.by], self.hindsight.seen(made.number - 1)
        shown = sum(place == enemy for card, place in seen.items() if card != CHINA)
        return shown == self.hand(made, enemy).holds

    def instead(self, made: MadeMove, line: Sequence[do.Action]) -> Table | None:
        """The table after these moves in place of that one, if the referee allows them."""
        try:
            return GAME.replay(self._record(made, line))
        except Illegal:
            return None

    def chances(self, made: MadeMove, plays: int) -> Analysis:
        """The mover's chances of winning, on its own hand and nothing of the opponent's."""
        side = made.move.by
        record = GAME.seen_by(self._record(made), side)
        if (start := record.position) and (shown := start.hands.get(OPPONENT[side])):
            hands = start.hands | {OPPONENT[side]: [None] * len(shown)}
            record = replace(record, position=replace(start, hands=hands))
        known = self.hand(made).must_hold
        return Analysis(record, side, plays, self.deadline, known, most_nodes=MOST_NODES)

    def threats(self, made: MadeMove, plays: int) -> Analysis:
        """The chances of the mover's opponent, with all the cards that either surely held."""
        enemy = OPPONENT[made.move.by]
        return Analysis(
            self._record(made),
            enemy,
            plays,
            self.deadline,
            self.hand(made, enemy).must_hold,
            known_to_opponent=self.hand(made).must_hold,
            most_nodes=MOST_NODES,
        )

    def undecided(self, made: MadeMove, question: str) -> Ungraded:
        """For a search that gave up. Raises `OutOfTime` if that was for the time limit."""
        self.deadline.remaining()
        side, table = made.move.by, made.before
        when = f"in round {table.round} of turn {table.turn}"
        reason = f"whether the {side_name(side)} had {question} {when} takes too long a search"
        return Ungraded(made.number, side, reason)

    def survival(
        self, side: Superpower, made: MadeMove, verdicts: Container[str]
    ) -> SurviveAnswer | None:
        """An answer of `survive` before the move, if every hand that fits has such a verdict."""
        answers = with_each_hand(self._record(made), side, self.hand(made, side), self.deadline)
        first = next(answers, None)
        fits = first and first.verdict in verdicts and all(it.verdict in verdicts for it in answers)
        return first if fits else None

    def is_doomed_after(self, made: MadeMove, line: Sequence[do.Action]) -> bool:
        """Whether `survive` says "losing" after the line, with the unknown cards harmless ones."""
        hand, side = self.hand(made), made.move.by
        played = {move.card for move in line if isinstance(move, do.Play)}
        kept = [card for card in hand.must_hold if card not in played]
        spare = sorted(hand.may_hold, key=lambda card: card in SCORING or HAZARDS[card] != HARMLESS)
        hand = DeducedHand(len(kept) + hand.unknown, kept, spare[: hand.unknown + 1])
        answer = next(with_each_hand(self._record(made, line), side, hand, self.deadline), None)
        return answer is not None and answer.verdict == "losing"

    def _record(self, made: MadeMove, line: Sequence[do.Action] = ()) -> do.TwilightRecord:
        record = self.history.record
        moves = [*record.moves[: made.number - 1], *line]
        return replace(record, moves=moves, options=replace(record.options, outcomes="some"))


def chance_after(analysis: Analysis, move: do.Action) -> Fraction:
    """The chance that the move left, before its dice were rolled and with the best play after."""
    chances = (analysis.best(roll).chance for roll in every_roll(replace(move, then=None)))
    return sum(map(mul, odds_of_every_roll(move), chances), Fraction())
