"""The exact search for forced wins."""
