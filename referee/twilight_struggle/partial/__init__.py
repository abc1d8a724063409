"""Positions that give only some of their facts, as a dispute does."""
