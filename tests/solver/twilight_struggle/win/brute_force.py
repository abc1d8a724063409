"""The chance of winning by trying every legal move, and small positions in which it can."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

import referee
from referee.play import CHANCE
from referee.record import OPPONENT
from referee.twilight_struggle import record as do
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_BEGINS, ERA_OF
from referee.twilight_struggle.countries import COUNTRIES, COUNTRIES_IN, REGIONS, STABILITY
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.legal import next_move
from referee.twilight_struggle.rules import coup

SIDES = ("ussr", "usa")


class TooLarge(Exception):
    pass


class BruteForce:
    """It stops at a sure win or loss, and meets no map twice in one move. It prunes nothing else."""

    def __init__(self, side, most_moves=float("inf")):
        self.side = side
        self.left = most_moves

    def chance(self, record, plays):
        return self._at(Branch(GAME, record), plays)

    def _at(self, branch, plays):
        table = branch.table
        if plays <= 0 or table.result:
            return Fraction(GAME.endings(table)[0].winner == self.side)
        chance = mean(self._steps(branch, plays, (), {}))
        for lifter in table.ask.side, OPPONENT[table.ask.side]:
            for country in coup.ways_to_lift(table, lifter) * table.suffers(lifter, coup.CRISIS):
                lifted = self._after(branch, plays, do.Lift(lifter, country))
                chance = (max if lifter == self.side else min)(chance, lifted)
        return chance

    def _steps(self, branch, plays, taken, seen):
        """None stands for a tie that is rolled again."""
        key = frozenset(Counter(taken).items())
        if key not in seen:
            stepping = next_move(branch.table)
            try:
                actor, offer = next(stepping)
                for step in taken:
                    actor, offer = stepping.send(step)
            except StopIteration as finished:
                seen[key] = self._move(branch, plays, finished.value, seen)
            else:
                chances = (self._steps(branch, plays, (*taken, step), seen) for step in offer)
                seen[key] = self._combine(actor, chances)
        return seen[key]

    def _combine(self, actor, chances):
        if actor == CHANCE:
            return [each for some in chances for each in (some if type(some) is list else [some])]
        best, found = int(actor == self.side), []
        for chance in map(mean, chances):
            found.append(chance)
            if chance == best:
                break
        return (max if best else min)(found)

    def _move(self, branch, plays, move, seen):
        dice = getattr(move, "dice", None)
        if dice is None:
            return self._after(branch, plays, move)
        key = getattr(move, "country", None), dice["usa"] - dice["ussr"]
        if key not in seen:
            seen[key] = self._after(branch, plays, move)
        return seen[key]

    def _after(self, branch, plays, move):
        self.left -= 1
        if self.left < 0:
            raise TooLarge
        after, phases = branch.copy(), []
        after.table.after_phase = phases.append
        after.make(move)
        table = after.table
        is_asked_again = table.ask.topic == "contest" and not (phases or table.result)
        if isinstance(move, do.Contest) and is_asked_again:
            return None
        return self._at(after, 0 if "end-of-turn" in phases else plays - len(phases))


def mean(chances):
    if type(chances) is not list:
        return chances
    rolled = [chance for chance in chances if chance is not None]
    return sum(rolled) / len(rolled)


LASTING = {
    "ussr": ["vietnam-revolts", "flower-power", "yuri-and-samantha", "iran-contra-scandal", "reformer", "we-will-bury-you", "quagmire"],
    "usa": ["nato", "norad", "formosan-resolution", "nuclear-subs", "shuttle-diplomacy", "bear-trap", "chernobyl"],
}  # fmt: skip
LASTING_FOR_EITHER = ["cuban-missile-crisis", "latin-american-death-squads", "salt-negotiations"]


def small_position(rng, plays, card=None, *, countries=4, most_ops=2):
    """Mostly the last rounds of a turn, with influence in a few countries. The mover holds `card`."""
    turn = rng.choice([10, 10, 10, 9])
    mover = SIDES[plays % 2]
    region = rng.choice(REGIONS)
    near = [rng.choice(COUNTRIES_IN[region])]
    while len(near) < countries:
        others = sorted({n for each in near for n in COUNTRIES[each].neighbours} - {*near})
        near.append(rng.choice(others if rng.random() < 0.7 else [*COUNTRIES]))
    influence = {side: {c: rng.randint(0, STABILITY[c] + 1) for c in near} for side in SIDES}
    effects = {side: [each for each in LASTING[side] if rng.random() < 0.12] for side in SIDES}
    for each in LASTING_FOR_EITHER:
        effects[rng.choice(SIDES)] += [each] * (rng.random() < 0.12)
    effects = {side: [each for each in effects[side] if each != card] for side in SIDES}
    if any("cuban-missile-crisis" in each for each in effects.values()):
        influence["ussr"]["cuba"] = influence["usa"]["turkey"] = 2
    taken = {card, CHINA, "red-scare-purge", *effects["usa"], *effects["ussr"]}
    deck = [each for each in CARDS if each not in taken and ERA_BEGINS[ERA_OF[each]] <= turn]
    light = rng.sample([each for each in deck if CARDS[each].ops <= most_ops], 7)
    hands = {mover: [light.pop()], OPPONENT[mover]: [light.pop(), light.pop()]}
    hands[mover] += [card or light.pop()] * (card != CHINA)
    if card and CARDS[card].ops > most_ops and card != "red-scare-purge":
        effects[OPPONENT[mover]].append("red-scare-purge")
    position = {
        "turn": turn,
        "round": 7 - (plays - 1) // 2 if turn == 10 or rng.random() < 0.5 else 3,
        "to_move": mover,
        "defcon": rng.choice([2, 2, 3, 5]),
        "influence": influence,
        "military_ops": {side: rng.randint(0, 5) for side in SIDES},
        "space": {side: rng.randint(0, 4) for side in SIDES},
        "china": {"holder": mover if card == CHINA else rng.choice(SIDES), "face_up": card == CHINA},
        "effects": effects,
        "chernobyl": rng.choice(REGIONS) if "chernobyl" in effects["usa"] else None,
        "hands": hands,
        "discards": light[:2],
    }  # fmt: skip
    return referee.parse({"game": "twilight-struggle", "position": position})


def with_lead(record, lead):
    """The position with the side to move so far ahead."""
    mover = record.position.to_move
    vp = {mover if lead > 0 else OPPONENT[mover]: abs(lead)}
    return replace(record, position=replace(record.position, vp=vp))


def turning_leads(chance_at):
    """The leads on either side of the first chance, where a wrong pruning would show."""
    first = bisect_left(range(-19, 20), True, key=lambda lead: chance_at(lead) > 0) - 19
    return [lead for lead in (first - 1, first, first + 1) if abs(lead) < 20]
