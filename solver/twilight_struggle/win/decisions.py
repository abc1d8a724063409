"""What may happen at a node, as a tree of choices and chances whose leaves are whole moves.

The referee's legal steps give the trees. Wherever an unseen card matters, the asker's opponent
picks it, so a chance holds whatever those cards are.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from referee.play import CHANCE
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle import steps
from referee.twilight_struggle.asks import Topic
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.countries import REGION_OF, Country
from referee.twilight_struggle.legal import Offer, next_move
from referee.twilight_struggle.rules import coup
from referee.twilight_struggle.rules.dice import FACES
from referee.twilight_struggle.rules.modifiers import bonus, worth
from referee.twilight_struggle.rules.rounds import is_trapped, owes_envy
from referee.twilight_struggle.rules.targets import degrades_defcon
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.steps import PASS, USE, Step
from solver.twilight_struggle.win.node import Node
from solver.twilight_struggle.win.realignments import DIFFERENCES, PAIRS, dice_for, edge_in, rolls
from solver.twilight_struggle.win.scoreboard import Scoreboard, weight
from solver.twilight_struggle.win.spending import EventInfluence, Spending, placements


class Choice(NamedTuple):
    """A side picks one of the options. The likeliest to be best come first."""

    side: Superpower
    options: Sequence["Tree"]


class Chance(NamedTuple):
    """Dice or a random pick: each outcome with its probability."""

    outcomes: Sequence[tuple[Fraction, "Tree"]]


class Coups(NamedTuple):
    """A side picks one of these countries for a coup."""

    side: Superpower
    targets: list[Country]


class Realignments(NamedTuple):
    """A side picks one of these countries for its next realignment, or stops."""

    side: Superpower
    targets: list[Country]


Tree: TypeAlias = do.Action | Choice | Chance | Spending | Coups | Realignments


def decision(node: Node) -> Tree:
    table = node.table
    side = node.mover
    tree = _TREES.get(table.ask.topic, _from_steps)(node)
    # The crisis may be lifted at any moment, so also just before the other side moves.
    for lifter in side, OPPONENT[side]:
        if lifts := ways_to_lift(table, lifter):
            tree = Choice(lifter, [tree, *(do.Lift(lifter, country) for country in lifts)])
    return tree


def ways_to_lift(table: Table, side: Superpower) -> list[Country]:
    return coup.ways_to_lift(table, side) if table.suffers(side, coup.CRISIS) else []


def _after_steps(table: Table, taken: Sequence[Step]) -> Offer | do.Action:
    stepping = next_move(table)
    try:
        offer = next(stepping)
        for step in taken:
            offer = stepping.send(step)
    except StopIteration as finished:
        move: do.Action = finished.value
        return move
    return offer


def _offered(table: Table, *taken: Step) -> Sequence[Step]:
    offer = _after_steps(table, taken)
    assert isinstance(offer, tuple)
    return offer[1]


def _from_steps(node: Node, *taken: Step) -> Tree:
    offer = _after_steps(node.table, taken)
    if isinstance(offer, do.Action):
        return offer
    actor, open_ = offer
    if actor != CHANCE:
        return _choice(node, next(side for side in SUPERPOWERS if side == actor), open_, taken)
    if isinstance(open_[0], steps.Draw):
        return _draw(node, open_, taken)
    return Chance([(Fraction(1, len(open_)), _from_steps(node, *taken, step)) for step in open_])


def _holder(node: Node) -> Superpower:
    """The side from whose hand the pending decision takes a card."""
    return OPPONENT[node.mover] if node.table.ask.topic == "take" else node.mover


def _split(node: Node, open_: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    """The steps that are open for sure, and those that need an unseen card to be in a hand."""
    ask, hand = node.table.ask, node.table.deck.hands[_holder(node)]
    at_hand = {None, CHINA, ask.card, *hand.known}
    sure: list[Step] = []
    unsure: list[Step] = []
    for step in dict.fromkeys(open_):
        is_sure = ask.topic == "fetch" or getattr(step, "card", None) in at_hand
        (sure if is_sure else unsure).append(step)
    return sure, unsure


def _draw(node: Node, open_: Sequence[Step], taken: Sequence[Step]) -> Tree:
    sure, unsure = _split(node, open_)
    size = len(node.table.deck.hands[_holder(node)]) - len(taken)
    outcomes = [(Fraction(1, size), _from_steps(node, *taken, step)) for step in sure]
    if size > len(sure):
        worst = Choice(node.opponent, [_from_steps(node, *taken, step) for step in unsure])
        outcomes.append((Fraction(size - len(sure), size), worst))
    return Chance(outcomes)


def _choice(node: Node, side: Superpower, open_: Sequence[Step], taken: Sequence[Step]) -> Tree:
    def among(chooser: Superpower, some: Sequence[Step]) -> Choice:
        return Choice(chooser, [_from_steps(node, *taken, step) for step in some])

    table, topic = node.table, node.table.ask.topic
    sure, unsure = _split(node, open_)
    if table.ask.card == "ask-not" and topic == "discard":
        # Each set of cards once. Two of the unseen cards stand for them all.
        last = getattr(taken[-1], "card", "") if taken else ""
        sure, unsure = (
            [step for step in some if getattr(step, "card", "~") > last]
            for some in (sure, _split(node, _offered(table))[1][:2])
        )
        unsure = [step for step in unsure if step in open_]
    if side != node.asker or not unsure:
        return among(side, sure + unsure)
    if topic == "take":
        # Missile Envy: an unseen card may outrank the asker's known ones.
        top = max((worth(table, side, each) for each in table.deck.hands[side].known), default=-1)
        higher = [step for step in unsure if worth(table, side, getattr(step, "card", "")) > top]
        known: list[Tree] = [among(side, sure)] if sure else []
        return Choice(node.opponent, [*known, *among(side, higher).options])
    if _holder(node) != side:
        return Choice(side, [*among(side, sure).options, among(node.opponent, unsure)])
    if topic == "partner" or (topic == "round" and _is_bound(table, side)):
        # Whether it may pass, or play a scoring card, turns on its own unseen cards.
        sure = [step for step in sure if step != PASS and getattr(step, "card", 0) not in SCORING]
    return among(side, sure)


def _is_bound(table: Table, side: Superpower) -> bool:
    return is_trapped(table, side) or owes_envy(table, side)


def _round(node: Node) -> Tree:
    def promise(option: Tree) -> tuple[bool, int]:
        face = CARDS[option.card if isinstance(option, do.Play) else CHINA]
        return face.side == OPPONENT[node.mover], -face.ops

    tree = _from_steps(node)
    assert isinstance(tree, Choice)
    return Choice(tree.side, sorted(tree.options, key=promise))


def _use(node: Node) -> Tree:
    table, side, grant = node.table, node.mover, node.table.ask.grant
    assert grant is not None
    open_ = _offered(table)
    is_hostile = CARDS[grant.card].side == OPPONENT[side]
    if _needs_points_now(node):
        uses = [USE["space"]] if is_hostile else [USE["event"], USE["space"]]
        return Choice(side, [_from_steps(node, use) for use in uses if use in open_])
    options: list[Tree] = [do.Pass(side)]
    if do.Place in table.ask.accepts:
        options = [*placements(table, side, grant, is_sure=side == node.asker)]
    if USE["space"] in open_:
        options.append(_from_steps(node, USE["space"]))
    if USE["coup"] in open_:
        options.append(Coups(side, _targets(_offered(table, USE["coup"]))))
    if USE["event"] in open_:
        options.insert(len(options) if is_hostile else 1, do.Event(side))
    if USE["realignment"] in open_:
        options.append(Realignments(side, _targets(_offered(table, USE["realignment"]))))
    return Choice(side, options)


def _needs_points_now(node: Node) -> bool:
    """Whether the asker must win in its own round, the last that counts, with the turn not over.

    Only VP or Europe Scoring can do that, and neither Ops nor the opponent's events bring any.
    """
    is_own_round = node.mover == node.asker == node.table.phasing
    return is_own_round and node.plays == 1 and not node.may_end_turn


def _targets(open_: Sequence[Step]) -> list[Country]:
    return [step.country for step in open_ if isinstance(step, steps.Target)]


def _realignment(node: Node) -> Tree:
    return Realignments(node.mover, _targets(_offered(node.table)))


def _influence(node: Node) -> Tree:
    ask, side = node.table.ask, node.mover
    options: list[Tree] = [EventInfluence(node.table, side, quota) for quota in ask.quotas]
    return Choice(side, options + [do.Pass(side)] * (do.Pass in ask.accepts))


def _contest(node: Node) -> Tree:
    """Only the difference between the dice counts. A tie that is rolled again is left out."""
    side, outcomes = node.mover, []
    for difference in DIFFERENCES:
        move = do.Contest(side, dice_for(side, difference))
        after = node.after(move)
        if after.is_over or after.table.ask.topic != "contest":
            outcomes.append((6 - abs(difference), move))
    total = sum(pairs for pairs, _ in outcomes)
    return Chance([(Fraction(pairs, total), move) for pairs, move in outcomes])


def _fetch(node: Node) -> Tree:
    """Where the discards are not listed, the opponent may find any unseen card there."""
    tree, deck = _from_steps(node), node.table.deck
    if node.mover == node.asker or deck.size is not None:
        return tree
    unseen = sorted(deck.unseen - SCORING.keys())
    return Choice(node.mover, [tree, *(do.Take(node.mover, card) for card in unseen)])


def _sift(node: Node) -> Tree:
    """A card from the deck is no help to the asker; the opponent may fetch one back later."""
    cards = sorted(node.table.deck.pile) if node.mover != node.asker and node.plays > 1 else []
    discards = (do.Discard(node.mover, [card]) for card in cards if node.table.ask.count[1])
    return Choice(node.mover, [do.Pass(node.mover), *discards])


def _reveal(node: Node) -> Tree:
    """The asker makes no use of seeing a hand. The scoring cards in it are the worst for it."""
    table, side = node.table, node.mover
    if table.ask.count[0] or not table.deck.hands[side].hidden:
        return _from_steps(node)

    def sets(held: list[Card], last: Card) -> Iterator[list[Card]]:
        yield held
        for card in table.deck.possible_hand(side, beside=held):
            if card in SCORING and card > last:
                yield from sets([*held, card], card)

    known = table.deck.known_among(side, SCORING)
    return Choice(node.opponent, [do.Reveal(side, cards) for cards in sets(known, "")])


_TREES: dict[Topic, Callable[[Node], Tree]] = {
    "round": _round,
    "use": _use,
    "ops": _use,
    "realignment": _realignment,
    "influence": _influence,
    "norad": _influence,
    "contest": _contest,
    "fetch": _fetch,
    "sift": _sift,
    "reveal": _reveal,
}


def end_after_ops(node: Node) -> Node | None:
    """The end that a pass leads to, if nothing would ask or look at the map after a coup either."""
    table = node.table
    # From DEFCON 4, a coup and then the card's event can set off NORAD.
    if table.ask.card == "che" or ("norad" in table.effects and table.defcon in (3, 4)):
        return None
    end = node.end_if_passed()
    # A coup's Military Ops can avert a win by 20 VP, and so bring on the final scoring.
    result = end.table.result if end and node.may_be_scored else None
    return None if result and result.ended_by == "victory-points" else end


def coups(node: Node, targets: Sequence[Country]) -> list[Chance]:
    """Each distinct coup, the most promising for the final scoring first."""
    table, side, grant = node.table, node.mover, node.table.ask.grant
    assert grant is not None
    own, enemy = table.influence[side], table.influence[OPPONENT[side]]
    end = end_after_ops(node)
    board = Scoreboard(table, side) if node.may_be_scored else None
    found: dict[Hashable, tuple[int, Chance]] = {}
    for country in targets:
        tracks = degrades_defcon(table, side, country), bonus(table, side, grant.card, (country,))
        is_fatal = tracks[0] and table.defcon == 2
        if is_fatal or (end and end.needed(side) is None):
            if tracks not in found:
                found[tracks] = -is_fatal, Chance([(Fraction(1), do.Coup(side, country, 1))])
            continue
        lowest = coup.margin(table, side, grant, country, FACES[0])
        margins = [max(0, lowest + step) for step in range(len(FACES))]
        surplus, region = own[country] - enemy[country], REGION_OF[country]
        before = weight(country, side, surplus)
        shifts = [weight(country, side, surplus + margin) - before for margin in margins]
        results = shifts if end else margins
        place = (region if any(shifts) else None) if end else country
        outcomes = [
            (Fraction(faces, len(FACES)), do.Coup(side, country, FACES[results.index(result)]))
            for result, faces in Counter(results).items()
        ]
        promise = sum(board.gain(region, shift) for shift in shifts) if board else 0
        found.setdefault((tracks, place, *results), (promise, Chance(outcomes)))
    return [chance for _, chance in sorted(found.values(), key=lambda each: -each[0])]


def realignment_in(table: Table, side: Superpower, country: Country) -> Chance:
    """The roll that changes nothing comes first, since all targets share it, and the best last."""
    own, enemy = table.influence[side][country], table.influence[OPPONENT[side]][country]
    outcomes = [
        (Fraction(roll.pairs, PAIRS), do.Realign(side, country, dice_for(side, roll.difference)))
        for roll in sorted(
            rolls(edge_in(table, side, country), own, enemy),
            key=lambda roll: (roll.removed, roll.lost),
        )
    ]
    return Chance(outcomes)
