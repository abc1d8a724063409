"""Moves worth trying at a table. The rules say which of them are legal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice

from referee.defcon_1 import moves
from referee.defcon_1.components import (
    ARMY,
    BLAST,
    BOMBINGS,
    GROUND_SUPPORT,
    NAVAL_SUPPORT,
    NAVY,
    SPECIALS,
    Bloc,
    classes_of,
)
from referee.defcon_1.describe import describe_move
from referee.defcon_1.moves import DefconMove
from referee.defcon_1.packs.pack import Reward
from referee.defcon_1.parts import NumberedReward
from referee.defcon_1.rules.passives import reach, steps
from referee.defcon_1.rules.play import act
from referee.defcon_1.rules.rewards import assignments_for, on_offer
from referee.defcon_1.rules.routes import destinations, fronts, neighbours
from referee.defcon_1.rules.turn import waiting_for
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.record import AnyMove
from referee.words import sentence

Moves = Iterable[DefconMove]

_MOST_TRIED, _MOST_LISTED = 2000, 6


def is_legal(table: Table, move: AnyMove) -> bool:
    for _, way in assignments_for(table, move):
        with suppress(Illegal):
            act(way, move)
            return True
    return False


def instead(table: Table, refused: AnyMove) -> list[str]:
    """Whose decision it was, and legal moves of the refused one's kind, or that settle it."""
    lines = [sentence(waiting_for(table))]
    if refused.by not in table.powers:
        return lines
    if table.bonus and (offers := on_offer(table)):
        lines.append(f"{table.bonus.source} offers {offers}.")
    if table.interruption():
        tried = responses(table)
    else:
        tried = CANDIDATES.get(type(refused), lambda *_: ())(table, refused.by)
    legal = [move for move in islice(tried, _MOST_TRIED) if is_legal(table, move)]
    origin = getattr(table.kit.names.spell(refused), "origin", None)
    legal.sort(key=lambda move: getattr(move, "origin", None) != origin)
    described = list(dict.fromkeys(map(describe_move, legal)))
    lines += [f"Legal: {move}" for move in described[:_MOST_LISTED]]
    if len(described) > _MOST_LISTED:
        lines.append(f"So were at least {len(described) - _MOST_LISTED} more of that kind.")
    return lines


def responses(table: Table) -> Moves:
    """For the decision that interrupts the phase, unless that is a draw."""
    if bloc := table.to_discard:
        return [moves.Discard(bloc, [card]) for card in _hand(table, bloc)]
    if struggle := table.struggle:
        bloc = struggle.owed_by
        if struggle.rival is None:
            return [moves.Contest(bloc), moves.Pass(bloc)]
        return [moves.Bid(bloc, n) for n in range(table.powers[bloc].resources["influence"] + 1)]
    if table.fight and (bloc := table.fight.owed_by):
        return [*(moves.Engage(bloc, u) for u in NAVAL_SUPPORT + GROUND_SUPPORT), moves.Pass(bloc)]
    bloc = table.undecided_bloc()
    return [moves.SideWith(bloc, ally) for (ally,) in table.variant.teams] if bloc else []


def _hand(table: Table, bloc: Bloc) -> list[str | None]:
    return [card or None for card in table.powers[bloc].hand.cards]


def _units(table: Table, bloc: Bloc) -> list[str]:
    return [place for place, force in table.forces.items() if force.bloc == bloc]


def _productions(table: Table, bloc: Bloc) -> Moves:
    for factory, owner in table.owner.items():
        if owner == bloc and table.has_factory(factory) and factory not in table.worked:
            near = [area for area in neighbours(table, bloc, factory) if table.holder(area) == bloc]
            yield from (
                moves.Produce(bloc, u, factory, to) for u in ARMY for to in (factory, *near)
            )
            seas = table.kit.seas_by[factory]
            yield from (moves.Produce(bloc, unit, factory, sea) for unit in NAVY for sea in seas)
            yield from (moves.Produce(bloc, unit, factory) for unit in SPECIALS)


def _strikes(table: Table, bloc: Bloc) -> Moves:
    kit = table.kit
    ranges: dict[str, Iterable[str]] = {
        silo: reach(table, bloc, silo) for silo in table.held_by(bloc) if table.missiles.get(silo)
    }
    if table.powers[bloc].aboard:
        ranges[""] = kit.regions
    for silo, regions in ranges.items():
        for region in regions:
            foreign = [area for area in kit.regions[region] if table.holder(area) != bloc]
            for bomb, size in BLAST.items() if foreign else ():
                yield moves.Strike(bloc, bomb, foreign[:size], silo)


def _routes(table: Table, bloc: Bloc) -> Iterator[tuple[str, str]]:
    for origin in _units(table, bloc):
        for to in destinations(table, bloc, origin, steps(table, table.forces[origin])):
            if to in table.kit.seas or table.owner.get(to) == bloc:
                yield origin, to


def _redeployments(table: Table, bloc: Bloc) -> Moves:
    for origin, to in _routes(table, bloc):
        force = table.forces[origin]
        may_move = table.powers[bloc].ready["satellite"] or not force.moved
        if may_move and not force.attacked and to not in table.forces:
            yield moves.Redeploy(bloc, origin, to, satellite=force.moved)


def attacks(table: Table, bloc: Bloc) -> Iterator[moves.Attack]:
    for origin in _units(table, bloc):
        near: Iterable[str] = table.kit.seas_by[origin]
        if origin in table.kit.areas:
            near = fronts(table, bloc, origin, steps(table, table.forces[origin]))
        for to in near:
            if table.holder(to) != bloc or table.is_unstable(to):
                yield moves.Attack(bloc, origin, to)


def _bombings(table: Table, bloc: Bloc) -> Moves:
    for sea in _units(table, bloc):
        if table.forces[sea].unit in BOMBINGS:
            coast = [area for area in table.kit.lands_by[sea] if area in table.forces]
            for size in (1, 2):
                yield from (moves.Bombard(bloc, sea, [*hit]) for hit in combinations(coast, size))


def _discards(table: Table, bloc: Bloc) -> Moves:
    hand = _hand(table, bloc)
    yield from (moves.Discard(bloc, [card], "research") for card in hand)
    for pair in combinations(hand, 2):
        yield from (moves.Discard(bloc, list(pair), "frigate", sea) for sea in table.kit.seas)


def _claims(table: Table, bloc: Bloc) -> Moves:
    bonuses = filter(None, (each.bonus for each in (table, *table.alternatives)))
    rewards: list[NumberedReward] = []
    for picks in (picks for bonus in bonuses for picks in bonus.picks):
        rewards += [each for each in picks.rewards if each not in rewards]
    for each in rewards:
        yield from _claims_of(table, bloc, each.reward)


def _claims_of(table: Table, bloc: Bloc, reward: Reward) -> Moves:
    kind = reward.kind
    places = [*reward.areas, *reward.red] or list(table.kit.region_of)
    if kind in ("resource", "technology", "draw", "space") or reward.unit in SPECIALS:
        yield moves.TakeReward(bloc, kind, reward.resource, reward.unit, reward.technology)
    elif kind == "attack":
        for origin in table.bonus.conquered if table.bonus else ():
            for area in neighbours(table, bloc, origin):
                yield moves.TakeReward(bloc, kind, origin=origin, area=area)
                yield moves.TakeReward(bloc, "destabilize", area=area)
    else:
        for unit in (reward.unit and classes_of(reward.unit)) or (None,):
            yield from (moves.TakeReward(bloc, kind, unit=unit, area=place) for place in places)


CANDIDATES: dict[type[AnyMove], Callable[[Table, Bloc], Moves]] = {
    moves.Develop: lambda t, bloc: (
        moves.Develop(bloc, k) for k in t.kit.boards[bloc].technologies
    ),
    moves.Use: lambda t, bloc: (moves.Use(bloc, key) for key in t.powers[bloc].developed),
    moves.Activate: lambda t, bloc: (moves.Activate(bloc, area) for area in t.held_by(bloc)),
    moves.Space: lambda _, bloc: (moves.Space(bloc), moves.Space(bloc, 2)),
    moves.Spy: lambda t, bloc: (moves.Spy(bloc, other) for other in t.powers),
    moves.Coup: lambda t, bloc: (moves.Coup(bloc, area) for area in t.markers),
    moves.Garrison: lambda _, bloc: [moves.Garrison(bloc)],
    moves.Destabilize: lambda t, bloc: (moves.Destabilize(bloc, area) for area in t.kit.areas),
    moves.Produce: _productions,
    moves.Upgrade: lambda t, bloc: (moves.Upgrade(bloc, place) for place in t.held_by(bloc)),
    moves.Strike: _strikes,
    moves.Arm: lambda t, bloc: (moves.Arm(bloc, silo) for silo in ("", *t.held_by(bloc))),
    moves.Redeploy: _redeployments,
    moves.Swap: lambda t, bloc: (
        moves.Swap(bloc, origin, to) for origin, to in _routes(t, bloc) if to in t.forces
    ),
    moves.Attack: attacks,
    moves.Advance: lambda _, bloc: [moves.Advance(bloc)],
    moves.Bombard: _bombings,
    moves.Discard: _discards,
    moves.Complete: lambda t, bloc: (moves.Complete(bloc, c) for c in _hand(t, bloc) if c),
    moves.TakeReward: _claims,
}
