"""From one side's view to matches that it could be the view of."""

from collections.abc import Iterator
from random import Random

from referee import Match
from referee.deterrence_2x62.deal import Deal
from referee.deterrence_2x62.play import Pass
from referee.deterrence_2x62.record import Record2X62
from referee.deterrence_2x62.view import seen_by
from referee.record import Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.model.tables import table_of


def matches(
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
        if match.to_act != side and Pass() in match.legal():
            match.push(Pass())
        yield match
