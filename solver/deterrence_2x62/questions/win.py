"""The shortest forced win of the side to move."""

from msgspec import Struct

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.legal import FinishedTurn, after_turn
from referee.deterrence_2x62.record import Turn, describe_turn
from referee.deterrence_2x62.state import Table
from referee.errors import Unreadable
from referee.record import OPPONENT
from referee.words import counted, describe_result, side_name
from solver.deadline import Deadline, OutOfTime
from solver.deterrence_2x62.questions.patterns import summarise
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.deterrence_2x62.tables import (
    OPEN_HAND,
    Asked,
    missing_hands,
    require_mover,
    require_turns,
    unfinished,
    unseen,
)
from solver.inquiry import Answer, Refuted, confirm

UNSEEN_SUPPLY = "Part of the deck or market was not seen, and no line plays such a card."


class Reply(Struct):
    """The `answer` to some `defences`, which wins in `turns` more; 0 if the game is over."""

    answer: Turn
    turns: int
    defences: list[Turn]


class WinAnswer(Answer):
    """The answer of `win`. `turns` is None if none is forced, and `line` is the first turn."""

    side: str
    within: int
    turns: int | None
    line: Turn = ()
    main_line: list[Turn] = []
    ending: str | None = None
    replies: list[Reply] = []
    summary: list[str] = []


def win(inquiry: Asked, turns: int = 2) -> WinAnswer:
    require_turns(turns)
    table = unfinished(inquiry.record)
    notes = [OPEN_HAND, *require_mover(inquiry, table), *missing_hands(inquiry.record)]
    if UNSEEN in table.supply.deck + table.supply.on_show:
        notes.append(UNSEEN_SUPPLY)
    found = _shortest(table, turns, inquiry.deadline)
    if found is None:
        return WinAnswer(table.mover, turns, None, notes=notes)
    forcing, needed, first = found
    line = first.moves
    try:
        replies = replies_to(forcing, first.table, needed - 1)
        main_line, end = _main_line(forcing, first, replies)
    except OutOfTime:
        text = f"A win in {counted(needed, 'turn')} is proved, but time ran out on its lines."
        raise OutOfTime(text, turns=needed, line=line) from None
    assert end.result is not None
    ending = describe_result(end.result)
    summary = _summary(replies)
    return WinAnswer(
        table.mover, turns, needed, line, main_line, ending, replies, summary, notes=notes
    )


def replies_to(forcing: ForcedWins, table: Table, turns: int) -> list[Reply]:
    """The shortest answer to each distinct defence; the longest and then the rarest come first."""
    replies: dict[tuple[int, Turn], Reply] = {}
    for defence, after in forcing.turns_of(table, turns):
        found = (0, FinishedTurn((), after)) if after.result else forcing.shortest(after, turns)
        if found is None:
            raise Refuted(f"could not confirm an answer to: {describe_turn(defence)}")
        needed, (answer, end) = found
        confirm(not end.result or end.result.winner == forcing.side, "the end of a line")
        replies.setdefault((needed, answer), Reply(answer, needed, [])).defences.append(defence)
    return sorted(replies.values(), key=lambda reply: (-reply.turns, len(reply.defences)))


def _shortest(
    table: Table, turns: int, deadline: Deadline
) -> tuple[ForcedWins, int, FinishedTurn] | None:
    """A win that blanks for the opponent's unseen cards allow is none until it is proved warily."""
    side, supply = table.mover, table.supply
    forcing = wary = ForcedWins(table, side, deadline)
    if unseen(table, OPPONENT[side]) or UNSEEN in supply.deck + supply.on_show:
        forcing = ForcedWins(table, side, deadline, wary=False)
    for needed in range(1, turns + 1):
        sooner = counted(needed - 1, "turn")
        none_sooner = f"There is no forced win within {sooner}. " if needed > 1 else ""
        try:
            is_open = forcing.winning_turn(table, needed) is not None
            line = wary.winning_turn(table, needed) if is_open else None
        except OutOfTime:
            text = f"{none_sooner}The time limit passed in the search of {counted(needed, 'turn')}."
            raise OutOfTime(text, no_win_within=needed - 1) from None
        if line is not None:
            return wary, needed, line
        if hidden := unseen(table, side):
            raise Unreadable(f"the answer depends on what was not seen: {hidden}")
        if is_open:
            hidden = unseen(table, OPPONENT[side]) or "the cards that the opponent can buy"
            raise Unreadable(
                f"whether the {side_name(side)} wins in {counted(needed, 'turn')} depends on what "
                f"was not seen: {hidden}. {none_sooner}".rstrip(". ")
            )
    return None


def _main_line(
    forcing: ForcedWins, first: FinishedTurn, replies: list[Reply]
) -> tuple[list[Turn], Table]:
    """Both sides' turns against the longest defence, and the table at their end."""
    turns, table = [first.moves], first.table
    while not table.result:
        longest = replies[0]
        for turn in (min(longest.defences, key=len), longest.answer):
            if not table.result:
                turns.append(turn)
                table = after_turn(table, turn)
        replies = replies_to(forcing, table, longest.turns - 1)
    confirm(table.result.winner == forcing.side, "the main line")
    return turns, table


def _summary(replies: list[Reply]) -> list[str]:
    """A list of cases, of which the first that fits a defence gives its answer."""
    cases: list[str] = []
    for at, reply in enumerate(replies):
        later = [defence for other in replies[at + 1 :] for defence in other.defences]
        if later:
            case = f"If they {'; or '.join(summarise(reply.defences, later))}"
        else:
            case = "Otherwise" if cases else "Whatever they do"
        answer = describe_turn(reply.answer) if reply.turns else "they lose on the score"
        if reply.turns > 1:
            answer += f", which wins in {reply.turns} turns"
        cases.append(f"{case} ({counted(len(reply.defences), 'defence')}): {answer}.")
    return cases
