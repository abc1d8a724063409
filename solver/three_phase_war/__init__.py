"""Questions about a three-phase war."""
