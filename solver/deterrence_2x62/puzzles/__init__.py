"""Puzzles of Deterrence 2X62."""
