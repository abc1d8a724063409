"""What holds for all five games."""

import json
import subprocess
import sys
from random import Random

import jsonschema
import msgspec
import pytest
from msgspec.structs import replace

import referee
import solver
from brink.games.registry import presenter_of
from brink.services.examples import FIXTURES
from referee import registry
from referee.reading.files import sources
from referee.record import Resign
from referee.schema import record_schema
from referee.writing import as_json, dump, dump_line
from solver.registry import solver_of

games = pytest.mark.parametrize("name", registry.GAMES)


def simulated(name, seed=0):
    return registry.load(name).simulate(Random(seed), {})


@games
@pytest.mark.parametrize("seed", range(3))
def test_a_simulated_game_is_legal_finished_and_repeatable(name, seed):
    record = simulated(name, seed)
    verdict = referee.check(record)
    assert verdict.status == "legal"
    assert verdict.outcome != "unfinished"
    assert record == simulated(name, seed)


@games
def test_a_record_survives_writing_and_fits_its_schema(name):
    record = replace(simulated(name), format=1)
    value = as_json(record)
    assert (
        referee.parse(dump_line(record))
        == referee.parse(dump(value))
        == referee.parse(value)
        == record
    )
    schema = record_schema(registry.load(name))
    jsonschema.validate(value | {"_note": 1, "$schema": "x"}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(value | {"movez": []}, schema)


def annotated(value):
    if isinstance(value, dict):
        return {key: annotated(item) for key, item in value.items()} | {"_": [1], " $Schema": 2}
    return [annotated(item) for item in value] if isinstance(value, list) else value


@games
def test_the_schema_allows_ignored_keys_wherever_the_referee_does(name):
    validator = jsonschema.Draft202012Validator(record_schema(registry.load(name)))
    for record in simulated(name), *referee.read(FIXTURES / name / "templates"):
        value = as_json(replace(record, moves=record.moves[:10]))
        assert referee.parse(annotated(value)) == referee.parse(value)
        validator.validate(annotated(value))


@games
def test_shortening_the_names_in_a_schema_merges_no_two_types(name):
    game = registry.load(name)
    assert len(record_schema(game)["$defs"]) == len(msgspec.json.schema(game.record_type)["$defs"])


@games
def test_keys_in_capitals_mean_the_same(name):
    value = as_json(simulated(name))
    value["moves"] = [
        {f" {key.upper()}": item for key, item in move.items()} for move in value["moves"]
    ]
    assert referee.check({key.title(): item for key, item in value.items()}) == referee.check(
        simulated(name)
    )


@games
def test_no_move_follows_the_end(name):
    record = simulated(name)
    late = replace(
        record, moves=[*record.moves, Resign(registry.load(name).start(record).sides[0])]
    )
    assert [(v.move, v.rule) for v in referee.check(late).violations] == [
        (len(late.moves), "game.over")
    ]


@games
def test_an_account_agrees_with_itself(name):
    record = simulated(name)
    shorter = replace(record, moves=record.moves[:-3])
    assert solver.adjudicate(shorter, record).winners == referee.check(record).winners


@games
def test_rule_ids_are_unique_and_under_the_games_name(name):
    ids = [rule.id for rule in registry.load(name).rules]
    assert len(set(ids)) == len(ids)
    assert all(each.startswith(f"{name}.") for each in ids)


@games
def test_the_command_words_every_question_of_the_solver(name):
    assert set(presenter_of(name).questions_by_name) == set(solver_of(name).questions)


def test_games_agree_on_the_type_of_a_shared_flag():
    types = {}
    for name in registry.GAMES:
        for question in presenter_of(name).questions:
            for flag in question.flags:
                assert types.setdefault((question.name, flag.name), flag.type) == flag.type


@games
def test_boards_and_rulings_fit_80_columns(name, brink):
    record = dump_line(simulated(name))
    for command in "show", "adjudicate":
        run = brink(command, "-", stdin=record)
        assert run.status == 0
        assert 0 < max(map(len, run.out.splitlines())) <= 80


@games
@pytest.mark.parametrize("kind", ["--position", "--record"])
def test_a_new_file_is_legal_and_fits_the_schema_beside_it(name, kind, brink, tmp_path):
    file = tmp_path / "mine.json"
    assert brink("new", name, file, kind).status == 0
    value = json.loads(file.read_text(encoding="utf-8"))
    jsonschema.validate(
        value, json.loads((tmp_path / value["$schema"]).read_text(encoding="utf-8"))
    )
    assert [verdict["status"] for verdict in brink("check", tmp_path, "--json").json] == ["legal"]
    assert brink("new", name, file).status == 2


@games
def test_a_fixture_is_illegal_just_when_its_name_says_so(name):
    for source in sources([str(FIXTURES / name)]):
        status = solver.check(source.read().record).status
        assert (status == "illegal") == ("illegal" in source.file.removeprefix(str(FIXTURES))), (
            source.file
        )


def packages_loaded_by(code, given=""):
    """Each loaded module's first two names, such as "referee.deterrence"."""
    code = f"import sys, referee, solver\n{code}\nprint(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], input=given, text=True)
    return {".".join(module.split(".")[:2]) for module in printed.split()}


@games
def test_a_plain_check_loads_no_other_game_and_no_search(name):
    loaded = packages_loaded_by("solver.check(sys.stdin.read())", dump_line(simulated(name)))
    folders = {game.replace("-", "_") for game in registry.GAMES}
    of_games = {package for package in loaded if package.partition(".")[2] in folders}
    assert of_games == {"referee." + name.replace("-", "_")}


def test_no_descriptor_loads_a_heavy_library():
    loaded = packages_loaded_by(
        "import brink.games.registry, solver.registry\n"
        "for name in referee.registry.GAMES:\n"
        "    solver.registry.solver_of(name), brink.games.registry.presenter_of(name)"
    )
    assert "solver.defcon_1" in loaded
    assert not loaded & {"ortools", "constraint", "numpy", "numba", "jinja2"}
