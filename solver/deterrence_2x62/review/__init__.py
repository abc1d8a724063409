"""The review of a game of Deterrence 2X62."""
