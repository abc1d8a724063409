"""brink play"""

import sys
from contextlib import nullcontext
from pathlib import Path
from secrets import randbits
from shlex import quote
from typing import Annotated, get_args

import typer

from brink.cli.dialogue import follow
from brink.cli.inputs import Settings, game_named, options_from
from brink.cli.play_session import PlaySession
from brink.document.model import Document, NextStep
from brink.document.text import show
from brink.games.registry import presenter_of
from brink.services.hosting import HostedGame, Terms
from brink.services.saving import unused_name
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.notation.phrase import Words
from referee.record import OPPONENT, Superpower
from referee.registry import GAMES, titles
from referee.words import listed, side_name
from solver.engine.players import Level

LEVELS: tuple[Level, ...] = get_args(Level)
_PLAYING = {
    game: notation.playing
    for game in GAMES
    if (notation := presenter_of(game).notation) and notation.playing
}


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help=listed([*_PLAYING], "or"))],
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
    if not (playing := _PLAYING.get(rules.name)):
        raise Unreadable(f"only {titles(_PLAYING)} can be played, not {rules.title}")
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
                terms = Terms(rules.name, randbits(63) if seed is None else seed, options, engines)
                hosted, greeting = HostedGame.begin(path, terms, {}), playing.goal

    session = PlaySession(hosted, playing)
    opening = session.open(greeting)
    if sys.stdin.isatty() and sys.stdout.isatty():
        from brink.cli.prompt import converse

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
