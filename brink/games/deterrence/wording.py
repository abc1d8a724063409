"""Deterrence in words: its board, and how its moves and its end are told."""

from brink.document import model
from brink.document.model import Document, Inline
from brink.games.presenter import Narrator
from brink.games.ring.wording import city_name, count_reason, describe_targets, ring_board
from referee import registry
from referee.deterrence import components
from referee.deterrence.components import RING, City, letters
from referee.deterrence.record import Attack, Build, Concede, Retaliate, Treaty
from referee.deterrence.state import Space, Table, marks_of
from referee.record import SUPERPOWERS, AnyMove, AnyRecord, Superpower
from referee.ring import Salvo
from referee.state import Trace
from referee.verdict import Verdict
from referee.words import counted, side_name, title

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
    return ring_board(RING, [_cities(table), *_supplies(table)], table.salvos)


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


class DeterrenceNarrator(Narrator[Table]):
    """The narrator of Deterrence, who tells it by round. A war is one play."""

    def chapter(self, state: Table, move: AnyMove) -> str:
        if not state.has_history:
            return "Moves"
        is_end = not (isinstance(move, Build | Treaty) or move.is_aside)
        return "The end" if is_end else f"Round {state.constructions // 2 + 1}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        return move.is_aside or isinstance(move, Retaliate | Concede)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by != "attack":
            return count_reason(verdict, "money")
        # The winner tells which salvo hit, even where the numbers were not seen.
        first, *answers = (m for m in record.moves if isinstance(m, Attack | Retaliate | Concede))
        standing = Trace(frozenset(violation.move for violation in verdict.violations))
        salvos: list[Salvo[City]] = registry.load(record.game).replay(record, None, standing).salvos
        has_won = first.by == verdict.winner
        whose = "its" if has_won else f"the {side_name(first.by)}'s"
        attack = f"{whose} attack" + (f" on {title(salvos[0].target)}" if salvos else "")
        numbers = _numbers(salvos[-1]) if salvos and len(salvos) > len(answers) else ""
        match answers:
            case [Retaliate(source=source), *_]:
                fate = "was stopped" if has_won else "hit too"
                answer = f"{'and the' if has_won else 'but the'} retaliation from {title(source)}"
                return f"{attack} hit, {answer} {fate}{numbers}"
            case [Concede(), *_]:
                return f"{attack} hit, and the other side gave up its retaliation"
        if has_won:
            return f"{attack} hit{numbers}, and no city could retaliate"
        return f"{attack} was stopped{numbers}"


def _numbers(salvo: Salvo[City]) -> str:
    return f" ({counted(salvo.strength, 'missile')} against a defence of {salvo.defence})"
