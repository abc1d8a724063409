"""What Deterrence 2X62 brings to the app."""

from brink.games.app import GameApp, PlayControls, RecorderControls, Variant
from brink.games.deterrence_2x62.app.editor import Editor2X62
from brink.games.deterrence_2x62.app.play import attempt, taps_for, task
from brink.games.deterrence_2x62.app.recorder import compose, opening
from brink.games.deterrence_2x62.notation import GOAL

APP = GameApp(
    variants=[Variant("mode", "Market", {"standard": "Standard", "general": "General Mode"})],
    play=PlayControls(GOAL, task, taps_for),
    recorder=RecorderControls(compose, opening),
    editor=Editor2X62(),
    puzzles={"win-in-one": attempt, "win-in-two": attempt, "defend": attempt},
)
