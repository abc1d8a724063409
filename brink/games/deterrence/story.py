"""Deterrence, told by round. A war is one play."""

from brink.games.ring.story import count_reason
from brink.games.story import Story
from referee import registry
from referee.deterrence.components import City
from referee.deterrence.record import Attack, Build, Concede, Retaliate, Treaty
from referee.deterrence.state import Table
from referee.record import AnyMove, AnyRecord
from referee.ring import Salvo
from referee.state import Hearing
from referee.verdict import Verdict
from referee.words import counted, side_name, title


class DeterrenceStory(Story[Table]):
    def chapter(self, state: Table, move: AnyMove) -> str:
        if not state.has_history:
            return "Moves"
        is_end = not (isinstance(move, Build | Treaty) or move.is_aside)
        return "The end" if is_end else f"Round {state.constructions // 2 + 1}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        return move.is_aside or isinstance(move, Retaliate | Concede)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by != "attack":
            return count_reason(verdict, "money")
        # The winner tells which salvo hit, even where the numbers were not seen.
        first, *answers = (m for m in record.moves if isinstance(m, Attack | Retaliate | Concede))
        standing = Hearing(frozenset(violation.move for violation in verdict.violations))
        salvos: list[Salvo[City]] = registry.load(record.game).replay(record, None, standing).salvos
        has_won = first.by == verdict.winner
        whose = "its" if has_won else f"the {side_name(first.by)}'s"
        attack = f"{whose} attack" + (f" on {title(salvos[0].target)}" if salvos else "")
        numbers = _numbers(salvos[-1]) if salvos and len(salvos) > len(answers) else ""
        match answers:
            case [Retaliate(source=source), *_]:
                fate = "was stopped" if has_won else "hit too"
                answer = f"{'and the' if has_won else 'but the'} retaliation from {title(source)}"
                return f"{attack} hit, {answer} {fate}{numbers}"
            case [Concede(), *_]:
                return f"{attack} hit, and the other side gave up its retaliation"
        if has_won:
            return f"{attack} hit{numbers}, and no city could retaliate"
        return f"{attack} was stopped{numbers}"


def _numbers(salvo: Salvo[City]) -> str:
    return f" ({counted(salvo.strength, 'missile')} against a defence of {salvo.defence})"
