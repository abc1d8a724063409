"""Puzzles: find the win, find the best chance, and find the only way through a hand."""
