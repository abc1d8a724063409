"""Moves and choices in words."""

from referee.deterrence import choices
from referee.deterrence.components import (
    PIECES,
    RING,
    a_piece,
    letters,
    line_name,
    one_of,
    plural,
    some,
)
from referee.deterrence.record import Build, Concede, Detente, Launch, Reveal, Treaty
from referee.deterrence.state import Table, marks_of
from referee.record import OPPONENT, AnyMove, Superpower
from referee.words import counted, listed, side_name, title


def describe_move(move: AnyMove) -> str | None:
    match move:
        case Build():
            action = _build(move)
        case Treaty():
            place = line_name(move.city, move.space)
            action = f"makes a treaty, giving up {a_piece(move.piece)} from {place}"
        case Launch():
            action = f"{move.do}s from {title(move.source)}"
            if move.missiles is not None:
                action += f" with {some(move.missiles, 'missile')}"
        case Reveal():
            action = f"shows {title(move.city)}: {_shown(move)}"
        case Detente():
            action = "declares Détente"
        case Concede():
            action = "gives up its retaliation"
        case _:
            return None
    return f"The {side_name(move.by)} {action}."


def _build(move: Build) -> str:
    text = "".join(f"puts back three {plural(kind)}, " for kind in move.redrew)
    placed = a_piece(move.placed) if move.placed else "one of them"
    drew: list[str] = [*filter(None, move.drew)]
    if forgotten := move.drew.count(None):
        drew.append(counted(forgotten, "forgotten piece"))
    text += f"draws {listed(drew)}, and places {placed} in {title(move.city)}"
    if forgotten and move.marks:
        text += f", marked as {one_of(move.marks)}"
    if move.spied:
        text += (
            f"; the spy {'is shown' if move.counter_espionage else 'sees'} {a_piece(move.spied)}"
        )
    return text


def _shown(move: Reveal) -> str:
    spaces = " ".join(letters(marks_of(s) if s else PIECES) or "-" for s in move.pieces or ())
    counts = [some(number, piece) for piece, number in (move.counts or {}).items()]
    return listed(filter(None, [spaces, *counts])) or "nothing"


def instead(table: Table, move: AnyMove) -> list[str]:
    """What could have been done in place of `move`: by its side, or else by the other."""
    if isinstance(move, Reveal):
        spaces = " ".join(letters(marks_of(space)) or "-" for space in table.cities[move.city])
        return [f"{title(move.city)} could be shown as {spaces}, as far as the bag allows."]
    if table.result:
        return ["After the end of the game, pieces may only be revealed."]
    table = table.copy()
    side = move.by if _choices_of(table, move.by) else OPPONENT[move.by]
    lines = [f"The {side_name(side)} could {choice}." for choice in _choices_of(table, side)]
    if isinstance(move, Build) and not table.needs_search:
        lines.append(f"The bag could give {listed(some(n, p) for p, n in table.bag.items())}.")
    return lines


def _choices_of(table: Table, side: Superpower) -> list[str]:
    options = [
        f"attack {_target(table, attack)} from {title(attack.source)}"
        for attack in choices.attacks(table, side)
        if table.is_known(attack.source)
    ]
    if choices.may_declare_detente(table, side):
        options.append("declare Détente")
    if armed := dict.fromkeys(treaty.city for treaty in choices.treaties(table, side)):
        options.append(f"make a treaty from {listed(map(title, armed), 'or')}")
    if roomy := choices.building_sites(table, side):
        options.append(f"build in {listed(map(title, roomy), 'or')}")
    if side == table.phase.retaliator:
        proviso = "" if table.salvos else ", provided that the attack hit"
        options += [f"{choice}{proviso}" for choice in (*_retaliations(table, side), "concede")]
    return options


def _retaliations(table: Table, side: Superpower) -> list[str]:
    if not table.salvos or not table.is_known(*RING.retaliators(table.salvos[0].target)):
        return [
            "retaliate from the city that was hit, or a neighbour with a command, if it can fire"
        ]
    return [
        f"retaliate from {title(answer.source)} against {_target(table, answer)}"
        for answer in choices.retaliations(table, side)
    ]


def _target(table: Table, launch: Launch) -> str:
    return title(RING.aim(launch.source, table.arsenal(launch.source).ranges))
