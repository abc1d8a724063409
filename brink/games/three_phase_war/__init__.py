"""The three-phase war on the command line."""
