"""Deterrence 2X62: the card game, in its standard mode and in General Mode."""
