"""What the solver can do for Twilight Struggle."""

from referee.twilight_struggle.record import TwilightRecord
from solver.game import Solver
from solver.twilight_struggle.missing_facts import require_facts
from solver.twilight_struggle.puzzles.survive import Survive
from solver.twilight_struggle.puzzles.winning import BestChance, FindTheWin
from solver.twilight_struggle.questions.coup import coup
from solver.twilight_struggle.questions.deduce import deduce
from solver.twilight_struggle.questions.move import ahead, move
from solver.twilight_struggle.questions.ops import ops
from solver.twilight_struggle.questions.realign import realign
from solver.twilight_struggle.questions.score import score
from solver.twilight_struggle.questions.survive import survive
from solver.twilight_struggle.questions.war import war
from solver.twilight_struggle.questions.win import win
from solver.twilight_struggle.review.reviewer import TwilightReviewer
from solver.twilight_struggle.settle import settle

SOLVER = Solver[TwilightRecord](
    questions={
        "coup": coup,
        "realign": realign,
        "war": war,
        "score": score,
        "ops": ops,
        "survive": survive,
        "win": win,
        "deduce": deduce,
        "move": move,
        "ahead": ahead,
    },
    settle=settle,
    require_facts=require_facts,
    reviewer=TwilightReviewer,
    puzzles=(FindTheWin, BestChance, Survive),
    slip_effort=20_000,
)
