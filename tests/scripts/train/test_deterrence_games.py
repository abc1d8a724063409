"""The policy learns from the trainer's games, and plays from a record. It must see the same."""

import numpy as np

import referee
from scripts import engine_puzzles
from scripts.train.deterrence.games import DeterrenceGames
from solver.asking import cut
from solver.deadline import Deadline
from solver.deterrence.engine.kernel.features import Decision, observe
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.weights import load
from solver.deterrence.model.view import View
from solver.engine.layout import blanks

# The features that guess at the bag, which a record's view knows better.
BAG = slice(49, 59)


def test_a_sides_own_record_gives_the_features_that_training_gave(monkeypatch):
    in_training, observe_for_training = {}, DeterrenceGames.observe

    def noting(games, which, decisions):
        notes = observe_for_training(games, which, decisions)
        # The last decision before a construction is its build.
        in_training[int(games.games[0].table.constructions)] = decisions.features[0].copy()
        return notes

    monkeypatch.setattr(DeterrenceGames, "observe", noting)
    record = engine_puzzles.engine_game(seed=4)
    assert referee.check(record).ended_by == "bag"
    builds = [(at, move) for at, move in enumerate(record.moves) if move.do == "build"]
    assert any(move.counter_espionage for _, move in builds)
    for number, (at, build) in enumerate(builds):
        view = View(cut(record, at), build.by, Deadline())
        root = SearchRoot(view, build.drew, build.redrew, load(), seed=0)
        root.actions()
        observe(root.games, np.zeros(1, np.int64), decisions := blanks(Decision, 1))
        differences = np.delete(decisions.features[0] - in_training[number], BAG)
        assert np.abs(differences).max() < 1e-3
