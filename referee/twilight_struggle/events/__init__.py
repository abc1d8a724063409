"""The events: `early.py`, `mid.py` and `late.py`, each in the order of the card numbers.

`shapes.py` has what many share, and `conditions.py` what keeps one from happening.
"""
