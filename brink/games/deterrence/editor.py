"""Tapping in a position of Deterrence."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, cast

from msgspec.structs import replace

from brink.document.model import Document
from brink.games.app import (
    Finding,
    Key,
    Place,
    PositionDraft,
    PositionEditor,
    Words,
    put,
    removal,
    spaces_of,
)
from brink.games.deterrence.picture import piece_icon
from brink.games.drawing.picture import Arrow, Overlay
from brink.games.ring.app import additions, ring_finding
from brink.games.taps import Tap
from brink.services.examples import FIXTURES
from referee.deterrence.components import (
    CITIES,
    FIRST_PIECES,
    PIECES,
    RING,
    SPACES,
    WEAPONS,
    Piece,
    letters,
    one_of,
)
from referee.deterrence.record import read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.state import ANY_PHASE, Space, Table, marks_of
from referee.record import SUPERPOWERS, AnyRecord, Superpower
from referee.words import listed, percent, side_name, title
from solver.deterrence.questions.defend import DefendAnswer
from solver.deterrence.questions.detente import DetenteAnswer
from solver.inquiry import Answer

_DREW = "drew"
_PIECES = [[piece] for piece in PIECES]
_MARKS: list[Collection[Piece]] = [*_PIECES, *combinations(PIECES, 2), PIECES]
_MOST_TREATIES = 4
_FIRST_LINES = 2


class DeterrenceEditor(PositionEditor[Table]):
    """The editor in which a word is one space: a piece, its marks or a gap."""

    game = "deterrence"
    options = ("max_treaties",)
    stages = (
        {
            "strike": "Strike",
            "batteries": "Antimissiles",
            "defend": "Threats",
            "detente": "Détente",
        },
        {"move": "Best"},
    )
    example = FIXTURES / "deterrence" / "first-strike.json"
    blank = {city: (letters([piece]),) for city, piece in FIRST_PIECES.items()}

    def places(self, draft: PositionDraft) -> Sequence[Place]:
        space = "[data-space='{}']"
        cities = (
            Place(c, title(c), SPACES, "line", f"[data-city={c}]", space, is_city=True)
            for c in CITIES
        )
        treaties = (
            Place(
                f"{s}-treaties", f"{side_name(s)} treaties", _MOST_TREATIES, on=f"[data-side={s}]"
            )
            for s in SUPERPOWERS
        )
        return [*cities, *treaties, Place(_DREW, "My draw", DRAWN, "piece", is_aside=True)]

    def keys(self, draft: PositionDraft, place: Place, number: int) -> Sequence[Key]:
        words, is_city = draft[place.name], place.name in CITIES
        offered: Sequence[Collection[Piece]] = _PIECES
        if is_city and place.name not in RING.of[draft.side]:
            offered = _MARKS
        elif not is_city and place.name != _DREW:
            offered = [[piece] for piece in PIECES if piece in WEAPONS]
        taps = [Tap(letters(it), one_of(it), piece_icon(it), look="picture") for it in offered]
        if is_city:
            taps.append(Tap("-", "Gap", look="quiet"))
        keys = [Key(tap, put(words, number, tap.key), number + 1) for tap in taps]
        return [*keys, *removal(words, number)]

    def position(self, draft: PositionDraft) -> dict[str, Any]:
        return {
            "cities": {city: " ".join(draft[city]) for city in CITIES},
            "treaties": {s: list(map(read_piece, draft[f"{s}-treaties"])) for s in SUPERPOWERS},
        }

    def words_of(self, state: Table, side: Superpower) -> Mapping[str, Words]:
        words = {f"{s}-treaties": _spelt(pieces) for s, pieces in state.treaties.items()}
        return words | {city: _spelt(spaces) for city, spaces in state.cities.items()}

    def laid_out(self, record: AnyRecord) -> Table:
        table, position = Table({}, record.options, None), record.position
        for city, spaces in position.cities.items():
            marked = (it if isinstance(it, str) else table.unseen(frozenset(it)) for it in spaces)
            table.cities[city] = cast(list[Space], list(marked)[:SPACES])
        table.treaties |= position.treaties
        table.phase, table.has_history = ANY_PHASE, False
        return table

    def doubts(self, draft: PositionDraft) -> list[str]:
        if short := [title(city) for city in CITIES if len(draft[city]) < _FIRST_LINES]:
            return [f"Every city starts with two pieces, but some are missing in {listed(short)}."]
        doubts, placed = [], {}
        for side in SUPERPOWERS:
            words = [word for city in RING.of[side] for word in draft[city]]
            gaps, treaties = words.count("-"), len(draft[f"{side}-treaties"])
            placed[side] = len(words) - gaps + treaties
            if gaps > treaties:
                doubts.append(f"The {side_name(side)} has more gaps than treaties.")
        if placed["ussr"] - placed["usa"] not in (0, 1):
            doubts.append(
                f"The USSR has placed {placed['ussr']} pieces and the USA {placed['usa']}, "
                "but they build in turn, the USSR first."
            )
        return doubts

    def finding(self, document: Document, answer: Answer) -> Finding:
        if isinstance(answer, DefendAnswer):
            return _threats(document, answer)
        if isinstance(answer, DetenteAnswer):
            return Finding(document, Overlay(spaces=spaces_of(answer.reason)))
        return ring_finding(document, answer)

    def partial_move(self, draft: PositionDraft) -> dict[str, str]:
        return {_DREW: " ".join(draft[_DREW])} if len(draft[_DREW]) >= DRAWN else {}

    def surplus(self, state: Table) -> Overlay:
        too_many = [piece for piece, left in state.unplaced().items() if left < 0]
        return Overlay(
            spaces=[
                (city, number)
                for city, spaces in state.cities.items()
                for number, space in enumerate(spaces, 1)
                if space in too_many
            ]
        )


def _threats(document: Document, answer: DefendAnswer) -> Finding:
    turn = answer.next_turn
    wins: dict[tuple[str, str], int] = {}
    for threat in turn.dangers if turn else answer.threats:
        if threat.source and threat.target:
            course = threat.source, threat.target
            wins[course] = max(wins.get(course, 0), threat.wins)
    arrows = [
        Arrow(*course, percent(Fraction(wins[course], answer.worlds)), "bad")
        for course in sorted(wins, key=lambda course: -wins[course])
    ]
    overlay = Overlay(arrows=arrows, badges=additions((turn or answer).add))
    worst = Overlay(arrows=[replace(arrow, label="threat") for arrow in arrows[:1]])
    return Finding(document, overlay, worst)


def _spelt(spaces: Sequence[Space]) -> Words:
    return tuple(letters(marks_of(space)) or "-" for space in spaces)
