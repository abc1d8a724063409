"""A session that replies to typed lines, and feeding it from a pipe."""

import sys
from typing import Protocol

from brink.document import model
from brink.document.text import as_entry, show
from brink.services import exits
from brink.services.opening import typed_lines
from brink.services.recording.session import Reply
from referee.notation.parser import is_blank
from referee.notation.verbs import Verb
from referee.reading.spelling import Vocabulary


class Dialogue(Protocol):
    """A session that replies to typed lines, which begin with its `names`. None means stop."""

    verbs: dict[str, Verb]
    names: Vocabulary

    def board(self) -> model.Document: ...
    def enter(self, line: str) -> Reply | None: ...


def follow(session: Dialogue) -> int:
    """A line that fails is reported with its number, and the rest are still tried."""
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
