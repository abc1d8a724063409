"""brink rules"""

import sys
from typing import Annotated

import typer

from brink.cli.inputs import Json
from brink.document import terminal
from referee import registry, rules, to_json
from referee.reading.spelling import Vocabulary
from referee.rule import Rule


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME|RULE]", help="A game, a rule id, or its start.")
    ] = None,
    json: Json = False,
) -> None:
    """List the rules that the referee enforces, each with its id and rulebook section."""
    for rule in _matching(name):
        if json:
            terminal.write_data(to_json(rule) + "\n")
        else:
            sys.stdout.write(terminal.wrap(f"{rule.id} ({rule.section})", hanging="  "))
            sys.stdout.write(terminal.wrap(rule.text, "    "))


def _matching(name: str | None) -> list[Rule]:
    if name and (game := Vocabulary(registry.GAMES).find(name)):
        return rules(game)
    by_id = {rule.id: rule for game in registry.GAMES for rule in rules(game)}
    if name is None:
        return sorted(by_id.values(), key=lambda rule: rule.id.startswith("game."))
    family = [rule for rule in by_id.values() if f"{rule.id}.".startswith(f"{name.lower()}.")]
    return family or [by_id[Vocabulary([*by_id, *registry.GAMES]).read(name, "game or rule")]]
