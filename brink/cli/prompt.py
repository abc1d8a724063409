"""A session at a terminal, with completion. It is slow to load, so a pipe does without it."""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle, clear

from brink.cli.dialogue import Dialogue
from brink.document import model
from brink.document.text import show
from brink.services import exits
from brink.services.recording.session import said
from referee.notation.parser import is_blank
from referee.notation.verbs import Verb

NamesAfter = Callable[[Verb], Sequence[str]]


def _verb_of(session: Dialogue, typed: list[str]) -> Verb | None:
    """The first word, or the second after a side's name."""
    words = typed[2:4] if typed[:1] in (["fix"], ["insert"]) else typed[:2]
    return session.verbs.get(next(filter(None, map(session.names.find, words)), ""))


class _Completer(Completer):
    def __init__(self, session: Dialogue, names_after: NamesAfter) -> None:
        self._session, self._names_after = session, names_after

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *earlier, begun = document.text_before_cursor.lstrip().lower().split(" ")
        verb = _verb_of(self._session, earlier)
        options = [*self._session.names.words] if len(earlier) < 2 else []
        if verb:
            options = [*verb.completions, *self._names_after(verb)]
        elif any(map(self._session.names.find, earlier)):
            options = []
        for option in options:
            if option.lower().startswith(begun):
                yield Completion(option, -len(begun))


def converse(
    session: Dialogue, greeting: model.Block, names_after: NamesAfter = lambda _: ()
) -> int:
    """Redraw the board above each reply, so that it stays on the screen."""

    def usage() -> str:
        verb = _verb_of(session, prompt.default_buffer.text.lower().split())
        return verb.usage if verb else "Tab completes. Type help, undo or quit."

    prompt: PromptSession[str] = PromptSession(
        "> ",
        completer=_Completer(session, names_after),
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
