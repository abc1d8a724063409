"""The game master's work on a war's files, alike for the command and the app."""

from collections.abc import Callable

from brink.services.exits import Stop
from brink.services.game_master.files import RecordFile, SeedFile, new_seed
from referee.errors import Unreadable
from referee.judge import judge
from referee.three_phase_war.components import GAME_MASTER, Phase
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import WarMove, WarRecord
from referee.three_phase_war.rolling import claim_of, commitment, resolution, uncommitted
from referee.three_phase_war.state import War
from referee.three_phase_war.thread.posts import Published
from referee.three_phase_war.thread.reading import ThreadReading


class GameMaster:
    """The keeper of one war's record and seeds. `notes` are not for the players' eyes."""

    def __init__(self, path: str, seeds: str | None = None) -> None:
        self.file, self.seeds = RecordFile(path), SeedFile(seeds or f"{path}.seeds")
        self.notes: list[str] = []
        verdict = judge(self.record)
        if verdict.status != "legal":
            raise Stop(self.file.parsed.place(verdict))

    @property
    def record(self) -> WarRecord:
        return self.file.record

    @property
    def has_just_rolled(self) -> bool:
        """Nothing has come in since the last roll, so another may be that request sent twice."""
        moves = self.record.since_last_roll
        return bool(self.record.resolved) and all(move.by == GAME_MASTER for move in moves)

    def open_war(self) -> War:
        war = GAME.replay(self.record)
        war.require_open("to report a resolved phase again, name it with --phase")
        return war

    def read(self, posts: str, published: Published) -> ThreadReading:
        self.open_war()
        return ThreadReading(self.record, posts, published, self.file.posts_read)

    def enter(self, reading: ThreadReading) -> None:
        """Save the orders of a reading that has no problems."""
        assert not reading.problems
        self.file.posts_read = reading.posts_read
        if reading.added or reading.dropped:
            self.file.amend(reading.added, None, reading.dropped)

    def commit(self, seed_for: Callable[[Phase], str] | None = None) -> None:
        """Add every hash that can still be published."""
        if moves := self._commitments(self.open_war(), seed_for):
            self.file.amend(moves, None)

    def roll(self, *, go_on: bool) -> None:
        """Resolve the open phase. That cannot be undone, so a missing player takes `go_on`."""
        war = self.open_war()
        if war.awaited and not go_on:
            raise Unreadable("nothing was rolled, since a player has not posted")
        closing = resolution(war, self._open_seed(war))
        GAME.play(war, [closing])
        moves = [closing, *self._commitments(war)]
        self.file.amend(moves, claim_of(war.result) if war.result else None)

    def _commitments(
        self, war: War, seed_for: Callable[[Phase], str] | None = None
    ) -> list[WarMove]:
        fresh = {phase: seed_for(phase) if seed_for else new_seed() for phase in uncommitted(war)}
        if fresh:
            # A hash must never reach the record before its seed is safe.
            self.seeds.keep(list(fresh.values()))
            self.notes.append(
                f"The seeds are in {self.seeds.path}. Keep that file, and keep it secret."
            )
        return [commitment(phase, seed) for phase, seed in fresh.items()]

    def _open_seed(self, war: War) -> str:
        if published := war.hashes.get(war.phase):
            return self.seeds.find(war.phase, published)
        self.notes.append(
            f"No hash was published for the {war.phase} phase, so its dice come from a new seed. "
            "To bind yourself in advance, run brink resolve before the first order is entered."
        )
        return new_seed()
