"""brink resolve"""

import shlex
import sys
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer
from rich.console import RenderableType

from brink.document import screen, terminal
from brink.games.three_phase_war.display import waiting_for
from brink.games.three_phase_war.languages import LANGUAGES
from brink.games.three_phase_war.markup import FORMATS
from brink.games.three_phase_war.report import Reporter
from brink.games.three_phase_war.thread.reading import Reading
from brink.games.three_phase_war.thread.summary import to_settle, understood
from brink.services import exits
from brink.services.game_master.desk import Desk, found
from brink.services.game_master.founding import new_war
from brink.services.game_master.public import public_copy_of, public_text
from brink.services.opening import read_text
from brink.services.saving import is_same_file, require_writable, save
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.three_phase_war.components import PHASES, Phase
from referee.three_phase_war.game import GAME
from referee.three_phase_war.language import Language
from referee.three_phase_war.state import War
from referee.words import describe_end, listed, side_name
from referee.writing import dump

_OTHER_NAMES = {"english": "en", "russian": "ru", "русский": "ru", "plain": "text", "bb": "bbcode"}


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The record; it is written to.")],
    players: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help='Start a war from lines such as "Red: Coast, Hills, Bay".'
        ),
    ] = None,
    orders: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The players' posts, or - for standard input."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say how the orders are read; roll and save nothing.")
    ] = False,
    go_on: Annotated[
        bool, typer.Option("--go-on", help="Roll even if a player has not posted.")
    ] = False,
    phase: Annotated[
        str | None,
        typer.Option(
            "--phase",
            metavar="PHASE",
            help="Resolve this phase, even without orders; if that is done, report it again.",
        ),
    ] = None,
    markup: Annotated[
        str, typer.Option("--format", metavar="text|bbcode", help="The report's markup.")
    ] = "text",
    language: Annotated[str, typer.Option(metavar="en|ru", help="The report's language.")] = "en",
    seeds: Annotated[
        str | None, typer.Option(metavar="FILE", help="The secret seeds. [default: FILE.seeds]")
    ] = None,
    public: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also write the record without its secret orders."),
    ] = None,
    rehearse: Annotated[
        bool, typer.Option("--rehearse", help="Start with the manual's seeds, which are no secret.")
    ] = False,
) -> None:
    """Read the players' posts, roll the open phase's dice, and print a post for the forum.

    Run it once before any orders are posted: it then publishes the hash of each phase's seed.
    """
    markup = Vocabulary(FORMATS, _OTHER_NAMES).read(markup, "format")
    language = Vocabulary(LANGUAGES, _OTHER_NAMES).read(language, "language")
    wanted = None if phase is None else _phase_named(phase)
    _require_distinct(file, seeds or f"{file}.seeds", *filter(None, [public, orders, players]))
    if public:
        require_writable(public, public_copy_of(file))
    if players:
        if orders or wanted or go_on:
            raise typer.BadParameter("--players starts a war; publish its opening post first")
        _start(file, players, dry_run=dry_run)
    elif rehearse:
        raise typer.BadParameter("--rehearse goes with --players")
    desk = Desk(file, seeds)

    if wanted not in desk.resolved:
        war = desk.open_war()
        if wanted not in (None, war.phase):
            raise Unreadable(f"the {war.phase} phase is the one to resolve, not the {wanted} phase")
        if orders or dry_run:
            reading = desk.read(read_text(orders) if orders else "")
            _take(desk, reading, LANGUAGES[language], dry_run=dry_run, go_on=go_on)
        roll = bool(orders) or (not players and _is_due(war, go_on=go_on or bool(wanted)))
        desk.advance(roll=roll, seed_for="rehearsal-{}".format if rehearse else None)
        wanted = war.phase if roll else None
        for note in desk.notes:
            _remark(note)
    elif orders:
        raise Unreadable(f"the {wanted} phase has been resolved, and takes no more orders")

    reporter = Reporter(desk.record, LANGUAGES[language])
    post = FORMATS[markup](reporter.results(wanted) if wanted else reporter.opening())
    try:
        terminal.write_data(post)
        sys.stdout.flush()
        if public and not dry_run:
            save(public, public_text(desk.record), public_copy_of(file))
    except OSError:
        again = ["brink", "resolve", file, *(["--phase", wanted] if wanted else [])]
        again += ["--format", markup] * (markup != "text")
        again += ["--language", language] * (language != "en")
        _remark("The record is saved, and nothing will be rolled twice. To print the post again:")
        terminal.warn(terminal.harmless(f"  {shlex.join(again)}"))
        raise


def _phase_named(typed: str) -> Phase:
    name = Vocabulary(PHASES, GAME.spellings).read(typed, "phase")
    return next(phase for phase in PHASES if phase == name)


def _require_distinct(*paths: str) -> None:
    if any(is_same_file(*pair) for pair in combinations(paths, 2)):
        raise Unreadable("the record and the files that the flags name must be different files")


def _start(file: str, players: str, *, dry_run: bool) -> None:
    if dry_run:
        terminal.write_data(dump(new_war(read_text(players))))
        raise typer.Exit
    found(Path(file), read_text(players))


def _take(desk: Desk, reading: Reading, words: Language, *, dry_run: bool, go_on: bool) -> None:
    """Say how the posts were read, and enter them. It returns only if the dice are to be rolled."""

    def tell(said: RenderableType) -> None:
        # Standard output is for the forum, unless there is to be no post.
        print(screen.render(said), end="", file=sys.stdout if dry_run else sys.stderr)

    war = reading.after
    tell(understood(reading, words))
    if reading.problems:
        tell(to_settle(reading))
        tell(
            "Nothing was rolled or saved. Add the players' answers to the posts, or mend these "
            "lines; begin one with // if it is no order."
        )
        is_read = all(problem.said.kind == "illegal" for problem in reading.problems)
        raise typer.Exit(exits.ILLEGAL if is_read else exits.UNREADABLE)
    if dry_run:
        tell(waiting_for(war) if war.awaited else "Nobody is waited for.")
        tell("This was a dry run: nothing was rolled or saved.")
        raise typer.Exit
    desk.enter(reading)
    if war.result:
        tell(describe_end(war.result))
        raise typer.Exit
    if war.awaited and not go_on and not (sys.stdin.isatty() and _agrees(war)):
        tell(f"{waiting_for(war)} The orders so far are saved, and nothing was rolled.")
        tell("To roll without the rest, add --go-on.")
        raise typer.Exit(exits.UNDECIDED)


def _is_due(war: War, *, go_on: bool) -> bool:
    """For orders that are in the record. A script has nobody to ask, and is only told."""
    if not war.awaited:
        return True
    if war.phase not in war.first_order and not go_on:
        _remark(
            f"No {war.phase} order has been posted, so no dice were rolled. "
            f"To close the phase without orders, add --phase {war.phase}."
        )
        return False
    if sys.stdin.isatty() and sys.stdout.isatty() and not go_on and not _agrees(war):
        _remark("Nothing was rolled.")
        raise typer.Exit(exits.UNDECIDED)
    _remark(f"No {war.phase} order came from {listed(map(side_name, war.awaited), 'or')}.")
    return True


def _agrees(war: War) -> bool:
    question = terminal.harmless(f"{waiting_for(war)} Roll without them?")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "д", "да")


def _remark(text: str) -> None:
    """For the game master alone, and so not in the post."""
    terminal.warn(terminal.wrap(text, "Note: ").rstrip())
