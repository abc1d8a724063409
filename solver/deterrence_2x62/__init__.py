"""Questions about Deterrence 2X62."""
