"""All that is shown of one game's review."""

from functools import partial

from brink.games.twilight_struggle.questions import lead_in_words
from brink.games.twilight_struggle.review import curves, piles, tables
from brink.games.twilight_struggle.review.words import phase, when
from brink.wording.reviews import Remark, Report, Wanted
from referee.record import SUPERPOWERS
from referee.twilight_struggle.countries import area_name
from referee.verdict import Result
from referee.words import describe_progress, describe_result, sentence, side_name
from solver.twilight_struggle.review.evidence import TwilightFinding
from solver.twilight_struggle.review.history import Swing, TimelineRow
from solver.twilight_struggle.review.reviewer import TwilightReview

_KINDS = {
    "missed-win": "a win passed over",
    "lost-by-defcon": "nuclear war",
    "no-way-out": "no way out",
    "held-scoring-card": "a held scoring card",
    "military-ops": "Military Ops",
}


def report(review: TwilightReview, wanted: Wanted) -> Report:
    timeline = review.timeline
    misplays = [each for each in review.findings if isinstance(each, TwilightFinding)]
    swings = [
        (timeline[swing.row], _on_the_track(number, timeline[swing.row]))
        for number, swing in enumerate(review.swings, 1)
    ]
    sections = {
        "Biggest swings in VP": [remark for _, remark in swings],
        "Biggest swings on the map": [_on_the_map(timeline, each) for each in review.map_swings],
    }
    for side in SUPERPOWERS:
        remarks = [_misplay(each) for each in misplays if each.by == side]
        sections[side_name(side)] = remarks or [Remark("No error that can be proved.")]
    if wanted.cards_after is not None:
        sections |= piles.sections(review.cards, wanted.cards_after)
    figures = [
        tables.by_phase(timeline) if wanted.everything else tables.by_turn(timeline),
        tables.luck(review.luck),
        tables.ops(review.ops),
        tables.cards(review.plays),
    ]
    return Report(
        opening=_result(review.result),
        graph=curves.victory_points(timeline, swings) if timeline else None,
        small_graphs=[curves.defcon(timeline), *curves.regions(timeline)] if timeline else [],
        sections={heading: remarks for heading, remarks in sections.items() if remarks},
        figures=[each for each in figures if each.rows],
        commentary=[Remark(f"{side_name(each.by)}: {each.text}", each.move) for each in misplays],
        aside=partial(piles.panel, review.cards),
    )


def _result(result: Result) -> str:
    text = sentence(describe_result(result))
    return f"{text} {describe_progress(result.progress)}" if result.progress else text


def _on_the_track(number: int, row: TimelineRow) -> Remark:
    gain = f"{abs(row.change)} VP to the {'USA' if row.change > 0 else 'USSR'}"
    return Remark(
        f"({number}) {phase(row)}: {gain}, making it {lead_in_words(row.lead)}.", row.move
    )


def _on_the_map(timeline: list[TimelineRow], swing: Swing) -> Remark:
    row, region = timeline[swing.row], swing.region
    assert region
    before, after = (lead_in_words(row.regions[region] - vp) for vp in (swing.vp, 0))
    return Remark(f"{phase(row)}: {area_name(region)} went from {before} to {after}.", row.move)


def _misplay(misplay: TwilightFinding) -> Remark:
    text = f"{when(misplay.turn, misplay.round)}, {_KINDS[misplay.kind]}: {misplay.text}"
    return Remark(text, misplay.move)
