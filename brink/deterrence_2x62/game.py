"""How Deterrence 2X62 is shown and typed in."""

from brink.deterrence_2x62.display import board, picture
from brink.deterrence_2x62.notation import NOTATION
from brink.deterrence_2x62.questions import QUESTIONS
from brink.game import Presenter

PRESENTER = Presenter(questions=QUESTIONS, board=board, picture=picture, notation=NOTATION)
