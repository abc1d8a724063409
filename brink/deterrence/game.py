"""How Deterrence is shown and typed in."""

from brink.deterrence.display import board, picture
from brink.deterrence.notation import NOTATION
from brink.deterrence.questions import QUESTIONS
from brink.game import Presenter

PRESENTER = Presenter(questions=QUESTIONS, board=board, picture=picture, notation=NOTATION)
