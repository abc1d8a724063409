"""Puzzles with one proved answer: what a kind must do, and how they are made."""
