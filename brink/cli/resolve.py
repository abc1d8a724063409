"""brink resolve"""

import shlex
import sys
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from brink.document import terminal
from brink.document.model import Block, Document
from brink.document.text import as_text
from brink.games.three_phase_war.report import FORMATS, LANGUAGES, Reporter
from brink.games.three_phase_war.thread import published, summary, to_settle
from brink.games.three_phase_war.wording import waiting_for
from brink.services import exits
from brink.services.game_master import (
    SEEDS,
    GameMaster,
    create_war,
    new_war,
    public_copy_of,
    public_text,
)
from brink.services.opening import read_text
from brink.services.saving import is_same_file, require_writable, save
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.three_phase_war.components import PHASES, Phase
from referee.three_phase_war.dice import rehearsal_seed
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
            help="Roll this phase and no other; if that is done, report it again.",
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
    if players and (orders or wanted or go_on):
        raise typer.BadParameter("--players starts a war; publish its opening post first")
    if rehearse and not players:
        raise typer.BadParameter("--rehearse goes with --players")
    if players:
        _start(file, players, seeds, dry_run=dry_run)
    master = GameMaster(file, seeds)

    if wanted not in master.record.resolved:
        war = master.open_war()
        if wanted not in (None, war.phase):
            raise Unreadable(f"the {war.phase} phase is the one to resolve, not the {wanted} phase")
        if orders or dry_run:
            _take(master, read_text(orders) if orders else "", LANGUAGES[language], dry_run=dry_run)
        if orders or go_on or wanted or war.phase in war.first_order or not war.awaited:
            _roll(master, public, go_on=go_on, is_named=bool(wanted))
            wanted = war.phase
        elif rehearse:
            master.commit(rehearsal_seed)
        else:
            master.commit()
    elif orders:
        raise Unreadable(f"the {wanted} phase has been resolved, and takes no more orders")
    _report(master, wanted, markup, language, None if dry_run else public)


def _report(
    master: GameMaster, phase: Phase | None, markup: str, language: str, public: str | None
) -> None:
    """Print that phase's results, or else the call for orders."""
    for note in master.notes:
        _remark(note)
    reporter = Reporter(master.record, LANGUAGES[language])
    post = FORMATS[markup](reporter.results(phase) if phase else reporter.opening())
    try:
        terminal.write_data(post)
        sys.stdout.flush()
        _publish(master, public)
    except OSError:
        again = ["brink", "resolve", master.file.path, *(["--phase", phase] if phase else [])]
        again += ["--format", markup] * (markup != "text")
        again += ["--language", language] * (language != "en")
        _remark("The record is saved, and nothing will be rolled twice. To print the post again:")
        terminal.tell(f"  {shlex.join(again)}")
        raise


def _phase_named(typed: str) -> Phase:
    name = Vocabulary(PHASES, GAME.spellings).read(typed, "phase")
    return next(phase for phase in PHASES if phase == name)


def _require_distinct(*paths: str) -> None:
    if any(is_same_file(*pair) for pair in combinations(paths, 2)):
        raise Unreadable("the record and the files that the flags name must be different files")


def _start(file: str, players: str, seeds: str | None, *, dry_run: bool) -> None:
    if dry_run:
        terminal.write_data(dump(new_war(read_text(players))))
        raise typer.Exit
    if seeds:
        require_writable(seeds, SEEDS)
    create_war(Path(file), read_text(players))


def _take(master: GameMaster, posts: str, language: Language, *, dry_run: bool) -> None:
    """Say how the posts were read. It returns only once their orders are saved."""
    reading = master.read(posts, published(master.record))
    war, said = reading.after, [*summary(reading, language).body]
    if reading.problems:
        advice = (
            "Nothing was rolled or saved. Add the players' answers to the posts, or mend these "
            "lines; begin one with // if it is no order."
        )
        _tell(Document(body=[*said, to_settle(reading), advice]), is_output=dry_run)
        is_read = all(problem.said.kind == "illegal" for problem in reading.problems)
        raise typer.Exit(exits.ILLEGAL if is_read else exits.UNREADABLE)
    if dry_run:
        waiting = waiting_for(war) if war.awaited else "Nobody is waited for."
        closing = f"{waiting} This was a dry run: nothing was rolled or saved."
        _tell(Document(body=[*said, closing]), is_output=True)
        raise typer.Exit
    if said:
        _tell(Document(body=said))
        print(file=sys.stderr)
    master.enter(reading)


def _roll(master: GameMaster, public: str | None, *, go_on: bool, is_named: bool) -> None:
    """It returns only if the dice were rolled."""
    war = GAME.replay(master.record)
    if obstacle := _obstacle(master, war, go_on=go_on, is_named=is_named):
        _tell(obstacle)
        _publish(master, public)
        raise typer.Exit(exits.OK if war.result else exits.UNDECIDED)
    master.roll(go_on=bool(war.awaited))
    if war.awaited:
        _remark(f"No {war.phase} order came from {listed(map(side_name, war.awaited), 'or')}.")


def _obstacle(master: GameMaster, war: War, *, go_on: bool, is_named: bool) -> str | None:
    """Why the open phase is not to be rolled now, if it is not."""
    if war.result:
        return describe_end(war.result)
    if master.has_just_rolled and not is_named:
        flags = f"--phase {war.phase}" + " --go-on" * bool(war.awaited)
        return (
            f"No order has come in since the {master.record.resolved[-1]} phase was rolled, so "
            f"nothing was rolled now. To roll the {war.phase} phase all the same, give {flags}."
        )
    if war.awaited and not go_on and not _agrees(war):
        return (
            f"{waiting_for(war)} The orders so far are saved, and nothing was rolled. "
            "To roll without the rest, add --go-on."
        )
    return None


def _agrees(war: War) -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    question = terminal.harmless(f"{waiting_for(war)} Roll without them?")
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "д", "да")


def _publish(master: GameMaster, path: str | None) -> None:
    if path:
        save(path, public_text(master.record), public_copy_of(master.file.path))


def _tell(said: Block, *, is_output: bool = False) -> None:
    """Standard output is for the forum, unless there is to be no post."""
    print(as_text(said), end="", file=sys.stdout if is_output else sys.stderr)


def _remark(text: str) -> None:
    """For the game master alone, and so not in the post."""
    terminal.warn(terminal.wrap(text, "Note: "))
