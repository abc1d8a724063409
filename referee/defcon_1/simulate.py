"""Random legal games on the shipped pack, played by the rules themselves."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from referee.defcon_1 import moves
from referee.defcon_1.candidates import CANDIDATES, is_legal, responses
from referee.defcon_1.components import BLOCS, HAND_LIMIT, NAVY, SPELLINGS, Bloc, Phase
from referee.defcon_1.moves import DefconMove
from referee.defcon_1.packs.loading import LATEST
from referee.defcon_1.record import MAJORS, Blocs, Deal, DefconRecord, Options, Setup, variant_of
from referee.defcon_1.rules.cards import deck_of
from referee.defcon_1.rules.turn import owed_cards
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.game import Game
from referee.reading.tidy import Tidier
from referee.record import AgreeDraw, AnyMove, Claim

# Kinds of move in the order in which they are tried, and how many of each at most.
_Habit = tuple[tuple[type[AnyMove], int], ...]

_HABITS: dict[Phase, _Habit] = {
    "research": ((moves.Develop, 4), (moves.Space, 1), (moves.Activate, 1), (moves.Spy, 1)),
    "coups": ((moves.Use, 1), (moves.Coup, 3), (moves.Destabilize, 2)),
    "production": ((moves.Produce, 4), (moves.Upgrade, 1), (moves.Discard, 1)),
    "strikes": ((moves.Strike, 3),),
    "missiles": ((moves.Arm, 3),),
}
_OPERATIONS: _Habit = ((moves.Redeploy, 3), (moves.Swap, 1), (moves.Bombard, 1), (moves.Attack, 6))
_MOST_TRIES = 25
_MOST_TURNS = 30
_TURNS_AT_DEFCON_1 = 2


class Settings(Options, frozen=True):
    """A record's options, with who plays and for how long at most."""

    blocs: Blocs = []
    turns: Annotated[int, Meta(ge=1, le=40)] | None = None


def simulate(
    game: Game[DefconRecord, Table], rng: Random, typed: Mapping[str, str]
) -> DefconRecord:
    given: dict[str, object] = dict(typed)
    if "blocs" in typed:
        given["blocs"] = typed["blocs"].split(",")
    if "teams" in typed:
        given["teams"] = [team.split("+") for team in typed["teams"].split(",")]
    settings: Settings = Tidier(Settings, SPELLINGS).read(given)
    options = Options(**{key: getattr(settings, key) for key in Options.__struct_fields__})
    by_mode = {"confrontation": rng.sample(MAJORS, 2), "circle-of-death": list(MAJORS)}
    blocs = settings.blocs or variant_of(options).blocs or by_mode.get(options.mode, [*BLOCS])
    record = DefconRecord(pack=LATEST, options=options, setup=Setup(dict.fromkeys(blocs, Deal())))
    try:
        return SelfPlay(game, rng, record).play(settings.turns)
    except Illegal as illegal:
        raise Unreadable(illegal.message) from None


class SelfPlay:
    """A random game, up to a win or a draw that is agreed two turns after DEFCON 1."""

    def __init__(self, game: Game[DefconRecord, Table], rng: Random, record: DefconRecord) -> None:
        self._game, self._rng = game, rng
        self._table = game.start(record)
        circle = rng.sample(MAJORS, len(MAJORS))
        deals = {bloc: self._deal(bloc, circle) for bloc in self._table.powers}
        self._record = replace(record, setup=Setup(deals), moves=[])
        self._table = game.start(self._record)

    def play(self, turns: int | None) -> DefconRecord:
        """A game that is cut short after so many `turns` stays unfinished."""
        table, last_turn = self._table, turns or _MOST_TURNS
        while table.result is None and table.turn <= last_turn:
            if table.level == 1:
                last_turn = min(last_turn, table.turn + _TURNS_AT_DEFCON_1)
            self._settle()
            self._play_phase(table.queue[0])
        if table.result is None and last_turn == turns:
            return self._record
        if table.result is None:
            moves_made = [*self._record.moves, AgreeDraw(table.queue[0])]
            return replace(self._record, moves=moves_made, result=Claim(outcome="draw"))
        winners = [bloc for bloc in table.powers if bloc in table.result.winners]
        return replace(self._record, result=Claim(winners=winners))

    def _deal(self, bloc: Bloc, circle: list[Bloc]) -> Deal:
        table, mode = self._table, self._table.options.mode
        targets: list[Bloc | None] = (
            [*table.powers, None] if mode == "strategy" else [*table.powers]
        )
        if mode == "circle-of-death":
            targets = [circle[circle.index(bloc) - 1]]
        objectives = table.kit.boards[bloc].objectives
        fair: list[str | None] = [key for key in objectives if objectives[key].against in targets]
        deck: list[str | None] = [*deck_of(table, bloc)]
        self._rng.shuffle(deck)
        discarded = [] if mode == "confrontation" else deck[HAND_LIMIT : 2 * HAND_LIMIT]
        return Deal(self._rng.sample(fair, table.variant.objectives), deck[:HAND_LIMIT], discarded)

    def _play_phase(self, bloc: Bloc) -> None:
        table = self._table
        if table.phase == "naval":
            for at_sea in (True, False):
                for kind, most in _OPERATIONS:
                    self._try_some(bloc, kind, most, at_sea)
        for kind, most in _HABITS.get(table.phase, ()):
            self._try_some(bloc, kind, most)
        self._try_some(bloc, moves.Complete, HAND_LIMIT)
        if table.powers[bloc].ready["satellite"] and table.powers[bloc].hand.size:
            drew = self._top_cards(bloc, HAND_LIMIT)
            card = self._rng.choice(table.powers[bloc].hand.cards)
            self._try([moves.Exchange(bloc, card, drew, self._rng.choice(drew))] if drew else [])
        self._try([moves.End(bloc)])

    def _try_some(
        self, bloc: Bloc, kind: type[AnyMove], most: int, at_sea: bool | None = None
    ) -> None:
        for _ in range(self._rng.randint(most // 2, most)):
            found = CANDIDATES[kind](self._table, bloc)
            if not self._try(move for move in found if at_sea in (None, self._is_at_sea(move))):
                return
            self._settle()

    def _is_at_sea(self, move: DefconMove) -> bool:
        force = self._table.forces.get(getattr(move, "origin", ""))
        return force is not None and force.unit in NAVY

    def _settle(self) -> None:
        """Answer whatever the last move asked, and take what it offered."""
        table, is_busy = self._table, True
        while is_busy and table.result is None:
            if table.to_draw and not table.undecided_bloc():
                bloc = table.to_draw[0]
                cards = self._top_cards(bloc, owed_cards(table, bloc))
                is_busy = self._try([moves.Draw(bloc, cards)])
            elif table.interruption():
                is_busy = self._try(responses(table))
            elif (won := table.conquest) and self._rng.random() < 0.8 and self._follow_up(won.bloc):
                continue
            else:
                is_busy = table.bonus is not None and self._try(self._claims(table.bonus.bloc))

    def _follow_up(self, bloc: Bloc) -> bool:
        return self._try([moves.Garrison(bloc), moves.Advance(bloc)])

    def _claims(self, bloc: Bloc) -> Iterable[DefconMove]:
        for claim in CANDIDATES[moves.TakeReward](self._table, bloc):
            if isinstance(claim, moves.TakeReward) and claim.reward == "draw":
                yield from (replace(claim, card=card) for card in self._top_cards(bloc, 1))
            else:
                yield claim

    def _top_cards(self, bloc: Bloc, count: int) -> list[str | None]:
        hand = self._table.powers[bloc].hand
        fresh = [card for card in deck_of(self._table, bloc) if card not in hand.seen]
        self._rng.shuffle(fresh)
        deck: list[str | None] = [*fresh, *hand.put_back]
        return deck[:count]

    def _try(self, candidates: Iterable[DefconMove]) -> bool:
        found = [] if self._table.result else list(candidates)
        for move in self._rng.sample(found, min(len(found), _MOST_TRIES)):
            if is_legal(self._table, move):
                self._game.play(self._table, [move])
                self._record.moves.append(move)
                return True
        return False
