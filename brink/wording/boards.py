"""Any game's board, with who has won or who is to act."""

from brink.document.model import Document
from brink.games.registry import presenter_of
from referee.game import AnyGame
from referee.state import State
from referee.verdict import Verdict
from referee.words import describe_end, listed, sentence, side_name


def board(game: AnyGame, state: State, verdict: Verdict | None = None) -> Document:
    return Document(
        body=[presenter_of(game.name).board(state), state_of_play(game, state, verdict)]
    )


def state_of_play(game: AnyGame, state: State, verdict: Verdict | None = None) -> str:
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
