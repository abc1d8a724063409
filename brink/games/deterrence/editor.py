"""Tapping in a position of Deterrence."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, takewhile
from typing import Any, cast

from markupsafe import Markup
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
from brink.games.ring.app import additions, must_wait, ring_finding
from brink.games.taps import Tap
from referee.deterrence.components import (
    CITIES,
    FIRST_PIECES,
    LAST_CONSTRUCTION,
    PIECES,
    RING,
    SPACES,
    STARTING_PIECES,
    WEAPONS,
    Piece,
    letters,
    one_of,
)
from referee.deterrence.record import Build, read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.state import AFTER_BUILD, ANY_PHASE, TURN_OF, Phase, Space, Table, marks_of
from referee.reading.spelling import Vocabulary
from referee.record import SUPERPOWERS, AnyRecord, Superpower
from referee.words import capitalised, listed, percent, side_name, title
from solver.deterrence.questions.defend import DefendAnswer
from solver.deterrence.questions.detente import DetenteAnswer
from solver.inquiry import Answer

_DREW, _BUILT = "drew", "built"
_BUILT_LABELS = {"no": "before my build", "yes": "after my build"}
_PIECES = [[piece] for piece in PIECES]
_MARKS: list[Collection[Piece]] = [*_PIECES, *combinations(PIECES, 2), PIECES]
_YES_OR_NO = Vocabulary(_BUILT_LABELS)
_MOST_TREATIES = 4
_FIRST_LINES = 2
_PLACED_IN_THE_END = (STARTING_PIECES + LAST_CONSTRUCTION) // 2
_EXAMPLE = {
    "san-diego": "R M/A A/$",
    "omaha": "M M R R M/C M/$",
    "washington": "$ M/A R/$ A",
    "london": "C M/A A/$ R/$ A/$",
    "warsaw": "A C $ A",
    "moscow": "$ A C M",
    "omsk": "M M R R C M",
    "vladivostok": "R A C $",
}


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
    invitation = (
        "Tap each city to enter it: your own pieces as they are, and the opponent's by your marks."
    )
    example = PositionDraft("ussr", {city: tuple(it.split()) for city, it in _EXAMPLE.items()})
    blank = {city: (letters([piece]),) for city, piece in FIRST_PIECES.items()}

    def openings(self) -> Mapping[str, PositionDraft]:
        usa = PositionDraft("usa", self.blank)
        return {
            "USSR": PositionDraft("ussr", self.blank),
            **{f"USA, {it}": usa.changed(_BUILT, (word,)) for word, it in _BUILT_LABELS.items()},
        }

    def places(self, draft: PositionDraft) -> Sequence[Place]:
        space = "[data-space='{}']"
        places = [
            Place(c, title(c), SPACES, "line", f"[data-city={c}]", space, is_city=True)
            for c in CITIES
        ]
        for side in SUPERPOWERS:
            label, on = f"{side_name(side)} treaties", f"[data-side={side}]"
            places.append(Place(f"{side}-treaties", label, _MOST_TREATIES, on=on))
        if draft.side == "usa":
            now = capitalised(_BUILT_LABELS["yes" if _has_usa_built(draft) else "no"])
            places.append(Place(_BUILT, "Have you built in this round?", 1, shortcut=now))
        return [*places, Place(_DREW, "My draw", DRAWN, "piece", is_aside=True, shortcut="My draw")]

    def keys(self, draft: PositionDraft, place: Place, number: int) -> Sequence[Key]:
        if place.name == _BUILT:
            return [Key(Tap(it, capitalised(_BUILT_LABELS[it])), (it,), 1) for it in _BUILT_LABELS]
        words, is_city = draft[place.name], place.name in CITIES
        offered: Sequence[Collection[Piece]] = _PIECES
        if is_city and place.name not in RING.of[draft.side]:
            offered = _MARKS
        elif not is_city and place.name != _DREW:
            offered = [[piece] for piece in PIECES if piece in WEAPONS]
        taps = [Tap(letters(it), one_of(it), piece_icon(it), look="picture") for it in offered]
        if is_city:
            taps.append(Tap("-", "Gap", look="quiet"))
        # After a correction too, the next key adds a piece and overwrites none.
        free = max(number, len(words)) + 1
        keys = [Key(tap, put(words, number, tap.key), free) for tap in taps]
        return [*keys, removal(words, number)]

    def edited(self, draft: PositionDraft, place: str, words: Words) -> PositionDraft:
        after = draft.changed(place, words)
        if place in CITIES and not self.doubts(draft):
            # Once the table is whole, the pieces tell whose turn it is.
            after = after.changed(_BUILT, ())
        is_placed = _placed(after, draft.side) > _placed(draft, draft.side) and place in CITIES
        return after.changed(_DREW, ()) if is_placed else after

    def icon(self, place: Place, word: str) -> Markup:
        return piece_icon(read_piece(word)) if place.name == _DREW else Markup()

    def position(self, draft: PositionDraft) -> dict[str, Any]:
        to_move = "ussr" if _has_usa_built(draft) else "usa"
        is_over = all(_placed(draft, side) == _PLACED_IN_THE_END for side in SUPERPOWERS)
        return {
            "cities": {city: " ".join(draft[city]) for city in CITIES},
            "treaties": {s: list(map(read_piece, draft[f"{s}-treaties"])) for s in SUPERPOWERS},
            "to_move": None if is_over else to_move,
        }

    def to_go_on_from(self, draft: PositionDraft) -> AnyRecord:
        """After its build the USA may still declare, which only an open turn allows."""
        record = self.record(draft)
        if draft.side == "usa" and _has_usa_built(draft):
            return replace(record, position=replace(record.position, to_move=None))
        return record

    def words_of(self, state: Table, side: Superpower) -> Mapping[str, Words]:
        words = {f"{s}-treaties": _spelt(pieces) for s, pieces in state.treaties.items()}
        return words | {city: _spelt(spaces) for city, spaces in state.cities.items()}

    def laid_out(self, record: AnyRecord) -> Table:
        table, position = Table({}, record.options, None), record.position
        for city, spaces in position.cities.items():
            marked = (it if isinstance(it, str) else table.unseen(frozenset(it)) for it in spaces)
            table.cities[city] = cast(list[Space], list(marked)[:SPACES])
        table.treaties |= position.treaties
        table.phase, table.has_history = _phase_in(record), False
        return table

    def doubts(self, draft: PositionDraft) -> list[str]:
        if short := [title(city) for city in CITIES if len(draft[city]) < _FIRST_LINES]:
            return [f"Every city starts with two pieces, but some are missing in {listed(short)}."]
        doubts = [
            f"The {side_name(side)} has more gaps than treaties."
            for side in SUPERPOWERS
            if sum(draft[city].count("-") for city in RING.of[side])
            > len(draft[f"{side}-treaties"])
        ]
        ussr, usa = (_placed(draft, side) for side in SUPERPOWERS)
        counts = f"The USSR has placed {ussr} pieces and the USA {usa}"
        if ussr - usa not in (0, 1):
            doubts.append(f"{counts}, but they build in turn, the USSR first.")
        elif _has_usa_built(draft) != (ussr == usa):
            due = "one fewer before" if ussr == usa else "as many after"
            doubts.append(f"{counts}, but the USA has {due} its build.")
        return doubts

    def unknown(self, draft: PositionDraft) -> str:
        own = RING.of[draft.side]
        if unknown := [title(c) for c in own if any(map(_is_marks, draft[c]))]:
            return f"Some of your own pieces are not entered, in {listed(unknown)}."
        return ""

    def waiting(self, state: Table, draft: PositionDraft) -> str:
        phase = _phase_in(self.record(draft)) if state.phase is ANY_PHASE else state.phase
        if draft.side in phase.declarers or state.result or phase.retaliator:
            return ""
        if draft.side == "ussr":
            return "The USSR declares only as its turn begins, and the USA builds before that."
        if "usa" in phase.builders:
            return "The USA declares only after its build, so draw and place a piece first."
        return "It is the turn of the USSR. The USA declares only after its next build."

    def inquiry(
        self, question: str, record: AnyRecord, state: Table, draft: PositionDraft
    ) -> tuple[AnyRecord, dict[str, Any]]:
        if question != "move":
            return record, {}
        phase = state.phase
        if phase is ANY_PHASE and not record.moves:
            phase = _phase_in(record := self.record(draft))
        if phase is AFTER_BUILD["usa"] and not record.moves:
            record = _with_the_last_build(record)
        return record, {_DREW: " ".join(draft[_DREW])} if len(draft[_DREW]) >= DRAWN else {}

    def finding(self, document: Document, answer: Answer, waiting: str) -> Finding:
        if isinstance(answer, DefendAnswer):
            return _threats(document, answer)
        if isinstance(answer, DetenteAnswer):
            if waiting and answer.allowed and answer.verdict == "safe":
                headline = "Not yet: Détente wins as things stand, but must wait."
                document = replace(must_wait(document, waiting), headline=headline)
            return Finding(document, Overlay(proof=spaces_of(answer.reason)))
        return ring_finding(document, answer, waiting)

    def surplus(self, state: Table) -> Overlay:
        too_many = [piece for piece, left in state.unplaced().items() if left < 0]
        return Overlay(
            clash=[
                (city, number)
                for city, spaces in state.cities.items()
                for number, space in enumerate(spaces, 1)
                if space in too_many
            ]
        )


def _is_marks(word: str) -> bool:
    return word == "?" or "/" in word


def _placed(draft: PositionDraft, side: Superpower) -> int:
    pieces = [word for city in RING.of[side] for word in draft[city] if word != "-"]
    return len(pieces) + len(draft[f"{side}-treaties"])


def _has_usa_built(draft: PositionDraft) -> bool:
    """As the player says, or else as the pieces show. In a what-if, the side may declare."""
    if said := draft[_BUILT]:
        return _YES_OR_NO.read(" ".join(said), f'word for "{_BUILT}"') == "yes"
    return _placed(draft, "ussr") - _placed(draft, "usa") != 1


def _phase_in(record: AnyRecord) -> Phase:
    """A position cannot say that the USA has just built, but the USA asks before it passes."""
    to_move = record.position.to_move
    if to_move == "ussr" and record.viewer == "usa":
        return AFTER_BUILD["usa"]
    return TURN_OF[to_move] if to_move else ANY_PHASE


def _with_the_last_build(record: AnyRecord) -> AnyRecord:
    """The same table, reached by a build of the USA, so that the engine weighs a declaration."""
    cities = record.position.cities
    before_a_gap = {c: [*takewhile(lambda it: it != "empty", cities[c])] for c in RING.of["usa"]}
    city = max(before_a_gap, key=lambda city: len(before_a_gap[city]))
    if not before_a_gap[city]:
        return record
    *earlier, piece = before_a_gap[city]
    spaces = [*earlier, "empty", *cities[city][len(earlier) + 1 :]]
    position = replace(record.position, cities={**cities, city: spaces}, to_move="usa")
    build = Build("usa", (piece, None, None), piece, city, None)
    return replace(record, position=position, moves=[build])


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
