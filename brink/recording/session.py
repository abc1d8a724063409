"""What each typed line does."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from rich.console import Group, RenderableType

from brink import boards, exits, screen
from brink.recording.logbook import Logbook
from brink.recording.notation import ENDINGS, Verb
from brink.registry import presenter_of
from brink.verdicts import authority, cite, remarks
from referee.errors import Unreadable
from referee.reading.phrase import Words
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, AnyRecord
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import describe_result, listed, sentence, side_name
from solver import OutOfTime, solve

CONTROLS = {
    "board": "draw the board",
    "undo": "take back the last line",
    "help": "this list",
    "quit": "stop; everything is saved already",
}
SECONDS_FOR_A_QUESTION = 20


class Reply(Struct, frozen=True):
    text: RenderableType
    status: int = exits.OK
    has_board: bool = False


class Session:
    def __init__(self, book: Logbook, verbs: Sequence[Verb], questions: Sequence[str]) -> None:
        self._book = book
        self.verbs = {verb.name: verb for verb in (*verbs, *ENDINGS)}
        self._questions = questions
        self.names = Vocabulary([*self.verbs, *questions, "ask", *CONTROLS], {"exit": "quit"})

    def board(self) -> RenderableType:
        game, record = self._book.game, self._book.record
        heading = f"{game.title}, before move {len(record.moves) + 1}"
        if record.viewer:
            heading += f", as {side_name(record.viewer)} sees it"
            record = game.seen_by(record, record.viewer)
        return Group(
            screen.heading(heading), boards.board(game, game.replay(record), self._book.verdict)
        )

    def enter(self, line: str) -> Reply | None:
        """Carry out a line that is not blank. None means stop."""
        typed, *rest = line.replace(",", " ").split() or [line]
        name, words = None, Words(rest, self._book.game.spellings)
        try:
            name = "help" if typed == "?" else self.names.read(typed, "command")
            if typed.endswith("?") and name in self._questions:
                return self._ask(name, words)  # "detente?" must never be taken as the move.
            return None if name == "quit" else self._carry_out(name, words)
        except Unreadable as error:
            usage = [f"Type: {self.verbs[name].usage}"] if name in self.verbs else []
            return Reply(Group(f"Not done: {error.cause}", *usage), exits.UNREADABLE)
        except OutOfTime as late:
            return Reply(f"Undecided. {late}", exits.UNDECIDED)
        except OSError as error:
            return Reply(
                f"Not done: the file cannot be saved ({error.strerror}).", exits.UNREADABLE
            )

    def _carry_out(self, name: str, words: Words) -> Reply:
        if name in self.verbs:
            return self._change(self.verbs[name], words)
        if name == "ask":
            return self._ask(words.expect("question", self._questions), words)
        if name in self._questions:
            return self._ask(name, words)
        if name == "help":
            return Reply(help_on(self.verbs, self._questions, CONTROLS))
        words.finish()
        if name == "board":
            return Reply(self.board(), has_board=True)
        self._book.undo()
        return Reply(f"Taken back. The next move is number {len(self._book.record.moves) + 1}.")

    def _change(self, verb: Verb, words: Words) -> Reply:
        book, draft = self._book, self._book.draft()
        verb.apply(words, draft)
        words.finish()
        known = remarks(book.verdict)
        verdict = book.keep(draft)
        if verdict.status not in PLAYED_LEGALLY:
            return Reply(_refusal(verdict), exits.OF_STATUS[verdict.status])
        added = enumerate(book.record.moves[len(draft.record.moves) :], len(draft.record.moves) + 1)
        lines = [f"{number}. {book.game.describe(move)}" for number, move in added] or ["Noted."]
        if verdict.outcome != "unfinished":
            lines.append(sentence(describe_result(verdict)))
        return Reply(Group(*lines, *(line for line in remarks(verdict) if line not in known)))

    def _ask(self, name: str, words: Words) -> Reply:
        side = words.accept(*SUPERPOWERS) or self._book.record.viewer
        words.finish()
        if side is None:
            raise Unreadable(f'say who asks, as in "{name} usa"')
        return Reply(answer_to(name, self._book.record, side))


def answer_to(question: str, record: AnyRecord, side: str) -> RenderableType:
    answer = solve(question, record, side=side, time_limit=SECONDS_FOR_A_QUESTION)
    render = presenter_of(record.game).questions_by_name[question].render
    return Group(render(answer), *(f"Note: {note}" for note in answer.notes))


def help_on(
    verbs: Mapping[str, Verb], questions: Sequence[str], controls: Mapping[str, str]
) -> RenderableType:
    grid = screen.table("Type", "For example")
    for verb in verbs.values():
        grid.add_row(verb.usage, verb.example)
    asked = (f"ask {name}" if name in verbs else name for name in questions)
    others = (f"{name} ({effect})" for name, effect in controls.items())
    return Group(grid, f"Questions: {listed(asked)}.", f"Also: {listed(others)}.")


def _refusal(verdict: Verdict) -> RenderableType:
    if not verdict.violations:
        return f"Not done. {verdict.message}"
    violation = verdict.violations[0]
    facts = screen.bullets(map(cite, violation.conflict or ()))
    return Group(f"Refused. {violation.message}", facts, authority(violation))
