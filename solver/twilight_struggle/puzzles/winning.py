"""The puzzles of the one play that wins, and of the one with the best chance."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.record import SUPERPOWERS, Puzzle, superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import tracks
from referee.twilight_struggle.cards import CARDS, card_name
from referee.twilight_struggle.countries import (
    COUNTRIES,
    REGION_OF,
    Region,
    area_name,
    country_name,
)
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.rules.moves import due
from referee.verdict import Result
from referee.words import counted, describe_end, describe_result, listed, percent, side_name
from solver.deadline import Deadline
from solver.puzzles.kind import PuzzleKind, Refutation
from solver.twilight_struggle.hindsight import Hindsight
from solver.twilight_struggle.puzzles.answers import (
    Answers,
    Line,
    Outcome,
    Part,
    Parts,
    is_unrolled,
)
from solver.twilight_struggle.puzzles.plays import obvious_plays, read_play, typed_play
from solver.twilight_struggle.puzzles.positions import (
    as_puzzle,
    beside_the_board,
    lead_to_win_by_placing,
    rounds_of,
    simulated_rounds,
    table_to_play,
    to_play,
    with_lead,
)
from solver.twilight_struggle.review.evidence import Evidence
from solver.twilight_struggle.review.history import History
from solver.twilight_struggle.review.missed_wins import missed_wins
from solver.twilight_struggle.win.analysis import ALMOST_SURE
from solver.twilight_struggle.win.bounds import NEVER
from solver.twilight_struggle.win.node import Node


class BestPlay(PuzzleKind[TwilightRecord]):
    """A puzzle whose answer is one play, up to its first die or choice of the opponent."""

    how_to_type = (
        'Answer with the play, without dice, as in "play Fidel; place 1 in Iran, 1 in Iraq", '
        '"play Fidel; coup Iran" or "play Junta; event; place 2 in Chile; pass".'
    )
    most_solutions = 5
    is_found_in_games = True
    thresholds = (3, 5)
    # By how many VP the best placement falls short, in the positions that are mined.
    shortfalls: ClassVar[tuple[int, ...]]
    # An answer's chance is `above` this. An obvious play falls short by more than the `margin`.
    above: ClassVar[Fraction] = NEVER
    margin: ClassVar[Fraction] = NEVER
    # What is said of a play that may win but is not the answer, and of all that lack a part.
    not_enough: ClassVar[str]
    without_it: ClassVar[str]
    rounds_of_a_game = staticmethod(simulated_rounds)

    def __init__(self, record: TwilightRecord, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        _, self._side = table_to_play(record, "win", "round")
        self._puzzle = record.puzzle or Puzzle(self.kind)
        self._plays = self._puzzle.plays or 1
        self._seen = replace(self.shown(), result=None)
        self._answers = Answers(self._seen, self._side, self._plays, deadline, self.above)

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[TwilightRecord]:
        """Random play seldom ends close, so the score is set to make the last play matter."""
        for last in cls.rounds_of_a_game(rng)[-1:]:
            # An event that brings in another card is slow to search, at every attempt.
            if any(card and HAZARDS[card].other_card for card in last.hands[last.to_move] or ()):
                continue
            if (lead := lead_to_win_by_placing(last)) is not None:
                for close in (lead - short for short in cls.shortfalls):
                    if abs(close) < tracks.WINNING_LEAD:
                        note = "From self-play, with the VP set to make it close."
                        yield as_puzzle(with_lead(last, close), cls.kind, note)

    @classmethod
    def candidates_in(cls, game: TwilightRecord, side: str | None) -> Iterator[TwilightRecord]:
        """The rounds in which the review finds that a win was missed, or cannot tell."""
        # The review bounds each search by its work.
        evidence, rounds = Evidence(History(game), Hindsight(game), Deadline(inf)), rounds_of(game)
        sides = [superpower(side)] if side else SUPERPOWERS
        for move in sorted(found.move for each in sides for found in missed_wins(evidence, each)):
            _, position, made = next(each for each in reversed(rounds) if each.after < move)
            who = side_name(position.to_move)
            note = f"From a game: the {who}'s round {position.round} of turn {position.turn}."
            yield replace(
                as_puzzle(position, cls.kind, note),
                puzzle=Puzzle(cls.kind, tried=typed_play(made) or None),
                options=replace(game.options, outcomes="some"),
            )

    def history(self) -> list[str]:
        return beside_the_board(self._answers.table, self._side)

    def _within(self) -> str:
        if self._plays == 1:
            return "in this action round"
        return f"within {counted(self._plays, 'action round')}, counting both sides'"

    def is_worthwhile(self) -> bool:
        """Where it is not known what was tried, the answer must also lie on the map."""
        answers = self._answers
        if not answers.chance or any(
            answers.chance_of(line) >= answers.chance - self.margin for line in self._obvious
        ):
            return False
        return bool(self._puzzle.tried) or any(it.what in COUNTRIES for it in self._first_parts())

    def _first_parts(self) -> Parts:
        return self._answers.different(1)[0].parts

    def solutions(self) -> list[str]:
        return [typed_play(each.line) for each in self._answers.different(self.most_solutions)]

    def refute(self, attempt: str) -> Refutation | None:
        line = read_play(self._seen, self._side, attempt)
        try:
            outcomes = self._answers.outcomes(line)
        except Illegal as illegal:
            return Refutation(illegal.message)
        node = outcomes[0].node
        if not is_unrolled(line[-1]) and self._answers.is_unfinished(node):
            raise Unreadable(f"the play is not finished: {due(node.table.ask)}")
        if 0 < _chance(outcomes) == self._answers.chance:
            return None
        return Refutation(self._how_it_fails(outcomes))

    def hints(self, solution: str) -> list[str]:
        line = self._read(solution)
        parts = sorted(self._answers.essence(line).parts)
        regions = _regions(parts)
        ending = self._answers.best(*self._with_best_roll(line)).ended_by
        return [
            f"The {describe_result(Result('win', (self._side,), ending))}.",
            *([f"Look at {listed(map(area_name, regions))}."] if regions else []),
            *(f"It takes {_in_words(part)}." for part in parts[:2]),
        ]

    def explanation(self, solution: str) -> list[str]:
        answers, line = self._answers, self._read(solution)
        outcomes = answers.outcomes(line)
        lines = [self._odds(outcomes)] if _chance(outcomes) < 1 else []
        if needed := [*filter(answers.needs, sorted(answers.essence(line).parts))]:
            lines.append(f"Without {listed(map(_in_words, needed), 'or')}, {self.without_it}.")
        win = answers.best(*self._with_best_roll(line))
        is_forced = len(win.main_line) == len(line) and not is_unrolled(line[-1])
        lines += [] if is_forced else ["One way that it goes:"]
        for move, follows in zip(win.main_line, win.reasoning, strict=True):
            lines += [GAME.describe(move), *follows]
        for tried in self._obvious:
            if _chance(outcomes := answers.outcomes(tried)) < answers.chance:
                lead = "What was played" if self._puzzle.tried else "An obvious play"
                lines.append(
                    f"{lead} falls short: {typed_play(tried)}. {self._how_it_fails(outcomes)}"
                )
        return lines

    def effort(self, solution: str) -> int:
        """Each choice that is needed, each region that they reach, and each realignment roll."""
        line = self._read(solution)
        cards = [move.card for move in line if isinstance(move, do.Play)]
        rolls = CARDS[cards[-1]].ops if isinstance(line[-1], do.Realign) else 0
        parts = self._answers.essence(line).parts
        return len(parts) + len(_regions(parts)) + rolls

    @cached_property
    def _obvious(self) -> list[Line]:
        """The play that was tried in the game; or else those that come to mind first."""
        if tried := self._puzzle.tried:
            lines = [self._read(tried)]
        else:
            lines = [*obvious_plays(self._answers.table, self._side)]
        return [line for line in lines if self._answers.is_legal(line)]

    def _read(self, play: str) -> Line:
        return read_play(self._seen, self._side, play)

    def _with_best_roll(self, line: Line) -> Line:
        """The least lucky roll that leaves the best chance."""
        rolled = max(self._answers.outcomes(line), key=lambda each: each.chance).move
        assert isinstance(rolled, do.Action)
        return (*line[:-1], rolled)

    def _odds(self, outcomes: Sequence[Outcome]) -> str:
        text = f"That wins with a chance of {_fraction(_chance(outcomes))}"
        if all(each.chance in (0, 1) for each in outcomes):
            faces = [getattr(each.move, "die", None) for each in outcomes if each.chance]
            text += f", on a roll of {listed(faces, 'or')}" if all(faces) else ""
        return f"{text}."

    def _how_it_fails(self, outcomes: Sequence[Outcome]) -> str:
        if _chance(outcomes):
            return f"{self._odds(outcomes)} {self.not_enough}"
        is_low_better = isinstance(outcomes[0].move, do.Space | do.Escape)
        _, rolled, node, _ = outcomes[0 if is_low_better else -1]
        told = []
        if len(outcomes) > 1 and isinstance(rolled, do.Action):
            told = ["No roll is enough. Take the best:", GAME.describe(rolled)]
        for move in self._answers.defence(node):
            told.append(GAME.describe(move))
            node = node.after(move)
        return " ".join([*told, self._standing(node)])

    def _standing(self, node: Node) -> str:
        table, side = node.table, side_name(self._side)
        if result := table.result or table.final_result:
            return describe_end(result)
        if node.is_over:
            return f"The game goes on, and the {side} has not won."
        return f"From there the {side} cannot force a win."


class FindTheWin(BestPlay):
    """The puzzle of the one play that wins whatever the dice and the opponent do."""

    kind = "win"
    usual_title = "Find the win"
    shortfalls = (1, 0)
    above = ALMOST_SURE
    not_enough = "The win has to be sure."
    without_it = "no win is sure"

    def question(self) -> str:
        return (
            f"{to_play(self._answers.table, self._side)} Find the play that wins {self._within()}, "
            "whatever the dice and the defence."
        )


class BestChance(BestPlay):
    """The puzzle of the one play that is likeliest to win."""

    kind = "chance"
    usual_title = "The best chance"
    shortfalls = (1, 2, 3)
    margin = Fraction(1, 12)
    not_enough = "Another play does better."
    without_it = "the chance is less"

    def question(self) -> str:
        return (
            f"{to_play(self._answers.table, self._side)} "
            f"Which play gives it the best chance of winning {self._within()}?"
        )

    def hints(self, solution: str) -> list[str]:
        return [f"The best chance is {_fraction(self._answers.chance)}.", *super().hints(solution)]

    def is_worthwhile(self) -> bool:
        """Unless it comes from a player's own game, no other answer may come close."""
        answers = self._answers
        # A slim chance is much quicker to rule out than to work out.
        if not (0 < answers.best(above=self.margin).chance < 1 and super().is_worthwhile()):
            return False
        rivals = (
            answers.best_without(frozenset({part}), answers.chance - self.margin)
            for part in self._first_parts()
        )
        return bool(self._puzzle.tried) or not any(each.chance for each in rivals)


def _chance(outcomes: Sequence[Outcome]) -> Fraction:
    return sum((each.probability * each.chance for each in outcomes), Fraction(0))


def _regions(parts: Iterable[Part]) -> list[Region]:
    return sorted({REGION_OF[part.what] for part in parts if part.what in COUNTRIES})


def _fraction(chance: Fraction) -> str:
    return f"{chance} ({percent(chance)})"


def _in_words(part: Part) -> str:
    verb, what = part
    name = country_name(what) if what in COUNTRIES else card_name(what) if what in CARDS else what
    return {
        "place": f"influence in {name}",
        "remove": f"removing influence from {name}",
        "coup": f"a coup in {name}",
        "realign": f"a realignment in {name}",
        "war": f"a war in {name}",
        "lift": f"lifting the crisis from {name}",
        "play": f"playing {name}",
        "escape": f"discarding {name}",
        "event": f"the event of {name}",
        "choose": f'the choice "{name}"',
        "space": "the space race",
        "pass": "a pass",
    }[verb]
