"""The odds by brute force: the referee plays out every way in which the dice can fall."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from referee.errors import Illegal
from referee.three_phase_war.dice import Dice
from solver.three_phase_war.odds import play_out

# Outside a battle, a 1 acts as a 2 does, and 4 to 6 act as a 3. In one, 3 and 4 are half each.
FACES = {2: Fraction(2, 6), 3: Fraction(4, 6)}


class Prefix(Dice):
    """Dice that remember what the first missing roll was for."""

    def roll(self, purpose):
        self.wanted = purpose
        return super().roll(purpose)


def endings(war, faces=(), chance=Fraction(1)):
    """Each end of the game, with its chance."""
    dice = Prefix(faces)
    try:
        end = play_out(war, dice)
    except Illegal:
        for more, share in _next_rolls(war, faces, dice.wanted):
            yield from endings(war, faces + more, chance * share)
    else:
        yield end, chance


def _next_rolls(war, faces, purpose):
    if purpose.kind != "attack-roll":
        return [((face,), share) for face, share in FACES.items()]
    # A battle's round is taken whole. One in which all miss changes nothing and could recur for
    # ever, so it is left out, and the others share its chance.
    dice = Prefix(faces + (1,) * 20)
    purposes = []
    dice.roll = lambda purpose: purposes.append(purpose) or Prefix.roll(dice, purpose)
    try:
        play_out(war, dice)
    except Illegal:
        size = sum(other.facts == purpose.facts for other in purposes)
    rounds = [rolls for rolls in product((3, 4), repeat=size) if 4 in rolls]
    return [(rolls, Fraction(1, len(rounds))) for rolls in rounds]


def by_enumeration(war):
    figures = defaultdict(Fraction)
    for end, chance in endings(war):
        for side, points in end.score.items():
            figures["score", side] += points * chance
        for side in end.result.winners:
            figures["win", side] += chance
        if not end.result.winners:
            figures["winter",] += chance
            continue
        for region, holding in end.holdings.items():
            figures["fate", region, end.holder(region), *holding] += chance
    return {key: value for key, value in figures.items() if value}


def figures_of(answer):
    figures = {("winter",): answer.winter}
    for row in answer.sides:
        figures |= {("score", row.side): row.score, ("win", row.side): row.win}
    for region in answer.regions:
        for f in region.fates:
            figures["fate", region.region, f.held_by, f.population, f.abm, f.silos, f.bases] = (
                f.chance
            )
    return figures


def fractions_of(answer):
    return {key: Fraction(f.exact) for key, f in figures_of(answer).items() if f.exact != "0"}
