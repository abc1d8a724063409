"""How a thread was read, for the game master's eyes: it has orders that are still secret."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from brink.document import screen
from brink.games.three_phase_war.thread.ledger import Entry, Ledger
from brink.games.three_phase_war.thread.reading import Reading
from brink.games.three_phase_war.thread.replies import reason, reply
from brink.games.three_phase_war.thread.scribe import Remark
from referee.errors import cut_short
from referee.three_phase_war.components import BUDGET
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.english import ENGLISH
from referee.three_phase_war.language import Language
from referee.three_phase_war.rules.orders import FORCES, forces_left
from referee.three_phase_war.state import War
from referee.words import counted, listed, side_name


def understood(reading: Reading, language: Language) -> RenderableType:
    after = reading.after
    parts: list[RenderableType] = []
    for side, ledger in reading.ledgers.items():
        lines = [*_orders(ledger, language), *_unused(after, side)]
        if line := reading.resigned.get(side):
            lines.append(f"Line {line.number}: {side_name(side)} resigns.")
        if lines:
            parts += [screen.heading(side_name(side)), screen.bullets(lines), ""]
    if reading.passed_over:
        remarks = sorted(reading.passed_over, key=lambda it: it.line.number if it.line else 0)
        lines = [f"{place(each)} ({reason(each)})" for each in dict.fromkeys(remarks)]
        parts += [screen.heading("Not taken as orders"), screen.bullets(dict.fromkeys(lines)), ""]
    return Group(*parts)


def to_settle(reading: Reading) -> RenderableType:
    parts: list[RenderableType] = []
    for problem in reading.problems:
        answer = reply(problem)
        details = [reason(problem), *([f"Reply: {answer}"] if answer else [])]
        parts.append(Group(place(problem), *details))
    return Group(screen.heading(f"{counted(len(parts), 'line')} to settle"), screen.bullets(parts))


def place(remark: Remark) -> str:
    who = f", {side_name(remark.side)}" if remark.side else ""
    if remark.line is None:
        return f"Entered earlier{who}"
    return f'Line {remark.line.number}{who}: "{cut_short(remark.line.text)}"'


def _orders(ledger: Ledger, language: Language) -> Iterator[str]:
    def said(entry: Entry) -> str:
        where = f"Line {entry.line.number}" if entry.line else "Entered earlier"
        text = entry.line.text if entry.line else ""
        words = language.say(event_of(entry.order)) if entry.order else f'"{cut_short(text)}"'
        return f"{where}: {words}"

    yield from (said(entry) for entry in ledger.entries if not entry.fault)
    yield from (f"Withdrawn by line {by.number}. {said(entry)}" for entry, by in ledger.withdrawn)


def _unused(war: War, side: str) -> Iterator[str]:
    if (war.phase, side) not in war.posted:
        return
    money = BUDGET - war.spent[side] if war.phase == "pre-nuclear" else 0
    idle = forces_left(war, side, war.phase)
    left = [f"{money} million"] * bool(money)
    if left := left + [ENGLISH.counted(idle, FORCES[war.phase].sent)] * bool(idle):
        yield f"Left unused: {listed(left)}."
