"""One player's log and the other's board, as two accounts of one game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from referee import registry
from referee.accounts.merge import Conflict, MoveNumbers, merge
from referee.errors import Illegal
from referee.game import BoardFacts
from referee.record import AnyMove, AnyRecord
from referee.words import listed


class BoardComparison(Struct, frozen=True):
    """A board set beside a log, whose table it shows `after` so many moves but for the `clashes`.

    Each of those is a fact's name, with what the log and the board have for it.
    """

    log: AnyRecord
    board: AnyRecord
    after: int
    clashes: list[tuple[str, str, str]]

    def board_as_log(self) -> AnyRecord:
        """The log up to then, the board's secrets that fit it, and the board's own moves."""
        game = registry.load(self.log.game)
        shown = game.showing(game.replay(self.log, self.after), game.start(self.board))
        moves = [*self.log.moves[: self.after], *shown, *self.board.moves]
        return replace(self.log, moves=moves, result=self.board.result)

    def from_the_board(self, moves: Sequence[AnyMove]) -> AnyRecord:
        """The board with the log's secrets that fit it, and these moves."""
        game = registry.load(self.log.game)
        board: AnyRecord = game.informed(self.board, game.replay(self.log, self.after))
        return replace(board, moves=moves)

    def conflicts(self, *, log_is_first: bool) -> Iterator[Conflict]:
        for name, logged, seen in self.clashes:
            numbers: MoveNumbers = (self.after, 0) if log_is_first else (0, self.after)
            versions = (logged, seen) if log_is_first else (seen, logged)
            yield Conflict(self.after, numbers, name, versions)


def compare_board(log: AnyRecord, board: AnyRecord) -> BoardComparison:
    """The moment of the log that is most like the board. Both must have a legal start."""
    game = registry.load(log.game)
    seen, table = game.board_facts(game.start(board)), game.start(log)
    moments = [_clashes(game.board_facts(table), seen)]
    with suppress(Illegal):
        for move in log.moves:
            game.play(table, [move])
            moments.append(_clashes(game.board_facts(table), seen))
    fewest = min(map(len, moments))

    def later_conflicts(after: int) -> int:
        return len(merge(replace(board, moves=log.moves[after:]), board).conflicts)

    likeliest = (after for after, clashes in enumerate(moments) if len(clashes) == fewest)
    after = min(likeliest, key=later_conflicts) if board.moves else next(likeliest)
    return BoardComparison(log, board, after, [*_other_rules(log, board), *moments[after]])


def _other_rules(log: AnyRecord, board: AnyRecord) -> Iterator[tuple[str, str, str]]:
    """Where the two differ in their options, or in anything else beside the table."""
    from_the_board = replace(log, setup=None, position=board.position, moves=[])
    for conflict in merge(from_the_board, replace(board, moves=[])).conflicts:
        yield conflict.subject, conflict.versions[0] or "", conflict.versions[1] or ""


def _clashes(logged: BoardFacts, seen: BoardFacts) -> list[tuple[str, str, str]]:
    return [
        (name, listed(logged[name], "or"), listed(values, "or"))
        for name, values in seen.items()
        if name in logged and set(values).isdisjoint(logged[name])
    ]
