"""What every game's part of the app must do."""

from functools import partial
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from brink.games.app import PositionDraft
from brink.games.registry import presenter_of
from brink.games.taps import Wizard, menu
from brink.web.app.catalogue import EDITORS, PLAY, RECORDERS, app_of
from referee import Match, registry
from referee.notation.parser import LineParser
from referee.writing import as_json


def every_variant(games):
    return [
        (game, dict(chosen))
        for game in games
        for chosen in product(*(product([it.option], it.labels) for it in app_of(game).variants))
    ]


@pytest.mark.parametrize(("game", "options"), every_variant(PLAY))
def test_every_legal_step_has_its_own_taps(game, options):
    for rng in map(Random, range(4)):
        match = Match.new(game, options)
        while side := match.to_act:
            if side != "chance":
                state = registry.load(game).replay(match.view(side))
                ways = PLAY[game].offer(match.play, state, side).ways
                for taps, words in ways:
                    assert Wizard(menu(ways), [each.key for each in taps]).meaning == words
                assert sorted(words for _, words in ways) == sorted({*map(str, match.legal())})
            match.push(match.random_action(rng))


@pytest.mark.parametrize(("game", "options"), every_variant(EDITORS))
@pytest.mark.parametrize("seed", range(3))
def test_a_table_goes_through_its_link_unchanged(game, options, seed):
    match, rng = Match.new(game, options), Random(seed)
    while match.to_act == "chance" or (match.to_act and len(match.record().moves) < 20):
        match.push(match.random_action(rng))
    editor, rules, view = EDITORS[game], registry.load(game), match.view("usa")
    words = editor.words_of(rules.replay(view), "usa")
    record = editor.record(PositionDraft("usa", words, editor.options_of(view)))
    assert editor.words_of(rules.replay(record), "usa") == words
    assert editor.words_of(editor.laid_out(record), "usa") == words


@pytest.mark.parametrize(("game", "options"), every_variant(EDITORS))
def test_no_table_of_a_real_game_is_doubted(game, options):
    editor, rules = EDITORS[game], registry.load(game)
    for rng in map(Random, range(8)):
        played = rules.simulate(rng, options)
        for after in range(len(played.moves)):
            words = editor.words_of(rules.replay(played, after), "usa")
            assert editor.doubts(PositionDraft("usa", words, options)) == []


@pytest.mark.parametrize(("name", "options"), every_variant(RECORDERS))
def test_any_taps_lead_to_a_line_that_can_be_read(name, options):
    game, compose = registry.load(name), RECORDERS[name].compose
    rng, played = Random(1), game.simulate(Random(2), options)
    reader = LineParser(game, presenter_of(game.name).notation.grammar)
    for after in rng.choices(range(len(played.moves) + 1), k=25):
        record = game.seen_by(replace(played, moves=played.moves[:after], result=None), "usa")
        asking, keys, line = partial(compose, record, game.replay(record)), [], None
        while line is None:
            option = rng.choice(Wizard(asking, keys).prompts[-1].buttons())
            keys, line = option.keys, option.meaning
        assert reader.apply(line, as_json(record))["game"] == game.name
