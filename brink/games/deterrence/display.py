"""The Deterrence board in the terminal."""

from brink.document import model
from brink.document.model import Document, Inline
from brink.games.ring.diagram import city_name, describe_targets, diagram
from referee.deterrence import components
from referee.deterrence.components import RING, City, letters
from referee.deterrence.state import Space, Table, marks_of
from referee.record import SUPERPOWERS, Superpower
from referee.words import side_name

LEGEND = "M missile, A antimissile, R range, $ money, C command, / or, ? any, - gap"
# What 80 columns leave for the spaces, beside the names, centres and aims.
_ROOM = 45
_CENTRES = {
    "Command": components.COMMAND_CENTRES,
    "Attack": components.ATTACK_CENTRES,
    "Defence": components.DEFENCE_CENTRES,
    "Financial": components.FINANCIAL_CENTRES,
}


def board(table: Table) -> Document:
    salvos = [f"{salvo}: {'a hit' if salvo.hits else 'no hit'}." for salvo in table.salvos]
    return Document(body=[diagram(RING), _cities(table), *_supplies(table), *salvos])


def _cities(table: Table) -> model.Table:
    lines = max(4, *map(len, table.cities.values()))
    rows = {
        city: [*map(_label, spaces), *[""] * (lines - len(spaces))]
        for city, spaces in table.cities.items()
    }
    # Rather than cut a column off, do without the centres and the strokes between marks.
    is_roomy = sum(1 + max(map(len, line)) for line in zip(*rows.values(), strict=True)) <= _ROOM
    names = ("City", "Centre") if is_roomy else ("City",)

    def row(city: City) -> list[Inline]:
        labels = rows[city]
        cells = [centre(city), *labels] if is_roomy else [m.replace("/", "") for m in labels]
        aim = describe_targets(possible_targets(table, city), most_listed=3)
        return [city_name(RING, city), *cells, aim]

    columns = [*names, *map(str, range(1, lines + 1)), "Aims at"]
    return model.Table(columns, [*map(row, RING.cities)], legend=LEGEND, is_dense=True)


def _label(space: Space) -> str:
    return letters(marks_of(space)) or "-"


def centre(city: City) -> str:
    return next(kind for kind, cities in _CENTRES.items() if city in cities)


def possible_targets(table: Table, city: City) -> list[City | None]:
    """Where the city may aim, going by its own marks alone."""
    spaces = table.cities[city]
    possible = range(spaces.count("range"), sum("range" in marks_of(s) for s in spaces) + 1)
    return list(dict.fromkeys(RING.target(city, ranges) for ranges in possible))


def tokens_left(table: Table) -> dict[Superpower, int]:
    return {
        side: max(0, components.COUNTER_ESPIONAGE_TOKENS - used)
        for side, used in table.counter_espionage_used.items()
    }


def _supplies(table: Table) -> list[str]:
    treaties = (
        f"{side_name(side)} {' '.join(letters([p]) for p in table.treaties[side]) or 'none'}"
        for side in SUPERPOWERS
    )
    made = f"Constructions: {table.constructions} of {components.LAST_CONSTRUCTION}."
    lines = [f"Treaties: {', '.join(treaties)}." + (f" {made}" if table.has_history else "")]
    if table.has_history:
        tokens = (f"{side_name(side)} {left}" for side, left in tokens_left(table).items())
        lines.append(f"Counter-espionage tokens left: {', '.join(tokens)}.")
    return lines
