"""brink solve: a subcommand for each question that any game can answer."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from inspect import Parameter, signature
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from typer.core import TyperCommand

from brink.cli.answering import Answering
from brink.cli.inputs import After, Jobs, Json, Paths, Side, TimeLimit
from brink.cli.main import new_app
from brink.document import terminal
from brink.document.model import Document
from brink.document.text import show
from brink.games.presenter import Flag, FlagQuestion, Question
from brink.games.registry import presenter_of
from referee import registry, to_json
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.record import AnyRecord
from solver import solve
from solver.deadline import DEFAULT_SECONDS
from solver.inquiry import Answer

PathsOrNone = Annotated[
    list[str] | None,
    typer.Argument(metavar="PATH", help="Records, or none to ask with flags alone."),
]
Engine = Annotated[str, typer.Option(metavar="cp-sat|enumerate", help="The method of proof.")]


class _Command(TyperCommand):
    """A command that takes `--drew M A R` as one value, though any number of paths may follow."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--drew" in args:
            start = args.index("--drew") + 1
            more = list(takewhile(_is_a_word, args[start + 1 : start + 3]))
            end = start + 1 + len(more)
            args = [*args[:start], " ".join(args[start:end]), *args[end:]] if more else args
        return super().parse_args(ctx, args)


def _is_a_word(typed: str) -> bool:
    return re.fullmatch(r"[\w$,]+", typed) is not None and not Path(typed).exists()


def _answer(name: str, flags: dict[str, Any], common: dict[str, Any], record: AnyRecord) -> Answer:
    if question := presenter_of(record.game).questions_by_name.get(name):
        for flag in flags.keys() - {flag.name for flag in question.flags}:
            title = registry.load(record.game).title
            raise Unreadable(f'"{name}" in {title} does not take {_spelt(flag)}')
    return solve(name, record, **common, **flags)


def _render(name: str, game: str, answer: Answer) -> Document:
    return presenter_of(game).questions_by_name[name].render(answer)


def _answer_sketch(
    name: str, game: str, sketch: FlagQuestion, flags: dict[str, Any], json: bool
) -> None:
    for flag in sorted(flags.keys() - {flag.name for flag in sketch.flags}):
        example = f"brink solve {name} {sketch.example}"
        raise Unreadable(f"{_spelt(flag)} needs a file. With none, ask as in: {example}")
    answer = sketch.answer(**flags)
    if json:
        asked = {"game": game, "question": name, "status": "answered"}
        terminal.write_data(to_json(asked | msgspec.to_builtins(answer)) + "\n")
    else:
        show(sketch.render(answer))


def _subcommand(name: str, by_game: dict[str, Question]) -> Callable[..., None]:
    sketches = {game: question.sketch for game, question in by_game.items() if question.sketch}

    def run(
        paths: Paths,
        side: Side = None,
        after: After = None,
        engine: Engine = "cp-sat",
        json: Json = False,
        jobs: Jobs = None,
        time_limit: TimeLimit = DEFAULT_SECONDS,
        **flags: Any,
    ) -> None:
        engine = Vocabulary(["cp-sat", "enumerate"]).read(engine, "engine")
        common = {"side": side, "after": after, "engine": engine, "time_limit": time_limit}
        given = {flag: value for flag, value in flags.items() if value is not None}
        for game, sketch in sketches.items():
            if not paths:
                of_a_record = {"as": side, "after": after}
                given |= {flag: value for flag, value in of_a_record.items() if value is not None}
                return _answer_sketch(name, game, sketch, given, json)
            for flag in (flag.name for flag in sketch.flags if flag.name in given):
                raise Unreadable(f"{_spelt(flag)} is for asking with no file; leave out {paths[0]}")
        answer = partial(_answer, name, given, common)
        job = Answering(name, answer, partial(_render, name), json=json)
        job.at = given.get("at")
        raise typer.Exit(job.run_over(paths, jobs))

    users: dict[str, dict[str, Flag]] = defaultdict(dict)
    for game, question in by_game.items():
        for flag in question.flags:
            users[flag.name][game] = flag
    for game, sketch in sketches.items():
        for flag in sketch.flags:
            users[flag.name][game] = msgspec.structs.replace(flag, help=f"No file: {flag.help}")
    *shared, _ = signature(run).parameters.values()
    if sketches:
        shared[0] = shared[0].replace(annotation=PathsOrNone, default=None)
    parameters = [*shared, *map(_parameter, users.values())]
    # Typer reads the options from the signature, and only the games know them all.
    run.__signature__ = signature(run).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _parameter(by_game: dict[str, Flag]) -> Parameter:
    flag = next(iter(by_game.values()))
    text = " ".join(f"{each.help} ({game})" for game, each in by_game.items())
    option = typer.Option(_spelt(flag.name), metavar=flag.metavar, help=text)
    annotation = Annotated[flag.type | None, option]  # type: ignore[name-defined]
    return Parameter(flag.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _spelt(flag: str) -> str:
    return "--" + flag.rstrip("_").replace("_", "-")


def _build() -> typer.Typer:
    app = new_app()
    asked: dict[str, dict[str, Question]] = defaultdict(dict)
    for game in registry.GAMES:
        for question in presenter_of(game).questions:
            asked[question.name][game] = question
    for name, by_game in asked.items():
        text = "\n\n".join(f"{game}: {question.summary}" for game, question in by_game.items())
        for sketch in (question.sketch for question in by_game.values() if question.sketch):
            text += f"\n\n\b\nWith no file:\n  brink solve {name} {sketch.example}"
        summary = f"{next(iter(by_game.values())).summary} ({', '.join(by_game)})"
        app.command(name, cls=_Command, help=text, short_help=summary)(_subcommand(name, by_game))
    return app


command = _build()
