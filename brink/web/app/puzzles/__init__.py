"""The shipped puzzles, answered on the board."""
