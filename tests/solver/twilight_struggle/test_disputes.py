from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

import referee
import solver
from referee import Match, Unreadable
from referee.record import SUPERPOWERS
from referee.twilight_struggle import record as do
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF
from referee.twilight_struggle.countries import COUNTRIES
from referee.twilight_struggle.game import GAME
from referee.words import describe_verdict
from solver.twilight_struggle import disputes

GUNMAN = "usa plays Lone Gunman / ussr coups Panama"
WARGAMES = "usa plays Wargames / usa ends the game"
TRAPPED = "effect Bear Trap / hand ussr Asia Scoring, NATO / "


def dispute(lines):
    return referee.parse("Twilight Struggle\n" + lines.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        (f"defcon 2 / usa has 1 in Panama / {GUNMAN}", "legal; USSR wins when DEFCON reaches 1"),
        (f"defcon 3 / usa has 1 in Panama / {GUNMAN}", "legal; the game is unfinished"),
        (f"usa has no influence in Panama / {GUNMAN}", "the USA has no influence there"),
        ("defcon 2 / ussr plays Olympics / usa boycotts", "USA wins when DEFCON reaches 1"),
        (f"defcon 2 / vp usa 7 / {WARGAMES}", "USA wins by Wargames (USSR 0, USA 1)"),
        (f"defcon 2 / vp usa 6 / {WARGAMES}", "a draw by Wargames"),
        (f"defcon 3 / {WARGAMES}", "Wargames does not happen: DEFCON is 3, not 2"),
        ("usa has 1 in Haiti / usa event CMC / ussr plays Che coup Haiti", "USA wins by the Cuban"),
        ("ussr plays UN with Decol", "UN Intervention needs a USA event"),
        ("usa headlines UN", "cannot be a headline"),
        ("ussr headlines Decol / usa headlines Defectors", "legal; the game is unfinished"),
        (f"{TRAPPED}round 5 / ussr plays Asia Scoring", "must discard while it can"),
        ("defcon 2 / ussr event 5YP / ussr discards D&C", "USA wins when DEFCON reaches 1"),
        (
            "defcon 2 / hand usa D&C, Fidel / ussr event Missile Envy / take D&C",
            "the USSR is to spend the Ops of Duck and Cover",
        ),
        ("defcon 2 / usa event Missile Envy / take KAL-007", "USSR wins when DEFCON reaches 1"),
        ("defcon 4 / ussr plays Comecon coup Italy 6", "Europe is closed at DEFCON 4"),
        ("defcon 5 / usa has 3 in Italy / ussr plays Fidel realign Italy 5 2", "legal; the game"),
        ("effect Bury You / vp ussr 17 / usa plays NATO", "USSR wins by victory points"),
        ("hand usa NATO / gone NATO", "it is in two places"),
        ("turn 3 / usa plays Lone Gunman", "the Mid War cards join on turn 4"),
    ],
)
def test_it_rules_where_the_missing_facts_do_not_matter(lines, ruling):
    verdict = solver.check(dispute(lines))
    said = [describe_verdict(verdict), verdict.message or "", *verdict.notes]
    assert verdict.status in ("legal", "illegal")
    assert ruling in " ".join([*said, *(each.message for each in verdict.violations)])


@pytest.mark.parametrize(
    ("lines", "request_"),
    [
        (GUNMAN, "depends on DEFCON and the USA's influence in Panama."),
        (f"usa has 1 in Panama / {GUNMAN}", "depends on DEFCON."),
        (f"defcon 2 / {WARGAMES}", "depends on the score."),
        (f"vp usa 7 / {WARGAMES}", "depends on DEFCON."),
        (f"{TRAPPED}ussr plays Asia Scoring", "depends on the action round."),
        ("effect Bear Trap / round 3 / ussr plays Asia Scoring", "the USSR's whole hand."),
        (f"{TRAPPED}round 7 / box ussr 0 / ussr plays Asia Scoring", "Every move is legal, but"),
        ("usa event Missile Envy / take Fidel", "the USSR's whole hand."),
        ("usa passes", "the USA's whole hand."),
        ("usa event NATO", "whether Marshall Plan or Warsaw Pact Formed is in play."),
        ("influence France 3/0 / usa plays Fidel place 3 in France", "Containment is in play."),
        ("vp usa 18 / box usa 0 ussr 0 / usa spaces Fidel", "depends on the roll of move 2."),
        ("vp usa 18 / usa event Nixon", "who has the China Card."),
        ("defcon 4 / ussr coups Italy", "Before move 1, the USSR is to play a card."),
        ("position / usa event CIA / ussr shows Fidel, Nasser", "the action round."),
        ("round 8 / usa plays NATO", "the boxes in the space race."),
        ("box usa 4 / usa headlines NATO", "the boxes in the space race."),
        ("usa plays NATO coup ? / ussr plays Fidel", "the rest of move 2"),
    ],
)
def test_it_asks_for_the_facts_that_do(lines, request_):
    verdict = solver.check(dispute(lines))
    assert verdict.status == "undecided"
    assert request_ in verdict.message


def test_the_reasoning_shows_no_number_that_was_not_given():
    ruling = solver.adjudicate(dispute(f"defcon 2 / usa has 1 in Panama / {GUNMAN}"))
    assert [step.text for step in ruling.reasoning[1:]] == [
        "DEFCON degrades to 1.",
        "The USA is the phasing side, so it loses at DEFCON 1.",
    ]
    assert (ruling.turn, ruling.progress) == (None, None)


def test_the_referee_alone_does_not_rule_on_stand_ins():
    assert referee.check(dispute(f"usa has 1 in Panama / {GUNMAN}")).status == "undecided"


def test_a_question_asks_for_the_facts_that_it_needs():
    lines = "position / influence Iran 1/0"
    with pytest.raises(Unreadable, match="depends on DEFCON, which"):
        solver.solve("coup", dispute(lines), side="ussr", ops=3)
    answer = solver.solve("coup", dispute(f"{lines} / defcon 3"), side="ussr", ops=3)
    assert [target.country for target in answer.targets] == ["iran"]
    with pytest.raises(Unreadable, match="the turn, the action round, the score"):
        solver.review_game(dispute(lines))
    with pytest.raises(Unreadable, match="depends on DEFCON"):
        solver.solve("score", dispute(f"{lines} / vp level / china usa / usa event D&C"))
    with pytest.raises(ValueError, match="has unknowns"):
        Match(dispute(lines))


def random_position(rng):
    def by_side(most):
        return {side: rng.randint(0, most) for side in SUPERPOWERS}

    return do.Position(
        turn=rng.randint(4, 10),
        round=rng.randint(1, 6),
        to_move=rng.choice(SUPERPOWERS),
        defcon=rng.choice([2, 2, 3, 4, 5]),
        vp={rng.choice(SUPERPOWERS): rng.choice([0, 7, 18, 19])},
        military_ops=by_side(5),
        space=by_side(5),
        china=do.China(rng.choice(SUPERPOWERS)),
        influence={s: {c: rng.choice([0, 0, 1, 3]) for c in COUNTRIES} for s in SUPERPOWERS},
    )


def one_play(position, rng):
    cards = rng.sample([card for card in CARDS if ERA_OF[card] != "late" and card != CHINA], 8)
    hands = {"usa": cards[:4], "ussr": cards[4:]}
    match = Match(do.TwilightRecord(position=replace(position, hands=hands, discards=[])))
    while True:
        record = match.record()
        moves = [move for move in record.moves if not move.is_aside]
        if match.to_act is None or (moves and GAME.replay(record).ask.topic == "round"):
            return moves
        match.push(match.random_action(rng))


@pytest.mark.parametrize("seed", range(2))
def test_a_ruling_on_some_facts_is_the_ruling_on_all_of_them(seed, monkeypatch):
    """The play was made on another table, so it is often illegal on this one."""
    monkeypatch.setattr(disputes, "MOST_WORLDS", 100)
    rng, ruled = Random(seed), set()
    for _ in range(25):
        position = random_position(rng)
        moves = one_play(position, rng)
        position = replace(random_position(rng), turn=position.turn, to_move=position.to_move)
        hidden = [field for field in get_args(do.Field)[:-2] if rng.random() < 0.5]
        earliest = {"turn": 8 if position.turn >= 8 else 4, "round": 1}
        blank = {
            field: earliest.get(field, getattr(do.Position(turn=1), field)) for field in hidden
        }
        partial = replace(position, **blank, unknown=hidden)
        truth, verdict = (
            solver.check(do.TwilightRecord(position=each, moves=moves))
            for each in (position, partial)
        )
        if verdict.status != "undecided":
            ruled.add(verdict.status)
            assert (verdict.status, verdict.winners) == (truth.status, truth.winners)
            assert [v.move for v in verdict.violations] == [v.move for v in truth.violations]
    assert ruled == {"legal", "illegal"}
