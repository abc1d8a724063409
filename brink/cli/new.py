"""brink new"""

import re
from pathlib import Path
from typing import Annotated

import typer

from brink.cli.inputs import GameName, game_named
from brink.document import terminal
from brink.services.examples import FIXTURES
from brink.services.saving import OutputKind, require_writable, save
from referee.reading.syntax import parse_json
from referee.schema import record_schema
from referee.writing import dump


def _is_schema(path: Path) -> bool:
    return bool(re.match(rb'\{\s+"\$schema": "[^"]+",\s+"title": "A record of ', path.read_bytes()))


_SCHEMA = OutputKind("a schema that brink wrote", _is_schema)


def command(
    game: GameName,
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A new file. [default: print it]")
    ] = None,
    position: Annotated[
        bool, typer.Option("--position/--record", help="A table in mid-game, or a whole game.")
    ] = True,
) -> None:
    """Write a position or record to edit by hand, and beside it the schema that an editor reads."""
    rules = game_named(game)
    if file:
        require_writable(file)
    schema = Path(file or ".").parent / f"{rules.name}.schema.json"
    template = FIXTURES / rules.name / "templates" / f"{'position' if position else 'record'}.json"
    text = dump({"$schema": f"./{schema.name}", **parse_json(template.read_text(encoding="utf-8"))})
    save(schema, dump(record_schema(rules)), _SCHEMA)
    if file:
        save(file, text)
    else:
        terminal.write_data(text)
    terminal.tell(f"Wrote {f'{file} and ' if file else ''}{schema}.")
