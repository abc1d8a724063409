"""The game master of a three-phase war."""
