"""A forum post as plain text or as BBCode. Lines are left for the forum to wrap."""

from collections.abc import Sequence
from typing import NamedTuple

from brink.document.terminal import harmless

# Forums share no way to escape a tag, so brackets become their full-width twins.
_NO_TAGS = str.maketrans("[]", "［］")


class Section(NamedTuple):
    """A heading, and the list under it."""

    heading: str
    items: Sequence[str] = ()


def as_text(post: Sequence[Section]) -> str:
    blocks = ([heading, *(f"- {item}" for item in items)] for heading, items in post)
    return "\n\n".join("\n".join(map(harmless, lines)) for lines in blocks) + "\n"


def as_bbcode(post: Sequence[Section]) -> str:
    blocks = []
    for heading, items in post:
        lines = [f"[b]{_inert(heading)}[/b]"]
        if items:
            lines += ["[list]", *(f"[*]{_inert(item)}" for item in items), "[/list]"]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def _inert(text: str) -> str:
    return harmless(text).translate(_NO_TAGS)


FORMATS = {"text": as_text, "bbcode": as_bbcode}
