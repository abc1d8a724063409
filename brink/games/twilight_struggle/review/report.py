"""All that is shown of one game's review."""

from markupsafe import Markup
from msgspec.structs import replace

from brink.document.model import Block, Document, Graph
from brink.games.twilight_struggle.review import curves, piles, tables
from brink.games.twilight_struggle.review.opening import gain_in_words, opening
from brink.games.twilight_struggle.review.opinion import Opinion
from brink.games.twilight_struggle.review.tables import phase_name, round_name
from brink.wording.reviews import Remark, Report, ReportOptions
from referee.record import AnyRecord
from referee.twilight_struggle.countries import area_name
from referee.twilight_struggle.record import TwilightRecord
from referee.words import (
    counted,
    describe_progress,
    describe_result,
    lead_in_words,
    listed,
    sentence,
    side_name,
)
from solver.review.model import Finding
from solver.twilight_struggle.review.evidence import TwilightFinding
from solver.twilight_struggle.review.history import Swing, TimelineRow
from solver.twilight_struggle.review.reviewer import TwilightReview


class TwilightReport(Report[TwilightReview]):
    """A report with the course of the game: curves, swings, tables and where the cards were."""

    no_findings = "No error that can be proved."
    no_grade = "Not decided"

    def __init__(self, review: TwilightReview, options: ReportOptions) -> None:
        super().__init__(replace(review, grades=[], turning_points=[]), options)
        self._opinion = Opinion(review, options.reader)
        self._chances = [*filter(None, [self._opinion.graph()])]
        self.main_graphs += len(self._chances)

    def headline(self) -> str:
        result = self.review.result
        if self.options.fault and result.progress:
            return f"Only a part is reviewed. {describe_progress(result.progress)}"
        text = sentence(describe_result(result))
        return f"{text} {describe_progress(result.progress)}" if result.progress else text

    def opening(self) -> list[Block]:
        return [*filter(None, [opening(self.review)])]

    def graphs(self) -> list[Graph]:
        if not (timeline := self.review.timeline):
            return []
        lead = curves.victory_points(timeline, self._vp_swings())
        return [*self._chances, lead, curves.defcon(timeline), *curves.regions(timeline)]

    def highlights(self) -> dict[str, list[Remark]]:
        return super().highlights() | {
            "Biggest swings in VP": [remark for _, remark in self._vp_swings()],
            "Biggest swings on the map": [*map(self._map_swing, self.review.map_swings)],
        }

    def sections(self) -> list[Document]:
        after = self.options.cards_after
        cards = [] if after is None else piles.sections(self.review.cards, after)
        opinion = filter(None, [self._opinion.section(everything=self.options.everything)])
        return [*super().sections(), *self._military_ops(), *cards, *opinion]

    def commentary(self) -> list[Remark]:
        return [*super().commentary(), *self._opinion.commentary()]

    def figures(self, record: AnyRecord) -> list[tuple[str, Markup]]:
        assert isinstance(record, TwilightRecord)
        return [*self._opinion.figures(record)]

    def tables(self) -> list[Document]:
        review = self.review
        scores = tables.by_phase if self.options.everything else tables.by_turn
        luck = tables.luck(review.luck), tables.card_luck(review.card_luck)
        spent = tables.ops(review.ops), tables.cards(review.plays)
        return [*filter(None, [scores(review.timeline), *luck, *spent])]

    def aside(self) -> Markup:
        return piles.panel(self.review.cards)

    def remark(self, label: str, finding: Finding) -> Remark:
        """Its text names the side and the kind, and players count in rounds, not moves."""
        assert isinstance(finding, TwilightFinding)
        return Remark(f"{round_name(finding.turn, finding.round)}: {finding.text}", finding.move)

    def _military_ops(self) -> list[Document]:
        if not any(row.phase == "end-of-turn" for row in self.review.timeline):
            return []
        missed = self.review.military_ops_missed
        costs = listed(
            f"the {side_name(side)} {counted(vp, 'VP', 'VP')}" for side, vp in missed.items()
        )
        return [Document("Military Ops", body=[f"Falling short of them cost {costs} in all."])]

    def _vp_swings(self) -> list[tuple[TimelineRow, Remark]]:
        rows = [self.review.timeline[swing.row] for swing in self.review.swings]
        return [(row, _vp_swing(number, row)) for number, row in enumerate(rows, 1)]

    def _map_swing(self, swing: Swing) -> Remark:
        row, region = self.review.timeline[swing.row], swing.region
        assert region
        before, after = (lead_in_words(row.regions[region] - vp) for vp in (swing.vp, 0))
        change = f"{area_name(region)} went from {before} to {after}"
        return Remark(f"{phase_name(row)}: {change}.", row.move)


def _vp_swing(number: int, row: TimelineRow) -> Remark:
    return Remark(f"({number}) {phase_name(row)}: {gain_in_words(row)}.", row.move)
