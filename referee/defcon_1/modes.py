"""The modes and scenarios: who plays, who is allied, and with which cards."""

from msgspec import Struct

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import Bloc
from referee.defcon_1.record import Mode, Options
from referee.rule import Rule

MAJORS: tuple[Bloc, ...] = ("AA", "WP", "NAM")


class Variant(Struct, frozen=True):
    """A mode or scenario. A scenario has `teams`; its `divided` bloc changes ally each turn."""

    rule: Rule
    objectives: int = 0
    teams: tuple[tuple[Bloc, ...], ...] = ()
    divided: Bloc | None = None

    @property
    def blocs(self) -> list[Bloc]:
        """Those that a scenario is for."""
        divided = [self.divided] if self.divided else []
        return [bloc for team in self.teams for bloc in team] + divided


_VARIANTS: dict[Mode, Variant] = {
    "strategy": Variant(rule.OBJECTIVES, objectives=2),
    "confrontation": Variant(rule.CONFRONTATION, objectives=2),
    "circle-of-death": Variant(rule.CIRCLE, objectives=1),
    "oil-monopoly": Variant(rule.OIL_MONOPOLY, teams=(("FR", "PRC"), ("NAM",))),
    "chinese-civil-war": Variant(rule.CIVIL_WAR, teams=(("AA",), ("WP",)), divided="PRC"),
    "french-communist-party": Variant(rule.COMMUNIST_PARTY, teams=(("AA",), ("WP",)), divided="FR"),
    "east-vs-west": Variant(rule.EAST_WEST, teams=(("AA", "FR"), ("WP", "PRC"))),
    "1972": Variant(rule.NIXON, teams=(("AA", "FR", "PRC"), ("WP", "NAM"))),
}


def variant_of(options: Options) -> Variant:
    if options.mode == "custom":
        return Variant(rule.CUSTOM, teams=tuple(tuple(team) for team in options.teams if team))
    return _VARIANTS[options.mode]
