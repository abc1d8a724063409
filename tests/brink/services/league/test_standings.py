"""Whatever is sent in is accounted for, and a folder that changes gives what a new one would."""

import json
import zipfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

import referee
from brink.services.examples import FIXTURES
from brink.services.league import standings
from brink.services.league.organiser import files_in, read_overrides
from brink.services.league.standings import LeagueCache, league_of
from tests.brink.services.league.helpers import (
    FOX,
    JAY,
    OWL,
    brief,
    cut,
    kinds,
    league,
    named,
    played,
    scores,
    view,
    write,
)

PACK = Path(referee.__file__).with_name("defcon_1") / "packs" / "stand-in-1.json"
NAMES = ["Mark", "Mary", "Marc", FOX]
SPELLINGS = ["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B", "day %j"]


def what_is_sent(rng, number):
    """The records and entered results that tell of one game, which has a day of its own."""
    day = date(2026, 3, 1) + timedelta(number * 4)

    def dated(fields):
        return (
            fields | {"date": day.strftime(rng.choice(SPELLINGS))} if rng.random() < 0.7 else fields
        )

    winner, loser = rng.sample(NAMES, 2)
    result = {"players": [winner, loser], "winner": winner}
    if rng.random() < 0.5:
        game = brief(winner, loser)
        others = [
            game,
            brief(winner, loser, moves=[{"by": "usa", "do": "forfeit", "reason": "late"}]),
        ]
    else:
        record = played(nth=number)
        game = named(record, winner, loser)
        forged = cut(game, rng.randrange(1, len(record.moves)), {"by": "ussr", "do": "resign"})
        others = [
            game,
            cut(game, rng.randrange(1, 30)),
            forged,
            named(view(record, "usa"), winner, loser),
        ]
    records = [game, *rng.sample(others, rng.randrange(3))] if rng.random() < 0.85 else []
    results = [result] * rng.choice([0, 0, 1] if records else [1, 2])
    return [*map(dated, records)], [*map(dated, results)]


@pytest.mark.parametrize("seed", range(25))
def test_no_game_is_dropped_merged_or_doubled_without_being_listed(tmp_path, seed):
    rng, true_game, entered = Random(seed), {}, []
    for number in range(6):
        records, results = what_is_sent(rng, number)
        for record in records:
            (file := tmp_path / f"{rng.random()}.json").write_text(json.dumps(record))
            true_game[str(file)] = number
        for result in results:
            entered.append("".join(f"{key} = {json.dumps(it)}\n" for key, it in result.items()))
            true_game[f"result {len(entered)}"] = number
    (tmp_path / "league.toml").write_text("".join(f"[[result]]\n{each}" for each in entered))
    found = league_of([str(tmp_path)])

    def sources(game):
        return [record.file for record in game.records] or [game.entry.label]

    assert sorted(each for game in found.games for each in sources(game)) == sorted(true_game)
    listed = {id(game) for issue in found.issues for game in (issue.game, issue.other)}
    unlisted = [game for game in found.games if id(game) not in listed]
    told = [{true_game[each] for each in sources(game)} for game in unlisted]
    assert all(game.tally for game in unlisted), "dropped"
    assert all(len(games) == 1 for games in told), "merged"
    assert max(Counter(min(games) for games in told).values(), default=1) == 1, "doubled"
    assert sum(row.played for row in found.rows) == 2 * sum(
        bool(game.tally) for game in found.games
    )


def test_a_typed_forfeit_with_a_date_counts(tmp_path):
    typed = (
        f"Deterrence\ndate 18 April 2026\nplayer ussr {FOX}\nplayer usa {JAY}\nforfeit usa absent\n"
    )
    found = league(tmp_path, typed)
    assert (scores(found), kinds(found)) == ({FOX: (1, 0, 0), JAY: (0, 0, 1)}, [])


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_zip_members_of_one_name_both_count(tmp_path):
    with zipfile.ZipFile(tmp_path / "round.zip", "w") as archive:
        archive.writestr("game.json", json.dumps(named(played())))
        archive.writestr("game.json", json.dumps(cut(named(played("deterrence", "usa")), 99)))
        archive.writestr("game.json", json.dumps(cut(named(played("deterrence", "usa")), 15)))
    found = league_of([str(tmp_path)])
    assert (scores(found), kinds(found)) == ({FOX: (1, 0, 1), JAY: (1, 0, 1)}, [])


def cached(cache, folder):
    stamps = {str(path): path.read_bytes() for path in sorted(folder.iterdir())}
    return cache.league(stamps, read_overrides(files_in([str(folder)])), max)


def test_a_cache_reads_only_what_has_changed(tmp_path, monkeypatch):
    game, cache, read = named(played()), LeagueCache(), []
    scan = standings.scan
    write(tmp_path, game, cut(game, 15), brief("Fox", OWL))
    changes = [
        ("notes.docx", "", []),
        ("0.json", json.dumps(named(played(nth=1))), ["0.json"]),
        ("league.toml", f'[aliases]\nFox = "{FOX}"', []),
        ("league.toml", "", []),
        ("3.json", json.dumps(game), ["3.json"]),
        ("2.json", None, []),
    ]
    cached(cache, tmp_path)
    monkeypatch.setattr(
        standings, "scan", lambda paths, *rest: read.extend(paths) or scan(paths, *rest)
    )
    for name, text, expected in changes:
        (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
        read.clear()
        found = cached(cache, tmp_path)
        assert read == [str(tmp_path / each) for each in expected]
        assert found == league_of([str(tmp_path)])


def test_a_cached_record_follows_its_pack(tmp_path):
    record = json.loads((FIXTURES / "defcon-1" / "templates" / "record.json").read_text())
    cache = LeagueCache()
    write(tmp_path, record | {"pack": "ours.pack.json"})
    assert kinds(cached(cache, tmp_path)) == ["unreadable"]
    (tmp_path / "ours.pack.json").write_bytes(PACK.read_bytes())
    assert kinds(cached(cache, tmp_path)) == ["unfinished"]
