from random import Random

import pytest

import referee
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.notation import FILLERS
from referee.deterrence_2x62.record import Buy


def lines_of(game):
    """What the USSR would type at the table."""
    yield f"hand {' '.join(game.setup.hands['ussr'])}"
    table = GAME.start(game)
    yield f"market {' '.join(table.supply.on_show)}"
    for move in game.moves:
        deck = table.supply.deck
        GAME.play(table, [move])
        from_deck = isinstance(move, Buy) and move.source == "deck"
        yield (
            "buy deck"
            if from_deck and move.by == "usa"
            else FILLERS.sub(" ", str(move)).replace("play", "treaty")
        )
        if (dealt := deck[: len(deck) - len(table.supply.deck)]) and not from_deck:
            yield f"dealt {' '.join(dealt)}"


@pytest.mark.parametrize(("seed", "mode"), [(0, "standard"), (1, "general")])
def test_a_whole_game(seed, mode, brink, tmp_path):
    game, file = GAME.simulate(Random(seed), {"mode": mode}), tmp_path / "game.json"
    run = brink("record", "2x62", file, "--as", "ussr", stdin="\n".join(lines_of(game)))
    (saved,) = referee.read(file)
    assert (run.status, run.err) == (0, "")
    assert referee.check(saved).winner == referee.check(game).winner
    assert GAME.replay(saved).supply.on_show == GAME.replay(game).supply.on_show


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("build CC omsk", "Refused"),
        ("dealt MM", "0 of the cards"),
        ("hand MM", "4 cards, not 1"),
        ("build XY omsk", "icons"),
    ],
)
def test_a_refused_line_says_why(line, words, brink, tmp_path):
    run = brink(
        "record", "2x62", tmp_path / "a.json", "--as", "ussr", stdin=f"hand MM AA M$T CF\n{line}"
    )
    assert run.status in (1, 2)
    assert words in run.prose
