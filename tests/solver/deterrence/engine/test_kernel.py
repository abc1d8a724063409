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
from scripts.train.deterrence import games as self_play
from solver.deadline import Deadline
from solver.deterrence.engine.kernel import beliefs, features, options, outlook
from solver.deterrence.engine.kernel import game as kernel
from solver.deterrence.engine.kernel import table as rules
from solver.deterrence.engine.kernel.table import CITIES, CITY_NAMES, NONE, USA, USSR
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.weights import Policy
from solver.deterrence.model.view import View
from solver.engine.layout import blank, blanks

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
    """The kernel offers one of a city's like treaties, and not every use of counter-espionage."""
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
    models = [None]
    for pieces in self_play.deal(np.random.default_rng(1), 40):
        game, limit = blank(kernel.Game), rng.choice([3, 4])
        game.table.rng_state = game.table.seed = rng.randrange(1, rules.RNG_MODULUS)
        self_play.set_up(game, pieces, limit, models)
        setup = {
            CITY_NAMES[side][city]: tuple(PIECES[kind] for kind in pieces[side, city])
            for side in SIDES
            for city in range(CITIES)
        }
        match = Match(DeterrenceRecord(options=Options(limit), setup=setup))
        weights = {kernel.TREATY: rng.choice([0.001, 0.1]), kernel.ATTACK: 0.1, kernel.REDRAW: 9}
        while game.phase != kernel.OVER:
            side = int(game.side)
            options.list_options(game)
            menu = list(game.options[: game.choices].copy())
            assert match.to_act == SIDES[side]
            assert {as_action(option, side) for option in menu} <= set(match.legal())
            offered = {in_essence(as_action(option, side)) for option in menu}
            assert offered == set(map(in_essence, match.legal()))
            likings = [weights.get(option.action, 1) for option in menu]
            if menu[0].action == kernel.BUILD:
                sizes = game.table.powers[side].cities["occupied"]
                likings = [
                    w * 9.0 ** (sizes.min() - sizes[o.city])
                    for w, o in zip(likings, menu, strict=True)
                ]
            (option,) = rng.choices(menu, likings)
            kernel.play(game, option, models)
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
    return view, SearchRoot(view, (), (), Policy.of({"placing": 1, "showing": 1}), seed=0)


def test_the_chances_by_marks_are_those_of_the_exact_count(seated):
    view, root = seated
    known = root.game.knowledge[USSR]
    outlook.size_up(known.outlook, root.game.table, USSR, known.belief)
    by_marks = [
        *known.outlook.strikes[:, outlook.AS_IT_IS],
        known.outlook.summary[outlook.ON_MONEY],
    ]
    conditions = {
        rules.COMMAND_CENTRE: [view.board.strike_wins("moscow", "london")],
        rules.ATTACK_CENTRE: [view.board.strike_wins("omsk", "san-diego")],
        NONE: view.board.wins_detente("ussr"),
    }
    for source, cases in conditions.items():
        exact = sum(map(view.count, cases)) / view.worlds
        assert 0 < exact < 1
        assert by_marks[source] == pytest.approx(exact, abs=1e-5)


def test_every_feature_is_written(seated):
    _, root = seated
    root.actions()
    features.observe(root.games, np.zeros(1, np.int64), decisions := blanks(features.Decision, 1))
    assert decisions[0].written == features.FEATURES


def believed(model, shown=NONE):
    """The chance of money on a space that is marked as a range or money, with and without habits."""
    enemy_city = blank(beliefs.CityBelief)
    beliefs.mark(enemy_city.marks[0], rules.RANGE, rules.MONEY, era=2)
    enemy_city.marks[0].shown = shown
    beliefs.infer(enemy_city, 0, model)
    return beliefs.expected(enemy_city, rules.MONEY), enemy_city.plain_pieces[rules.MONEY]


def test_habits_tell_which_of_two_marks_is_likelier():
    model = blank(beliefs.OpponentModel)
    model.habits.placing = 0.1 - beliefs.LEAST_HABIT
    model.habits.placing[0, 2, rules.MONEY, rules.RANGE] += 0.2
    assert believed(model) == pytest.approx((0.75, 0.5))


def test_so_does_the_habit_of_counter_espionage():
    model = blank(beliefs.OpponentModel)
    model.habits.showing[rules.MONEY, rules.RANGE, rules.MONEY] = 3 * beliefs.LEAST_HABIT
    assert believed(model)[0] == pytest.approx(0.5)
    assert believed(model, shown=rules.MONEY)[0] == pytest.approx(0.8)


def test_no_habit_rules_out_what_the_marks_allow():
    model = blank(beliefs.OpponentModel)
    model.habits.placing[0, 2, rules.RANGE, rules.MONEY] = 1
    assert believed(model)[0] > 0.005
