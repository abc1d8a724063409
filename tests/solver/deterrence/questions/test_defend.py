"""`defend` against every turn that a match lets the opponent play, in every world."""

import json
from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import referee
import solver
from referee import Match
from referee.deterrence.components import PIECES, RING, SPACES
from referee.deterrence.play import Attack, Detente, Draw, Drawn, Pass, Place, Redraw, Treaty
from referee.deterrence.record import Build
from referee.record import OPPONENT
from tests.referee.deterrence.helpers import position, treaty
from tests.solver.deterrence.brute_force import Case, record_case


def after(match, *actions):
    match = match.copy()
    for action in actions:
        match.push(action)
    return match


def hands(match, may_redraw=True):
    """For each kind that the bag can give, the match with one of them in hand."""
    found, drawing = {}, after(match, Draw()) if match.to_act != "chance" else match
    held = drawing.play.table.bag
    for draw in combinations_with_replacement(PIECES, 3):
        if all(draw.count(kind) <= held[kind] for kind in draw):
            drawn = after(drawing, *map(Drawn, draw))
            found |= dict.fromkeys(draw, drawn)
            if may_redraw and Redraw() in drawn.legal() and sum(held.values()) == 3:
                found |= hands(after(drawn, Redraw()), may_redraw=False)
    return found


def winning_declarations(match, side):
    """Each as its cities and its strength. A Détente has neither."""
    if match.to_act is None:
        return [((None, None), 0)] if match.play.table.result.winner == side else []
    found = []
    for action in match.legal():
        if isinstance(action, Attack | Detente):
            declared = after(match, action)
            ends = [after(declared, answer) for answer in declared.legal()] or [declared]
            if all(
                end.play.table.result is None or end.play.table.result.winner == side
                for end in ends
            ):
                salvo = next(iter(declared.play.table.salvos), None)
                found.append(
                    ((salvo.source, salvo.target), salvo.strength) if salvo else ((None, None), 0)
                )
    return found


def winning_turns(match, side):
    """Each as its declaration, its strength, its build, and whether it has a treaty."""
    if side == "ussr":
        match = after(match, Pass()) if Pass() in match.legal() else match
        return [(*won, None, False) for won in winning_declarations(match, side)]
    turns = []
    treaties = {(it.city, it.piece): it for it in match.legal() if isinstance(it, Treaty)}
    for opened in match, *(after(match, it) for it in treaties.values()):
        for (piece, drawn), city in product(hands(opened).items(), RING.of[side]):
            if Place(piece, city) in drawn.legal():
                placed = after(drawn, Place(piece, city))
                built = after(placed, placed.chances()[0][0])
                turns += [
                    (*won, (piece, city), opened is not match)
                    for won in winning_declarations(built, side)
                ]
    return turns


@cache
def tense_case(seed):
    """Cities at the limits of the requirements, or full, and treaties that are level or nearly."""
    rng = Random(seed)
    side = "usa" if seed % 6 == 0 else "ussr"
    while True:
        least = rng.choice([4, 4, 6])
        sizes = {city: least + rng.choice([0, 0, 0, 1, 2]) for city in RING.cities}
        sizes[rng.choice(RING.of[OPPONENT[side]])] = rng.choice([least - 1, least, SPACES])
        cities = {
            city: rng.choices(PIECES, [6, 3, 4, 3, 1], k=size) for city, size in sizes.items()
        }
        made = rng.choice([(0, 0), (1, 0), (1, 0), (2, 1), (2, 0), (3, 2), (3, 3), (0, 1)])
        treaties = {
            who: ["antimissile"] * n for who, n in zip((side, OPPONENT[side]), made, strict=True)
        }
        spaces = [(city, at) for city in RING.of[OPPONENT[side]] for at in range(2, sizes[city])]
        marks = {
            (city, at): sorted({cities[city][at], rng.choice(PIECES)})
            for city, at in rng.sample(spaces, 3)
        }
        fillings = [dict(zip(marks, pieces, strict=True)) for pieces in product(*marks.values())]
        view, *records = (laid_out(side, cities, treaties, it) for it in (marks, *fillings))
        legal = [record for record in records if referee.check(record).status == "legal"]
        if legal and sum(sizes.values()) + sum(made) < 56:
            return Case(view, side, legal)


def laid_out(side, cities, treaties, changes):
    board = {
        city: [changes.get((city, at), piece) for at, piece in enumerate(pieces)]
        for city, pieces in cities.items()
    }
    table = {"cities": board, "treaties": treaties, "to_move": OPPONENT[side]}
    return referee.parse({"game": "deterrence", "viewer": side, "position": table})


@cache
def logged_case(seed):
    """A game's log just after the asker's build, in either pass and at the end of each."""
    for length in range([39, 23, 30][seed % 3], 50):
        case = record_case(seed, after=length)
        last = case.record.moves[length - 1]
        if isinstance(last, Build) and last.by == case.side:
            break
    return case


CASES = [*((tense_case, seed) for seed in range(60)), *((logged_case, seed) for seed in range(6))]


@cache
def outlook_of(make, seed):
    return solver.solve("defend", make(seed).record).next_turn


@pytest.mark.parametrize(("make", "seed"), CASES)
def test_the_dangers_are_the_turns_that_win(make, seed):
    case = make(seed)
    outlook = outlook_of(make, seed)
    matches = list(map(Match, case.fillings))
    if matches[0].to_act is None:
        assert outlook is None
        return
    worlds, strength, without_treaty = defaultdict(set), defaultdict(int), set()
    for world, match in enumerate(matches):
        for strike, fired, built, has_treaty in winning_turns(match, OPPONENT[case.side]):
            worlds[strike, built].add(world)
            strength[strike] = max(strength[strike], fired)
            if not has_treaty:
                without_treaty.add((strike, built))

    found = defaultdict(list)
    for danger in outlook.dangers:
        strike = danger.source, danger.target
        found[strike].append(danger)
        for city in danger.cities:
            assert danger.wins == len(worlds[strike, (danger.piece, city)])
            assert danger.treaty == ((strike, (danger.piece, city)) not in without_treaty)
    assert {s: max(it.strength or 0 for it in found[s]) for s in found} == strength
    for strike, dangers in found.items():
        builds = {built: won for (of, built), won in worlds.items() if of == strike}
        named = {(it.piece, city) for it in dangers for city in it.cities}
        anyway = sum(it.wins for it in dangers if it.piece is None)
        # What wins with a piece that is not named would win with any.
        assert len(set().union(*(builds[it] for it in builds.keys() - named))) <= anyway
        assert anyway <= len(set().union(*builds.values()))


def test_the_cases_cover_every_kind_of_danger():
    outlooks = (outlook_of(make, seed) for make, seed in CASES)
    kinds = {(it.do, it.treaty, it.piece) for o in outlooks if o for it in o.dangers}
    attacks = product(
        ["attack"], [False, True], [None, "missile", "antimissile", "range", "command"]
    )
    assert kinds >= {*attacks, ("detente", False, None), ("detente", False, "money")}


# Washington fires two missiles at Warsaw, which stops one. No Soviet city can answer.
ARMED = {"washington": "$ M M R R", "warsaw": "A $ $ $"}
ONE_SHORT = ARMED | {"washington": "$ M A R R"}
AHEAD = {"ussr": ["missile"]}


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (position(treaties=AHEAD, **ARMED), "if the USA makes a treaty, in the only world"),
        (position(**ONE_SHORT), "if the USA builds a missile in Washington"),
        (position(treaties=AHEAD, **ONE_SHORT), "makes a treaty and builds a missile in"),
        (position(**ARMED, omaha="M A $"), "Omaha has 3. It can mend that and attack"),
        (position(**ARMED), "A treaty is no bar"),
        (position(treaties=AHEAD, **ARMED), "A treaty would bar the USA"),
    ],
)
def test_the_ussr_is_warned(record, words, brink):
    run = brink("solve", "defend", "-", "--as", "ussr", stdin=json.dumps(record))
    assert run.prose.startswith("The USA could win in its next turn.")
    assert words in run.prose


@pytest.mark.parametrize(
    "record",
    [
        position(treaties={"ussr": ["missile"] * 2}, to_move="ussr", **ARMED),
        position(**ARMED, omaha="M A $", london="A M $", to_move="ussr"),
        position(
            treaty("usa", "washington", 3, "antimissile"),
            treaties={"ussr": ["missile"] * 2},
            washington="$ M A M R R",
            warsaw="A $ $ $",
        ),
    ],
    ids=["two treaties behind", "two pieces short", "its treaty is made"],
)
def test_one_turn_is_not_always_enough(record, brink):
    run = brink("solve", "defend", "-", "--as", "ussr", stdin=json.dumps(record))
    assert run.prose.startswith("No strike or Détente of the USA can win in its next turn")
    assert "1 strike that could win, once allowed" in run.prose


@pytest.mark.parametrize(("rounds_left", "declarations"), [(2, {"attack"}), (1, set())])
def test_no_attack_follows_the_last_build(rounds_left, declarations):
    record = position(
        san_diego="R $ $ A A A A",
        omaha="M " * (8 - rounds_left),
        washington="$ M M R R M",
        london="A R R A A A A",
        warsaw="A $ $ $ $ $",
        moscow="$ A A A $ $ $",
        omsk="A " * (8 - rounds_left),
        vladivostok="R $ $ R R R R",
        to_move="ussr",
    )
    dangers = solver.solve("defend", record, side="ussr").next_turn.dangers
    assert {danger.do for danger in dangers} == declarations
