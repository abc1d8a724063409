"""Verdicts on records that have unknowns, and what a ruling adds to them."""
