"""Tactical questions about Twilight Struggle."""
