"""The game master's screens in the browser app."""
