"""What is said and drawn of a review's findings and grades."""

from brink.document.model import BoardLink, Point
from brink.wording.reviews import Report, ReportOptions
from solver.engine.best_move import Candidate
from solver.review.model import Finding, Grade, Review, Ungraded

DRAW, TREATY = {"do": "draw"}, {"do": "treaty"}


def draw(chance):
    return Candidate.estimate(DRAW, "Draw", chance, 0)


def treaty(chance):
    return Candidate.estimate(TREATY, "Make a treaty", chance, 0)


BLUNDER = Grade.of(10, "usa", Candidate.proof(TREATY, "Make a treaty", wins=True), draw(0.75))
REVIEW = Review(
    sides=["ussr", "usa"],
    findings=[Finding(10, "usa", "missed-win", "A treaty would have won.")],
    grades=[
        Grade.of(2, "usa", draw(0.5), draw(0.5)),
        Grade.of(9, "usa", treaty(0.5), draw(0.498)),
        BLUNDER,
    ],
    turning_points=[BLUNDER],
    ungraded=[Ungraded(move, "ussr", "its hand is unknown") for move in (3, 5, 7)],
)
LOST = "Move 10, blunder, about 25 points lost: Draw (about 75%). Better: Make a treaty (a proved win)."
TURNED = "(1) At move 10 the USA went from a proved win to about 75%: Draw."


def sections(review, *, everything=False):
    report = Report(review, ReportOptions(everything))
    return {section.headline: section.reasons for section in report.sections()}


def test_each_side_has_its_remarks_in_the_order_of_play():
    assert sections(REVIEW, everything=True) == {
        "Turning points": [(TURNED, BoardLink(10))],
        "USSR": [
            "No missed win, and no gamble.",
            ("Not graded at 3 moves from 3 to 7: its hand is unknown.", BoardLink(3)),
        ],
        "USA": [
            "3 decisions graded: 1 blunder, no mistakes and no inaccuracies.",
            ("Move 2, the engine's choice: Draw (about 50%).", BoardLink(2)),
            ("Move 9, no measurable loss: Draw (about 50%).", BoardLink(9)),
            ("Move 10, missed win: A treaty would have won.", BoardLink(10)),
            (LOST, BoardLink(10)),
        ],
    }


def test_a_side_that_was_not_searched_is_not_cleared():
    assert sections(Review(sides=["usa"])) == {"USA": ["No missed win, and no gamble."]}


def test_a_repeated_choice_is_told_once():
    chances = {2: 0.48, 4: 0.55, 6: 0.41, 8: 0.47}
    grades = [Grade.of(move, "usa", treaty(best), draw(0.4)) for move, best in chances.items()]
    _, (told, _) = sections(Review(grades=grades))["USA"]
    assert told == (
        "Move 4, mistake, about 15 points lost: Draw (about 40%). "
        "Better: Make a treaty (about 55%). Likewise at moves 2 and 8."
    )


def test_the_board_has_each_remark_at_its_move():
    commentary = Report(REVIEW, ReportOptions()).commentary()
    said = {move: [it.text for it in commentary if it.move == move] for move in (5, 10)}
    assert said == {
        5: ["Not graded at move 5: its hand is unknown."],
        10: ["USA, missed win: A treaty would have won.", LOST],
    }


def test_the_graph_falls_at_a_turning_point():
    (graph,) = Report(REVIEW, ReportOptions()).graphs()
    (series,) = graph.series
    assert (series.name, series.points) == ("USA", [(1, 0.5), (8, 0.5), (9, 1), (10, 0.75)])
    assert series.marks == [(Point(10, 0.75), "1", TURNED, 10)]
