"""Lines that were saved as text, read as a record."""

from collections.abc import Iterable, Iterator

from referee.errors import Illegal, Unreadable
from referee.game import AnyGame, LogExcerpt, NumberedLine, ParsedLog
from referee.notation.parser import LineParser, Mistyped, first_word, is_blank
from referee.notation.verbs import Grammar
from referee.reading.spelling import fold
from referee.record import AnyRecord

# Twice the longest game of Twilight Struggle. Each line is read against all that came before it.
MOST_LINES = 1000
_MOST_CHARACTERS = 100_000
_ON_COMMENTS = "A comment begins with #"


def games_in(lines: Iterable[NumberedLine]) -> Iterator[LogExcerpt]:
    """Each line that names the game, after the first, begins another."""
    said: dict[int, str] = {}
    is_named = False
    for number, line in lines:
        if fold(first_word(line)[0]) == "game":
            if is_named:
                yield _excerpt(said)
                said = {}
            is_named = True
        if not is_blank(line) and len(said) <= MOST_LINES:
            said[number] = f"{said.get(number, '')} {line}"
    if said:
        yield _excerpt(said)


def _excerpt(said: dict[int, str]) -> LogExcerpt:
    numbers = range(min(said), max(said) + 1)
    return LogExcerpt(numbers[0], "\n".join(said.get(number, "") for number in numbers))


def read_text(game: AnyGame, grammar: Grammar, text: str) -> ParsedLog:
    """An illegal move is kept, for the referee to rule on."""
    reader = LineParser(game, grammar)
    json = reader.blank()
    record, move_lines, notes = reader.record_in(json), list[int](), []
    faulty_start = None
    lines = [(number, ln) for number, ln in enumerate(text.split("\n"), 1) if not is_blank(ln)]
    _require_within_limits(lines)
    for number, line in lines:
        try:
            record = reader.record_in(json := reader.apply(line, json))
        except Illegal:
            notes.append(f"From line {number} on, the text is not read: it rests on the fault.")
            break
        except Unreadable as error:
            advice = f"Type: {error.usage}" if isinstance(error, Mistyped) else _ON_COMMENTS
            raise Unreadable(f"{error.cause} ({advice})", line=number) from None
        move_lines += [number] * (len(record.moves) - len(move_lines))
        faulty_start = None if _can_start(game, record) else faulty_start or number
    if warning := reader.warning(record):
        notes.append(warning)
    return ParsedLog(record, move_lines, notes, start_line=faulty_start)


def _require_within_limits(lines: Iterable[NumberedLine]) -> None:
    statements = characters = 0
    for number, line in lines:
        statements += 1 + line.rstrip("; ").count(";")
        characters += len(line)
        if statements > MOST_LINES or characters > _MOST_CHARACTERS:
            cause = (
                f"a game may have at most {MOST_LINES:,} lines, counting one for each semicolon, "
                f"and {_MOST_CHARACTERS:,} characters"
            )
            raise Unreadable(cause, line=number)


def _can_start(game: AnyGame, record: AnyRecord) -> bool:
    try:
        game.start(record)
    except Illegal:
        return False
    return True
