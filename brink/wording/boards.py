"""Drawing any game's board."""

from collections.abc import Iterator

from brink.document.model import Document
from brink.games.registry import presenter_of
from referee.errors import Illegal
from referee.game import AnyGame
from referee.record import AnyRecord
from referee.state import Hearing, State
from referee.verdict import Verdict
from referee.words import describe_end, listed, sentence, side_name


def board(game: AnyGame, state: State, verdict: Verdict | None = None) -> Document:
    return Document(body=[presenter_of(game.name).board(state), standing(game, state, verdict)])


def standing(game: AnyGame, state: State, verdict: Verdict | None = None) -> str:
    """Who has won, or who is to do what. Where there are unknowns, a verdict knows best."""
    if verdict and verdict.outcome != "unfinished":
        return describe_end(verdict)
    endings = game.endings(state)
    if len(endings) == 1 and endings[0].outcome not in ("unfinished", "undetermined"):
        return describe_end(endings[0])
    if state.result:
        return "The game is over."
    decision = state.pending()
    return sentence(f"{listed(map(side_name, decision.sides), 'or')} to {decision.task}")


def states(game: AnyGame, record: AnyRecord, hearing: Hearing) -> Iterator[State]:
    """One state, at the start and again after each move, until a move is refused."""
    try:
        state = game.start(record, hearing)
        yield state
        for move in record.moves:
            game.play(state, [move])
            yield state
    except Illegal:
        return
