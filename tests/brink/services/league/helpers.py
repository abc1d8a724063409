import json
from functools import cache
from random import Random

from msgspec.structs import replace

import referee
from brink.document.text import as_text
from brink.services.league.standings import league_of
from brink.wording.standings import Standings
from referee import registry
from referee.record import Resign
from referee.writing import as_json, dump_line

FOX, JAY, OWL, HARE = "Red Fox", "Blue Jay", "Grey Owl", "Snow Hare"


@cache
def played(game="deterrence", winner="ussr", nth=0):
    """A whole random game. With no `winner`, any that has one."""
    records = (_random_game(game, seed) for seed in range(50))
    won = (r for r in records if (v := referee.check(r)).winners and winner in (None, v.winner))
    return [next(won) for _ in range(nth + 1)][-1]


@cache
def _random_game(name, seed):
    game = registry.load(name)
    record = game.simulate(Random(seed), {})
    if name != "defcon-1":
        return record
    # Random play seldom wins it.
    return replace(record, moves=[*record.moves[:60], *map(Resign, game.sides_of(record)[1:])])


def named(record, ussr=FOX, usa=JAY, **changes):
    fields = record if isinstance(record, dict) else as_json(record)
    return fields | {"players": {"ussr": ussr, "usa": usa}, "result": None} | changes


def brief(winner, loser, do="resign", **changes):
    """A game of one move."""
    move = {"by": "usa", "do": do}
    return named(
        {"game": "twilight-struggle", "setup": {}, "moves": [move]}, winner, loser, **changes
    )


def cut(record, moves, *more):
    return record | {"moves": [*record["moves"][:moves], *more]}


def war(sides, *moves, **changes):
    setup = {side: [f"{side} {n}" for n in "abc"] for side in sides}
    return {"game": "three-phase-war", "setup": setup, "moves": list(moves)} | changes


def write(folder, *records):
    for number, record in enumerate(records):
        text = json.dumps(record) if isinstance(record, dict) else record
        (folder / f"{number}.{'json' if text.startswith('{') else 'txt'}").write_text(text)
    return folder


def league(folder, *records, **options):
    return league_of([str(write(folder, *records))], **options)


def scores(found):
    return {row.player: (row.wins, row.draws, row.losses) for row in found.rows}


def kinds(found):
    return [issue.kind for issue in found.issues]


def with_toml(folder, text, *records, **options):
    (folder / "league.toml").write_text(text)
    return league(folder, *records, **options)


def said(found):
    """The organiser's list, on one line."""
    return " ".join(as_text(Standings(found).issues(), plain=True).split())


def view(record, side):
    return json.loads(dump_line(registry.load(record.game).seen_by(record, side)))
