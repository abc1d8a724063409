"""Packs: their format, how they are found, extended and checked, and those that ship."""
