"""brink play"""

import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from secrets import randbits
from shlex import quote
from typing import Annotated, get_args

import typer
from msgspec.structs import replace

from brink.cli.dialogue import converse, follow
from brink.cli.inputs import Settings, game_named, options_from
from brink.document import terminal
from brink.document.model import Block, Bullets, Diagram, Document, Inline, NextStep, Span
from brink.document.text import show
from brink.games.best_move import advice
from brink.games.notation import PlayNotation
from brink.games.registry import playable, presenter_of
from brink.services import exits
from brink.services.hosting import HostedGame, Terms
from brink.services.recording.session import Reply, answer_to, help_on, said
from brink.services.saving import unused_name
from brink.wording.rulings import headline
from referee import IllegalAction
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft, Verb
from referee.reading.spelling import Vocabulary
from referee.record import OPPONENT, Action, AnyRecord, Superpower
from referee.registry import titles
from referee.state import Trace
from referee.words import listed, side_name
from solver import OutOfTime
from solver.engine.best_move import Budget
from solver.engine.players import Level, Seat, advise

LEVELS: tuple[Level, ...] = get_args(Level)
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


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=listed(playable(), "or"))],
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A new file, or one to resume. [default: a new one]"),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--as", metavar="SIDE", help="Your side. [default: ussr]")
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="|".join(LEVELS), help="[default: medium]")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same deal.")
    ] = None,
    option: Settings = None,
) -> None:
    """Play a game against the engine, which sees only its own side.

    The game is saved at every step. Name its file again to resume it.
    """
    rules = game_named(game)
    if not (playing := playable().get(rules.name)):
        raise Unreadable(f"only {titles(playable())} can be played, not {rules.title}")
    own = Words([side], {}).side() if side else None
    skill = Words([level], {}).expect("level", LEVELS) if level else None
    with nullcontext(Path(file)) if file else unused_name(Path(), rules.name) as path:
        if path.exists() and path.stat().st_size:
            if seed is not None or option:
                raise Unreadable(f"{path} is dealt already; --seed and --option are for a new game")
            hosted, greeting = _resume(rules, path, own, skill), f"Resuming {path}."
        else:
            engines = {OPPONENT[own or "ussr"]: skill or "medium"}
            with options_from(option) as options:
                luck, chosen = (
                    randbits(63) if seed is None else seed,
                    {**playing.usual_options, **options},
                )
                terms = Terms(rules.name, luck, chosen, engines)
                hosted, greeting = HostedGame.begin(path, terms, {}), playing.goal

    session = PlaySession(hosted, playing)
    opening = session.open(greeting)
    if sys.stdin.isatty() and sys.stdout.isatty():
        status = converse(session, opening)
    else:
        show(opening)
        status = follow(session)
    if session.wants_review:
        from brink.cli import review

        review.command([str(path)])
    if hosted.is_over:
        step = NextStep("To go through it", f"brink review {quote(str(path))}")
    else:
        step = NextStep("To go on", f"brink play {game} {quote(str(path))}")
    show(Document(body=["The game is saved."], next_steps=[step]))
    raise typer.Exit(status)


def _resume(rules: AnyGame, path: Path, side: Superpower | None, level: Level | None) -> HostedGame:
    hosted = HostedGame.open(path)
    if hosted.rules is not rules:
        raise Unreadable(f"{path} is a game of {hosted.rules.name}")
    if hosted.is_over:
        raise Unreadable(f'the game in {path} is over; "brink review {path}" goes through it')
    if not hosted.terms.engines:
        raise Unreadable(f'{path} is a game between two people; "brink serve" goes on with it')
    [own] = hosted.terms.people
    if side and side != own:
        raise Unreadable(f"in {path} you are the {side_name(own)}")
    if level:
        hosted.set_level(level)
    return hosted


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

    def names_after(self, verb: Verb) -> Sequence[str]:
        return ()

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
        questions = presenter_of(self._game.rules.name).questions_by_name
        question = questions[asked.expect("question", self._playing.questions)]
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
        match, menu = self._game.match, self._menu()
        answer = advise(Seat.at(match), Budget())
        firsts = (match.play.steps_to(move)[0] for move in (answer.move, *answer.near_equal))
        best, *others = dict.fromkeys(firsts)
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
        view, rules, trace = self._view, self._game.rules, Trace()
        if self._playing.task:
            rules.play(rules.start(view, trace), view.moves)
        lines: list[Block] = []
        for number, move in enumerate(view.moves[told:], told + 1):
            follows = [step.text for step in trace.steps if step.move == number]
            lines += [f"{number}. {rules.describe(move)}", *([Bullets(follows)] if follows else [])]
        return self._reply(*lines)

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
        if self._playing.task:
            reminder = f"{self._playing.task(self._game.rules.replay(self._view))} {reminder}"
        return Document(f'{reminder}Type a number, "hint" or "help":', body=self._menu().blocks())

    def _menu(self) -> "Menu":
        return Menu(self._game.match.legal(), self._playing)


class Menu:
    """The legal actions, numbered. Those that differ only in their place share a row."""

    def __init__(self, legal: Iterable[Action], playing: PlayNotation) -> None:
        self._legal, self._row_of = list(legal), playing.row_of
        self._tips = dict.fromkeys(filter(None, map(playing.tip_for, self._legal)))
        rows: dict[str, list[Action]] = {}
        for action in self._legal:
            if not playing.tip_for(action):
                rows.setdefault(self._row_of(action)[0], []).append(action)
        # A row of one would waste a line, so those stand together. The routine step is number 1.
        lone = (row[0] for row in rows.values() if len(row) == 1)
        self._lone = sorted(lone, key=lambda action: action.do not in playing.routine)
        self._rows = {opening: row for opening, row in rows.items() if len(row) > 1}
        self._numbered = [*self._lone, *chain.from_iterable(self._rows.values())]

    def picked(self, line: str) -> Action | None:
        """The action with that number or with just those words."""
        typed = " ".join(line.casefold().split()).rstrip(".")
        if not typed.isdecimal():
            return next((action for action in self._legal if str(action).casefold() == typed), None)
        for number, action in enumerate(self._numbered, 1):
            if typed == str(number):
                return action
        raise Unreadable(f"the numbers run from 1 to {len(self._numbered)}")

    def number(self, action: Action) -> str | None:
        return f"[{self._numbered.index(action) + 1}]" if action in self._numbered else None

    def blocks(self) -> list[Block]:
        lines = _flow("", [(f"{self.number(action)}", str(action)) for action in self._lone])
        widest = max(map(len, self._rows), default=0)
        for opening, row in self._rows.items():
            places = [(f"{self.number(action):>4}", self._row_of(action)[1]) for action in row]
            lines += _flow(opening.ljust(widest + 2), places)
        return [Diagram(lines), *self._tips]


def _flow(opening: str, items: Sequence[tuple[str, str]]) -> list[Inline]:
    """Numbers with their words, in lines that break between items only."""
    lines = [[Span(opening)]]
    for number, words in items:
        if sum(len(span.text) for span in lines[-1]) + len(f"{number} {words}") > terminal.width():
            lines.append([Span("    ")])
        lines[-1] += Span(number, "cyan"), Span(f" {words}  ")
    return [tuple(line) for line in lines] if items else []
