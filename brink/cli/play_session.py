"""What each line does that is typed in a game against the engine."""

import sys

from msgspec.structs import replace

from brink.cli.play_menu import Menu
from brink.document.model import Block, Document
from brink.games.best_move import advice
from brink.games.notation import PlayNotation
from brink.games.registry import presenter_of
from brink.services import exits
from brink.services.hosting import HostedGame
from brink.services.recording.asking import answer_to
from brink.services.recording.session import Reply, help_on, said
from brink.wording.headlines import headline
from referee import IllegalAction
from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft
from referee.reading.spelling import Vocabulary
from referee.record import OPPONENT, Action, AnyRecord
from referee.words import listed, side_name
from solver import OutOfTime
from solver.engine.best_move import Budget
from solver.engine.players import Seat, advise

CONTROLS = {
    "hint": "the engine's advice, from what you know",
    "undo": "take back a step, until a draw or a reply",
    "resign": "give up the game",
    "review": "after the end",
    "board": "draw the board",
    "help": "this list",
    "quit": "stop; everything is saved already",
}
_FILLERS = ("in", "from", "to", "the")
_RECALLED_MOVES = 4


class PlaySession:
    """A game against the engine. It shows only the person's view, until the game is over."""

    def __init__(self, game: HostedGame, playing: PlayNotation) -> None:
        self._game, self._playing = game, playing
        [self._side] = game.terms.people
        self.verbs = {verb.name: verb for verb in playing.verbs}
        names = [*self.verbs, *playing.questions, "ask", *CONTROLS]
        shorts = {verb.short: verb.name for verb in playing.verbs if verb.short}
        self.names = Vocabulary(names, {"exit": "quit", **shorts})
        self.wants_review = False

    @property
    def _view(self) -> AnyRecord:
        return self._game.known_to(self._side)

    def open(self, greeting: str) -> Document:
        """Let the engine begin or go on, if it is to act."""
        news = self._news(max(0, len(self._view.moves) - _RECALLED_MOVES))
        return said(greeting, news.document)

    def board(self) -> Document:
        rules, level = self._game.rules, self._game.terms.engines[OPPONENT[self._side]]
        heading = f"{rules.title}: you are the {side_name(self._side)}, at the {level} level"
        board = presenter_of(rules.name).board(rules.replay(self._view))
        return replace(board, headline=heading)

    def enter(self, line: str) -> Reply | None:
        """Carry out a line that is not blank. None means stop."""
        typed, *rest = line.replace(",", " ").split() or [line]
        words = Words((w for w in rest if w.lower() not in _FILLERS), self._game.rules.spellings)
        name = None
        try:
            if not self._game.is_over and (action := self._menu().picked(line)):
                return self._take(action)
            name = "help" if typed == "?" else self.names.read(typed, "command")
            # "detente?" must never be taken as the move.
            if name in self.verbs and not typed.endswith("?"):
                return self._take(self._read(name, words))
            if name not in CONTROLS:
                return self._ask(name, words)
            words.finish()
            return self._control(name)
        except IllegalAction as refusal:
            return self._reply(f"Refused. {refusal}", status=exits.OF_STATUS["illegal"])
        except OutOfTime as late:
            return self._reply(f"Undecided. {late}", status=exits.UNDECIDED)
        except Unreadable as error:
            usage = [f"Type: {self.verbs[name].usage}"] if name in self.verbs else []
            return self._reply(f"Not done: {error.cause}", *usage, status=exits.UNREADABLE)

    def _read(self, name: str, words: Words) -> Action:
        draft = RecordDraft(self._game.rules, {}, self._view)
        self.verbs[name].apply(words, draft)
        words.finish()
        [move] = draft.moves()
        del move["by"]
        return self._game.match.read_action(move)

    def _take(self, action: Action) -> Reply:
        told = len(self._view.moves)
        self._game.take(action)
        return self._news(told)

    def _ask(self, name: str, words: Words) -> Reply:
        asked = words if name == "ask" else Words([name, *words.rest()], {})
        question = asked.expect("question", self._playing.questions)
        asked.finish()
        return self._reply(answer_to(question, self._view, self._side))

    def _control(self, name: str) -> Reply | None:
        match name:
            case "board":
                return Reply(said(self.board(), self._choices()), has_board=True)
            case "help":
                verbs = help_on(self.verbs, self._playing.questions, CONTROLS)
                return self._reply(self._playing.goal, verbs)
            case "review" if not self._game.is_over:
                raise Unreadable("the review shows both sides' secrets, so it waits for the end")
            case "review" | "quit":
                self.wants_review = name == "review"
                return None
            case _ if self._game.is_over:
                raise Unreadable("the game is over")
            case "hint":
                return self._hint()
            case "undo":
                self._game.undo()
                return self._reply("Taken back.")
        self._game.resign(self._side)
        return self._reply()

    def _hint(self) -> Reply:
        seat, menu = Seat.at(self._game.match), self._menu()
        answer = advise(seat, Budget())
        best, *others = map(seat.action, (answer.move, *answer.near_equal))
        numbers = [number for action in others if (number := menu.number(action))]
        alike = f" About as good: {listed(numbers)}." if numbers else ""
        typed = menu.number(best) or f'"{best}"'
        return self._reply(advice(answer), f"That is {typed}.{alike}")

    def _news(self, told: int) -> Reply:
        """Let the engine answer, and tell each move after the first `told`."""
        if self._game.awaits_engine():
            if sys.stdout.isatty():
                print(f"The {side_name(OPPONENT[self._side])} is thinking ...", flush=True)
            self._game.play_engine()
        moves = enumerate(self._view.moves[told:], told + 1)
        return self._reply(*(f"{n}. {self._game.rules.describe(move)}" for n, move in moves))

    def _reply(self, *parts: Block, status: int = exits.OK) -> Reply:
        return Reply(said(*parts, self._choices()), status)

    def _choices(self) -> Document:
        match = self._game.match
        if self._game.is_over:
            verdict = match.verdict()
            outcome = "You win." if verdict.winner == self._side else "You lose."
            offer = 'Type "review" to go through your decisions, or "quit".'
            why = headline(match.record(), verdict)
            return Document(f"{outcome} {why}", body=[offer])
        begun = match.play.partial_move()
        reminder = f"{self._playing.reminder(begun)} " if begun else ""
        return Document(f'{reminder}Type a number, "hint" or "help":', body=self._menu().blocks())

    def _menu(self) -> Menu:
        return Menu(self._game.match.legal(), self._playing)
