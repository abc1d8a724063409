"""The lines in which a game of DEFCON 1 is written down."""
