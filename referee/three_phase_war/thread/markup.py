"""The lines of a pasted text without their markup, and what the markup said of each."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Literal, NamedTuple

# Whose words a line has. "unsure" ones may be their writer's own, or quoted.
Voice = Literal["own", "quoted", "struck", "aside", "signature", "unsure", "unpaired"]

_TAG = re.compile(
    r"""\[(/?)([^\W\d]\w*|[-*])(?:[= ](?:"[^"]*"|[^\]"]){0,200})?\]"""
    r"|<(/?)([a-zA-Z]\w*)(?:\s[^<>]*)?/?>|(?<!~)~~(?!~)"
)
_VOICES: dict[Voice, str] = {
    "quoted": "quote цитата blockquote q",
    "struck": "s strike strikethrough del - ~~",
    "own": "b i u em strong color colour size font span code spoiler hide center url a "
    "list ul ol div li * p br",
}
_VOICE_OF = {name: voice for voice, names in _VOICES.items() for name in names.split()}
_BREAKS = ("div", "li", "*", "p", "br")
_STROKE = re.compile(r"[\u0335-\u0338]")
_STRUCK = re.compile(rf"(?:.{_STROKE.pattern}+ ?)+|(?<!\S)~\w[^~\n]*(?<! )~(?![\w~])")
_DECORATION = re.compile(r"[`\ufeff\u200b\ufe0f😀-🙏]|\*\*|(?<!\w)[:;]-?[)(DP]+(?!\w)")


class PostLine(NamedTuple):
    """A line of the pasted text, or the part of one that has a single voice."""

    number: int
    text: str
    voice: Voice = "own"


class _OpenTag(NamedTuple):
    """A tag that has yet to be closed."""

    name: str
    voice: Voice
    place: PostLine


def lines_of(text: str) -> Iterator[PostLine]:
    """A blank line is kept. Text within a tag that we do not know is "unsure"."""
    text = _STROKE.sub("", _STRUCK.sub(r"[s]\g<0>[/s]", unescape(text)))
    closed = {name.lower() for name in re.findall(r"[\[<]/(\w+)[\]>]", text)}
    voices: dict[str, Voice] = {**dict.fromkeys(closed, "unsure"), **_VOICE_OF}
    open_tags: list[_OpenTag] = []
    for number, typed in enumerate(text.split("\n"), 1):
        if typed.lstrip().startswith("//"):
            yield PostLine(number, typed.strip(" /\t"), "aside")
        else:
            said: dict[Voice, str] = {"own": ""}
            for voice, piece in _pieces(PostLine(number, typed), voices, open_tags):
                said[voice] = f"{said.get(voice, '')} {piece}"
            yield from _tidied(number, said) if typed.strip() else [PostLine(number, "")]
    yield from (tag.place for tag in open_tags if tag.voice != "own")


def _pieces(
    line: PostLine, voices: dict[str, Voice], open_tags: list[_OpenTag]
) -> Iterator[tuple[Voice, str]]:
    """The text between the line's tags, which open and close `open_tags`."""

    def current() -> Voice:
        return next((tag.voice for tag in open_tags if tag.voice != "own"), "own")

    at = 0
    for tag in _TAG.finditer(line.text):
        name = (tag[2] or tag[4] or tag[0]).lower()
        if name not in voices:
            continue
        yield current(), line.text[at : tag.start()] + "\n" * (name in _BREAKS)
        at = tag.end()
        voice = "struck" if "line-through" in tag[0] else voices[name]
        partners = [each for each in open_tags if each.name == name]
        if not (tag[1] or tag[3] or (name == "~~" and partners)):
            open_tags.append(_OpenTag(name, voice, PostLine(line.number, tag[0], "unpaired")))
        elif partners:
            open_tags.remove(partners[-1])
        elif voice != "own":
            yield "unpaired", tag[0]
    yield current(), line.text[at:]


def _tidied(number: int, said: dict[Voice, str]) -> Iterator[PostLine]:
    for voice, text in said.items():
        is_quoted = voice == "own" and text.lstrip().startswith(">")
        for item in _DECORATION.sub(" ", text).split("\n"):
            if words := " ".join(item.lstrip("> ").split()):
                yield PostLine(number, words, "quoted" if is_quoted else voice)
