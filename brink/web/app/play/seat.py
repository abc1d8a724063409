"""The table as one seat sees it, and what that seat can do."""

from contextlib import suppress
from itertools import dropwhile

from starlette.responses import Response

from brink.document.html import as_html
from brink.games.best_move import advice
from brink.games.registry import presenter_of
from brink.games.taps import menu
from brink.services.saving import ChangedMeanwhile
from brink.web.app.catalogue import PLAY
from brink.web.app.context import Handler, attachment, get, link, post, script
from brink.web.app.dispute.case import Case
from brink.web.app.dispute.pages import CaseHandler, routes_under
from brink.web.app.play.access import SeatContext, invited, seated
from brink.web.app.site import SEATS
from brink.wording.headlines import headline
from referee.errors import Unreadable
from referee.record import Action, AnyRecord
from referee.words import side_name
from referee.writing import as_json, dump
from solver.engine.best_move import Budget
from solver.engine.players import Seat, advise

_STALE = "the game has moved on since this page was shown, so nothing was done"


def table(seat: SeatContext) -> Response:
    context, game, view = seat.context, seat.game, seat.view
    controls, begun = PLAY[view.game], game.match.play.partial_move()
    ways = [(controls.taps_for(action), step) for step, action in _open_steps(seat).items()]
    told, state = _before_the_last_turn(view), game.rules.replay(view)
    return context.page(
        "play/table.html",
        seat=seat,
        game=game,
        players=view.players or {},
        goal=controls.goal,
        board=presenter_of(view.game).drawing(game.rules.replay(view, told)).draw(state),
        task=seat.side and controls.task(state, seat.side, begun),
        seen=begun and controls.seen(begun),
        prompts=context.prompts(menu(ways)),
        moves=list(map(game.rules.describe, view.moves)),
        told=told,
        verdict=(verdict := game.match.verdict()),
        result=game.is_over and headline(view, verdict),
        here=lambda keys=(), to="", **more: _here(seat, to, tap=list(keys), **more),
        side_name=side_name,
    )


def offer(seat: SeatContext) -> Response:
    """It changes nothing, since a chat's preview of the link comes here too."""
    if seat.is_held:
        return seat.context.go_to(seat.path)
    return seat.context.page("play/claim.html", seat=seat, side_name=side_name)


def claim(seat: SeatContext) -> Response:
    """The form names the holder that it was shown, so a stale page displaces nobody."""
    context = seat.context
    reply = context.go_to(seat.path)
    is_as_shown = context.text("holder") == seat.link.holder
    if is_as_shown and not (seat.is_held or seat.other_side_held):
        seat.claim(reply)
    return reply


def act(seat: SeatContext) -> Response:
    """The form names the revision that it was shown, so no step can be taken twice."""
    context, game = seat.context, seat.game
    if context.number("revision") != game.revision or seat.side is None:
        raise Unreadable(_STALE)
    step = context.text("step")
    if step == "resign":
        game.resign(seat.side)
    elif not seat.is_to_act:
        raise Unreadable("it is not your turn")
    elif step == "undo":
        game.undo()
    elif action := _open_steps(seat).get(step):
        game.take(action)
    else:
        raise Unreadable("that step is not open now")
    return context.go_to(_here(seat))


def watch(seat: SeatContext) -> Response:
    """The engine moves while it is waited for, so a restarted server needs no memory of it."""
    context, game = seat.context, seat.game
    if game.awaits_engine():
        with suppress(ChangedMeanwhile):  # Another tab was waiting too.
            game.play_engine()
    is_current = context.number("revision") == game.revision
    return Response() if is_current else context.go_to(_here(seat))


def hint(seat: SeatContext) -> Response:
    if not (seat.is_to_act and seat.game.terms.engines):
        raise Unreadable("a hint is for your own turn against the engine")
    answer = advise(Seat.at(seat.game.match), Budget())
    return Response(as_html(advice(answer)), media_type="text/html")


def download(seat: SeatContext) -> Response:
    return attachment(dump(as_json(seat.view)))


def _once_over(handler: CaseHandler) -> Handler:
    def look_back(seat: SeatContext) -> Response:
        if not seat.game.is_over:
            raise Unreadable("the ruling and the review come when the game is over")
        context = seat.context
        parsed = context.folder.read(context.folder.name(seat.game.path))
        return handler(Case(context, [parsed], seat=seat.path))

    return seated(look_back)


def _open_steps(seat: SeatContext) -> dict[str, Action]:
    """By their words, which is how a form names them."""
    return {str(action): action for action in seat.game.match.legal() if seat.is_to_act}


def _here(seat: SeatContext, to: str = "", **parameters: object) -> str:
    lifted = {"as": seat.side} if seat.is_shared and seat.is_to_act else {}
    return link(seat.path + to, **lifted, **parameters)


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
    get(_SEAT + "/static/{module}", invited(lambda seat: script(seat.context))),
)
