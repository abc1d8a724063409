"""A table as a player would write it down, to be held against the other player's log."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from referee.deterrence.components import PIECES, RING, SPACES, City, Piece, a_piece
from referee.deterrence.record import Build, DeterrenceRecord, Reveal, Treaty
from referee.deterrence.state import Table, marks_of
from referee.deterrence.view import as_position
from referee.entries import Path
from referee.errors import Illegal
from referee.game import BoardFacts, Game
from referee.words import listed, side_name, title


def board_facts(table: Table) -> BoardFacts:
    facts = {
        _line(city, line): [a_piece(piece) for piece in _may_hold(table, city, line)] or ["nothing"]
        for city in RING.cities
        for line in range(1, SPACES + 1)
    }
    for side, pieces in table.treaties.items():
        given_up = listed(map(a_piece, sorted(pieces))) or "none"
        facts[f"the treaties of the {side_name(side)}"] = [given_up]
    return facts


def showing(logged: Table, seen: Table) -> Iterator[Reveal]:
    """The pieces that the two together make certain, where the log alone does not."""
    for city in RING.cities:
        lines = range(1, len(logged.cities[city]) + 1)
        news: list[Piece | None] = [
            fit[0] if len(fit) == 1 < len(_may_hold(logged, city, line)) else None
            for line in lines
            for fit in [_fitting(logged, seen, city, line)]
        ]
        if any(news):
            yield Reveal(RING.owner[city], city, [*news])


def informed(board: DeterrenceRecord, seen: Table, logged: Table) -> DeterrenceRecord:
    cities = as_position(seen).cities
    for city, spaces in cities.items():
        for at, space in enumerate(spaces):
            spaces[at] = _fitting(logged, seen, city, at + 1) or space
    return replace(board, position=board.position and replace(board.position, cities=cities))


def spot(
    game: Game[DeterrenceRecord, Table], record: DeterrenceRecord, number: int, path: Path
) -> str | None:
    match record.moves[number - 1] if number else path:
        case ("setup", str(city), int(line)) | ("position", "cities", str(city), int(line)):
            return _line(city, line)
        case Reveal(city=city):
            return f"{title(city)}'s pieces"
        case Build(city=city):
            with suppress(Illegal):
                line = game.replay(record, number - 1).next_space(city)
                treaties = (m for m in record.moves[number:] if isinstance(m, Treaty))
                is_gone = any((treaty.city, treaty.space) == (city, line) for treaty in treaties)
                return None if is_gone else _line(city, line)
    return None


def _line(city: str, line: int) -> str:
    return f"{title(city)}'s line {line}"


def _may_hold(table: Table, city: City, line: int) -> list[Piece]:
    spaces = table.cities[city]
    marks = marks_of(spaces[line - 1] if line <= len(spaces) else "empty")
    return [piece for piece in PIECES if piece in marks]


def _fitting(one: Table, other: Table, city: City, line: int) -> list[Piece]:
    return [piece for piece in _may_hold(one, city, line) if piece in _may_hold(other, city, line)]
