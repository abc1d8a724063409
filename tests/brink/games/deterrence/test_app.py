from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

import referee
from brink.games.deterrence import app as deterrence
from brink.games.taps import Wizard
from referee.deterrence import notation
from referee.deterrence.components import LETTERS
from referee.deterrence.game import GAME
from referee.deterrence.record import Build
from referee.notation.parser import LineParser
from referee.writing import as_json


def taps_of(move):
    """What a person would tap for a build."""
    drew = [LETTERS[piece] for piece in move.drew]
    put_back = [key for kind in move.redrew for key in (*LETTERS[kind] * 3, "redrew")]
    kept = [LETTERS[move.placed]] if move.placed else []
    seen = [LETTERS[move.spied] + " counter" * move.counter_espionage] if move.spied else []
    return [*put_back, *drew, *kept, *seen, move.city]


@pytest.mark.parametrize("viewer", ["ussr", "usa", None])
def test_every_build_takes_at_most_six_taps_after_its_redraws(viewer):
    reader, kinds = LineParser(GAME, notation.GRAMMAR), set()
    for seed in range(6):
        game = replace(GAME.simulate(Random(seed), {}), result=None)
        log = GAME.seen_by(game, viewer) if viewer else game
        for at, move in enumerate(log.moves):
            if isinstance(move, Build):
                before = replace(log, moves=log.moves[:at])
                run = Wizard(
                    partial(deterrence.compose, before, GAME.replay(before)), taps_of(move)
                )
                line = run.meaning
                assert referee.parse(reader.apply(line, as_json(before))).moves[-1] == move
                assert len(run.prompts) <= 6 + 4 * len(move.redrew)
                kinds.add((bool(move.redrew), move.counter_espionage))
    assert kinds >= {(False, False), (True, False), (False, True)}
