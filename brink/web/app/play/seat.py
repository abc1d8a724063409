"""The table as one seat sees it, and what that seat can do."""

from contextlib import suppress
from itertools import dropwhile

from starlette.responses import Response

from brink.document.html import as_html
from brink.games.best_move import advice
from brink.games.registry import presenter_of
from brink.games.taps import menu
from brink.services.saving import ChangedMeanwhile
from brink.web.app import scripts
from brink.web.app.catalogue import PLAY
from brink.web.app.dispute.case import Case
from brink.web.app.dispute.pages import CaseScreen, routes_under
from brink.web.app.play.seating import Seating, invited, seated
from brink.web.app.site import SEATS
from brink.web.app.visit import Screen, get, link, post
from brink.wording.headlines import headline
from referee.errors import Unreadable
from referee.record import Action, AnyRecord
from referee.words import side_name
from referee.writing import as_json, dump
from solver.engine.best_move import Budget
from solver.engine.players import Seat, advise

_STALE = "the game has moved on since this page was shown, so nothing was done"


def table(seating: Seating) -> Response:
    visit, game, view = seating.visit, seating.game, seating.view
    controls, begun = PLAY[view.game], game.match.play.partial_move()
    ways = [(controls.taps_for(action), step) for step, action in _open_steps(seating).items()]
    told, state = _before_the_last_turn(view), game.rules.replay(view)
    return visit.page(
        "play/table.html",
        seating=seating,
        game=game,
        players=view.players or {},
        goal=controls.goal,
        board=presenter_of(view.game).drawing(game.rules.replay(view, told)).draw(state),
        task=seating.side and controls.task(state, seating.side, begun),
        seen=begun and controls.seen(begun),
        prompts=visit.prompts(menu(ways)),
        moves=list(map(game.rules.describe, view.moves)),
        told=told,
        verdict=(verdict := game.match.verdict()),
        result=game.is_over and headline(view, verdict),
        here=lambda keys=(), to="", **more: _here(seating, to, tap=list(keys), **more),
        side_name=side_name,
    )


def offer(seating: Seating) -> Response:
    """It changes nothing, since a chat's preview of the link comes here too."""
    if seating.is_held:
        return seating.visit.go_to(seating.path)
    return seating.visit.page("play/claim.html", seating=seating, side_name=side_name)


def claim(seating: Seating) -> Response:
    """The form names the holder that it was shown, so a stale page displaces nobody."""
    visit = seating.visit
    reply = visit.go_to(seating.path)
    is_as_shown = visit.text("holder") == seating.link.holder
    if is_as_shown and not (seating.is_held or seating.other_side_held):
        seating.claim(reply)
    return reply


def act(seating: Seating) -> Response:
    """The form names the revision that it was shown, so no step can be taken twice."""
    visit, game = seating.visit, seating.game
    if visit.number("revision") != game.revision or seating.side is None:
        raise Unreadable(_STALE)
    step = visit.text("step")
    if step == "resign":
        game.resign(seating.side)
    elif not seating.is_to_act:
        raise Unreadable("it is not your turn")
    elif step == "undo":
        game.undo()
    elif action := _open_steps(seating).get(step):
        game.take(action)
    else:
        raise Unreadable("that step is not open now")
    return visit.go_to(_here(seating))


def watch(seating: Seating) -> Response:
    """The engine moves while it is waited for, so a restarted server needs no memory of it."""
    visit, game = seating.visit, seating.game
    if game.awaits_engine():
        with suppress(ChangedMeanwhile):  # Another tab was waiting too.
            game.play_engine()
    is_current = visit.number("revision") == game.revision
    return Response() if is_current else visit.go_to(_here(seating))


def hint(seating: Seating) -> Response:
    if not (seating.is_to_act and seating.game.terms.engines):
        raise Unreadable("a hint is for your own turn against the engine")
    answer = advise(Seat.at(seating.game.match), Budget())
    return Response(as_html(advice(answer)), media_type="text/html")


def download(seating: Seating) -> Response:
    headers = {"Content-Disposition": "attachment"}
    return Response(dump(as_json(seating.view)), headers=headers, media_type="application/json")


def _once_over(screen: CaseScreen) -> Screen:
    def look_back(seating: Seating) -> Response:
        if not seating.game.is_over:
            raise Unreadable("the ruling and the review come when the game is over")
        visit = seating.visit
        document = visit.folder.read(visit.folder.name(seating.game.path))
        return screen(Case(visit, [document], seat=seating.path))

    return seated(look_back)


def _open_steps(seating: Seating) -> dict[str, Action]:
    """By their words, which is how a form names them."""
    return {str(action): action for action in seating.game.match.legal() if seating.is_to_act}


def _here(seating: Seating, to: str = "", **parameters: object) -> str:
    lifted = {"as": seating.side} if seating.is_shared and seating.is_to_act else {}
    return link(seating.path + to, **lifted, **parameters)


def _before_the_last_turn(view: AnyRecord) -> int:
    """How many moves came before those of the side that moved last."""
    movers = [move.by for move in view.moves]
    return len(list(dropwhile(lambda by: by == movers[-1], reversed(movers))))


_SEAT = SEATS + "{game}/{secret}"
ROUTES = (
    get(_SEAT, seated(table)),
    post(_SEAT, seated(act)),
    get(f"{_SEAT}/claim", invited(offer)),
    post(f"{_SEAT}/claim", invited(claim)),
    post(f"{_SEAT}/watch", seated(watch)),
    get(f"{_SEAT}/hint", seated(hint)),
    get(f"{_SEAT}/record.json", seated(download)),
    *routes_under(_SEAT, _once_over),
    get(_SEAT + "/static/{module}", invited(lambda seating: scripts.script(seating.visit))),
)
