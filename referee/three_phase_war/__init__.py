"""The three-phase war, a forum game for two or more."""
