from random import Random

import pytest

from scripts.benchmarks.arena import Player, play
from scripts.benchmarks.opponents.recipes import RECIPES

PEACEFUL = {"draw", "pass", "build", "concede"}


def idler(seat, rng: Random):
    """It builds money where it can, and never declares."""
    actions = [it for it in seat.legal if it.do in PEACEFUL]
    return max(actions, key=lambda it: (getattr(it, "placed", "") == "money", rng.random()))


@pytest.mark.parametrize("name", ["long-shot", "rush", "flank"])
def test_a_recipe_gets_to_fire_and_beats_a_player_without_defences(name):
    players = {"ussr": Player(RECIPES[name]), "usa": Player(idler)}
    verdicts = [play("deterrence", seed, players) for seed in range(6)]
    assert sum((it.winner, it.ended_by) == ("ussr", "attack") for it in verdicts) >= 2
