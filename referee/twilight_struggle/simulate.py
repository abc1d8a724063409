"""Random legal play."""

from collections import Counter
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from referee.game import Game
from referee.record import OPPONENT, SUPERPOWERS, Claim, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask, Grant, Topic
from referee.twilight_struggle.cards import CARDS, CHINA, SCORING, Card
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.events.common import RANSOM
from referee.twilight_struggle.events.conditions import barred
from referee.twilight_struggle.events.registry import HAZARDS
from referee.twilight_struggle.rules import coup, space
from referee.twilight_struggle.rules.cardplay import ENVY, UN
from referee.twilight_struggle.rules.hands import rounds_left
from referee.twilight_struggle.rules.modifiers import bonus, granted, worth
from referee.twilight_struggle.rules.placement import open_to_placement, unspent
from referee.twilight_struggle.rules.rounds import TRAP_PRICE, TRAPS, owes_envy
from referee.twilight_struggle.rules.targets import degrades_defcon, targets
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import usual_rounds


def self_play(
    game: Game[do.TwilightRecord, Table], rng: Random, options: do.Options
) -> do.TwilightRecord:
    """A whole game, with both hands written down after every draw."""
    setup = do.Setup({"usa": 2} if rng.random() < 0.5 else {})
    unstated = replace(options, outcomes="some")
    table = game.start(do.TwilightRecord(options=unstated, setup=setup))
    player = RandomPlayer(table, rng)
    moves: list[do.TwilightMove] = []
    while table.result is None:
        for move in player.look_at_hands() or [player.decide()]:
            game.play(table, [move])
            if options.outcomes == "all" and isinstance(move, do.Action):
                move = replace(move, then=[*table.outcomes] or None)
            moves.append(move)
    result = table.result
    winner = next((side for side in SUPERPOWERS if side == result.winner), None)
    claim = Claim(winner) if winner else Claim[Superpower](outcome=result.outcome)
    return do.TwilightRecord(options=options, setup=setup, moves=moves, result=claim)


def _lowers_defcon(card: Card) -> bool:
    return card != CHINA and HAZARDS[card].defcon_change < 0


class RandomPlayer:
    """Answers any decision for either side. It avoids only the plainest ways to lose."""

    def __init__(self, table: Table, rng: Random) -> None:
        self.table = table
        self.rng = rng
        self._ways: dict[Topic, Callable[[Ask, Superpower], do.TwilightMove]] = {
            "setup": self._set_up,
            "headline": self._headline,
            "round": self._round,
            "use": self._use,
            "ops": self._operate,
            "realignment": self._operate,
            "influence": self._influence,
            "norad": self._influence,
            "war": lambda ask, side: do.War(side, rng.choice(ask.choices), self._die()),
            "option": self._option,
            "contest": lambda ask, side: do.Contest(side, self._dice()),
            "defcon": lambda ask, side: do.SetDefcon(side, max(2, rng.choice(ask.choices))),
            "take": self._take,
            "fetch": self._fetch,
            "keep": self._keep,
            "partner": self._partner,
            "discard": self._discard,
            "sift": self._sift,
            "reveal": self._reveal,
        }

    def look_at_hands(self) -> list[do.TwilightMove]:
        """Deal real cards for those that were drawn unseen."""
        deck = self.table.deck
        if not any(hand.hidden for hand in deck.hands.values()):
            return []
        hidden = sum(hand.hidden for hand in deck.hands.values())
        drawn = sorted(deck.unseen - deck.pile)
        drawn += self.rng.sample(sorted(deck.pile), hidden - len(drawn))
        self.rng.shuffle(drawn)
        return [
            do.Hand(side, [*sorted(hand.known), *(drawn.pop() for _ in range(hand.hidden))])
            for side, hand in deck.hands.items()
            if hand.hidden
        ]

    def decide(self) -> do.TwilightMove:
        table, ask = self.table, self.table.ask
        side = ask.side or self.rng.choice(SUPERPOWERS)
        payments = table.suffers(side, coup.CRISIS) and coup.ways_to_lift(table, side)
        if payments and ask.topic == "use" and self.rng.random() < 0.2:
            return do.Lift(side, self.rng.choice(payments))
        return self._ways[ask.topic](ask, side)

    def _die(self) -> int:
        return self.rng.randint(1, 6)

    def _dice(self) -> dict[Superpower, int | None]:
        return {side: self._die() for side in SUPERPOWERS}

    def _hand(self, side: Superpower) -> list[Card]:
        return sorted(self.table.deck.hands[side].known)

    def _prudent(self, cards: list[Card]) -> Card:
        calm = [card for card in cards if self.table.defcon > 2 or not _lowers_defcon(card)]
        return self.rng.choice(calm or cards)

    def _set_up(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        free, total = ask.count
        countries = self.rng.choices(ask.choices, k=free)
        held = [country for country, n in self.table.influence[side].items() if n]
        countries += self.rng.choices(held + countries, k=total - free)
        return do.Place(side, dict(Counter(countries)))

    def _headline(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        return do.Headline(side, self._prudent([card for card in self._hand(side) if card != UN]))

    def _round(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        table, hand = self.table, self._hand(side)
        scoring = [card for card in hand if card in SCORING]
        if scoring and len(scoring) >= rounds_left(table, side):
            return do.Play(side, scoring[0])
        if TRAPS[side] in table.effects:
            payments = [card for card in hand if worth(table, side, card) >= TRAP_PRICE]
            if owes_envy(table, side) and ENVY in payments:
                payments = [ENVY]
            if payments:
                return do.Escape(side, self.rng.choice(payments), self._die())
            return do.Play(side, scoring[0]) if scoring else do.Pass(side)
        if owes_envy(table, side):
            return do.Play(side, ENVY)
        if not hand or (table.round > usual_rounds(table.turn) and self.rng.random() < 0.3):
            return do.Pass(side)
        has_china = table.china_holder == side and table.china_face_up
        return do.Play(side, self._prudent(hand + [CHINA] * has_china))

    def _use(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        table, card = self.table, ask.card or CHINA
        is_hostile = CARDS[card].side == OPPONENT[side]
        may_fly = do.Space in ask.accepts and not space.objection(table, side, card)
        if may_fly and self.rng.random() < (0.6 if is_hostile else 0.1):
            return do.Space(side, self._die())
        may_happen = card != CHINA and not barred(table, card) and not ask.is_forced
        if card == UN:
            may_happen &= any(CARDS[each].side == OPPONENT[side] for each in self._hand(side))
        is_rash = table.defcon == 2 and _lowers_defcon(card)
        if do.Event in ask.accepts and may_happen and not is_rash and self.rng.random() < 0.5:
            return do.Event(side)
        return self._operate(ask, side)

    def _operate(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        table, grant = self.table, ask.grant
        assert grant is not None
        ops = granted(table, side, grant)
        moves: list[do.TwilightMove] = []
        if do.Coup in ask.accepts and not table.suffers(side, coup.CRISIS):
            calm = [
                country
                for country in targets(table, side, grant, is_coup=True)
                if table.defcon > 2 or not degrades_defcon(table, side, country)
            ]
            moves += [do.Coup(side, self.rng.choice(calm), self._die())] if calm else []
        if do.Realign in ask.accepts:
            paid_for = [
                country
                for country in targets(table, side, grant, is_coup=False)
                if len(ask.choices) < ops + bonus(table, side, grant.card, [*ask.choices, country])
            ]
            moves += [do.Realign(side, self.rng.choice(paid_for), self._dice())] if paid_for else []
        if do.Place in ask.accepts and (not moves or self.rng.random() < 0.6):
            return self._place(side, grant)
        return self.rng.choice(moves) if moves else do.Pass(side)

    def _place(self, side: Superpower, grant: Grant) -> do.TwilightMove:
        influence: dict[Country, int] = {}
        countries = open_to_placement(self.table, side)
        while countries:
            country = self.rng.choice(countries)
            more = influence | {country: influence.get(country, 0) + 1}
            if unspent(self.table, side, grant, more) < 0:
                countries.remove(country)
                continue
            influence = more
            if not unspent(self.table, side, grant, influence):
                break
        return do.Place(side, influence) if influence else do.Pass(side)

    def _influence(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        quota = self.rng.choice(ask.quotas)
        if quota.whole:
            chosen = self.rng.sample(list(quota.limits), quota.most)
            influence = {country: quota.limits[country] for country in chosen}
        else:
            points = list(Counter(quota.limits).elements())
            influence = dict(Counter(self.rng.sample(points, quota.most)))
        return (do.Place if quota.sign > 0 else do.Remove)(side, quota.fixed | influence)

    def _option(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        if do.Pass in ask.accepts and self.rng.random() < 0.5:
            return do.Pass(side)
        calm = [each for each in ask.choices if each != "boycott" or self.table.defcon > 2]
        return do.Choose(side, self.rng.choice(calm))

    def _take(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        victim = OPPONENT[side]
        hand = self._hand(victim)
        self.rng.shuffle(hand)
        if ask.card == ENVY:
            hand.sort(key=lambda card: -worth(self.table, victim, card))
        return do.Take(side, hand[0])

    def _fetch(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        return do.Take(side, self._prudent(list(ask.choices))) if ask.choices else do.Pass(side)

    def _keep(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        card = ask.card or UN
        may_mute = UN in self._hand(side) and CARDS[card].side == "ussr" and self.table.round
        if self.rng.random() < 0.3:
            return do.Pass(side)
        return do.Play(side, UN if may_mute else card)

    def _partner(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        hostile = [card for card in self._hand(side) if CARDS[card].side == OPPONENT[side]]
        return do.Play(side, self.rng.choice(hostile)) if hostile else do.Pass(side)

    def _discard(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        hand = self._hand(side)
        if ask.card and HAZARDS[ask.card].other_card == "demands-ransom":
            hand = [card for card in hand if worth(self.table, side, card) >= RANSOM]
        if ask.card == "ask-not" and not rounds_left(self.table, side):
            hand = []  # It might draw a scoring card, with no round left for it.
        cards = self.rng.sample(hand, min(self.rng.randint(*ask.count), len(hand)))
        return do.Discard(side, cards) if cards else do.Pass(side)

    def _sift(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        cards = self.rng.sample(sorted(self.table.deck.pile), self.rng.randint(*ask.count))
        return do.Discard(side, cards) if cards else do.Pass(side)

    def _reveal(self, ask: Ask, side: Superpower) -> do.TwilightMove:
        scoring_only = ask.card == "cambridge-five"
        return do.Reveal(side, [c for c in self._hand(side) if c in SCORING or not scoring_only])
