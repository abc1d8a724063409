"""The entry point: assembles the commands, and turns every failure into a message and a status."""

import atexit
import gc
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from brink.document import terminal
from brink.services import exits

# Each command is a module of this package. Only the one that is run is loaded.
COMMANDS = {
    "serve": "Open brink in the browser, for a phone or a computer.",
    "check": "Give a verdict on each record.",
    "adjudicate": "Rule on a disputed game, with the reasoning.",
    "standings": "Make a league table from a folder of games.",
    "show": "Draw the board at any move.",
    "solve": "Answer a question about a position.",
    "review": "Grade each player's decisions, with a graph.",
    "puzzle": "Make puzzles, or try one.",
    "play": "Play a game against the engine.",
    "record": "Enter a game at the table, move by move.",
    "new": "Write a position or record to edit by hand.",
    "simulate": "Play random legal games.",
    "convert": "Write a text log, or any record, as plain JSON.",
    "resolve": "Roll the dice for a three-phase war.",
    "pack": "Work with the component packs of DEFCON 1.",
    "rules": "List the rules that the referee enforces.",
    "schema": "Print the JSON Schema of a game's records.",
    "examples": "List or copy the example records.",
}


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    _tune_process()
    terminal.prepare()
    try:
        sys.exit(_run(arguments))
    finally:
        terminal.finish()


def _tune_process() -> None:
    # Libraries make many objects that never die. Collecting among them took a fifth of a `solve`.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # numpy would start a thread for each core, and brink has no work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _run(arguments: Sequence[str] | None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            # Only if it is given no arguments does typer expand wildcards on Windows.
            _build(words[0] if words else "")(arguments, prog_name="brink")
        finally:
            sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as stop:
        # Typer turns a closed pipe into status 1, which here would mean "illegal".
        if not any(isinstance(error, BrokenPipeError) for error in (stop, stop.__context__)):
            raise
        return exits.CLOSED_PIPE
    except KeyboardInterrupt:
        return exits.INTERRUPTED
    except Exception as error:
        return _report(error)
    return exits.OK


def new_app() -> typer.Typer:
    # Rich's help pages take longer to load than a game takes to check.
    return typer.Typer(rich_markup_mode=None, add_completion=False, no_args_is_help=True)


def _report(error: Exception) -> int:
    """Explain the error on standard error, and return the exit status."""
    from brink.wording.verdicts import explain, verdict_text
    from referee.errors import UsageError
    from solver import IllegalRecord

    message, status = explain(error)
    if isinstance(error, exits.Stop | IllegalRecord):
        terminal.warn(verdict_text(error.verdict))
    else:
        terminal.tell(f"brink: {error if isinstance(error, UsageError) else message}")
    return status


def _build(wanted: str) -> Callable[..., Any]:
    app = new_app()
    app.callback()(_brink)
    for name, summary in COMMANDS.items():
        command = import_module(f"brink.cli.{name}").command if name == wanted else _not_loaded
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, short_help=summary)(command)
    # The app itself would install an exception hook that prints tracebacks.
    return typer.main.get_command(app)


def _not_loaded() -> NoReturn:
    raise typer.BadParameter("the command's name must come first")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"brink {version('brink')}")
        except PackageNotFoundError:
            print("brink, run from a checkout")
        raise typer.Exit


def _brink(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A referee and solver for Cold War board games."""
