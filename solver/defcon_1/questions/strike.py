"""The targets that destroy most, and whether a first strike can leave no missile to answer it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from referee.defcon_1.components import BLAST, NUCLEAR_WAR, SPELLINGS, Bloc, Bomb
from referee.defcon_1.moves import Strike
from referee.defcon_1.rules.control import permits, protector
from referee.defcon_1.rules.nuclear import has_any_factory
from referee.defcon_1.rules.passives import reach
from referee.defcon_1.rules.play import act
from referee.defcon_1.rules.stock import missiles_of
from referee.defcon_1.rules.turn import order_of
from referee.defcon_1.state import Table
from referee.errors import Unreadable
from referee.reading.spelling import Vocabulary
from referee.words import counted, listed
from solver import cpsat
from solver.deadline import Deadline
from solver.defcon_1.questions.staging import DefconInquiry, begin_phase, table_and_bloc
from solver.inquiry import Answer, confirm

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


class Damage(Struct):
    """What is destroyed. `total` counts each point of strength, icon, factory and missile."""

    total: int
    strength: int
    resources: int
    factories: int
    missiles: int


class StrikePlan(Struct):
    """A series of strikes, and what it destroys."""

    moves: list[Strike]
    damage: Damage


class StrikeAnswer(Answer):
    """The answer of `strike`: `safe` if it is `allowed` and `disarming` leaves no missile."""

    side: str
    against: list[str]
    allowed: bool
    safe: bool
    most: StrikePlan
    disarming: StrikePlan | None
    obstacles: list[str]


class Launcher(Struct, frozen=True):
    """The missiles of one silo or of the SSBNs, with the best bomb that they can carry."""

    silo: str
    missiles: int
    bomb: Bomb
    reach: Collection[str]


def strike(inquiry: DefconInquiry, against: Sequence[str] = ()) -> StrikeAnswer:
    table, bloc = table_and_bloc(inquiry)
    enemies = _enemies(table, bloc, against)
    allowed = permits(table, bloc, NUCLEAR_WAR)
    launchers = _launchers(table, bloc)
    obstacles = _obstacles(table, bloc, enemies, launchers)
    if not allowed:
        obstacles.insert(0, f"Strikes need DEFCON 1, and it is DEFCON {table.level}.")
        table.tension = len(table.kit.levels) - 1
    begin_phase(table, bloc, "strikes")
    targets = [
        place
        for place in table.kit.region_of
        if table.holder(place) in enemies and not protector(table, bloc, place)
    ]
    planner = _Planner(table, bloc, launchers, targets, inquiry.deadline)
    silos = [area for area, n in table.missiles.items() if n and table.owner[area] in enemies]
    most, disarming = planner.best(()), planner.best(silos)
    assert most is not None, "firing nothing is always possible"
    if disarming is None:
        obstacles.append(_out_of_reach(table, bloc, launchers, silos))
    safe = not obstacles
    return StrikeAnswer(
        bloc, [*enemies], allowed, safe, most, disarming, obstacles, notes=table.notes
    )


def _enemies(table: Table, bloc: Bloc, typed: Sequence[str]) -> list[Bloc]:
    opponents = [other for other in table.powers if other not in (*table.team(bloc), *table.gone)]
    words = Vocabulary(opponents, SPELLINGS)
    if isinstance(typed, str):
        raise Unreadable('"against" is a list of blocs')
    named = {words.read(word, f"opponent of {bloc}") for word in typed}
    return [other for other in opponents if other in named or not named]


def _launchers(table: Table, bloc: Bloc) -> list[Launcher]:
    bombs = [bomb for bomb in BLAST if table.can(bloc, bomb)]
    at_sea = [bomb for bomb in bombs if bomb != "tsar-bomba"]
    launchers = [
        Launcher(silo, missiles, bombs[-1], reach(table, bloc, silo))
        for silo, missiles in table.missiles.items()
        if missiles and bombs and table.owner[silo] == bloc
    ]
    if (aboard := table.powers[bloc].aboard) and at_sea:
        launchers.append(Launcher("", aboard, at_sea[-1], table.kit.regions))
    return launchers


def _obstacles(table: Table, bloc: Bloc, enemies: list[Bloc], own: list[Launcher]) -> list[str]:
    """Why an enemy could fire, however well the strike is aimed."""
    found = [] if own else [f"{bloc} has no missile with a bomb to fire."]
    order = sorted(order_of(table, "research"), key=lambda each: -table.powers[each].score)
    to_come = table.queue if table.phase == "strikes" and bloc in table.queue else order
    for other in to_come[: to_come.index(bloc)]:
        may_fire = permits(table, other, NUCLEAR_WAR) or not permits(table, bloc, NUCLEAR_WAR)
        if may_fire and other not in table.team(bloc) and (held := missiles_of(table, other)):
            scores = f"{table.powers[other].score} to {table.powers[bloc].score}"
            text = (
                f"{other} fires first (DEFCON score {scores}), and has {counted(held, 'missile')}"
            )
            if other in enemies:
                found.append(f"{text}.")
            elif any(_is_exposed(table, other, launcher) for launcher in own):
                found.append(f"{text}, which could destroy those of {bloc}.")
    for enemy in enemies:
        if aboard := table.powers[enemy].aboard:
            armed = counted(aboard, "missile")
            found.append(f"{enemy} has {armed} aboard an SSBN, which no strike can hit.")
    return found


def _is_exposed(table: Table, attacker: Bloc, launcher: Launcher) -> bool:
    region = table.kit.region_of.get(launcher.silo)
    return any(region in theirs.reach for theirs in _launchers(table, attacker))


def _out_of_reach(table: Table, bloc: Bloc, launchers: list[Launcher], silos: list[str]) -> str:
    reached = {region for launcher in launchers for region in launcher.reach}
    if spared := [silo for silo in silos if protector(table, bloc, silo)]:
        return f"{listed(spared)} may not be struck, being a main area of an ally."
    if beyond := [silo for silo in silos if table.kit.region_of[silo] not in reached]:
        return f"No missile of {bloc} reaches the silo in {listed(beyond)}."
    return f"{bloc} has too few missiles in range to hit all of {listed(silos)}."


def damage_to(table: Table, places: Collection[str], *, is_razed: bool = True) -> Damage:
    """All that those places have to lose. An A-bomb razes no resource or factory."""
    parts = (
        sum(table.forces[place].strength for place in places if place in table.forces),
        sum(len(table.icons(place)) for place in places) if is_razed else 0,
        sum(has_any_factory(table, place) for place in places) if is_razed else 0,
        sum(table.missiles.get(place, 0) for place in places),
    )
    return Damage(sum(parts), *parts)


class _Planner(Struct):
    """The search for the strikes that destroy most."""

    table: Table
    bloc: Bloc
    launchers: list[Launcher]
    targets: list[str]
    deadline: Deadline

    def best(self, musts: Collection[str]) -> StrikePlan | None:
        """The most damage, with the fewest missiles, among salvos that hit all of `musts`."""
        model, kit = cpsat.new_model(), self.table.kit
        hits: dict[tuple[int, str], dict[str, IntVar]] = {}
        hits_on: dict[str, list[IntVar]] = defaultdict(list)
        shots, worth = [], []
        for at, launcher in enumerate(self.launchers):
            fired = []
            for region in launcher.reach:
                places = [place for place in kit.regions[region] if place in self.targets]
                hits[at, region] = {place: model.new_bool_var("") for place in places}
                fired.append(model.new_int_var(0, len(places), ""))
                model.add(sum(hits[at, region].values()) <= BLAST[launcher.bomb] * fired[-1])
                for place, hit in hits[at, region].items():
                    loss = damage_to(self.table, [place], is_razed=launcher.bomb != "a-bomb").total
                    model.add(hit <= loss)
                    hits_on[place].append(hit)
                    worth.append(loss * hit)
            model.add(sum(fired) <= launcher.missiles)
            shots += fired
        for place in dict.fromkeys((*hits_on, *musts)):
            (model.add_exactly_one if place in musts else model.add_at_most_one)(hits_on[place])
        model.maximize((missiles_of(self.table, self.bloc) + 1) * sum(worth) - sum(shots))
        if (solution := cpsat.solve(model, self.deadline)) is None:
            return None
        moves = []
        for (at, _), of_place in hits.items():
            launcher = self.launchers[at]
            areas = [place for place, hit in of_place.items() if solution.value(hit)]
            size = BLAST[launcher.bomb]
            blasts = (areas[first : first + size] for first in range(0, len(areas), size))
            moves += [Strike(self.bloc, launcher.bomb, blast, launcher.silo) for blast in blasts]
        return self._confirmed(moves, solution.value(sum(worth)), musts)

    def _confirmed(self, moves: list[Strike], total: int, musts: Collection[str]) -> StrikePlan:
        after = self.table.copy()
        for move in moves:
            act(after, move)
            for area in set(move.areas).intersection(after.kit.areas):
                self.table.consult(area, "resources")
        was, now = damage_to(self.table, self.targets), damage_to(after, self.targets)
        damage = Damage(
            *(getattr(was, key) - getattr(now, key) for key in Damage.__struct_fields__)
        )
        confirm(damage.total == total and not any(map(after.missiles.get, musts)), "the strike")
        return StrikePlan(moves, damage)
