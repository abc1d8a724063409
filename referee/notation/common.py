"""The lines that every game has: who played, what is claimed, and the ways to stop early."""

from functools import partial

from referee.errors import Unreadable
from referee.notation.phrase import Words
from referee.notation.verbs import RecordDraft, Verb
from referee.record import COMMON_ENDINGS, AnyMove, Forfeit
from referee.words import side_name


def _side(words: Words, draft: RecordDraft) -> str:
    side: str = words.expect("side", draft.state.sides)
    return side


def _prose(words: Words, what: str) -> str:
    return " ".join([words.take(what), *words.rest()])


def _forfeit(words: Words, draft: RecordDraft) -> None:
    draft.play(_side(words, draft), "forfeit", reason=_prose(words, "the reason"))


def _game(words: Words, draft: RecordDraft) -> None:
    if not words.accept(draft.game.name):
        raise Unreadable(
            f"this is a record of {draft.game.title}; another game needs its own file, "
            "and a title needs # before it"
        )
    if words.accept("as"):
        _viewer(words, draft)


def _viewer(words: Words, draft: RecordDraft) -> None:
    side, viewer = _side(words, draft), draft.record.viewer
    if viewer and viewer != side:
        raise Unreadable(f"this is the log of {side_name(viewer)}, not of {side_name(side)}")
    draft.put("viewer", value=side)


def _player(words: Words, draft: RecordDraft) -> None:
    if isinstance(draft.record.players, list):
        raise Unreadable('the file lists its "players" without their sides; change them there')
    draft.put("players", _side(words, draft), value=_prose(words, "the name"))


def _result(words: Words, draft: RecordDraft) -> None:
    claimed = words.expect("winner", [*draft.state.sides, "draw", "none"])
    if claimed == "none":
        draft.remove("result")
        return
    claim = {"outcome" if claimed == "draw" else "winner": claimed}
    words.accept("win", "won")
    if words.accept("by") or words:
        claim["ended_by"] = words.expect("ending", [*draft.record.endings, *COMMON_ENDINGS])
    draft.put("result", value=claim)


def _note(words: Words, draft: RecordDraft) -> None:
    notes = draft.record.notes or []
    earlier = [notes] if isinstance(notes, str) else notes
    draft.put("notes", value=[*earlier, _prose(words, "the note")])


def label(key: str, words: Words, draft: RecordDraft) -> None:
    draft.put(key, value=_prose(words, f"the {key}"))


def _option(words: Words, draft: RecordDraft) -> None:
    values = {reading.option: reading.values for reading in draft.game.readings}
    option = words.expect("option", [*values])
    spelt = {str(value).lower(): value for value in values[option]}
    draft.put("options", option, value=spelt[words.expect("value", [*spelt])])


def ending_as_line(move: AnyMove) -> str | None:
    if isinstance(move, Forfeit):
        return f"forfeit {move.by} {move.reason}"
    return {"resign": f"resign {move.by}", "agree-draw": "agree-draw"}.get(move.do)


COMMON_VERBS = (
    Verb("resign SIDE", "resign usa", lambda w, draft: draft.play(_side(w, draft), "resign")),
    Verb("forfeit SIDE REASON", "forfeit usa time", _forfeit, is_prose=True),
    Verb(
        "agree-draw",
        "agree-draw",
        lambda _, draft: draft.play(draft.state.pending().sides[0], "agree-draw"),
    ),
    Verb("result SIDE|draw|none [by ENDING]", "result ussr by resign", _result),
    Verb("player SIDE NAME", "player usa Red Fox", _player, is_prose=True),
    Verb("note TEXT", "note The bag was spilt here.", _note, is_prose=True),
    Verb("date TEXT", "date 2026-04-18", partial(label, "date"), is_prose=True),
    Verb("event TEXT", "event Spring league", partial(label, "event"), is_prose=True),
    Verb("option NAME VALUE", "", _option),
    Verb("game GAME [as SIDE]", "", _game),
    Verb("as SIDE", "as ussr", _viewer),
)
