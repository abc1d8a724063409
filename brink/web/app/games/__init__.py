"""The games of the folder: their verdicts, the standings, and adding more."""
