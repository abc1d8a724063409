"""From one side's view to matches that it could be the view of, for tests and benchmarks."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from referee import Match
from referee.deterrence.components import Piece
from referee.deterrence.play import Draw, Drawn, Pass, Redraw
from referee.deterrence.record import Build, DeterrenceMove, DeterrenceRecord
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.build import known_draw, without
from referee.deterrence_2x62.deal import Deal
from referee.deterrence_2x62.play import Pass as CardsPass
from referee.deterrence_2x62.record import Record2X62
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import Superpower
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME as TWILIGHT_STRUGGLE
from referee.twilight_struggle.record import TwilightRecord
from referee.twilight_struggle.redeal import deal_anew
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.deterrence.model.afterstate import learn_draw
from solver.deterrence.model.view import View
from solver.deterrence_2x62.tables import table_of


def matches(record, side, rng, deadline, *drawn, **options):
    """Endless independent deals of what the side has not seen. The options are the game's own."""
    record = cut(record, None)
    require_legal(record, deadline)
    deals = {
        "deterrence": _of_deterrence,
        "deterrence-2x62": _of_2x62,
        "twilight-struggle": _of_twilight_struggle,
    }[record.game]
    return deals(record, side, rng, deadline, *drawn, **options)


def _of_deterrence(
    record: DeterrenceRecord,
    side: Superpower,
    rng: Random,
    deadline: Deadline,
    drew: Sequence[Piece] = (),
    redrew: Sequence[Piece] = (),
) -> Iterator[Match]:
    """Endless independent deals of all that the side has not seen, by `View.random_world`.

    The USSR is taken to ask once the USA has declined to declare. With `drew`, the side has just
    drawn those pieces, after putting back three of each kind in `redrew`; each match stands there.
    """
    view = View(record, side, deadline)
    if drew:
        learn_draw(view, tuple(drew), redrew)
    while True:
        filled = view.evidence.filled(view.random_world(rng))
        match = Match(replace(filled, moves=[_with_spy(move, rng) for move in filled.moves]))
        if (side == "ussr" or drew) and Pass() in match.legal():
            match.push(Pass())
        if drew:
            if match.to_act != side:
                raise Unreadable("it is the other side's turn to build")
            put_back = [step for kind in redrew for step in (*[Drawn(kind)] * DRAWN, Redraw())]
            for step in Draw(), *put_back, *map(Drawn, drew):
                match.push(step)
        yield match


def _with_spy(move: DeterrenceMove, rng: Random) -> DeterrenceMove:
    if isinstance(move, Build) and move.spied is None:
        return replace(move, spied=rng.choice(without(known_draw(move), move.placed)))
    return move


def _of_2x62(
    record: Record2X62, side: Superpower, rng: Random, deadline: Deadline
) -> Iterator[Match]:
    """Endless independent deals of the cards in play that the side has not seen.

    Each is equally likely to be any card that the side has seen nowhere: nothing is read into
    the opponent's choices. The deck is left for the match to draw from. An opponent that may
    pass is taken to have done so.
    """
    view = seen_by(record, side)
    table_of(view)
    known = Deal.of(view)
    places, unnamed = known.unseen(), list(known.unnamed.elements())
    while True:
        deal = known.copy()
        for place, card in zip(places, rng.sample(unnamed, len(places)), strict=True):
            deal.name(place, card)
        match = Match(deal.written_into(view))
        if match.to_act != side and CardsPass() in match.legal():
            match.push(CardsPass())
        yield match


def _of_twilight_struggle(
    record: TwilightRecord,
    side: Superpower,
    rng: Random,
    deadline: Deadline,
    begun: Sequence[steps.Step] = (),
) -> Iterator[Match]:
    """Endless independent deals of the unseen cards, each after the steps of the move `begun`.

    An opponent that chooses its headline first has put down one at random.
    """
    view = Branch(TWILIGHT_STRUGGLE, record)
    in_tehran = [step.card for step in begun if isinstance(step, steps.Draw)]
    while True:
        match = Match.of(TWILIGHT_STRUGGLE, deal_anew(view, rng, in_tehran))
        if view.table.ask.topic == "headline" and match.to_act != side:
            match.push(match.random_action(rng))
        for step in begun:
            match.push(step)
        yield match
