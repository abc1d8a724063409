"""How Deterrence 2X62 and the answers about it are shown."""
