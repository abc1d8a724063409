"""The terminal's streams, width and colour, and plain output that is safe on any of them."""

import codecs
import io
import os
import re
import shutil
import sys
from contextlib import suppress

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_NARROWEST, PIPED_WIDTH, _WIDEST = 40, 80, 100


def prepare() -> None:
    """Never fail on a stream that was closed from the start, or a letter that the console lacks."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 - open until the end
    codecs.register_error("brink", _spell_in_ascii)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="brink")


def harmless(text: str) -> str:
    """Users' text with its control codes spelt out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda code: code[0].encode("unicode_escape").decode(), text)


def width() -> int:
    if not sys.stdout.isatty():
        return PIPED_WIDTH
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)


def has_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def wrap(text: str, indent: str = "", hanging: str | None = None) -> str:
    """A harmless paragraph, with its newline."""
    from textwrap import fill

    rest = " " * len(indent) if hanging is None else hanging
    lines = fill(
        harmless(text),
        width(),
        initial_indent=indent,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines + "\n"


def write_data(text: str) -> None:
    """JSON and other data are UTF-8 whatever the console is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="replace"))


def warn(text: str) -> None:
    """Whole lines on standard error. If they cannot be delivered, the answer stands."""
    with suppress(OSError):
        print(text, end="" if text.endswith("\n") else "\n", file=sys.stderr)


def tell(line: str) -> None:
    """One line on standard error, which may hold users' text."""
    warn(harmless(line))


def finish() -> None:
    """Give up what a closed or full stream did not take, lest Python try again as it exits."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Drop accents from Latin letters, and write any other letter as its code."""
    from unicodedata import normalize

    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    bare = normalize("NFKD", "+/-" if letter == "±" else letter).encode("ascii", "ignore")
    return (bare or letter.encode("ascii", "backslashreplace")).decode(), error.start + 1
