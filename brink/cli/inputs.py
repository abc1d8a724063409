"""Arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from referee import registry
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.reading.spelling import Vocabulary


def _page(path: str | None) -> str | None:
    if path:
        from brink.services.saving import PAGE, require_writable

        require_writable(path, PAGE)
    return path


Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders, .zip, .gz, or - for standard input."),
]
File = Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(registry.GAMES))]
RecordLine = Annotated[
    str | None,
    typer.Option(
        metavar="N", help="In a file of many, the record on this line; 1.2 is the second on line 1."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each record.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Worker processes. [default: all cores]")
]
Side = Annotated[
    str | None, typer.Option("--as", metavar="SIDE", help="The side whose view is taken.")
]
After = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="After this move. [default: the last]")
]
TimeLimit = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="For each record; then it is undecided.")
]
Html = Annotated[
    str | None,
    typer.Option(metavar="FILE", callback=_page, help="Also write one self-contained web page."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="KEY=VALUE", help="One of the game's options; may be repeated."
    ),
]


@contextmanager
def options_from(settings: list[str] | None) -> Iterator[dict[str, str]]:
    """The options that were typed. If the block cannot read one, the flag is blamed."""
    if any("=" not in setting for setting in settings or ()):
        raise typer.BadParameter("write --option as KEY=VALUE")
    try:
        yield dict(setting.split("=", 1) for setting in settings or ())
    except Unreadable as error:
        flag = " ".join(["--option", *map(str, error.path)])
        raise Unreadable(f"{flag}: {error.cause}") from None


def game_named(typed: str) -> AnyGame:
    return registry.load(Vocabulary(registry.GAMES).read(typed, "game"))
