"""What each Deterrence tells a newcomer, held to the rules over seeded games."""

from random import Random

import pytest

from brink.games.coaching import Choice, Coach, Lesson
from brink.games.deterrence_2x62.cards import drawn, named
from brink.games.taps import Wizard, menu, refused_at
from brink.web.app.catalogue import PLAY
from referee import Match, registry
from referee.deterrence_2x62.legal import winning_declarations
from referee.deterrence_2x62.rules.turn import after_passing

GAMES = [("deterrence", {}), ("deterrence-2x62", {}), ("deterrence-2x62", {"mode": "general"})]
DECLARATIONS = ("attack", "detente", "peace")


def moments(game, options, seed):
    """Each choice of a game in which nobody declares."""
    match, rng = Match.new(game, options), Random(seed)
    while match.to_act:
        if match.to_act == "chance":
            match.push(match.random_action(rng))
            continue
        side = match.to_act
        state = registry.load(game).replay(match.view(side))
        yield match, Choice(state, side, match.play.partial_move(), match.legal())
        match.push(rng.choice([it for it in match.legal() if it.do not in DECLARATIONS]))


def test_a_lesson_comes_once_and_a_pressing_one_goes_first():
    first, second = (Lesson(name, "", lambda _: True) for name in ("first", "second"))
    pressing = Lesson("pressing", "", lambda choice: choice >= 1, is_pressing=True)
    coach = Coach(lessons=[first, second, pressing])
    assert [coach.lesson_for(range(n)) for n in (1, 2, 3, 4)] == [first, pressing, second, None]


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize("side", ["ussr", "usa"])
def test_a_whole_game_teaches_every_rule_that_it_has(game, options, side):
    coach = PLAY[game].coach
    own = [it for _, it in moments(game, options, 1) if it.side == side and it.legal[1:]]
    taught = [coach.lesson_for(own[: at + 1]) for at in range(len(own))]
    by_luck = {"Three alike", "One shot", "A winning attack"}
    by_luck |= set() if options else {"The lines of the market"}
    assert {it.title for it in coach.lessons if it not in taught} <= by_luck
    assert taught[0].title == "How to win"


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_no_open_step_is_barred_and_every_closed_attack_says_why(game, options):
    controls, explained = PLAY[game], 0
    for _, it in moments(game, options, 2):
        ways = [(controls.taps_for(action), str(action)) for action in it.legal]
        barred = list(controls.barred(it.state, it.side, it.begun))
        for taps, reason in barred:
            assert Wizard(menu(ways), [tap.key for tap in taps]).meaning is None, reason
        [first] = Wizard(menu(ways), []).prompts
        if any(action.do in ("draw", "treaty") for action in it.legal):
            keys = [tap.key for tap in (*first.taps, *(r.tap for r in refused_at(first, barred)))]
            assert keys.count("attack") == 1
            explained += 1
    assert explained > 10


@pytest.mark.parametrize("seed", range(2))
def test_every_win_that_the_real_hand_has_in_2x62_is_warned_of(seed):
    threat, warned = PLAY["deterrence-2x62"].coach.threat, 0
    for match, it in moments("deterrence-2x62", {}, seed):
        if next(winning_declarations(after_passing(match.play.table)), None):
            assert threat(match.view(it.side), it.side)
            warned += 1
    assert warned


def test_a_threat_in_deterrence_names_the_strike_and_what_it_needs():
    cities = dict.fromkeys(("omaha", "london", "warsaw", "moscow", "omsk"), "$ $ $ $")
    cities |= {"san-diego": "R M M A", "washington": "$ A A A", "vladivostok": "A M M M"}
    position = {"cities": cities, "to_move": "ussr"}
    alert = PLAY["deterrence"].coach.threat({"game": "deterrence", "position": position}, "ussr")
    assert alert.text == (
        "The USA can win next turn by attacking Vladivostok from San Diego, if it draws a command. "
        "An antimissile in Vladivostok would stop every attack."
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("build CMF in Omsk", "build [command + missile + fixed] in Omsk"),
        ("The USA buys $$, A and M.", "The USA buys [2 investments], [battery] and [missile]."),
        ("A retaliation is stopped. A tie: A", "A retaliation is stopped. A tie: A"),
        ("A$T has no icon", "[battery + investment + treaty] has no icon"),
    ],
)
def test_a_card_is_named_and_a_word_is_not(text, words):
    assert named(text) == words


def test_drawing_cards_keeps_text_as_text():
    assert drawn("<b>AA").startswith('&lt;b&gt;<span class="in-line" role="img" aria-label="2 batt')
