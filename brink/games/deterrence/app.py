"""What Deterrence brings to the app, and the taps of a record."""

from collections.abc import Collection, Iterable
from functools import partial

from markupsafe import Markup

from brink.document.templates import fill
from brink.games.app import (
    GameApp,
    RecorderControls,
)
from brink.games.deterrence.editor import DeterrenceEditor
from brink.games.deterrence.picture import piece_icon
from brink.games.deterrence.playing import CONTROLS
from brink.games.deterrence.puzzles import PUZZLES, drawn
from brink.games.ring.app import ask_city, ask_side, city_tap, ending
from brink.games.taps import Tap, Wizard, quiet
from referee.deterrence.choices import may_declare_detente, may_make_treaty
from referee.deterrence.components import (
    CITIES,
    FIRST_PIECES,
    LETTERS,
    PIECES,
    RING,
    WEAPONS,
    City,
    Piece,
)
from referee.deterrence.record import DeterrenceRecord, read_piece
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.build import without
from referee.deterrence.state import Table, marks_of
from referee.record import OPPONENT, Superpower
from referee.words import side_name, title

UNKNOWN = "?"


def compose(record: DeterrenceRecord, table: Table, ask: Wizard) -> str:
    if not record.moves and (city := _next_to_set_up(record)):
        line = _set_up(ask, record, city, may_skip=True)
        if line:
            return line
    phase = table.phase
    if table.result:
        return _aside(ask, record, table, ask("The game is over.", _ASIDES))
    if phase.retaliator:
        question = f"The {side_name(phase.retaliator)} may answer the attack."
        match ask(question, [Tap("retaliate", "Retaliate"), Tap("concede", "Concede"), *_ASIDES]):
            case "retaliate":
                return _launch(ask, table, "retaliate", RING.of[phase.retaliator])
            case "concede":
                return "concede"
            case other:
                return _aside(ask, record, table, other)
    return _turn(ask, record, table, ask_side(ask, "Whose turn is it?", phase.builders))


_ASIDES = (Tap("reveal", "Show a city"), Tap("result", "Result"), quiet("setup", "Set-up"))


def _turn(ask: Wizard, record: DeterrenceRecord, table: Table, side: Superpower) -> str:
    declarers, unset = table.phase.declarers, _next_to_set_up(record)
    peacemakers = [each for each in declarers if may_declare_detente(table, each)]
    others = [
        *[quiet("resume", "Finish the set-up")] * bool(record.moves and unset),
        *[quiet("treaty")] * may_make_treaty(table, side),
        *[quiet("attack")] * bool(declarers),
        *[quiet("detente", "Détente")] * bool(peacemakers),
        quiet("more"),
    ]
    match ask(f"What did the {side_name(side)} draw?", [*_pieces(or_unknown=True), *others]):
        case "resume" if unset:
            return _set_up(ask, record, unset)
        case "treaty":
            return _treaty(ask, table, side)
        case "attack":
            return _launch(ask, table, "attack", [c for s in declarers for c in RING.of[s]])
        case "detente":
            return f"detente {ask_side(ask, 'Who declares it?', peacemakers)}"
        case "more":
            return _aside(ask, record, table, ask("What else?", _ASIDES))
        case first:
            return _build(ask, record.viewer, table, side, first)


def _pieces(kinds: Collection[Piece] = PIECES, *, or_unknown: bool = False) -> list[Tap]:
    known = [_letter_tap(LETTERS[kind]) for kind in PIECES if kind in kinds]
    return [*known, _letter_tap(UNKNOWN)] if or_unknown else known


def _letter_tap(letter: str) -> Tap:
    if letter == UNKNOWN:
        return Tap(letter, "Not known", piece_icon(PIECES), look="picture")
    return Tap(letter, title(read_piece(letter)), piece_icon(read_piece(letter)), look="picture")


def _show(ask: Wizard, letters: Iterable[str]) -> None:
    for letter in letters:
        ask.icons += _letter_tap(letter).icon


def _build(ask: Wizard, viewer: str | None, table: Table, side: Superpower, first: str) -> str:
    """Three taps for the draw, at most two for what became of it, and one for the city."""
    build = _Build(ask, table, side)
    drew = build.draw(first)
    while (choice := build.first_choice(drew, viewer)) == "redrew":
        build.words += ["redrew", drew[0]]
        drew = build.draw()
    if choice == "marks":
        marks = [ask(f"The {nth} mark?", _pieces()) for nth in ("first", "second")]
        build.words += [drew, "marks", "/".join(marks)]
    elif viewer == OPPONENT[side]:
        build.words += [drew, UNKNOWN, choice]
    else:
        return build.after_keeping(drew, choice, is_own=viewer == side)
    return build.line(ask_city(ask, "Tap the city that got it.", RING.of[side]))


class _Build:
    """The line of one build, put together question by question."""

    def __init__(self, ask: Wizard, table: Table, side: Superpower) -> None:
        self._ask, self._side, self._has_token = ask, side, table.has_token(side)
        self.words: list[str] = []

    def draw(self, drew: str = "") -> str:
        self._ask.icons = Markup()
        _show(self._ask, drew)
        while len(drew) < DRAWN:
            drew += self._ask("And then?" if drew else "The new draw?", _pieces(or_unknown=True))
            _show(self._ask, drew[-1])
        return drew

    def first_choice(self, drew: str, viewer: str | None) -> str:
        """What the writer saw of it first: the piece kept, or else the piece spied."""
        kinds, is_alike = _kinds_in(drew), len({*drew}) == 1
        others = [quiet("redrew", "Put back")] * (is_alike and UNKNOWN not in drew)
        if viewer != OPPONENT[self._side]:
            return self._ask("Which was kept?", [*_pieces(kinds, or_unknown=True), *others])
        others += [quiet("marks", "I have only my marks")] * (UNKNOWN in drew)
        spied = [*_pieces(kinds, or_unknown=True), *self._countering(kinds)]
        return self._ask("Which did your spy see?", [*spied, *others])

    def after_keeping(self, drew: str, kept: str, *, is_own: bool) -> str:
        """Of its own build, a side knows what the spy saw only if it chose that itself."""
        rest, cities = _kinds_in(drew, kept), RING.of[self._side]
        question = f"Tap the city that got the {'piece' if kept == UNKNOWN else read_piece(kept)}."
        if is_own:
            seen = self._ask(question, [*map(city_tap, cities), *self._countering(rest)])
        else:
            spied = [*_pieces(rest, or_unknown=True), *self._countering(rest)]
            seen = self._ask("Which did the spy see?", spied)
        self.words += [drew, kept, UNKNOWN if seen in cities else seen]
        return self.line(seen if seen in cities else ask_city(self._ask, question, cities))

    def line(self, city: str) -> str:
        return " ".join(["build", city, *self.words])

    def _countering(self, kinds: Collection[Piece]) -> list[Tap]:
        return [
            quiet(f"{LETTERS[kind]} counter", f"Counter-spy showed {kind}")
            for kind in PIECES
            if kind in kinds and self._has_token
        ]


def _kinds_in(drew: str, kept: str = UNKNOWN) -> Collection[Piece]:
    """What the pieces of a draw may be, apart from the one that was kept."""
    if UNKNOWN in drew:
        return PIECES
    return without([*map(read_piece, drew)], None if kept == UNKNOWN else read_piece(kept))


def _treaty(ask: Wizard, table: Table, side: Superpower) -> str:
    city = ask_city(ask, "Tap the city that gives up a piece.", RING.of[side])
    spaces = {str(n): marks_of(space) for n, space in enumerate(table.cities[city], 1)}
    taps = (
        Tap(line, f"Line {line}", piece_icon(marks), f"[data-city={city}] [data-space='{line}']")
        for line, marks in spaces.items()
        if marks
    )
    line = ask(f"Which piece of {title(city)}?", taps)
    is_certain = len(spaces[line]) == 1 and spaces[line] <= WEAPONS
    piece = ask.unless_forced("What was it?", _pieces(spaces[line] if is_certain else WEAPONS))
    return f"treaty {city} {line} {piece}"


def _launch(ask: Wizard, table: Table, verb: str, cities: Iterable[City]) -> str:
    """What a hidden city fires, and where, is worth writing down: it tells of its pieces."""
    city = ask_city(ask, "Tap the city that fires.", list(cities))
    is_known = table.is_known(city)
    most = table.arsenal(city).missiles - 1 if is_known else table.size(city)
    numbers = [Tap(f"with {n}", str(n)) for n in range(1, most + 1)]
    everything = Tap("all", "All" if is_known else "Not known", look="main")
    missiles = ask("With how many missiles?", [everything, *numbers])
    target = "unknown"
    if not is_known:
        enemies = map(city_tap, RING.of[OPPONENT[RING.owner[city]]])
        target = ask("Tap the city that it aims at.", [*enemies, quiet(target, "Not known")])
    words = [verb, city, missiles * (missiles != "all"), f"at {target}" * (target != "unknown")]
    return " ".join(filter(None, words))


def _aside(ask: Wizard, record: DeterrenceRecord, table: Table, kind: str) -> str:
    if kind == "result":
        return ending(ask, record, is_over=table.result is not None)
    if kind == "setup":
        return _set_up(ask, record, ask_city(ask, "Tap the city to set up anew.", CITIES))
    city = ask_city(ask, "Tap the city that is shown.", CITIES)
    shown = []
    for line, space in enumerate(table.cities[city], 1):
        is_news = space != "empty" and (table.is_known(city) or len(marks_of(space)) > 1)
        question = f"What is on {title(city)}'s line {line}?"
        shown.append(ask(question, _pieces(or_unknown=True)) if is_news else UNKNOWN)
        _show(ask, shown[-1] * is_news)
    return f"reveal {city} {' '.join(shown)}"


def _next_to_set_up(record: DeterrenceRecord) -> City | None:
    """The writer's own cities come first."""
    blank = [city for city, pieces in (record.setup or {}).items() if not any(pieces)]
    open_to_ask = [c for c in blank if c not in FIRST_PIECES or _sees_second(record, c)]
    return min(open_to_ask, key=lambda city: RING.owner[city] != record.viewer, default=None)


def _sees_second(record: DeterrenceRecord, city: City) -> bool:
    return record.viewer in (None, RING.owner[city])


def _set_up(ask: Wizard, record: DeterrenceRecord, city: City, *, may_skip: bool = False) -> str:
    """Nothing, if it is skipped."""
    printed = FIRST_PIECES.get(city)
    first, second = LETTERS[printed] if printed else "", UNKNOWN
    skip = [quiet("skip", "Skip the set-up")] * may_skip
    if not first:
        first, skip = ask(f"Set-up: {title(city)}'s first piece?", [*_pieces(), *skip]), []
    if first != "skip" and _sees_second(record, city):
        _show(ask, first)
        taps = [*_pieces(WEAPONS, or_unknown=record.viewer is None), *skip]
        second = ask(f"Set-up: {title(city)}'s second piece?", taps)
    if "skip" in (first, second):
        ask.icons = Markup()
        return ""
    return f"setup {city} {first} {second}"


APP = GameApp(
    play=CONTROLS,
    recorder=RecorderControls(compose),
    editor=DeterrenceEditor(),
    puzzles=PUZZLES,
    illustrated=drawn,
    welcome=partial(fill, __package__, "welcome.html", piece_icon=piece_icon),
)
