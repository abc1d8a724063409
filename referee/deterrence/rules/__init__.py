"""The rules of Deterrence, a file to each phase.

Each move has a `check_`, which may refuse it and changes nothing but the trace's minutes, and a
function that makes it once that check has passed.
"""
