"""`brink puzzle make` on a player's own games."""

from collections.abc import Iterator, Sequence
from itertools import islice

from brink.document import terminal
from brink.services import exits
from brink.services.exits import Stop
from brink.services.reviewing import reviewable
from brink.wording.verdicts import verdict_text
from referee import registry
from referee.errors import Unreadable
from referee.reading.files import sources
from referee.reading.source import Source
from referee.record import AnyRecord
from referee.verdict import Verdict
from referee.words import counted, listed
from referee.writing import dump_line
from solver.asking import side_in
from solver.deadline import Deadline
from solver.puzzles.generate import Unused, kind_named, mine_game
from solver.puzzles.kind import AnyPuzzleKind
from solver.registry import solver_of

_WHY_UNUSED = {
    "several-answers": "A win was missed, but it is no puzzle: it has more than one answer.",
    "out-of-time": "Not decided within --time-limit.",
}


class GameMining:
    """One run over some files. Puzzles go to standard output, and all else to standard error."""

    def __init__(
        self, game: str | None, kind: str | None, side: str | None, seconds: float
    ) -> None:
        self._game, self._kind, self._side, self._seconds = game, kind, side, seconds
        self._games = 0
        self._status = exits.OK

    def run(self, paths: Sequence[str], most: int | None) -> int:
        """Returns the exit status."""
        made = 0
        for puzzle in islice((it for each in sources(paths) for it in self._puzzles(each)), most):
            terminal.write_data(dump_line(puzzle) + "\n")
            made += 1
        if not (self._games or self._status):
            raise Unreadable(f"no records in {', '.join(paths)}")
        terminal.warn(f"Made {counted(made, 'puzzle')} from {counted(self._games, 'game')}.")
        return self._status

    def _puzzles(self, source: Source) -> Iterator[AnyRecord]:
        """A game that goes wrong is used up to there."""
        try:
            found = reviewable(source.read_to_damage(), Deadline())
            kinds, side = self._kinds(found.record.game), side_in(found.record, self._side)
        except Unreadable as error:
            return self._report(source.unreadable(error))
        except Stop as stop:
            return self._report(stop.verdict)
        if found.fault:
            self._report(found.fault)
        self._games += 1
        for each in mine_game(kinds, found.record, side, self._seconds):
            if isinstance(each, Unused):
                self._status = max(self._status, exits.UNDECIDED * (each.why == "out-of-time"))
                text = f"{source.file}: {each.record.notes} {_WHY_UNUSED[each.why]}"
                terminal.warn(terminal.wrap(terminal.harmless(text), hanging="  "))
            else:
                yield each
        return None

    def _kinds(self, game: str) -> list[type[AnyPuzzleKind]]:
        title = registry.load(game).title
        if self._game not in (None, game):
            raise Unreadable(f"this is a game of {title}, and --game asks for another")
        kinds = [each for each in solver_of(game).puzzles if each.is_found_in_games]
        if not kinds:
            raise Unreadable(f"puzzles are not made from games of {title}")
        if self._kind is None:
            return kinds
        if (asked := kind_named(game, self._kind)) not in kinds:
            found = listed(each.kind for each in kinds)
            raise Unreadable(f"the kinds of puzzle made from a game are {found}, not {asked.kind}")
        return [asked]

    def _report(self, fault: Verdict) -> None:
        terminal.warn(verdict_text(fault))
        self._status = max(self._status, exits.OF_STATUS[fault.status])
