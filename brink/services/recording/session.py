"""What each typed line does: a move, a correction or a question."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from brink.document.model import Block, Document, Table
from brink.games.best_move import hint
from brink.games.presenter import Question
from brink.games.registry import presenter_of
from brink.games.typed_flags import read_flags
from brink.services import exits
from brink.services.exits import Stop
from brink.services.recording.logbook import Edit, Logbook, Remedy, remedies
from brink.wording.verdicts import grounds, in_plain_words, remarks, state_of_play
from referee.errors import Unreadable, WrongMoment
from referee.game import AnyGame
from referee.notation.parser import LineParser, Mistyped, is_blank, plain_words
from referee.notation.phrase import Words
from referee.notation.verbs import Json, RecordDraft, Verb
from referee.record import AnyRecord
from referee.verdict import PLAYED_LEGALLY, Verdict
from referee.words import counted, describe_result, listed, sentence, side_name, span
from solver import OutOfTime, solve
from solver.asking import cut
from solver.deadline import Deadline

CONTROLS = {
    "moves": "list them",
    "fix N LINE": "write move N anew",
    "insert N LINE": "put it before move N",
    "delete N": "or several, as 5-6",
    "accept N": "take suspect N of a refused line",
    "undo": "take back the last change",
    "redo": "bring it back",
    "board": "draw the board",
    "help": "this list",
    "quit": "stop; everything is saved already",
}
_SECONDS_FOR_SUSPECTS = 10
_SUSPECTS_SHOWN = 8
_MOVE_NUMBERS = re.compile(r"(?is)(?:moves? *)?(\d{1,6})(?: *[-\u2013] *(\d{1,6}))?\b[.:,]?(.*)")
SECONDS_FOR_A_QUESTION = 20


class Reply(Struct, frozen=True):
    """What is said to one line. `next_line` is offered for editing.

    A refusal may have `remedies`. It `lacks_moves` if what was put in fits, but not what follows.
    One that speaks of typed lines has a wording `for_taps` too.
    """

    document: Document
    status: int = exits.OK
    has_board: bool = False
    remedies: Sequence[Remedy] = ()
    lacks_moves: bool = False
    next_line: str = ""
    for_taps: Document | None = None


class RecordingSession:
    """The recording of one game, which takes a line at a time and replies to it."""

    def __init__(self, game: AnyGame, path: Path) -> None:
        presenter = presenter_of(game.name)
        notation = presenter.loaded_notation()
        if notation is None:
            raise Unreadable(f"a game of {game.title} cannot be typed in line by line")
        self.greeting, self._questions = notation.greeting, presenter.questions_by_name
        if best := self._questions.get("move"):
            self._questions["hint"] = replace(best, render=hint)
        self._read_question = notation.read_question
        self._said = dict.fromkeys(notation.said_once, False)
        controls = (usage.split()[0] for usage in CONTROLS)
        others = [*self._questions, "ask", *controls]
        self.reader = LineParser(game, notation.grammar, others, str(path))
        self.verbs, self.names = self.reader.verbs, self.reader.names
        self.book = Logbook(self.reader, path)
        # Those of the line that was refused last, until the record changes.
        self.remedies: Sequence[Remedy] = ()
        self._refused = ""

    def board(self) -> Document:
        game, record = self.book.game, self.book.record
        heading = f"{game.title}, before move {len(record.moves) + 1}"
        if record.viewer:
            heading += f", as {side_name(record.viewer)} sees it"
            record = game.seen_by(record, record.viewer)
        state = game.replay(record)
        board = presenter_of(game.name).board(state)
        return Document(heading, body=[board, state_of_play(game, state, self.book.verdict)])

    def enter(self, line: str) -> Reply | None:
        """Carry out a line that is not blank, and word whatever goes wrong. None means stop."""
        try:
            reply = self.carry_out(line)
        except WrongMoment as error:
            advice = f'Not done: {error.cause}, by ending the question with "after N"'
            return Reply(said(advice), exits.UNREADABLE)
        except Unreadable as error:
            usage = [f"Type: {error.usage}"] if isinstance(error, Mistyped) else []
            return Reply(said(f"Not done: {error.cause}", *usage), exits.UNREADABLE)
        except Stop as stop:
            return Reply(_refusal(stop.verdict), exits.OF_STATUS[stop.verdict.status])
        except OutOfTime as late:
            return Reply(said(f"Undecided. {late}"), exits.UNDECIDED)
        except OSError as error:
            cause = f"Not done: the file cannot be saved ({error.strerror})."
            return Reply(said(cause), exits.UNREADABLE)
        if reply and reply.status:
            return Reply(said(*reply.document.body, *_ways_out(reply)), reply.status)
        return reply

    def carry_out(self, line: str) -> Reply | None:
        """Raises `Unreadable` for a line that is not understood."""
        name, rest = self._read(line)
        if self.is_question(line):
            words = Words(rest.replace(",", " ").rstrip("?.").split(), self.book.game.spellings)
            asked = words.expect("question", [*self._questions]) if name == "ask" else name
            return self._ask(asked, words)
        if name in self.verbs:
            return self._change(Edit(len(self.book.record.moves) + 1, 0, line), line)
        if name in ("fix", "insert", "delete"):
            return self._edit(name, rest, line)
        return self._control(name, Words(plain_words(rest), {}))

    def is_question(self, line: str) -> bool:
        name, rest = self._read(line)
        if name in self.verbs:
            # "detente?" must never be taken as the move.
            return name in self._questions and (
                self.reader.split(line)[0].endswith("?") or rest == "?"
            )
        return name == "ask" or name in self._questions

    def accept(self, remedy: Remedy) -> Reply:
        """Enter the refused line, together with the correction that lets it stand."""
        before = self.book.record.moves
        change = f'"{self._refused}", and its correction. ({remedy.text})'
        if (verdict := self.book.keep(remedy.json, change)).status not in PLAYED_LEGALLY:
            raise Stop(verdict)
        new = (n for n, m in enumerate(self.book.record.moves, 1) if m not in before[n - 1 :])
        self.remedies = ()
        return self._changed(["Corrected.", *self._told([*new])], known=())

    def names_after(self, verb: Verb) -> Sequence[str]:
        return self.reader.grammar.names_after(verb.name, self.book.record)

    def _read(self, line: str) -> tuple[str, str]:
        typed, rest = self.reader.split(line)
        return "help" if typed == "?" else self.names.complete(typed, "command"), rest

    def _control(self, name: str, words: Words) -> Reply | None:
        if name == "accept":
            number = words.number("a suspect's number")
            words.finish()
            if not 1 <= number <= len(self.remedies):
                raise Unreadable(f"there is no suspect {number}")
            return self.accept(self.remedies[number - 1])
        if name == "help":
            return Reply(help_on(self.verbs, [*self._questions], CONTROLS))
        words.finish()
        if name == "board":
            return Reply(self.board(), has_board=True)
        if name == "moves":
            numbers = range(1, len(self.book.record.moves) + 1)
            return Reply(said(*self._told(numbers) or ["There is no move yet."]))
        if name == "quit":
            return None
        verb, change = (
            ("Taken back", self.book.undo()) if name == "undo" else ("Redone", self.book.redo())
        )
        self.remedies = ()
        coming = f"The next move is number {len(self.book.record.moves) + 1}."
        is_typed = change.startswith('"')
        for_taps = said(f"{verb}: {'the last change.' if is_typed else change}")
        return Reply(said(f"{verb}: {change}", coming), for_taps=for_taps)

    def _edit(self, name: str, text: str, line: str) -> Reply:
        if not (found := _MOVE_NUMBERS.fullmatch(text)):
            raise Unreadable(f'say which move, as in "{name} 3"; "moves" lists them')
        first, last, lines = int(found[1]), int(found[2] or found[1]), found[3].strip()
        record, lines = self.book.record, "" if is_blank(lines) else lines
        if not 1 <= first <= last <= len(record.moves) + (name == "insert"):
            named = "-".join(filter(None, found.groups()[:2]))
            has = counted(len(record.moves), "move")
            raise Unreadable(f"there is no move {named}: the record has {has}")
        if name == "delete":
            Words(plain_words(lines), {}).finish()
            return self._change(Edit(first, last - first + 1, ""), line)
        if name == "insert":
            if not lines or last > first:
                raise Unreadable("give one move's number, and the line to put before that move")
            return self._change(Edit(first, 0, lines), line)
        if lines:
            return self._change(Edit(first, last - first + 1, lines), line)
        now = (self.reader.line_of(m, record.viewer) for m in record.moves[first - 1 : last])
        again = f"fix {text} {'; '.join(filter(None, now))}"
        told = self._told(range(first, last + 1))
        return Reply(said(*told, f"Change this line, and enter it: {again}"), next_line=again)

    def _change(self, edit: Edit, line: str) -> Reply:
        book, before = self.book, self.book.record.moves
        json = edit.applied_to(book.json, self.reader)
        moves = self.reader.record_in(json).moves
        shift, known = len(moves) - len(before), remarks(book.verdict)
        added = range(edit.at, edit.end + shift + 1)
        change = f'"{line.strip()}".'
        if added and edit.at > len(before):
            change = f"{span(added)}: {' '.join(map(book.game.describe, moves[edit.at - 1 :]))}"
        verdict = book.keep(json, change)
        if verdict.status not in PLAYED_LEGALLY:
            return self._refuse(verdict, json, edit, shift, line)
        self.remedies = ()
        told = self._told(added) or ["Noted."]
        if not edit.lines:
            gone = enumerate(before[edit.at - 1 : edit.end], edit.at)
            told = [f"Deleted move {n}: {book.game.describe(move)}" for n, move in gone]
        omitted = dict(self._omissions(added))
        hints = [f'{words}; "fix {number}" can add it.' for number, words in omitted.items()]
        reply = self._changed([*told, *hints], known)
        body = [*told, *map(sentence, omitted.values()), *reply.document.body[len(told + hints) :]]
        return replace(reply, for_taps=replace(reply.document, body=body))

    def _refuse(self, verdict: Verdict, json: Json, edit: Edit, shift: int, line: str) -> Reply:
        self.remedies, self._refused = (), line.strip()
        if not verdict.violations:
            raise Stop(verdict)
        at_fault = verdict.violations[0].move
        is_later = at_fault > edit.end + shift
        is_another = is_later or 0 < at_fault < edit.at
        blame = f"Move {at_fault - shift * is_later} could not stand then. " * is_another
        self.remedies = remedies(json, edit, shift, self.reader, Deadline(_SECONDS_FOR_SUSPECTS))
        refusal = _refusal(verdict, blame)
        plain = [in_plain_words(it) if isinstance(it, str) else it for it in refusal.body]
        return Reply(
            refusal,
            exits.ILLEGAL,
            remedies=self.remedies,
            lacks_moves=is_later and shift > 0,
            for_taps=said(*plain),
        )

    def _told(self, numbers: Sequence[int]) -> list[str]:
        return [f"{n}. {self.book.game.describe(self.book.record.moves[n - 1])}" for n in numbers]

    def _omissions(self, numbers: Sequence[int]) -> Iterator[tuple[int, str]]:
        record = self.book.record
        for number in numbers:
            if left_out := self.reader.grammar.omission(record.moves[number - 1], record.viewer):
                yield number, f"Move {number} does not say {left_out}"

    def _changed(self, told: Sequence[str], known: Sequence[str]) -> Reply:
        """What was done, the result if it ends the game, and the remarks that are new."""
        verdict = self.book.verdict
        is_over = verdict.outcome != "unfinished"
        ending = [sentence(describe_result(verdict))] if is_over else []
        news = (line for line in remarks(verdict) if self._is_news(line, known))
        warnings = self._warnings() if is_over else []
        return Reply(Document(warnings=warnings, body=[*told, *ending, *news]))

    def _is_news(self, remark: str, known: Sequence[str]) -> bool:
        for start, was_said in self._said.items():
            if start in remark:
                self._said[start] = True
                return not was_said
        return remark not in known

    def _warnings(self) -> list[str]:
        warning = self.reader.warning(self.book.record)
        return [f"Warning: {warning}"] if warning else []

    def _ask(self, name: str, words: Words) -> Reply:
        record = cut(self.book.record, words.accept_last("after"))
        question = self._questions[name]
        if self._read_question:
            draft = RecordDraft(self.book.game, self.book.json, record)
            asker, flags = self._read_question(question.name, words, draft)
            return Reply(answer_to(question, record, asker, **flags))
        sides = self.book.game.start(record).sides
        side = words.accept(*sides) or record.viewer
        flags = read_flags(question, words)
        if side is None:
            raise Unreadable(f'say who asks, as in "{name} {sides[-1]}"')
        answer = answer_to(question, record, side, **flags)
        return Reply(replace(answer, warnings=[*self._warnings(), *answer.warnings]))


def said(*blocks: Block) -> Document:
    """A reply that needs no headline."""
    return Document(body=blocks)


def help_on(
    verbs: Mapping[str, Verb], questions: Sequence[str], controls: Mapping[str, str]
) -> Document:
    table = Table(["Type", "For example"], [[verb.usage, verb.example] for verb in verbs.values()])
    asked = (f"ask {name}" if name in verbs else name for name in questions)
    others = (f"{name} ({effect})" for name, effect in controls.items())
    return said(table, f"Questions: {listed(asked)}.", f"Also: {listed(others)}.")


def _refusal(verdict: Verdict, blame: str = "") -> Document:
    if not verdict.violations:
        return said(f"Not done. {verdict.message}")
    violation = verdict.violations[0]
    return said(f"Refused. {blame}{violation.message}", *grounds(violation))


def _ways_out(refusal: Reply) -> Iterator[Block]:
    if refusal.lacks_moves:
        yield "If more moves are missing here, give them all at once, with ; between."
    if refusal.remedies:
        yield "Suspects:"
        shown = refusal.remedies[:_SUSPECTS_SHOWN]
        yield from (f"[{n}] {remedy.text}" for n, remedy in enumerate(shown, 1))
        if more := len(refusal.remedies) - len(shown):
            yield f"{counted(more, 'other correction')} would fit too."
        yield 'If one is just so, "accept N" takes it. If its move was wrong otherwise, "fix" it.'


def answer_to(question: Question, record: AnyRecord, side: str, **flags: Any) -> Document:
    answer = solve(question.name, record, side=side, time_limit=SECONDS_FOR_A_QUESTION, **flags)
    return question.document(answer)
