"""Entering a game at the table, a line at a time."""
