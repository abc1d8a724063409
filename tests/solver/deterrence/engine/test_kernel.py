"""The kernel restates the rules, so it is held to the referee. Here it runs as plain Python."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from referee import Match, parse
from referee.deterrence import play
from referee.deterrence.arsenal import Arsenal, first_strike, wins
from referee.deterrence.components import PIECES, RING
from referee.deterrence.record import DeterrenceRecord, Options
from referee.deterrence.rules.build import right_marks
from scripts.train.deterrence import self_play
from solver.deadline import Deadline
from solver.deterrence.engine.kernel import beliefs, network, policy
from solver.deterrence.engine.kernel import game as kernel
from solver.deterrence.engine.kernel import table as rules
from solver.deterrence.engine.kernel.table import CITIES, CITY_NAMES, NONE, USA, USSR
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.model.view import View
from solver.engine.layout import blank

SIDES = {USSR: "ussr", USA: "usa"}


def as_action(option, side):
    city, piece = CITY_NAMES[side][option.city], PIECES[option.piece]
    shown = None if option.shown == NONE else PIECES[option.shown]
    return {
        kernel.DRAW: play.Draw(),
        kernel.TREATY: play.Treaty(city, int(option.space) + 1, piece),
        kernel.BUILD: play.Place(piece, city, shown is not None, shown),
        kernel.REDRAW: play.Redraw(),
        kernel.PASS: play.Pass(),
        kernel.ATTACK: play.Attack(city),
        kernel.DETENTE: play.Detente(),
    }[option.action]


def in_essence(action):
    """The kernel offers one of a city's like treaties, and one use of counter-espionage."""
    match action:
        case play.Treaty(city, _, piece):
            return "treaty", city, piece
        case play.Place(piece, city):
            return "build", city, piece
    return action


def follow(match, game, side, option):
    """Make the kernel's last step in the match, with the kernel's luck."""
    action = as_action(option, side)
    space = match.play.table.next_space(action.city) - 1 if option.action == kernel.BUILD else 0
    match.push(action)
    if option.action == kernel.TREATY:
        match.push(play.Draw())
    if option.action == kernel.BUILD:
        marks = game.knowledge[1 - side].belief.cities[option.city].marks[space]
        marked = {PIECES[kind] for kind in np.flatnonzero(marks.odds)}
        if match.to_act == "chance":
            unseen = Counter([action.placed, PIECES[marks.rivals[option.piece]]])
            match.push(play.Spied(*(Counter(match.drew) - unseen)))
        assert marked == right_marks(match.record().moves[-1])
    elif game.phase == kernel.BUILDING:
        for kind in game.table.drew:
            match.push(play.Drawn(PIECES[kind]))
        left = [match.play.table.bag[kind] - match.drew.count(kind) for kind in PIECES]
        assert game.table.bag.tolist() == left
    elif match.to_act and option.action == kernel.ATTACK:
        # With no intelligence, the kernel answers from the city that was hit.
        answer = play.Retaliate(match.play.table.salvos[0].target)
        match.push(answer if answer in match.legal() else play.Concede())


def test_random_games_go_as_they_do_in_a_match(monkeypatch):
    for module in kernel, self_play:
        for slow in "infer", "count_money", "guess_bag":
            monkeypatch.setattr(module, slow, lambda *_: None)
    seen, rng = Counter(), Random(1)
    np.random.seed(1)
    for pieces in self_play.deal(np.random.default_rng(1), 40):
        game, menu, limit = blank(kernel.Game), blank(policy.Menu), rng.choice([3, 4])
        self_play.set_up(game, pieces, limit, None)
        setup = {
            CITY_NAMES[side][city]: tuple(PIECES[kind] for kind in pieces[side, city])
            for side in SIDES
            for city in range(CITIES)
        }
        match = Match(DeterrenceRecord(options=Options(limit), setup=setup))
        weights = {kernel.TREATY: rng.choice([0.001, 0.1]), kernel.ATTACK: 0.1, kernel.REDRAW: 9}
        while game.phase != kernel.OVER:
            side = int(game.side)
            policy.list_options(game, menu)
            options = list(menu.options[: menu.length])
            assert match.to_act == SIDES[side]
            offered = {in_essence(as_action(option, side)) for option in options}
            assert offered == set(map(in_essence, match.legal()))
            likings = [weights.get(option.action, 1) for option in options]
            if options[0].action == kernel.BUILD:
                sizes = game.table.powers[side].cities["occupied"]
                likings = [
                    w * 9.0 ** (sizes.min() - sizes[o.city])
                    for w, o in zip(likings, options, strict=True)
                ]
            (option,) = rng.choices(options, likings)
            kernel.play(game, option, None)
            follow(match, game, side, option)
            seen["rejects return"] += bool(game.table.rejects_return)
            seen["counter-espionage"] += bool(option.shown != NONE)
        assert match.verdict().winner == SIDES[game.winner]
        seen[match.verdict().ended_by] += 1
    assert set(+seen) == {"attack", "detente", "bag", "rejects return", "counter-espionage"}


def test_a_strike_wins_when_the_referee_says_so():
    rng, table, won = Random(2), blank(rules.Table), Counter()
    for _ in range(400):
        arsenals = {
            city: Arsenal(
                rng.randrange(5),
                rng.randrange(4),
                rng.choice([0, 1, 2, 3, 4, 5, 6, 9]),
                0,
                rng.randrange(2),
            )
            for city in RING.cities
        }
        for side in SIDES:
            table.powers[side].cities["pieces"] = [arsenals[city] for city in CITY_NAMES[side]]
        side, city = rng.choice([USSR, USA]), rng.randrange(CITIES)
        power, enemy = table.powers[side], table.powers[1 - side]
        strike = first_strike(arsenals, CITY_NAMES[side][city])
        assert rules.can_strike(power, city) == (strike is not None)
        if strike:
            assert rules.strike_wins(power, city, enemy) == wins(arsenals, strike)
            won[wins(arsenals, strike)] += 1
    assert min(won[True], won[False]) > 10


@pytest.fixture
def seated():
    """A side with no idea of habits, at a table whose worlds the box does not narrow."""
    cities = {
        "san-diego": "R M/A A/$ M/R",
        "omaha": "M M/A R R/$ M/C",
        "washington": "$ M/A R R/$ A/C",
        "london": "A M/A A/$ M/$ R/$ M/A",
        "warsaw": "A $ A",
        "moscow": "$ M R R M M",
        "omsk": "M M R R C",
        "vladivostok": "R A $",
    }
    position = {"cities": cities, "treaties": {"usa": ["missile"]}}
    view = View(parse({"game": "deterrence", "position": position}), "ussr", Deadline())
    untaught = blank(policy.Policy)
    untaught.model.habits = 1
    return view, SearchRoot(view, (), (), untaught, seed=0).games[0]


def test_the_chances_by_marks_are_those_of_the_exact_count(seated):
    view, game = seated
    power, known = game.table.powers[USSR], game.knowledge[USSR]
    beliefs.work_out_odds(known.encoder.city_odds, power, known.belief)
    conditions = {
        rules.COMMAND_CENTRE: [view.board.strike_wins("moscow", "london")],
        rules.ATTACK_CENTRE: [view.board.strike_wins("omsk", "san-diego")],
        NONE: view.board.wins_detente("ussr"),
    }
    for source, cases in conditions.items():
        exact = sum(map(view.count, cases)) / view.worlds
        assert 0 < exact < 1
        assert policy.chance_by_marks(game, source) == pytest.approx(exact, abs=1e-5)


def test_each_part_of_the_features_ends_where_the_next_begins(seated):
    _, game = seated
    seen, belief = game.knowledge[USSR].encoder, game.knowledge[USSR].belief
    network.encode_background(seen, game.table, USSR, belief)
    assert seen.written == network.BACKGROUND_FEATURES
    network.encode_position(seen, game.table, USSR, belief, has_built=False)
    assert seen.written == network.FEATURES
    network.encode_declaration(seen, game.table.powers[USSR], NONE, 0.5)
    assert seen.written == network.FEATURES


def test_habits_tell_which_of_two_marks_is_likelier():
    model, enemy_city = blank(beliefs.OpponentModel), blank(beliefs.CityBelief)
    model.habits = 0.1
    model.habits[0, 2, rules.MONEY, rules.RANGE] = 0.3
    beliefs.mark(enemy_city.marks[0], rules.RANGE, rules.MONEY, era=2)
    beliefs.infer(enemy_city, 0, model)
    assert beliefs.expected(enemy_city, rules.MONEY) == pytest.approx(0.75)
