"""The events: `early.py`, `mid.py` and `late.py`, each in the order of the card numbers.

`shapes.py` has what many share, `conditions.py` what keeps one from happening, and `hazard.py`
how one tells the solver that it can lose a side the game.
"""
