"""The three kinds of Deterrence 2X62 puzzle, and why a solution works. Both hands are open."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import ClassVar

from msgspec import UNSET
from msgspec.structs import replace

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.legal import FinishedTurn, after_turn, winning_declarations
from referee.deterrence_2x62.notation import read_turn
from referee.deterrence_2x62.record import Buy, Record2X62, Shift, Turn, describe_turn
from referee.deterrence_2x62.rules.declarations import outcome_requirements, peace_requirements
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Supply, Table
from referee.deterrence_2x62.view import as_position
from referee.errors import Illegal, Unreadable
from referee.record import OPPONENT, SUPERPOWERS, Puzzle
from referee.words import counted, describe_result, listed, side_name
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.defend import graded_turns
from solver.deterrence_2x62.questions.patterns import essential_declarations
from solver.deterrence_2x62.questions.win import Reply, replies_to
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.deterrence_2x62.self_play import SelfPlay
from solver.deterrence_2x62.tables import unfinished, unseen
from solver.puzzles.kind import PuzzleKind, Refutation

STAND_IN_NOTE = "From self-play with a stand-in deck. The market is left out, so nobody buys."


class TurnPuzzle(PuzzleKind[Record2X62]):
    """A puzzle whose answer is one turn of the side to move."""

    how_to_type = (
        'Answer with the whole turn, as in "move omsk moscow, build MM omsk, attack omsk".'
    )
    goal: ClassVar[str]
    # The tables of a game that are worth a look.
    mined: ClassVar[Callable[[SelfPlay], Iterator[Table]]]
    # Whether what is bought in this turn can change the answer.
    uses_market: ClassVar[bool] = False

    def __init__(self, record: Record2X62, deadline: Deadline) -> None:
        super().__init__(record, deadline)
        self.table = unfinished(record)
        self.side = self.table.mover
        if hidden := unseen(self.table, "ussr") or unseen(self.table, "usa"):
            raise Unreadable(f"a puzzle's cards are all open, but this one hides {hidden}")
        if not self.uses_market:
            self.table.supply = Supply()

    @classmethod
    def candidates(cls, rng: Random) -> Iterator[Record2X62]:
        for table in cls.mined(SelfPlay(rng)):
            position = replace(as_position(table), market=[], deck=UNSET, turn=None)
            puzzle = Puzzle(cls.kind)
            yield Record2X62(
                notes=STAND_IN_NOTE, viewer=table.mover, puzzle=puzzle, position=position
            )

    def shown(self) -> Record2X62:
        return self.record

    def question(self) -> str:
        return f"The {side_name(self.side)} to move, and {self.goal}."

    def refute(self, attempt: str) -> Refutation | None:
        turn = read_turn(attempt, self.side)
        try:
            after = after_turn(self._table_for(turn), turn)
        except Illegal as illegal:
            return Refutation(illegal.message)
        if after.result is None:
            return self._refute_play(after)
        if after.result.winner == self.side:
            return None
        return Refutation(f"Then {describe_result(after.result)}.")

    def explanation(self, solution: str) -> list[str]:
        turn = self._turn(solution)
        table = self._table_for(turn)
        after = after_turn(table, turn)
        return _why_it_wins(table, turn) if after.result else self._explain_play(after)

    def _table_for(self, turn: Turn) -> Table:
        """An answer may go to the market even where the puzzle leaves it out of account."""
        goes_to_market = any(isinstance(move, Buy | Shift) for move in turn)
        return unfinished(self.record) if goes_to_market else self.table

    def _explain_play(self, after: Table) -> list[str]:
        """What is right with a solution that does not end the game."""
        return []

    def _refute_play(self, after: Table) -> Refutation | None:
        """What is wrong with a legal turn that does not end the game."""
        return Refutation("That turn does not end the game.")

    def _turn(self, solution: str) -> Turn:
        return read_turn(solution, self.side)

    def _spelt_out(self, solution: str) -> list[str]:
        """Hints that give away all the moves but the first."""
        return [f"One move is: {move}." for move in self._turn(solution)[:0:-1]]

    def _wins_now(self) -> bool:
        return ForcedWins(self.table, self.side, self.deadline).is_won(self.table, 1)


class WinInOne(TurnPuzzle):
    """The puzzle of the one turn that wins at once."""

    kind = "win-in-one"
    usual_title = "Win in one turn"
    goal = "win in this turn"
    thresholds = (3, 5)
    mined = SelfPlay.wins_in_one

    def is_worthwhile(self) -> bool:
        """A bare declaration would be no puzzle."""
        return self._wins_now() and len(next(winning_declarations(self.table)).moves) > 1

    def solutions(self) -> list[str]:
        """A turn with a needless move added is the same solution."""
        turns = essential_declarations(self.table)
        if self.table.turn == LAST_TURN:
            turns += [
                moves
                for moves, after in ForcedWins(self.table, self.side, self.deadline).winning_turns(
                    self.table, 1
                )
                if after.result and after.result.ended_by == "deck"
            ]
        return list(map(describe_turn, turns))

    def hints(self, solution: str) -> list[str]:
        return [
            f"It takes {counted(len(self._turn(solution)), 'move')}.",
            *self._spelt_out(solution),
        ]

    def effort(self, solution: str) -> int:
        """Each move to find, and each retaliation to see stopped."""
        turn = self._turn(solution)
        retaliations = after_turn(self.table, turn).salvos[1:]
        return len(turn) + len(retaliations) * 2


class WinInTwo(TurnPuzzle):
    """The puzzle of the one turn that forces a win in the next."""

    kind = "win-in-two"
    usual_title = "Win in two turns"
    goal = "win in its next turn at the latest, against every defence"
    thresholds = (2, 4)
    uses_market = True
    mined = SelfPlay.wins_in_two

    @cached_property
    def _forcing(self) -> ForcedWins:
        return ForcedWins(self.table, self.side, self.deadline)

    def is_worthwhile(self) -> bool:
        return not self._wins_now() and self._forcing.is_won(self.table, 2)

    def solutions(self) -> list[str]:
        return [
            describe_turn(played.moves) for played in self._forcing.winning_turns(self.table, 2)
        ]

    def hints(self, solution: str) -> list[str]:
        after = after_turn(self.table, self._turn(solution))
        threat = None if after.result else next(winning_declarations(after_passing(after)), None)
        threats = [f"The threat will be to {threat.moves[-1]}."] if threat else []
        return [*threats, *self._spelt_out(solution)]

    def effort(self, solution: str) -> int:
        """The different answers that the defences call for."""
        return len(replies_to(self._forcing, after_turn(self.table, self._turn(solution)), 1))

    def _explain_play(self, after: Table) -> list[str]:
        threat = next(winning_declarations(after_passing(after)), None)
        return _why_no_defence_holds(after, threat, replies_to(self._forcing, after, 1))

    def _refute_play(self, after: Table) -> Refutation | None:
        defence = self._forcing.defence(after, 1)
        if defence is None:
            return None
        opponent = side_name(OPPONENT[self.side])
        effect = "wins" if defence.table.result else "defends"
        return Refutation(f"The {opponent} {effect}: {describe_turn(defence.moves)}.")


class OnlyDefence(TurnPuzzle):
    """The puzzle of the one turn that does not lose."""

    kind = "defend"
    usual_title = "Find the only defence"
    goal = "stop the opponent from winning in its next turn"
    thresholds = (5, 8)
    mined = SelfPlay.only_defences

    def is_worthwhile(self) -> bool:
        return not self._wins_now() and self._opponent().is_won(after_passing(self.table), 1)

    def solutions(self) -> list[str]:
        graded = graded_turns(self.table, self.deadline)
        return [describe_turn(played.moves) for played, is_safe in graded if is_safe]

    def hints(self, solution: str) -> list[str]:
        threats = [f"One threat is to {describe_turn(turn)}." for turn in self._threats()]
        return [*threats, *self._spelt_out(solution)]

    def effort(self, solution: str) -> int:
        return len(self._threats())

    def _explain_play(self, after: Table) -> list[str]:
        no_win = f"No other turn of the {side_name(after.mover)} wins at once either."
        return [*_why_threats_fail(after, self._threats()), no_win]

    def _refute_play(self, after: Table) -> Refutation | None:
        win = self._opponent().winning_turn(after, 1)
        if win is None:
            return None
        return Refutation(f"The {side_name(after.mover)} wins: {describe_turn(win.moves)}.")

    def _opponent(self) -> ForcedWins:
        return ForcedWins(self.table, OPPONENT[self.side], self.deadline, wary=False)

    def _threats(self) -> list[Turn]:
        return essential_declarations(after_passing(self.table))


def _why_it_wins(table: Table, turn: Turn) -> list[str]:
    """What would go wrong without each move that prepares the end, and then the end itself."""
    end, steps = after_turn(table, turn), []
    assert end.result is not None
    for at, move in enumerate(turn[:-1] if end.result.ended_by != "deck" else ()):
        if fault := _why_it_fails(table, turn[:at] + turn[at + 1 :]):
            steps.append(f"The {side_name(move.by)} has to {move}. Otherwise: {fault}")
    return [*steps, *_how_it_ends(end)]


def _why_no_defence_holds(
    after: Table, threat: FinishedTurn | None, replies: list[Reply]
) -> list[str]:
    steps = []
    if threat:
        blow = _how_it_ends(threat.table)[0 if threat.table.salvos else -1]
        steps.append(f"It threatens to {describe_turn(threat.moves)}. {blow}")
    defences = counted(sum(len(reply.defences) for reply in replies), "distinct defence")
    steps.append(f"The {side_name(after.mover)} has {defences}, and none holds.")
    for reply in replies:
        shortest = min(reply.defences, key=len)
        some = f'{len(reply.defences)} of them, such as "{describe_turn(shortest)}"'
        answer = describe_turn(reply.answer) if reply.turns else "the score is enough"
        steps.append(f"Against {some if replies[1:] else 'any'}: {answer}.")
    return steps


def _why_threats_fail(after: Table, threats: list[Turn]) -> list[str]:
    """Those that fail for one reason are told together."""
    alike: dict[str | None, list[Turn]] = {}
    for threat in threats:
        alike.setdefault(_why_it_fails(after, threat), []).append(threat)
    steps = []
    for fault, (first, *rest) in alike.items():
        more = f" (and {counted(len(rest), 'more turn')} like it)" if rest else ""
        was = f"The {side_name(after.mover)} threatened to {describe_turn(first)}{more}"
        steps.append(f"{was}. That now fails. {fault}")
    return steps


def _how_it_ends(end: Table) -> list[str]:
    if end.salvos:
        return [each.word() for each in outcome_requirements(end, end.salvos[0])]
    is_peace = end.result and end.result.ended_by == "peace"
    needs = peace_requirements(end, end.mover) if is_peace else ()
    return [*(each.word() for each in needs), _score(end)]


def _why_it_fails(table: Table, turn: Turn) -> str | None:
    """None if the turn, which is meant to end the game, wins."""
    try:
        end = after_turn(table, turn)
    except Illegal as illegal:
        return illegal.message
    return None if end.result and end.result.winner == table.mover else _score(end)


def _score(end: Table) -> str:
    scores = listed(f"{end.score(side)} for the {side_name(side)}" for side in SUPERPOWERS)
    tie = " A tie goes to the USSR." if end.score("ussr") == end.score("usa") else ""
    return f"The score is {scores}.{tie}"
