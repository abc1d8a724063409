"""What a typed program sees of `solve`. mypy checks this file; nothing runs it."""

from typing import assert_type

import referee
import solver


def read_answers(record: referee.RecordLike, any_question: str) -> None:
    strike = solver.solve("strike", record, side="ussr", brief=True)
    assert_type(strike.strikes[0].source, str)
    assert_type(strike.silos, int)
    assert_type(strike.against, list[str])
    assert_type(solver.solve("win", record, turns=1).turns, int | None)
    assert_type(solver.solve("win", record, plays=2).chance, str)
    assert_type(solver.solve("survive", record).safe, bool)
    assert_type(solver.solve(any_question, record).notes, list[str])
    print(strike.misspelt)  # type: ignore[attr-defined]
