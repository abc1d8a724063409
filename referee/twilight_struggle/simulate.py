"""Random legal play that avoids the plainest ways to lose, so that its games last."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from referee.game import Game
from referee.play import CHANCE
from referee.record import OPPONENT, SUPERPOWERS, Claim, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.rules.coup import CRISIS
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import USE, Step

# The weight of a step that is taken only when nothing else is open.
NEVER = 0
_ON_THE_MAP = (steps.Place, steps.Remove, steps.Target)


def self_play(
    game: Game[do.TwilightRecord, Table], rng: Random, options: do.Options
) -> do.TwilightRecord:
    """A whole game, with both hands written down after every draw."""
    setup = do.Setup({"usa": 2} if rng.random() < 0.5 else {})
    play = TwilightPlay(Branch(game, do.TwilightRecord(options=options, setup=setup)))
    while side := play.to_act:
        offer = play.legal()
        play.apply(rng.choice(offer) if side == CHANCE else _choose(play, side, offer, rng))
    if play.table.result is None and play.table.ask.side:
        # The last turn's discard changes nothing, but a whole record has it.
        play.branch.make(do.Pass(play.table.ask.side))
    (result,) = game.endings(play.table)
    winner = next((side for side in SUPERPOWERS if side == result.winner), None)
    claim = Claim(winner) if winner else Claim[Superpower](outcome=result.outcome)
    return replace(play.record(), result=claim)


def _choose(play: TwilightPlay, side: Superpower, offer: Sequence[Step], rng: Random) -> Step:
    table = play.table
    sound: Sequence[Step]
    if table.ask.topic == "round" and _has_no_round_to_spare(table, side):
        sound = [step for step in offer if isinstance(step, steps.Play) and step.card in SCORING]
    elif play.begun == [USE["coup"]]:
        sound = [
            s for s in offer if isinstance(s, steps.Target) and _is_calm(table, side, s.country)
        ]
    elif isinstance(offer[0], _ON_THE_MAP):
        sound = [step for step in offer if isinstance(step, _ON_THE_MAP)]
    else:
        sound = [step for step in offer for _ in range(_weight(table, side, step))]
    return rng.choice(sound or offer)


def _weight(table: Table, side: Superpower, step: Step) -> int:
    ask = table.ask
    match step:
        case steps.Use():
            return _weight_of_use(table, side, step.purpose)
        case steps.Pass():
            return 1 if ask.topic in ("round", "option", "keep", "discard", "sift") else NEVER
        case steps.Lift():
            return 1 if ask.topic == "use" else NEVER
    return NEVER if _is_rash(table, side, step) else 1


def _weight_of_use(table: Table, side: Superpower, purpose: steps.Purpose) -> int:
    grant = table.ask.grant
    assert grant is not None
    match purpose:
        case "space":
            return 12 if CARDS[grant.card].side == OPPONENT[side] else 1
        case "event":
            return NEVER if _is_fatal(table, grant.card) else 5
        case "influence":
            return 3
        case "coup":
            found = targets(table, side, grant, is_coup=True)
            return not table.suffers(side, CRISIS) and any(_is_calm(table, side, c) for c in found)
    return 1


def _is_rash(table: Table, side: Superpower, step: Step) -> bool:
    match step:
        case steps.Headline() | steps.Play() | steps.Take():
            return _is_fatal(table, step.card)
        case steps.Choose("boycott"):
            return table.defcon == 2
        case steps.SetDefcon(1):
            return True
        case steps.Discard() if table.ask.card == "ask-not":
            # It might draw a scoring card, with no round left for it.
            return not rounds_left(table, side)
    return False


def _has_no_round_to_spare(table: Table, side: Superpower) -> bool:
    return len(table.deck.known_among(side, SCORING)) >= rounds_left(table, side)


def _is_fatal(table: Table, card: Card) -> bool:
    return table.defcon == 2 and card != CHINA and HAZARDS[card].defcon_change < 0


def _is_calm(table: Table, side: Superpower, country: Country) -> bool:
    return table.defcon > 2 or not degrades_defcon(table, side, country)
