"""The review of a game of Deterrence."""
