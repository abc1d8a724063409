"""Twilight Struggle on the screen."""
