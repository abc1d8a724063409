"""The espionage board: a position that is tapped in, and the answers about it."""
