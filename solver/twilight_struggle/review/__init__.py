"""Looking back on a game of Twilight Struggle."""
