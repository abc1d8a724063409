"""A session that replies to typed lines, from a pipe or at a terminal."""

import sys
from collections.abc import Sequence
from typing import Protocol

from brink.document import model
from brink.document.text import as_entry, show
from brink.services import exits
from brink.services.opening import typed_lines
from brink.services.recording.session import Reply, said
from referee.notation.parser import is_blank
from referee.notation.verbs import Verb
from referee.reading.spelling import Vocabulary


class Dialogue(Protocol):
    """A session that replies to typed lines, which begin with its `names`. None means stop."""

    verbs: dict[str, Verb]
    names: Vocabulary

    def board(self) -> model.Document: ...
    def names_after(self, verb: Verb) -> Sequence[str]: ...

    def enter(self, line: str) -> Reply | None: ...


def follow(session: Dialogue) -> int:
    """From a pipe. A line that fails is reported with its number, and the rest are still tried."""
    status = exits.OK
    for number, line in enumerate(typed_lines(), 1):
        if is_blank(line):
            continue
        if (reply := session.enter(line)) is None:
            break
        if reply.status:
            refusal = model.Document(f"Line {number}: {line.strip()}", body=[reply.document])
            sys.stderr.write(as_entry(refusal))
        else:
            show(reply.document)
        sys.stdout.flush()
        status = max(status, reply.status)
    return status


def _verb_of(session: Dialogue, typed: list[str]) -> Verb | None:
    """The first word, or the second after a side's name."""
    words = typed[2:4] if typed[:1] in (["fix"], ["insert"]) else typed[:2]
    return session.verbs.get(next(filter(None, map(session.names.find, words)), ""))


def _completions(session: Dialogue, earlier: list[str]) -> list[str]:
    if verb := _verb_of(session, earlier):
        return [*verb.completions, *session.names_after(verb)]
    is_begun = earlier[1:] or any(map(session.names.find, earlier))
    return [] if is_begun else [*session.names.words]


def converse(session: Dialogue, greeting: model.Block) -> int:
    """At a terminal. The board is drawn again above each reply, so that it stays on the screen."""
    # It is slow to load, so a pipe does without it.
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle, PromptSession, clear

    def words() -> list[str]:
        typed = prompt.default_buffer.document.text_before_cursor
        return _completions(session, typed.lstrip().lower().split(" ")[:-1])

    def usage() -> str:
        verb = _verb_of(session, prompt.default_buffer.text.lower().split())
        return verb.usage if verb else "Tab completes. Type help, undo or quit."

    prompt: PromptSession[str] = PromptSession(
        "> ",
        completer=WordCompleter(words, ignore_case=True, WORD=True),
        complete_style=CompleteStyle.READLINE_LIKE,
        bottom_toolbar=usage,
    )
    show(said(session.board(), greeting))
    offered = ""
    while True:
        try:
            line = prompt.prompt(default=offered)
        except KeyboardInterrupt:
            line = ""
        except EOFError:
            return exits.OK
        offered = ""
        if is_blank(line):
            continue
        if (reply := session.enter(line)) is None:
            return exits.OK
        offered = reply.next_line
        clear()
        show(reply.document if reply.has_board else said(session.board(), reply.document))
