"""The interface between one game's rules and everything that all games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from referee.errors import Disagreement, Illegal, JsonPath, Unreadable
from referee.play import AnyPlay
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, AgreeDraw, AnyMove, AnyRecord, Forfeit, Resign
from referee.rule import GAME_OVER, Catalogue
from referee.state import State, Trace
from referee.verdict import UNFINISHED, Result, Verdict
from referee.words import describe_end, side_name

if TYPE_CHECKING:
    from random import Random

RecordT = TypeVar("RecordT", bound=AnyRecord)
StateT = TypeVar("StateT", bound=State)
NumberedLine = tuple[int, str]
# What stands on a table: for each thing by its name, all that it may be, in words.
BoardFacts = Mapping[str, Sequence[object]]
Reconciler = Callable[[Any, Any], Any]
MoveRules = Mapping[type[AnyMove], Callable[[StateT, Any], None]]


def same_by(key: Callable[[Any], object]) -> Reconciler:
    """The reconciler of two values that agree if they have the same `key`. It keeps the first."""

    def reconcile(first: Any, second: Any) -> Any:
        if key(first) != key(second):
            raise Disagreement
        return first

    return reconcile


class Reading(Struct, frozen=True):
    """A point on which the rulebook is unclear, and the key in `options` that chooses."""

    option: str
    values: tuple[str | int | bool, ...]
    question: str


class LogExcerpt(Struct, frozen=True):
    """One log out of a longer text, from `line` on. `notes` tell of what was left out."""

    line: int
    text: str
    notes: Sequence[str] = ()


class ParsedLog(Struct, frozen=True):
    """A text log as a record, with the line on which each move begins.

    It has a `verdict` if reading it has already shown every move to be legal.
    """

    record: AnyRecord
    lines: Sequence[int]
    notes: Sequence[str] = ()
    verdict: Verdict | None = None
    # The line that a fault in the set-up or position is laid to, if not the first.
    start_line: int | None = None


class Game(ABC, Generic[RecordT, StateT]):
    """One game. Its folder's `game.py` holds the only instance, named `GAME`."""

    title: str
    record_type: type[RecordT]
    rules: Catalogue
    readings: Sequence[Reading] = ()
    # Other names for the record's keys and words, as {other name: own name}. Letter case,
    # punctuation, accents and plurals need no entry.
    spellings: Mapping[str, str] = MappingProxyType({})
    # How two accounts of a field are merged, by its name, where equality is too strict a test;
    # "name[]" stands for each of its entries. A function merges or raises `Disagreement`.
    reconcilers: Mapping[str, Reconciler] = MappingProxyType({})
    possible_sides: Sequence[str] = SUPERPOWERS
    # Whether a record makes up its sides' names, which then stand for its players too.
    sides_are_players = False
    # Whether a record may name a file beside it, such as a pack.
    may_name_files = False
    # Whether `moves_before` can name a moment by its turn and round.
    has_rounds = False
    # If a text log breaks off within an entry, so many of its last moves may be read otherwise.
    moves_in_a_log_entry = 0
    # What stands for the entries that the shorter of two such lists leaves out, by "name[]".
    paddings: Mapping[str, Any] = MappingProxyType({})
    # What a move's field is called where accounts differ on it, if "the" and its key will not do.
    field_words: Mapping[str, str] = MappingProxyType({})

    def __init__(self, move_rules: MoveRules[StateT]) -> None:
        self._move_rules: MoveRules[StateT] = {
            Resign: lambda state, move: state.withdraw(move),
            Forfeit: lambda state, move: state.withdraw(move),
            AgreeDraw: lambda state, move: state.agree_draw(move),
            **move_rules,
        }

    @property
    def name(self) -> str:
        return str(self.record_type.__struct_config__.tag)

    @abstractmethod
    def start(self, record: RecordT, trace: Trace | None = None) -> StateT:
        """The state before the first move. Raises `Illegal` for a faulty start."""

    def play(self, state: StateT, moves: Iterable[AnyMove]) -> None:
        """Make the moves. On `Illegal`, `state.move` is the number of the one at fault."""
        move_rules = self._move_rules
        for move in moves:
            state.move += 1
            if state.result is not None and not move.is_aside:
                raise Illegal(GAME_OVER, describe_end(state.result))
            move_rules[type(move)](state, move)

    def endings(self, state: StateT) -> Sequence[Result]:
        """Every way in which the game may stand if the record stops here. Most have one."""
        return (state.result or UNFINISHED,)

    def replay(
        self, record: RecordT, after: int | None = None, trace: Trace | None = None
    ) -> StateT:
        """The state after so many moves, or after all of them."""
        state = self.start(record, trace)
        self.play(state, record.moves[:after])
        return state

    def moves_before(self, record: RecordT, at: str, side: str | None = None) -> int:
        """The number of moves before a turn and round, such as "5.4", for that side or the first.

        Raises `Unreadable` if there is no such moment, and `Illegal` for a fault before it.
        """
        raise Unreadable(f"{self.title} has no rounds for --at to name; use --after")

    def describe(self, move: AnyMove) -> str:
        """The move as a sentence. A game words its own moves and leaves these three here."""
        if isinstance(move, Forfeit):
            return f"{side_name(move.by)} forfeits ({move.reason})."
        if isinstance(move, AgreeDraw):
            return "The sides agree on a draw."
        return f"{side_name(move.by)} resigns."

    @abstractmethod
    def instead(self, state: StateT, move: AnyMove, /) -> list[str]:
        """A few sentences on what was legal in `state`, where `move` was refused."""

    @abstractmethod
    def simulate(self, rng: "Random", options: Mapping[str, str], /) -> RecordT:
        """A random legal game. Raises `Unreadable` for an option that it does not know."""

    def new_play(self, options: Mapping[str, Any]) -> AnyPlay:
        """A game to be dealt and played step by step. Raises `Unreadable` for a wrong option."""
        raise ValueError(f"{self.title} can be refereed, but not played as a match")

    def resume(self, record: RecordT) -> AnyPlay:
        """The play at the end of a legal record. Raises `ValueError` if it has unknowns."""
        raise ValueError(f"{self.title} can be refereed, but not played as a match")

    def sides_of(self, record: RecordT) -> tuple[str, ...]:
        """The sides that need a player, in an order that does not turn on the record's spelling."""
        return SUPERPOWERS

    def bid(self, record: RecordT) -> Mapping[str, int]:
        """The extra that a side starts with, as bid or agreed, for each that has any."""
        return {}

    @abstractmethod
    def landmark(self, move: AnyMove) -> Hashable:
        """What every account has alike of a move, in plain values, to tell a game from others."""

    def side_named(self, record: RecordT, typed: str) -> str:
        """The side that a user means, however it is spelt. Raises `Unreadable` if in doubt."""
        return Vocabulary(self.start(record).sides, self.spellings).read(typed, "side")

    def seen_by(self, record: RecordT, side: str) -> RecordT:
        """The record as that side would have written it. A game with secrets overrides it."""
        return record

    def public(self, record: RecordT) -> RecordT:
        """The record without the moves that a page must not give away, or itself if it has none."""
        return record

    def spelt_out(self, record: RecordT) -> RecordT:
        """The record with what it leaves to be understood written in, for merging with another."""
        return record

    @abstractmethod
    def board_facts(self, state: StateT, /) -> BoardFacts:
        """What a position and a log can be compared on."""

    def showing(self, logged: StateT, seen: StateT) -> Iterable[AnyMove]:
        """Asides that add a board's secrets to a log, as far as they fit it."""
        return ()

    def informed(self, board: RecordT, logged: StateT) -> RecordT:
        """A position with a log's secrets, as far as they fit it."""
        return board

    def breaks_off(self, move: AnyMove, /) -> bool:
        """Whether a record stops in the middle of this move."""
        return False

    def spot(self, record: RecordT, move: int, path: JsonPath, /) -> str | None:
        """The hidden piece that would bear out a move, or for 0 that entry of the start."""
        return None

    def find_logs(self, lines: Iterable[NumberedLine]) -> Iterable[LogExcerpt]:
        """The logs among a text's lines, which come without blank ones and without markup."""
        return ()

    def read_log(self, text: str) -> ParsedLog:
        """Read the game's text log, if it has one. Lines count from 1."""
        raise Unreadable(f"{self.title} has no text log; its records are JSON")


AnyGame = Game[Any, Any]
