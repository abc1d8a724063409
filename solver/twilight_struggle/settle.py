"""Verdicts on records that go on past a die, a target or an option that was not seen."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from referee.conclusion import conclusion
from referee.errors import Illegal
from referee.judge import judge
from referee.record import OPPONENT, SUPERPOWERS
from referee.state import Trace
from referee.twilight_struggle import record as do
from referee.twilight_struggle.countries import COUNTRIES, Country
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import TwilightMove, TwilightRecord
from referee.twilight_struggle.rules.dice import FACES, has_blank, is_partial
from referee.twilight_struggle.state import Table
from referee.verdict import Result, Verdict
from solver.deadline import Deadline
from solver.game import Settlement
from solver.twilight_struggle.disputes import settle_dispute

SOME_WAY = "Some dice or choices were not seen. At least one way of filling them in is legal."
NO_WAY = "Some dice or choices were not seen. No way of filling them in gets further."
ONE_WAY = "The reasoning follows one such way."


class _Filling(Struct, frozen=True):
    """A record with its blanks filled in as far as it is legal, and the table at that point."""

    record: TwilightRecord
    table: Table
    is_legal: bool


def settle(record: TwilightRecord, deadline: Deadline, trace: Trace | None) -> Settlement:
    if record.position and record.position.unknown:
        return settle_dispute(record, deadline, trace)
    search = _Search(trace.let_stand if trace else frozenset(), deadline)
    endings: list[Result] = []
    example, furthest = record, -1
    for filling in search.fillings(record):
        if (reached := filling.table.move + filling.is_legal) > furthest:
            example, furthest = filling.record, reached
        if filling.is_legal:
            endings += GAME.endings(filling.table)
            if endings[-1].outcome == "unfinished":
                break
    else:
        if search.partial_move:
            message = (
                f"Move {search.partial_move} is only partly recorded, "
                "and the verdict turns on the rest of it."
            )
            return Settlement(Verdict.of(record.game, "undecided", message=message), record)
    verdict = judge(example, trace)
    if not endings:
        verdict.notes.append(NO_WAY)
        return Settlement(verdict, example)
    settled = conclusion(record, endings)
    # The score and DEFCON are those of just one way to fill in the blanks.
    settled.progress = None
    settled.notes = [*verdict.notes, SOME_WAY, *([ONE_WAY] if trace and settled.winners else [])]
    return Settlement(settled, example, search.let_stand, is_exact=True)


class _Search:
    """A search of the ways to fill in a record's blanks."""

    def __init__(self, let_stand: frozenset[int], deadline: Deadline) -> None:
        self.let_stand = let_stand
        self._deadline = deadline
        # A move whose missing part was not searched: there are too many ways to complete it.
        self.partial_move: int | None = None

    def fillings(self, record: TwilightRecord) -> Iterator[_Filling]:
        """Depth first, on a stack of its own: a record may have hundreds of blanks."""
        seen: set[tuple[int, str]] = set()
        stack = [iter([(record, 0)])]
        while stack:
            if (step := next(stack[-1], None)) is None:
                stack.pop()
                continue
            self._deadline.remaining()
            filled, known = step
            table = GAME.start(filled, Trace(self.let_stand) if self.let_stand else None)
            try:
                GAME.play(table, filled.moves[:known])
                if (key := (known, _state_of(table))) in seen:
                    continue
                seen.add(key)
                blank = _play_to_blank(table, filled.moves)
            except Illegal:
                yield _Filling(filled, table, False)
                continue
            if blank is None:
                yield _Filling(filled, table, True)
            else:
                stack.append(self._with_each_filling(filled, blank, table))

    def _with_each_filling(
        self, record: TwilightRecord, at: int, table: Table
    ) -> Iterator[tuple[TwilightRecord, int]]:
        move = record.moves[at]
        if is_partial(move):
            self.partial_move = self.partial_move or at + 1
        for filled in _filled_in(move, table):
            moves = [*record.moves[:at], filled, *record.moves[at + 1 :]]
            yield replace(record, moves=moves), at + 1


def _play_to_blank(table: Table, moves: Sequence[TwilightMove]) -> int | None:
    """Play on, and stop before the next move that leaves something out."""
    for at in range(table.move, len(moves)):
        if has_blank(moves[at], table.ask) or is_partial(moves[at]):
            return at
        GAME.play(table, [moves[at]])
    return None


def _state_of(table: Table) -> str:
    """All that dice and options can change, so that fillings which agree on it are tried once."""
    markers = table.influence, table.footholds, table.usa_lead, table.defcon, table.military_ops
    rest = table.space, table.effects, table.fell_to_defcon_2, table.deck.size
    return repr((markers, rest, table.ask, table.result))


def _filled_in(move: TwilightMove, table: Table) -> Iterator[TwilightMove]:
    match move:
        case do.Coup():
            for country, die in product(_targets(move, table), _faces(move.die)):
                yield replace(move, country=country, die=die)
        case do.Realign():
            dice = move.dice or dict.fromkeys(SUPERPOWERS)
            targets = _targets(move, table)
            for country, ussr, usa in product(targets, _faces(dice["ussr"]), _faces(dice["usa"])):
                yield replace(move, country=country, dice={"ussr": ussr, "usa": usa})
        case do.Space() | do.War() | do.Escape():
            yield from (replace(move, die=die) for die in FACES)
        case do.Contest():
            yield from (replace(move, winner=side) for side in SUPERPOWERS)
            yield replace(move, winner="tie")
        case do.Choose():
            options = table.ask.choices if table.ask.topic == "option" else ["participate"]
            yield from (replace(move, option=option) for option in options)
        case do.Place() | do.Remove() | do.Discard() | do.Reveal():
            yield replace(move, partial=False)


def _faces(die: int | None) -> Sequence[int]:
    return FACES if die is None else [die]


def _targets(move: do.Coup | do.Realign, table: Table) -> list[Country]:
    """Where the enemy has influence; or if it has none, anywhere, for the rules to refuse."""
    if move.country:
        return [move.country]
    enemy = table.influence[OPPONENT[move.by]]
    return [country for country in COUNTRIES if enemy[country]] or list(COUNTRIES)[:1]
