"""Twilight Struggle, Deluxe edition."""
