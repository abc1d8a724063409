"""Training against the networks of release 2ca7922, which follow each game in their own process."""

import numpy as np

from scripts.benchmarks.opponents.release import call
from scripts.train.deterrence.games import DeterrenceGames
from scripts.train.deterrence.model import DeterrenceModel

FIELDS = ["action", "city", "piece", "space", "shown"]
# After so many redraws the release must build. From a bag of one kind it would redraw for ever.
PATIENCE = 20


class GamesAgainstTheRelease(DeterrenceGames):
    """The release takes player 1's turns as soon as they come."""

    def start(self):
        super().start()
        call("start", self.pieces, self.max_treaties, self.seeds)
        self._let_it_play()

    def act(self, which, choices):
        self._act_in_both(which, choices)
        self._let_it_play()

    def _let_it_play(self):
        while len(which := np.flatnonzero(self.players_to_act() == 1)):
            chosen = call(
                "options", len(self.games), which, self.games["redraws"][which] > PATIENCE
            )
            for field, column in zip(FIELDS, chosen.T, strict=True):
                self.games["options"][field][which, 0] = column
            self._act_in_both(which, np.zeros_like(which))

    def _act_in_both(self, which, choices):
        options = self.games["options"][which, choices]
        super().act(which, choices)
        taken = np.stack([options[field] for field in FIELDS], axis=1)
        drew, winners = call("act", len(self.games), which, taken)
        assert (drew == self.games["table"]["drew"][which]).all(), "the two games have parted"
        # It picks its own retaliation, and here it would be picked for it.
        is_hit = self.games["knowledge"]["model"][which, 1 - self.games["side"][which]] == 1
        self.winners[which[is_hit]] = winners[is_hit]


class ModelAgainstTheRelease(DeterrenceModel):
    games = GamesAgainstTheRelease
