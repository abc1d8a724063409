"""The three lines that a review opens with: what decided the game."""

from collections.abc import Iterator
from itertools import islice

from brink.document.model import Document, Inline
from brink.games.twilight_struggle.review.tables import phase_name, round_name
from brink.wording.reviews import Remark
from referee.record import OPPONENT, SUPERPOWERS, Superpower, superpower
from referee.twilight_struggle.countries import area_name, country_name
from referee.words import counted, lead_in_words, listed, side_name
from solver.twilight_struggle.review.card_luck import CardLuck
from solver.twilight_struggle.review.evidence import TwilightFinding
from solver.twilight_struggle.review.history import TimelineRow
from solver.twilight_struggle.review.luck import Luck
from solver.twilight_struggle.review.points import PointSource
from solver.twilight_struggle.review.reviewer import TwilightReview

LINES = 3
_MOST_SOURCES = 3
_STRIKING = ("very-low", "very-high")
_SOURCES = {
    "events": "events and space",
    "military-ops": "Military Ops",
    "china-card": "the China Card",
}
_SUCCESSES = {"war": "wars", "space": "space attempts", "trap": "rolls to escape a trap"}
_DEALT = {
    "ops": "Ops",
    "opponent-events": "of the opponent's events",
    "scoring-cards": "scoring cards",
}


def opening(review: TwilightReview) -> Document | None:
    if not review.timeline:
        return None
    is_open = review.result.outcome == "unfinished" and not _stops_at_wargames(review)
    heading = "How it stood" if is_open else "What decided the game"
    return Document(heading, reasons=[*islice(filter(None, _lines(review)), LINES)])


def _stops_at_wargames(review: TwilightReview) -> str | None:
    return review.result.progress.wargames if review.result.progress else None


def _lines(review: TwilightReview) -> Iterator[Inline | None]:
    """The weightiest first."""
    slip = _last_chance(review)
    if slip:
        yield Remark(f"{round_name(slip.turn, slip.round)}: {slip.brief}", slip.move).linked()
    tells_the_end = slip and slip.kind in ("lost-by-defcon", "held-scoring-card")
    for remark in (_europe(review), None if tells_the_end else _ending(review)):
        yield remark and remark.linked()
    yield _points(review.points)
    yield _luck(review)


def _last_chance(review: TwilightReview) -> TwilightFinding | None:
    """The last finding of a side that did not go on to win."""
    for each in reversed(review.findings):
        assert isinstance(each, TwilightFinding)
        if each.by not in (*review.result.winners, _stops_at_wargames(review)):
            return each
    return None


def _europe(review: TwilightReview) -> Remark | None:
    if not (taken := review.europe):
        return None
    how = f"gaining {listed(map(country_name, taken.gained))}"
    if not taken.gained:
        lost = listed(map(country_name, taken.lost))
        how = f"as the {side_name(OPPONENT[taken.side])} lost {lost}"
    text = f"the {side_name(taken.side)} took control of Europe, {how}"
    return Remark(f"{phase_name(review.timeline[taken.row])}: {text}.", taken.move)


def _ending(review: TwilightReview) -> Remark | None:
    last, result = review.timeline[-1], review.result
    loser = result.winner and f"the {side_name(OPPONENT[superpower(result.winner)])}"
    match result.ended_by:
        case "final-scoring":
            return Remark(_final_scoring(last), last.move)
        case "europe-control":
            when = "The final scoring" if last.phase == "end-of-turn" else phase_name(last)
            return Remark(f"{when}: Europe was scored, and to control it wins.", last.move)
        case "victory-points":
            text = gain_in_words(last)
        case "wargames":
            text = f"Wargames ended the game at {lead_in_words(last.lead)}, after its 6 VP"
        case "defcon":
            text = f"DEFCON fell to 1 while {loser} was the phasing side"
        case "cuban-missile-crisis":
            text = f"{loser} attempted a coup in the Cuban Missile Crisis"
        case "held-scoring-card":
            text = f"{loser or 'one side or both'} was left holding a scoring card"
        case _ if _stops_at_wargames(review):
            text = f"at DEFCON 2, a lead of {abs(last.lead)} VP is enough to win by it"
        case _ if review.swings:
            last = review.timeline[max(review.swings, key=lambda swing: abs(swing.vp)).row]
            text = f"the biggest swing, {gain_in_words(last)}"
        case _:
            return None
    return Remark(f"{phase_name(last)}: {text}.", last.move)


def gain_in_words(row: TimelineRow) -> str:
    gainer = "USA" if row.change > 0 else "USSR"
    return f"{abs(row.change)} VP to the {gainer}, making it {lead_in_words(row.lead)}"


def _standing(lead: int) -> str:
    return f"at {lead_in_words(lead)}" if lead else "level"


def _final_scoring(last: TimelineRow) -> str:
    if last.phase != "final-scoring":
        return f"The final scoring came out even, and left the VP {_standing(last.lead)}."
    before = _standing(last.lead - last.change)
    return f"The final scoring, begun with the VP {before}: {gain_in_words(last)}."


def _points(points: dict[PointSource, int]) -> str | None:
    def gains(side: Superpower) -> str:
        sign = 1 if side == "usa" else -1
        own = sorted(((sign * vp, at) for at, vp in points.items() if sign * vp > 0), reverse=True)
        named = (f"{_SOURCES.get(at) or area_name(at)} {vp}" for vp, at in own[:_MOST_SOURCES])
        return f" {side_name(side)}: {', '.join(named)}." if own else ""

    return f"The biggest net gains in VP.{''.join(map(gains, SUPERPOWERS))}" if points else None


def _luck(review: TwilightReview) -> str | None:
    """Among so many counts some are always a little off, so it takes a striking one."""
    if not review.card_luck:
        return None  # The record is too short to tell.
    told = [
        *(_rolled(each) for each in review.luck if each.deviation in _STRIKING),
        # More of these for one side is fewer for the other.
        *(
            _dealt(each)
            for each in review.card_luck
            if each.deviation in (_STRIKING if each.kind == "opponent-events" else ("very-high",))
        ),
    ]
    return (
        f"Luck: {'; '.join(told)}." if told else "Neither side had striking luck in dice or cards."
    )


def _rolled(each: Luck) -> str:
    side, expected = side_name(each.side), f"({each.expected:.1f} expected)"
    if each.kind in _SUCCESSES:
        return f"the {side} won {each.got} of {each.rolls} {_SUCCESSES[each.kind]} {expected}"
    return f"the {side}'s {counted(each.rolls, each.kind)} swung {each.got} influence {expected}"


def _dealt(each: CardLuck) -> str:
    dealt = f"{each.got} {_DEALT[each.kind]}"
    return f"the {side_name(each.side)} drew {dealt} ({each.expected:.1f} expected)"
