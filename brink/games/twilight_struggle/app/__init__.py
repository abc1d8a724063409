"""Twilight Struggle in the browser: a map that is set up, played on and asked about."""
