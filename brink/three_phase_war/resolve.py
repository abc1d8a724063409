"""brink resolve"""

import sys
from itertools import combinations
from typing import Annotated

import typer
from msgspec.structs import replace

from brink import terminal
from brink.failure import Stop
from brink.saving import is_same_file, save
from brink.three_phase_war.files import RecordFile, SeedFile, new_seed
from brink.three_phase_war.languages import LANGUAGES
from brink.three_phase_war.markup import FORMATS
from brink.three_phase_war.report import Reporter
from referee.errors import Unreadable
from referee.judge import judge
from referee.reading.spelling import Vocabulary
from referee.three_phase_war.components import PHASES, Phase
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Order, Resolve, WarMove, WarRecord
from referee.three_phase_war.rolling import claim_of, commitment, resolution, uncommitted
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by
from referee.words import describe_result, listed, side_name
from referee.writing import as_json, dump

_OTHER_NAMES = {"english": "en", "russian": "ru", "русский": "ru", "plain": "text", "bb": "bbcode"}


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The record; it is written to.")],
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
) -> None:
    """Roll the dice for the open phase, add them to the record, and print a post for the forum.

    Run it once before any orders are posted: it then publishes the hash of each phase's seed.
    """
    lay_out = FORMATS[Vocabulary(FORMATS, _OTHER_NAMES).read(markup, "format")]
    words = LANGUAGES[Vocabulary(LANGUAGES, _OTHER_NAMES).read(language, "language")]
    wanted = None if phase is None else _phase_named(phase)
    seeds = seeds or f"{file}.seeds"
    _require_distinct(file, seeds, *filter(None, [public]))
    source = RecordFile(file)
    record, verdict = source.record, judge(source.record)
    if verdict.status != "legal":
        raise Stop(source.document.place(verdict))

    if not any(isinstance(move, Resolve) and move.phase == wanted for move in record.moves):
        wanted = _phase_to_roll(record, wanted)
        record = _advance(source, SeedFile(seeds), roll=wanted is not None)
    reporter = Reporter(record, words)
    terminal.write_data(lay_out(reporter.results(wanted) if wanted else reporter.opening()))
    sys.stdout.flush()
    if public:
        save(public, dump(as_json(seen_by(record, None))))


def _phase_named(typed: str) -> Phase:
    name = Vocabulary(PHASES, GAME.spellings).read(typed, "phase")
    return next(phase for phase in PHASES if phase == name)


def _require_distinct(*paths: str) -> None:
    if any(is_same_file(*pair) for pair in combinations(paths, 2)):
        raise Unreadable("the record, --seeds and --public must be different files")


def _phase_to_roll(record: WarRecord, wanted: Phase | None) -> Phase | None:
    """The open phase, or None while it waits for its first order."""
    war = GAME.replay(record)
    war.require_certainty()
    if war.result:
        raise Unreadable(
            f"the game is over: {describe_result(war.result)}; "
            "to report a resolved phase again, name it with --phase"
        )
    if wanted not in (None, war.phase):
        raise Unreadable(f"the {war.phase} phase is the one to resolve, not the {wanted} phase")
    posted = {m.by for m in record.moves if isinstance(m, Order) and m.phase == war.phase}
    silent = [side for side in war.playing if side not in posted and war.forces(side, war.phase)]
    if silent and not posted and not wanted:
        _remark(
            f"No {war.phase} order has been posted, so no dice were rolled. "
            f"To close the phase without orders, add --phase {war.phase}."
        )
        return None
    if silent:
        _remark(f"No {war.phase} order came from {listed(map(side_name, silent), 'or')}.")
    return war.phase


def _advance(source: RecordFile, seeds: SeedFile, *, roll: bool) -> WarRecord:
    """Add the open phase's dice if they are due, and any hash that can still be published."""
    war = GAME.replay(source.record)
    moves: list[WarMove] = []
    if roll:
        moves.append(resolution(war, _seed_for(war, seeds)))
        GAME.play(war, moves)
    if fresh := {phase: new_seed() for phase in uncommitted(war)}:
        # A hash must never reach the record before its seed is safe.
        seeds.keep(list(fresh.values()))
        moves += [commitment(phase, seed) for phase, seed in fresh.items()]
        _remark(f"The seeds are in {seeds.path}. Keep that file, and keep it secret.")
    result = claim_of(war.result) if war.result else None
    if moves:
        source.add(moves, result)
    record = source.record
    return replace(record, moves=[*record.moves, *moves], result=record.result or result)


def _seed_for(war: War, seeds: SeedFile) -> str:
    if published := war.hashes.get(war.phase):
        return seeds.find(war.phase, published)
    _remark(
        f"No hash was published for the {war.phase} phase, so its dice come from a new seed. "
        "To bind yourself in advance, run brink resolve before the first order is entered."
    )
    return new_seed()


def _remark(text: str) -> None:
    """For the game master alone, and so not in the post."""
    terminal.warn(terminal.wrap(text, "Note: ").rstrip())
