"""Gathering a game's frames into the page."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec import Struct

from brink import boards, screen
from brink.page.templates import fill
from brink.registry import presenter_of
from brink.rulings import Line, headline, move_heading, sections, step_line, stop_of
from brink.saving import is_same_file, save
from referee import registry
from referee.errors import Unreadable
from referee.game import AnyGame
from referee.reading.files import archive_holding
from referee.record import AnyRecord
from referee.state import Hearing, State
from referee.verdict import Verdict
from referee.words import side_name
from solver.adjudication import Ruling


class Frame(Struct, frozen=True):
    """The board after one move; for a refused move, the board before it."""

    title: str
    lines: list[Line]
    picture: Markup
    standing: str
    is_illegal: bool = False


def write_page(path: str, record: AnyRecord, verdict: Verdict, *, sources: Sequence[str]) -> None:
    """A `Ruling` is shown with its reasons; a plain verdict only says how the replay ends."""
    if any(is_same_file(path, archive_holding(source) or source) for source in sources):
        raise Unreadable(f"the page would overwrite the record {path}; give --html another name")
    game = registry.load(record.game)
    ruling = verdict if isinstance(verdict, Ruling) else None
    page = fill(
        "brink.page",
        "page.html",
        game=game.title,
        details=_details(record),
        headline=ruling and headline(ruling),
        status=ruling and ruling.status,
        sections=sections(ruling, record) if ruling else [],
        frames=list(_frames(game, record, verdict)),
    )
    save(path, page)


def _frames(game: AnyGame, record: AnyRecord, verdict: Verdict) -> Iterator[Frame]:
    ruling = verdict if isinstance(verdict, Ruling) else None
    stop = ruling and stop_of(ruling)
    hearing = Hearing(frozenset(ruling.let_stand if ruling else ()))
    frame = None
    for state in boards.states(game, record, hearing):
        if stop and state.move >= stop.move:
            break
        standing = boards.standing(
            game, state, verdict if state.move == len(record.moves) else None
        )
        steps = ruling.reasoning if ruling else hearing.steps
        lines = [step_line(step) for step in steps if step.move == state.move]
        fouls = [Line(foul.message) for move, foul in hearing.fouls if move == state.move]
        title = move_heading(record, state.move)
        frame = Frame(title, fouls + lines, _picture(game, state), standing, bool(fouls))
        yield frame
    if stop and frame:
        title = move_heading(record, stop.move)
        yield Frame(title, [Line(stop.message)], frame.picture, "The board before this move.", True)


def _picture(game: AnyGame, state: State) -> Markup:
    presenter = presenter_of(game.name)
    if presenter.picture:
        return presenter.picture(state)
    return Markup("<pre>{}</pre>").format(screen.render(presenter.board(state), plain=True))


def _details(record: AnyRecord) -> list[str]:
    players = record.players or []
    if isinstance(players, dict):
        players = [f"{side_name(side)}: {name}" for side, name in players.items()]
    notes = [record.notes] if isinstance(record.notes, str) else record.notes or []
    return [text for text in (" · ".join(players), record.event, record.date, *notes) if text]
