"""What Deterrence brings to the app."""

from functools import partial

from brink.document.templates import fill
from brink.games.app import GameApp, PlayControls, RecorderControls
from brink.games.deterrence.app.editor import DeterrenceEditor
from brink.games.deterrence.app.play import batteries, build, seen, strike, taps_for, task
from brink.games.deterrence.app.recorder import compose
from brink.games.deterrence.notation import GOAL
from brink.games.deterrence.picture import piece_icon

APP = GameApp(
    play=PlayControls(GOAL, task, taps_for, seen),
    recorder=RecorderControls(compose),
    editor=DeterrenceEditor(),
    puzzles={"strike": strike, "bag": strike, "build": build, "batteries": batteries},
    welcome=partial(fill, __package__, "welcome.html", piece_icon=piece_icon),
)
