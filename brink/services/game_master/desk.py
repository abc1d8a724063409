"""The game master's work on a war's files, alike for the command and the app."""

from collections.abc import Callable
from pathlib import Path

from brink.games.three_phase_war.thread.reading import Reading
from brink.services.exits import Stop
from brink.services.game_master.files import RecordFile, SeedFile, new_seed
from brink.services.game_master.founding import new_war
from brink.services.saving import save_over
from referee.errors import Unreadable
from referee.judge import judge
from referee.three_phase_war.components import Phase
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Resolve, WarMove, WarRecord
from referee.three_phase_war.rolling import claim_of, commitment, resolution, uncommitted
from referee.three_phase_war.state import War
from referee.words import describe_result
from referee.writing import dump


def found(path: Path, players: str) -> None:
    if path.exists():
        raise Unreadable(f"{path} exists already; name a new file for a new war")
    save_over(path, None, dump(new_war(players)))


class Desk:
    """`notes` are for the game master alone."""

    def __init__(self, path: str, seeds: str | None = None) -> None:
        self.file, self.seeds = RecordFile(path), SeedFile(seeds or f"{path}.seeds")
        self.notes: list[str] = []
        verdict = judge(self.record)
        if verdict.status != "legal":
            raise Stop(self.file.document.place(verdict))

    @property
    def record(self) -> WarRecord:
        return self.file.record

    @property
    def resolved(self) -> list[Phase]:
        return [move.phase for move in self.record.moves if isinstance(move, Resolve)]

    def open_war(self) -> War:
        war = GAME.replay(self.record)
        war.require_certainty()
        if war.result:
            raise Unreadable(
                f"the game is over: {describe_result(war.result)}; "
                "to report a resolved phase again, name it with --phase"
            )
        return war

    def read(self, posts: str) -> Reading:
        self.open_war()
        return Reading(self.record, posts, self.file.marks)

    def enter(self, reading: Reading) -> None:
        """Save the orders of a reading that has no problems."""
        assert not reading.problems
        if reading.added or reading.dropped:
            self.file.mark(reading.before.phase, reading.marks)
            self.file.amend(reading.added, None, reading.dropped)

    def advance(self, *, roll: bool, seed_for: Callable[[Phase], str] | None = None) -> None:
        """Add the open phase's dice if asked, and any hash that can still be published."""
        war = self.open_war()
        moves: list[WarMove] = []
        if roll:
            moves.append(resolution(war, self._open_seed(war)))
            GAME.play(war, moves)
        phases = uncommitted(war)
        if fresh := {phase: seed_for(phase) if seed_for else new_seed() for phase in phases}:
            # A hash must never reach the record before its seed is safe.
            self.seeds.keep(list(fresh.values()))
            moves += [commitment(phase, seed) for phase, seed in fresh.items()]
            self.notes.append(
                f"The seeds are in {self.seeds.path}. Keep that file, and keep it secret."
            )
        if moves:
            self.file.amend(moves, claim_of(war.result) if war.result else None)

    def _open_seed(self, war: War) -> str:
        if published := war.hashes.get(war.phase):
            return self.seeds.find(war.phase, published)
        self.notes.append(
            f"No hash was published for the {war.phase} phase, so its dice come from a new seed. "
            "To bind yourself in advance, run brink resolve before the first order is entered."
        )
        return new_seed()
